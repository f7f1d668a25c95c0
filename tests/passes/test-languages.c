/* What a run says in German, and what it keeps in English for JSON. */
#include "config.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <unistd.h>

#include "engine/passes/run.h"
#include "model/catalogue.h"

/* Few machines have a German locale, but gettext goes by the name, so the C library's own can stand in. */
static gboolean speak_german(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *link = g_build_filename(folder, "de", NULL);
    g_assert_cmpint(symlink("/usr/lib/locale/C.utf8", link), ==, 0);
    g_setenv("LOCPATH", folder, TRUE);
    g_setenv("LANGUAGE", "de", TRUE);
    gboolean has_locale = setlocale(LC_MESSAGES, "de") != NULL;
    g_remove(link);
    g_rmdir(folder);
    bindtextdomain(GETTEXT_PACKAGE, g_getenv("TRANSLATIONS_DIR"));
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    return has_locale;
}

static void add_statements(GString *out, const SsAccess *access, SsLanguage language)
{
    SS_EACH (condition, access->conditions)
        g_string_append_printf(out, "%s | %s\n", ss_phrase_in(condition->found, language),
                               ss_phrase_in(condition->needed, language));
    SS_EACH (remark, access->remarks) {
        g_autofree char *message = ss_remark_message(remark, language);
        g_string_append_printf(out, "%s\n", message);
    }
}

static void assert_says(const SsTrace *trace, SsLanguage language, const char *statement)
{
    g_autoptr(GString) all = g_string_new(NULL);
    SS_EACH (access, trace->accesses)
        add_statements(all, access, language);
    if (!strstr(all->str, statement))
        g_test_fail_printf("nothing says '%s'", statement);
}

static void test_conditions_and_remarks(void)
{
    if (!speak_german()) {
        g_test_skip("the C library has no C.utf8 locale");
        return;
    }
    g_autofree char *text = NULL;
    const char *path = g_test_get_filename(G_TEST_DIST, "kernels", "faults.ttir", NULL);
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    SsJob job = {.path = path, .text = text, .wants_verdicts = TRUE};
    g_autoptr(SsRun) run = ss_run(&job, SS_LAST_MOMENT, NULL, NULL, NULL);
    g_assert_nonnull(run);

    assert_says(run->trace, SS_UNTRANSLATED, "16 bits | 8, 16, 32 or 64 bits\n");
    assert_says(run->trace, SS_TRANSLATED, "16 Bit | 8, 16, 32 oder 64 Bit\n");
    assert_says(run->trace, SS_UNTRANSLATED, "width 2*N bytes, pitch 2*pitch bytes | pitch >= width\n");
    assert_says(run->trace, SS_TRANSLATED,
                "Breite 2*N Bytes, Zeilenabstand 2*pitch Bytes | Zeilenabstand >=");
    assert_says(run->trace, SS_UNTRANSLATED, "It fails at iteration 1: 6.");
    assert_says(run->trace, SS_TRANSLATED, "Es scheitert bei Iteration 1: 6.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/languages/conditions-and-remarks", test_conditions_and_remarks);
    return g_test_run();
}
