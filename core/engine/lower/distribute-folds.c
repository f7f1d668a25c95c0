/* What combines elements, in one lane's view: reductions, scans and dots. */
#include "engine/lower/distribute-private.h"

#include "engine/lower/rules.h"

enum { LANES = SS_SUBGROUP_LANES };

/* Element number `trip` along the reduced axis; across lanes, the lane's own in that block of 16. */
static SsIrValue *compute_term(SsDistributor *self, const SsIrOp *op, SsElement source, SsIrValue *trip)
{
    guint axis = ss_folded_axis(op);
    gint64 size = ss_whole_type(self, ss_op_operand(op, 0))->shape[axis];
    source.indices[axis] = trip;
    if (source.variations[axis] == SS_OWN_COLUMN)
        source.indices[axis] =
            ss_sum(self, ss_scaled(self, trip, LANES), ss_digit(self, self->lane, 1, MIN(size, LANES)));
    return ss_compute(self, ss_op_operand(op, 0), &source);
}

SsIrValue *ss_compute_reduction(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    const SsType *type = ss_whole_type(self, ss_op_operand(op, 0));
    SsOpKind combiner = ss_reduction_combiner(op);
    if (!combiner || type->rank != ss_op_result(op)->type->rank + 1)
        return NULL;
    guint folded = ss_folded_axis(op);
    gint64 size = type->shape[folded];
    gboolean crosses_lanes = folded + 1 == type->rank && (size % LANES == 0 || LANES % size == 0);
    SsElement source = {0};
    for (guint axis = 0; axis + 1 < type->rank; axis++) {
        source.indices[axis + (axis >= folded)] = element->indices[axis];
        source.variations[axis + (axis >= folded)] = element->variations[axis];
        crosses_lanes &= element->variations[axis] == SS_SAME_IN_LANES;
    }
    source.variations[folded] = crosses_lanes ? SS_OWN_COLUMN : SS_SAME_IN_LANES;
    gint64 lanes = crosses_lanes ? MIN(size, LANES) : 1;
    SsIrValue *total = compute_term(self, op, source, ss_number(self, 0));
    if (size > lanes) {
        SsLaneLoop loop = ss_loop_begin(self, 1, size / lanes, total);
        SsIrValue *term = compute_term(self, op, source, loop.counter);
        total = ss_loop_end(self, &loop, ss_build_binary(self->at, combiner, loop.carried, term));
    }
    for (gint64 distance = 1; distance < lanes; distance *= 2)
        total = ss_build_binary(self->at, combiner, total,
                                ss_shuffled(self, "xor", total, ss_number(self, distance)));
    if (ss_op_operand_count(op) == 1)
        return total;
    return ss_build_binary(self->at, combiner, ss_compute(self, ss_op_operand(op, 1), element), total);
}

static SsIrValue *resized(SsDistributor *self, SsIrValue *number, const SsType *type)
{
    if (number->type == type)
        return number;
    SsOpKind widening = type->kind == SS_TYPE_FLOAT ? SS_ARITH_EXTF : SS_ARITH_EXTSI;
    return ss_build_value(self->at, type->bits > number->type->bits ? widening : SS_ARITH_TRUNCF,
                          SS_VALUES(number), type, NULL);
}

/* The contraction is a tt.dot: batch axes, then (m, k) x (k, n). Narrow floats are summed as f32. */
SsIrValue *ss_compute_contraction(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    const SsType *type = ss_op_result(op)->type;
    gboolean is_float = type->kind == SS_TYPE_FLOAT;
    const SsType *wide =
        is_float && type->bits < 32 ? ss_type_parse(self->module->types, "f32") : type->element;
    gint64 depth = ss_whole_type(self, ss_op_operand(op, 0))->shape[type->rank - 1];
    SsLaneLoop loop =
        ss_loop_begin(self, 0, depth, resized(self, ss_compute(self, ss_op_operand(op, 2), element), wide));
    SsIrValue *factors[2];
    for (guint i = 0; i < 2; i++) {
        SsElement source = *element;
        source.indices[type->rank - 1 - i] = loop.counter;
        source.variations[type->rank - 1 - i] = SS_SAME_IN_LANES;
        factors[i] = resized(self, ss_compute(self, ss_op_operand(op, i), &source), wide);
    }
    SsIrValue *product =
        ss_build_binary(self->at, is_float ? SS_ARITH_MULF : SS_ARITH_MULI, factors[0], factors[1]);
    SsIrValue *sum =
        ss_build_binary(self->at, is_float ? SS_ARITH_ADDF : SS_ARITH_ADDI, loop.carried, product);
    return resized(self, ss_loop_end(self, &loop, sum), type->element);
}

/* `earlier` op `value` where `index` is at least `distance`; else `value`. */
static SsIrValue *combine_from(SsDistributor *self, const SsIrOp *op, SsIrValue *index, gint64 distance,
                               SsIrValue *earlier, SsIrValue *value)
{
    SsIrValue *combined = ss_build_binary(self->at, ss_reduction_combiner(op), earlier, value);
    return ss_choice(self, ss_test(self, SS_UGE, index, ss_number(self, distance)), combined, value);
}

/* max(index - distance, 0) */
static SsIrValue *index_before(SsDistributor *self, SsIrValue *index, gint64 distance)
{
    SsIrValue *moved = ss_sum(self, index, ss_number(self, -distance));
    return ss_build_binary(self->at, SS_ARITH_MAXSI, moved, ss_number(self, 0));
}

/* Registers ascend along every axis, so what comes before an element is finished first. */
SsIrValue *ss_distribute_scan(SsDistributor *self, SsIrOp *op)
{
    if (!ss_reduction_combiner(op) || !ss_op_integer(op, "inclusive", 0) ||
        ss_value_is_used(op->results.items[1]))
        return NULL;
    const SsSpread *spread = ss_spread_of(self, ss_op_result(op));
    SsPart part = ss_part_of(spread);
    guint axis = ss_folded_axis(op);
    const SsType *type = ss_registers_type(self, part.registers, spread->type->element);
    SsLaneLoop loop = ss_loop_begin(self, 0, part.registers, ss_build_zero(self->at, type));
    SsElement element = ss_element_in(self, spread, loop.counter);
    SsIrValue *value = ss_compute(self, ss_op_operand(op, 0), &element);
    SsIrValue *index = element.indices[axis];
    gint64 lanes = axis < part.row_rank ? 1 : MIN(part.columns, LANES);
    SsIrValue *lane = ss_digit(self, index, 1, lanes);
    for (gint64 distance = 1; distance < lanes; distance *= 2) {
        SsIrValue *earlier = ss_shuffled(self, "idx", value, index_before(self, lane, distance));
        value = combine_from(self, op, lane, distance, earlier, value);
    }
    element.indices[axis] = index_before(self, ss_build_binary(self->at, SS_ARITH_SUBI, index, lane), 1);
    element.variations[axis] = SS_SAME_IN_LANES;
    value =
        combine_from(self, op, index, lanes, ss_read_element(self, spread, loop.carried, &element), value);
    return ss_loop_end(self, &loop, ss_with_register(self, loop.carried, loop.counter, value));
}

/* In the left operand of an 8-bit dpas, a lane has two neighbouring columns of each 32. */
static SsIrValue *hold_in_pairs(SsDistributor *self, SsIrValue *value, const SsSpread *like)
{
    SsPart part = ss_part_of(like);
    const SsType *type = ss_registers_type(self, part.registers, like->type->element);
    SsLaneLoop loop = ss_loop_begin(self, 0, part.registers, ss_build_zero(self->at, type));
    SsElement element = ss_element_in(self, like, ss_digit(self, loop.counter, 2, part.rows));
    SsIrValue *block = ss_digit(self, loop.counter, 2 * part.rows, part.columns / 2 / LANES);
    SsIrValue *pair = ss_sum(self, ss_scaled(self, block, LANES), self->lane);
    element.indices[1] = ss_sum(self, ss_scaled(self, pair, 2), ss_digit(self, loop.counter, 1, 2));
    element.variations[1] = SS_ANY_PLACE;
    SsIrValue *scalar = ss_compute(self, value, &element);
    return ss_loop_end(self, &loop, ss_with_register(self, loop.carried, loop.counter, scalar));
}

static SsIrValue *fragment(SsDistributor *self, SsIrValue *registers, gint64 first, gint64 count)
{
    return ss_build_slice(self->at, registers, &first,
                          ss_registers_type(self, count, registers->type->element));
}

SsIrValue *ss_distribute_dpas(SsDistributor *self, SsIrOp *op)
{
    const SsSpread *result = ss_spread_of(self, ss_op_result(op));
    SsPart part = ss_part_of(result);
    SsSpread left = {.type = ss_whole_type(self, ss_op_operand(op, 0))};
    gint64 depth = left.type->shape[1];
    left.axes[0] = result->axes[0];
    left.axes[1] = ss_whole_axis_new(self, depth);
    SsSpread right = {.type = ss_whole_type(self, ss_op_operand(op, 1)),
                      .axes = {left.axes[1], result->axes[1]}};
    gint64 step = SS_DPAS_DEPTH_BITS / left.type->bits;
    gint64 pack = step / LANES;
    SsIrValue *a = (pack > 1 ? hold_in_pairs : ss_hold)(self, ss_op_operand(op, 0), &left);
    SsIrValue *b = ss_hold(self, ss_op_operand(op, 1), &right);
    SsIrValue *c = ss_hold(self, ss_op_operand(op, 2), result);
    SsIrValue *all = ss_build_zero(self->at, c->type);
    for (gint64 first = 0; first < part.registers; first += SS_DPAS_ROWS) {
        SsIrValue *sum = fragment(self, c, first, SS_DPAS_ROWS);
        for (gint64 k = 0; k < depth; k += step) {
            SsIrValue *x =
                fragment(self, a, (k / step * part.rows + first % part.rows) * pack, SS_DPAS_ROWS * pack);
            SsIrValue *y = fragment(self, b, first / part.rows * depth + k, step);
            sum = ss_build_value(self->at, SS_XEGPU_DPAS, SS_VALUES(x, y, sum), sum->type, NULL);
        }
        all = ss_build_insert_slice(self->at, sum, all, &first);
    }
    return all;
}
