/* Which instructions an access becomes at best, and what keeps it from fewer. */
#include "engine/passes/passes.h"

#include "engine/targets/instruction.h"

enum { MAX_OPS_TO_DOT = 16 };

typedef struct {
    gboolean is_right_operand;
    gboolean swaps_axes;
} DotUse;

static gboolean swaps_last_axes(const SsIrOp *op)
{
    if (ss_op_is(op, SS_VECTOR_TRANSPOSE))
        return ss_op_result(op)->type->rank == 2;
    gint64 order[SS_MAX_RANK];
    guint rank = ss_op_result(op)->type->rank;
    guint count = ss_attribute_integers(ss_op_attribute(op, "order"), order, SS_MAX_RANK);
    return ss_op_is(op, SS_TT_TRANS) && (!rank || count != rank || order[rank - 1] != rank - 1);
}

/* Follows one use of each value for as long as its elements keep their size. All FALSE if no dot is met. */
static DotUse find_dot(const SsIrValue *value)
{
    gboolean swaps_axes = FALSE;
    for (guint depth = 0; depth < MAX_OPS_TO_DOT; depth++) {
        const SsIrOp *next = NULL;
        SS_EACH_USE (operand, value) {
            const SsIrOp *user = ss_use_owner(value->op->module, operand);
            if (SS_OP_IS_ANY(user, SS_TT_DOT, SS_XEGPU_DPAS) && mlirOpOperandGetOperandNumber(operand) < 2)
                return (DotUse){mlirOpOperandGetOperandNumber(operand) == 1, swaps_axes};
            gboolean passes_on = (user->traits & SS_TRAIT_ELEMENTWISE) ||
                                 SS_OP_IS_ANY(user, SS_TT_TRANS, SS_TTG_CONVERT_LAYOUT, SS_VECTOR_TRANSPOSE,
                                              SS_XEGPU_CONVERT_LAYOUT);
            if (passes_on && user->results.length == 1 && ss_op_result(user)->type->bits == value->type->bits)
                next = user;
        }
        if (!next)
            break;
        swaps_axes ^= swaps_last_axes(next);
        value = ss_op_result(next);
    }
    return (DotUse){0};
}

static SsInstructionKind kind_of(const SsPlane *plane, gboolean is_tma)
{
    const SsIrAccess *access = &plane->tile->access;
    if (access->direction == SS_STORE)
        return SS_BLOCK_STORE;
    if (ss_access_is_prefetch(access))
        return SS_BLOCK_PREFETCH;
    /* A copy to shared memory is the same whatever reads it there. */
    if (is_tma)
        return SS_PLAIN_LOAD;
    if (ss_op_has_attribute(access->op, "transpose"))
        return SS_TRANSPOSED_LOAD;
    if (ss_op_has_attribute(access->op, "packed"))
        return SS_PACKED_LOAD;
    DotUse use = access->op->results.length ? find_dot(ss_op_result(access->op)) : (DotUse){0};
    if ((plane->column_axis < plane->row_axis) != use.swaps_axes)
        return SS_TRANSPOSED_LOAD;
    return use.is_right_operand && access->data->bits < SS_CHANNEL_BITS ? SS_PACKED_LOAD : SS_PLAIN_LOAD;
}

static SsBlockInstruction best_for(const SsRun *run, const SsPlane *plane, SsInstructionKind kind)
{
    const SsTile *tile = plane->tile;
    const SsHardware *hardware = ss_hardware(run->job->target);
    gint64 rows = tile->axes[plane->row_axis].size;
    gint64 columns = tile->axes[plane->column_axis].size;
    SsBlockInstruction best = ss_largest_instruction(hardware, kind, tile->access.data->bits, rows, columns);
    if (!best.kind && kind == SS_PACKED_LOAD)
        best = ss_largest_instruction(hardware, SS_PLAIN_LOAD, tile->access.data->bits, rows, columns);
    best.count *= ss_type_element_count(tile->access.data) / rows / columns;
    return best;
}

void ss_choose_instructions(SsRun *run, SsAccess *access, const SsTile *tile, const SsJudgement *judgement)
{
    SsPlane plane;
    gboolean is_tma = ss_hardware(run->job->target)->is_tma;
    access->prefetch_verdict =
        access->direction == SS_LOAD && !is_tma ? ss_judgement_verdict(judgement, TRUE) : SS_NOT_APPLICABLE;
    if (access->verdict == SS_NOT_APPLICABLE || !ss_tile_plane(tile, &plane) ||
        tile->rank != access->axes.length ||
        (tile->access.refusal && !ss_op_is_intel_block_load(tile->access.op)))
        return;
    if (access->prefetch_verdict <= SS_CONDITIONAL)
        access->prefetch = best_for(run, &plane, SS_BLOCK_PREFETCH);
    if (access->verdict <= SS_CONDITIONAL)
        access->instruction = best_for(run, &plane, kind_of(&plane, is_tma));
    if (!access->instruction.kind)
        return;
    for (guint axis = 0; axis < tile->rank; axis++)
        SS_APPEND(run->trace->arena, access->instruction_shape, 1);
    gint64 *shape = access->instruction_shape.items;
    shape[plane.row_axis] = access->instruction.height;
    shape[plane.column_axis] = ss_instruction_columns(&access->instruction, tile->access.data->bits);
    if (access->direction == SS_STORE && access->order == SS_COLUMN_MAJOR && !is_tma)
        ss_run_remark(run, &access->remarks, SS_CODE_STORE_TRANSPOSED, NULL);
}
