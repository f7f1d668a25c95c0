/* Pointers, and accesses through tensors of them. */
#include "engine/interpreter/ops.h"

typedef struct {
    const SsTensor *value, *mask, *other, *expected; /* any may be NULL */
} Operands;

/* An i1 offset counts as 0 or -1, like any other signed integer. */
gint64 ss_lane_add_offset(SsLane *lane, gint64 pointer, gint64 offset)
{
    return (gint64)(pointer +
                    (guint64)offset * ss_type_element_bytes(SS_OUT(lane->instruction)->type->pointee));
}

static const SsTensor *named_operand(const SsMachine *machine, const SsInstruction *instruction,
                                     const char *name)
{
    const SsIrValue *operand = ss_op_named_operand(instruction->op, name);
    return operand ? machine->tensors[operand->id] : NULL;
}

static SsDirection direction_of(const SsIrOp *op)
{
    if (SS_OP_IS_ANY(op, SS_TT_LOAD, SS_TT_ATOMIC_LOAD, SS_TT_ATOMIC_POLL))
        return SS_LOAD;
    return ss_op_is(op, SS_TT_STORE) ? SS_STORE : SS_ATOMIC;
}

static gint64 update_of(const SsIrOp *op)
{
    if (ss_op_is(op, SS_TT_ATOMIC_CAS))
        return SS_UPDATE_COMPARE_EXCHANGE;
    return ss_op_is(op, SS_TT_ATOMIC_STORE) ? SS_UPDATE_EXCHANGE : ss_op_integer(op, "atomic_rmw_op", 0);
}

/* For an atomic, the mode gets its SsUpdate. */
gboolean ss_prepare_access(SsMachine *machine, SsInstruction *instruction)
{
    const SsIrOp *op = instruction->op;
    gboolean is_load = SS_OP_IS_ANY(op, SS_TT_LOAD, SS_TT_ATOMIC_LOAD);
    if (SS_IN(instruction, 0)->type->kind == SS_TYPE_BLOCK_POINTER)
        return ss_instruction_adopt(machine, instruction,
                                    is_load ? &ss_block_pointer_load : &ss_block_pointer_store);
    Operands *operands = instruction->plan = SS_NEW(machine->arena, Operands);
    *operands = (Operands){
        named_operand(machine, instruction, "value"), named_operand(machine, instruction, "mask"),
        named_operand(machine, instruction, "other"), named_operand(machine, instruction, "expected")};
    const SsTensor *tile = is_load ? SS_OUT(instruction) : operands->value;
    if (!tile)
        return FALSE;
    ss_prepare_footprint(machine, instruction, direction_of(op), tile);
    if (ss_op_is(op, SS_TT_ATOMIC_POLL))
        return TRUE; /* its shapes have been verified */
    instruction->mode = update_of(op);
    gboolean fits = instruction->footprint->direction != SS_ATOMIC ||
                    (instruction->mode >= SS_UPDATE_AND && instruction->mode <= SS_UPDATE_COMPARE_EXCHANGE);
    SS_EACH (result, instruction->out)
        fits &= (*result)->count == tile->count;
    SS_EACH (operand, instruction->in)
        fits &= (*operand)->count == tile->count;
    return fits && tile->count;
}

/* Programs run one after another, so a value that is not there now never comes. */
static void compare_polled(SsMachine *machine, SsInstruction *instruction, const SsTensor *awaited)
{
    const SsFootprint *footprint = instruction->footprint;
    SsTensor *result = SS_OUT(instruction);
    gboolean has_timeout = ss_op_named_operand(instruction->op, "timeout") != NULL;
    for (guint i = 0; i < footprint->count && !machine->stop.kind; i++) {
        SsMemoryCell cell = ss_memory_read(machine->memory, footprint->addresses[i], footprint->bytes);
        result->lanes[i] = -(ss_sign_extend(cell.bits, awaited->type->bits) == awaited->lanes[i]);
        result->taints[i] |= awaited->taints[i];
        if (!result->lanes[i] && !has_timeout)
            ss_machine_report(machine, instruction->op, SS_LIMIT_WORK, 0);
    }
}

void ss_execute_access(SsMachine *machine, SsInstruction *instruction)
{
    const Operands *operands = instruction->plan;
    const SsTensor *pointers = SS_IN(instruction, 0);
    const SsTensor *mask = operands->mask;
    SsFootprint *footprint = instruction->footprint;
    footprint->taints = 0;
    for (guint i = 0; i < footprint->count; i++) {
        footprint->addresses[i] = pointers->lanes[i];
        footprint->active[i] = !mask || mask->lanes[i];
        footprint->taints |= (mask ? mask->taints[i] : 0) | (footprint->active[i] ? pointers->taints[i] : 0);
    }
    if (footprint->direction == SS_LOAD)
        ss_access_load(machine, instruction, operands->other, SS_FILL_UNDEFINED);
    else if (footprint->direction == SS_STORE)
        ss_access_store(machine, instruction, operands->value);
    else
        ss_access_update(machine, instruction, instruction->mode, operands->value, operands->expected);
    if (ss_op_is(instruction->op, SS_TT_ATOMIC_POLL))
        compare_polled(machine, instruction, operands->value);
}
