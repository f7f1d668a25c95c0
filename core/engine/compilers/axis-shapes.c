/* AxisInfo's rules for ops that make, move, choose or load numbers. Source: AxisInfo.cpp. */
#include "engine/compilers/axis-info-private.h"

static void keep_constant(const SsAxisStep *step)
{
    step->result->is_constant = step->operands[0]->is_constant;
    step->result->constant = step->operands[0]->constant;
}

static void copy(const SsAxisStep *step)
{
    ss_triton_info_assign(step->result, step->operands[0]);
}

static void constant(const SsAxisStep *step)
{
    gint64 number;
    if (ss_value_literal(step->value, &number))
        ss_triton_info_set_constant(step->result, step->value, number);
}

static void poison(const SsAxisStep *step)
{
    for (guint axis = 0; axis < step->result->rank; axis++)
        step->result->axes[axis] =
            (SsTritonAxis){SS_MAX_DIVISIBILITY, SS_MAX_DIVISIBILITY, SS_MAX_DIVISIBILITY};
}

static void range(const SsAxisStep *step)
{
    gint64 start = ss_op_integer(step->op, "start", 0);
    step->result->axes[0].contiguity = MAX(ss_value_extent(step->value, 0), 1);
    /* Triton takes the start as 32 bits, which makes 0 a multiple of 2^30. */
    step->result->axes[0].divisibility = MIN(ss_power_of_two_in(start), 1 << 30);
}

static void splat(const SsAxisStep *step)
{
    gint64 divisibility = ss_triton_axis(step->operands[0], 0).divisibility;
    for (guint axis = 0; axis < step->result->rank; axis++)
        step->result->axes[axis] = (SsTritonAxis){1, divisibility, ss_value_extent(step->value, axis)};
    keep_constant(step);
}

/* Along a new axis each lane is a run of its own, so only what divides every lane is left. */
static SsTritonAxis new_axis(const SsTritonInfo *source)
{
    gint64 divisibility = SS_MAX_DIVISIBILITY;
    for (guint axis = 0; axis < source->rank; axis++) {
        SsTritonAxis old = source->axes[axis];
        divisibility = ss_gcd(divisibility, old.contiguity > 1 ? 1 : old.divisibility);
    }
    return (SsTritonAxis){1, divisibility, 1};
}

static void move_axes(const SsAxisStep *step)
{
    const SsTritonInfo *source = step->operands[0];
    for (guint axis = 0; axis < step->result->rank; axis++) {
        int from = ss_op_source_axis(step->op, axis);
        step->result->axes[axis] = from < 0 ? new_axis(source) : ss_triton_axis(source, from);
    }
    keep_constant(step);
}

static void broadcast(const SsAxisStep *step)
{
    copy(step);
    for (guint axis = 0; axis < step->result->rank; axis++) {
        if (ss_value_extent(ss_op_operand(step->op, 0), axis) != 1)
            continue;
        step->result->axes[axis].contiguity = 1;
        step->result->axes[axis].constancy = ss_value_extent(step->value, axis);
    }
}

/* How many elements in a row, in the order of a reshape, are equal, from `axis` of the source outwards. */
static gint64 equal_elements(const SsTritonInfo *source, const SsIrValue *value, guint axis)
{
    gint64 count = 1;
    for (int outer = (int)axis; outer >= 0; outer--) {
        gint64 extent = ss_value_extent(value, outer);
        gint64 constancy = MIN(ss_triton_axis(source, outer).constancy, extent);
        count *= constancy;
        if (constancy < extent)
            break;
    }
    return count;
}

/* The axis of the result whose neighbours lie `distance` elements apart. */
static void reshape_axis(const SsAxisStep *step, gint64 distance, gint64 extent, SsTritonAxis *result)
{
    const SsIrValue *source = ss_op_operand(step->op, 0);
    guint from = step->operands[0]->rank - 1;
    while (from > 0 && distance >= ss_value_extent(source, from))
        distance /= ss_value_extent(source, from--);

    SsTritonAxis old = ss_triton_axis(step->operands[0], from);
    if (old.contiguity == 1 && distance <= old.constancy) {
        result->constancy = CLAMP(equal_elements(step->operands[0], source, from) / distance, 1, extent);
    } else if (old.contiguity > 1 && distance == 1) {
        result->contiguity = MIN(old.contiguity, extent);
        gint64 of_runs = old.contiguity > extent ? MIN(old.divisibility, extent) : old.divisibility;
        result->divisibility = MAX(result->divisibility, of_runs);
    }
}

static void reshape(const SsAxisStep *step)
{
    const SsTritonInfo *source = step->operands[0];
    if (source->is_constant) {
        ss_triton_info_set_constant(step->result, step->value, source->constant);
        return;
    }
    gint64 of_every_lane = 1;
    for (guint axis = 0; axis < source->rank; axis++)
        if (source->axes[axis].contiguity == 1)
            of_every_lane = MAX(of_every_lane, source->axes[axis].divisibility);

    gint64 distance = 1;
    for (int axis = (int)step->result->rank - 1; axis >= 0; axis--) {
        gint64 extent = ss_value_extent(step->value, axis);
        step->result->axes[axis].divisibility = of_every_lane;
        reshape_axis(step, distance, extent, &step->result->axes[axis]);
        distance *= extent;
    }
}

/* Pointers to elements of another size no longer step by one. */
static void bitcast(const SsAxisStep *step)
{
    copy(step);
    gint64 old_bytes = ss_pointee_bytes(ss_op_operand(step->op, 0));
    if (old_bytes == ss_pointee_bytes(step->value))
        return;
    for (guint axis = 0; axis < step->result->rank; axis++) {
        SsTritonAxis *result = &step->result->axes[axis];
        if (result->contiguity > 1)
            result->divisibility = ss_gcd(result->divisibility, old_bytes);
        result->contiguity = 1;
    }
}

static void choose(const SsAxisStep *step)
{
    const SsTritonInfo *condition = step->operands[0];
    const SsTritonInfo *chosen = step->operands[1];
    const SsTritonInfo *other = step->operands[2];
    gboolean are_equal = chosen->is_constant && other->is_constant && chosen->constant == other->constant;
    if (condition->is_constant || are_equal) {
        ss_triton_info_assign(step->result, condition->constant ? chosen : other);
        return;
    }
    for (guint axis = 0; axis < step->result->rank; axis++) {
        SsTritonAxis *result = &step->result->axes[axis];
        *result = ss_triton_axis_join(ss_triton_axis(chosen, axis), ss_triton_axis(other, axis));
        if (!ss_op_operand(step->op, 0)->type->is_shaped)
            continue;
        gint64 agreeing = ss_triton_axis(condition, axis).constancy;
        result->contiguity = ss_gcd(result->contiguity, agreeing);
        result->constancy = ss_gcd(result->constancy, agreeing);
        result->divisibility = ss_gcd(result->divisibility, result->contiguity);
    }
}

static void load(const SsAxisStep *step)
{
    const SsTritonInfo *mask = step->operands[1];
    for (guint axis = 0; axis < step->result->rank; axis++) {
        gint64 constancy = ss_triton_axis(step->operands[0], axis).constancy;
        if (mask->rank)
            constancy = ss_gcd(constancy, ss_triton_axis(mask, axis).constancy);
        step->result->axes[axis].constancy = constancy;
    }
}

typedef struct {
    void (*apply)(const SsAxisStep *step);
    guint operands; /* at least */
} Rule;

static const Rule RULES[SS_OP_KIND_COUNT] = {
    [SS_ARITH_CONSTANT] = {constant, 0}, [SS_UB_POISON] = {poison, 0},
    [SS_TT_MAKE_RANGE] = {range, 0},     [SS_ARITH_EXTSI] = {copy, 1},
    [SS_ARITH_EXTUI] = {copy, 1},        [SS_ARITH_TRUNCI] = {copy, 1},
    [SS_ARITH_INDEX_CAST] = {copy, 1},   [SS_TTG_CONVERT_LAYOUT] = {copy, 1},
    [SS_TT_SPLAT] = {splat, 1},          [SS_TT_EXPAND_DIMS] = {move_axes, 1},
    [SS_TT_TRANS] = {move_axes, 1},      [SS_TT_BROADCAST] = {broadcast, 1},
    [SS_TT_RESHAPE] = {reshape, 1},      [SS_TT_BITCAST] = {bitcast, 1},
    [SS_ARITH_SELECT] = {choose, 3},     [SS_TT_LOAD] = {load, 1},
};

void ss_axis_apply_shape(const SsAxisStep *step)
{
    const Rule *rule = &RULES[step->op->kind];
    if (!rule->apply || step->op->results.length != 1 || ss_op_operand_count(step->op) < rule->operands)
        return;
    rule->apply(step);
}
