#include "engine/interpreter/workgroup.h"

#include <math.h>

#include "engine/interpreter/ops.h"

enum { MOST_INVOCATIONS = 1024, MOST_LANES = 1 << 26, COST_OF_AN_INVOCATION = 4, LANES_MOVED_FOR_ONE = 8 };

/* Of the largest float that a program stores. A sum in 16 bits loses much, in either order. */
#define ROUNDING_TOLERANCE (1.0 / 1024)
#define NARROW_ROUNDING_TOLERANCE (1.0 / 8)

static gboolean works_on_lanes(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_GPU_LANE_ID, SS_GPU_SHUFFLE, SS_GPU_SUBGROUP_ID, SS_LLVM_INT_TO_PTR,
                        SS_LLVM_LOAD, SS_LLVM_STORE, SS_XEVM_BLOCK_LOAD_2D, SS_XEVM_BLOCK_PREFETCH_2D,
                        SS_XEVM_BLOCK_STORE_2D, SS_XEVM_MMA);
}

SsWorkgroup *ss_workgroup_new(SsArena *arena, const SsIrOp *kernel)
{
    gboolean has_lanes = FALSE;
    gboolean has_subgroups = FALSE;
    /* What it calls is beside it. */
    SsIrOps ops =
        ss_op_is(kernel, SS_GPU_FUNC) ? ss_op_descendants(arena, ss_op_parent(kernel)) : (SsIrOps){0};
    SS_EACH (op, ops) {
        has_lanes |= works_on_lanes(*op);
        has_subgroups |= ss_op_is(*op, SS_GPU_SUBGROUP_ID);
    }
    gint64 size[SS_GRID_AXES] = {has_subgroups ? 0 : SS_LANES, 1, 1};
    ss_attribute_integers(ss_op_attribute(kernel, "known_block_size"), size, SS_GRID_AXES);
    if (!has_lanes || size[0] <= 0 || size[0] > MOST_INVOCATIONS || size[0] % SS_LANES || size[1] != 1 ||
        size[2] != 1)
        return NULL;
    SsWorkgroup *workgroup = SS_NEW(arena, SsWorkgroup);
    workgroup->invocations = size[0];
    workgroup->active = memset(SS_NEW_ARRAY(arena, guint8, size[0]), TRUE, size[0]);
    workgroup->written =
        ss_arena_adopt(arena, g_array_new(FALSE, FALSE, sizeof(guint64)), (GDestroyNotify)g_array_unref);
    return workgroup;
}

static void repeat_first(SsTensor *tensor, guint invocations)
{
    guint count = tensor->count / invocations;
    for (guint i = count; i < tensor->count; i++)
        ss_lane_copy(tensor, i, tensor, i - count);
}

static void widen_tensor(SsArena *arena, SsTensor *tensor, guint invocations)
{
    SsTensor narrow = *tensor;
    tensor->count *= invocations;
    tensor->lanes = SS_NEW_ARRAY(arena, gint64, tensor->count);
    tensor->taints = SS_NEW_ARRAY(arena, guint8, tensor->count);
    if (tensor->next_lanes) {
        tensor->next_lanes = SS_NEW_ARRAY(arena, gint64, tensor->count);
        tensor->next_taints = SS_NEW_ARRAY(arena, guint8, tensor->count);
    }
    for (guint i = 0; i < narrow.count; i++)
        ss_lane_copy(tensor, i, &narrow, i);
    repeat_first(tensor, invocations);
}

static void look_at(SsTensors views, SsTensors all, guint invocation)
{
    for (guint i = 0; i < views.length; i++) {
        SsTensor *view = views.items[i];
        view->lanes = all.items[i]->lanes + (gsize)invocation * view->count;
        view->taints = all.items[i]->taints + (gsize)invocation * view->count;
    }
}

/* The plan is the instruction as it was decoded, on views of one invocation's values. */
static void execute_in_turn(SsMachine *machine, SsInstruction *instruction)
{
    SsInstruction *own = instruction->plan;
    for (guint invocation = 0; invocation < machine->workgroup->invocations; invocation++) {
        if (!machine->workgroup->active[invocation])
            continue;
        look_at(own->in, instruction->in, invocation);
        look_at(own->out, instruction->out, invocation);
        own->rule->execute(machine, own);
    }
}

static SsTensors views_of(SsArena *arena, SsTensors tensors)
{
    SsTensors views = {0};
    SS_EACH (tensor, tensors)
        SS_APPEND(arena, views, ss_arena_copy(arena, *tensor, sizeof **tensor));
    return views;
}

static void execute_branch(SsMachine *machine, SsInstruction *instruction, guint branch, guint8 *active)
{
    SsWorkgroup *workgroup = machine->workgroup;
    guint8 *outer = workgroup->active;
    const SsTensor *condition = SS_IN(instruction, 0);
    gboolean is_taken = FALSE;
    for (guint i = 0; i < workgroup->invocations; i++) {
        active[i] = outer[i] && (condition->lanes[i] == 0) == branch;
        is_taken |= active[i];
        if (active[i] && condition->taints[i])
            ss_machine_steer(machine, instruction, condition->taints[i]);
    }
    if (!is_taken || !instruction->blocks.items[branch])
        return;
    workgroup->active = active;
    const SsInstruction *yield = ss_machine_execute_region(machine, instruction->blocks.items[branch]);
    workgroup->active = outer;
    for (guint k = 0; yield && k < instruction->out.length; k++) {
        SsTensor *result = instruction->out.items[k];
        guint count = result->count / workgroup->invocations;
        for (guint i = 0; i < result->count; i++)
            if (active[i / count])
                ss_lane_copy(result, i, SS_IN(yield, k), i);
    }
}

/* Each invocation takes its own branch. */
static void execute_divergent_if(SsMachine *machine, SsInstruction *instruction)
{
    for (guint branch = 0; branch < 2; branch++)
        execute_branch(machine, instruction, branch, instruction->plan);
}

/* Whether its handler can take the values of all invocations at once. */
static gboolean takes_all(const SsInstruction *instruction)
{
    const SsIrOp *op = instruction->op;
    if (ss_op_is(op, SS_ARITH_SELECT))
        return SS_IN(instruction, 0)->count == SS_OUT(instruction)->count;
    return works_on_lanes(op) || (op->traits & SS_TRAIT_ELEMENTWISE) || instruction->blocks.length ||
           instruction->rule->execute == ss_execute_nothing || instruction->rule->execute == ss_execute_copy;
}

static void widen_instruction(SsMachine *machine, SsInstruction *instruction)
{
    static const SsOpRule IN_TURN = {.execute = execute_in_turn};
    static const SsOpRule DIVERGENT_IF = {.execute = execute_divergent_if};
    guint invocations = machine->workgroup->invocations;
    gint64 count = instruction->out.length ? SS_OUT(instruction)->count : 0;
    /* XeGPU's ops mean something else for a subgroup than for a lane. */
    if (instruction->op->dialect == SS_DIALECT_XEGPU && !machine->refusal.kind)
        machine->refusal = (SsIncident){.kind = SS_LIMIT_OP, .op = instruction->op};
    if (ss_op_is(instruction->op, SS_SCF_IF)) {
        instruction->rule = &DIVERGENT_IF;
        instruction->plan = SS_NEW_ARRAY(machine->arena, guint8, invocations);
    } else if (!takes_all(instruction)) {
        SsInstruction *own = ss_arena_copy(machine->arena, instruction, sizeof *instruction);
        own->in = views_of(machine->arena, own->in);
        own->out = views_of(machine->arena, own->out);
        instruction->rule = &IN_TURN;
        instruction->plan = own;
        count = COST_OF_AN_INVOCATION + count / LANES_MOVED_FOR_ONE;
    }
    if (instruction->rule->execute != ss_execute_nothing)
        instruction->cost += count * (invocations - 1);
}

void ss_workgroup_widen(SsMachine *machine)
{
    guint invocations = machine->workgroup->invocations;
    guint values = machine->kernel->module->values.length;
    gint64 lanes = 0;
    for (guint id = 0; id < values; id++)
        lanes += machine->tensors[id] ? (gint64)machine->tensors[id]->count * invocations : 0;
    if (lanes > MOST_LANES && !machine->refusal.kind)
        machine->refusal = (SsIncident){.kind = SS_LIMIT_SIZE, .op = machine->kernel};
    SS_EACH (argument, machine->entry->arguments)
        if ((*argument)->count != 1 && !machine->refusal.kind)
            machine->refusal = (SsIncident){.kind = SS_LIMIT_OP, .op = machine->kernel};
    if (machine->refusal.kind)
        return;
    SS_EACH (instruction, machine->instructions)
        widen_instruction(machine, *instruction);
    machine->workgroup->arguments = machine->entry->arguments;
    machine->entry->arguments = views_of(machine->arena, machine->entry->arguments);
    for (guint id = 0; id < values; id++)
        if (machine->tensors[id])
            widen_tensor(machine->arena, machine->tensors[id], invocations);
}

void ss_workgroup_start(SsMachine *machine)
{
    SsWorkgroup *workgroup = machine->workgroup;
    g_array_set_size(workgroup->written, 0);
    for (guint i = 0; i < workgroup->arguments.length; i++) {
        ss_lane_copy(workgroup->arguments.items[i], 0, machine->entry->arguments.items[i], 0);
        repeat_first(workgroup->arguments.items[i], workgroup->invocations);
    }
}

void ss_workgroup_store(SsMachine *machine, SsInstruction *instruction, const SsTensor *value)
{
    const SsFootprint *footprint = instruction->footprint;
    ss_access_store(machine, instruction, value);
    for (guint i = 0; i < footprint->count; i++)
        if (footprint->active[i])
            g_array_append_val(machine->workgroup->written, footprint->addresses[i]);
}

/* 0 if nothing depends on the order of lanes. */
static double tolerance_of(const SsMachine *machine)
{
    double tolerance = 0;
    SS_EACH (instruction, machine->instructions) {
        const SsIrOp *op = (*instruction)->op;
        gboolean is_dot = SS_OP_IS_ANY(op, SS_TT_DOT, SS_XEGPU_DPAS, SS_VECTOR_CONTRACT);
        gboolean is_fold = SS_OP_IS_ANY(op, SS_TT_REDUCE, SS_TT_SCAN, SS_VECTOR_REDUCTION,
                                        SS_VECTOR_MULTI_REDUCTION, SS_VECTOR_SCAN);
        if (!(is_dot || is_fold) || !SS_OUT(*instruction)->format)
            continue;
        gboolean is_narrow = SS_OUT(*instruction)->type->bits <= 16;
        tolerance = fmax(tolerance, is_narrow ? NARROW_ROUNDING_TOLERANCE : ROUNDING_TOLERANCE);
    }
    return tolerance;
}

/* NaN unless there is a defined float at that address. */
static double float_at(SsMachine *machine, guint64 address, gint64 flipped_bits)
{
    const SsLaunchArgument *buffer = ss_launch_buffer_at(machine->launch, address);
    if (!buffer || !buffer->format || address % ss_type_element_bytes(buffer->element))
        return NAN;
    SsMemoryCell cell = ss_memory_peek(machine->memory, address, ss_type_element_bytes(buffer->element));
    return cell.is_undefined ? NAN
                             : ss_float_decode(buffer->format, ss_sign_extend(cell.bits ^ flipped_bits,
                                                                              buffer->element->bits));
}

void ss_workgroup_forgive_rounding(SsMachine *before, SsMachine *after)
{
    if (!after->workgroup)
        return;
    GArray *written = after->workgroup->written;
    double tolerance = tolerance_of(before);
    guint count = tolerance > 0 ? written->len : 0;
    double largest = 0;
    for (guint i = 0; i < count; i++) {
        double expected = float_at(before, g_array_index(written, guint64, i), 0);
        largest = isfinite(expected) ? fmax(largest, fabs(expected)) : largest;
    }
    for (guint i = 0; i < count; i++) {
        guint64 address = g_array_index(written, guint64, i);
        double expected = float_at(before, address, 0);
        double last_place = fabs(float_at(before, address, 1) - expected);
        if (!(fabs(float_at(after, address, 0) - expected) <= last_place + largest * tolerance))
            continue;
        guint bytes = ss_type_element_bytes(ss_launch_buffer_at(before->launch, address)->element);
        ss_memory_begin_store(after->memory);
        ss_memory_write(after->memory, address, bytes, ss_memory_peek(before->memory, address, bytes));
    }
    g_array_set_size(written, 0);
}
