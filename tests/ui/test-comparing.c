/* What the window makes for a reviewer: a comparison and an HTML review. */
#include "driver.h"

#include <stdio.h>

static void compare_with(const char *path)
{
    driver_open(EXAMPLES "/gemm_aligned.ttir");
    driver_node("%a_36");
    driver_press("ctrl+d");
    driver_answer_file_chooser(path);
    driver_enter("SsCompareWindow");
}

static void test_side_by_side(void)
{
    compare_with(EXAMPLES "/matmul_grouped.ttir");
    driver_expect("AdwWindowTitle", "3 of 3 accesses differ; matmul_grouped.ttir is further from block ops");
    driver_expect("comparison", "departs at arith.remsi, which computes (64*tile_m + i0) % M.");
    driver_expect("comparison", "bounds\n[M, K]");
    driver_expect("comparison", "bounds\n[-, K]");
    driver_expect("SsCompareWindow", "lda = a_sm");
    driver_expect("SsCompareWindow", "def matmul_grouped(");
    driver_click("SsCompareWindow", "IR");
    driver_expect("SsCompareWindow", "%a_tile_16 = arith.remsi");
    driver_click("GtkListView", "store c_ptr");
    driver_expect("comparison", "64x64xf16");

    g_autofree char *path = g_strconcat(driver_write("comparison", ""), ".html", NULL);
    gtk_widget_activate_action(driver_find("SsCompareWindow"), "win.export-comparison", "s", "html");
    driver_answer_file_chooser(path);
    driver_expect("AdwToastOverlay", "Exported to ");
    g_autofree char *page = driver_read(path);
    g_assert_nonnull(strstr(page, "0 block ops as written, 3 after raising"));
    g_assert_nonnull(strstr(page, "def matmul_grouped("));
    g_assert_cmpint(remove(path), ==, 0);
    driver_leave();
    driver_close();
}

static void test_a_bad_file_can_be_mended(void)
{
    const char *path = driver_write("<b>&.ttir", "module { junk }\n");
    g_autofree char *mended = driver_example("gemm_aligned.ttir", "lda", "pitch");
    compare_with(path);
    driver_expect("SsCompareWindow", "<b>&.ttir:1:");
    g_assert_true(g_file_set_contents(path, mended, -1, NULL));
    driver_press("ctrl+r");
    driver_expect("AdwWindowTitle", "3 accesses, the same in both");
    driver_expect("comparison", "<b>&.ttir");
    driver_leave();
    driver_close();
}

static void test_html_review_has_the_notes(void)
{
    g_autofree char *path = g_strconcat(driver_write("beside", ""), ".html", NULL);
    g_autofree char *page = NULL;
    driver_open(EXAMPLES "/gemm_aligned.ttir");
    driver_node("%a_36");
    driver_write_note("as fast as it gets");
    gtk_widget_activate_action(driver_find("SsWindow"), "win.export", "s", "html");
    driver_answer_file_chooser(path);
    driver_expect("AdwToastOverlay", "Exported to ");
    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
    g_assert_nonnull(strstr(page, "<p class='written'>as fast as it gets</p>"));
    g_assert_nonnull(strstr(page, "<b>xegpu.load_nd</b>"));
    g_assert_cmpint(remove(path), ==, 0);
    driver_discard_and_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/comparing/side-by-side", test_side_by_side);
    g_test_add_func("/comparing/a-bad-file-can-be-mended", test_a_bad_file_can_be_mended);
    g_test_add_func("/comparing/html-review-has-the-notes", test_html_review_has_the_notes);
    return g_test_run();
}
