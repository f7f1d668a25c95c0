#include "engine/interpreter/ops.h"

#include "engine/interpreter/workgroup.h"

void ss_machine_report(SsMachine *machine, const SsIrOp *op, SsIncidentKind kind, gint64 found)
{
    SsIncident *incident = kind < SS_FIRST_FAULT ? &machine->breaches[kind] : &machine->stop;
    if (incident->kind)
        return;
    *incident = (SsIncident){.kind = kind, .op = op, .has_run = TRUE, .found = found};
    memcpy(incident->program, machine->program, sizeof incident->program);
}

void ss_machine_steer(SsMachine *machine, const SsInstruction *instruction, guint8 taints)
{
    if (taints & SS_TAINT_UNDEFINED)
        ss_machine_report(machine, instruction->op, SS_BREACH_UNDEFINED_USE, 0);
    if (taints & (SS_TAINT_OVERFLOW | SS_TAINT_DIVISION) && machine->role == SS_MACHINE_ORIGINAL)
        ss_machine_report(machine, instruction->op,
                          taints & SS_TAINT_DIVISION ? SS_FAULT_DIVISION : SS_FAULT_OVERFLOW, 0);
    if (taints & SS_TAINT_UNKNOWN && !instruction->footprint)
        ss_machine_report(machine, instruction->op, SS_LIMIT_OP, 0);
}

gboolean ss_machine_keep_coverage(SsMachine *machine)
{
    gboolean is_new = FALSE;
    SS_EACH (instruction, machine->instructions) {
        is_new |= ((*instruction)->seen & ~(*instruction)->covered) != 0;
        (*instruction)->covered |= (*instruction)->seen;
    }
    return is_new;
}

void ss_tensor_copy(SsTensor *to, const SsTensor *from)
{
    memmove(to->lanes, from->lanes, to->count * sizeof(gint64));
    memmove(to->taints, from->taints, to->count);
}

static void swap_in_next_lanes(SsTensor *tensor)
{
    SsTensor old = *tensor;
    tensor->lanes = old.next_lanes;
    tensor->taints = old.next_taints;
    tensor->next_lanes = old.lanes;
    tensor->next_taints = old.taints;
}

void ss_machine_pass(SsMachine *machine, const SsInstruction *instruction, SsTensors to, SsTensors from)
{
    gboolean fits = to.length == from.length;
    for (guint i = 0; fits && i < to.length; i++)
        fits = to.items[i]->count == from.items[i]->count;
    if (!fits) {
        ss_machine_report(machine, instruction->op, SS_LIMIT_OP, 0);
        return;
    }
    for (guint i = 0; i < to.length; i++) {
        SsTensor next = *to.items[i];
        if (next.next_lanes) {
            next.lanes = next.next_lanes;
            next.taints = next.next_taints;
        }
        ss_tensor_copy(&next, from.items[i]);
        machine->work_left -= next.count / 8;
    }
    SS_EACH (tensor, to)
        if ((*tensor)->next_lanes)
            swap_in_next_lanes(*tensor);
}

static void run_instruction(SsMachine *machine, SsInstruction *instruction)
{
    machine->work_left -= instruction->cost;
    if (machine->work_left < 0) {
        ss_machine_report(machine, instruction->op, SS_LIMIT_WORK, 0);
        return;
    }
    if (instruction->breach)
        ss_machine_report(machine, instruction->op, instruction->breach, 0);
    instruction->rule->execute(machine, instruction);
    if (instruction->out.length == 1 && SS_OUT(instruction)->count == 1 &&
        SS_OUT(instruction)->type->bits == 1 && !instruction->footprint)
        instruction->seen |= SS_OUT(instruction)->lanes[0] ? SS_SEEN_TRUE : SS_SEEN_FALSE;
    if (machine->observer.ran && !machine->stop.kind)
        machine->observer.ran(machine, instruction, machine->observer.data);
}

const SsInstruction *ss_machine_execute_region(SsMachine *machine, SsBlock *entry)
{
    const SsInstruction *last = NULL;
    for (SsBlock *block = entry; block && !machine->stop.kind; block = g_steal_pointer(&machine->jump)) {
        if (machine->observer.entered)
            machine->observer.entered(machine, block, machine->observer.data);
        for (guint i = 0; i < block->instructions.length && !machine->stop.kind; i++) {
            run_instruction(machine, block->instructions.items[i]);
            last = block->instructions.items[i];
        }
    }
    if (!last)
        ss_machine_report(machine, machine->kernel, SS_LIMIT_OP, 0);
    return machine->stop.kind ? NULL : last;
}

static void bind_argument(SsMachine *machine, const SsLaunchArgument *argument, SsTensor *tensor)
{
    const SsLaunch *launch = machine->launch;
    const SsType *type = argument->parameter->type;
    if (!tensor->count)
        return;
    memset(tensor->taints, 0, tensor->count);
    if (ss_type_is_view(type)) {
        SsView *view = ss_view(tensor);
        *view = (SsView){.base = (gint64)ss_launch_pointer(launch, argument), .padding = SS_FILL_ZERO};
        memcpy(view->shape, argument->shape, sizeof view->shape);
        memcpy(view->strides, argument->strides, sizeof view->strides);
    } else if (type->is_shaped && argument->data.length && !argument->element) {
        memcpy(tensor->lanes, argument->data.items, tensor->count * sizeof(gint64));
    } else if (type->is_shaped) {
        ss_launch_fill_tensor(launch, argument, tensor->lanes);
    } else {
        tensor->lanes[0] = argument->element ? (gint64)ss_launch_pointer(launch, argument) : argument->value;
    }
}

void ss_machine_start(SsMachine *machine, const SsLaunch *launch, gint64 work_limit)
{
    g_clear_pointer(&machine->memory, ss_memory_free);
    machine->launch = launch;
    machine->memory = ss_memory_new(launch);
    machine->work_left = work_limit;
    machine->active_lanes = 0;
    machine->stop = machine->refusal;
    machine->jump = NULL;
    memset(machine->breaches, 0, sizeof machine->breaches);
    SS_EACH (instruction, machine->instructions)
        (*instruction)->seen = 0;
    if (machine->stop.kind)
        return;
    for (guint i = 0; i < launch->arguments.length; i++) {
        const SsLaunchArgument *argument = &launch->arguments.items[i];
        bind_argument(machine, argument, machine->entry->arguments.items[i]);
        if (machine->role == SS_MACHINE_ORIGINAL && argument->parameter->type->kind != SS_TYPE_FLOAT &&
            argument->value % ss_parameter_multiple(argument->parameter) != 0)
            machine->stop =
                (SsIncident){.kind = SS_FAULT_DIVISIBILITY, .op = machine->kernel, .found = argument->value};
    }
    if (machine->workgroup)
        ss_workgroup_start(machine);
}

gboolean ss_machine_run(SsMachine *machine, const gint64 program[SS_GRID_AXES])
{
    memcpy(machine->program, program, sizeof machine->program);
    const SsInstruction *last = ss_machine_execute_region(machine, machine->entry);
    machine->returned = last ? last->in : (SsTensors){0};
    return last != NULL;
}
