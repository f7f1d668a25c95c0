/* The ops of the vector dialect that move lanes about. A position is constant, or one operand along the first
 * axis. */
#include "engine/interpreter/ops.h"

static guint integers(const SsInstruction *instruction, const char *name, gint64 numbers[SS_MAX_RANK])
{
    return MIN(ss_attribute_integers(ss_op_attribute(instruction->op, name), numbers, SS_MAX_RANK),
               SS_MAX_RANK);
}

/* The lane of `whole` at the position in the op's attribute; negative if that is poison. */
static gint64 first_lane(const SsInstruction *instruction, const SsType *whole)
{
    gint64 position[SS_MAX_RANK];
    gint64 steps[SS_MAX_RANK];
    guint count =
        integers(instruction, ss_op_has_attribute(instruction->op, "offsets") ? "offsets" : "static_position",
                 position);
    ss_type_steps(whole, steps);
    gint64 first = 0;
    for (guint axis = 0; axis < count; axis++) {
        if (position[axis] < 0)
            return -1;
        first += position[axis] * steps[axis];
    }
    return first;
}

/* Of an extraction or an insertion: whether its last operand picks a slice. */
static gboolean picks_slice(const SsInstruction *instruction)
{
    gint64 position[SS_MAX_RANK];
    return instruction->in.length == 2U + ss_op_is(instruction->op, SS_VECTOR_INSERT) &&
           integers(instruction, "static_position", position) == 1;
}

/* A position outside the vector gives poison. */
void ss_execute_at_position(SsMachine *machine, SsInstruction *instruction)
{
    if (instruction->plan) {
        ss_execute_moves(machine, instruction);
        return;
    }
    gboolean inserts = ss_op_is(instruction->op, SS_VECTOR_INSERT);
    const SsTensor *whole = SS_IN(instruction, inserts);
    const SsTensor *position = SS_IN(instruction, inserts + 1);
    SsTensor *result = SS_OUT(instruction);
    guint size = whole->count / whole->type->shape[0];
    if ((guint64)position->lanes[0] >= (guint64)whole->type->shape[0] || position->taints[0]) {
        memset(result->taints, SS_TAINT_UNDEFINED | position->taints[0], result->count);
        return;
    }
    guint first = position->lanes[0] * size;
    if (inserts)
        ss_tensor_copy(result, whole);
    for (guint i = 0; i < size; i++)
        ss_lane_copy(result, inserts ? first + i : i, SS_IN(instruction, 0), inserts ? i : first + i);
}

gboolean ss_plan_extraction(SsMachine *machine, SsInstruction *instruction)
{
    if (picks_slice(instruction))
        return TRUE;
    const SsType *whole = SS_IN(instruction, 0)->type;
    gint64 steps[SS_MAX_RANK + 1];
    ss_type_steps(whole, steps);
    gint64 first = first_lane(instruction, whole);
    ss_plan_strided(machine, instruction, first, steps + whole->rank - SS_OUT(instruction)->type->rank);
    return first >= 0;
}

gboolean ss_plan_insertion(SsMachine *machine, SsInstruction *instruction)
{
    if (picks_slice(instruction))
        return TRUE;
    const SsTensor *part = SS_IN(instruction, 0);
    const SsTensor *whole = SS_OUT(instruction);
    gint64 first = first_lane(instruction, whole->type);
    guint *sources = ss_plan_moves(machine, instruction);
    for (guint i = 0; i < whole->count; i++)
        sources[i] = part->count + i;
    gint64 steps[SS_MAX_RANK];
    gint64 index[SS_MAX_RANK] = {0};
    ss_type_steps(whole->type, steps);
    guint rank = part->type->rank;
    for (guint i = 0; first >= 0 && i < part->count; i++, ss_index_advance(index, part->type->shape, rank)) {
        gint64 lane = first;
        for (guint axis = 0; axis < rank; axis++)
            lane += index[axis] * steps[whole->type->rank - rank + axis];
        sources[lane] = i;
    }
    return first >= 0;
}

gboolean ss_plan_shuffle(SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *result = SS_OUT(instruction);
    guint rows = result->type->shape[0];
    guint row_size = result->count / rows;
    gint64 *mask = SS_NEW_ARRAY(machine->arena, gint64, rows);
    gboolean fits = ss_attribute_integers(ss_op_attribute(instruction->op, "mask"), mask, rows) == rows;
    guint *sources = ss_plan_moves(machine, instruction);
    for (guint i = 0; i < result->count; i++) {
        sources[i] = mask[i / row_size] * row_size + i % row_size;
        fits &= mask[i / row_size] >= 0;
    }
    return fits;
}

void ss_execute_from_elements(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    for (guint i = 0; i < instruction->in.length; i++)
        ss_lane_copy(SS_OUT(instruction), i, SS_IN(instruction, i), 0);
}

/* The first of several narrow lanes is the low end of a wide one. */
void ss_execute_vector_bitcast(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *from = SS_IN(instruction, 0);
    SsTensor *to = SS_OUT(instruction);
    guint64 from_bits = from->type->bits;
    guint64 to_bits = to->type->bits;
    guint piece = MIN(from_bits, to_bits);
    for (guint i = 0; i < to->count; i++) {
        guint64 bits = 0;
        to->taints[i] = 0;
        for (guint shift = 0; shift < to_bits; shift += piece) {
            guint64 at = i * to_bits + shift;
            bits |= ss_zero_extend(from->lanes[at / from_bits] >> at % from_bits, piece) << shift;
            to->taints[i] |= from->taints[at / from_bits];
        }
        to->lanes[i] = ss_sign_extend(bits, to_bits);
    }
}

gboolean ss_prepare_vector_bitcast(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    guint from = SS_IN(instruction, 0)->type->bits;
    guint to = SS_OUT(instruction)->type->bits;
    return MAX(from, to) % MIN(from, to) == 0;
}

void ss_execute_mask(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    SsTensor *mask = SS_OUT(instruction);
    gint64 sizes[SS_MAX_RANK] = {0};
    gint64 index[SS_MAX_RANK] = {0};
    guint8 taints = 0;
    integers(instruction, "mask_dim_sizes", sizes);
    for (guint axis = 0; axis < instruction->in.length; axis++) {
        sizes[axis] = SS_IN(instruction, axis)->lanes[0];
        taints |= SS_IN(instruction, axis)->taints[0];
    }
    for (guint i = 0; i < mask->count; i++, ss_index_advance(index, mask->type->shape, mask->type->rank)) {
        mask->lanes[i] = -1;
        mask->taints[i] = taints;
        for (guint axis = 0; axis < MAX(mask->type->rank, 1); axis++)
            mask->lanes[i] &= -(gint64)(index[axis] < sizes[axis]);
    }
}
