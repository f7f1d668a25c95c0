#include "engine/tiles/twin.h"

#include "engine/algebra/algebra.h"

/* A guard's branch holds little but its access. */
enum { MOST_OPS = 64 };

static gboolean are_twins(const SsTile *tile, SsIrOp *op)
{
    const SsIrAccess *own = &tile->access;
    SsIrAccess other;
    if (!ss_op_as_access(op, &other) || other.form != SS_FORM_DESCRIPTOR || other.direction != own->direction)
        return FALSE;
    /* Rows that repeat are loaded once, and then broadcast. */
    if (!other.data || ss_type_element_count(other.data) > ss_type_element_count(own->data))
        return FALSE;
    const SsExpr *base = ss_plan_tile(tile->analysis, &other)->base;
    const SsExpr *address = ss_access_address(tile->analysis, own);
    return base && address && ss_pointer_atom(base) && ss_pointer_atom(base) == ss_pointer_atom(address);
}

const SsIrOp *ss_find_guarded_twin(const SsTile *tile)
{
    const SsIrOp *op = tile->access.op;
    const SsIrOp *branch = ss_op_parent(op);
    if (tile->access.form != SS_FORM_POINTERS || !branch || !ss_op_is(branch, SS_SCF_IF))
        return NULL;
    gboolean is_in_then = mlirBlockEqual(mlirOperationGetBlock(op->handle), ss_op_entry_block(branch, 0));
    MlirBlock other = ss_op_entry_block(branch, is_in_then ? 1 : 0);
    if (mlirBlockIsNull(other))
        return NULL;
    guint seen = 0;
    SS_EACH_OP (candidate, op->module, other) {
        if (are_twins(tile, candidate))
            return candidate;
        if (++seen == MOST_OPS)
            break;
    }
    return NULL;
}
