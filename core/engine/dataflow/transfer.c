/* Transfer functions for Triton's ops. The shape ops only substitute indices, so they serve every kind of
 * fact. */
#include "engine/dataflow/analysis-private.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"

typedef struct {
    const SsExpr *(*of_op)(SsAnalysis *analysis, const SsIrOp *op);
    const SsExpr *(*of_half)(SsAnalysis *analysis, const SsIrValue *half); /* for two results */
} Transfer;

static const SsExpr *operand(const SsAnalysis *analysis, const SsIrOp *op, guint index)
{
    return ss_fact(analysis, ss_op_operand(op, index));
}

static const SsExpr *result_index(SsAnalysis *analysis, const SsIrOp *op, guint axis)
{
    return ss_index(analysis->pool, axis, ss_op_result(op)->type->shape[axis]);
}

static const SsExpr *transfer_program_query(SsAnalysis *analysis, const SsIrOp *op)
{
    return ss_program_symbol(analysis->pool, ss_op_is(op, SS_TT_GET_PROGRAM_ID),
                             ss_op_integer(op, "axis", 0));
}

static const SsExpr *transfer_make_range(SsAnalysis *analysis, const SsIrOp *op)
{
    return ss_plus(result_index(analysis, op, 0), ss_op_integer(op, "start", 0));
}

static const SsExpr *transfer_unchanged(SsAnalysis *analysis, const SsIrOp *op)
{
    return operand(analysis, op, 0);
}

static const SsExpr *transfer_expand_dims(SsAnalysis *analysis, const SsIrOp *op)
{
    const SsExpr *indices[SS_MAX_RANK];
    gint64 added = ss_op_integer(op, "axis", 0);
    for (guint axis = 0; axis + 1 < ss_op_result(op)->type->rank; axis++)
        indices[axis] = result_index(analysis, op, axis + (axis >= added));
    return ss_reindex(operand(analysis, op, 0), indices);
}

static const SsExpr *transfer_transpose(SsAnalysis *analysis, const SsIrOp *op)
{
    const SsExpr *indices[SS_MAX_RANK];
    gint64 order[SS_MAX_RANK] = {1, 0};
    ss_attribute_integers(ss_op_attribute(op, "order"), order, SS_MAX_RANK);
    for (guint axis = 0; axis < ss_op_result(op)->type->rank; axis++)
        indices[order[axis]] = result_index(analysis, op, axis);
    return ss_reindex(operand(analysis, op, 0), indices);
}

static const SsExpr *transfer_reshape(SsAnalysis *analysis, const SsIrOp *op)
{
    const SsExpr *fact = operand(analysis, op, 0);
    if (ss_op_integer(op, "allow_reorder", 0))
        return fact->axes ? NULL : fact;
    const SsType *from = ss_op_operand(op, 0)->type;
    const SsType *to = ss_op_result(op)->type;
    const SsExpr *flat = ss_constant(analysis->pool, 0);
    for (guint axis = 0; axis < to->rank; axis++)
        flat = ss_add(ss_times(flat, to->shape[axis]), result_index(analysis, op, axis));
    const SsExpr *indices[SS_MAX_RANK];
    gint64 inner = 1;
    for (guint axis = from->rank; axis-- > 0; inner *= from->shape[axis])
        indices[axis] = ss_rem(ss_div_by(flat, inner), ss_constant(analysis->pool, from->shape[axis]));
    return ss_recombine(ss_reindex(fact, indices));
}

static const SsExpr *transfer_join(SsAnalysis *analysis, const SsIrOp *op)
{
    const SsType *type = ss_op_result(op)->type;
    const SsExpr *gain = ss_sub(operand(analysis, op, 1), operand(analysis, op, 0));
    if (ss_op_operand(op, 0)->type->rank + 1 != type->rank ||
        ss_op_operand(op, 0)->type != ss_op_operand(op, 1)->type)
        return NULL;
    if (ss_type_is_boolean(type) || type->shape[type->rank - 1] != 2 ||
        ss_pointer_atom(operand(analysis, op, 0)) != ss_pointer_atom(operand(analysis, op, 1)))
        return ss_equals(gain, 0) ? operand(analysis, op, 0) : NULL;
    return ss_add(operand(analysis, op, 0), ss_mul(gain, result_index(analysis, op, type->rank - 1)));
}

static const SsExpr *transfer_split(SsAnalysis *analysis, const SsIrValue *half)
{
    const SsType *whole = ss_op_operand(half->op, 0)->type;
    const SsExpr *indices[SS_MAX_RANK];
    if (whole->rank != half->type->rank + 1)
        return NULL;
    for (guint axis = 0; axis < half->type->rank; axis++)
        indices[axis] = result_index(analysis, half->op, axis);
    indices[half->type->rank] = ss_constant(analysis->pool, ss_value_index(half));
    return ss_reindex(operand(analysis, half->op, 0), indices);
}

static const SsExpr *transfer_bitcast(SsAnalysis *analysis, const SsIrOp *op)
{
    const SsType *from = ss_op_operand(op, 0)->type;
    const SsType *to = ss_op_result(op)->type;
    return from->kind == to->kind && from->bits == to->bits && !ss_type_is_view(to) ? operand(analysis, op, 0)
                                                                                    : NULL;
}

static const SsExpr *transfer_addptr(SsAnalysis *analysis, const SsIrOp *op)
{
    guint bytes = ss_type_element_bytes(ss_op_result(op)->type->pointee);
    if (ss_type_is_boolean(ss_op_operand(op, 1)->type))
        return NULL;
    return ss_recombine(ss_add(operand(analysis, op, 0), ss_times(operand(analysis, op, 1), bytes)));
}

static const SsExpr *transfer_make_view(SsAnalysis *analysis, const SsIrOp *op)
{
    const SsExpr *fields[SS_VIEW_AXES + 3 * SS_MAX_RANK];
    guint count = SS_VIEW_AXES + 3 * ss_op_result(op)->type->pointee->rank;
    fields[SS_VIEW_BASE] = operand(analysis, op, 0);
    fields[SS_VIEW_PADDING] = ss_constant(analysis->pool, ss_op_integer(op, "padding", SS_PAD_ZERO));
    for (guint i = SS_VIEW_AXES; i < count; i++) {
        guint index = i - SS_VIEW_AXES + 1;
        fields[i] =
            index < ss_op_operand_count(op) ? operand(analysis, op, index) : ss_constant(analysis->pool, 0);
    }
    return ss_atom(analysis->pool, (SsAtom){.kind = SS_ATOM_VIEW, .arguments = {fields, count}});
}

static const SsExpr *transfer_advance(SsAnalysis *analysis, const SsIrOp *op)
{
    const SsAtom *view = ss_as(operand(analysis, op, 0), SS_ATOM_VIEW);
    if (!view)
        return NULL;
    const SsExpr *fields[SS_VIEW_AXES + 3 * SS_MAX_RANK];
    guint first_offset = view->arguments.length - (ss_op_operand_count(op) - 1);
    for (guint i = 0; i < view->arguments.length; i++)
        fields[i] = i < first_offset
                        ? view->arguments.items[i]
                        : ss_add(view->arguments.items[i], operand(analysis, op, 1 + i - first_offset));
    return ss_apply(view, (SsExprs){fields, view->arguments.length});
}

// clang-format off
#define TRANSFER_NONE {0}
#define TRANSFER_TRITON(transfer) {.of_op = transfer}
#define TRANSFER_HALVES(transfer) {.of_half = transfer}
#define TRANSFER_ARITH(...) {.of_op = ss_transfer_arith}
#define SS_OP(kind, name, role, traits, verifier, transfer, ...) [SS_##kind] = TRANSFER_##transfer,
// clang-format on

static const Transfer TRANSFERS[SS_OP_KIND_COUNT] = {
#include "model/op-table.h"
};

const SsExpr *ss_transfer(SsAnalysis *analysis, const SsIrValue *result)
{
    const SsIrOp *op = result->op;
    const Transfer *transfer = &TRANSFERS[op->kind];
    if (op->is_unknown || op->results.length != (transfer->of_half ? 2 : 1))
        return NULL;
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        if (!operand(analysis, op, i))
            return NULL;
    if (transfer->of_half)
        return transfer->of_half(analysis, result);
    return transfer->of_op ? transfer->of_op(analysis, op) : NULL;
}
