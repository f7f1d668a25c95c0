/* Each access in `kernels` is followed by the mark and the tile that Intel's real compiler gave it, and then
 * by our explanation: the failed test, the culprit's line, the scalar, and what was found and needed. */
#include "engine/compilers/intel.h"
#include "engine/ir/query.h"
#include "round-trip.h"

static const char EXPECTATION[] = " // intel: ";
static const char WARPS[] = "// warps: ";
static const char *const MARKS[] = {"-", "row_major", "column_major"};

static char *read_kernel(const char *name)
{
    char *text = NULL;
    g_assert_true(
        g_file_get_contents(g_test_get_filename(G_TEST_DIST, "kernels", name, NULL), &text, NULL, NULL));
    return text;
}

static SsModule *read_or_fail(const char *text)
{
    g_autofree char *fault = NULL;
    SsModule *module = read_module(text, 0, NULL, &fault);
    g_assert_cmpstr(fault, ==, NULL);
    return module;
}

static char *describe(SsArena *arena, SsIntelPrediction prediction)
{
    GString *text = g_string_new(prediction.is_known ? MARKS[prediction.mark] : "unknown");
    const SsIntelInstruction *tile = &prediction.instruction;
    if (prediction.is_block)
        g_string_append_printf(text, " %ux%ux%u", tile->height, tile->width, tile->array_length);
    else
        g_string_append(text, " -");
    if (prediction.failed)
        g_string_append_printf(text, ", %s at %u: %s %" G_GINT64_FORMAT " %" G_GINT64_FORMAT,
                               ss_intel_test_name(prediction.failed), prediction.culprit->line,
                               prediction.scalar ? ss_value_name(arena, prediction.scalar) : "-",
                               prediction.found, prediction.needed);
    return g_string_free(text, FALSE);
}

static void test_kernel(gconstpointer name)
{
    g_autofree char *text = read_kernel(name);
    g_autoptr(SsModule) module = read_or_fail(text);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_assert_true(g_str_has_prefix(text, WARPS));
    SsIntelOptions options = {.num_warps = g_ascii_strtoull(text + strlen(WARPS), NULL, 10)};
    const SsIntelModel *model = ss_intel_model_new(module->arena, module, options);

    guint checked = 0;
    SsIrOps ops = ss_op_descendants(module->arena, module->root);
    SS_EACH (op, ops) {
        const char *expected = (*op)->line ? strstr(lines[(*op)->line - 1], EXPECTATION) : NULL;
        if (!expected)
            continue;
        SsIntelPrediction prediction = ss_intel_predict(model, *op);
        g_autofree char *found = describe(module->arena, prediction);
        g_assert_cmpstr(found, ==, expected + strlen(EXPECTATION));
        g_assert_cmpint(prediction.is_small, ==, prediction.is_block && prediction.failed);
        checked++;
    }
    g_assert_cmpuint(checked, >, 0);
}

static void test_each_test_has_an_example(void)
{
    for (SsIntelTest test = SS_INTEL_PASSED + 1; test < SS_INTEL_TEST_COUNT; test++) {
        g_autofree char *name = g_strconcat(ss_intel_test_name(test), ".ttir", NULL);
        g_autofree char *failure = g_strdup_printf(", %s at ", ss_intel_test_name(test));
        g_autofree char *text = read_kernel(name);
        g_assert_nonnull(strstr(text, failure));
        g_assert_true(g_str_has_suffix(ss_intel_test_source(test), ".cpp"));
    }
}

/* Of the last op of that kind. Only its plain fields outlive the call. */
static SsIntelPrediction predict_last(const char *text, SsOpKind kind, SsIntelOptions options)
{
    g_autoptr(SsModule) module = read_or_fail(text);
    const SsIntelModel *model = ss_intel_model_new(module->arena, module, options);
    SsIrOps ops = ss_op_descendants(module->arena, module->root);
    for (guint i = ops.length; i-- > 0;)
        if (ss_op_is(ops.items[i], kind))
            return ss_intel_predict(model, ops.items[i]);
    g_error("there is no %s", ss_op_kind_name(kind));
}

static SsIntelPrediction predict_edited(const char *name, const char *old, const char *new, SsOpKind kind)
{
    g_autofree char *text = read_kernel(name);
    g_autoptr(GString) edited = g_string_new(text);
    g_assert_cmpuint(g_string_replace(edited, old, new, 0), >, 0);
    return predict_last(edited->str, kind, (SsIntelOptions){0});
}

static void test_constant_pitches(void)
{
    g_autofree char *text = read_kernel("run-time-pitch.ttir");
    g_autofree char *wrapping = read_kernel("row-stride.ttir");
    SsIntelOptions options = {.has_constant_pitches = TRUE};
    g_assert_true(predict_last(text, SS_TT_LOAD, options).is_block);
    g_assert_false(predict_last(wrapping, SS_TT_LOAD, options).is_block);
}

static void test_warps(void)
{
    g_autofree char *gemm = read_kernel("run-time-pitch-mended.ttir");
    g_assert_cmpuint(predict_last(gemm, SS_TT_LOAD, (SsIntelOptions){0}).instruction.height, ==, 32);
    g_assert_cmpuint(predict_last(gemm, SS_TT_LOAD, (SsIntelOptions){.num_warps = 16}).instruction.height, ==,
                     16);
}

static void test_versioned(void)
{
    g_autofree char *versioned = read_kernel("last-block-mask.ttir");
    g_autofree char *plain = read_kernel("mask-mended.ttir");
    g_assert_true(predict_last(versioned, SS_TT_LOAD, (SsIntelOptions){0}).is_versioned);
    g_assert_false(predict_last(plain, SS_TT_LOAD, (SsIntelOptions){0}).is_versioned);
}

static SsIntelPrediction predict_argument(const char *attributes)
{
    g_autofree char *text = g_strdup_printf(
        "tt.func public @k(%%d: !tt.tensordesc<tensor<16x16xf32>> %s, %%h: i32, %%w: i32, %%p: i64, %%u: "
        "i64) {\n"
        "  %%c0 = arith.constant 0 : i32\n"
        "  %%x = tt.descriptor_load %%d[%%c0, %%c0] : !tt.tensordesc<tensor<16x16xf32>> -> "
        "tensor<16x16xf32>\n"
        "  tt.descriptor_store %%d[%%h, %%c0], %%x : !tt.tensordesc<tensor<16x16xf32>>, tensor<16x16xf32>\n"
        "  tt.return\n"
        "}\n",
        attributes);
    return predict_last(text, SS_TT_DESCRIPTOR_LOAD, (SsIntelOptions){0});
}

static void test_descriptor_argument(void)
{
    SsIntelPrediction even = predict_argument("{tt.shape.1.divisibility = 4 : i32}");
    g_assert_true(even.is_block);
    g_assert_false(even.assumes_width);
    g_assert_cmpint(predict_argument("{tt.shape.1.divisibility = 1 : i32}").failed, ==,
                    SS_INTEL_DESCRIPTOR_WIDTH);
    SsIntelPrediction unstated = predict_argument("");
    g_assert_true(unstated.is_block);
    g_assert_true(unstated.assumes_width);
}

static void test_not_known(void)
{
    const char *block_pointer = "tt.func public @k(%p: !tt.ptr<tensor<16x16xf32>>) {\n"
                                "  %x = tt.load %p : !tt.ptr<tensor<16x16xf32>>\n"
                                "  tt.return\n"
                                "}\n";
    const char *with_layout =
        "#b = #ttg.blocked<{sizePerThread = [1], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]}>\n"
        "tt.func public @k(%p: tensor<128x!tt.ptr<f32>, #b>) {\n"
        "  %x = tt.load %p : tensor<128x!tt.ptr<f32>, #b>\n"
        "  tt.return\n"
        "}\n";
    g_assert_false(predict_last(block_pointer, SS_TT_LOAD, (SsIntelOptions){0}).is_known);
    g_assert_false(predict_last(with_layout, SS_TT_LOAD, (SsIntelOptions){0}).is_known);
    g_assert_false(predict_last(with_layout, SS_TT_RETURN, (SsIntelOptions){0}).is_known);
}

static void test_branch_never_taken(void)
{
    const char *name = "guard-around-store.ttir";
    g_assert_true(predict_edited(name, "arith.cmpi eq", "arith.cmpi ne", SS_TT_STORE).is_known);
    g_assert_false(predict_edited(name, "arith.remsi %odd,", "arith.remsi %c0_i32,", SS_TT_STORE).is_known);
}

static void test_unknown_op(void)
{
    SsIntelPrediction prediction =
        predict_edited("run-time-pitch-mended.ttir", "tt.broadcast", "tt.stretch", SS_TT_LOAD);
    g_assert_true(prediction.is_known);
    g_assert_cmpint(prediction.failed, ==, SS_INTEL_CONTIGUITY);
}

static void test_dot_without_operands(void)
{
    const char *malformed = "%none = \"tt.dot\"() : () -> tensor<4x4xf32>\ntt.return";
    g_assert_false(predict_edited("pitch-range.ttir", "tt.return", malformed, SS_TT_LOAD).is_known);
}

/* Recursion along the chain would overflow the stack, and a walk of it for each load would not end soon. */
static void test_long_chain(void)
{
    enum { LINKS = 5000 };
    g_autoptr(GString) text = g_string_new("tt.func public @k(%p0: tensor<16x16x!tt.ptr<f32>>, %step: "
                                           "tensor<16x16xi32>, %s0: tensor<16x16xf32>) {\n");
    for (guint i = 0; i < LINKS; i++) {
        g_string_append_printf(text, "%%p%u = tt.addptr %%p%u, %%step", i + 1, i);
        g_string_append(text, " : tensor<16x16x!tt.ptr<f32>>, tensor<16x16xi32>\n");
        g_string_append_printf(text, "%%x%u = tt.load %%p%u : tensor<16x16x!tt.ptr<f32>>\n", i, i + 1);
        g_string_append_printf(text, "%%s%u = arith.addf %%s%u, %%x%u : tensor<16x16xf32>\n", i + 1, i, i);
    }
    g_string_append(text, "tt.return\n}\n");
    g_assert_cmpint(predict_last(text->str, SS_TT_LOAD, (SsIntelOptions){0}).failed, ==, SS_INTEL_CONTIGUITY);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *kernels = g_test_build_filename(G_TEST_DIST, "kernels", NULL);
    g_autoptr(GDir) folder = g_dir_open(kernels, 0, NULL);
    g_assert_nonnull(folder);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_strconcat("/intel/kernels/", name, NULL);
        g_test_add_data_func_full(path, g_strdup(name), test_kernel, g_free);
    }
    g_test_add_func("/intel/each-test-has-an-example", test_each_test_has_an_example);
    g_test_add_func("/intel/constant-pitches", test_constant_pitches);
    g_test_add_func("/intel/warps", test_warps);
    g_test_add_func("/intel/versioned", test_versioned);
    g_test_add_func("/intel/descriptor-argument", test_descriptor_argument);
    g_test_add_func("/intel/not-known", test_not_known);
    g_test_add_func("/intel/branch-never-taken", test_branch_never_taken);
    g_test_add_func("/intel/unknown-op", test_unknown_op);
    g_test_add_func("/intel/dot-without-operands", test_dot_without_operands);
    g_test_add_func("/intel/long-chain", test_long_chain);
    return g_test_run();
}
