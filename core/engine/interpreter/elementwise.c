/* Running an op lane by lane. */
#include "engine/interpreter/ops.h"

gboolean ss_prepare_elementwise(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    SS_EACH (operand, instruction->in)
        if ((*operand)->count != SS_OUT(instruction)->count)
            return FALSE;
    instruction->mode = ss_op_integer(instruction->op, "predicate", 0);
    return TRUE;
}

void ss_execute_lanes(SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *a = SS_IN(instruction, 0);
    const SsTensor *b = SS_IN(instruction, instruction->in.length - 1);
    SsTensor *result = SS_OUT(instruction);
    SsLaneFunc *function = instruction->rule->function.lane;
    guint bits = result->type->bits;
    SsLane lane = {.machine = machine, .instruction = instruction, .bits = a->type->bits};
    for (guint i = 0; i < result->count; i++) {
        lane.index = i;
        lane.taints = a->taints[i] | b->taints[i];
        result->lanes[i] = ss_sign_extend(function(&lane, a->lanes[i], b->lanes[i]), bits);
        result->taints[i] = lane.taints;
    }
}

void ss_execute_copy(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    ss_tensor_copy(SS_OUT(instruction), SS_IN(instruction, 0));
}

void ss_execute_nothing(G_GNUC_UNUSED SsMachine *machine, G_GNUC_UNUSED SsInstruction *instruction)
{
}
