/* Turns eligible accesses into XeGPU 2D block ops. The module has changed, so it is analysed again. */
#include "engine/passes/passes.h"

#include "engine/emit/block-op.h"

/* Raising may have chosen a shape that the verdict did not have. The output assumes what that leaves open. */
static void restate_conditions(SsRun *run, const SsTile *raised, SsAccess *access)
{
    SsHints hints = ss_read_hints(raised);
    SsJudgement judgement = ss_judge_tile(raised, &hints, ss_hardware(run->job->target));
    SS_EACH (condition, access->conditions) {
        const SsRuleFinding *now = ss_judgement_finding(&judgement, condition->code);
        if (condition->state == SS_PROVED && now && now->condition.state != SS_PROVED) {
            condition->state = SS_ASSUMED;
            condition->found = ss_phrase_copy(run->trace->arena, now->condition.found);
        }
    }
}

/* NULL if the access can have no block op after all. */
static SsIrOp *generate(SsRun *run, SsEmitter *emitter, SsIrOp *op, SsAccess *described)
{
    SsIrAccess access;
    gboolean is_prefetched = FALSE;
    SsBlockOpPlan plan = {.hardware = ss_hardware(run->job->target), .is_prefetched = &is_prefetched};
    if (!ss_op_as_access(op, &access) || access.refusal || access.is_lowered ||
        access.pointer->type->has_address_space || ss_op_integer(op, "isVolatile", 0))
        return NULL;
    const SsTile *tile = ss_plan_tile(emitter->analysis, &access);
    if (ss_tile_obstacle(tile) || !ss_tile_plane(tile, &plan.plane))
        return NULL;
    restate_conditions(run, tile, described);
    SsIrOp *made = ss_replace_access(emitter, plan.plane.tile, ss_build_block_op, &plan);
    ss_run_remark_with(run, ss_run_remark(run, &described->remarks, SS_CODE_BLOCK_OP, NULL), "op",
                       made->name);
    if (is_prefetched)
        ss_run_remark(run, &described->remarks, SS_CODE_PREFETCHED, NULL);
    return made;
}

gboolean ss_pass_xegpu(SsRun *run, GError **error)
{
    g_autoptr(SsAnalysis) analysis = ss_analyze(run->module, run->lasting_assumptions, NULL, NULL, error);
    if (!analysis)
        return FALSE;
    SsEmitter *emitter = ss_emitter_new(analysis);
    for (guint i = 0; i < run->trace->accesses.length && !run->is_stopped; i++) {
        SsAccess *access = &run->trace->accesses.items[i];
        SsDecision *decision = &run->decisions[i];
        guint original = decision->op->id;
        if (access->verdict == SS_NOT_APPLICABLE)
            continue;
        SsIrOp *made = access->verdict == SS_ELIGIBLE ? generate(run, emitter, decision->op, access) : NULL;
        if (made)
            decision->op = made;
        ss_run_event(run, made ? SS_EVENT_REWRITE : SS_EVENT_REFUSAL, original, 0);
    }
    ss_run_keep_code(run);
    return TRUE;
}
