/* Turns eligible and conditional accesses into XeGPU 2D block ops, behind a guard for the rules that are not
 * proved. The module has changed, so it is analysed again. */
#include "engine/passes/passes.h"

#include "engine/emit/block-op.h"
#include "engine/passes/fallback.h"

/* The guard vouches for the operands only if both are exact, also where no lane is active. What feeds the
 * original's mask is trusted not to overflow; its address may, and so may parts of what raising computes. */
static void use_only_exact_values(SsTile *tile, const SsTile *original)
{
    tile->exact_in_mask = original->exact_in_mask;
    tile->exact_in_address = SS_NO_VALUES;
}

static void explain(SsRun *run, const SsBlockOpPlan *plan, SsAccess *access)
{
    const SsTile *tile = plan->plane.tile;
    ss_run_remark_with(run, ss_run_remark(run, &access->remarks, SS_CODE_BLOCK_OP, NULL), "op",
                       tile->access.direction == SS_STORE ? "xegpu.store_nd" : "xegpu.load_nd");
    if (!ss_equals(tile->guard, TRUE)) {
        SsFormatter formatter = ss_formatter_at(tile->analysis, tile->access.op);
        ss_run_remark_with(run, ss_run_remark(run, &access->remarks, SS_CODE_BLOCK_OP_GUARDED, NULL), "guard",
                           ss_format(&formatter, tile->guard));
    }
    if (plan->planes.items[0].prefetch_if)
        ss_run_remark(run, &access->remarks, SS_CODE_PREFETCHED, NULL);
}

/* NULL if the access can have no block op after all. */
static SsIrOp *generate(SsRun *run, SsEmitter *emitter, const SsDecision *decision, SsAccess *described)
{
    SsIrAccess access;
    if (!ss_read_raised_access(run, decision->op, &access) || access.refusal || access.is_lowered ||
        access.pointer->type->has_address_space || ss_op_integer(access.op, "isVolatile", 0))
        return NULL;
    SsPlane plane;
    SsTile *tile = ss_tile_without_repeats(ss_plan_tile(emitter->analysis, &access));
    use_only_exact_values(tile, decision->tile);
    if (ss_tile_obstacle(tile) || !ss_tile_plane(tile, &plane))
        return NULL;
    SsBlockOpPlan plan = ss_plan_block_op(&plane, ss_hardware(run->job->target));
    if (plan.refusal) {
        ss_run_remark_with(run, ss_run_remark(run, &described->remarks, SS_CODE_BLOCK_OP_REFUSED, NULL),
                           "condition", ss_code_name(plan.refusal));
        return NULL;
    }
    explain(run, &plan, described);
    return ss_replace_access(emitter, plan.plane.tile, ss_build_block_op, &plan);
}

gboolean ss_pass_xegpu(SsRun *run, GError **error)
{
    for (guint i = 0; i < run->trace->accesses.length; i++)
        if (run->trace->accesses.items[i].verdict <= SS_CONDITIONAL)
            ss_drop_raising_guard(run, i);
    g_autoptr(SsAnalysis) analysis = ss_analyze_raised(run, error);
    if (!analysis)
        return FALSE;
    SsEmitter *emitter = ss_emitter_new(analysis);
    for (guint i = 0; i < run->trace->accesses.length && !run->is_stopped; i++) {
        SsAccess *access = &run->trace->accesses.items[i];
        SsDecision *decision = &run->decisions[i];
        guint original = decision->op->id;
        if (access->verdict == SS_NOT_APPLICABLE)
            continue;
        SsIrOp *made = access->verdict <= SS_CONDITIONAL ? generate(run, emitter, decision, access) : NULL;
        if (made)
            decision->op = made;
        ss_run_event(run, made ? SS_EVENT_REWRITE : SS_EVENT_REFUSAL, original, 0);
    }
    ss_run_keep_code(run);
    return TRUE;
}
