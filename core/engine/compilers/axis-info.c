/* Solves AxisInfo: arguments, hints, loops and joins. Source: AxisInfo.cpp. */
#include "engine/compilers/axis-info-private.h"

struct SsAxisAnalysis {
    const SsValueGraph *graph;
    SsAxisRewrites rewrites;
    SsTritonInfo *infos; /* by value id; of rank 0 until it is reached */
};

static const SsTritonInfo NO_AXES;

const SsTritonInfo *ss_triton_info(const SsAxisAnalysis *analysis, const SsIrValue *value)
{
    return &analysis->infos[value->id];
}

void ss_triton_info_assign(SsTritonInfo *info, const SsTritonInfo *from)
{
    for (guint axis = 0; axis < info->rank; axis++)
        info->axes[axis] = ss_triton_axis(from, axis);
    info->is_constant = from->is_constant;
    info->constant = from->constant;
}

void ss_triton_info_set_constant(SsTritonInfo *info, const SsIrValue *value, gint64 constant)
{
    for (guint axis = 0; axis < info->rank; axis++)
        info->axes[axis] = (SsTritonAxis){1, ss_power_of_two_in(constant), ss_value_extent(value, axis)};
    info->is_constant = TRUE;
    info->constant = constant;
}

SsTritonAxis ss_triton_axis_join(SsTritonAxis a, SsTritonAxis b)
{
    SsTritonAxis joined = {ss_gcd(a.contiguity, b.contiguity), ss_gcd(a.divisibility, b.divisibility),
                           ss_gcd(a.constancy, b.constancy)};
    /* A run that is cut shorter starts at more places. Poison has no runs to cut. */
    gboolean has_poison = MAX(a.contiguity, b.contiguity) == SS_MAX_DIVISIBILITY;
    if (a.contiguity != b.contiguity && !has_poison)
        joined.divisibility = ss_gcd(joined.divisibility, joined.contiguity);
    return joined;
}

/* Says whether `info` changed. */
static gboolean join_into(SsArena *arena, SsTritonInfo *info, const SsTritonInfo *other)
{
    if (!info->rank) {
        *info = *other;
        info->axes = ss_arena_copy(arena, other->axes, other->rank * sizeof(SsTritonAxis));
        return TRUE;
    }
    gboolean is_changed = FALSE;
    for (guint axis = 0; axis < info->rank; axis++) {
        SsTritonAxis joined = ss_triton_axis_join(info->axes[axis], ss_triton_axis(other, axis));
        is_changed |= memcmp(&joined, &info->axes[axis], sizeof joined) != 0;
        info->axes[axis] = joined;
    }
    if (info->is_constant && (!other->is_constant || other->constant != info->constant)) {
        info->is_constant = FALSE;
        is_changed = TRUE;
    }
    return is_changed;
}

/* Overwrites the numbers that a hint states, which need not be the better ones. */
static void read_hint(const SsIrValue *value, const char *name, gint64 *numbers)
{
    MlirAttribute hint =
        value->is_argument ? ss_argument_attribute(value, name) : ss_op_attribute(value->op, name);
    gint64 stated[SS_MAX_RANK];
    guint count = ss_attribute_integers(hint, stated, SS_MAX_RANK);
    for (guint axis = 0; axis < MIN(count, SS_MAX_RANK); axis++)
        if (stated[axis] > 0)
            numbers[axis] = MIN(stated[axis], SS_MAX_DIVISIBILITY);
}

static void believe_hints(const SsIrValue *value, SsTritonInfo *info)
{
    gint64 contiguity[SS_MAX_RANK];
    gint64 divisibility[SS_MAX_RANK];
    gint64 constancy[SS_MAX_RANK];
    for (guint axis = 0; axis < info->rank; axis++) {
        contiguity[axis] = info->axes[axis].contiguity;
        divisibility[axis] = info->axes[axis].divisibility;
        constancy[axis] = info->axes[axis].constancy;
    }
    read_hint(value, "tt.contiguity", contiguity);
    read_hint(value, "tt.divisibility", divisibility);
    read_hint(value, "tt.constancy", constancy);
    for (guint axis = 0; axis < info->rank; axis++)
        info->axes[axis] = (SsTritonAxis){contiguity[axis], divisibility[axis], constancy[axis]};
}

/* FALSE while an input has not been reached. */
static gboolean compute(const SsAxisAnalysis *analysis, const SsIrValue *value, SsTritonInfo *info)
{
    SsIrValues inputs = ss_value_node(analysis->graph, value)->inputs;
    SsAxisStep step = {value->op, value, {&NO_AXES, &NO_AXES, &NO_AXES}, info};
    for (guint i = 0; i < MIN(inputs.length, SS_AXIS_OPERANDS); i++) {
        step.operands[i] = ss_triton_info(analysis, inputs.items[i]);
        if (!step.operands[i]->rank)
            return FALSE;
    }
    if (ss_value_is_loop_counter(value)) {
        gint64 of_start = ss_triton_axis(step.operands[0], 0).divisibility;
        gint64 of_step = ss_triton_axis(step.operands[2], 0).divisibility;
        info->axes[0].divisibility = ss_gcd(of_start, of_step);
    } else if (analysis->rewrites.drops_wraps && ss_value_is_wrap(value)) {
        ss_triton_info_assign(info, step.operands[0]);
    } else if (!value->is_argument) {
        ss_axis_apply_arithmetic(&step);
        ss_axis_apply_shape(&step);
    }
    const SsAxisRewrites *rewrites = &analysis->rewrites;
    if (!rewrites->drops_hints || !rewrites->drops_hints(rewrites->data, value))
        believe_hints(value, info);
    return TRUE;
}

static gboolean join_inputs(SsAxisAnalysis *analysis, const SsIrValue *value)
{
    gboolean is_changed = FALSE;
    SS_EACH (input, ss_value_node(analysis->graph, value)->inputs) {
        SsTritonInfo incoming = analysis->infos[(*input)->id];
        /* A call passes on the three numbers, and not the constant. */
        incoming.is_constant &= !ss_value_is_parameter(value);
        if (incoming.rank)
            is_changed |= join_into(analysis->graph->arena, &analysis->infos[value->id], &incoming);
    }
    return is_changed;
}

static SsTritonInfo all_ones(const SsIrValue *value, SsTritonAxis *axes)
{
    SsTritonInfo info = {.rank = MAX(value->type->rank, 1), .axes = axes};
    for (guint axis = 0; axis < info.rank; axis++)
        axes[axis] = (SsTritonAxis){1, 1, 1};
    return info;
}

static gboolean update(void *data, const SsIrValue *value)
{
    SsAxisAnalysis *analysis = data;
    const SsAxisRewrites *rewrites = &analysis->rewrites;
    SsTritonAxis axes[SS_MAX_RANK];
    SsTritonInfo info = all_ones(value, axes);
    gboolean is_overridden = rewrites->override && rewrites->override(rewrites->data, value, &info);
    if (!is_overridden && ss_value_node(analysis->graph, value)->is_merge)
        return join_inputs(analysis, value);
    if (!is_overridden && !compute(analysis, value, &info))
        return FALSE;
    return join_into(analysis->graph->arena, &analysis->infos[value->id], &info);
}

SsAxisAnalysis *ss_axis_analysis_rewritten(const SsValueGraph *graph, SsAxisRewrites rewrites)
{
    SsAxisAnalysis *analysis = SS_NEW(graph->arena, SsAxisAnalysis);
    analysis->graph = graph;
    analysis->rewrites = rewrites;
    analysis->infos = SS_NEW_ARRAY(graph->arena, SsTritonInfo, graph->module->values.length);
    ss_value_graph_solve(graph, update, analysis);

    /* What is left lies on a cycle that nothing enters. */
    SS_EACH (value, graph->values) {
        SsTritonAxis axes[SS_MAX_RANK];
        SsTritonInfo unknown = all_ones(*value, axes);
        if (!analysis->infos[(*value)->id].rank)
            join_into(graph->arena, &analysis->infos[(*value)->id], &unknown);
    }
    return analysis;
}

SsAxisAnalysis *ss_axis_analysis_new(const SsValueGraph *graph)
{
    return ss_axis_analysis_rewritten(graph, (SsAxisRewrites){0});
}
