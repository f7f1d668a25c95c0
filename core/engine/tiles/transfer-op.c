/* The copies, buffer ops and prefetches of the GPU dialects. Their syntax changes with every release, so
 * their operands are told by type and order, which do not. */
#include "engine/tiles/access.h"

static gboolean is_index(const SsType *type)
{
    return type->kind == SS_TYPE_INTEGER && !ss_type_is_boolean(type);
}

/* FALSE unless there is one for each axis, or a tensor of them as a gather has. */
static gboolean find_indices(SsIrAccess *access, guint first)
{
    const SsIrOp *op = access->op;
    guint rank = access->pointer->type->pointee->rank;
    for (guint i = first; i < ss_op_operand_count(op) && access->indices.length < rank; i++) {
        SsIrValue *index = ss_op_operand(op, i);
        if (!is_index(index->type) || index->type->is_shaped) {
            access->indices.length = 0;
            return is_index(index->type);
        }
        SS_APPEND(op->module->arena, access->indices, index);
    }
    return access->indices.length == rank;
}

static void find_lanes(SsIrAccess *access, guint first)
{
    const SsIrOp *op = access->op;
    guint count = ss_op_operand_count(op);
    SsIrValue *next = first < count ? ss_op_operand(op, first) : NULL;
    if (!access->pointer->type->is_shaped && next && is_index(next->type) && next->type->is_shaped) {
        access->offsets = next;
        access->form = SS_FORM_POINTERS;
    }
    const SsType *lanes = ss_access_varying(access)->type;
    access->data = ss_type_with_element(op->module->types, lanes, access->pointer->type->pointee);
    for (guint i = first; i < count && !access->mask; i++) {
        SsIrValue *operand = ss_op_operand(op, i);
        if (ss_type_is_boolean(operand->type) && ss_type_same_shape(operand->type, lanes))
            access->mask = operand;
    }
}

gboolean ss_op_as_transfer(SsIrOp *op, SsIrAccess *access)
{
    if (!(op->traits & (SS_TRAIT_LOADS | SS_TRAIT_STORES)))
        return FALSE;
    guint place = 0;
    while (place < ss_op_operand_count(op) && !ss_op_operand(op, place)->type->pointee)
        place++;
    if (place == ss_op_operand_count(op) || ss_op_operand(op, place)->type->kind == SS_TYPE_OTHER)
        return FALSE;
    SsIrValue *pointer = ss_op_operand(op, place);
    SsDirection writing = op->traits & SS_TRAIT_LOADS ? SS_ATOMIC : SS_STORE;
    *access = (SsIrAccess){.op = op,
                           .direction = op->traits & SS_TRAIT_STORES ? writing : SS_LOAD,
                           .form = ss_form_of(pointer->type),
                           .pointer = pointer,
                           .data = pointer->type->pointee,
                           .is_lowered = TRUE};
    if (access->form == SS_FORM_DESCRIPTOR)
        return find_indices(access, place + 1);
    if (access->form != SS_FORM_BLOCK_POINTER)
        find_lanes(access, place + 1);
    /* Before Triton 3.3 a descriptor was a plain pointer, and this op's tile is not known from that. */
    return access->data && access->form != SS_FORM_SCALAR;
}
