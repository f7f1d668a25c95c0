/* Ops that combine lanes: dot, reduce, scan and histogram. All go through their lanes in order. */
#include "engine/interpreter/ops.h"

typedef struct {
    gint64 size; /* of the axis */
    gint64 step; /* between its lanes */
    gboolean is_scan;
    gboolean is_reversed;
} Fold;

gboolean ss_prepare_fold(SsMachine *machine, SsInstruction *instruction)
{
    const SsType *type = SS_IN(instruction, 0)->type;
    gint64 axis = ss_op_integer(instruction->op, "axis", -1);
    guint width = instruction->in.length;
    const SsBlock *combiner = instruction->blocks.length == 1 ? instruction->blocks.items[0] : NULL;
    if (axis < 0 || axis >= type->rank || !combiner || combiner->arguments.length != 2 * width ||
        instruction->out.length != width)
        return FALSE;
    gint64 steps[SS_MAX_RANK];
    ss_type_steps(type, steps);
    Fold *fold = instruction->plan = SS_NEW(machine->arena, Fold);
    *fold = (Fold){type->shape[axis], steps[axis], ss_op_is(instruction->op, SS_TT_SCAN),
                   ss_op_integer(instruction->op, "reverse", 0) != 0};
    gboolean fits = TRUE;
    for (guint k = 0; k < width; k++)
        fits &= ss_type_same_shape(type, SS_IN(instruction, k)->type) &&
                instruction->out.items[k]->count * (fold->is_scan ? 1 : fold->size) ==
                    SS_IN(instruction, k)->count &&
                combiner->arguments.items[k]->count == 1 && combiner->arguments.items[width + k]->count == 1;
    return fits;
}

/* The combiner's first arguments hold the running values. */
static void fold_line(SsMachine *machine, const SsInstruction *instruction, gint64 line)
{
    const Fold *fold = instruction->plan;
    SsBlock *combiner = instruction->blocks.items[0];
    guint width = instruction->in.length;
    SsTensors running = ss_tensors_slice(combiner->arguments, 0, width);
    gint64 first = line / fold->step * fold->step * fold->size + line % fold->step;
    for (gint64 n = 0; n < fold->size; n++) {
        gint64 i = first + (fold->is_reversed ? fold->size - 1 - n : n) * fold->step;
        for (guint k = 0; k < width; k++)
            ss_lane_copy(combiner->arguments.items[n ? width + k : k], 0, SS_IN(instruction, k), i);
        if (n) {
            const SsInstruction *yield = ss_machine_execute_region(machine, combiner);
            if (!yield)
                return;
            ss_machine_pass(machine, instruction, running, yield->in);
        }
        for (guint k = 0; k < width; k++)
            ss_lane_copy(instruction->out.items[k], fold->is_scan ? i : line, running.items[k], 0);
    }
}

void ss_execute_fold(SsMachine *machine, SsInstruction *instruction)
{
    const Fold *fold = instruction->plan;
    for (gint64 line = 0; line < SS_IN(instruction, 0)->count / fold->size && !machine->stop.kind; line++)
        fold_line(machine, instruction, line);
}

gboolean ss_prepare_map(SsMachine *machine, SsInstruction *instruction)
{
    const SsBlock *body = instruction->blocks.length == 1 ? instruction->blocks.items[0] : NULL;
    gboolean fits = body && body->arguments.length == instruction->in.length &&
                    ss_op_integer(instruction->op, "pack", 1) == 1;
    for (guint k = 0; fits && k < body->arguments.length; k++)
        fits = body->arguments.items[k]->count == 1;
    SS_EACH (result, instruction->out)
        fits &= (*result)->count == SS_OUT(instruction)->count;
    return fits && ss_prepare_elementwise(machine, instruction);
}

void ss_execute_map(SsMachine *machine, SsInstruction *instruction)
{
    SsBlock *body = instruction->blocks.items[0];
    for (guint i = 0; i < SS_OUT(instruction)->count; i++) {
        for (guint k = 0; k < instruction->in.length; k++)
            ss_lane_copy(body->arguments.items[k], 0, SS_IN(instruction, k), i);
        const SsInstruction *yield = ss_machine_execute_region(machine, body);
        if (!yield || yield->in.length != instruction->out.length) {
            ss_machine_report(machine, instruction->op, SS_LIMIT_OP, 0);
            return;
        }
        for (guint k = 0; k < instruction->out.length; k++)
            ss_lane_copy(instruction->out.items[k], i, SS_IN(yield, k), 0);
    }
}

gboolean ss_prepare_histogram(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    return SS_IN(instruction, instruction->in.length - 1)->count == SS_IN(instruction, 0)->count;
}

void ss_execute_histogram(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *values = SS_IN(instruction, 0);
    const SsTensor *mask = instruction->in.length > 1 ? SS_IN(instruction, instruction->in.length - 1) : NULL;
    SsTensor *bins = SS_OUT(instruction);
    guint8 taints = 0;
    memset(bins->lanes, 0, bins->count * sizeof(gint64));
    for (guint i = 0; i < values->count; i++) {
        gboolean counts = !mask || mask->lanes[i];
        taints |= (mask ? mask->taints[i] : 0) | (counts ? values->taints[i] : 0);
        if (counts && (guint64)values->lanes[i] < bins->count)
            bins->lanes[values->lanes[i]]++;
    }
    memset(bins->taints, taints, bins->count);
}
