/* Notes that were not saved outlast the process that held them. */
#include "driver.h"

#include <signal.h>

#include "ui/session/recovery.h"

#define INPUT "gemm.ttir"
#define NOTE "<b>keep</b> & me"

static void expect_copies(guint count)
{
    g_auto(GStrv) folders = ss_recovery_list();
    g_assert_cmpuint(g_strv_length(folders), ==, count);
}

static void expect_no_offer(void)
{
    driver_expect_not("SsWindow", "were not saved");
}

static void note_load_b(void)
{
    driver_click("SsAccessList", "load b");
    driver_write_note(NOTE);
    driver_expect("SsInspector", "note " NOTE);
}

/* Runs this test again in a process that is expected to die. */
static void await_death(void)
{
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_failed();
    expect_copies(1);
}

/* Another process writes a note on the input, whose path is returned, and is ended by `signal`. */
static const char *lose_a_note(int signal)
{
    g_autofree char *text = driver_example("gemm_aligned.ttir", NULL, NULL);
    const char *input = driver_write_at_home(INPUT, text);
    if (g_test_subprocess()) {
        driver_open(input);
        note_load_b();
        g_assert_cmpint(raise(signal), ==, 0);
    }
    await_death();
    return input;
}

static void restore(void)
{
    driver_expect("SsRecoveryBar", "Notes on " INPUT " were not saved\n" NOTE);
    driver_click("SsRecoveryBar", "Restore");
}

static void expect_note_on_load_b(void)
{
    /* Restoring reads the input again, which replaces the rows that would be clicked. */
    DRIVER_AWAIT(driver_scene()->notes.length > 0 && !driver_scene()->activity);
    driver_click("SsAccessList", "load b");
    driver_expect("SsInspector", "note " NOTE);
    expect_no_offer();
}

static void test_crash(void)
{
    const char *input = lose_a_note(SIGKILL);
    const char *review = driver_write_at_home("gemm.stridescope", "");
    driver_open(input);
    driver_expect("SsAccessList", "load b");
    restore();
    expect_note_on_load_b();
    expect_copies(1);

    driver_press("ctrl+s");
    driver_replace_in_file_chooser(review);
    driver_expect("AdwToastOverlay", "The review is saved");
    expect_copies(0);
    driver_close();
}

static gboolean copy_holds(const char *text)
{
    g_auto(GStrv) folders = ss_recovery_list();
    g_autofree char *path = folders[0] ? g_build_filename(folders[0], "notes", NULL) : NULL;
    g_autofree char *contents = NULL;
    return path && g_file_get_contents(path, &contents, NULL, NULL) && strstr(contents, text);
}

static void type_on_load_b(void)
{
    driver_click("SsAccessList", "load b");
    driver_press("ctrl+n");
    driver_type_in_dialog(NOTE);
    DRIVER_AWAIT(copy_holds(NOTE));
}

static void test_crash_while_typing(void)
{
    g_autofree char *text = driver_example("gemm_aligned.ttir", NULL, NULL);
    const char *input = driver_write_at_home(INPUT, text);
    if (g_test_subprocess()) {
        driver_open(input);
        type_on_load_b();
        g_assert_cmpint(raise(SIGKILL), ==, 0);
    }
    await_death();
    driver_open_empty();
    restore();
    expect_note_on_load_b();
    driver_discard_and_close();

    driver_open(input);
    type_on_load_b();
    driver_answer_dialog("Escape", "");
    expect_copies(0);
    driver_close();
}

static void test_logout_and_edit(void)
{
    const char *input = lose_a_note(SIGTERM);
    g_autofree char *edited = driver_example("gemm_aligned.ttir", "module {", "\n\nmodule {");
    g_assert_true(g_file_set_contents(input, edited, -1, NULL));
    driver_open_empty();
    restore();
    expect_note_on_load_b();
    g_assert_cmpstr(g_file_peek_path(driver_scene()->file), ==, input);
    driver_discard_and_close();
    expect_copies(0);
}

static void test_kernel_of_a_folder(void)
{
    g_autofree char *text = driver_example("gemm_aligned.ttir", NULL, NULL);
    g_autofree char *other = driver_example("vector_add.ttir", NULL, NULL);
    driver_write_at_home("cache/a.ttir", other);
    g_autofree char *folder = g_path_get_dirname(driver_write_at_home("cache/" INPUT, text));
    if (g_test_subprocess()) {
        driver_open(folder);
        driver_expect("AdwWindowTitle", "2 kernels");
        driver_press("Return");
        note_load_b();
        g_assert_cmpint(raise(SIGKILL), ==, 0);
    }
    await_death();
    driver_open_empty();
    restore();
    expect_note_on_load_b();
    g_assert_cmpstr(g_file_peek_path(driver_scene()->file), ==, folder);
    driver_discard_and_close();
    expect_copies(0);
}

static void test_input_is_gone(void)
{
    g_assert_cmpint(remove(lose_a_note(SIGKILL)), ==, 0);
    driver_open_empty();
    restore();
    expect_note_on_load_b();
    driver_discard_and_close();
    expect_copies(0);
}

static void test_input_holds_another_kernel(void)
{
    const char *input = lose_a_note(SIGKILL);
    g_autofree char *other = driver_example("vector_add.ttir", NULL, NULL);
    g_assert_true(g_file_set_contents(input, other, -1, NULL));
    driver_open_empty();
    restore();
    driver_enter("SsWindow");
    expect_note_on_load_b();
    driver_discard_and_close();
    driver_open(input);
    driver_close();
    expect_copies(0);
}

static void test_pasted_text(void)
{
    g_autofree char *text = driver_example("gemm_aligned.ttir", NULL, NULL);
    if (g_test_subprocess()) {
        driver_open_empty();
        gdk_clipboard_set_text(gtk_widget_get_clipboard(driver_find("SsWelcome")), text);
        driver_press("ctrl+shift+v");
        note_load_b();
        g_assert_cmpint(raise(SIGKILL), ==, 0);
    }
    await_death();
    driver_open_empty();
    driver_click("SsRecoveryBar", "Restore");
    expect_note_on_load_b();
    driver_discard_and_close();
    expect_copies(0);
}

static void test_module_that_is_not_the_first(void)
{
    const char *input = lose_a_note(SIGKILL);
    g_autofree char *first = driver_example("vector_add.ttir", NULL, NULL);
    g_autofree char *second = driver_read(input);
    g_autofree char *both = g_strconcat(first, "// -----\n", second, NULL);
    g_assert_true(g_file_set_contents(input, both, -1, NULL));
    driver_open_empty();
    restore();
    expect_note_on_load_b();
    g_assert_cmpuint(driver_scene()->outline->spot.kernel, ==, 1);
    driver_discard_and_close();
    expect_copies(0);
}

static void test_offer_stands_until_discarded(void)
{
    lose_a_note(SIGKILL);
    driver_open_empty();
    driver_expect("SsRecoveryBar", NOTE);
    driver_close();
    driver_open_empty();
    driver_click("SsRecoveryBar", "Discard");
    expect_no_offer();
    expect_copies(0);
    driver_close();
}

static void test_running_window_keeps_its_copy(void)
{
    driver_open(EXAMPLES "/gemm_aligned.ttir");
    note_load_b();
    expect_copies(1);
    driver_open_empty();
    expect_no_offer();
    driver_close();

    driver_open(EXAMPLES "/gemm_aligned.ttir");
    driver_write_note("");
    expect_copies(0);
    driver_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/recovery/crash", test_crash);
    g_test_add_func("/recovery/crash-while-typing", test_crash_while_typing);
    g_test_add_func("/recovery/logout-and-edit", test_logout_and_edit);
    g_test_add_func("/recovery/kernel-of-a-folder", test_kernel_of_a_folder);
    g_test_add_func("/recovery/input-is-gone", test_input_is_gone);
    g_test_add_func("/recovery/input-holds-another-kernel", test_input_holds_another_kernel);
    g_test_add_func("/recovery/pasted-text", test_pasted_text);
    g_test_add_func("/recovery/module-that-is-not-the-first", test_module_that_is_not_the_first);
    g_test_add_func("/recovery/offer-stands-until-discarded", test_offer_stands_until_discarded);
    g_test_add_func("/recovery/running-window-keeps-its-copy", test_running_window_keeps_its_copy);
    return g_test_run();
}
