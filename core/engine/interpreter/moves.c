/* Running an op that only moves lanes, from a plan that is made once. */
#include "engine/interpreter/ops.h"

guint *ss_plan_moves(SsMachine *machine, SsInstruction *instruction)
{
    return instruction->plan =
               SS_NEW_ARRAY(machine->arena, guint, instruction->out.length * SS_OUT(instruction)->count);
}

void ss_execute_moves(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    const guint *source = instruction->plan;
    const SsTensor *first = SS_IN(instruction, 0);
    SS_EACH (result, instruction->out)
        for (guint i = 0; i < (*result)->count; i++, source++)
            if (*source < first->count)
                ss_lane_copy(*result, i, first, *source);
            else
                ss_lane_copy(*result, i, SS_IN(instruction, 1), *source - first->count);
}

void ss_type_steps(const SsType *type, gint64 steps[SS_MAX_RANK])
{
    gint64 step = 1;
    for (guint axis = type->rank; axis-- > 0; step *= type->shape[axis])
        steps[axis] = step;
}

void ss_plan_strided(SsMachine *machine, SsInstruction *instruction, gint64 first, const gint64 *steps)
{
    const SsTensor *result = SS_OUT(instruction);
    guint *sources = ss_plan_moves(machine, instruction);
    gint64 index[SS_MAX_RANK] = {0};
    for (guint i = 0; i < result->count; i++) {
        sources[i] = first;
        for (guint axis = 0; axis < result->type->rank; axis++)
            sources[i] += index[axis] * steps[axis];
        ss_index_advance(index, result->type->shape, result->type->rank);
    }
}

/* New axes go in front. */
gboolean ss_plan_broadcast(SsMachine *machine, SsInstruction *instruction)
{
    const SsType *from = SS_IN(instruction, 0)->type;
    guint added = SS_OUT(instruction)->type->rank - from->rank;
    gint64 steps[SS_MAX_RANK] = {0};
    ss_type_steps(from, steps + added);
    for (guint axis = 0; axis < from->rank; axis++)
        if (from->shape[axis] == 1)
            steps[added + axis] = 0;
    ss_plan_strided(machine, instruction, 0, steps);
    return TRUE;
}

gboolean ss_plan_transpose(SsMachine *machine, SsInstruction *instruction)
{
    gint64 order[SS_MAX_RANK] = {1, 0};
    const char *name = ss_op_is(instruction->op, SS_TT_TRANS) ? "order" : "permutation";
    ss_attribute_integers(ss_op_attribute(instruction->op, name), order, SS_MAX_RANK);
    gint64 own_steps[SS_MAX_RANK] = {0};
    gint64 steps[SS_MAX_RANK];
    ss_type_steps(SS_IN(instruction, 0)->type, own_steps);
    for (guint axis = 0; axis < SS_MAX_RANK; axis++)
        steps[axis] = own_steps[order[axis]];
    ss_plan_strided(machine, instruction, 0, steps);
    return TRUE;
}
