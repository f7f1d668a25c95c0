/* XeVM's 2D block ops, as SPV_INTEL_2d_block_io defines them. The pitch must also meet OpenCL's stricter
 * rule. */
#include "engine/interpreter/ops.h"

#include "engine/interpreter/workgroup.h"
#include "engine/lower/xevm-ops.h"
#include "model/block-cut.h"

enum { BASE, WIDTH, HEIGHT, PITCH, X, Y, STORED };
enum {
    BASE_ALIGNMENT = 64,
    LEAST_ROW_BYTES = 64,
    LARGEST_EXTENT = 1 << 24,
    WORD_BYTES = 4,
    PITCH_ALIGNMENT = 16
};

typedef struct {
    guint row, column;
} Position;

typedef struct {
    SsBlockInstruction sizes;
    guint count;         /* of the elements that a subgroup moves */
    Position *positions; /* of those, lane by lane */
    SsTensor elements;   /* of all subgroups, in that order */
} Block;

static gboolean is_power_of_two(guint number, guint most)
{
    return number && number <= most && (number & (number - 1)) == 0;
}

gboolean ss_prepare_block_2d(SsMachine *machine, SsInstruction *instruction)
{
    Block *block = instruction->plan = SS_NEW(machine->arena, Block);
    const SsBlockInstruction *sizes = &block->sizes;
    block->sizes = ss_xevm_instruction(instruction->op);
    if (!machine->workgroup || sizes->kind == SS_BLOCK_PREFETCH)
        return machine->workgroup != NULL;
    if (!is_power_of_two(sizes->height, 32) || !is_power_of_two(sizes->width, 64) ||
        !is_power_of_two(sizes->array_length, 8) || !is_power_of_two(sizes->element_bits / 8, 8))
        return FALSE;
    gboolean is_store = sizes->kind == SS_BLOCK_STORE;
    const SsTensor *data = is_store ? SS_IN(instruction, STORED) : SS_OUT(instruction);
    guint columns = sizes->width * sizes->array_length;
    block->count = sizes->height * columns;
    guint slots = block->count / SS_LANES;
    if (sizes->height * sizes->width % SS_LANES ||
        slots * sizes->element_bits != data->count * data->type->bits)
        return FALSE;
    block->positions = SS_NEW_ARRAY(machine->arena, Position, block->count);
    for (guint i = 0; i < block->count; i++) {
        SsHolder holder = ss_block_holder(sizes, SS_LANES, i / columns, i % columns);
        if (holder.slot >= slots)
            return FALSE;
        block->positions[holder.lane * slots + holder.slot] = (Position){i / columns, i % columns};
    }
    guint count = slots * machine->workgroup->invocations;
    block->elements =
        (SsTensor){.type = ss_type_format(instruction->op->module->types, "i%u", sizes->element_bits),
                   .count = count,
                   .lanes = SS_NEW_ARRAY(machine->arena, gint64, count),
                   .taints = SS_NEW_ARRAY(machine->arena, guint8, count)};
    ss_prepare_footprint(machine, instruction, is_store ? SS_STORE : SS_LOAD, &block->elements);
    return TRUE;
}

/* Of the subgroup that starts at invocation `first`; FALSE if it is not here. All of its lanes must be, with
 * the same operands. */
static gboolean read_operands(SsMachine *machine, SsInstruction *instruction, guint first,
                              gint64 operands[STORED])
{
    const guint8 *active = machine->workgroup->active;
    guint8 taints = 0;
    for (guint i = first; i < first + SS_LANES; i++)
        for (guint k = 0; k < STORED; k++) {
            const SsTensor *operand = SS_IN(instruction, k);
            operands[k] = operand->lanes[first];
            if (active[i] != active[first] || (active[i] && operand->lanes[i] != operands[k]))
                taints |= SS_TAINT_UNDEFINED;
            taints |= active[i] ? operand->taints[i] : 0;
        }
    ss_machine_steer(machine, instruction, taints);
    return active[first];
}

/* Breaking one is undefined, whether or not an element lies on the surface. */
static void test_restrictions(SsMachine *machine, const SsIrOp *op, const gint64 *operands,
                              gint64 element_bytes)
{
    gint64 width = operands[WIDTH];
    gint64 pitch = operands[PITCH];
    gint64 column = operands[X] * element_bytes;
    const struct {
        SsIncidentKind kind;
        gboolean holds;
        gint64 found;
    } restrictions[] = {
        {SS_HARDWARE_BASE_ALIGNMENT, operands[BASE] % BASE_ALIGNMENT == 0, operands[BASE]},
        {SS_HARDWARE_WIDTH_RANGE, width >= LEAST_ROW_BYTES && width <= LARGEST_EXTENT, width},
        {SS_HARDWARE_WIDTH_ALIGNMENT, width % WORD_BYTES == 0, width},
        {SS_HARDWARE_HEIGHT_RANGE, operands[HEIGHT] >= 1 && operands[HEIGHT] <= LARGEST_EXTENT,
         operands[HEIGHT]},
        {SS_HARDWARE_PITCH_RANGE, pitch >= LEAST_ROW_BYTES && pitch <= LARGEST_EXTENT, pitch},
        {SS_HARDWARE_PITCH_ALIGNMENT, pitch % PITCH_ALIGNMENT == 0, pitch},
        {SS_HARDWARE_PITCH_COVERS_WIDTH, pitch >= width, pitch},
        {SS_HARDWARE_OFFSET_ALIGNMENT, column % WORD_BYTES == 0, column},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(restrictions); i++)
        if (!restrictions[i].holds)
            ss_machine_report(machine, op, restrictions[i].kind, restrictions[i].found);
}

/* A lane's vector has its elements' bits in order, whatever its own type. */
static void copy_bits(SsMachine *machine, SsTensor *to, SsTensor *from)
{
    ss_execute_vector_bitcast(machine, &(SsInstruction){.in = {&from, 1}, .out = {&to, 1}});
}

void ss_execute_block_2d(SsMachine *machine, SsInstruction *instruction)
{
    Block *block = instruction->plan;
    SsFootprint *footprint = instruction->footprint;
    gint64 bytes = block->sizes.element_bits / 8;
    for (guint subgroup = 0; subgroup < machine->workgroup->invocations / SS_LANES; subgroup++) {
        gint64 operands[STORED];
        gboolean is_here = read_operands(machine, instruction, subgroup * SS_LANES, operands);
        if (is_here)
            test_restrictions(machine, instruction->op, operands, bytes);
        for (guint i = 0; i < block->count; i++) {
            gint64 row = operands[Y] + block->positions[i].row;
            gint64 column = (operands[X] + block->positions[i].column) * bytes;
            guint at = subgroup * block->count + i;
            footprint->addresses[at] = (guint64)operands[BASE] + row * operands[PITCH] + column;
            footprint->active[at] =
                is_here && row >= 0 && row < operands[HEIGHT] && column >= 0 && column < operands[WIDTH];
        }
    }
    if (!footprint)
        return;
    if (footprint->direction == SS_STORE) {
        copy_bits(machine, &block->elements, SS_IN(instruction, STORED));
        ss_workgroup_store(machine, instruction, &block->elements);
        return;
    }
    SsTensor *result = SS_OUT(instruction);
    SS_OUT(instruction) = &block->elements;
    ss_access_load(machine, instruction, NULL, SS_FILL_ZERO);
    SS_OUT(instruction) = result;
    copy_bits(machine, result, &block->elements);
}
