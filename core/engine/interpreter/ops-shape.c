/* Ops that move lanes about. Where an op may reorder them, they keep their order. */
#include "engine/interpreter/ops.h"

static gboolean are_halves(SsTensors halves, const SsTensor *whole)
{
    return halves.items[0]->count == halves.items[1]->count && 2 * halves.items[0]->count == whole->count;
}

gboolean ss_plan_concatenation(SsMachine *machine, SsInstruction *instruction)
{
    guint *sources = ss_plan_moves(machine, instruction);
    for (guint i = 0; i < SS_OUT(instruction)->count; i++)
        sources[i] = i;
    return are_halves(instruction->in, SS_OUT(instruction));
}

gboolean ss_plan_join(SsMachine *machine, SsInstruction *instruction)
{
    guint *sources = ss_plan_moves(machine, instruction);
    for (guint i = 0; i < SS_OUT(instruction)->count; i++)
        sources[i] = i / 2 + i % 2 * SS_IN(instruction, 0)->count;
    return are_halves(instruction->in, SS_OUT(instruction));
}

gboolean ss_plan_split(SsMachine *machine, SsInstruction *instruction)
{
    guint *sources = ss_plan_moves(machine, instruction);
    guint half = SS_OUT(instruction)->count;
    for (guint i = 0; i < 2 * half; i++)
        sources[i] = i % half * 2 + i / half;
    return are_halves(instruction->out, SS_IN(instruction, 0));
}

gboolean ss_prepare_gather(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    const SsType *from = SS_IN(instruction, 0)->type;
    const SsType *to = SS_OUT(instruction)->type;
    instruction->mode = ss_op_integer(instruction->op, "axis", -1);
    gboolean fits = instruction->mode >= 0 && instruction->mode < from->rank && from->rank == to->rank &&
                    ss_type_same_shape(to, SS_IN(instruction, 1)->type);
    for (guint axis = 0; fits && axis < to->rank; axis++)
        fits = axis == instruction->mode || from->shape[axis] == to->shape[axis];
    return fits;
}

void ss_execute_gather(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *source = SS_IN(instruction, 0);
    const SsTensor *indices = SS_IN(instruction, 1);
    SsTensor *result = SS_OUT(instruction);
    gint64 steps[SS_MAX_RANK];
    ss_type_steps(source->type, steps);
    gint64 step = steps[instruction->mode];
    gint64 size = source->type->shape[instruction->mode];
    for (guint i = 0; i < result->count; i++) {
        gint64 index = indices->lanes[i];
        gboolean is_inside = index >= 0 && index < size;
        gint64 outer = i / step / result->type->shape[instruction->mode];
        ss_lane_copy(result, i, source, (outer * size + (is_inside ? index : 0)) * step + i % step);
        result->taints[i] |= indices->taints[i] | (is_inside ? 0 : SS_TAINT_UNDEFINED);
    }
}
