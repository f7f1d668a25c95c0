/* Every fact must match the values that the interpreter computes. Arguments are more files to try. */
#include "cases.h"
#include "engine/interpreter/machine.h"
#include "generator.h"
#include "oracle.h"

enum { USUAL_CASES = 300, LAUNCHES = 12, LAUNCHES_FOR_A_FILE = 60 };

static char *find_in_text(const char *text, guint seed, guint launches, OracleTally *tally)
{
    g_autoptr(SsModule) module = read_kernel(text);
    g_autoptr(SsAnalysis) analysis = ss_analyze(module, (SsStrings){0}, NULL, NULL, NULL);
    SsIrOps kernels = ss_module_kernels(analysis->arena, module);
    char *fault = NULL;
    for (guint i = 0; i < kernels.length && !fault; i++)
        fault = find_false_fact(analysis, kernels.items[i], seed, launches, tally);
    return fault;
}

static char *find_in_generated(guint seed, void *tally)
{
    g_autofree char *text = generate_kernel(seed, seed % 2);
    return find_in_text(text, seed, LAUNCHES, tally);
}

static void test_generated(void)
{
    OracleTally tally = {0};
    guint cases = try_cases(USUAL_CASES, find_in_generated, &tally);
    g_test_message("%u kernels, %u launches, %" G_GUINT64_FORMAT " lanes checked, %" G_GUINT64_FORMAT
                   " skipped",
                   cases, tally.launches, tally.checked, tally.skipped);
    if (cases >= USUAL_CASES) {
        g_assert_cmpuint(tally.launches, >, cases * LAUNCHES / 2);
        g_assert_cmpuint(tally.checked, >, 5 * tally.skipped);
    }
}

static void test_file(const void *path)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    OracleTally tally = {0};
    g_autofree char *fault = find_in_text(text, 0, LAUNCHES_FOR_A_FILE, &tally);
    g_assert_cmpstr(fault, ==, NULL);
    g_assert_cmpuint(tally.checked, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/facts/generated", test_generated);
    add_file_tests("/facts/file/", argv + 1, test_file);
    return g_test_run();
}
