/* A saved review does not give away the home folder, its author still finds the Python, and a reader who
 * lacks that sees the kernel's lines. */
#include "driver.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    const char *python;   /* below the home folder */
    const char *location; /* as the review has it, when it is saved from ~/work */
} Case;

static void expect_no_home(const char *text)
{
    g_autofree char *name = g_path_get_basename(g_get_home_dir());
    g_assert_null(strstr(text, name));
}

static void test_review(const void *data)
{
    const Case *given = data;
    g_autofree char *python = driver_example("gemm_aligned.py", NULL, NULL);
    const char *python_path = driver_write_at_home(given->python, python);
    g_autofree char *text = driver_example("gemm_aligned.ttir", "gemm_aligned.py", python_path);
    const char *input = driver_write_at_home("work/gemm.ttir", text);
    const char *review = driver_write("gemm.stridescope", "");
    g_autofree char *work = g_path_get_dirname(input);
    g_autofree char *note = g_strdup_printf("See %s/todo", g_get_home_dir());
    g_assert_cmpint(chdir(work), ==, 0);
    driver_open(input);
    driver_expect("SsInspector", "load a");
    driver_write_note(note);
    driver_press("ctrl+s");
    driver_replace_in_file_chooser(review);
    driver_expect("AdwToastOverlay", "The review is saved");
    driver_close();

    g_autofree char *saved = driver_read(review);
    g_autofree char *location = g_strdup_printf("loc(\\\"%s\\\":", given->location);
    g_assert_nonnull(strstr(saved, location));
    expect_no_home(saved);

    g_assert_cmpint(chdir("/"), ==, 0);
    driver_open(review);
    driver_expect("SsInspector", "note See ~/todo");
    driver_press("alt+3");
    driver_expect("SsPythonPane", "import triton");
    driver_close();

    g_assert_null(strstr(saved, "import triton"));
    g_assert_cmpint(rename(python_path, driver_write("moved.py", "")), ==, 0);
    driver_open(review);
    driver_expect("SsInspector", "note See ~/todo");
    driver_press("alt+3");
    driver_expect("SsPythonPane", "a = tl.load(a_tile");
    driver_write_note("Seen");
    driver_press("ctrl+s");
    driver_replace_in_file_chooser(review);
    driver_expect("AdwToastOverlay", "The review is saved");
    driver_close();
    g_autofree char *saved_again = driver_read(review);
    g_assert_nonnull(strstr(saved_again, "a = tl.load(a_tile"));
}

static void test_reader_finds_python_beside_the_review(void)
{
    const char *review =
        driver_write_at_home("checkout/f.stridescope",
                             "{\"format\": \"stridescope-review\", \"version\": 2, \"folder\": \"~/theirs\", "
                             "\"input\": \"tt.func @f() {\\n  tt.return loc(\\\"src/f.py\\\":1:0)\\n}\"}");
    driver_write_at_home("checkout/src/f.py", "def in_the_checkout(): pass\n");
    driver_open(review);
    driver_expect("SsStepList", "raise");
    driver_press("alt+3");
    driver_expect("SsPythonPane", "def in_the_checkout(");
    driver_close();
}

static void test_review_of_version_2(void)
{
    driver_open(STORED "/review-2.stridescope");
    driver_expect("SsInspector", "note The table could be padded");
    driver_expect("SsInspector", "note Are the ids sorted? See ~/notes/ids.txt");
    driver_press("alt+3");
    driver_expect("SsPythonPane", "def embedding(");
    driver_close();
}

int main(int argc, char **argv)
{
    static const Case inside = {"work/src/gemm.py", "src/gemm.py"};
    static const Case outside = {"library/gemm.py", "~/library/gemm.py"};
    driver_init(&argc, &argv);
    g_test_add_data_func("/sharing/python-under-the-current-folder", &inside, test_review);
    g_test_add_data_func("/sharing/python-elsewhere-at-home", &outside, test_review);
    g_test_add_func("/sharing/reader-finds-python-beside-the-review",
                    test_reader_finds_python_beside_the_review);
    g_test_add_func("/sharing/review-of-version-2", test_review_of_version_2);
    return g_test_run();
}
