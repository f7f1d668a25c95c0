/* Right rewrites pass, planted miscompiles are caught, and what cannot be run never passes. */
#include "engine/interpreter/check.h"
#include "fixtures.h"

#define BLOCKS "copy-blocks.ttir"
#define XEGPU "copy-xegpu.mlir"
#define BLOCK_LOAD                                                                                           \
    "tt.load %from {boundaryCheck = array<i32: 0, 1>, padding = 1 : i32} : !tt.ptr<tensor<16x32xf32>>"

/* copy.ttir against `file` with one change. */
typedef struct {
    const char *name;
    const char *file, *old, *replacement;
    SsCheckStatus status;
    const char *code;
    const char *op;
} Case;

static const Case CASES[] = {
    {"same", "copy.ttir", NULL, NULL, SS_CHECK_SAME, NULL, NULL},
    {"block-pointers", BLOCKS, NULL, NULL, SS_CHECK_SAME, NULL, NULL},
    {"xegpu", XEGPU, NULL, NULL, SS_CHECK_SAME, NULL, NULL},
    {"dropped-mask", BLOCKS, "array<i32: 0, 1>, padding", "array<i32: 0>, padding", SS_CHECK_DIFFERENT,
     "extra-read", "tt.load"},
    {"dropped-store-mask", BLOCKS, "{boundaryCheck = array<i32: 0>}", "", SS_CHECK_DIFFERENT, "extra-write",
     "tt.store"},
    {"invented-bound", BLOCKS, "{boundaryCheck = array<i32: 0>}", "{boundaryCheck = array<i32: 0, 1>}",
     SS_CHECK_DIFFERENT, "missing-write", "tt.store"},
    {"lost-padding", BLOCKS, ", padding = 1 : i32", "", SS_CHECK_DIFFERENT, "undefined-value", "tt.store"},
    {"wrong-padding", BLOCKS, "padding = 1", "padding = 2", SS_CHECK_DIFFERENT, "different-value",
     "tt.store"},
    {"lost-offset", BLOCKS, "[%top, %c0]", "[%c0, %c0]", SS_CHECK_DIFFERENT, "extra-read", "tt.load"},
    {"off-by-one", "copy.ttir", "slt, %columns", "sle, %columns", SS_CHECK_DIFFERENT, "extra-read",
     "tt.load"},
    {"new-division", BLOCKS, "%height =", "%nothing = arith.divsi %M, %pid : i32\n%height =",
     SS_CHECK_DIFFERENT, "division-by-zero", "arith.divsi"},
    {"descriptor-contract", BLOCKS, "%tile = " BLOCK_LOAD,
     "%tile = " BLOCK_LOAD
     "\n%d = tt.make_tensor_descriptor %src, [%c16, %c16], [%width, %one] : <f32>, <tensor<16x32xf32>>",
     SS_CHECK_DIFFERENT, "descriptor-stride", "tt.make_tensor_descriptor"},
    {"negative-stride", BLOCKS, "%tile = " BLOCK_LOAD,
     "%tile = " BLOCK_LOAD "\n%back = arith.constant -32 : i64\n%row = arith.constant 1 : i32"
     "\n%d = tt.make_tensor_descriptor %src, [%row, %row], [%back, %one] : <f32>, <tensor<16x32xf32>>"
     "\n%x = tt.descriptor_load %d[%c0, %c0] : !tt.tensordesc<tensor<16x32xf32>> -> tensor<16x32xf32>",
     SS_CHECK_DIFFERENT, "descriptor-backwards", "tt.descriptor_load"},
    {"selected-block-pointer", BLOCKS, "%tile = tt.load %from",
     "%yes = arith.constant true\n%chosen = arith.select %yes, %from, %from : "
     "!tt.ptr<tensor<16x32xf32>>\n%tile = tt.load %chosen",
     SS_CHECK_DIFFERENT, "carried-block-pointer", "arith.select"},
    {"xegpu-too-wide", XEGPU, "shape: [%height, %width]", "shape: [%height, 32]", SS_CHECK_DIFFERENT,
     "extra-read", "xegpu.load_nd"},
    {"xegpu-inner-stride", XEGPU, "strides: [%stride, 1]", "strides: [%stride, 2]", SS_CHECK_DIFFERENT,
     "inner-stride", "xegpu.prefetch_nd"},
    {"other-arguments", BLOCKS, "%pitch: i32", "%pitch: i32, %more: i32", SS_CHECK_DIFFERENT,
     "different-arguments", "tt.func"},
    {"unknown-op", BLOCKS, "%height =", "\"mystery.op\"(%M) : (i32) -> ()\n%height =", SS_CHECK_NOT_CHECKED,
     "unsupported-op", "mystery.op"},
    {"xegpu-too-narrow", XEGPU, "shape: [%height, %width]", "shape: [%height, 4]", SS_CHECK_DIFFERENT,
     "width-range", "xegpu.prefetch_nd"},
};

static SsOutcome *check_against(const char *file, const char *old, const char *replacement,
                                const char *launch_text)
{
    g_autoptr(SsModule) before = read_changed_module("copy.ttir", NULL, NULL);
    g_autoptr(SsModule) after = read_changed_module(file, old, replacement);
    return ss_check_modules(before, after, &(SsCheckOptions){.launch_text = launch_text, .is_rewrite = TRUE});
}

static void test_case(const void *data)
{
    const Case *test = data;
    g_autofree char *launch_file = read_fixture("copy.launch.json");
    const char *launch_texts[] = {NULL, launch_file};
    for (gsize i = 0; i < G_N_ELEMENTS(launch_texts); i++) {
        g_autoptr(SsOutcome) outcome =
            check_against(test->file, test->old, test->replacement, launch_texts[i]);
        g_assert_cmpuint(outcome->kernels.length, ==, 1);
        const SsFinding *finding = &outcome->kernels.items->finding;
        /* Buffers of a launch file have ends, and a stray access may find one first. */
        if (!launch_texts[i] || g_strcmp0(finding->code, "out-of-bounds") != 0)
            g_assert_cmpstr(finding->code, ==, test->code);
        g_assert_cmpstr(finding->place.name, ==, test->op);
        g_assert_cmpint(outcome->status, ==, test->status);
    }
}

static void test_difference_has_a_witness(void)
{
    g_autofree char *launches = read_fixture("copy.launch.json");
    g_autoptr(SsOutcome) outcome = check_against("copy.ttir", "slt, %columns", "sle, %columns", launches);
    const SsLaunchOutcome *launch = outcome->kernels.items->launches.items;
    g_autofree char *arguments = ss_parameters_format(launch->arguments);
    g_assert_cmpstr(launch->name, ==, "ragged");
    g_assert_cmpstr(arguments, ==, "M=20, N=25, pitch=32");
    g_assert_cmpstr(launch->finding.address, ==, "src + 25");
    g_assert_cmpint(launch->finding.program.items[0], ==, 0);
    g_assert_cmpuint(launch->finding.place.line, ==, 25);
    g_assert_true(launch->finding.is_after);
}

static void test_made_up_launches_go_negative(void)
{
    g_autoptr(SsOutcome) outcome = check_against("copy.ttir", "slt, %columns", "ult, %columns", NULL);
    g_assert_cmpint(outcome->status, ==, SS_CHECK_DIFFERENT);
}

static void test_broken_condition_is_reported(void)
{
    g_autofree char *launches = read_fixture("copy.launch.json");
    g_autoptr(SsOutcome) outcome =
        check_against(XEGPU, "%is_aligned, %is_wide", "%is_aligned, %is_aligned", launches);
    const SsLaunchOutcome *launch = outcome->kernels.items->launches.items;
    g_assert_cmpint(launch[0].status, ==, SS_LAUNCH_SAME);
    g_assert_cmpint(launch[1].status, ==, SS_LAUNCH_DIFFERENT);
    g_assert_cmpstr(launch[1].finding.code, ==, "width-range");
}

#define ONE_LAUNCH(elements, pitch)                                                                          \
    "{\"launches\": [{\"grid\": [1], \"args\": [\n{\"elements\": " elements                                  \
    "}, {\"elements\": 640},\n{\"value\": 16}, {\"value\": 32},\n{\"value\": " pitch "}]}]}"

static void test_faulty_original_is_not_checked(void)
{
    static const char *const FAULTS[][2] = {{ONE_LAUNCH("100", "32"), "out-of-bounds"},
                                            {ONE_LAUNCH("640", "33"), "divisibility"}};
    for (gsize i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        g_autoptr(SsOutcome) outcome = check_against(BLOCKS, NULL, NULL, FAULTS[i][0]);
        g_assert_cmpint(outcome->status, ==, SS_CHECK_NOT_CHECKED);
        g_assert_cmpstr(outcome->kernels.items->finding.code, ==, FAULTS[i][1]);
    }
}

static void test_bad_launch_files(void)
{
    g_autofree char *too_deep = g_strnfill(201, '[');
    const struct {
        const char *text;
        guint line;
        const char *words;
    } files[] = {
        {"[]", 1, "\"launches\""},
        {"{\"launches\":\n[}", 2, ""},
        {"{\"launches\": [{\"args\": []}]}", 1, "\"grid\""},
        {"{\"launches\": [\n{\"grid\": [1], \"args\": []}]}", 2, "5 arguments"},
        {ONE_LAUNCH("-1", "32"), 2, "'src' needs \"elements\""},
        {ONE_LAUNCH("640", "99999999999"), 4, "'pitch' needs a \"value\" that fits i32"},
        {ONE_LAUNCH("2, \"data\": [1.0]", "32"), 2, "\"data\""},
        {too_deep, 1, "nested"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(SsOutcome) outcome = check_against(BLOCKS, NULL, NULL, files[i].text);
        g_assert_cmpint(outcome->error_input, ==, SS_IN_LAUNCH_FILE);
        g_assert_cmpuint(outcome->error.line, ==, files[i].line);
        g_assert_nonnull(strstr(outcome->error.message, files[i].words));
    }
}

static void test_assumption_narrows_launches(void)
{
    g_autoptr(SsModule) before = read_changed_module("copy.ttir", NULL, NULL);
    g_autoptr(SsModule) after =
        read_changed_module(BLOCKS, "array<i32: 0, 1>, padding", "array<i32: 0>, padding");
    static const struct {
        const char *assumption;
        SsCheckStatus status;
    } CLAIMS[] = {{"N>=32", SS_CHECK_SAME}, {"N=32", SS_CHECK_SAME}, {"N>=16", SS_CHECK_DIFFERENT}};
    for (gsize i = 0; i < G_N_ELEMENTS(CLAIMS); i++) {
        SsStrings assumptions = {(const char *[]){CLAIMS[i].assumption}, 1};
        g_autoptr(SsAnalysis) analysis = ss_analyze(before, assumptions, NULL, NULL, NULL);
        g_autoptr(SsOutcome) outcome = ss_check_modules(
            before, after, &(SsCheckOptions){.premises = ss_premises_read(analysis, assumptions)});
        g_assert_cmpint(outcome->status, ==, CLAIMS[i].status);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *path = g_strconcat("/check/pair/", CASES[i].name, NULL);
        g_test_add_data_func(path, &CASES[i], test_case);
    }
    g_test_add_func("/check/witness", test_difference_has_a_witness);
    g_test_add_func("/check/negative-arguments", test_made_up_launches_go_negative);
    g_test_add_func("/check/broken-condition", test_broken_condition_is_reported);
    g_test_add_func("/check/faulty-original", test_faulty_original_is_not_checked);
    g_test_add_func("/check/bad-launch-files", test_bad_launch_files);
    g_test_add_func("/check/assumption", test_assumption_narrows_launches);
    return g_test_run();
}
