/* The least and greatest of each integer, by which the compiler folds comparisons and so drops masks and
 * branches. Sources: Range.cpp and FoldTrueCmpIOp.cpp. */
#include "engine/compilers/intel-private.h"

static SsIntelRange between(gint64 least, gint64 greatest)
{
    return (SsIntelRange){TRUE, least, greatest};
}

static SsIntelRange whole_type(const SsType *type)
{
    if (ss_type_is_boolean(type))
        return between(0, 1);
    gint64 greatest = G_MAXINT64 >> (64 - CLAMP(type->bits, 1, 64));
    return between(-greatest - 1, greatest);
}

static SsIntelRange hull(SsIntelRange a, SsIntelRange b)
{
    return between(MIN(a.least, b.least), MAX(a.greatest, b.greatest));
}

/* FALSE if it overflows. */
static gboolean combine(SsOpKind kind, gint64 a, gint64 b, gint64 *number)
{
    switch (kind) {
    case SS_ARITH_ADDI:
        return !__builtin_add_overflow(a, b, number);
    case SS_ARITH_SUBI:
        return !__builtin_sub_overflow(a, b, number);
    case SS_ARITH_MULI:
        return !__builtin_mul_overflow(a, b, number);
    case SS_ARITH_MINSI:
        *number = MIN(a, b);
        return TRUE;
    case SS_ARITH_MAXSI:
        *number = MAX(a, b);
        return TRUE;
    default:
        *number = b > 0 ? a / b : 0;
        return b > 0;
    }
}

/* For ops whose extremes lie at the corners. */
static SsIntelRange over_corners(const SsIrValue *value, SsIntelRange a, SsIntelRange b)
{
    const gint64 lefts[] = {a.least, a.least, a.greatest, a.greatest};
    const gint64 rights[] = {b.least, b.greatest, b.least, b.greatest};
    SsIntelRange range = between(G_MAXINT64, G_MININT64);
    for (guint i = 0; i < G_N_ELEMENTS(lefts); i++) {
        gint64 corner;
        if (!combine(value->op->kind, lefts[i], rights[i], &corner))
            return whole_type(value->type);
        range = hull(range, between(corner, corner));
    }
    return range;
}

static SsIntelRange remainder_of(const SsIrValue *value, SsIntelRange a, SsIntelRange b)
{
    if (b.least <= 0)
        return whole_type(value->type);
    if (a.least >= 0 && a.greatest < b.least)
        return a;
    gboolean may_be_negative = a.least < 0 && ss_op_is(value->op, SS_ARITH_REMSI);
    return between(may_be_negative ? 1 - b.greatest : 0, b.greatest - 1);
}

static SsIntelRange is_less(SsIntelRange a, SsIntelRange b)
{
    return between(a.greatest < b.least, a.least < b.greatest);
}

static SsIntelRange negate(SsIntelRange truth)
{
    return between(!truth.greatest, !truth.least);
}

static SsIntelRange is_equal(SsIntelRange a, SsIntelRange b)
{
    gboolean overlap = a.least <= b.greatest && b.least <= a.greatest;
    gboolean are_points = a.least == a.greatest && b.least == b.greatest;
    return between(overlap && are_points, overlap);
}

static SsIntelRange compare(const SsIrOp *op, SsIntelRange a, SsIntelRange b)
{
    SsPredicate predicate = ss_op_integer(op, "predicate", SS_EQ);
    if (predicate >= SS_ULT && MIN(a.least, b.least) < 0)
        return between(0, 1);
    switch (predicate) {
    case SS_EQ:
        return is_equal(a, b);
    case SS_NE:
        return negate(is_equal(a, b));
    case SS_SLT:
    case SS_ULT:
        return is_less(a, b);
    case SS_SGE:
    case SS_UGE:
        return negate(is_less(a, b));
    case SS_SGT:
    case SS_UGT:
        return is_less(b, a);
    default:
        return negate(is_less(b, a));
    }
}

static SsIntelRange of_logic(const SsIrValue *value, SsIntelRange a, SsIntelRange b)
{
    if (!ss_type_is_boolean(value->type))
        return whole_type(value->type);
    if (ss_op_is(value->op, SS_ARITH_ANDI))
        return between(a.least & b.least, a.greatest & b.greatest);
    return between(a.least | b.least, a.greatest | b.greatest);
}

static SsIntelRange of_op(const SsIrValue *value, const SsIntelRange *inputs)
{
    gint64 number;
    switch (ss_value_kind(value)) {
    case SS_ARITH_CONSTANT:
        return ss_value_literal(value, &number) ? between(number, number) : whole_type(value->type);
    case SS_TT_GET_PROGRAM_ID:
        return between(0, G_MAXINT32 - 1);
    case SS_TT_GET_NUM_PROGRAMS:
        return between(0, G_MAXINT32);
    case SS_TT_MAKE_RANGE:
        return between(ss_op_integer(value->op, "start", 0), ss_op_integer(value->op, "end", 1) - 1);
    case SS_TT_SPLAT:
    case SS_TT_BROADCAST:
    case SS_TT_EXPAND_DIMS:
    case SS_TT_TRANS:
    case SS_TT_RESHAPE:
    case SS_ARITH_EXTSI:
    case SS_ARITH_TRUNCI:
        return inputs[0];
    case SS_ARITH_ADDI:
    case SS_ARITH_SUBI:
    case SS_ARITH_MULI:
    case SS_ARITH_DIVSI:
    case SS_ARITH_MINSI:
    case SS_ARITH_MAXSI:
        return over_corners(value, inputs[0], inputs[1]);
    case SS_ARITH_REMSI:
    case SS_ARITH_REMUI:
        return remainder_of(value, inputs[0], inputs[1]);
    case SS_ARITH_CMPI:
        return compare(value->op, inputs[0], inputs[1]);
    case SS_ARITH_ANDI:
    case SS_ARITH_ORI:
        return of_logic(value, inputs[0], inputs[1]);
    case SS_ARITH_SELECT:
        return hull(inputs[1], inputs[2]);
    default:
        return whole_type(value->type);
    }
}

static SsIntelRange range_of(const SsIntelModel *model, const SsIrValue *value)
{
    const SsValueNode *node = ss_value_node(model->graph, value);
    SsIntelRange whole = whole_type(value->type);
    if (node->is_merge || value->type->kind != SS_TYPE_INTEGER)
        return whole;

    SsIntelRange inputs[SS_AXIS_OPERANDS] = {whole, whole, whole};
    for (guint i = 0; i < MIN(node->inputs.length, SS_AXIS_OPERANDS); i++)
        if (model->ranges[node->inputs.items[i]->id].is_reached)
            inputs[i] = model->ranges[node->inputs.items[i]->id];

    SsIntelRange range = of_op(value, inputs);
    if (ss_value_is_loop_counter(value) && inputs[2].least > 0 && inputs[0].least < inputs[1].greatest)
        range = between(inputs[0].least, inputs[1].greatest - 1);
    gboolean wraps = range.least < whole.least || range.greatest > whole.greatest;
    return wraps ? whole : range;
}

void ss_intel_find_ranges(SsIntelModel *model)
{
    model->ranges = SS_NEW_ARRAY(model->arena, SsIntelRange, model->graph->module->values.length);
    SS_EACH (value, model->graph->values)
        model->ranges[(*value)->id] = range_of(model, *value);
}

gboolean ss_intel_is_dead(const SsIntelModel *model, const SsIrOp *op)
{
    for (const SsIrOp *around = ss_op_parent(op); around; op = around, around = ss_op_parent(op)) {
        gint64 condition;
        if (!ss_op_is(around, SS_SCF_IF) || !ss_intel_constant(model, ss_op_operand(around, 0), &condition))
            continue;
        gboolean is_then = mlirBlockEqual(mlirOperationGetBlock(op->handle), ss_op_entry_block(around, 0));
        if (is_then != (condition != 0))
            return TRUE;
    }
    return FALSE;
}
