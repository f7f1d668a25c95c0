/* What is wrong with the kernel itself, for certain: the failure remarks of an access. */
#include "engine/passes/passes.h"

#include "engine/tiles/overflow.h"

static SsPhrase describe_lane(const SsTile *tile, const SsOverflow *overflow)
{
    SsArena *arena = tile->analysis->arena;
    g_autoptr(GString) lane = g_string_new("pid_x = 0");
    for (guint axis = 0; axis < ss_access_varying(&tile->access)->type->rank; axis++)
        g_string_append_printf(lane, ", i%u = %" G_GINT64_FORMAT, axis, overflow->lane[axis]);
    if (overflow->in_last_iteration)
        return ss_phrase(arena, "%s, last iteration: %lld", lane->str, (long long)overflow->offset);
    return ss_verbatim(ss_arena_printf(arena, "%s: %" G_GINT64_FORMAT, lane->str, overflow->offset));
}

static void explain_overflow(SsRun *run, SsAccess *access, const SsTile *tile)
{
    SsOverflow overflow = ss_find_overflow(tile);
    if (!overflow.op)
        return;
    SsRemark *remark = ss_run_remark(run, &access->remarks, SS_CODE_OFFSET_OVERFLOWS, overflow.op);
    ss_run_remark_with_phrase(run, remark, "witness", describe_lane(tile, &overflow));
}

static void explain_contract(SsRun *run, SsAccess *access, const SsTile *tile)
{
    SsRuleFindings findings = ss_evaluate_contract(tile);
    SS_EACH (finding, findings)
        if (finding->condition.state == SS_VIOLATED)
            ss_explain_finding(run, access, tile, finding);
}

void ss_explain_faults(SsRun *run, SsAccess *access, const SsTile *tile)
{
    if (tile->access.direction == SS_UNKNOWN_DIRECTION)
        return;
    if (tile->access.pointer->type->kind == SS_TYPE_DESCRIPTOR && tile->rank > 0)
        explain_contract(run, access, tile);
    else
        explain_overflow(run, access, tile);
}
