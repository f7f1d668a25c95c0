/* Loops, branches, calls, and ops that only test or wait. */
#include "engine/interpreter/ops.h"

/* An operand that steers a loop or a jump. The invocations of a workgroup must agree on it. */
static gint64 steering(SsMachine *machine, const SsInstruction *instruction, guint index)
{
    const SsTensor *operand = SS_IN(instruction, index);
    for (guint i = 0; i < operand->count; i++) {
        ss_machine_steer(machine, instruction, operand->taints[i]);
        if (operand->lanes[i] != operand->lanes[0])
            ss_machine_report(machine, instruction->op, SS_LIMIT_OP, 0);
    }
    return operand->lanes[0];
}

static gboolean decide(SsMachine *machine, const SsInstruction *instruction)
{
    return steering(machine, instruction, 0) != 0;
}

/* Runs a region, and passes what it yields to `to`. */
static void execute_into(SsMachine *machine, const SsInstruction *instruction, SsBlock *entry, SsTensors to)
{
    const SsInstruction *yield = ss_machine_execute_region(machine, entry);
    if (yield)
        ss_machine_pass(machine, instruction, to, yield->in);
}

gboolean ss_prepare_for(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    instruction->mode = ss_op_has_attribute(instruction->op, "unsignedCmp");
    return SS_IN(instruction, 0)->count == 1;
}

void ss_execute_for(SsMachine *machine, SsInstruction *instruction)
{
    enum { LOWER, UPPER, STEP, BOUNDS };
    SsBlock *body = instruction->blocks.items[0];
    SsTensor *counter = body->arguments.items[0];
    SsTensors carried = ss_tensors_from(body->arguments, 1);
    guint bits = counter->type->bits;
    __int128 bounds[BOUNDS];
    for (guint i = 0; i < BOUNDS; i++) {
        gint64 lane = steering(machine, instruction, i);
        bounds[i] = instruction->mode ? (__int128)ss_zero_extend(lane, bits) : lane;
    }
    if (bounds[STEP] <= 0)
        ss_machine_report(machine, instruction->op, SS_FAULT_STEP, (gint64)bounds[STEP]);
    ss_machine_pass(machine, instruction, carried, ss_tensors_from(instruction->in, BOUNDS));
    for (__int128 at = bounds[LOWER]; at < bounds[UPPER] && !machine->stop.kind; at += bounds[STEP]) {
        for (guint i = 0; i < counter->count; i++)
            counter->lanes[i] = ss_sign_extend((guint64)at, bits);
        execute_into(machine, instruction, body, carried);
    }
    ss_machine_pass(machine, instruction, instruction->out, carried);
}

void ss_execute_while(SsMachine *machine, SsInstruction *instruction)
{
    SsBlock *test = instruction->blocks.items[0];
    SsBlock *body = instruction->blocks.items[1];
    ss_machine_pass(machine, instruction, test->arguments, instruction->in);
    for (const SsInstruction *condition; (condition = ss_machine_execute_region(machine, test));) {
        gboolean goes_on = decide(machine, condition);
        ss_machine_pass(machine, instruction, goes_on ? body->arguments : instruction->out,
                        ss_tensors_from(condition->in, 1));
        if (!goes_on)
            return;
        execute_into(machine, instruction, body, test->arguments);
    }
}

void ss_execute_if(SsMachine *machine, SsInstruction *instruction)
{
    SsBlock *branch = instruction->blocks.items[decide(machine, instruction) ? 0 : 1];
    if (branch)
        execute_into(machine, instruction, branch, instruction->out);
}

gboolean ss_prepare_call(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    return instruction->blocks.length == 1 && instruction->blocks.items[0];
}

void ss_execute_call(SsMachine *machine, SsInstruction *instruction)
{
    SsBlock *entry = instruction->blocks.items[0];
    ss_machine_pass(machine, instruction, entry->arguments, instruction->in);
    execute_into(machine, instruction, entry, instruction->out);
}

static void jump(SsMachine *machine, const SsInstruction *instruction, guint successor, guint first_operand)
{
    SsBlock *target = instruction->blocks.items[successor];
    ss_machine_pass(machine, instruction, target->arguments,
                    ss_tensors_slice(instruction->in, first_operand, target->arguments.length));
    machine->jump = target;
}

void ss_execute_branch(SsMachine *machine, SsInstruction *instruction)
{
    jump(machine, instruction, 0, 0);
}

void ss_execute_conditional_branch(SsMachine *machine, SsInstruction *instruction)
{
    if (decide(machine, instruction))
        jump(machine, instruction, 0, 1);
    else
        jump(machine, instruction, 1, 1 + instruction->blocks.items[0]->arguments.length);
}

static void require(SsMachine *machine, const SsInstruction *instruction, SsIncidentKind otherwise)
{
    const SsTensor *condition = SS_IN(instruction, 0);
    for (guint i = 0; i < condition->count; i++)
        if (!condition->lanes[i] && !(condition->taints[i] & SS_TAINT_UNKNOWN))
            ss_machine_report(machine, instruction->op, otherwise, 0);
}

void ss_execute_assume(SsMachine *machine, SsInstruction *instruction)
{
    ss_machine_steer(machine, instruction, SS_IN(instruction, 0)->taints[0] & SS_TAINT_OVERFLOW);
    require(machine, instruction, SS_FAULT_ASSUMPTION);
}

void ss_execute_assert(SsMachine *machine, SsInstruction *instruction)
{
    require(machine, instruction, SS_FAULT_ASSERTION);
}
