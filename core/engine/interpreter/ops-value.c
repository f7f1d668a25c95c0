/* Ops that make or choose values: constants, ranges, program ids and select. */
#include "engine/interpreter/ops.h"

#include <mlir-c/BuiltinAttributes.h>

static gint64 scalar_lane(const SsTensor *result, MlirAttribute attribute)
{
    if (result->format)
        return ss_float_encode(result->format, mlirFloatAttrGetValueDouble(attribute));
    return ss_sign_extend(mlirAttributeIsABool(attribute) ? mlirBoolAttrGetValue(attribute)
                                                          : mlirIntegerAttrGetValueInt(attribute),
                          result->type->bits);
}

static gint64 dense_lane(const SsTensor *result, MlirAttribute attribute, guint index)
{
    if (result->type->bits == 1)
        return -(gint64)mlirDenseElementsAttrGetBoolValue(attribute, index);
    gsize bytes = ss_type_element_bytes(result->type);
    guint64 bits = 0;
    memcpy(&bits, (const char *)mlirDenseElementsAttrGetRawData(attribute) + index * bytes, bytes);
    return ss_sign_extend(GUINT64_FROM_LE(bits), result->type->bits);
}

/* Constants are filled in once. */
gboolean ss_prepare_constant(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    SsTensor *result = SS_OUT(instruction);
    MlirAttribute value = ss_op_attribute(instruction->op, "value");
    instruction->cost -= result->count;
    if (!mlirAttributeIsADenseElements(value)) {
        if (!mlirAttributeIsAFloat(value) && !mlirAttributeIsAInteger(value))
            return FALSE;
        result->lanes[0] = scalar_lane(result, value);
        return TRUE;
    }
    gboolean is_splat = mlirDenseElementsAttrIsSplat(value);
    for (guint i = 0; i < result->count; i++)
        result->lanes[i] = is_splat && i ? result->lanes[0] : dense_lane(result, value, i);
    return result->type->kind != SS_TYPE_POINTER;
}

gboolean ss_prepare_range(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    SsTensor *result = SS_OUT(instruction);
    gint64 start = ss_op_integer(instruction->op, "start", 0);
    for (guint i = 0; i < result->count; i++)
        result->lanes[i] = ss_sign_extend(start + i, result->type->bits);
    return TRUE;
}

gboolean ss_prepare_poison(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    memset(SS_OUT(instruction)->taints, SS_TAINT_UNDEFINED, SS_OUT(instruction)->count);
    return SS_OUT(instruction)->count > 0;
}

gboolean ss_prepare_axis(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    instruction->mode = ss_op_integer(instruction->op, "axis", -1);
    return instruction->mode >= 0 && instruction->mode < SS_GRID_AXES;
}

gboolean ss_prepare_dimension(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    g_autofree char *dimension = ss_op_keyword(instruction->op, "dimension");
    instruction->mode = dimension[0] - 'x';
    return instruction->mode >= 0 && instruction->mode < SS_GRID_AXES;
}

void ss_execute_program_id(SsMachine *machine, SsInstruction *instruction)
{
    SS_OUT(instruction)->lanes[0] = machine->program[instruction->mode];
}

void ss_execute_grid_size(SsMachine *machine, SsInstruction *instruction)
{
    SS_OUT(instruction)->lanes[0] = machine->launch->grid[instruction->mode];
}

gboolean ss_prepare_select(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    if (instruction->in.length != 3 || instruction->out.length != 1)
        return FALSE;
    guint count = SS_OUT(instruction)->count;
    return (SS_IN(instruction, 0)->count == 1 || SS_IN(instruction, 0)->count == count) &&
           SS_IN(instruction, 1)->count == count && SS_IN(instruction, 2)->count == count;
}

void ss_execute_select(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    const SsTensor *condition = SS_IN(instruction, 0);
    SsTensor *result = SS_OUT(instruction);
    for (guint i = 0; i < result->count; i++) {
        guint deciding = condition->count == 1 ? 0 : i;
        ss_lane_copy(result, i, SS_IN(instruction, condition->lanes[deciding] ? 1 : 2), i);
        result->taints[i] |= condition->taints[deciding];
    }
}
