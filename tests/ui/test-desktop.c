/* Getting kernels in and pictures out, and what happens when that goes wrong. */
#include "driver.h"
#include "ui/widgets/settings.h"

static void test_welcome(void)
{
    driver_open_empty();
    driver_click("SsWelcome", "gemm_aligned.ttir");
    driver_expect("SsAccessList", "load a");
    driver_press("alt+3");
    driver_expect("SsPythonPane", "def gemm_aligned(");
    driver_close();
}

static void test_recent_files(void)
{
    g_autofree char *text = driver_example("vector_add.ttir", NULL, NULL);
    driver_open(driver_write("<b>&amp;.ttir", text));
    driver_expect("AdwHeaderBar", "<b>&amp;.ttir");
    driver_expect("SsAccessList", "store");
    driver_press("alt+3");
    driver_expect("SsPythonPane", "vector_add.py is not at that path");
    driver_close();
    driver_open_empty();
    driver_click("SsWelcome", "<b>&amp;.ttir");
    driver_expect("SsAccessList", "store");
    driver_close();
}

static void test_paste(void)
{
    g_autofree char *text = driver_example("gemm_aligned.ttir", NULL, NULL);
    driver_open_empty();
    gdk_clipboard_set_text(gtk_widget_get_clipboard(driver_find("SsWelcome")), text);
    driver_press("ctrl+shift+v");
    driver_expect("AdwHeaderBar", "Pasted IR");
    driver_expect("SsInspector", "[lda, 1]");
    driver_close();
}

static void test_malformed_file(void)
{
    const char *path =
        driver_write("bad.ttir", "tt.func @f(%a: i32) {\n  %b = arith.addi %a, %c : i32\n  tt.return\n}\n");
    driver_open(path);
    driver_expect("SsWindow", "bad.ttir:2:23: error: ");
    driver_expect("SsWindow", "\n  %b = arith.addi %a, %c : i32\n                      ^");

    g_autofree char *mended = driver_example("gemm_aligned.ttir", NULL, NULL);
    g_assert_true(g_file_set_contents(path, mended, -1, NULL));
    driver_expect("SsAccessList", "load a");
    driver_close();
}

static void test_reload_keeps_the_place(void)
{
    g_autofree char *text = driver_example("gemm_aligned.ttir", NULL, NULL);
    g_autofree char *edited = driver_example("gemm_aligned.ttir", "ldb", "pitch");
    const char *path = driver_write("gemm.ttir", text);
    driver_open(path);
    driver_click("SsAccessList", "load b");
    driver_click("SsStepList", "raise");
    driver_expect("SsStepBar", ": raise");
    g_assert_true(g_file_set_contents(path, edited, -1, NULL));
    driver_expect("SsInspector", "[pitch, 1]");
    driver_expect("SsStepBar", ": raise");

    g_assert_true(g_file_set_contents(path, "tt.func @f(", -1, NULL));
    driver_expect("SsWindow", "last good version");
    driver_expect("SsInspector", "[pitch, 1]");
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    driver_expect("SsInspector", "[ldb, 1]");
    driver_expect_not("SsWindow", "last good version");
    driver_close();
}

static void test_crashing_pass(void)
{
    g_setenv("STRIDESCOPE_WORKER_DIR", CRASHING_WORKER_DIR, TRUE);
    driver_open(EXAMPLES "/gemm_aligned.ttir");
    driver_expect("SsWindow", "The passes stopped early.");
    driver_expect("SsWindow", "stridescope-engine crashed");
    driver_expect("SsCanvas", "stride [lda, 1]");
    driver_expect_not("SsStepList", "raise");
    driver_press("alt+Home");
    driver_expect("SsStepBar", ": input");
    driver_close();
    g_setenv("STRIDESCOPE_WORKER_DIR", WORKER_DIR, TRUE);
}

static void test_export(void)
{
    const char *path = driver_write("earlier.txt", "");
    g_autofree char *picture = g_strconcat(path, ".svg", NULL);
    g_autofree char *svg = NULL;
    driver_open(EXAMPLES "/gemm_aligned.ttir");
    driver_node("%a_36");
    driver_press("ctrl+e");
    driver_answer_file_chooser(picture);
    driver_expect("AdwToastOverlay", "Exported to ");
    g_assert_true(g_file_get_contents(picture, &svg, NULL, NULL));
    g_assert_nonnull(strstr(svg, ">gemm_aligned.ttir · load a · Step "));
    g_assert_nonnull(strstr(svg, ">[lda, 1]</text>"));
    g_assert_cmpint(remove(picture), ==, 0);

    driver_press("ctrl+shift+c");
    driver_expect("AdwToastOverlay", "on the clipboard");
    GdkClipboard *clipboard = gtk_widget_get_clipboard(driver_find("SsCanvas"));
    g_assert_true(gdk_content_formats_contain_mime_type(gdk_clipboard_get_formats(clipboard), "image/png"));
    driver_close();
}

static void test_report(void)
{
    const char *path = driver_write("report.md", "");
    g_autofree char *report = NULL;
    g_assert_cmpint(remove(path), ==, 0);
    driver_open(EXAMPLES "/trap_mask_or.ttir");
    driver_expect("SsAccessList", "skipped");
    gtk_widget_activate_action(driver_find("SsAccessList"), "win.export", "s", "md");
    driver_answer_file_chooser(path);
    driver_expect("AdwToastOverlay", "Exported to ");
    g_assert_true(g_file_get_contents(path, &report, NULL, NULL));
    g_assert_nonnull(strstr(report, "The mask is not a box"));
    driver_close();
}

static void test_shortcuts_window(void)
{
    driver_open_empty();
    driver_press("ctrl+question");
    driver_answer_dialog("Escape", "");
    driver_close();
}

static void set_flag(void *flag)
{
    *(gboolean *)flag = TRUE;
}

/* A weak reference would not do, since it ends when the view is disposed of. */
static void test_closing_frees_the_code_view(void)
{
    static gboolean is_freed = FALSE;
    driver_open(EXAMPLES "/gemm_aligned.ttir");
    driver_node_position("%a_36");
    driver_press("alt+3");
    g_object_set_data_full(G_OBJECT(driver_find("SsCodeView")), "flag", &is_freed, set_flag);
    driver_close();
    DRIVER_AWAIT(is_freed);
}

static void test_dropping_a_file(void)
{
    g_autoptr(GFile) file = g_file_new_for_path(EXAMPLES "/embedding.ttir");
    driver_open_empty();
    driver_drop(gdk_content_provider_new_typed(GDK_TYPE_FILE_LIST, &(GSList){file, NULL}));
    driver_expect("AdwHeaderBar", "embedding.ttir");
    driver_expect("SsAccessList", "load vectors");
    driver_close();
}

static void test_dropping_text(void)
{
    g_autofree char *text = driver_example("embedding.ttir", NULL, NULL);
    driver_open_empty();
    driver_drop(gdk_content_provider_new_typed(G_TYPE_STRING, text));
    driver_expect("AdwHeaderBar", "Pasted IR");
    driver_expect("SsAccessList", "load vectors");
    driver_close();
}

static void test_cancelling(void)
{
    g_setenv("STRIDESCOPE_WORKER_DIR", CRASHING_WORKER_DIR, TRUE);
    g_setenv("HANG", "1", TRUE);
    driver_open(EXAMPLES "/gemm_aligned.ttir");
    driver_expect("SsBusy", "Running raise…");
    driver_click("SsBusy", "Cancel");
    driver_expect("SsWindow", "cancelled");
    driver_expect_not("SsWindow", "Running");
    g_unsetenv("HANG");
    g_setenv("STRIDESCOPE_WORKER_DIR", WORKER_DIR, TRUE);
    driver_click("SsWindow", "Try Again");
    driver_expect("SsStepList", "raise");
    driver_close();
}

static void test_locating_one_file_finds_its_tree(void)
{
    g_autofree char *example =
        driver_example("embedding.ttir", "\"embedding.py\":10", "\"/gone/pkg/util/ids.py\":1");
    g_autoptr(GString) text = g_string_new(example);
    g_string_replace(text, "\"embedding.py\"", "\"/gone/pkg/ops/embedding.py\"", 0);
    const char *path = driver_write("built.ttir", text->str);
    driver_write_at_home("tree/pkg/util/ids.py", "# the helper\n");
    driver_open(path);
    driver_expect("SsAccessList", "load vectors");
    driver_press("alt+3");
    driver_click("SsPythonPane", "Locate…");
    driver_answer_file_chooser(driver_write_at_home("tree/pkg/ops/embedding.py", "# the kernel\n"));
    driver_expect("SsPythonPane", "# the kernel");
    driver_click("SsAccessList", "load ids");
    driver_expect("SsPythonPane", "# the helper");
    driver_close();

    driver_open(path);
    driver_expect("SsAccessList", "load vectors");
    driver_press("alt+3");
    driver_expect("SsPythonPane", "# the kernel");
    driver_close();
}

static void test_locating_the_source(void)
{
    g_autofree char *text = driver_example("embedding.ttir", NULL, NULL);
    g_autofree char *python = driver_example("embedding.py", NULL, NULL);
    const char *path = driver_write("moved.ttir", text);
    driver_open(path);
    driver_expect("SsAccessList", "load vectors");
    driver_press("alt+3");
    driver_click("SsPythonPane", "Locate…");
    driver_answer_file_chooser(driver_write("renamed.py", python));
    driver_expect("SsPythonPane", "def embedding(");

    g_assert_true(g_file_set_contents(path, "tt.func @bare() {\n  tt.return\n}\n", -1, NULL));
    driver_expect("SsPythonPane", "This IR has no Python locations.");
    driver_close();
}

static void enter_passes(const char *keys)
{
    gtk_widget_grab_focus(driver_find_in("SsStepList", "GtkEntry"));
    driver_type(keys);
}

static void test_own_passes_and_reproducer(void)
{
    const char *path = driver_write("failed.mlir", "");
    g_autofree char *reproducer = NULL;
    g_assert_cmpint(remove(path), ==, 0);
    driver_open(EXAMPLES "/gemm_aligned.ttir");
    GActionGroup *actions = G_ACTION_GROUP(driver_find("SsWindow"));
    enter_passes("xegpu-wg-to-sg-distribute,cse\n");
    driver_expect("SsStepList", "xegpu-wg-to-sg-distribute");
    g_assert_false(g_action_group_get_action_enabled(actions, "export-reproducer"));
    enter_passes("nonesuch\n");
    driver_expect("AdwToastWidget", "there is no pass 'nonesuch'");

    enter_passes("convert-xegpu-to-xevm\n");
    driver_expect("SsWindow", "The passes stopped early.");
    g_action_group_activate_action(actions, "export-reproducer", NULL);
    driver_answer_file_chooser(path);
    driver_expect("AdwToastOverlay", "Exported to ");
    g_assert_true(g_file_get_contents(path, &reproducer, NULL, NULL));
    g_assert_true(g_str_has_prefix(reproducer, "// RUN: mlir-opt "));
    g_assert_nonnull(strstr(reproducer, "convert-xegpu-to-xevm"));
    g_assert_nonnull(strstr(reproducer, "xegpu.load_nd"));

    g_assert_cmpint(remove(path), ==, 0);
    enter_passes("inline{max-iterations=2}\n");
    DRIVER_AWAIT(strstr(driver_scene()->run->job.passes, "max-iterations") && !driver_scene()->activity);
    driver_press("ctrl+s");
    driver_answer_file_chooser(path);
    driver_expect("AdwToastOverlay", "Saved without the passes");
    driver_close();
}

static int sidebar_width(void)
{
    driver_open(EXAMPLES "/gemm_aligned.ttir");
    driver_node_position("%a_36");
    int width = gtk_paned_get_position(GTK_PANED(driver_find("GtkPaned")));
    driver_close();
    return width;
}

static void test_dividers_of_version_1(void)
{
    g_settings_reset(ss_settings(), "divider-shares");
    g_settings_set(ss_settings(), "dividers", "(iiii)", 300, 650, 400, 290);
    g_assert_cmpint(sidebar_width(), ==, 300);
    g_settings_reset(ss_settings(), "dividers");
    g_assert_cmpint(sidebar_width(), ==, 300);
    g_settings_reset(ss_settings(), "divider-shares");
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/desktop/welcome", test_welcome);
    g_test_add_func("/desktop/recent-files", test_recent_files);
    g_test_add_func("/desktop/paste", test_paste);
    g_test_add_func("/desktop/malformed-file", test_malformed_file);
    g_test_add_func("/desktop/reload-keeps-the-place", test_reload_keeps_the_place);
    g_test_add_func("/desktop/crashing-pass", test_crashing_pass);
    g_test_add_func("/desktop/export", test_export);
    g_test_add_func("/desktop/report", test_report);
    g_test_add_func("/desktop/shortcuts-window", test_shortcuts_window);
    g_test_add_func("/desktop/closing-frees-the-code-view", test_closing_frees_the_code_view);
    g_test_add_func("/desktop/dropping-a-file", test_dropping_a_file);
    g_test_add_func("/desktop/dropping-text", test_dropping_text);
    g_test_add_func("/desktop/cancelling", test_cancelling);
    g_test_add_func("/desktop/locating-the-source", test_locating_the_source);
    g_test_add_func("/desktop/locating-one-file-finds-its-tree", test_locating_one_file_finds_its_tree);
    g_test_add_func("/desktop/own-passes-and-reproducer", test_own_passes_and_reproducer);
    g_test_add_func("/desktop/dividers-of-version-1", test_dividers_of_version_1);
    return g_test_run();
}
