/* A generated kernel that is lowered at all must reach XeVM, and behave there as its original does. */
#include "../property/cases.h"
#include "../property/generator.h"
#include "engine/interpreter/check.h"
#include "engine/passes/run.h"
#include "model/catalogue.h"

enum { USUAL_CASES = 70, LAUNCHES = 10 };

/* The generator shows most results through atomics, which have no lowering. */
static char *generate_with_stores(guint seed)
{
    g_autofree char *text = generate_kernel(seed, seed % 2);
    g_autoptr(GRegex) atomic =
        g_regex_new("%\\w+ = tt.atomic_rmw \\w+, \\w+, \\w+, ([^:]*): \\(([^,]*),.*", 0, 0, NULL);
    return g_regex_replace(atomic, text, -1, 0, "tt.store \\1: \\2", 0, NULL);
}

/* Unlike Triton, the generator passes tensors to functions that are not inlined. */
static gboolean is_expected(const SsRemark *failure)
{
    return failure->code == SS_CODE_XEVM_NEEDS_LOWERING ||
           (failure->code == SS_CODE_NOT_DISTRIBUTED && g_str_has_prefix(failure->cause.name, "func."));
}

static char *find_fault(guint seed, void *same)
{
    g_autofree char *text = generate_with_stores(seed);
    SsJob job = {.path = "kernel", .text = text, .stage = SS_STAGE_XEVM};
    g_autoptr(SsRun) run = ss_run(&job, SS_LAST_MOMENT, NULL, NULL, NULL);
    const SsRemark *failure = ss_trace_failure(run->trace);
    if (failure)
        return is_expected(failure) ? NULL : ss_remark_message(failure, SS_TRANSLATED);
    g_autoptr(SsModule) before = read_kernel(text);
    SsCheckOptions options = {.is_rewrite = TRUE, .seed = seed, .launches = LAUNCHES};
    g_autoptr(SsOutcome) outcome = ss_check_modules(before, run->module, &options);
    *(guint *)same += outcome->status == SS_CHECK_SAME;
    const SsKernelOutcome *kernel = outcome->kernels.items;
    /* Some kernels always divide by zero or overflow. */
    if (kernel->status == SS_CHECK_SAME || g_str_equal(kernel->finding.code, "nothing-ran"))
        return NULL;
    return g_strdup_printf("%s: line %u: %s %s", kernel->finding.code, kernel->finding.place.line,
                           kernel->finding.place.name, kernel->finding.message);
}

static void test_generated(void)
{
    guint same = 0;
    guint cases = try_cases(USUAL_CASES, find_fault, &same);
    g_test_message("%u kernels, %u the same", cases, same);
    g_assert_true(cases < USUAL_CASES || same > cases / 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lanes/generated", test_generated);
    return g_test_run();
}
