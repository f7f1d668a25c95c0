/* Assumptions, one a line, are refused as bad usage or let the analysis finish. */
#include "base/error.h"
#include "engine/dataflow/analysis.h"
#include "harness.h"
#include "round-trip.h"

void try_input(const char *text)
{
    static SsModule *module;
    g_autofree char *fault = NULL;
    module = module ? module : read_module(HARNESS_KERNEL, 0, NULL, &fault);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(SsAnalysis) analysis =
        ss_analyze(module, (SsStrings){(const char **)lines, g_strv_length(lines)}, NULL, NULL, &error);
    g_assert_true(analysis || g_error_matches(error, SS_ERROR, SS_ERROR_USAGE));
}
