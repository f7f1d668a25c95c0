/* What a lane does by itself or with its neighbours: its number, shuffles, plain accesses and xevm.mma. */
#include "engine/interpreter/ops.h"

#include "engine/interpreter/workgroup.h"
#include "engine/ir/strings.h"

enum { PRODUCTS_FOR_ONE_LANE = 8, MOST_DEPTH = 32, MOST_ROWS = 8 };

gboolean ss_prepare_lane_id(SsMachine *machine, G_GNUC_UNUSED SsInstruction *instruction)
{
    return machine->workgroup != NULL;
}

void ss_execute_lane_id(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    SsTensor *result = SS_OUT(instruction);
    for (guint i = 0; i < result->count; i++)
        result->lanes[i] = ss_op_is(instruction->op, SS_GPU_LANE_ID) ? i % SS_LANES : i / SS_LANES;
}

/* The mode is the first letter of idx, xor, up or down. */
gboolean ss_prepare_shuffle(SsMachine *machine, SsInstruction *instruction)
{
    g_autofree char *mode = ss_op_keyword(instruction->op, "mode");
    instruction->mode = (guchar)*mode;
    return machine->workgroup && SS_OUT(instruction)->count == 1;
}

static gint64 source_lane(gint64 mode, gint64 lane, gint64 offset)
{
    switch (mode) {
    case 'x':
        return lane ^ offset;
    case 'u':
        return lane - offset;
    case 'd':
        return lane + offset;
    default:
        return offset;
    }
}

void ss_execute_shuffle(SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *offsets = SS_IN(instruction, 1);
    SsTensor *result = SS_OUT(instruction);
    for (guint i = 0; i < result->count; i++) {
        gint64 lane = source_lane(instruction->mode, i % SS_LANES, offsets->lanes[i]);
        gboolean is_valid = lane >= 0 && lane < MIN(SS_IN(instruction, 2)->lanes[i], SS_LANES);
        guint source = is_valid ? i - i % SS_LANES + lane : i;
        ss_lane_copy(result, i, SS_IN(instruction, 0), source);
        result->taints[i] |= offsets->taints[i];
        if (!is_valid || !machine->workgroup->active[source])
            result->taints[i] |= SS_TAINT_UNDEFINED;
        instruction->out.items[1]->lanes[i] = -(gint64)is_valid;
    }
}

gboolean ss_prepare_lane_access(SsMachine *machine, SsInstruction *instruction)
{
    if (!machine->workgroup)
        return FALSE;
    gboolean is_load = instruction->out.length > 0;
    SsTensor all = is_load ? *SS_OUT(instruction) : *SS_IN(instruction, 0);
    instruction->mode = all.count;
    all.count *= machine->workgroup->invocations;
    ss_prepare_footprint(machine, instruction, is_load ? SS_LOAD : SS_STORE, &all);
    return TRUE;
}

void ss_execute_lane_access(SsMachine *machine, SsInstruction *instruction)
{
    SsFootprint *footprint = instruction->footprint;
    const SsTensor *pointers = SS_IN(instruction, footprint->direction == SS_STORE);
    footprint->taints = 0;
    for (guint i = 0; i < footprint->count; i++) {
        guint invocation = i / instruction->mode;
        footprint->addresses[i] =
            pointers->lanes[invocation] + (guint64)(i % instruction->mode) * footprint->bytes;
        footprint->active[i] = machine->workgroup->active[invocation];
        footprint->taints |= footprint->active[i] ? pointers->taints[invocation] : 0;
    }
    if (footprint->direction == SS_LOAD)
        ss_access_load(machine, instruction, NULL, SS_FILL_UNDEFINED);
    else
        ss_workgroup_store(machine, instruction, SS_IN(instruction, 0));
}

/* Only with operands in their own signed types, as MLIR converts a dpas. The mode is the depth. */
gboolean ss_prepare_mma(SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *a = SS_IN(instruction, 0);
    const SsTensor *b = SS_IN(instruction, 1);
    const SsTensor *result = SS_OUT(instruction);
    const char *types = ss_attribute_text(machine->arena, ss_op_attribute(instruction->op, "types"));
    const char *name = a->format ? a->type->element->text : "s8";
    instruction->mode = b->count;
    if (!machine->workgroup || !strstr(types, ss_arena_printf(machine->arena, "a = %s, b = %s", name, name)))
        return FALSE;
    instruction->cost +=
        (gint64)machine->workgroup->invocations * result->count * b->count / PRODUCTS_FOR_ONE_LANE;
    return a->type->element == b->type->element && !a->format == !result->format &&
           b->count % SS_LANES == 0 && b->count <= MOST_DEPTH && result->count <= MOST_ROWS &&
           a->count * SS_LANES == result->count * b->count && SS_IN(instruction, 2)->count == result->count;
}

static double number_at(const SsTensor *tensor, guint index)
{
    return tensor->format ? ss_float_decode(tensor->format, tensor->lanes[index])
                          : (double)tensor->lanes[index];
}

/* A lane has a column of B and of the result, and a 16th of each row of A. */
static void multiply(SsInstruction *instruction, guint first, guint rows)
{
    const SsTensor *a = SS_IN(instruction, 0);
    const SsTensor *b = SS_IN(instruction, 1);
    const SsTensor *c = SS_IN(instruction, 2);
    SsTensor *result = SS_OUT(instruction);
    guint depth = instruction->mode;
    guint pack = depth / SS_LANES;
    double left[MOST_ROWS][MOST_DEPTH];
    guint8 row_taints[MOST_ROWS] = {0};
    for (guint row = 0; row < rows; row++)
        for (guint k = 0; k < depth; k++) {
            guint index = ((first + k / pack) * rows + row) * pack + k % pack;
            left[row][k] = number_at(a, index);
            row_taints[row] |= a->taints[index];
        }
    for (guint lane = first; lane < first + SS_LANES; lane++) {
        double right[MOST_DEPTH];
        guint8 taints = 0;
        for (guint k = 0; k < depth; k++) {
            right[k] = number_at(b, lane * depth + k);
            taints |= b->taints[lane * depth + k];
        }
        for (guint row = 0; row < rows; row++) {
            guint index = lane * rows + row;
            double sum = number_at(c, index);
            for (guint k = 0; k < depth; k++)
                sum += left[row][k] * right[k];
            result->lanes[index] = result->format ? ss_float_encode(result->format, sum)
                                                  : ss_sign_extend((gint64)sum, result->type->bits);
            result->taints[index] = taints | row_taints[row] | c->taints[index];
        }
    }
}

void ss_execute_mma(SsMachine *machine, SsInstruction *instruction)
{
    guint invocations = machine->workgroup->invocations;
    for (guint first = 0; first < invocations; first += SS_LANES)
        multiply(instruction, first, SS_OUT(instruction)->count / invocations);
}
