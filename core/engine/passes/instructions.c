/* Which instructions an access becomes at best, and what keeps it from fewer. */
#include "engine/passes/passes.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/axis-info.h"
#include "engine/targets/instruction.h"

enum { MAX_OPS_TO_DOT = 16 };

typedef struct {
    gboolean is_right_operand;
    gboolean swaps_axes;
} DotUse;

static gboolean swaps_last_axes(const SsIrOp *op)
{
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
            if (ss_op_is(user, SS_TT_DOT) && mlirOpOperandGetOperandNumber(operand) < 2)
                return (DotUse){mlirOpOperandGetOperandNumber(operand) == 1, swaps_axes};
            gboolean passes_on = (user->traits & SS_TRAIT_ELEMENTWISE) || ss_op_is(user, SS_TT_TRANS) ||
                                 ss_op_is(user, SS_TTG_CONVERT_LAYOUT);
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

static SsInstructionKind kind_of(const SsPlane *plane)
{
    const SsIrAccess *access = &plane->tile->access;
    if (access->direction == SS_STORE)
        return SS_BLOCK_STORE;
    if (ss_access_is_prefetch(access))
        return SS_BLOCK_PREFETCH;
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

/* Intel's compiler runs an instruction whole or not at all, so it needs the mask constant over each. */
static void explain_mask(SsRun *run, SsAccess *access, const SsPlane *plane)
{
    const SsTile *tile = plane->tile;
    const SsIrValue *mask = tile->access.mask;
    const SsExpr *fact = mask ? ss_fact(tile->analysis, mask) : NULL;
    for (guint axis = 0; fact && tile->rank == mask->type->rank && axis < tile->rank; axis++) {
        gint64 constancy = ss_axis_info(fact, mask->type, axis).constancy;
        gint64 best = access->instruction_shape.items[axis];
        if (constancy >= MIN(best, axis == plane->row_axis ? SS_DPAS_ROWS : SS_SUBGROUP_LANES))
            continue;
        SsRemark *remark = ss_run_remark(run, &access->remarks, SS_CODE_MASK_CUTS_TILES, mask->op);
        ss_run_remark_with_number(run, remark, "axis", axis);
        ss_run_remark_with_number(run, remark, "found", constancy);
        ss_run_remark_with_number(run, remark, "needed", best);
        const SsExpr *bound = tile->axes[axis].upper;
        if (!bound || !ss_as_atom(bound) || !ss_is_scalar_argument(ss_as_atom(bound), NULL) ||
            ss_known_divisor(&tile->knowledge, bound) % 16 == 0)
            continue;
        const char *argument = ss_formula_text(run->trace->arena, access->axes.items[axis].bound);
        ss_run_remark_with(run, remark, "argument", argument);
        remark->assumption = ss_arena_printf(run->trace->arena, "%s%%16=0", argument);
    }
}

void ss_choose_instructions(SsRun *run, SsAccess *access, const SsTile *tile, const SsJudgement *judgement)
{
    SsPlane plane;
    access->prefetch_verdict =
        access->direction == SS_LOAD ? ss_judgement_verdict(judgement, TRUE) : SS_NOT_APPLICABLE;
    if (access->verdict == SS_NOT_APPLICABLE || !ss_tile_plane(tile, &plane) ||
        tile->rank != access->axes.length ||
        (tile->access.refusal && access->compiler_choice != SS_COMPILER_BLOCK_OP))
        return;
    if (access->prefetch_verdict <= SS_CONDITIONAL)
        access->prefetch = best_for(run, &plane, SS_BLOCK_PREFETCH);
    if (access->verdict <= SS_CONDITIONAL)
        access->instruction = best_for(run, &plane, kind_of(&plane));
    if (!access->instruction.kind)
        return;
    for (guint axis = 0; axis < tile->rank; axis++)
        SS_APPEND(run->trace->arena, access->instruction_shape, 1);
    gint64 *shape = access->instruction_shape.items;
    shape[plane.row_axis] = access->instruction.height;
    shape[plane.column_axis] = ss_instruction_columns(&access->instruction, tile->access.data->bits);
    if (access->direction == SS_STORE && access->order == SS_COLUMN_MAJOR)
        ss_run_remark(run, &access->remarks, SS_CODE_STORE_TRANSPOSED, NULL);
    explain_mask(run, access, &plane);
}
