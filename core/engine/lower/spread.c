/* Which vectors are held in registers, and which of their axes the subgroups can share. No value passes from
 * one subgroup to another, so an axis is cut only if every op keeps its elements in place along it. */
#include "engine/lower/distribute-private.h"

enum {
    MOST_FOR_A_DOT = 32, /* subgroups */
    MOST_OTHERWISE = 8,
    FEWEST_WANTED = 4,
    DOT_TILE = 32,           /* of the accumulator that one subgroup holds, on each axis */
    DEEPEST_RECOMPUTED = 32, /* ops */
};

typedef SS_LIST(const SsSpread *) Spreads;

static SsAxisClass *root_of(SsAxisClass *class)
{
    while (class->merged_into) {
        if (class->merged_into->merged_into)
            class->merged_into = class->merged_into->merged_into;
        class = class->merged_into;
    }
    return class;
}

SsAxisClass *ss_axis_class(const SsSpread *spread, guint axis)
{
    return root_of(spread->axes[axis]);
}

SsAxisClass *ss_whole_axis_new(const SsDistributor *self, gint64 size)
{
    return ss_arena_copy(self->arena, &(SsAxisClass){.size = size, .is_whole = TRUE, .parts = 1},
                         sizeof(SsAxisClass));
}

SsPart ss_part_of(const SsSpread *spread)
{
    guint rank = spread->type->rank;
    /* Each lane has all of a flat vector that goes with the rows of a tile. */
    gboolean has_columns = rank > 1 || !ss_axis_class(spread, 0)->has_rows;
    SsPart part = {.row_rank = rank - has_columns, .rows = 1, .columns = 1};
    for (guint axis = 0; axis < rank; axis++) {
        const SsAxisClass *class = ss_axis_class(spread, axis);
        *(axis < part.row_rank ? &part.rows : &part.columns) *= class->size / class->parts;
    }
    part.registers = part.rows * MAX(part.columns / SS_SUBGROUP_LANES, 1);
    return part;
}

static SsSpread *add_spread(SsDistributor *self, const void *key, const SsType *type)
{
    SsSpread *spread = ss_spread_of(self, key);
    if (spread)
        return spread;
    spread = SS_NEW(self->arena, SsSpread);
    spread->type = type;
    for (guint axis = 0; axis < type->rank; axis++) {
        spread->axes[axis] = SS_NEW(self->arena, SsAxisClass);
        *spread->axes[axis] =
            (SsAxisClass){.size = type->shape[axis], .has_rows = axis + 1 < type->rank, .parts = 1};
    }
    g_hash_table_insert(self->spreads, (void *)key, spread);
    return spread;
}

/* An op reads `axis` of `from` at the index that it has on `to_axis` of `to`; with -1, anywhere. */
static void tie(const SsSpread *from, guint axis, const SsSpread *to, int to_axis)
{
    SsAxisClass *class = ss_axis_class(from, axis);
    SsAxisClass *other = to && to_axis >= 0 ? ss_axis_class(to, to_axis) : NULL;
    if (!other || other->size != class->size) {
        class->is_whole = TRUE;
    } else if (other != class) {
        other->is_whole |= class->is_whole;
        other->has_rows |= class->has_rows;
        class->merged_into = other;
    }
}

int ss_reshaped_axis(const SsType *from, guint axis, const SsType *to)
{
    gint64 step = 1;
    for (guint later = axis + 1; later < from->rank; later++)
        step *= from->shape[later];
    gint64 other_step = 1;
    for (int other = (int)to->rank; other-- > 0; other_step *= to->shape[other])
        if (other_step == step && to->shape[other] == from->shape[axis])
            return other;
    return -1;
}

guint ss_folded_axis(const SsIrOp *op)
{
    gint64 axis = ss_op_integer(op, "reduction_dim", 0);
    ss_attribute_integers(ss_op_attribute(op, "reduction_dims"), &axis, 1);
    return axis;
}

static int transposed_axis(const SsIrOp *op, guint axis)
{
    gint64 order[SS_MAX_RANK];
    int count = (int)ss_attribute_integers(ss_op_attribute(op, "permutation"), order, SS_MAX_RANK);
    while (count-- > 0 && order[count] != axis)
        continue;
    return count;
}

/* The axis of `to`, which is the op's result or what it stores, that an operand's `axis` is read along. */
static int axis_in_result(const SsIrOp *op, guint index, guint axis, const SsType *to)
{
    const SsType *from = ss_op_operand(op, index)->type;
    int from_the_end = (int)(axis + to->rank - from->rank);
    switch (op->kind) {
    case SS_VECTOR_SHAPE_CAST:
        return ss_reshaped_axis(from, axis, to);
    case SS_VECTOR_TRANSPOSE:
        return transposed_axis(op, axis);
    case SS_VECTOR_MULTI_REDUCTION:
        if (index == 0)
            return axis == ss_folded_axis(op) ? -1 : (int)axis - (axis > ss_folded_axis(op));
        return (int)axis;
    case SS_VECTOR_SCAN:
        return index == 0 && axis != ss_folded_axis(op) ? (int)axis : -1;
    case SS_VECTOR_CONTRACT:
    case SS_XEGPU_DPAS:
        return index < 2 && axis + 1 + index == from->rank ? -1 : (int)axis;
    case SS_XEGPU_LOAD:
        return (int)axis;
    case SS_XEGPU_STORE: {
        const SsType *stored = ss_op_operand(op, 0)->type;
        return ss_reshaped_axis(stored, axis, to);
    }
    default:
        return from_the_end;
    }
}

static void tie_operands(const SsDistributor *self, const SsIrOp *op, const SsSpread *to)
{
    for (guint i = 0; i < ss_op_operand_count(op); i++) {
        const SsSpread *from = ss_spread_of(self, ss_op_operand(op, i));
        for (guint axis = 0; from && axis < from->type->rank; axis++)
            tie(from, axis, to, to ? axis_in_result(op, i, axis, to->type) : -1);
    }
}

SsIrValue *ss_held_form(const SsIrOp *load, gboolean *is_transposed)
{
    SsIrValue *value = ss_op_result(load);
    *is_transposed = FALSE;
    for (;;) {
        MlirOpOperand use = mlirValueGetFirstUse(value->handle);
        if (mlirOpOperandIsNull(use) || !mlirOpOperandIsNull(mlirOpOperandGetNextUse(use)))
            return value;
        const SsIrOp *user = ss_use_owner(load->module, use);
        if (!ss_op_is(user, SS_VECTOR_TRANSPOSE) &&
            !(ss_op_is(user, SS_VECTOR_SHAPE_CAST) && ss_op_is(load, SS_XEGPU_LOAD)))
            return value;
        *is_transposed ^= ss_op_is(user, SS_VECTOR_TRANSPOSE);
        value = ss_op_result(user);
    }
}

static gboolean combines(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_XEGPU_DPAS, SS_VECTOR_CONTRACT, SS_VECTOR_MULTI_REDUCTION, SS_VECTOR_REDUCTION,
                        SS_VECTOR_SCAN);
}

/* A vector that is not held is computed again for each use, which along a chain costs the square of its
 * length. */
static gboolean is_too_deep(SsDistributor *self, const SsIrOp *op)
{
    guint depth = 0;
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        depth = MAX(depth, GPOINTER_TO_UINT(g_hash_table_lookup(self->depths, ss_op_operand(op, i))));
    g_hash_table_insert(self->depths, ss_op_result(op), GUINT_TO_POINTER(depth + 1));
    return depth >= DEEPEST_RECOMPUTED;
}

static void spread_result(SsDistributor *self, const SsIrOp *op)
{
    SsIrValue *result = ss_op_result(op);
    gboolean is_load = ss_op_has_role(op, SS_ROLE_XEGPU_LOAD);
    gboolean is_spread = is_load || combines(op);
    gboolean takes_held = FALSE;
    for (guint i = 0; i < ss_op_operand_count(op); i++) {
        const SsSpread *operand = ss_spread_of(self, ss_op_operand(op, i));
        is_spread |= operand != NULL;
        takes_held |= operand && operand->is_held;
    }
    /* The conversion to XeVM cannot carry vectors of indices through a loop. */
    gboolean is_index = result->type->element == ss_index_type(self->module);
    gboolean may_hold = (op->traits & SS_TRAIT_ELEMENTWISE) && !is_index;
    gboolean ends_chain = !is_spread && is_too_deep(self, op) && may_hold;
    if (!is_spread && !ends_chain)
        return;
    SsSpread *spread = add_spread(self, result, result->type);
    spread->is_held |= combines(op) || ends_chain || (takes_held && may_hold);
    tie_operands(self, op, spread);
    if (is_load) {
        SsIrValue *form = ss_held_form(op, &(gboolean){FALSE});
        add_spread(self, form, form->type)->is_held = TRUE;
    }
}

/* A scatter in chunks goes by the shape of the tile. */
static const SsSpread *spread_store(SsDistributor *self, const SsIrOp *op)
{
    const SsIrValue *stored = ss_op_operand(op, 0);
    if (ss_op_has_attribute(op, "chunk_size") && ss_op_is(ss_value_definer(stored), SS_VECTOR_SHAPE_CAST))
        stored = ss_op_operand(stored->op, 0);
    SsSpread *spread = add_spread(self, op, stored->type);
    spread->is_held = stored->type->is_vector;
    const SsSpread *tile = ss_spread_of(self, stored);
    for (guint axis = 0; tile && axis < stored->type->rank; axis++)
        tie(tile, axis, spread, (int)axis);
    for (guint i = 1; i < ss_op_operand_count(op); i++) {
        const SsSpread *from = ss_spread_of(self, ss_op_operand(op, i));
        for (guint axis = 0; from && axis < from->type->rank; axis++)
            tie(from, axis, spread, axis_in_result(op, i, axis, spread->type));
    }
    return spread;
}

static void tie_channel(const SsDistributor *self, const SsChannel *channel)
{
    const SsSpread *first = ss_spread_of(self, channel->values.items[0]);
    for (guint axis = 0; first && axis < first->type->rank; axis++) {
        SS_EACH (value, channel->values)
            tie(ss_spread_of(self, *value), axis, first, (int)axis);
        SS_EACH (inlet, channel->inlets)
            if (ss_spread_of(self, ss_inlet_value(inlet)))
                tie(ss_spread_of(self, ss_inlet_value(inlet)), axis, first, (int)axis);
    }
}

static guint count_axes(const SsSpread *spread, const SsAxisClass *class)
{
    guint count = 0;
    for (guint axis = 0; spread && axis < spread->type->rank; axis++)
        count += ss_axis_class(spread, axis) == class;
    return count;
}

/* Each store, dot and fold must have it, or several subgroups would do the same work. */
static gboolean can_cut(const SsDistributor *self, const SsAxisClass *class, Spreads work)
{
    gboolean can = !class->is_whole;
    SS_EACH (spread, work)
        can &= count_axes(*spread, class) == 1;
    GHashTableIter each;
    void *spread = NULL;
    g_hash_table_iter_init(&each, self->spreads);
    while (can && g_hash_table_iter_next(&each, NULL, &spread))
        can = count_axes(spread, class) <= 1;
    return can;
}

/* Halves the longest part, for as long as that leaves each subgroup enough. */
static void cut_axes(SsDistributor *self, Spreads work, gboolean has_dot)
{
    const SsSpread *last = work.items[work.length - 1];
    SS_LIST(SsAxisClass *) classes = {0};
    for (guint axis = 0; last && axis < last->type->rank; axis++)
        if (can_cut(self, ss_axis_class(last, axis), work))
            SS_APPEND(self->arena, classes, ss_axis_class(last, axis));
    while (classes.length && self->result.subgroups < (has_dot ? MOST_FOR_A_DOT : MOST_OTHERWISE)) {
        SsAxisClass *longest = classes.items[0];
        SS_EACH (class, classes)
            if ((*class)->size / (*class)->parts > longest->size / longest->parts)
                longest = *class;
        gint64 least = has_dot && self->result.subgroups >= FEWEST_WANTED ? DOT_TILE : SS_SUBGROUP_LANES;
        if (longest->size / longest->parts % (2 * least))
            break;
        longest->parts *= 2;
        self->result.subgroups *= 2;
    }
    gint64 step = self->result.subgroups;
    SS_EACH (each, classes) {
        SsAxisClass *class = *each;
        step /= class->parts;
        class->start =
            ss_scaled(self, ss_digit(self, self->subgroup, step, class->parts), class->size / class->parts);
    }
}

static gboolean fits_lanes(const SsSpread *spread)
{
    gint64 columns = spread && spread->is_held ? ss_part_of(spread).columns : 1;
    return columns % SS_SUBGROUP_LANES == 0 || SS_SUBGROUP_LANES % columns == 0;
}

void ss_spread_function(SsDistributor *self, SsIrOp *function, SsIrOps ops)
{
    SS_EACH (channel, self->channels)
        SS_EACH (value, channel->values)
            if ((*value)->type->is_vector)
                add_spread(self, *value, (*value)->type)->is_held = TRUE;
    Spreads work = {0};
    gboolean has_dot = FALSE;
    gboolean is_alone = !ss_op_is(function, SS_GPU_FUNC);
    SS_EACH (each, ops) {
        const SsIrOp *op = *each;
        gboolean is_dot = SS_OP_IS_ANY(op, SS_XEGPU_DPAS, SS_VECTOR_CONTRACT);
        if (op->dialect == SS_DIALECT_SCF || op->dialect == SS_DIALECT_CF)
            continue;
        if (ss_op_has_role(op, SS_ROLE_XEGPU_STORE))
            SS_APPEND(self->arena, work, spread_store(self, op));
        else if (op->results.length && ss_op_result(op)->type->is_vector)
            spread_result(self, op);
        else
            tie_operands(self, op, NULL);
        if (combines(op))
            SS_APPEND(self->arena, work, ss_spread_of(self, ss_op_result(op)));
        has_dot |= is_dot;
        is_alone |= ss_op_is(op, SS_FUNC_CALL);
        self->needs_barriers |= combines(op) || ss_op_is(op, SS_VECTOR_TRANSPOSE);
    }
    SS_EACH (channel, self->channels)
        tie_channel(self, channel);
    if (work.length && !is_alone)
        cut_axes(self, work, has_dot);
    SS_EACH (op, ops) {
        gboolean fits = fits_lanes(ss_spread_of(self, *op));
        SS_EACH (result, (*op)->results)
            fits &= fits_lanes(ss_spread_of(self, *result));
        if (!fits)
            ss_distributor_refuse(self, *op);
    }
}
