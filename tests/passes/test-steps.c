/* Steps, sub-steps and options of a run, as a client of the engine sees them. */
#include "base/error.h"
#include "client/client.h"
#include "model/catalogue.h"

static SsWorker *engine;

static const char *text_of(const SsFormula *formula)
{
    g_autofree char *text = ss_formula_to_string(formula);
    return g_intern_string(text);
}

static SsJob job_for(const char *file)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, file, NULL), &text, NULL, NULL));
    g_test_queue_free(text);
    return (SsJob){.path = file, .text = text};
}

static SsTrace *trace_of(const SsJob *job)
{
    g_autoptr(GError) error = NULL;
    SsTrace *trace = ss_engine_trace(engine, job, NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(trace->errors.length, ==, 0);
    g_assert_null(ss_trace_failure(trace));
    g_test_queue_destroy((GDestroyNotify)ss_trace_unref, trace);
    return trace;
}

static SsMoment moment_of(const SsTrace *trace, const char *text)
{
    SsMoment moment = {0};
    g_assert_true(ss_trace_parse_moment(trace, text, &moment, NULL));
    return moment;
}

static const char *text_at(const SsJob *job, SsMoment moment)
{
    char *text = ss_engine_print(engine, job, moment, SS_PRINT_PLAIN, NULL, NULL);
    g_assert_nonnull(text);
    g_test_queue_free(text);
    return text;
}

static guint count_in(const char *text, const char *part)
{
    guint count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}

static void assert_refused(const SsJob *job, const char *reason)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ss_engine_trace(engine, job, NULL, NULL, NULL, &error));
    g_assert_error(error, SS_ERROR, SS_ERROR_USAGE);
    g_assert_nonnull(strstr(error->message, reason));
}

static void test_each_call_is_an_access(void)
{
    SsJob job = job_for("calls.mlir");
    const SsTrace *trace = trace_of(&job);
    g_assert_cmpuint(trace->accesses.length, ==, 3);
    for (guint i = 0; i < 2; i++) {
        const SsAccess *access = &trace->accesses.items[i];
        g_assert_cmpuint(access->place.line, ==, 26);
        g_assert_cmpuint(access->calls.length, ==, 1);
        g_assert_cmpuint(access->calls.items[0].line, ==, 7 + i);
        g_assert_cmpstr(text_of(access->axes.items[0].stride), ==, i ? "pitch" : "1");
    }
    g_assert_cmpstr(trace->accesses.items[1].id, ==, "kernel#1");
    g_assert_cmpint(trace->remarks.items[0].code, ==, SS_CODE_CALL_KEPT);
    const char *text = text_at(&job, SS_LAST_MOMENT);
    g_assert_null(strstr(text, "@row"));
    g_assert_nonnull(strstr(text, "tt.func private @forever"));
}

static void test_fixed_point_can_be_watched(void)
{
    SsJob job = job_for("calls.mlir");
    const SsTrace *trace = trace_of(&job);
    guint step = moment_of(trace, "analyze").step;
    g_autoptr(GString) history = g_string_new(NULL);
    for (guint event = 1; event <= trace->steps.items[step].events.length; event++) {
        g_autoptr(SsSnapshot) snapshot =
            ss_engine_snapshot(engine, &job, (SsMoment){step, event}, NULL, NULL);
        g_assert_cmpuint(snapshot->changed_value, ==, trace->steps.items[step].events.items[event - 1].value);
        const SsValue *value = ss_snapshot_value(snapshot, snapshot->changed_value);
        if (g_str_equal(value->name, "%to"))
            g_string_append_printf(history, "%s -> %s; ",
                                   snapshot->previous_expression ? text_of(snapshot->previous_expression)
                                                                 : "none",
                                   text_of(value->fact.expression));
    }
    g_assert_cmpstr(history->str, ==, "none -> out + i0; out + i0 -> out + 16*k + i0; ");
}

static void test_each_rewrite_leaves_valid_ir(void)
{
    SsJob job = job_for("../../data/examples/matmul_grouped.ttir");
    const SsTrace *trace = trace_of(&job);
    guint step = moment_of(trace, "raise").step;
    g_assert_cmpuint(trace->steps.items[step].events.length, ==, 3);
    for (guint event = 0; event <= 3; event++) {
        SsJob again = {.path = "printed", .text = text_at(&job, (SsMoment){step, event})};
        g_assert_cmpuint(count_in(again.text, "tt.make_tensor_ptr"), ==, event);
        g_assert_cmpuint(trace_of(&again)->accesses.length, ==, 3 + MIN(event, 2));
    }
}

static void test_block_pointer_has_the_parents_shape(void)
{
    SsJob job = job_for("../../data/examples/gemm_aligned.ttir");
    const char *text = text_at(&job, SS_LAST_MOMENT);
    const char *made =
        strstr(text, "tt.make_tensor_ptr %a_ptr, [%M_i64, %K_i64], [%lda_i64, %c1_i64], [%rows_2, %c0_i32]");
    g_assert_nonnull(made);
    g_assert_true(made < strstr(text, "scf.for"));
    g_assert_nonnull(strstr(text, "tt.advance %a_block, [%c0_i32, %k]"));
    g_assert_null(strstr(text, "x!tt.ptr"));
}

static void test_raising_twice_changes_nothing(void)
{
    SsJob job = job_for("../../data/examples/attention_causal.ttir");
    SsJob again = {.path = "raised", .text = text_at(&job, SS_LAST_MOMENT)};
    g_assert_cmpstr(text_at(&again, SS_LAST_MOMENT), ==, again.text);
}

static void test_steps_can_be_switched_off(void)
{
    SsJob job = job_for("../../data/examples/gemm_aligned.ttir");
    job.passes = "raise";
    g_assert_cmpuint(count_in(text_at(&job, SS_LAST_MOMENT), "tt.make_tensor_ptr"), ==, 3);
    g_assert_nonnull(strstr(text_at(&job, SS_LAST_MOMENT), "tt.addptr"));
    job.passes = "cleanup";
    const SsAccess *access = trace_of(&job)->accesses.items;
    g_assert_cmpint(access->raise, ==, SS_SKIPPED);
    g_assert_cmpint(access->remarks.items[0].code, ==, SS_CODE_RAISE_OFF);
    g_assert_null(strstr(text_at(&job, SS_LAST_MOMENT), "tt.make_tensor_ptr"));
    job.passes = "lift";
    assert_refused(&job, "no pass 'lift'");
}

static void test_triton_version_picks_the_target(void)
{
    SsJob job = job_for("../../data/examples/gemm_aligned.ttir");
    job.triton = SS_TRITON_3_8;
    g_assert_cmpint(trace_of(&job)->stage, ==, SS_STAGE_DESCRIPTORS);
    g_assert_nonnull(strstr(text_at(&job, SS_LAST_MOMENT), "!tt.tensordesc<64x32xf16>"));
    job.stage = SS_STAGE_BLOCK_POINTERS;
    assert_refused(&job, "no block pointers");
}

static void test_assumptions_are_used_and_stated(void)
{
    SsJob job = job_for("../../data/examples/matmul_grouped.ttir");
    const char *assumptions[] = {"M%64=0", "M>0", "tile_m>=0"};
    job.assumptions = (SsStrings){assumptions, G_N_ELEMENTS(assumptions)};
    const SsTrace *trace = trace_of(&job);
    g_assert_cmpint(trace->accesses.items[0].raise, ==, SS_RAISED);
    g_assert_cmpint(trace->accesses.items[1].raise, ==, SS_GUARDED);
    g_assert_true(g_str_has_prefix(text_at(&job, SS_LAST_MOMENT), "// Assumes M%64=0\n// Assumes M>0\n"));
    assumptions[0] = "rows_per_tile=1";
    assert_refused(&job, "rows_per_tile");
}

static void test_assumptions_hold_where_their_values_exist(void)
{
    SsJob job = job_for("assumptions.mlir");
    const char *assumption = "spare>=0";
    job.assumptions = (SsStrings){&assumption, 1};
    const SsAccess *accesses = trace_of(&job)->accesses.items;
    g_assert_cmpstr(text_of(accesses[0].guard), ==, "n >= 16");
    g_assert_cmpint(accesses[1].raise, ==, SS_RAISED);
    job.stage = SS_STAGE_DESCRIPTORS;
    assumption = "%top%4=0";
    accesses = trace_of(&job)->accesses.items;
    g_assert_null(strstr(text_of(accesses[2].guard), "% 4"));
    g_assert_cmpstr(text_of(accesses[3].guard), ==, "%last % 4 == 0");
    assumption = "n=5000000000";
    assert_refused(&job, "contradicts");
}

static void test_packed_lanes_may_differ(void)
{
    SsJob job = {.path = "packed",
                 .text = "tt.func @k(%x: tensor<8x!tt.ptr<f32>> {tt.constancy = 8 : i32}) {\n"
                         "%one = arith.constant dense<1> : tensor<8xi32>\n"
                         "%i = \"tt.map_elementwise\"(%one) <{pack = 2 : i32}> ({\n"
                         "^bb0(%a: i32, %b: i32):\n%sum = arith.addi %a, %b : i32\n"
                         "tt.map_elementwise.return %a, %sum : i32, i32\n"
                         "}) : (tensor<8xi32>) -> tensor<8xi32>\n"
                         "%at = tt.addptr %x, %i : tensor<8x!tt.ptr<f32>>, tensor<8xi32>\n"
                         "%v = tt.load %at : tensor<8x!tt.ptr<f32>>\ntt.return\n}\n"};
    g_assert_null(trace_of(&job)->accesses.items[0].axes.items[0].stride);
}

static void test_huge_expressions_are_cut_off(void)
{
    g_autoptr(GString) text =
        g_string_new("tt.func @k(%x: !tt.ptr<f32>, %a: i32, %b: i32) {\n"
                     "%v0 = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<8xi32>\n"
                     "%as = tt.splat %a : i32 -> tensor<8xi32>\n");
    for (int i = 0; i < 200; i++)
        g_string_append_printf(text,
                               "%%s%d = arith.addi %%v%d, %%as : tensor<8xi32>\n%%v%d = arith.muli %%s%d, "
                               "%%s%d : tensor<8xi32>\n",
                               i, i, i + 1, i, i);
    g_string_append(text, "%xs = tt.splat %x : !tt.ptr<f32> -> tensor<8x!tt.ptr<f32>>\n"
                          "%at = tt.addptr %xs, %v200 : tensor<8x!tt.ptr<f32>>, tensor<8xi32>\n"
                          "%v = tt.load %at : tensor<8x!tt.ptr<f32>>\ntt.return\n}\n");
    const SsTrace *trace = trace_of(&(SsJob){.path = "squares", .text = text->str});
    g_assert_cmpint(trace->accesses.items[0].raise, ==, SS_SKIPPED);
    g_assert_cmpint(trace->accesses.items[0].remarks.items[0].code, ==, SS_CODE_TOO_COMPLEX);
    g_assert_cmpuint(trace->remarks.length, ==, 1);
}

static void test_manual_lists_every_remark(void)
{
    SsJob manual = job_for("../../docs/remarks.md");
    guint remarks = 0;
    for (const SsCodeInfo *code = ss_codes; code < ss_codes + SS_CODE_COUNT; code++) {
        g_autofree char *row = g_strdup_printf("\n| `%s` |", code->name);
        if (code->message && !strstr(manual.text, row))
            g_test_fail_printf("docs/remarks.md has no row for %s", code->name);
        remarks += code->message != NULL;
    }
    g_assert_cmpuint(count_in(manual.text, "\n| `"), ==, remarks);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    engine = ss_engine_new();
    g_test_add_func("/steps/each-call-is-an-access", test_each_call_is_an_access);
    g_test_add_func("/steps/fixed-point-can-be-watched", test_fixed_point_can_be_watched);
    g_test_add_func("/steps/each-rewrite-leaves-valid-ir", test_each_rewrite_leaves_valid_ir);
    g_test_add_func("/steps/block-pointer-has-the-parents-shape", test_block_pointer_has_the_parents_shape);
    g_test_add_func("/steps/raising-twice-changes-nothing", test_raising_twice_changes_nothing);
    g_test_add_func("/steps/steps-can-be-switched-off", test_steps_can_be_switched_off);
    g_test_add_func("/steps/triton-version-picks-the-target", test_triton_version_picks_the_target);
    g_test_add_func("/steps/assumptions-are-used-and-stated", test_assumptions_are_used_and_stated);
    g_test_add_func("/steps/assumptions-hold-where-their-values-exist",
                    test_assumptions_hold_where_their_values_exist);
    g_test_add_func("/steps/packed-lanes-may-differ", test_packed_lanes_may_differ);
    g_test_add_func("/steps/huge-expressions-are-cut-off", test_huge_expressions_are_cut_off);
    g_test_add_func("/steps/manual-lists-every-remark", test_manual_lists_every_remark);
    int status = g_test_run();
    ss_worker_free(engine);
    return status;
}
