/* Runs the dataflow analysis, with a sub-step for each fact that changes. */
#include "passes/passes.h"

#include "analysis/names.h"

static gboolean note_change(const SsIrValue *value, const SsExpr *previous, void *data)
{
    SsRun *run = data;
    run->changed_value = value;
    run->previous_fact = previous;
    ss_run_event(run, SS_EVENT_FACT, value->op->id, value->id);
    return !run->is_stopped;
}

static gboolean names_only_arguments(SsAnalysis *analysis, SsIrOps ops, const char *assumption)
{
    g_auto(GStrv) words = g_strsplit_set(assumption, " \t+-*/%()=!<>", -1);
    gboolean only_arguments = TRUE;
    SS_EACH (op, ops)
        for (char **word = words; ss_op_is_function(*op) && *word; word++) {
            SsIrValues values = ss_names_look_up(ss_names_of(analysis, *op), *word);
            SS_EACH (value, values)
                only_arguments &=
                    (*value)->op == *op || (g_ascii_isdigit(**word) && !g_str_has_prefix(assumption, "%"));
        }
    return only_arguments;
}

gboolean ss_pass_analyze(SsRun *run, GError **error)
{
    ss_number_accesses(run->module);
    run->analysis = ss_analyze(run->module, run->job->assumptions, note_change, run, error);
    if (!run->analysis)
        return FALSE;
    SsArena *arena = run->analysis->arena;
    SsIrOps ops = run->job->assumptions.length ? ss_op_descendants(arena, run->module->root) : (SsIrOps){0};
    SS_EACH (assumption, run->job->assumptions)
        if (names_only_arguments(run->analysis, ops, *assumption))
            SS_APPEND(arena, run->lasting_assumptions, *assumption);
    /* The first is the one to look at: the others often follow from it. */
    if (run->analysis->too_complex.length) {
        const SsIrOp *op = run->analysis->too_complex.items[0];
        ss_run_remark_with(run,
                           ss_run_remark(run, &run->trace->remarks, "too-complex", SS_REMARK_ANALYSIS, op),
                           "op", op->spelling);
    }
    return TRUE;
}
