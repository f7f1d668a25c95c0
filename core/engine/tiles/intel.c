/* The block loads of Intel's dialect. Their syntax has changed often, so they are read as ops
 * of unknown syntax, and their operands told apart by type. */
#include "engine/tiles/planner.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"

enum { BASE, WIDTH, HEIGHT, PITCH, X, Y, SURFACE_OPERANDS };

gboolean ss_op_is_intel_block_load(const SsIrOp *op)
{
    return g_str_has_prefix(op->name, "ttig.2d_block_load");
}

gboolean ss_op_mentions(const SsIrOp *op, const char *word)
{
    SS_EACH (fragment, op->fragments)
        if (strstr(fragment->text, word))
            return TRUE;
    return FALSE;
}

static SsIrValue *mask_among_operands(const SsIrOp *op)
{
    for (guint i = 1; i < ss_op_operand_count(op); i++) {
        SsIrValue *operand = ss_op_operand(op, i);
        if (ss_type_is_boolean(operand->type) &&
            ss_type_same_shape(operand->type, ss_op_operand(op, 0)->type))
            return operand;
    }
    return NULL;
}

static gboolean has_scalars_after_first(const SsIrOp *op, guint count)
{
    gboolean fits = ss_op_operand_count(op) == 1 + count;
    for (guint i = 1; fits && i <= count; i++)
        fits = ss_op_operand(op, i)->type->kind == SS_TYPE_INTEGER && !ss_op_operand(op, i)->type->is_shaped;
    return fits;
}

gboolean ss_op_as_intel_block_load(SsIrOp *op, SsIrAccess *access)
{
    if (!ss_op_is_intel_block_load(op) || !ss_op_operand_count(op) || op->results.length != 1 ||
        !ss_op_function(op))
        return FALSE;
    SsIrValue *pointer = ss_op_operand(op, BASE);
    const SsType *data = ss_op_result(op)->type;
    gboolean is_surface = !pointer->type->is_shaped;
    *access = (SsIrAccess){.op = op,
                           .direction = SS_LOAD,
                           .form = is_surface ? SS_FORM_DESCRIPTOR : SS_FORM_POINTERS,
                           .pointer = pointer,
                           .mask = mask_among_operands(op),
                           .data = data,
                           .refusal = SS_CODE_BLOCK_OP};
    return pointer->type->kind == SS_TYPE_POINTER && pointer->type->pointee && data->rank >= 2 &&
           (is_surface ? has_scalars_after_first(op, SURFACE_OPERANDS - 1)
                       : ss_type_same_shape(pointer->type, data));
}

void ss_plan_intel_surface(SsTile *tile)
{
    const SsIrOp *op = tile->access.op;
    const SsExpr *fields[SURFACE_OPERANDS];
    for (guint i = 0; i < SURFACE_OPERANDS; i++)
        if (!(fields[i] = ss_fact(tile->analysis, ss_op_operand(op, i))))
            fields[i] = ss_lost(tile->analysis->pool);
    const SsExpr *zero = ss_constant(tile->analysis->pool, 0);
    for (guint axis = 0; axis < tile->rank; axis++)
        tile->axes[axis].stride = tile->axes[axis].offset = zero;
    gboolean is_transposed = ss_op_mentions(op, "column_major");
    SsTileAxis *row = &tile->axes[tile->rank - 2 + is_transposed];
    SsTileAxis *column = &tile->axes[tile->rank - 1 - is_transposed];
    tile->base = fields[BASE];
    *row = (SsTileAxis){
        row->size, ss_div_by(fields[PITCH], tile->element_bytes), fields[Y], zero, fields[HEIGHT], NULL};
    *column = (SsTileAxis){
        column->size, ss_plus(zero, 1), fields[X], zero, ss_div_by(fields[WIDTH], tile->element_bytes), NULL};
}
