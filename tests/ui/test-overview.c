/* The table on which a folder opens, by keyboard. */
#include "driver.h"

#include <glib/gstdio.h>

#include "ui/widgets/settings.h"

#define HASH "MFRGGZDFMZTWQ2LKNNWG23TPOBYXE43UOV3HO6DZPIYDCMRTGQ2Q"

static void add_kernel(const char *path, const char *example, const char *from, const char *to)
{
    g_autofree char *text = driver_example(example, from, to);
    driver_write_at_home(path, text);
}

/* `trap_mask_or` in two specialisations, `twin` from the same lines, and two others. */
static void open_library(void)
{
    g_assert_cmpint(g_chdir(g_get_home_dir()), ==, 0);
    add_kernel("cache/a.ttir", "vector_add.ttir", NULL, NULL);
    add_kernel("cache/b.ttir", "gemm_aligned.ttir", NULL, NULL);
    add_kernel("cache/c.ttir", "trap_mask_or.ttir", "@trap_mask_or", "@twin");
    add_kernel("cache/d.ttir", "trap_mask_or.ttir", NULL, NULL);
    add_kernel("cache/" HASH "/e.ttir", "trap_mask_or.ttir", NULL, NULL);
    add_kernel("cache/trap_mask_or.py", "trap_mask_or.py", NULL, NULL);
    driver_open("cache");
    driver_expect("AdwWindowTitle", "4 kernels in 5 specialisations");
}

static void expect_selected(const char *heading)
{
    g_autofree char *line = g_strconcat("\n", heading, "   ", NULL);
    driver_expect("SsOverviewPage", line);
}

static void test_into_a_kernel_and_back(void)
{
    open_library();
    driver_expect("SsFilterBar", "Red  6\nAmber  6\n");
    expect_selected("load x in trap_mask_or");
    driver_press("Right");
    driver_expect("SsTable", "MFRGGZDF");
    driver_press("Down Left Left");
    driver_expect_not("SsTable", "MFRGGZDF");
    driver_press("Down");
    expect_selected("load x in twin");
    driver_press("Return");
    driver_expect("SsIrPane", "@twin");
    driver_press("Escape");
    expect_selected("load x in twin");
    /* The keys of the debugger rest meanwhile. */
    SsMoment moment = driver_scene()->frame.moment;
    driver_press("alt+Right Return");
    driver_expect("SsIrPane", "@twin");
    g_assert_cmpuint(driver_scene()->frame.moment.step, ==, moment.step);
    driver_close();
}

static void test_search_filter_and_sort(void)
{
    open_library();
    driver_type("mfrggz");
    driver_expect_not("SsTable", "twin");
    driver_expect("SsTable", "MFRGGZDF");
    driver_press("ctrl+a");
    driver_type("6162636465");
    driver_expect("SsTable", "MFRGGZDF");
    driver_type("zz");
    driver_expect("SsOverviewPage", "Nothing Matches");
    driver_press("Escape");
    driver_expect("SsTable", "vector_add");

    driver_press("ctrl+f");
    driver_type("union");
    driver_press("Down Down");
    expect_selected("load x in twin");
    driver_press("Escape");
    driver_expect("SsTable", "vector_add");

    driver_press("alt+r");
    driver_expect_not("SsTable", "gemm_aligned");
    driver_expect("SsTable", "twin");
    driver_press("alt+m");
    expect_selected("load a in gemm_aligned");
    driver_press("alt+a");
    gtk_widget_activate_action(driver_find("SsOverviewPage"), "overview.sort", "i", 0);
    expect_selected("load a in gemm_aligned");
    driver_close();
}

static void test_a_cause_leads_to_its_access(void)
{
    open_library();
    driver_press("alt+c");
    driver_expect("SsTable", "mask-union  \ntrap_mask_or.py:12\n2\n3\n6\n");
    driver_press("Down");
    expect_selected("store out_ptr in trap_mask_or");
    driver_press("Return");
    driver_expect("SsInspector", "store out_ptr");
    driver_close();
}

static void expect_once_in_review(const char *text)
{
    g_autofree char *path = g_strconcat(driver_write("review", ""), ".html", NULL);
    g_autofree char *page = NULL;
    driver_press("ctrl+e");
    driver_answer_file_chooser(path);
    driver_expect("AdwToastOverlay", "Exported to ");
    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
    const char *cards = strstr(page, "id='accesses'");
    g_assert_nonnull(cards);
    const char *first = strstr(cards, text);
    g_assert_nonnull(first);
    g_assert_null(strstr(first + 1, text));
}

static void test_accepting_and_withdrawing(void)
{
    open_library();
    driver_press("alt+c");
    driver_press("alt+e");
    driver_answer_dialog("", "An L on purpose\n");
    driver_expect("SsFilterBar", "Red  0\nAmber  6\nGreen  0\nAccepted  6");
    g_autofree char *text = driver_read("stridescope.accepted");
    g_assert_nonnull(strstr(text, "\ntrap_mask_or.py:twin load x mask-union: An L on purpose\n"));

    /* An entry that somebody else adds meanwhile is seen, and kept. */
    g_autofree char *longer = g_strconcat(text, "twin load x atomic: theirs\n", NULL);
    driver_write_at_home("stridescope.accepted", longer);
    driver_expect("SsOverviewPage", "'twin load x atomic' matches nothing");
    driver_press("alt+p");
    driver_expect("SsOverviewPage", "Accepted: An L on purpose");
    driver_press("alt+w");
    driver_answer_dialog("alt+w", "");
    driver_expect("SsFilterBar", "Red  6\n");
    g_autofree char *rest = driver_read("stridescope.accepted");
    g_assert_true(g_str_has_suffix(rest, "version 1\n\ntwin load x atomic: theirs\n"));

    driver_press("Home Return");
    driver_expect("SsInspector", "load x");
    gtk_widget_activate_action(driver_find("SsInspector"), "win.accept", NULL);
    driver_answer_dialog("", "Seen in the graph\n");
    driver_expect("SsWindow", "1 entry is written to ~/stridescope.accepted");
    driver_expect("SsInspector", "Accepted: Seen in the graph");
    driver_expect("SsAccessList", "✗ 1   ▲ 1   Accepted 1\n");
    expect_once_in_review("Accepted: Seen in the graph");
    driver_click("SsWindow", "All Kernels");
    driver_expect("SsFilterBar", "Accepted  2");
    driver_press("alt+p Return");
    driver_expect("SsInspector", "Accepted: Seen in the graph");
    driver_press("alt+w");
    driver_answer_dialog("alt+w", "");
    driver_expect("SsAccessList", "✗ 2   ▲ 1\n");
    driver_close();
}

/* The user's place holds when rows come and go above it. */
static void test_the_selection_follows_its_row(void)
{
    open_library();
    driver_press("Down Down");
    expect_selected("load a in gemm_aligned");
    driver_write_at_home("stridescope.accepted", "version 1\ntwin * * *: all of it\n");
    driver_expect("SsFilterBar", "Accepted  3");
    expect_selected("load a in gemm_aligned");
    driver_press("Down");
    expect_selected("load x in twin");
    driver_close();
}

static void test_reloading_and_another_target(void)
{
    open_library();
    driver_press("Return");
    driver_expect("SsIrPane", "@trap_mask_or");
    driver_press("Escape");
    driver_write_at_home("cache/0.ttir", "tt.func @bad() { junk }\n");
    driver_press("ctrl+r");
    driver_expect("AdwWindowTitle", "5 kernels in 6 specialisations");
    driver_expect("SsFilterBar", "Unreadable  1");
    gtk_widget_activate_action(driver_find("SsOverviewPage"), "win.target", "s", "hopper");
    driver_expect("SsTable", "tma-needs-descriptor");
    driver_expect("AdwWindowTitle", "5 kernels in 6 specialisations");
    driver_press("alt+u");
    driver_press("Return");
    driver_expect("SsWindow", "Cannot Open This Input");
    driver_press("Escape");
    driver_expect("SsTable", "cannot be analysed");
    driver_close();
}

static void test_panes_share_a_window_that_was_resized_on_the_overview(void)
{
    enum { HEIGHT = 500 };
    open_library();
    GtkWidget *page = driver_find("SsOverviewPage");
    gtk_window_set_default_size(GTK_WINDOW(gtk_widget_get_root(page)), 1280, HEIGHT);
    DRIVER_AWAIT(gtk_widget_get_height(page) < HEIGHT);
    driver_press("Return");
    driver_expect("SsInspector", "load x");
    driver_press("ctrl+Down");
    g_assert_cmpint(gtk_widget_get_height(driver_find("SsGraphPane")), <, 0.6 * HEIGHT);
    driver_close();
    g_settings_reset(ss_settings(), "window-size");
    g_settings_reset(ss_settings(), "divider-shares");
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/overview/into-a-kernel-and-back", test_into_a_kernel_and_back);
    g_test_add_func("/overview/search-filter-and-sort", test_search_filter_and_sort);
    g_test_add_func("/overview/a-cause-leads-to-its-access", test_a_cause_leads_to_its_access);
    g_test_add_func("/overview/accepting-and-withdrawing", test_accepting_and_withdrawing);
    g_test_add_func("/overview/the-selection-follows-its-row", test_the_selection_follows_its_row);
    g_test_add_func("/overview/reloading-and-another-target", test_reloading_and_another_target);
    g_test_add_func("/overview/panes-share-a-resized-window",
                    test_panes_share_a_window_that_was_resized_on_the_overview);
    int status = g_test_run();
    return g_chdir("/") == 0 ? status : 1;
}
