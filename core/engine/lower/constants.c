#include "engine/lower/vectors.h"

#include <mlir-c/BuiltinAttributes.h>

/* FALSE unless it is an integer constant that no sum or product of two can overflow. */
static gboolean small_constant(const SsIrValue *value, gint64 *number)
{
    MlirAttribute constant = ss_value_constant(value);
    if (mlirAttributeIsNull(constant) || !mlirAttributeIsAInteger(constant) || value->type->bits < 32 ||
        value->type->bits > 64)
        return FALSE;
    *number = mlirIntegerAttrGetValueInt(constant);
    return *number > G_MININT32 && *number < G_MAXINT32;
}

/* NULL if it does not fold. */
static SsIrValue *folded(SsIrOp *op)
{
    SsBuilder at = {op, op};
    const SsType *type = ss_op_result(op)->type;
    MlirAttribute constant = ss_value_constant(ss_op_operand(op, 0));
    if (SS_OP_IS_ANY(op, SS_VECTOR_BROADCAST, SS_VECTOR_SHAPE_CAST))
        return mlirAttributeIsNull(constant) ? NULL : ss_build_uniform(at, type, constant);
    gint64 x = 0;
    gint64 y = 0;
    if (!small_constant(ss_op_operand(op, 0), &x) || type->bits < 32)
        return NULL;
    if (SS_OP_IS_ANY(op, SS_ARITH_EXTSI, SS_ARITH_INDEX_CAST))
        return ss_build_integer(at, type, x);
    if (type->bits < 64 || !SS_OP_IS_ANY(op, SS_ARITH_ADDI, SS_ARITH_MULI) ||
        !small_constant(ss_op_operand(op, 1), &y))
        return NULL;
    return ss_build_integer(at, type, ss_op_is(op, SS_ARITH_ADDI) ? x + y : x * y);
}

void ss_fold_constants(SsIrOp *function)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps ops = ss_op_descendants(arena, function);
    SS_EACH (op, ops) {
        SsIrValue *constant = (*op)->results.length == 1 && ss_op_operand_count(*op) ? folded(*op) : NULL;
        if (constant) {
            ss_value_replace(ss_op_result(*op), constant);
            ss_op_erase(*op);
        }
    }
    ops = ss_op_descendants(arena, function);
    SS_EACH (op, ops)
        if (ss_op_is(*op, SS_ARITH_CONSTANT) && !ss_value_is_used(ss_op_result(*op)))
            ss_op_erase(*op);
}
