/* The constant stride of each axis of a value, as far as the compiler follows it, and why it lost one.
 * Source: StrideInfo.cpp. */
#include "engine/compilers/intel-private.h"

/* In elements: it passes each test of a pitch, for every size of element. */
enum { GOOD_PITCH = 4096 };

SsIntelStride ss_intel_stride(const SsIntelModel *model, const SsIrValue *value, guint axis)
{
    const SsIntelStride *strides = model->strides[value->id];
    if (!value->type->is_shaped)
        return (SsIntelStride){0};
    if (!strides || axis >= value->type->rank)
        return (SsIntelStride){.elements = SS_UNKNOWN_STRIDE, .cause = value->op};
    return strides[axis];
}

static gboolean is_known(SsIntelStride stride)
{
    return stride.elements != SS_UNKNOWN_STRIDE;
}

static gboolean is_irregular(SsIntelStride stride)
{
    return !is_known(stride) && !stride.factor;
}

static SsIntelStride lost_at(const SsIrOp *op)
{
    return (SsIntelStride){.elements = SS_UNKNOWN_STRIDE, .cause = op};
}

/* The compiler has no negative strides. */
static SsIntelStride known(const SsIrOp *op, gint64 elements)
{
    return elements >= 0 && elements <= G_MAXINT32 ? (SsIntelStride){.elements = elements} : lost_at(op);
}

static SsIntelStride of_sum(const SsIrOp *op, SsIntelStride a, SsIntelStride b)
{
    gboolean subtracts = ss_op_is(op, SS_ARITH_SUBI);
    if (is_known(a) && is_known(b))
        return known(op, subtracts ? a.elements - b.elements : a.elements + b.elements);
    if (is_irregular(b))
        return b;
    if (subtracts && is_known(a))
        return lost_at(op);
    SsIntelStride sum = is_known(a) ? b : a;
    sum.is_factor &= a.elements == 0 || b.elements == 0;
    return sum;
}

/* `stride` times a number that is the same along the axis. */
static SsIntelStride scale(const SsIntelModel *model, const SsIrOp *op, SsIntelStride stride,
                           const SsIrValue *factor)
{
    gint64 number;
    if (stride.elements == 0)
        return stride;
    if (!is_known(stride)) {
        stride.is_factor = FALSE;
        return stride;
    }
    if (ss_intel_constant(model, factor, &number))
        return known(op, stride.elements * CLAMP(number, -1, G_MAXUINT32));

    const SsIrValue *scalar = model->spellings[factor->id].core;
    if (scalar->type->is_shaped)
        return lost_at(op);
    if (model->options.has_constant_pitches)
        return known(op, GOOD_PITCH);
    return (SsIntelStride){SS_UNKNOWN_STRIDE, op, scalar, stride.elements == 1};
}

static SsIntelStride of_product(const SsIntelModel *model, const SsIrOp *op, SsIntelStride a, SsIntelStride b)
{
    if (b.elements == 0)
        return scale(model, op, a, ss_op_operand(op, 1));
    if (a.elements == 0)
        return scale(model, op, b, ss_op_operand(op, 0));
    return lost_at(op);
}

static SsIntelStride of_quotient(const SsIntelModel *model, const SsIrOp *op, SsIntelStride a)
{
    gint64 divisor;
    if (!is_known(a) || !ss_intel_constant(model, ss_op_operand(op, 1), &divisor) || divisor <= 0)
        return lost_at(op);
    return a.elements % divisor == 0 ? known(op, a.elements / divisor) : lost_at(op);
}

/* A stride survives if the whole axis lies between two multiples of the modulus. */
static SsIntelStride of_remainder(const SsIntelModel *model, const SsIrOp *op, guint axis, SsIntelStride a,
                                  SsIntelStride b)
{
    gint64 modulus;
    if (model->options.drops_wraps || (a.elements == 0 && b.elements == 0))
        return a;
    if (!is_known(a) || !ss_intel_constant(model, ss_op_operand(op, 1), &modulus) || modulus <= 0)
        return lost_at(op);
    const SsTritonInfo *dividend = ss_triton_info(model->axes, ss_op_operand(op, 0));
    gint64 span = a.elements * (ss_value_extent(ss_op_result(op), axis) - 1);
    return span < ss_gcd(ss_triton_axis(dividend, axis).divisibility, modulus) ? a : lost_at(op);
}

static SsIntelStride of_input(const SsIntelModel *model, const SsIrValue *value, guint index, guint axis)
{
    SsIrValues inputs = ss_value_node(model->graph, value)->inputs;
    return index < inputs.length ? ss_intel_stride(model, inputs.items[index], axis) : lost_at(value->op);
}

static SsIntelStride of_op(const SsIntelModel *model, const SsIrValue *value, guint axis)
{
    const SsIrOp *op = value->op;
    int source = ss_op_source_axis(op, axis);
    gint64 number;
    if (source < 0 || ss_intel_constant(model, value, &number))
        return known(op, 0);

    SsIntelStride a = of_input(model, value, 0, source);
    SsIntelStride b = of_input(model, value, 1, source);
    switch (ss_value_kind(value)) {
    case SS_TT_MAKE_RANGE:
        return known(op, 1);
    case SS_TT_EXPAND_DIMS:
    case SS_TT_BROADCAST:
    case SS_TT_TRANS:
    case SS_TT_BITCAST:
    case SS_ARITH_EXTSI:
    case SS_ARITH_EXTUI:
    case SS_ARITH_TRUNCI:
    case SS_ARITH_INDEX_CAST:
        return a;
    case SS_TT_ADDPTR:
    case SS_ARITH_ADDI:
    case SS_ARITH_SUBI:
        return of_sum(op, a, b);
    case SS_ARITH_MULI:
        return of_product(model, op, a, b);
    case SS_ARITH_DIVSI:
    case SS_ARITH_DIVUI:
        return of_quotient(model, op, a);
    case SS_ARITH_REMSI:
    case SS_ARITH_REMUI:
        return of_remainder(model, op, axis, a, b);
    default:
        return lost_at(op);
    }
}

/* `tl.max_contiguous` over a whole axis gives it stride 1. A sum that is rebuilt has lost its hint. */
static gboolean is_hinted_contiguous(const SsIntelModel *model, const SsIrValue *value, guint axis)
{
    if (value->is_argument || !ss_op_has_attribute(value->op, "tt.contiguity"))
        return FALSE;
    SsTritonAxis hinted = ss_triton_axis(ss_triton_info(model->pointer_axes, value), axis);
    return hinted.contiguity >= ss_value_extent(value, axis);
}

/* Says whether `stride` changed. */
static gboolean join_into(SsIntelStride *stride, SsIntelStride other, const SsIrOp *op)
{
    SsIntelStride old = *stride;
    if (is_irregular(old) || (is_known(old) && old.elements == other.elements))
        return FALSE;
    if (is_known(old) && is_known(other))
        *stride = lost_at(op);
    else if (is_known(old) || is_irregular(other))
        *stride = other;
    stride->is_factor = old.is_factor && other.is_factor && old.factor == other.factor;
    return is_known(old) || is_irregular(other) || stride->is_factor != old.is_factor;
}

static gboolean record(SsIntelModel *model, const SsIrValue *value, const SsIntelStride *strides)
{
    guint rank = value->type->rank;
    if (!model->strides[value->id]) {
        model->strides[value->id] = ss_arena_copy(model->arena, strides, rank * sizeof *strides);
        return TRUE;
    }
    gboolean is_changed = FALSE;
    for (guint axis = 0; axis < rank; axis++)
        is_changed |= join_into(&model->strides[value->id][axis], strides[axis], value->op);
    return is_changed;
}

static gboolean update(void *data, const SsIrValue *value)
{
    SsIntelModel *model = data;
    const SsValueNode *node = ss_value_node(model->graph, value);
    if (!value->type->rank)
        return FALSE;
    if (node->is_merge && !ss_value_is_parameter(value)) {
        gboolean is_changed = FALSE;
        SS_EACH (input, node->inputs)
            if (model->strides[(*input)->id] && (*input)->type->rank == value->type->rank)
                is_changed |= record(model, value, model->strides[(*input)->id]);
        return is_changed;
    }

    SsIntelStride strides[SS_MAX_RANK];
    for (guint axis = 0; axis < value->type->rank; axis++) {
        strides[axis] = of_op(model, value, axis);
        if (!is_known(strides[axis]) && is_hinted_contiguous(model, value, axis))
            strides[axis] = known(value->op, 1);
    }
    return record(model, value, strides);
}

void ss_intel_find_strides(SsIntelModel *model)
{
    model->strides = SS_NEW_ARRAY(model->arena, SsIntelStride *, model->graph->module->values.length);
    ss_value_graph_solve(model->graph, update, model);
}
