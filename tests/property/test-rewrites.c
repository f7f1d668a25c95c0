/* Every rewrite must behave as its original does, and no decision may depend on how a kernel is spelled.
 * Arguments are more files to try. */
#include "cases.h"
#include "engine/interpreter/check.h"
#include "engine/ir/printer.h"
#include "engine/passes/run.h"
#include "generator.h"

enum { USUAL_CASES = 150, LAUNCHES = 20, LAUNCHES_FOR_A_FILE = 300, SEEDS_FOR_AN_ASSUMPTION = 5 };

typedef struct {
    SsStage stage;
    guint kernels_same;
    guint accesses[SS_NOT_NEEDED + 1]; /* by what became of them */
    guint eligible;
    guint block_ops;
    guint idle_block_ops; /* accesses with a plane that no launch gave an active lane in its block op */
} Tally;

static SsRun *run_job(const SsJob *job, SsMoment moment)
{
    g_autoptr(GError) error = NULL;
    SsRun *run = ss_run(job, moment, NULL, NULL, &error);
    /* The kernel's own assumptions may contradict ours. */
    if (!job->assumptions.length)
        g_assert_no_error(error);
    g_assert_true(!run || run->trace->errors.length == 0);
    return run;
}

static char *describe(const SsKernelOutcome *kernel, const SsLaunchOutcome *launch)
{
    const SsFinding *finding = launch ? &launch->finding : &kernel->finding;
    g_autofree char *arguments = launch ? ss_parameters_format(launch->arguments) : NULL;
    return g_strdup_printf("%s: line %u: %s %s\n  with %s", finding->code, finding->place.line,
                           finding->place.name, finding->message, arguments);
}

static char *find_fault_in_outcome(const SsKernelOutcome *kernel)
{
    SS_EACH (launch, kernel->launches)
        if (launch->status == SS_LAUNCH_DIFFERENT)
            return describe(kernel, launch);
    /* Some kernels always divide by zero or overflow. */
    return kernel->status == SS_CHECK_SAME || g_str_equal(kernel->finding.code, "nothing-ran")
               ? NULL
               : describe(kernel, NULL);
}

/* Triton cannot pipeline such a loop. */
static gboolean makes_descriptor_in_loop(const SsRun *run)
{
    SsIrOps ops = ss_op_descendants(run->module->arena, run->module->root);
    SS_EACH (op, ops)
        if (ss_op_is(*op, SS_TT_MAKE_TENSOR_DESCRIPTOR) && ss_outermost_loop(*op) &&
            g_str_equal(run->plan.items[(*op)->born_step].name, "raise"))
            return TRUE;
    return FALSE;
}

static guint count_idle_block_ops(const SsRun *run, const SsOutcome *outcome)
{
    g_autoptr(GHashTable) accesses = g_hash_table_new(NULL, NULL);
    SS_EACH (kernel, outcome->kernels)
        SS_EACH (note, kernel->notes)
            if (note->is_after && g_str_has_suffix(note->place.name, "_nd"))
                g_hash_table_add(accesses, GUINT_TO_POINTER(run->module->ops.items[note->place.op]->access));
    return g_hash_table_size(accesses);
}

static char *find_wrong_rewrite(const SsJob *job, SsMoment moment, guint seed, guint launches, Tally *tally)
{
    g_autoptr(SsRun) run = run_job(job, moment);
    if (!run)
        return NULL;
    if (makes_descriptor_in_loop(run))
        return g_strdup("a descriptor is made in a loop");
    g_autofree char *printed = ss_module_print(run->module, (SsPrintOptions){0}, NULL);
    ss_module_free(read_kernel(printed));
    g_autoptr(SsModule) before = read_kernel(job->text);
    g_autoptr(SsAnalysis) analysis =
        job->assumptions.length ? ss_analyze(before, job->assumptions, NULL, NULL, NULL) : NULL;
    SsCheckOptions options = {.is_rewrite = TRUE, .seed = seed, .launches = launches};
    if (analysis)
        options.premises = ss_premises_read(analysis, job->assumptions);
    g_autoptr(SsOutcome) outcome = ss_check_modules(before, run->module, &options);
    tally->kernels_same += outcome->status == SS_CHECK_SAME;
    SS_EACH (access, run->trace->accesses) {
        tally->accesses[access->raise] += access->direction != SS_ATOMIC;
        tally->eligible += access->verdict == SS_ELIGIBLE;
        SS_EACH (remark, access->remarks)
            tally->block_ops += remark->code == SS_CODE_BLOCK_OP;
    }
    tally->idle_block_ops += count_idle_block_ops(run, outcome);
    char *fault = NULL;
    SS_EACH (kernel, outcome->kernels)
        fault = fault ? fault : find_fault_in_outcome(kernel);
    return fault;
}

static char *find_in_generated(guint seed, void *data)
{
    static const char *ASSUMPTIONS[] = {"lda%16=0", "ldb=1", "M>=32", "N%8=0", "lda>=N", "L>0", "N=64"};
    Tally *tally = data;
    g_autofree char *text = generate_kernel(seed, seed % 2);
    SsJob job = {.path = "kernel",
                 .text = text,
                 .stage = tally->stage,
                 .route = seed % 3 ? SS_ROUTE_BLOCK_POINTERS : SS_ROUTE_DESCRIPTORS};
    if (job.stage == SS_STAGE_DESCRIPTORS && seed % 4 < 2)
        job.triton = SS_TRITON_3_8;
    if (job.stage == SS_STAGE_DESCRIPTORS && seed % 3 == 0)
        job.target = SS_TARGET_HOPPER;
    if (seed % SEEDS_FOR_AN_ASSUMPTION == 0)
        job.assumptions = (SsStrings){&ASSUMPTIONS[seed % G_N_ELEMENTS(ASSUMPTIONS)], 1};
    g_autofree char *fault =
        find_wrong_rewrite(&job, SS_LAST_MOMENT, seed, setting("STRIDESCOPE_LAUNCHES", LAUNCHES), tally);
    return fault ? g_strdup_printf("%s: %s, assuming %s", ss_stage_names[job.stage], fault,
                                   job.assumptions.length ? job.assumptions.items[0] : "nothing")
                 : NULL;
}

static void test_seeds_that_failed(void)
{
    static const guint SEEDS[] = {229, 305, 669, 16417};
    for (gsize i = 0; i < G_N_ELEMENTS(SEEDS); i++) {
        g_autofree char *fault = find_in_generated(SEEDS[i], &(Tally){.stage = SS_STAGE_XEGPU});
        g_assert_cmpstr(fault, ==, NULL);
    }
}

static void test_generated(const void *stage)
{
    Tally tally = {.stage = GPOINTER_TO_UINT(stage)};
    guint cases = try_cases(USUAL_CASES, find_in_generated, &tally);
    g_test_message("%u kernels, %u the same; accesses: %u raised, %u guarded, %u skipped, %u eligible, %u "
                   "block ops, %u idle",
                   cases, tally.kernels_same, tally.accesses[SS_RAISED], tally.accesses[SS_GUARDED],
                   tally.accesses[SS_SKIPPED], tally.eligible, tally.block_ops, tally.idle_block_ops);
    if (cases >= USUAL_CASES) {
        g_assert_cmpuint(tally.kernels_same, >, cases / 2);
        g_assert_cmpuint(tally.accesses[SS_RAISED] + tally.accesses[SS_GUARDED], >, cases / 2);
        g_assert_true(tally.stage != SS_STAGE_XEGPU || tally.block_ops > tally.idle_block_ops + cases / 10);
    }
}

/* The view shows the module between any two sub-steps, and with any step switched off. */
static char *find_wrong_moment(guint seed, G_GNUC_UNUSED void *data)
{
    static const char *OPTIONAL_STEPS[] = {"inline", "raise", "cleanup", "block-io"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *text = generate_kernel(seed, 0);
    SsJob job = {.path = "kernel",
                 .text = text,
                 .stage = SS_STAGE_XEGPU,
                 .route = seed % 2 ? SS_ROUTE_BLOCK_POINTERS : SS_ROUTE_DESCRIPTORS};
    job.disabled_steps = (SsStrings){&OPTIONAL_STEPS[g_rand_int(random) % G_N_ELEMENTS(OPTIONAL_STEPS)],
                                     g_rand_boolean(random)};
    g_autoptr(SsRun) whole = run_job(&job, SS_LAST_MOMENT);
    SsMoment moment = {g_rand_int(random) % whole->trace->steps.length, 0};
    moment.event = g_rand_int(random) % (whole->trace->steps.items[moment.step].events.length + 1);
    g_autofree char *fault = find_wrong_rewrite(&job, moment, seed, LAUNCHES / 2, &(Tally){0});
    return fault ? g_strdup_printf("at %s:%u, without %s: %s", whole->trace->steps.items[moment.step].name,
                                   moment.event,
                                   job.disabled_steps.length ? job.disabled_steps.items[0] : "nothing", fault)
                 : NULL;
}

static void test_moments(void)
{
    try_cases(USUAL_CASES, find_wrong_moment, NULL);
}

static gboolean is_kept_as_block_op(const SsAccess *access)
{
    SS_EACH (remark, access->remarks)
        if (remark->code == SS_CODE_KEPT_AS_BLOCK_OP)
            return TRUE;
    return FALSE;
}

static char *find_spelling_that_matters(guint seed, G_GNUC_UNUSED void *data)
{
    g_autofree char *plain_text = generate_kernel(seed, 0);
    g_autofree char *other_text = generate_kernel(seed, 1);
    SsStage stage = seed % 2 ? SS_STAGE_BLOCK_POINTERS : SS_STAGE_DESCRIPTORS;
    SsJob jobs[] = {{.path = "plain", .text = plain_text, .stage = stage},
                    {.path = "other", .text = other_text, .stage = stage}};
    g_autoptr(SsRun) plain = run_job(&jobs[0], SS_LAST_MOMENT);
    g_autoptr(SsRun) other = run_job(&jobs[1], SS_LAST_MOMENT);
    g_assert_cmpuint(plain->trace->accesses.length, ==, other->trace->accesses.length);
    for (guint i = 0; i < plain->trace->accesses.length; i++) {
        const SsAccess *a = &plain->trace->accesses.items[i];
        const SsAccess *b = &other->trace->accesses.items[i];
        /* That rests on Intel's compiler, to which spelling does matter. */
        gboolean is_kept = is_kept_as_block_op(a) || is_kept_as_block_op(b);
        if ((a->raise != b->raise && !is_kept) || a->verdict != b->verdict)
            return g_strdup_printf("%s: line %u is %s and %s, but respelled, line %u is %s and %s",
                                   ss_stage_names[stage], a->place.line, ss_raise_names[a->raise],
                                   ss_verdict_names[a->verdict], b->place.line, ss_raise_names[b->raise],
                                   ss_verdict_names[b->verdict]);
    }
    return NULL;
}

static void test_spelling(void)
{
    try_cases(USUAL_CASES, find_spelling_that_matters, NULL);
}

static const SsStage STAGES[] = {SS_STAGE_BLOCK_POINTERS, SS_STAGE_DESCRIPTORS, SS_STAGE_XEGPU};

static void test_file(const void *path)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    Tally tally = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(STAGES); i++)
        for (SsRoute route = SS_ROUTE_BLOCK_POINTERS; route <= SS_ROUTE_DESCRIPTORS; route++) {
            SsJob job = {.path = path, .text = text, .stage = STAGES[i], .route = route};
            g_autofree char *fault = find_wrong_rewrite(&job, SS_LAST_MOMENT, 0, LAUNCHES_FOR_A_FILE, &tally);
            g_assert_cmpstr(fault, ==, NULL);
        }
    g_assert_cmpuint(tally.kernels_same, ==, 2 * G_N_ELEMENTS(STAGES));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    for (gsize i = 0; i < G_N_ELEMENTS(STAGES); i++) {
        g_autofree char *path = g_strconcat("/rewrites/", ss_stage_names[STAGES[i]], NULL);
        g_test_add_data_func(path, GUINT_TO_POINTER(STAGES[i]), test_generated);
    }
    g_test_add_func("/rewrites/seeds-that-failed", test_seeds_that_failed);
    g_test_add_func("/rewrites/moments", test_moments);
    g_test_add_func("/rewrites/spelling", test_spelling);
    add_file_tests("/rewrites/file/", argv + 1, test_file);
    return g_test_run();
}
