/* Notes, and the review that keeps them. */
#include "driver.h"

#define NOTE "<b>slow</b> & \"odd\""

static void test_saving_and_reopening(void)
{
    g_autofree char *text = driver_example("gemm_aligned.ttir", NULL, NULL);
    const char *input = driver_write("gemm.ttir", text);
    const char *review = driver_write("gemm.stridescope", "");
    g_assert_cmpint(remove(review), ==, 0);
    driver_open(input);
    driver_click("SsAccessList", "load b");
    driver_write_note(NOTE);
    driver_expect("SsInspector", "note " NOTE);
    driver_expect("SsCanvas", "note " NOTE);
    driver_click_widget(driver_find_in("SsAssumptionList", "GtkEntry"));
    driver_type("ldb>=N\n");
    driver_expect("AdwToastOverlay", "changes no verdict");
    gtk_widget_grab_focus(driver_find_in("SsStepList", "GtkEntry"));
    driver_type("canonicalize,cse\n");
    driver_expect("SsStepList", "canonicalize\n");
    driver_click("SsStepList", "raise");
    driver_expect("SsCanvas", "make_tensor_ptr");
    driver_expect("SsCanvas", "note " NOTE);

    driver_press("ctrl+w");
    driver_answer_dialog("Escape", "");
    driver_press("ctrl+s");
    driver_answer_file_chooser(review);
    driver_expect("AdwToastOverlay", "The review is saved");
    driver_close();

    g_assert_cmpint(remove(input), ==, 0);
    driver_open(review);
    driver_expect("SsStepBar", ": raise");
    driver_expect("SsAssumptionList", "ldb>=N");
    driver_expect("SsStepList", "canonicalize,cse");
    driver_expect("SsInspector", "load b");
    driver_expect("SsInspector", "note " NOTE);
    driver_close();
}

static void test_reload_drops_no_note(void)
{
    static const char start[] = "tt.func @f(%p: !tt.ptr<i32>, %n: i32) {\n";
    static const char square[] = "  %square = arith.muli %n, %n : i32\n";
    static const char rest[] = "  tt.store %p, %n : !tt.ptr<i32>\n  tt.return\n}\n";
    g_autofree char *text = g_strconcat(start, square, rest, NULL);
    g_autofree char *edited = g_strconcat("// a comment\n// and another\n", start, rest, NULL);
    const char *path = driver_write("f.ttir", text);
    driver_open(path);
    driver_expect("SsInspector", "tt.store");
    driver_write_note("stays");
    driver_press("ctrl+f");
    driver_type("square\n");
    driver_expect("SsInspector", "arith.muli");
    driver_write_note("orphan");
    driver_expect("SsInspector", "note orphan");

    g_assert_true(g_file_set_contents(path, edited, -1, NULL));
    driver_expect("SsInspector", "%square  gone from the input\norphan");
    driver_expect("SsInspector", "note stays");
    driver_discard_and_close();
}

static void test_note_follows_its_op(void)
{
    static const char start[] = "tt.func @f(%0: !tt.ptr<i32>, %1: !tt.ptr<i32>, %2: i32) {\n";
    static const char first[] = "  tt.store %0, %2 : !tt.ptr<i32>\n";
    static const char second[] = "  tt.store %1, %2 : !tt.ptr<i32>\n";
    static const char end[] = "  tt.return\n}\n";
    g_autofree char *text = g_strconcat(start, first, second, end, NULL);
    g_autofree char *swapped = g_strconcat(start, second, first, end, NULL);
    g_autofree char *cut = g_strconcat(start, second, end, NULL);
    const char *path = driver_write("f.ttir", text);
    driver_open(path);
    driver_expect("SsInspector", "tt.store");
    driver_write_note("first");
    g_assert_cmpuint(driver_scene()->notes.items[0].anchor.line, ==, 2);

    g_assert_true(g_file_set_contents(path, swapped, -1, NULL));
    DRIVER_AWAIT(driver_scene()->notes.items[0].anchor.line == 3);

    /* A move by cut and paste, with a save in between. */
    g_assert_true(g_file_set_contents(path, cut, -1, NULL));
    driver_expect("SsInspector", "gone from the input\nfirst");
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    DRIVER_AWAIT(driver_scene()->notes.items[0].anchor.line == 2);
    driver_discard_and_close();
}

static void test_newer_review_is_refused(void)
{
    driver_open(driver_write("new.stridescope", "{\"format\": \"stridescope-review\", \"version\": 3}"));
    driver_expect("SsWindow", "saved by a newer Stridescope");
    driver_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/notes/saving-and-reopening", test_saving_and_reopening);
    g_test_add_func("/notes/reload-drops-no-note", test_reload_drops_no_note);
    g_test_add_func("/notes/note-follows-its-op", test_note_follows_its_op);
    g_test_add_func("/notes/newer-review-is-refused", test_newer_review_is_refused);
    return g_test_run();
}
