/* Edits in the window: ours, and the user's own. */
#include "../ui/driver.h"

#define GEMM EXAMPLES "/gemm_aligned.ttir"
#define RECORDER TESTS "/recorder"

static const char *find_python(void)
{
    const char *chosen = g_getenv("STRIDESCOPE_TEST_PYTHON");
    const char *python = chosen ? chosen : PYTHON;
    if (g_file_test(python, G_FILE_TEST_IS_EXECUTABLE))
        return python;
    g_test_skip("there is no Python with Triton; build-aux/test installs one");
    return NULL;
}

/* Returns the path of the script, and opens its capture. */
static const char *open_capture(const char *python)
{
    g_autofree char *kernel = driver_read(EXAMPLES "/gemm_aligned.py");
    g_autofree char *text =
        g_strconcat(kernel,
                    "import no_gpu, torch\n"
                    "a, b = (torch.zeros(64 * 64, torch.float16) for _ in range(2))\n"
                    "gemm_aligned[(1, 1)](a, b, torch.zeros(64 * 64), 50, *[64] * 5, 64, 64, 32)\n",
                    NULL);
    const char *script = driver_write("gemm.py", text);
    g_autofree char *folder = g_path_get_dirname(script);
    const char *python_path = "PYTHONPATH=" TESTS "/fix/scripts:" RECORDER "/scripts:" RECORDER "/stand-ins";
    const char *cli = WORKER_DIR "/stridescope-cli";
    const char *command[] = {
        "env",  python_path, "PYTHONDONTWRITEBYTECODE=1", cli, "capture", "--dir=.", "--", python,
        script, NULL};
    int status = 0;
    g_assert_true(g_spawn_sync(folder, (char **)command, NULL,
                               G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                               &status, NULL));
    g_assert_cmpint(status, ==, 0);
    g_autofree char *capture = g_build_filename(folder, "run-1", NULL);
    driver_open(capture);
    driver_expect("SsAccessList", "load a");
    return script;
}

static void replace_in_file(const char *path, const char *from, const char *to)
{
    g_autofree char *old = driver_read(path);
    g_autoptr(GString) text = g_string_new(old);
    g_assert_cmpuint(g_string_replace(text, from, to, 1), ==, 1);
    g_assert_true(g_file_set_contents(path, text->str, -1, NULL));
}

static void test_apply_and_check(void)
{
    const char *python = find_python();
    if (!python)
        return;
    const char *script = open_capture(python);
    driver_click("SsEditPane", "Find an Edit");
    driver_expect("SsEditPane", "3 accesses are edited, compiled and checked.");
    driver_expect("SsEditPane", "edited: uses a descriptor, which makes a block op");
    driver_click("SsEditPane", "Apply");
    driver_expect("SsEditPane", "Applied.");
    g_autofree char *applied = driver_read(script);
    g_assert_nonnull(strstr(applied, "a = a_desc.load(a_at)"));

    driver_click("SsCheckPane", "Check My Edit");
    driver_expect("SsCheckPane", "✓ same · your edit");
    driver_expect("SsCheckPane", "against gemm.py, compiled just now");
    driver_expect("SsCheckPane", "Verdicts That Moved");
    replace_in_file(script, "acc = tl.dot(a, b, acc)", "acc = tl.dot(a, b)");
    driver_expect("SsCheckPane", "✗ different · your edit");
    replace_in_file(script, "tl.dot(a, b)", "tl.dot(a, bb)");
    driver_expect("SsCheckPane", "bb is not defined");
    driver_close();
}

static void test_apply_refuses_a_changed_file(void)
{
    const char *python = find_python();
    if (!python)
        return;
    const char *script = open_capture(python);
    driver_click("SsEditPane", "Find an Edit");
    driver_expect("SsEditPane", "3 accesses are edited");
    replace_in_file(script, "import triton\n", "import triton  # mine\n");
    driver_click("SsEditPane", "Apply");
    driver_expect("SsEditPane", "has changed since the capture");
    g_autofree char *kept = driver_read(script);
    g_assert_nonnull(strstr(kept, "# mine"));
    driver_close();
}

static void test_another_file_is_the_edit(void)
{
    g_autofree char *wrong = driver_example("gemm_aligned.ttir", "arith.cmpi slt", "arith.cmpi sle");
    driver_open(GEMM);
    driver_click("SsCheckPane", "Run Check");
    driver_expect("SsCheckPane", "✓ same · our rewrite");
    driver_expect("SsCheckPane", "not against an edit of yours");
    driver_expect_not("SsEditPane", "Find an Edit");
    driver_click("SsCheckPane", "Check My Edit");
    driver_answer_file_chooser(driver_write("wrong.ttir", wrong));
    driver_expect("SsCheckPane", "✗ different · your edit");
    driver_expect("SsCheckPane", "against wrong.ttir");
    driver_close();
}

static void test_the_opened_file_is_the_edit(void)
{
    g_autofree char *text = driver_example("gemm_aligned.ttir", NULL, NULL);
    const char *path = driver_write("gemm.ttir", text);
    driver_open(path);
    driver_expect("SsAccessList", "load a");
    replace_in_file(path, "%lda: i32 {tt.divisibility = 16 : i32}", "%lda: i32");
    DRIVER_AWAIT(!g_str_equal(driver_scene()->run->job.text, text));
    driver_click("SsCheckPane", "Check My Edit");
    driver_expect("SsCheckPane", "✓ same · your edit");
    driver_expect("SsCheckPane", "eligible, no block op → conditional");
    driver_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/editing/apply-and-check", test_apply_and_check);
    g_test_add_func("/editing/apply-refuses-a-changed-file", test_apply_refuses_a_changed_file);
    g_test_add_func("/editing/another-file-is-the-edit", test_another_file_is_the_edit);
    g_test_add_func("/editing/the-opened-file-is-the-edit", test_the_opened_file_is_the_edit);
    return g_test_run();
}
