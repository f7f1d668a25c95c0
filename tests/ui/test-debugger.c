/* Using the window to understand a kernel. */
#include "driver.h"

#include "ui/widgets/ir-view.h"

#define GEMM EXAMPLES "/gemm_aligned.ttir"

static SsCanvas *canvas(void)
{
    return SS_CANVAS(driver_find("SsCanvas"));
}

static const char *selected_name(void)
{
    return ss_canvas_selected(canvas()) ? ss_canvas_selected(canvas())->name : "";
}

static SsIrView *ir_view(void)
{
    return SS_IR_VIEW(driver_find("SsIrView"));
}

static char *line_at_cursor(const char *part)
{
    if (g_str_equal(part, "SsIrPane"))
        return ss_ir_view_line(ir_view(), ss_ir_view_cursor(ir_view()).line);
    GtkWidget *view = driver_find_in(part, "SsCodeView");
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_mark(buffer, &start, gtk_text_buffer_get_insert(buffer));
    gtk_text_iter_set_line_offset(&start, 0);
    GtkTextIter end = start;
    gtk_text_iter_forward_line(&end);
    return gtk_text_iter_get_text(&start, &end);
}

static gboolean cursor_is_on(const char *part, const char *text)
{
    g_autofree char *line = line_at_cursor(part);
    return strstr(line, text) != NULL;
}

static void test_main_job(void)
{
    driver_open(GEMM);
    driver_expect("SsAccessList", "▲ 3\n");
    driver_expect("SsAccessList", "load b");
    driver_expect("SsInspector", "eligible, raised, row major");
    driver_expect("SsInspector", "stride\n[lda, 1]\noffset\n[64*pid_x, k]\nmask\n[< M, < K]");
    driver_expect("SsInspector", "xegpu.load_nd");
    driver_expect("SsCanvas", "stride [lda, 1]");
    driver_expect("SsCanvas", "box for %k");
    DRIVER_AWAIT(cursor_is_on("SsIrPane", "%a_36 = tt.load"));

    driver_click("SsAccessList", "load b");
    driver_expect("SsInspector", "[ldb, 1]");
    driver_point(GTK_WIDGET(canvas()), driver_node_position("%b_42"), "click 1");
    driver_expect("SsInspector", "%b_42\narith.andi · gemm_aligned.py:16");
    DRIVER_AWAIT(cursor_is_on("SsIrPane", "%b_42 = arith.andi"));

    driver_click("SsInspector", "‹ load b");
    driver_press("alt+Right");
    driver_expect("SsStepBar", ": raise");
    driver_expect("SsCanvas", "make_tensor_ptr");
    DRIVER_AWAIT(cursor_is_on("SsIrPane", "boundaryCheck"));
    driver_click("SsStepList", "xegpu");
    DRIVER_AWAIT(cursor_is_on("SsIrPane", "xegpu.load_nd"));
    driver_press("alt+Home");
    driver_expect("SsStepBar", ": input");
    DRIVER_AWAIT(cursor_is_on("SsIrPane", "%b_43 = tt.load"));
    driver_close();
}

static double distance(const char *upper, const char *lower)
{
    return driver_node_position(lower).y - driver_node_position(upper).y;
}

static void test_pan_and_zoom(void)
{
    driver_open(GEMM);
    SsPoint before = driver_node_position("%a_36");
    driver_point(GTK_WIDGET(canvas()), (SsPoint){20, 20},
                 "mousedown 1 mousemove_relative 30 10 mousemove_relative 30 10 mouseup 1");
    g_assert_cmpfloat_with_epsilon(driver_node_position("%a_36").x, before.x + 60, 1);
    g_assert_cmpfloat_with_epsilon(driver_node_position("%a_36").y, before.y + 20, 1);

    double span = distance("%rows", "%a_36");
    driver_point(GTK_WIDGET(canvas()), (SsPoint){200, 100}, "keydown ctrl click 4 click 4 keyup ctrl");
    g_assert_cmpfloat(distance("%rows", "%a_36"), >, 1.1 * span);
    driver_press("ctrl+0");
    g_assert_cmpfloat(driver_node_position("%rows").y, >, 0);
    g_assert_cmpfloat(driver_node_position("%a_36").y, <, gtk_widget_get_height(GTK_WIDGET(canvas())));
    driver_close();
}

static void test_graph_by_keyboard(void)
{
    driver_open(GEMM);
    driver_node("%a_35");
    driver_press("ctrl+2");
    driver_expect_not("SsCanvas", "%a_35 andi");
    driver_press("ctrl+bracketright");
    driver_node("%acc_44");
    driver_press("ctrl+3");
    driver_expect_not("SsCanvas", "%a_ptr");
    driver_press("Up");
    DRIVER_AWAIT(g_str_equal(selected_name(), "%a_35"));
    driver_press("ctrl+l");
    driver_expect("SsCanvas", "ops folded");
    driver_press("Return");
    driver_node("%a_35");

    driver_press("ctrl+5");
    driver_expect_not("SsCanvas", "%a_35 andi");
    driver_node("%a_tile_10");

    driver_press("ctrl+f");
    driver_type("c_ptr");
    driver_expect("SsGraphPane", "matches");
    driver_press("Return");
    DRIVER_AWAIT(g_str_equal(selected_name(), "%c_ptr"));
    driver_close();
}

static void test_selected_node_stays_put(void)
{
    driver_open(GEMM);
    SsPoint before = driver_node_position("%a_36");
    driver_press("alt+Right");
    driver_expect("SsCanvas", "make_tensor_ptr");
    const SsNode *raised = ss_canvas_selected(canvas());
    SsPoint after = ss_canvas_to_widget(canvas(), ss_rect_centre(&raised->rect));
    g_assert_cmpint(raised->change, ==, SS_ADDED);
    g_assert_cmpfloat_with_epsilon(after.x, before.x, 1);
    g_assert_cmpfloat_with_epsilon(after.y, before.y, 1);
    driver_close();
}

static void test_finding_the_cause(void)
{
    driver_open(EXAMPLES "/trap_mask_or.ttir");
    driver_expect("SsAccessList", "skipped");
    driver_click("AdwHeaderBar", "Next Missed");
    driver_expect("SsStepBar", "Inside ");
    driver_click("SsInspector", "Go to the Cause");
    DRIVER_AWAIT(cursor_is_on("SsIrPane", "arith.ori"));
    DRIVER_AWAIT(ss_canvas_selected(canvas()) && ss_canvas_selected(canvas())->is_cause);
    driver_press("alt+3");
    DRIVER_AWAIT(cursor_is_on("SsPythonPane", " | "));
    driver_close();
}

static void test_a_cause_that_is_a_load(void)
{
    driver_open(EXAMPLES "/embedding.ttir");
    driver_expect("SsInspector", "load vectors");
    driver_press("ctrl+j");
    driver_expect("SsInspector", "‹ load vectors");
    driver_expect("SsInspector", "gathered");
    driver_close();
}

static void test_trying_an_assumption(void)
{
    g_autofree char *text =
        driver_example("gemm_aligned.ttir", "%lda: i32 {tt.divisibility = 16 : i32}", "%lda: i32");
    driver_open(driver_write("unaligned.ttir", text));
    driver_expect("SsAccessList", "conditional");
    driver_expect("SsInspector", "The hardware may allow one");
    driver_click("SsInspector", "Try lda");
    driver_expect_not("SsAccessList", "conditional");
    driver_expect("AdwToastOverlay", "load a: no block op · conditional → no block op · eligible");
    driver_click_widget(driver_find_in("SsAssumptionList", "GtkButton"));
    driver_expect("SsAccessList", "conditional");

    driver_click_widget(driver_find_in("SsAssumptionList", "GtkEntry"));
    driver_type("nonesuch=1\n");
    driver_expect("AdwToastWidget", "nonesuch");
    g_assert_cmpuint(driver_scene()->run->job.assumptions.length, ==, 0);
    driver_close();
}

static void test_stepping_into_the_solver(void)
{
    driver_open(GEMM);
    driver_point(GTK_WIDGET(canvas()), driver_node_position("%a_tile_26"), "click 1");
    driver_expect("SsInspector", "fact changed");
    driver_expect("SsInspector", "contiguity\n[1, 32]");
    driver_press("F9 F5");
    driver_expect("SsStepBar", "Inside analyze");
    driver_expect("SsStepBar", "%a_tile_26  nothing known → a_ptr");
    SsMoment first = driver_scene()->frame.moment;
    SsPoint place = driver_node_position("%a_tile_26");
    driver_press("F5");
    driver_expect("SsInspector", "was\na_ptr");
    g_assert_cmpuint(driver_scene()->frame.moment.event, >, first.event);
    g_assert_cmpfloat_with_epsilon(driver_node_position("%a_tile_26").y, place.y, 1);
    driver_press("shift+F5 alt+Left");
    DRIVER_AWAIT(driver_scene()->frame.moment.event == first.event - 1);
    driver_press("alt+Up");
    driver_expect("SsStepBar", ": analyze");
    DRIVER_AWAIT(g_str_equal(selected_name(), "%a_tile_26"));
    driver_press("alt+Down");
    driver_expect("SsStepBar", "Inside analyze: 1 of");
    driver_close();
}

static void test_definition_and_uses(void)
{
    driver_open(GEMM);
    DRIVER_AWAIT(cursor_is_on("SsIrPane", "%a_36 = tt.load"));
    driver_press("alt+1");
    driver_press("shift+F12");
    DRIVER_AWAIT(cursor_is_on("SsIrPane", "tt.dot %a_36"));
    driver_press("ctrl+Right ctrl+Right Right F12");
    DRIVER_AWAIT(cursor_is_on("SsIrPane", "%a_36 = tt.load"));
    driver_close();
}

static void keep_text(GObject *clipboard, GAsyncResult *result, void *text)
{
    g_autofree char *copied = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    g_string_assign(text, copied);
}

static void expect_copy(const char *wanted)
{
    g_autoptr(GString) text = g_string_new(NULL);
    driver_press("ctrl+c");
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(ir_view())), NULL, keep_text, text);
    DRIVER_AWAIT(text->len);
    g_assert_cmpstr(text->str, ==, wanted);
}

static void test_picking_and_copying_ir(void)
{
    driver_open(GEMM);
    driver_node_position("%a_36");
    driver_press("alt+1 Up");
    driver_expect("SsInspector", "%a_35\narith.andi");
    /* The load's line is in the middle, and this is on its result. */
    SsPoint load = {100, gtk_widget_get_height(GTK_WIDGET(ir_view())) / 2.0};
    driver_point(GTK_WIDGET(ir_view()), load, "click --repeat 2 --delay 20 1");
    driver_expect("SsInspector", "No block op as written");
    expect_copy("%a_36");
    driver_press("Home ctrl+Right shift+Right shift+Right");
    expect_copy("%a");
    g_autofree char *whole = g_strchomp(g_strdup(ss_ir_view_text(ir_view())));
    driver_press("ctrl+a");
    expect_copy(whole);
    driver_press("ctrl+End Right Down ctrl+Home Left Page_Up Page_Down");
    g_assert_cmpuint(ss_ir_view_cursor(ir_view()).line, >, 2);
    driver_close();
}

static void test_diff_ignores_renumbering(void)
{
    driver_open(GEMM);
    driver_expect("SsAccessList", "load a");
    driver_press("alt+2");
    driver_expect("SsDiffPane", "The IR is the same");
    driver_click("SsStepList", "cleanup");
    /* Most values get new numbers, but only the head and the yield of the loop are new. */
    driver_expect("SsDiffPane", "Lines: 2 added");
    driver_expect("SsDiffPane", "tt.addptr");
    driver_close();
}

static void test_switching_a_pass_off(void)
{
    driver_open(GEMM);
    driver_click("SsStepList", "cleanup");
    driver_expect_not("SsIrPane", "tt.addptr");
    GtkListBox *steps = GTK_LIST_BOX(driver_find_in("SsStepList", "GtkListBox"));
    GtkWidget *row = gtk_list_box_row_get_child(gtk_list_box_get_selected_row(steps));
    driver_click_widget(gtk_widget_get_first_child(row));
    driver_expect("SsStepBar", "Switched off");
    driver_expect("SsIrPane", "tt.addptr");

    gtk_widget_activate_action(driver_find("SsStepList"), "win.target", "s", "bmg");
    driver_expect("AdwHeaderBar", "BMG");
    driver_expect("SsStepBar", "Switched off");
    driver_close();
}

static gboolean is_in_view(const char *name)
{
    const SsRect *rect = &driver_node(name)->rect;
    SsPoint least = ss_canvas_to_widget(canvas(), (SsPoint){rect->x, rect->y});
    SsPoint most = ss_canvas_to_widget(canvas(), (SsPoint){rect->x + rect->width, rect->y + rect->height});
    return least.x >= 0 && least.y >= 0 && most.x <= gtk_widget_get_width(GTK_WIDGET(canvas())) &&
           most.y <= gtk_widget_get_height(GTK_WIDGET(canvas()));
}

static void test_cause_and_access_are_in_view(void)
{
    driver_open(EXAMPLES "/embedding.ttir");
    g_assert_true(driver_node("%ids_12")->is_cause);
    DRIVER_AWAIT(is_in_view("%ids_12") && is_in_view("%vectors_28"));
    driver_close();
}

static void test_met_conditions_unfold(void)
{
    driver_open(EXAMPLES "/embedding.ttir");
    driver_expect("SsInspector", "Strided address  violated");
    driver_expect_not("SsInspector", "  proved");
    gtk_widget_grab_focus(driver_find_in("SsInspector", "GtkExpander"));
    driver_press("space");
    driver_expect("SsInspector", "  proved");
    driver_click("SsAccessList", "store");
    driver_expect("SsInspector", "Strided address  proved");
    gtk_expander_set_expanded(GTK_EXPANDER(driver_find_in("SsInspector", "GtkExpander")), FALSE);
    driver_close();
}

static void test_layout_follows_the_step(void)
{
    driver_open(EXAMPLES "/vector_add.ttir");
    driver_expect("SsInspector", "load ");
    driver_press("alt+End");
    driver_expect("SsInspector", "Subgroups, on ");
    driver_press("alt+Home");
    driver_expect_not("SsInspector", "Subgroups, on");
    driver_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/debugger/main-job", test_main_job);
    g_test_add_func("/debugger/pan-and-zoom", test_pan_and_zoom);
    g_test_add_func("/debugger/graph-by-keyboard", test_graph_by_keyboard);
    g_test_add_func("/debugger/selected-node-stays-put", test_selected_node_stays_put);
    g_test_add_func("/debugger/finding-the-cause", test_finding_the_cause);
    g_test_add_func("/debugger/a-cause-that-is-a-load", test_a_cause_that_is_a_load);
    g_test_add_func("/debugger/trying-an-assumption", test_trying_an_assumption);
    g_test_add_func("/debugger/stepping-into-the-solver", test_stepping_into_the_solver);
    g_test_add_func("/debugger/definition-and-uses", test_definition_and_uses);
    g_test_add_func("/debugger/picking-and-copying-ir", test_picking_and_copying_ir);
    g_test_add_func("/debugger/diff-ignores-renumbering", test_diff_ignores_renumbering);
    g_test_add_func("/debugger/switching-a-pass-off", test_switching_a_pass_off);
    g_test_add_func("/debugger/cause-and-access-are-in-view", test_cause_and_access_are_in_view);
    g_test_add_func("/debugger/met-conditions-unfold", test_met_conditions_unfold);
    g_test_add_func("/debugger/layout-follows-the-step", test_layout_follows_the_step);
    return g_test_run();
}
