/* Inputs with more than one module: dump logs, test files and folders. */
#include "driver.h"

#define ALIGNED "%lda: i32 {tt.divisibility = 16 : i32}"

static char *dump_log(void)
{
    g_autofree char *aligned = driver_example("gemm_aligned.ttir", NULL, NULL);
    g_autofree char *unaligned = driver_example("gemm_aligned.ttir", ALIGNED, "%lda: i32");
    const char *const dumps[][2] = {
        {"inline", aligned}, {"cse", aligned}, {"forget-alignment", aligned}, {"licm", unaligned}};
    GString *log = g_string_new("compiling gemm_aligned\n");
    for (gsize i = 0; i < G_N_ELEMENTS(dumps); i++)
        g_string_append_printf(
            log, "// -----// IR Dump Before Pass (%s) ('builtin.module' operation) //----- //\n%s\n",
            dumps[i][0], dumps[i][1]);
    return g_string_free(log, FALSE);
}

static void test_stepping_a_dump_log(void)
{
    g_autofree char *log = dump_log();
    driver_open(driver_write("dump.log", log));
    driver_expect("SsStepBar", "Pass 4 of 4: forget-alignment");
    driver_expect("SsStageList", "forget-alignment\nload a was eligible, is now conditional");
    driver_expect("SsAccessList", "conditional");
    driver_press("alt+2");
    driver_expect("SsDiffPane", "Lines: 1 added, 1 removed");

    driver_click("SsAccessList", "load b");
    SsPoint place = driver_node_position("%b_43");
    driver_press("alt+Left");
    driver_expect("SsStepBar", "Pass 1 of 4");
    driver_expect_not("SsAccessList", "conditional");
    driver_expect("SsInspector", "[ldb, 1]");
    g_assert_cmpfloat_with_epsilon(driver_node_position("%b_43").y, place.y, 1);
    driver_click("SsStageList", "cse");
    driver_expect("SsStepBar", "The text is the same as before");

    driver_press("alt+Down");
    driver_click("SsStepList", "raise");
    driver_expect("SsStepBar", "cse › Step");
    driver_expect("SsCanvas", "make_tensor_ptr");
    driver_press("alt+Up");
    driver_expect("SsStepBar", "Pass 3 of 4: cse");
    driver_expect_not("SsCanvas", "make_tensor_ptr");
    driver_close();
}

static void test_a_bad_section_hides_no_other(void)
{
    driver_open(driver_write(
        "test.mlir",
        "tt.func @bad(%a: i32) {\n  %b = arith.addi %a, %c : i32\n  tt.return\n}\n"
        "// -----\n"
        "tt.func @good(%p: !tt.ptr<f32>) {\n  %x = tt.load %p : !tt.ptr<f32>\n  tt.return\n}\n"));
    driver_expect("SsWindow", "test.mlir:2:23: error: ");
    driver_click("SsWindow", "All Kernels");
    driver_expect("AdwWindowTitle", "2 kernels");
    driver_press("Down Return");
    driver_expect("SsIrPane", "tt.func @good");
    driver_press("Escape");
    driver_press("Up Return");
    driver_expect("SsWindow", "test.mlir:2:23: error: ");
    driver_expect_not("SsWindow", "tt.func @good");
    driver_close();
}

static void test_folder(void)
{
    driver_open(EXAMPLES);
    driver_expect("AdwWindowTitle", " kernels");
    driver_type("attention_causal\n");
    driver_expect("SsIrPane", "@attention_causal");
    driver_press("Escape");
    driver_press("ctrl+f");
    driver_type("gemm_aligned\n");
    driver_expect("SsIrPane", "@gemm_aligned");
    driver_press("alt+3");
    driver_expect("SsPythonPane", "tl.load(");
    driver_expect_not("SsPythonPane", "def attention_causal(");
    driver_close();
}

static void test_cache_entry(void)
{
    g_autofree char *aligned = driver_example("gemm_aligned.ttir", NULL, NULL);
    g_autofree char *unaligned = driver_example("gemm_aligned.ttir", ALIGNED, "%lda: i32");
    const char *path = driver_write("gemm_aligned.json", "{\"name\": \"gemm_aligned\", \"num_warps\": 4}");
    driver_write_beside(path, "gemm_aligned.source", aligned);
    driver_write_beside(path, "gemm_aligned.ttir", aligned);
    driver_write_beside(path, "gemm_aligned.ttgir", unaligned);
    driver_write_beside(path, "gemm_aligned.llir", "; not MLIR\n");
    g_autofree char *entry = g_path_get_dirname(path);
    driver_open(entry);
    driver_expect("SsStepBar", "Pass 2 of 3: ttir");
    driver_expect("AdwWindowTitle", "gemm_aligned\n");
    driver_expect("SsStageList", "ttgir\nload a was eligible, is now conditional");
    driver_press("alt+Right");
    driver_expect("SsAccessList", "conditional");
    driver_close();
}

static void test_python_that_changed_since_the_capture(void)
{
    g_autofree char *ir = driver_example("gemm_aligned.ttir", NULL, NULL);
    g_autofree char *python = driver_example("gemm_aligned.py", NULL, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, python, -1);
    g_autofree char *record = g_strdup_printf("{\"interpreter\": \"python\", \"definitions\": [{\"file\": "
                                              "\"gemm_aligned.py\", \"sha256\": \"%s\"}]}",
                                              hash);
    const char *input = driver_write("gemm_aligned.ttir", ir);
    driver_write_beside(input, "gemm_aligned.compile.json", record);
    driver_write_beside(input, "gemm_aligned.py", python);
    driver_open(input);
    driver_expect("SsEditPane", "Find an Edit");
    driver_press("alt+3");
    driver_expect("SsPythonPane", "def gemm_aligned");
    driver_expect_not("SsPythonPane", "has changed");
    g_autofree char *longer = g_strconcat("# a new line\n", python, NULL);
    driver_write_beside(input, "gemm_aligned.py", longer);
    driver_press("ctrl+r");
    driver_expect("SsPythonPane", "has changed since the capture");
    driver_press("alt+1");
    driver_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/inputs/stepping-a-dump-log", test_stepping_a_dump_log);
    g_test_add_func("/inputs/a-bad-section-hides-no-other", test_a_bad_section_hides_no_other);
    g_test_add_func("/inputs/folder", test_folder);
    g_test_add_func("/inputs/cache-entry", test_cache_entry);
    g_test_add_func("/inputs/python-that-changed-since-the-capture",
                    test_python_that_changed_since_the_capture);
    return g_test_run();
}
