/* What the window says first: the headline, the order of the accesses, and the answer for each. */
#include <glib/gstdio.h>

#include "driver.h"

#define GEMM EXAMPLES "/gemm_aligned.ttir"
#define KERNELS STORED "/../compilers/kernels"

static void test_amber(void)
{
    driver_open(GEMM);
    driver_expect("SsAccessList", "0 block ops as written, 3 after raising\n▲ 3\n");
    driver_expect("SsInspector",
                  "gemm_aligned.py:15\n▲ No block op as written\nThe hardware allows one, but "
                  "the compiler does not make it. A descriptor gets one, where its guard holds.\n"
                  "▲ Intel's compiler needs a constant pitch");
    driver_expect("SsInspector", "What to change: Make lda a tl.constexpr.");
    driver_expect("SsInspector", "launch\neven and 2 others: inside its buffer");
    driver_close();
}

static void test_next_missed_goes_to_amber(void)
{
    driver_open(GEMM);
    driver_expect("SsInspector", "load a\n");
    driver_press("ctrl+m");
    driver_expect("SsInspector", "load b\n");
    driver_press("ctrl+shift+m ctrl+shift+m");
    driver_expect("SsInspector", "store c_ptr\n");
    driver_press("alt+End");
    driver_expect("SsCanvas", "▲ As written: no block op");
    driver_close();
}

static void test_green(void)
{
    driver_open(KERNELS "/run-time-pitch-mended.ttir");
    driver_expect("SsInspector", "✓ You get a block op\nPredicted for ");
    driver_close();
}

static void test_why_the_elements_are_integers(void)
{
    driver_open(EXAMPLES "/gemm_bf16.ttir");
    driver_expect("SsInspector", "i32\nthe bits of 2 bf16: this load moves no less than 32 bits");
    driver_click("SsAccessList", "load a");
    driver_expect("SsInspector", "i16\nthe bits of one bf16");
    driver_close();
}

static void test_tiles_come_first(void)
{
    driver_open(EXAMPLES "/embedding.ttir");
    driver_expect("SsAccessList", "✗ 1   ▲ 1\n✗\nload vectors");
    driver_expect("SsInspector", "✗ No block op\nThe hardware cannot");
    driver_press("ctrl+Down");
    driver_expect("SsInspector", "store out_ptr");
    driver_press("ctrl+Down");
    driver_expect("SsInspector", "load ids");
    driver_press("ctrl+Down ctrl+Up ctrl+Up");
    driver_expect("SsInspector", "store out_ptr");
    driver_close();
}

static void test_the_highlighted_access_can_be_clicked(void)
{
    driver_open(GEMM);
    driver_expect("SsInspector", "No block op as written");
    driver_press("ctrl+j");
    driver_expect("SsInspector", "‹ load a");
    driver_click("SsAccessList", "load a");
    driver_expect("SsInspector", "No block op as written");
    driver_press("ctrl+j");
    driver_expect("SsInspector", "‹ load a");
    driver_press("Return");
    driver_expect("SsInspector", "No block op as written");
    driver_close();
}

static void test_warps(void)
{
    driver_open(KERNELS "/few-rows.ttir");
    driver_expect("SsAssumptionList", "PVC, 4 warps");
    driver_expect("SsInspector", "▲ A block op, but cut small");
    gtk_widget_activate_action(driver_find("SsAssumptionList"), "win.warps", "u", 1);
    driver_expect("SsAssumptionList", "PVC, 1 warp\n");
    driver_expect("SsInspector", "▲ No block op as written");

    const char *review = driver_write("one-warp.stridescope", "");
    g_assert_cmpint(g_unlink(review), ==, 0);
    driver_press("ctrl+s");
    driver_answer_file_chooser(review);
    DRIVER_AWAIT(g_file_test(review, G_FILE_TEST_EXISTS));
    driver_close();
    driver_open(review);
    driver_expect("SsAssumptionList", "PVC, 1 warp\n");
    driver_expect("SsInspector", "▲ No block op as written");
    driver_close();
}

static void test_hopper(void)
{
    driver_open(GEMM);
    driver_click("SsStepList", "To XeVM");
    driver_expect("SsStepList", "finish-xevm");
    gtk_widget_activate_action(driver_find("SsAssumptionList"), "win.target", "s", "hopper");
    driver_expect("SsAccessList", "0 TMA copies as written, 3 after raising");
    driver_expect("SsInspector", "▲ No TMA copy as written");
    driver_expect("SsInspector", "1 TMA copy of 64x32xf16");
    driver_expect_not("SsInspector", "block op");
    driver_expect_not("SsStepList", "xegpu");
    driver_expect_not("SsStepList", "To XeVM");
    gtk_widget_activate_action(driver_find("SsAssumptionList"), "win.target", "s", "pvc");
    driver_expect("SsStepList", "xegpu");
    driver_close();
}

static guint count_cut_labels(GtkWidget *widget)
{
    guint count = GTK_IS_LABEL(widget) && pango_layout_is_ellipsized(gtk_label_get_layout(GTK_LABEL(widget)));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += count_cut_labels(child);
    return count;
}

static void test_step_names_are_whole(void)
{
    driver_open(EXAMPLES "/gemm_bf16.ttir");
    driver_click("SsStepList", "To XeVM");
    driver_expect("SsStepList", "convert-xegpu-to-xevm");
    driver_press("alt+End");
    driver_expect("SsStepBar", "finish-xevm");
    g_assert_cmpuint(count_cut_labels(driver_find_in("SsStepList", "GtkListBox")), ==, 0);
    g_assert_cmpint(gtk_widget_get_width(driver_find("SsStepList")), <, 230);
    driver_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/answers/amber", test_amber);
    g_test_add_func("/answers/next-missed-goes-to-amber", test_next_missed_goes_to_amber);
    g_test_add_func("/answers/green", test_green);
    g_test_add_func("/answers/why-the-elements-are-integers", test_why_the_elements_are_integers);
    g_test_add_func("/answers/tiles-come-first", test_tiles_come_first);
    g_test_add_func("/answers/the-highlighted-access-can-be-clicked",
                    test_the_highlighted_access_can_be_clicked);
    g_test_add_func("/answers/warps", test_warps);
    g_test_add_func("/answers/hopper", test_hopper);
    g_test_add_func("/answers/step-names-are-whole", test_step_names_are_whole);
    return g_test_run();
}
