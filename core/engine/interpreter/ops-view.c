/* Block pointers and descriptors, with the descriptor contract of Triton's semantic.py and interpreter.py. */
#include "engine/interpreter/ops.h"

enum { DESCRIPTOR_ALIGNMENT = 16, MAX_DESCRIPTOR_RANK = 5, OFFSET_BITS = 32 };

static const SsType *block_of(const SsTensor *view)
{
    return view->type->pointee;
}

/* Reads `count` scalar operands, and returns their taints. */
static guint8 read_scalars(const SsInstruction *instruction, guint first, guint count, gint64 *numbers)
{
    guint8 taints = 0;
    for (guint i = 0; i < count; i++) {
        numbers[i] = SS_IN(instruction, first + i)->lanes[0];
        taints |= SS_IN(instruction, first + i)->taints[0];
    }
    return taints;
}

void ss_execute_make_view(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    SsTensor *result = SS_OUT(instruction);
    SsView *view = ss_view(result);
    guint rank = block_of(result)->rank;
    view->padding = instruction->mode;
    result->taints[0] =
        read_scalars(instruction, 0, 1, &view->base) | read_scalars(instruction, 1, rank, view->shape) |
        read_scalars(instruction, 1 + rank, rank, view->strides) |
        read_scalars(instruction, 1 + 2 * rank, instruction->in.length - 1 - 2 * rank, view->offsets);
}

void ss_execute_advance(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    SsTensor *result = SS_OUT(instruction);
    gint64 *offsets = ss_view(result)->offsets;
    gint64 steps[SS_MAX_RANK];
    guint rank = block_of(result)->rank;
    ss_tensor_copy(result, SS_IN(instruction, 0));
    result->taints[0] |= read_scalars(instruction, 1, rank, steps);
    for (guint axis = 0; axis < rank; axis++) {
        guint64 sum = (guint64)offsets[axis] + steps[axis];
        offsets[axis] = ss_sign_extend(sum, OFFSET_BITS);
        if (offsets[axis] != (gint64)sum)
            result->taints[0] |= SS_TAINT_OVERFLOW;
    }
}

static gboolean prepare_tile(SsMachine *machine, SsInstruction *instruction, SsDirection direction)
{
    ss_prepare_footprint(machine, instruction, direction,
                         direction == SS_LOAD ? SS_OUT(instruction) : SS_IN(instruction, 1));
    return block_of(SS_IN(instruction, 0)) != NULL;
}

/* The mode gets the checked axes, and above them the padding. */
static gboolean prepare_block_access(SsMachine *machine, SsInstruction *instruction)
{
    gint64 axes[SS_MAX_RANK];
    guint count = ss_attribute_integers(ss_op_attribute(instruction->op, "boundaryCheck"), axes, SS_MAX_RANK);
    gint64 padding = ss_op_integer(instruction->op, "padding", SS_FILL_UNDEFINED);
    if (padding < SS_FILL_UNDEFINED || padding > SS_FILL_NAN)
        return FALSE;
    instruction->mode = padding << SS_MAX_RANK;
    for (guint i = 0; i < count; i++)
        instruction->mode |= 1 << axes[i];
    if (padding && !count)
        instruction->breach = SS_BREACH_UNCHECKED_PADDING;
    return prepare_tile(machine, instruction, instruction->out.length ? SS_LOAD : SS_STORE);
}

static void execute_block_access(SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *pointer = SS_IN(instruction, 0);
    const SsType *block = block_of(pointer);
    ss_footprint_of_view(instruction->footprint, ss_view(pointer), block->rank, block->shape,
                         instruction->mode);
    instruction->footprint->taints = pointer->taints[0];
    if (instruction->out.length)
        ss_access_load(machine, instruction, NULL, instruction->mode >> SS_MAX_RANK);
    else
        ss_access_store(machine, instruction, SS_IN(instruction, 1));
}

static gboolean is_aligned(gint64 elements, const SsType *block)
{
    return (guint64)elements * ss_type_element_bytes(block) % DESCRIPTOR_ALIGNMENT == 0;
}

gboolean ss_prepare_descriptor(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    const SsType *block = block_of(SS_OUT(instruction));
    if (block->rank == 0)
        return FALSE;
    instruction->mode = ss_op_integer(instruction->op, "padding", SS_FILL_ZERO);
    if (block->rank > MAX_DESCRIPTOR_RANK || block->bits == 1 ||
        block->shape[block->rank - 1] * ss_type_element_bytes(block) < DESCRIPTOR_ALIGNMENT)
        instruction->breach = SS_BREACH_DESCRIPTOR_TYPE;
    return instruction->mode == SS_FILL_ZERO || instruction->mode == SS_FILL_NAN;
}

void ss_execute_make_descriptor(SsMachine *machine, SsInstruction *instruction)
{
    ss_execute_make_view(machine, instruction);
    const SsIrOp *op = instruction->op;
    const SsView *view = ss_view(SS_OUT(instruction));
    const SsType *block = block_of(SS_OUT(instruction));
    guint last = block->rank - 1;
    if (view->base % DESCRIPTOR_ALIGNMENT != 0)
        ss_machine_report(machine, op, SS_BREACH_DESCRIPTOR_BASE, view->base);
    if (view->strides[last] != 1)
        ss_machine_report(machine, op, SS_BREACH_DESCRIPTOR_LAST_STRIDE, view->strides[last]);
    for (guint axis = 0; axis <= last; axis++) {
        if (axis < last && !is_aligned(view->strides[axis], block))
            ss_machine_report(machine, op, SS_BREACH_DESCRIPTOR_STRIDE, view->strides[axis]);
        if (view->shape[axis] <= 0)
            ss_machine_report(machine, op, SS_BREACH_DESCRIPTOR_SHAPE, view->shape[axis]);
    }
}

/* Measured on an H100: a store goes on from a ragged row end to the next 16 bytes. */
static gboolean spills_over_row_end(const SsView *view, const SsType *block)
{
    guint last = block->rank - 1;
    gint64 width = view->shape[last];
    gint64 unit = MAX(DESCRIPTOR_ALIGNMENT / ss_type_element_bytes(block), 1);
    gboolean spills = width > 0 && width % unit != 0 && view->offsets[last] > width - block->shape[last] &&
                      view->offsets[last] / unit <= width / unit;
    for (guint axis = 0; axis < last; axis++)
        spills &= view->offsets[axis] < view->shape[axis] && view->offsets[axis] > -block->shape[axis];
    return spills;
}

/* A made-up buffer has no end, but nothing says that it starts before its pointer. */
static gboolean is_in_buffer(const SsMachine *machine, guint64 address)
{
    const SsLaunch *launch = machine->launch;
    const SsLaunchArgument *buffer = ss_launch_buffer_at(launch, address);
    if (launch->is_made_up && buffer)
        return address >= ss_launch_pointer(launch, buffer);
    return ss_memory_in_bounds(machine->memory, address, 1);
}

/* Measured on an H200: a block with no lane in bounds touches the base. */
static void check_padding(SsMachine *machine, const SsInstruction *instruction, guint64 base)
{
    const SsFootprint *footprint = instruction->footprint;
    if (!memchr(footprint->active, TRUE, footprint->count) && !is_in_buffer(machine, base))
        ss_machine_report(machine, instruction->op, SS_BREACH_DESCRIPTOR_STRAY_BASE, (gint64)base);
}

/* Fills `footprint` with one block of the descriptor, at the offsets in `view`. */
static void place_block(SsMachine *machine, const SsInstruction *instruction, const SsView *view,
                        SsFootprint *footprint)
{
    const SsType *block = block_of(SS_IN(instruction, 0));
    guint last = block->rank - 1;
    if (!is_aligned(view->offsets[last], block))
        ss_machine_report(machine, instruction->op, SS_BREACH_DESCRIPTOR_OFFSET, view->offsets[last]);
    if (footprint->direction != SS_LOAD && spills_over_row_end(view, block))
        ss_machine_report(machine, instruction->op, SS_BREACH_DESCRIPTOR_ROW_END, view->shape[last]);
    for (guint axis = 0; axis < last; axis++)
        if (view->strides[axis] < 0)
            ss_machine_report(machine, instruction->op, SS_BREACH_DESCRIPTOR_BACKWARDS, view->strides[axis]);
    ss_footprint_of_view(footprint, view, block->rank, block->shape, G_MAXUINT);
}

gboolean ss_prepare_descriptor_access(SsMachine *machine, SsInstruction *instruction)
{
    /* By the number of its `kind`; inc and dec are left out. */
    static const SsUpdate UPDATES[] = {
        [1] = SS_UPDATE_ADD, SS_UPDATE_MIN, SS_UPDATE_MAX, [6] = SS_UPDATE_AND, SS_UPDATE_OR, SS_UPDATE_XOR};
    const SsType *block = block_of(SS_IN(instruction, 0));
    if (!block || block->rank == 0)
        return FALSE;
    if (!ss_op_is(instruction->op, SS_TT_DESCRIPTOR_REDUCE))
        return prepare_tile(machine, instruction, instruction->out.length ? SS_LOAD : SS_STORE);
    guint64 kind = ss_op_integer(instruction->op, "kind", 0);
    instruction->mode = kind < G_N_ELEMENTS(UPDATES) ? UPDATES[kind] : 0;
    if (g_str_has_prefix(block->element->text, "ui") &&
        (instruction->mode == SS_UPDATE_MIN || instruction->mode == SS_UPDATE_MAX))
        instruction->mode += SS_UPDATE_UNSIGNED_MAX - SS_UPDATE_MAX;
    return instruction->mode && prepare_tile(machine, instruction, SS_ATOMIC);
}

void ss_execute_descriptor_access(SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *descriptor = SS_IN(instruction, 0);
    SsFootprint *footprint = instruction->footprint;
    SsView view = *ss_view(descriptor);
    guint rank = block_of(descriptor)->rank;
    footprint->taints =
        descriptor->taints[0] | read_scalars(instruction, instruction->in.length - rank, rank, view.offsets);
    place_block(machine, instruction, &view, footprint);
    check_padding(machine, instruction, view.base);
    if (footprint->direction == SS_LOAD)
        ss_access_load(machine, instruction, NULL, view.padding);
    else if (footprint->direction == SS_STORE)
        ss_access_store(machine, instruction, SS_IN(instruction, 1));
    else
        ss_access_update(machine, instruction, instruction->mode, SS_IN(instruction, 1), NULL);
}

gboolean ss_prepare_rows(SsMachine *machine, SsInstruction *instruction)
{
    const SsType *block = block_of(SS_IN(instruction, 0));
    const SsTensor *tile = instruction->out.length ? SS_OUT(instruction) : SS_IN(instruction, 3);
    ss_prepare_footprint(machine, instruction, instruction->out.length ? SS_LOAD : SS_STORE, tile);
    return block && block->rank == 2 && block->shape[0] == 1 && block->bits == tile->type->bits &&
           tile->count == SS_IN(instruction, 1)->count * block->shape[1];
}

void ss_execute_rows(SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *descriptor = SS_IN(instruction, 0);
    const SsTensor *rows = SS_IN(instruction, 1);
    SsFootprint *footprint = instruction->footprint;
    SsView view = *ss_view(descriptor);
    footprint->taints = descriptor->taints[0] | read_scalars(instruction, 2, 1, &view.offsets[1]);
    SsFootprint row = *footprint;
    row.count /= rows->count;
    for (guint i = 0; i < rows->count; i++, row.addresses += row.count, row.active += row.count) {
        view.offsets[0] = rows->lanes[i];
        footprint->taints |= rows->taints[i];
        place_block(machine, instruction, &view, &row);
    }
    check_padding(machine, instruction, view.base);
    if (instruction->out.length)
        ss_access_load(machine, instruction, NULL, view.padding);
    else
        ss_access_store(machine, instruction, SS_IN(instruction, 3));
}

const SsOpRule ss_block_pointer_load = SS_RULE_PREPARE("w>n", prepare_block_access, execute_block_access);
const SsOpRule ss_block_pointer_store = SS_RULE_PREPARE("wn>", prepare_block_access, execute_block_access);
