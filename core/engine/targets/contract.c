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

/* Where no mask ends the row, a wider one changes nothing. */
static void widen_open_row(SsDescriptorPlan *plan, gint64 least_bytes)
{
    guint last = plan->surface.rank - 1;
    SsSurfaceAxis *row = &plan->surface.axes[last];
    const SsExpr *least = ss_constant(row->shape->pool, least_bytes / plan->tile->element_bytes);
    if (!plan->tile->axes[plan->order[last]].upper && ss_is_constant(row->shape))
        row->shape = ss_max(row->shape, least);
}

/* Intel's compiler makes a block op only of rows that are whole dwords, and of an even length. Any other row
 * is as fast through the original access. */
static void ask_for_whole_dwords(SsDescriptorPlan *plan, const SsHardware *hardware)
{
    gint64 multiple = MAX(hardware->unit_bytes / plan->tile->element_bytes, 2);
    const SsExpr *width = plan->surface.axes[plan->surface.rank - 1].shape;
    if (ss_tile_require(plan->tile, ss_multiple_of(width, multiple)))
        plan->column_multiple = multiple;
}

SsDescriptorPlan ss_plan_target_descriptor(const SsTile *tile, const SsJudgement *judgement,
                                           const SsHardware *hardware)
{
    /* The plane's parent is the one that the verdict is for. */
    SsPlane plane;
    SsDescriptorPlan plan =
        ss_plan_descriptor(ss_tile_plane(tile, &plane) ? plane.tile : tile, hardware->most_rows);
    gboolean is_for_block_io = !plan.obstacle.code && plan.surface.rank > 1 && !hardware->is_tma;
    if (is_for_block_io)
        widen_open_row(&plan, hardware->least_row_bytes);
    SsSubject subject = {.tile = plan.tile, .surface = plan.surface};
    if (!plan.obstacle.code)
        plan.obstacle = ss_guard_rules(&subject, CONTRACT);
    if (!plan.obstacle.code)
        plan.obstacle = ss_guard_rules(&subject, hardware->descriptor_rules);
    if (!plan.obstacle.code)
        plan.obstacle = untested_violation(judgement);
    if (!plan.obstacle.code && is_for_block_io)
        ask_for_whole_dwords(&plan, hardware);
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
