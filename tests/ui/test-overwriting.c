/* Neither a review nor an export replaces an input, even when the user agrees to it in the file chooser. */
#include "driver.h"

#include <unistd.h>

static const char *write_example(const char *name)
{
    g_autofree char *text = driver_example("gemm_aligned.ttir", NULL, NULL);
    return driver_write(name, text);
}

static void expect_refusal(const char *path, const char *part, const char *reason)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *message = g_strjoin(" ", name, reason, NULL);
    g_autofree char *before = driver_read(path);
    driver_replace_in_file_chooser(path);
    driver_expect(part, message);
    g_autofree char *after = driver_read(path);
    g_assert_cmpstr(after, ==, before);
}

static void expect_not_saved(const char *path, const char *reason)
{
    driver_press("ctrl+s");
    expect_refusal(path, "AdwToastOverlay", reason);
}

static void expect_not_exported(const char *path)
{
    driver_press("ctrl+e");
    expect_refusal(path, "AdwToastOverlay", "is an input, and would be lost");
}

static void test_saving(void)
{
    const char *input = write_example("gemm.ttir");
    const char *other =
        driver_write("other.stridescope", "{\"format\": \"stridescope-review\", \"version\": 2, "
                                          "\"input\": \"tt.func @g() {\\n  tt.return\\n}\"}");
    const char *newer =
        driver_write("newer.stridescope", "{\"format\": \"stridescope-review\", \"version\": 3}");
    driver_open(input);
    driver_expect("SsAccessList", "load a");
    expect_not_saved(input, "is not a review, and would be lost");
    expect_not_saved(other, "is the review of another kernel");
    driver_press("ctrl+s");
    driver_replace_in_file_chooser(newer);
    driver_expect("AdwToastOverlay", "Not saved: newer.stridescope: this review was saved by a newer");
    driver_close();
}

static void test_exporting(void)
{
    const char *input = write_example("gemm.txt");
    const char *alias = driver_write_beside(input, "alias.svg", "");
    g_assert_cmpint(remove(alias), ==, 0);
    g_assert_cmpint(symlink(input, alias), ==, 0);
    const char *syntax = driver_write("syntax.txt", "# none\n");
    g_setenv("STRIDESCOPE_SYNTAX", syntax, TRUE);
    driver_open(input);
    driver_expect("SsAccessList", "load a");
    expect_not_exported(input);
    expect_not_exported(alias);
    expect_not_exported(syntax);
    expect_not_exported(driver_write_beside(input, "gemm.launch.json", "{\"launches\": []}"));
    expect_not_exported(driver_write_beside(input, "gemm.json", "{\"num_warps\": 4}"));
    driver_close();
    g_unsetenv("STRIDESCOPE_SYNTAX");
}

static void test_earlier_export_is_replaced(void)
{
    const char *path = driver_write("report.json", "{\"version\": 1}");
    driver_open(EXAMPLES "/gemm_aligned.ttir");
    driver_expect("SsAccessList", "load a");
    driver_press("ctrl+e");
    driver_replace_in_file_chooser(path);
    driver_expect("AdwToastOverlay", "Exported to ");
    g_autofree char *report = driver_read(path);
    g_assert_nonnull(strstr(report, "\"gemm_aligned\""));
    driver_close();
}

static void test_exporting_a_comparison(void)
{
    const char *second = write_example("second.mlir");
    driver_open(EXAMPLES "/gemm_aligned.ttir");
    driver_expect("SsAccessList", "load a");
    driver_press("ctrl+d");
    driver_answer_file_chooser(second);
    driver_enter("SsCompareWindow");
    driver_expect("AdwWindowTitle", "the same in both");
    gtk_widget_activate_action(driver_find("SsCompareWindow"), "win.export-comparison", "s", "txt");
    expect_refusal(second, "SsCompareWindow", "is an input, and would be lost");
    driver_leave();
    driver_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/overwriting/saving", test_saving);
    g_test_add_func("/overwriting/exporting", test_exporting);
    g_test_add_func("/overwriting/earlier-export-is-replaced", test_earlier_export_is_replaced);
    g_test_add_func("/overwriting/exporting-a-comparison", test_exporting_a_comparison);
    return g_test_run();
}
