/* AxisInfo as the gates find it: after comparisons are folded, and after each tensor of pointers is rebuilt
 * as a scalar base plus offsets, which loses hints. Source: CanonicalizePointers.cpp. */
#include "engine/compilers/intel-private.h"

static gboolean fold_truth(const void *data, const SsIrValue *value, SsTritonInfo *info)
{
    const SsIntelModel *model = data;
    SsIntelRange range = model->ranges[value->id];
    if (!ss_type_is_boolean(value->type) || range.least != range.greatest)
        return FALSE;
    ss_triton_info_set_constant(info, value, range.least);
    return TRUE;
}

static gboolean becomes_unsigned(const void *data, const SsIrValue *value)
{
    return ss_intel_becomes_unsigned(data, value);
}

/* Scalars, products and the ops that the pass does not look into stay as they are, hints and all. */
static gboolean is_rebuilt(const void *data, const SsIrValue *value)
{
    const SsIntelModel *model = data;
    if (!value->type->is_shaped)
        return FALSE;
    if (ss_value_node(model->graph, value)->is_merge)
        return value->type->kind == SS_TYPE_POINTER;
    SsOpKind kind = ss_value_kind(value);
    return kind == SS_TT_ADDPTR || kind == SS_ARITH_ADDI || ss_op_kind_role(kind) == SS_ROLE_SPREADS;
}

static gboolean keep_unless_rebuilt(const void *data, const SsIrValue *value, SsTritonInfo *info)
{
    const SsIntelModel *model = data;
    if (is_rebuilt(model, value))
        return FALSE;
    ss_triton_info_assign(info, ss_triton_info(model->axes, value));
    return TRUE;
}

/* The pass leaves alone any function that has poison in it. */
static gboolean loses_hints(const SsIntelModel *model)
{
    gboolean has_hint = FALSE;
    SS_EACH (op, model->graph->ops) {
        if (ss_op_is(*op, SS_UB_POISON))
            return FALSE;
        has_hint |= ss_op_has_attribute(*op, "tt.divisibility") || ss_op_has_attribute(*op, "tt.contiguity");
    }
    return has_hint;
}

void ss_intel_find_axes(SsIntelModel *model)
{
    SsAxisRewrites folding = {fold_truth, becomes_unsigned, model, model->options.drops_wraps};
    SsAxisRewrites rebuilding = {keep_unless_rebuilt, is_rebuilt, model, FALSE};
    model->axes = ss_axis_analysis_rewritten(model->graph, folding);
    model->pointer_axes = model->axes;
    if (loses_hints(model))
        model->pointer_axes = ss_axis_analysis_rewritten(model->graph, rebuilding);
}

gboolean ss_intel_constant(const SsIntelModel *model, const SsIrValue *value, gint64 *number)
{
    const SsTritonInfo *info = ss_triton_info(model->axes, value);
    *number = info->constant;
    return info->is_constant;
}
