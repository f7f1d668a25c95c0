/* The ops of the vector dialect that combine lanes. Like Triton's, they go through their lanes in order. */
#include "engine/interpreter/ops.h"

#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>
#include <mlir-c/BuiltinAttributes.h>

/* The op of arith that the instruction's `kind` stands for. */
static const SsOpRule *combiner_of(const SsInstruction *instruction)
{
    g_autofree char *kind = ss_op_keyword(instruction->op, "kind");
    gboolean lacks_type = g_strv_contains((const char *[]){"add", "mul", "and", "or", "xor", NULL}, kind);
    const char *type = SS_OUT(instruction)->format ? "f" : "i";
    g_autofree char *name = g_strconcat("arith.", kind, lacks_type ? type : "", NULL);
    return ss_op_rule(ss_op_kind_named(name));
}

/* Combines a lane of `from` into a lane of `to`. */
static void combine(SsMachine *machine, const SsInstruction *instruction, const SsOpRule *combiner,
                    SsTensor *to, guint to_index, const SsTensor *from, guint from_index)
{
    gint64 a = to->lanes[to_index];
    gint64 b = from->lanes[from_index];
    SsLane lane = {.machine = machine, .instruction = instruction, .bits = to->type->bits};
    to->lanes[to_index] =
        to->format ? ss_float_encode(to->format, combiner->function.binary(ss_float_decode(to->format, a),
                                                                           ss_float_decode(to->format, b)))
                   : ss_sign_extend(combiner->function.lane(&lane, a, b), lane.bits);
    to->taints[to_index] |= from->taints[from_index] | lane.taints;
}

typedef struct {
    const SsOpRule *combiner;
    gint64 steps[SS_MAX_RANK]; /* through the result, for each axis of the source */
} Reduction;

gboolean ss_prepare_reduction(SsMachine *machine, SsInstruction *instruction)
{
    const SsType *source = SS_IN(instruction, 0)->type;
    gint64 axes[SS_MAX_RANK] = {ss_op_integer(instruction->op, "reduction_dim", 0)};
    guint count =
        ss_op_is(instruction->op, SS_VECTOR_MULTI_REDUCTION)
            ? ss_attribute_integers(ss_op_attribute(instruction->op, "reduction_dims"), axes, SS_MAX_RANK)
            : 1;
    guint reduced = 0;
    for (guint i = 0; i < MIN(count, SS_MAX_RANK); i++)
        reduced |= 1U << (axes[i] & (SS_MAX_RANK - 1));
    Reduction *reduction = instruction->plan = SS_NEW(machine->arena, Reduction);
    reduction->combiner = combiner_of(instruction);
    gint64 step = 1;
    for (guint axis = source->rank; axis-- > 0;) {
        reduction->steps[axis] = reduced >> axis & 1 ? 0 : step;
        step *= reduced >> axis & 1 ? 1 : source->shape[axis];
    }
    instruction->mode = ss_op_is(instruction->op, SS_VECTOR_SCAN) ? axes[0] : 0;
    instruction->cost += SS_IN(instruction, 0)->count;
    return reduction->combiner && step == instruction->out.items[instruction->out.length - 1]->count;
}

static guint reduced_lane(const Reduction *reduction, const gint64 *index, guint rank)
{
    gint64 lane = 0;
    for (guint axis = 0; axis < rank; axis++)
        lane += index[axis] * reduction->steps[axis];
    return lane;
}

void ss_execute_reduction(SsMachine *machine, SsInstruction *instruction)
{
    const Reduction *reduction = instruction->plan;
    const SsTensor *source = SS_IN(instruction, 0);
    SsTensor *result = SS_OUT(instruction);
    gboolean has_start = instruction->in.length > 1;
    ss_tensor_copy(result, SS_IN(instruction, has_start));
    gint64 index[SS_MAX_RANK] = {0};
    for (guint i = 0; i < source->count;
         i++, ss_index_advance(index, source->type->shape, source->type->rank))
        if (i || has_start)
            combine(machine, instruction, reduction->combiner, result,
                    reduced_lane(reduction, index, source->type->rank), source, i);
}

/* An inclusive scan ignores its initial value. The second result is the scan's last slice. */
void ss_execute_scan(SsMachine *machine, SsInstruction *instruction)
{
    const Reduction *reduction = instruction->plan;
    const SsTensor *source = SS_IN(instruction, 0);
    SsTensor *result = SS_OUT(instruction);
    gboolean is_inclusive = ss_op_integer(instruction->op, "inclusive", 0) != 0;
    gint64 steps[SS_MAX_RANK];
    gint64 index[SS_MAX_RANK] = {0};
    ss_type_steps(source->type, steps);
    guint step = steps[instruction->mode];
    for (guint i = 0; i < source->count;
         i++, ss_index_advance(index, source->type->shape, source->type->rank)) {
        guint line = reduced_lane(reduction, index, source->type->rank);
        if (index[instruction->mode] == 0) {
            ss_lane_copy(result, i, SS_IN(instruction, !is_inclusive), is_inclusive ? i : line);
        } else {
            ss_lane_copy(result, i, result, i - step);
            combine(machine, instruction, reduction->combiner, result, i, source,
                    is_inclusive ? i : i - step);
        }
        ss_lane_copy(instruction->out.items[1], line, result, i);
    }
}

/* Only the form that tt.dot has: batch axes, then (m, k) x (k, n) -> (m, n). */
gboolean ss_prepare_contraction(SsMachine *machine, SsInstruction *instruction)
{
    enum { A, B, C, OPERANDS };
    intptr_t rank = SS_OUT(instruction)->type->rank;
    intptr_t dimensions[OPERANDS][SS_MAX_RANK];
    MlirAttribute maps = ss_op_attribute(instruction->op, "indexing_maps");
    for (int operand = A; operand < OPERANDS; operand++) {
        MlirAffineMap map = mlirAffineMapAttrGetValue(mlirArrayAttrGetElement(maps, operand));
        if (rank < 2 || mlirAffineMapGetNumResults(map) != rank)
            return FALSE;
        for (intptr_t axis = 0; axis < rank; axis++)
            dimensions[operand][axis] = mlirAffineDimExprGetPosition(mlirAffineMapGetResult(map, axis));
    }
    gboolean fits = dimensions[A][rank - 2] == dimensions[C][rank - 2] &&
                    dimensions[B][rank - 1] == dimensions[C][rank - 1] &&
                    dimensions[A][rank - 1] == dimensions[B][rank - 2];
    for (intptr_t axis = 0; axis < rank - 2; axis++)
        fits &= dimensions[A][axis] == dimensions[C][axis] && dimensions[B][axis] == dimensions[C][axis];
    g_autofree char *kind = ss_op_keyword(instruction->op, "kind");
    return fits && g_str_equal(kind, "add") && ss_prepare_dot(machine, instruction);
}
