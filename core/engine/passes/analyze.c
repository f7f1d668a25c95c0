/* Runs the dataflow analysis, with a sub-step for each fact that changes. */
#include "engine/passes/passes.h"

static gboolean note_change(const SsIrValue *value, const SsExpr *previous, void *data)
{
    SsRun *run = data;
    run->changed_value = value;
    run->previous_fact = previous;
    ss_run_event(run, SS_EVENT_FACT, value->op->id, value->id);
    return !run->is_stopped;
}

gboolean ss_pass_analyze(SsRun *run, GError **error)
{
    run->accesses = ss_number_accesses(run->module);
    run->analysis = ss_analyze(run->module, run->job->assumptions, note_change, run, error);
    if (!run->analysis)
        return FALSE;
    SS_EACH (assumption, run->job->assumptions)
        if (ss_assumption_is_about_arguments(run->analysis, *assumption))
            SS_APPEND(run->analysis->arena, run->lasting_assumptions, *assumption);
    /* The first is the one to look at: the others often follow from it. */
    if (run->analysis->too_complex.length) {
        const SsIrOp *op = run->analysis->too_complex.items[0];
        ss_run_remark_with(run, ss_run_remark(run, &run->trace->remarks, SS_CODE_TOO_COMPLEX, op), "op",
                           op->spelling);
    }
    return TRUE;
}
