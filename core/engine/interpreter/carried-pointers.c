/* Triton 3.6 verifies block pointers that it then lowers wrongly or not at all. Of one that scf.for or scf.if
 * carries it keeps only the offsets, and scf.while, branches and selects make it fail. */
#include "engine/interpreter/ops.h"

static gboolean is_block_pointer(const SsIrValue *value)
{
    return value->type->kind == SS_TYPE_BLOCK_POINTER;
}

static const SsIrValue *yielded(const SsIrOp *op, guint region, guint index)
{
    return ss_op_operand(ss_block_last_op(op->module, ss_op_entry_block(op, region)), index);
}

/* The value whose base, shape and strides Triton gives to `pointer`. */
static const SsIrValue *origin(const SsIrValue *pointer)
{
    /* In a region that MLIR does not verify, a value can come from itself. */
    for (guint hops = pointer->op->module->values.length; hops > 0; hops--) {
        const SsIrOp *op = pointer->op;
        if (ss_op_is(op, SS_TT_ADVANCE) && !op->is_unknown)
            pointer = ss_op_operand(op, 0);
        else if (ss_op_is(op, SS_SCF_FOR))
            pointer =
                ss_op_operand(op, SS_FOR_CONTROL_OPERANDS + ss_value_index(pointer) - pointer->is_argument);
        else if (ss_op_is(op, SS_SCF_IF))
            pointer = yielded(op, 0, ss_value_index(pointer));
        else
            break;
    }
    return pointer;
}

gboolean ss_op_mishandles_block_pointer(const SsIrOp *op)
{
    gboolean is_loop = ss_op_is(op, SS_SCF_FOR);
    if (is_loop || ss_op_is(op, SS_SCF_IF)) {
        for (guint i = 0; i < op->results.length; i++)
            if (is_block_pointer(op->results.items[i]) &&
                origin(op->results.items[i]) != origin(yielded(op, is_loop ? 0 : 1, i)))
                return TRUE;
        return FALSE;
    }
    gboolean fails =
        SS_OP_IS_ANY(op, SS_SCF_WHILE, SS_SCF_CONDITION, SS_CF_BR, SS_CF_COND_BR, SS_ARITH_SELECT);
    for (guint i = 0; fails && i < ss_op_operand_count(op); i++)
        if (is_block_pointer(ss_op_operand(op, i)))
            return TRUE;
    return FALSE;
}
