#include "engine/targets/contract.h"

#include "engine/algebra/operators.h"

enum { ALIGNMENT = SS_DESCRIPTOR_ALIGNMENT };

/* A store writes on to the next 16 bytes at a row's end. */
static const SsExpr *ends_within_row(const SsSubject *subject, guint axis)
{
    const SsSurfaceAxis *row = &subject->surface.axes[axis];
    return ss_less_or_equal(ss_plus(row->offset, row->size), row->shape);
}

/* From Triton's semantic.py and interpreter.py; the last three were measured on an H100. A plan keeps the
 * rules that have no obstacle by the way that it is made. */
static const SsRule CONTRACT[] = {
    {SS_CODE_CONTRACT_BASE, ss_base_address, .modulus = ALIGNMENT, .obstacle = SS_CODE_DESCRIPTOR_MISALIGNED},
    {SS_CODE_CONTRACT_STRIDE, ss_stride_bytes, SS_OUTER_AXES, .modulus = ALIGNMENT,
     .obstacle = SS_CODE_DESCRIPTOR_MISALIGNED},
    {SS_CODE_CONTRACT_LAST_STRIDE, ss_stride_elements, SS_COLUMNS, .range = {1, 1}},
    {SS_CODE_CONTRACT_SHAPE, ss_shape_elements, SS_ALL_AXES, .range = SS_AT_LEAST(1)},
    {SS_CODE_CONTRACT_INDEX, ss_offset_bytes, SS_COLUMNS, .modulus = ALIGNMENT,
     .obstacle = SS_CODE_DESCRIPTOR_MISALIGNED},
    {SS_CODE_CONTRACT_BLOCK, ss_block_bytes, SS_COLUMNS, .range = SS_AT_LEAST(ALIGNMENT)},
    {SS_NO_CODE, ss_stride_elements, SS_OUTER_AXES, .range = SS_AT_LEAST(0),
     .obstacle = SS_CODE_DESCRIPTOR_STRIDE},
    {SS_NO_CODE, ss_shape_bytes, SS_COLUMNS, .modulus = ALIGNMENT, .unless = ends_within_row,
     .is_for_stores = TRUE, .obstacle = SS_CODE_DESCRIPTOR_MISALIGNED},
    {SS_NO_CODE, ss_offset_elements, SS_ALL_AXES, .range = SS_AT_LEAST(0), .is_for_stores = TRUE,
     .obstacle = SS_CODE_DESCRIPTOR_STORE_OUTSIDE},
    {0},
};

static SsObstacle untested_violation(const SsJudgement *judgement)
{
    SS_EACH (finding, judgement->findings)
        if (finding->condition.state == SS_VIOLATED && finding->rule->is_untested)
            return (SsObstacle){.code = SS_CODE_DESCRIPTOR_SURFACE};
    return (SsObstacle){0};
}

SsDescriptorPlan ss_plan_target_descriptor(const SsTile *tile, const SsJudgement *judgement,
                                           const SsHardware *hardware)
{
    /* The plane's parent is the one that the verdict is for. */
    SsPlane plane;
    SsDescriptorPlan plan =
        ss_plan_descriptor(ss_tile_plane(tile, &plane) ? plane.tile : tile, hardware->most_rows);
    SsSubject subject = {.tile = plan.tile, .surface = plan.surface};
    if (!plan.obstacle.code)
        plan.obstacle = ss_guard_rules(&subject, CONTRACT);
    if (!plan.obstacle.code)
        plan.obstacle = ss_guard_rules(&subject, hardware->descriptor_rules);
    if (!plan.obstacle.code)
        plan.obstacle = untested_violation(judgement);
    return plan;
}

SsRuleFindings ss_evaluate_contract(const SsTile *tile)
{
    SsSubject subject = {.tile = ss_tile_copy(tile),
                         .surface = {.base = tile->base, .rank = tile->rank},
                         .formatter = ss_formatter_at(tile->analysis, tile->access.op)};
    for (guint i = 0; i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        subject.surface.axes[i] = (SsSurfaceAxis){axis->size, axis->upper, axis->stride, axis->offset, TRUE};
    }
    return ss_evaluate_rules(&subject, CONTRACT);
}
