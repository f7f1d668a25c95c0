#include "engine/lower/picker.h"

#include "engine/lower/rules.h"
#include "engine/targets/instruction.h"

/* MLIR's distribution takes time with the square of the ops. */
enum { LANES = SS_SUBGROUP_LANES, MAX_NEW_OPS = 2500 };

static const SsType *row_type(const SsModule *module, const SsType *type)
{
    return ss_vector_type(module, 1, (gint64[]){LANES}, type->element);
}

void ss_picker_refuse(SsPicker *picker, SsRemarkCode code, const SsIrOp *op)
{
    if (!picker->obstacle.op)
        picker->obstacle = (SsRowObstacle){code, op};
}

/* `start`, plus the lane's number if it `counts`. */
static SsIrValue *count_from(SsBuilder at, gint64 start, gboolean counts)
{
    const SsType *type = row_type(at.before->module, ss_index_type(at.before->module));
    if (!counts)
        return ss_build_integer(at, type, start);
    SsIrValue *lanes = ss_build_value(at, SS_VECTOR_STEP, SS_NO_VALUES, type, "lane");
    return start ? ss_build_binary(at, SS_ARITH_ADDI, lanes, ss_build_integer(at, type, start)) : lanes;
}

/* The way of last resort: each lane chooses among 16 single elements. */
static SsIrValue *pick_one_by_one(SsPicker *self, SsIrValue *value, SsPick pick)
{
    SsBuilder at = ss_builder_after(value);
    SsIrValue *lanes = count_from(at, 0, TRUE);
    const SsType *flags = row_type(self->module, ss_type_parse(self->module->types, "i1"));
    int axis = pick.axis;
    pick.axis = SS_SAME_ELEMENT;
    SsIrValue *row = ss_pick(self, value, pick);
    for (gint64 lane = 1; lane < LANES; lane++) {
        pick.index[axis]++;
        SsIrValue *is_mine =
            ss_build_value(at, SS_ARITH_CMPI, SS_VALUES(lanes, count_from(at, lane, FALSE)), flags, NULL);
        ss_op_set_attribute(is_mine->op, "predicate", "%d : i64", SS_EQ);
        row = ss_build_value(at, SS_ARITH_SELECT, SS_VALUES(is_mine, ss_pick(self, value, pick), row),
                             row->type, NULL);
    }
    return row;
}

/* One element, from the lane that has it in the row around it. */
static SsIrValue *pick_from_row(SsPicker *self, SsIrValue *value, SsPick pick)
{
    guint last = value->type->rank - 1;
    gint64 lane = pick.index[last] % LANES;
    pick.index[last] -= lane;
    pick.axis = (int)last;
    SsIrValue *row = ss_pick(self, value, pick);
    SsBuilder at = ss_builder_after(row);
    return ss_build_broadcast(at, ss_read_lane(at, row, lane), row->type);
}

static SsIrValue *pick_from_tile(SsPicker *self, SsIrValue *tile, SsPick pick)
{
    const SsType *type = tile->type;
    guint last = type->rank - 1;
    if (type->rank > 2 || type->shape[last] != LANES)
        return NULL;
    if (pick.axis == SS_SAME_ELEMENT)
        return pick_from_row(self, tile, pick);
    if (pick.axis != (int)last)
        return pick_one_by_one(self, tile, pick);
    return type->rank == 1 ? tile : ss_build_extract(ss_builder_after(tile), tile, NULL, pick.index[0]);
}

static SsIrValue *pick_broadcast(SsPicker *self, SsIrOp *op, SsPick pick)
{
    SsIrValue *source = ss_op_operand(op, 0);
    const SsType *row = row_type(self->module, source->type);
    if (!source->type->is_shaped)
        return ss_op_result(op)->type == row ? ss_op_result(op)
                                             : ss_build_broadcast((SsBuilder){op, op}, source, row);
    int added = (int)(ss_op_result(op)->type->rank - source->type->rank);
    SsPick from = {.axis = SS_SAME_ELEMENT};
    for (int axis = 0; axis < (int)source->type->rank; axis++)
        if (source->type->shape[axis] > 1) {
            from.index[axis] = pick.index[axis + added];
            from.axis = pick.axis == axis + added ? axis : from.axis;
        }
    return ss_pick(self, source, from);
}

static SsIrValue *pick_reshaped(SsPicker *self, SsIrOp *op, SsPick pick)
{
    const SsType *to = ss_op_result(op)->type;
    const SsType *type = ss_op_operand(op, 0)->type;
    gint64 flat = 0;
    gint64 step = 0; /* between lanes */
    for (int axis = 0; axis < (int)to->rank; axis++) {
        flat = flat * to->shape[axis] + pick.index[axis];
        step = step * to->shape[axis] + (axis == pick.axis);
    }
    SsPick from = {.axis = SS_SAME_ELEMENT};
    gint64 axis_step = 1;
    for (int axis = (int)type->rank; axis-- > 0; axis_step *= type->shape[axis]) {
        from.index[axis] = flat / axis_step % type->shape[axis];
        if (axis_step == step && from.index[axis] + LANES <= type->shape[axis])
            from.axis = axis;
    }
    return step && from.axis == SS_SAME_ELEMENT ? pick_one_by_one(self, ss_op_result(op), pick)
                                                : ss_pick(self, ss_op_operand(op, 0), from);
}

static SsIrValue *pick_transposed(SsPicker *self, SsIrOp *op, SsPick pick)
{
    gint64 order[SS_MAX_RANK];
    guint rank = ss_attribute_integers(ss_op_attribute(op, "permutation"), order, SS_MAX_RANK);
    SsPick from = {.axis = pick.axis < 0 ? pick.axis : (int)order[pick.axis]};
    for (guint axis = 0; axis < rank; axis++)
        from.index[order[axis]] = pick.index[axis];
    return ss_pick(self, ss_op_operand(op, 0), from);
}

/* Where the part stands in the whole, on every axis of the whole. FALSE if only at run time. */
static gboolean position_of(const SsIrOp *op, gint64 position[SS_MAX_RANK])
{
    const char *name = ss_op_has_attribute(op, "offsets") ? "offsets" : "static_position";
    guint count = ss_attribute_integers(ss_op_attribute(op, name), position, SS_MAX_RANK);
    for (guint axis = 0; axis < count; axis++)
        if (position[axis] < 0)
            return FALSE;
    return TRUE;
}

static SsIrValue *pick_extracted(SsPicker *self, SsIrOp *op, SsPick pick)
{
    SsIrValue *whole = ss_op_operand(op, 0);
    int dropped = (int)(whole->type->rank - ss_op_result(op)->type->rank);
    SsPick from = {.axis = pick.axis < 0 ? pick.axis : pick.axis + dropped};
    if (!position_of(op, from.index))
        return NULL;
    for (int axis = dropped; axis < (int)whole->type->rank; axis++)
        from.index[axis] += pick.index[axis - dropped];
    gboolean is_aligned = from.axis < 0 || from.index[from.axis] % LANES == 0;
    return is_aligned ? ss_pick(self, whole, from) : pick_one_by_one(self, ss_op_result(op), pick);
}

static SsIrValue *pick_inserted(SsPicker *self, SsIrOp *op, SsPick pick)
{
    SsIrValue *part = ss_op_operand(op, 0);
    SsIrValue *whole = ss_op_operand(op, 1);
    int dropped = (int)(whole->type->rank - part->type->rank);
    gint64 position[SS_MAX_RANK] = {0};
    if (!position_of(op, position) || !part->type->is_shaped)
        return NULL;
    SsPick from = {.axis = pick.axis < 0 ? pick.axis : pick.axis - dropped};
    gboolean is_within = TRUE;
    for (int axis = 0; axis < (int)whole->type->rank; axis++) {
        gint64 first = pick.index[axis] - position[axis];
        gint64 end = first + (axis == pick.axis ? LANES : 1);
        gint64 size = axis < dropped ? 1 : part->type->shape[axis - dropped];
        if (end <= 0 || first >= size)
            return ss_pick(self, whole, pick);
        is_within &= first >= 0 && end <= size && (axis != pick.axis || first % LANES == 0);
        if (axis >= dropped)
            from.index[axis - dropped] = first;
    }
    return is_within ? ss_pick(self, part, from) : pick_one_by_one(self, ss_op_result(op), pick);
}

static SsIrValue *pick_operand(SsPicker *self, SsIrOp *user, guint index, SsPick pick)
{
    SsIrValue *operand = ss_op_operand(user, index);
    return operand->type->is_shaped
               ? ss_pick(self, operand, pick)
               : ss_build_broadcast((SsBuilder){user, user}, operand, row_type(self->module, operand->type));
}

static SsIrValue *pick_elementwise(SsPicker *self, SsIrOp *op, SsPick pick)
{
    const SsType *type = row_type(self->module, ss_op_result(op)->type);
    gboolean is_same = type == ss_op_result(op)->type;
    SsIrValues rows = {0};
    for (guint i = 0; i < ss_op_operand_count(op); i++) {
        SS_APPEND(self->arena, rows, pick_operand(self, op, i, pick));
        is_same &= rows.items[i] == ss_op_operand(op, i);
    }
    return is_same ? ss_op_result(op) : ss_build_like((SsBuilder){op, op}, op, rows, type);
}

static SsIrValue *pick_constant(SsPicker *self, SsIrOp *op, G_GNUC_UNUSED SsPick pick)
{
    const SsType *row = row_type(self->module, ss_op_result(op)->type);
    MlirAttribute uniform = ss_value_constant(ss_op_result(op));
    if (mlirAttributeIsNull(uniform))
        return NULL;
    return ss_op_result(op)->type == row ? ss_op_result(op)
                                         : ss_build_uniform((SsBuilder){op, op}, row, uniform);
}

SsIrOp *ss_pick_access(SsPicker *picker, SsIrOp *access, SsPick pick)
{
    SsBuilder at = {access, access};
    gboolean is_load = access->results.length > 0;
    guint base = !is_load;
    int chunk_axis = (int)ss_op_operand(access, base + 1)->type->rank;
    SsPick lanes = pick;
    lanes.index[chunk_axis] = 0;
    lanes.axis = pick.axis == chunk_axis ? SS_SAME_ELEMENT : pick.axis;
    SsIrValue *offsets = pick_operand(picker, access, base + 1, lanes);
    SsIrValue *mask = pick_operand(picker, access, base + 2, lanes);
    if (pick.axis == chunk_axis || pick.index[chunk_axis])
        offsets = ss_build_binary(at, SS_ARITH_ADDI, offsets,
                                  count_from(at, pick.index[chunk_axis], pick.axis == chunk_axis));
    SsIrOp *op =
        is_load ? ss_build(at, access->kind, SS_VALUES(ss_op_operand(access, base), offsets, mask),
                           row_type(picker->module, ss_op_result(access)->type), ss_op_result(access)->label)
                : ss_build(at, access->kind,
                           SS_VALUES(pick_operand(picker, access, 0, pick), ss_op_operand(access, base),
                                     offsets, mask),
                           NULL, NULL);
    op->access = access->access;
    return op;
}

SsIrValue *ss_pick_reduced(SsPicker *picker, const SsIrOp *reduction, SsPick pick, guint axis)
{
    SsBuilder at = {(SsIrOp *)reduction, reduction};
    SsIrValue *source = ss_op_operand(reduction, 0);
    SsOpKind combiner = ss_reduction_combiner(reduction);
    gint64 size = source->type->shape[axis];
    gboolean crosses_lanes =
        pick.axis == SS_SAME_ELEMENT && size % LANES == 0 && axis + 1 == source->type->rank;
    pick.axis = crosses_lanes ? (int)axis : pick.axis;
    pick.index[axis] = 0;
    SsIrValue *row = ss_pick(picker, source, pick);
    while ((pick.index[axis] += crosses_lanes ? LANES : 1) < size)
        row = ss_build_binary(at, combiner, row, ss_pick(picker, source, pick));
    if (!crosses_lanes)
        return row;
    SsIrOp *total = ss_build(at, SS_VECTOR_REDUCTION, SS_VALUES(row), source->type->element, NULL);
    ss_op_copy_attribute(total, reduction, "kind");
    return ss_build_broadcast(at, ss_op_result(total), row->type);
}

static SsIrValue *pick_reduction(SsPicker *self, SsIrOp *op, SsPick pick)
{
    gint64 reduced = 0;
    const SsType *source = ss_op_operand(op, 0)->type;
    if (ss_attribute_integers(ss_op_attribute(op, "reduction_dims"), &reduced, 1) != 1 ||
        !ss_reduction_combiner(op))
        return NULL;
    gboolean is_along_rows = reduced + 1 == source->rank;
    if (pick.axis != SS_SAME_ELEMENT && is_along_rows)
        return pick_one_by_one(self, ss_op_result(op), pick);
    if (pick.axis == SS_SAME_ELEMENT && !is_along_rows && source->shape[source->rank - 1] % LANES == 0)
        return pick_from_row(self, ss_op_result(op), pick);
    SsPick from = {.axis = pick.axis + (pick.axis >= reduced)};
    for (guint axis = 0; axis + 1 < source->rank; axis++)
        from.index[axis + (axis >= reduced)] = pick.index[axis];
    SsIrValue *row = ss_pick_reduced(self, op, from, reduced);
    return ss_build_binary((SsBuilder){op, op}, ss_reduction_combiner(op), row,
                           ss_pick(self, ss_op_operand(op, 1), pick));
}

static SsIrValue *pick_step(G_GNUC_UNUSED SsPicker *self, SsIrOp *op, SsPick pick)
{
    gboolean is_whole = pick.axis == 0 && ss_op_result(op)->type->shape[0] == LANES;
    return is_whole ? ss_op_result(op) : count_from((SsBuilder){op, op}, pick.index[0], pick.axis == 0);
}

static SsIrValue *pick_gathered(SsPicker *self, SsIrOp *op, SsPick pick)
{
    return ss_op_result(ss_pick_access(self, op, pick));
}

/* NULL if there is no way. */
static SsIrValue *compute(SsPicker *self, SsIrValue *value, SsPick pick)
{
    static SsIrValue *(*const WAYS[SS_OP_KIND_COUNT])(SsPicker * self, SsIrOp * op, SsPick pick) = {
        [SS_ARITH_CONSTANT] = pick_constant,
        [SS_VECTOR_BROADCAST] = pick_broadcast,
        [SS_VECTOR_EXTRACT] = pick_extracted,
        [SS_VECTOR_EXTRACT_STRIDED_SLICE] = pick_extracted,
        [SS_VECTOR_INSERT] = pick_inserted,
        [SS_VECTOR_INSERT_STRIDED_SLICE] = pick_inserted,
        [SS_VECTOR_MULTI_REDUCTION] = pick_reduction,
        [SS_VECTOR_SHAPE_CAST] = pick_reshaped,
        [SS_VECTOR_STEP] = pick_step,
        [SS_VECTOR_TRANSPOSE] = pick_transposed,
        [SS_XEGPU_LOAD] = pick_gathered,
    };
    if (g_hash_table_contains(self->tiles, value))
        return pick_from_tile(self, value, pick);
    if (value->is_argument)
        return NULL;
    SsIrOp *op = value->op;
    if (WAYS[op->kind])
        return WAYS[op->kind](self, op, pick);
    return (op->traits & SS_TRAIT_ELEMENTWISE) && op->results.length == 1 ? pick_elementwise(self, op, pick)
                                                                          : NULL;
}

SsIrValue *ss_pick(SsPicker *picker, SsIrValue *value, SsPick pick)
{
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "%u %d", value->id, pick.axis);
    for (guint axis = 0; axis < value->type->rank; axis++)
        g_string_append_printf(key, " %" G_GINT64_FORMAT, pick.index[axis]);
    SsIrValue *row = g_hash_table_lookup(picker->rows, key->str);
    if (row)
        return row;
    if (picker->module->ops.length - picker->first_new_op > MAX_NEW_OPS)
        ss_picker_refuse(picker, SS_CODE_TOO_MANY_ROWS, value->op);
    row = picker->obstacle.code ? NULL : compute(picker, value, pick);
    if (!row) {
        ss_picker_refuse(picker, SS_CODE_NOT_DISTRIBUTED, value->op);
        row = ss_build_zero(ss_builder_after(value), row_type(picker->module, value->type));
    }
    g_hash_table_insert(picker->rows, ss_arena_strdup(picker->arena, key->str), row);
    return row;
}
