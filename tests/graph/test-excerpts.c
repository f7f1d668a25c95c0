/* Which lines of Python leave the machine with a kernel. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "input/excerpts.h"

static const char PYTHON[] = "TOKEN = 'secret'\n"          /* 1 */
                             "@other\n"                    /* 2 */
                             "@triton.jit\n"               /* 3 */
                             "def kernel(x,\n"             /* 4 */
                             "):\n"                        /* 5 */
                             "    \"\"\"What it does.\n"   /* 6 */
                             "    \"\"\"\n"                /* 7 */
                             "    a = 1\r\n"               /* 8 */
                             "    b = 2\n"                 /* 9 */
                             "# c = 3\n"                   /* 10 */
                             "    d = 4\n"                 /* 11 */
                             "    e = 5\n"                 /* 12 */
                             "    f = 6\n"                 /* 13 */
                             "    g = 7\n"                 /* 14 */
                             "# The password is secret\n"  /* 15 */
                             "def launch():\n"             /* 16 */
                             "    connect('secret')\n"     /* 17 */
                             "    def wrapped_later(x):\n" /* 18 */
                             "        tl.load(x)\n"        /* 19 */
                             "    return 'secret'\n";      /* 20 */

static char *folder;

static SsExcerpts excerpts_for(SsArena *arena, const char *ir, const SsReview *review)
{
    SsJob job = {.path = ss_arena_printf(arena, "%s/k.ttir", folder), .text = ir};
    return ss_source_excerpts(arena, &job, review);
}

static void test_only_named_lines_of_kernels(void)
{
    static const struct {
        const char *ir, *lines;
    } cases[] = {
        {"loc(\"k.py\":2:0)", "2-4"},
        {"loc(\"k.py\":4:0)", "2-5"},
        {"loc(\"a\"(\"k.py\":8:4))", "8-10"},
        {"loc(\"k.py\":19:8)", "18-19"},
        {"loc(\"k.py\":14:4)", "12-14"},
        {"loc(callsite(\"k.py\":14:4 at \"\\6B.py\":4:0))", "2-5 12-14"},
        {"loc(\"k.py\":9:4) loc(\"k.py\":13:4)", "8-14"},
        {"loc(\"k.py\":1:0) loc(\"k.py\":15:0) loc(\"k.py\":17:4) loc(\"k.py\":99999999999:0)", ""},
        {"loc(\"k.txt\":9:4) loc(\"link.py\":9:4) loc(\"absent.py\":9:4) loc(\"k.py\")", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(SsArena) arena = ss_arena_new();
        g_autoptr(GString) found = g_string_new(NULL);
        SsExcerpts excerpts = excerpts_for(arena, cases[i].ir, NULL);
        SS_EACH (excerpt, excerpts)
            g_string_append_printf(found, "%s%u-%u", found->len ? " " : "", excerpt->first_line,
                                   excerpt->first_line + excerpt->lines.length - 1);
        g_assert_cmpstr(found->str, ==, cases[i].lines);
    }
}

static void test_lines_keep_their_numbers(void)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsExcerpts excerpts = excerpts_for(arena, "loc(\"k.py\":8:4)", NULL);
    g_autofree char *text = ss_excerpts_text(excerpts, "k.py");
    g_assert_cmpstr(text, ==, "\n\n\n\n\n\n# ⋯ not in the saved review\n    a = 1\n    b = 2\n# c = 3\n");
    g_assert_null(ss_excerpts_text(excerpts, "other.py"));
}

static void test_a_review_keeps_its_own_lines(void)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsExcerpt carried[] = {{"k.py", 8, {(const char *[]){"as saved"}, 1}},
                           {"unnamed.py", 1, {(const char *[]){"x"}, 1}}};
    SsExcerpts excerpts = excerpts_for(arena, "loc(\"k.py\":8:4)", &(SsReview){.python = {carried, 2}});
    g_assert_cmpuint(excerpts.length, ==, 1);
    g_assert_cmpstr(ss_excerpts_line(excerpts, "k.py", 8), ==, "as saved");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    folder = g_dir_make_tmp("excerpts-XXXXXX", NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    g_assert_true(g_file_set_contents("k.py", PYTHON, -1, NULL) &&
                  g_file_set_contents("k.txt", PYTHON, -1, NULL));
    g_assert_cmpint(symlink("k.txt", "link.py"), ==, 0);
    g_test_add_func("/excerpts/only-named-lines-of-kernels", test_only_named_lines_of_kernels);
    g_test_add_func("/excerpts/lines-keep-their-numbers", test_lines_keep_their_numbers);
    g_test_add_func("/excerpts/a-review-keeps-its-own-lines", test_a_review_keeps_its_own_lines);
    int status = g_test_run();
    const char *const made[] = {"k.py", "k.txt", "link.py", folder};
    for (gsize i = 0; i < G_N_ELEMENTS(made); i++)
        g_remove(made[i]);
    g_free(folder);
    return status;
}
