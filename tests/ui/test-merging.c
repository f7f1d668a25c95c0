/* Windows and processes that save to one review keep each other's notes. */
#include "driver.h"

#include "model/review.h"

#define REVIEW "f.stridescope"

enum { WINDOWS = 4 };

static int compare_lines(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

/* `expected` has "LINE TEXT" for each note in the file, sorted and joined by commas. */
static void expect_saved(const char *path, const char *expected)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autofree char *text = driver_read(path);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    const SsReview *review = ss_review_parse(arena, text, NULL);
    SS_EACH (note, review->notes)
        g_ptr_array_add(lines, g_strdup_printf("%u %s", note->anchor.line, note->text));
    g_ptr_array_sort(lines, compare_lines);
    g_autofree char *found = g_strjoinv(", ", (char **)lines->pdata);
    g_assert_cmpstr(found, ==, expected);
}

static guint unfinished_saves;

static void finish_saving(GObject *session, GAsyncResult *result, G_GNUC_UNUSED void *data)
{
    g_autoptr(GError) error = NULL;
    guint gained = 0;
    ss_session_save_review_finish(SS_SESSION(session), result, &gained, &error);
    g_assert_no_error(error);
    unfinished_saves--;
}

static void start_saving(SsSession *session, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    unfinished_saves++;
    ss_session_save_review_async(session, file, finish_saving, NULL);
}

static SsSession *session(void)
{
    return ss_window_session(SS_WINDOW(driver_find("SsWindow")));
}

static void save(const char *path)
{
    start_saving(session(), path);
    DRIVER_AWAIT(unfinished_saves == 0);
}

static void note_access(const char *access, const char *text)
{
    driver_click("SsAccessList", access);
    driver_expect("SsInspector", access);
    driver_write_note(text);
}

/* Its loads of a and b and its store are on lines 2, 3 and 4, after any `heading`. */
static const char *write_kernel(const char *heading)
{
    g_autofree char *text =
        g_strconcat(heading,
                    "tt.func @f(%p: !tt.ptr<i32> loc(\"p\"), %q: !tt.ptr<i32> loc(\"q\")) {\n"
                    "  %a = tt.load %p : !tt.ptr<i32> loc(\"a\")\n"
                    "  %b = tt.load %q : !tt.ptr<i32> loc(\"b\")\n"
                    "  tt.store %q, %a : !tt.ptr<i32>\n"
                    "  tt.return\n}\n",
                    NULL);
    return driver_write("f.ttir", text);
}

static const char *write_review(void)
{
    const char *review = driver_write_at_home(REVIEW, "");
    driver_open(write_kernel(""));
    note_access("load a", "old a");
    note_access("load b", "old b");
    save(review);
    driver_close();
    return review;
}

static void change_notes_in_another_process(void)
{
    g_autofree char *review = g_build_filename(g_get_home_dir(), REVIEW, NULL);
    driver_open(review);
    note_access("load a", "their a");
    note_access("load b", "");
    save(review);
    driver_close();
}

static void test_two_processes(void)
{
    if (g_test_subprocess()) {
        change_notes_in_another_process();
        return;
    }
    const char *review = write_review();
    driver_open(review);
    note_access("load a", "our a");
    note_access("store", "our store");
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
    expect_saved(review, "2 their a");

    /* At once, before this window has heard of the change. */
    save(review);
    expect_saved(review, "2 our a, 2 their a, 4 our store");
    driver_open(review);
    driver_click("SsAccessList", "load a");
    driver_expect("SsInspector", "note our a");
    driver_expect("SsInspector", "note their a");
    driver_expect_not("SsInspector", "old");
    driver_expect("SsCanvas", "note our a\nnote their a");
    driver_close();
}

static void test_open_review_gains_notes(void)
{
    const char *review = write_review();
    driver_open(review);
    note_access("load a", "unsaved a");
    driver_open(write_kernel(""));
    note_access("store", "their store");
    driver_press("ctrl+s");
    driver_replace_in_file_chooser(review);
    driver_expect("AdwToastOverlay", "Saved, keeping 2 notes that were already in the file");
    driver_close();

    driver_open(review);
    driver_expect("SsInspector", "their store");
    driver_expect("SsInspector", "note unsaved a");
    driver_expect_not("SsInspector", "old a");
    driver_discard_and_close();
    expect_saved(review, "2 old a, 3 old b, 4 their store");
}

static void test_notes_on_an_older_text_are_moved(void)
{
    const char *review = write_review();
    driver_open(write_kernel("// two more\n// lines\n"));
    note_access("store", "new store");
    save(review);
    expect_saved(review, "4 old a, 5 old b, 6 new store");
    driver_close();
}

/* Its notes have no ids. */
static void test_review_of_version_1(void)
{
    g_autofree char *text = driver_read(STORED "/review-1.stridescope");
    const char *review = driver_write("embedding.stridescope", text);
    driver_open(review);
    driver_expect("SsStepBar", "raise");
    driver_expect("SsAssumptionList", "dim%16=0");
    g_assert_cmpstr(driver_scene()->launch_name, ==, "embedding.launch.json");
    note_access("store", "new");
    save(review);
    expect_saved(review, "44 Are the ids sorted?, 52 new");
    driver_close();
}

static void test_saving_at_the_same_moment(void)
{
    const char *review = driver_write_at_home(REVIEW, "");
    const char *inputs[WINDOWS];
    SsSession *sessions[WINDOWS];
    for (guint i = 0; i < WINDOWS; i++) {
        inputs[i] = write_kernel("");
        driver_open(inputs[i]);
        note_access("load a", (char[]){(char)('w' + i), '\0'});
        sessions[i] = session();
    }
    for (guint i = 0; i < WINDOWS; i++)
        start_saving(sessions[i], review);
    DRIVER_AWAIT(unfinished_saves == 0);
    expect_saved(review, "2 w, 2 x, 2 y, 2 z");
    for (guint i = 0; i < WINDOWS; i++) {
        driver_open(inputs[i]);
        driver_close();
    }
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/merging/two-processes", test_two_processes);
    g_test_add_func("/merging/open-review-gains-notes", test_open_review_gains_notes);
    g_test_add_func("/merging/notes-on-an-older-text-are-moved", test_notes_on_an_older_text_are_moved);
    g_test_add_func("/merging/review-of-version-1", test_review_of_version_1);
    g_test_add_func("/merging/saving-at-the-same-moment", test_saving_at_the_same_moment);
    return g_test_run();
}
