/* What is wrong with the kernel itself, for certain: the failure remarks of an access. */
#include "engine/passes/passes.h"

#include "engine/algebra/operators.h"
#include "engine/dataflow/format.h"
#include "engine/targets/witness.h"
#include "engine/tiles/blame.h"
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

typedef struct {
    SsRun *run;
    SsAccess *access;
    const SsTile *tile;
} Contract;

static SsRemark *report_breach(const Contract *self, SsRemarkCode code, const SsExpr *culprit,
                               const char *found)
{
    SsRemark *remark =
        ss_remark_along(self->run, self->access, code, ss_blame_scalar(self->tile, culprit, FALSE));
    ss_run_remark_with(self->run, remark, "found", found);
    return remark;
}

static void require_aligned(const Contract *self, SsRemarkCode code, const SsExpr *field, guint unit)
{
    const SsTile *tile = self->tile;
    if (!field)
        return;
    const SsExpr *bytes = ss_times(field, unit);
    SsPhrase where = {0};
    const SsExpr *there =
        ss_find_witness(tile, bytes, ss_is_never_multiple, &(gint64){SS_DESCRIPTOR_ALIGNMENT}, &where);
    if (!there)
        return;
    SsFormatter formatter = ss_formatter_at(tile->analysis, tile->access.op);
    SsRemark *remark =
        report_breach(self, code, field, ss_format_address(&formatter, bytes, tile->element_bytes));
    if (where.english)
        ss_run_remark_with_phrase(
            self->run, remark, "witness",
            ss_phrase_of(tile->analysis->arena, "%s: %s", where,
                         ss_verbatim(ss_format_address(&formatter, there, tile->element_bytes))));
}

static void require_within(const Contract *self, SsRemarkCode code, const SsExpr *field, SsRange range)
{
    SsFormatter formatter = ss_formatter_at(self->tile->analysis, self->tile->access.op);
    if (field && ss_find_witness(self->tile, field, ss_is_never_within, &range, NULL))
        report_breach(self, code, field, ss_format(&formatter, field));
}

/* The contract of tl.make_tensor_descriptor, as `check` holds a run to it. */
static void explain_contract(SsRun *run, SsAccess *access, const SsTile *tile)
{
    Contract self = {run, access, tile};
    const SsTileAxis *last = &tile->axes[tile->rank - 1];
    require_aligned(&self, SS_CODE_CONTRACT_BASE, tile->base, 1);
    for (const SsTileAxis *axis = tile->axes; axis < last; axis++)
        require_aligned(&self, SS_CODE_CONTRACT_STRIDE, axis->stride, tile->element_bytes);
    require_within(&self, SS_CODE_CONTRACT_LAST_STRIDE, last->stride, (SsRange){1, 1});
    for (const SsTileAxis *axis = tile->axes; axis <= last; axis++)
        require_within(&self, SS_CODE_CONTRACT_SHAPE, axis->upper, (SsRange){1, G_MAXINT64});
    require_aligned(&self, SS_CODE_CONTRACT_INDEX, last->offset, tile->element_bytes);
    const SsExpr *row_bytes = ss_constant(tile->analysis->pool, last->size * tile->element_bytes);
    require_within(&self, SS_CODE_CONTRACT_BLOCK, row_bytes, (SsRange){SS_DESCRIPTOR_ALIGNMENT, G_MAXINT64});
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
