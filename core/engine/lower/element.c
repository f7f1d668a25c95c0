/* One element of a vector, from elements of its op's operands: (a + b)[r, c] is a[r, c] + b[r, c], and
 * transpose(a)[r, c] is a[c, r]. */
#include "engine/lower/distribute-private.h"

#include <mlir-c/BuiltinAttributes.h>

#include "engine/ir/strings.h"

static const SsType *operand_type(const SsDistributor *self, const SsIrOp *op, guint index)
{
    return ss_whole_type(self, ss_op_operand(op, index));
}

static void copy_index(SsElement *to, guint to_axis, const SsElement *from, guint axis)
{
    to->indices[to_axis] = from->indices[axis];
    to->variations[to_axis] = from->variations[axis];
}

/* Of an index that is worked out from `index`, which is no longer the lane's own column then. */
static SsVariation moved(SsVariation variation)
{
    return variation == SS_SAME_IN_LANES ? variation : SS_ANY_PLACE;
}

static SsIrValue *flat_index(SsDistributor *self, const SsElement *element, const SsType *type)
{
    SsIrValue *flat = ss_number(self, 0);
    for (guint axis = 0; axis < type->rank; axis++)
        flat = ss_sum(self, ss_scaled(self, flat, type->shape[axis]), element->indices[axis]);
    return flat;
}

/* Of the index along an axis of `size` that the flat index of `element` has at `step`. */
static SsVariation reshaped_variation(const SsElement *element, const SsType *type, gint64 step, gint64 size)
{
    guint last = type->rank - 1;
    for (guint axis = 0; axis < last; axis++)
        if (element->variations[axis] != SS_SAME_IN_LANES)
            return SS_ANY_PLACE;
    if (element->variations[last] != SS_OWN_COLUMN)
        return element->variations[last];
    gint64 lanes = MIN(type->shape[last], SS_SUBGROUP_LANES);
    if (step % lanes == 0)
        return SS_SAME_IN_LANES;
    return step == 1 && lanes % MIN(size, SS_SUBGROUP_LANES) == 0 ? SS_OWN_COLUMN : SS_ANY_PLACE;
}

SsElement ss_reshape_element(SsDistributor *self, const SsElement *element, const SsType *from,
                             const SsType *to)
{
    SsElement reshaped = {0};
    SsIrValue *flat = NULL;
    gint64 step = 1;
    for (guint axis = to->rank; axis-- > 0; step *= to->shape[axis]) {
        int same = ss_reshaped_axis(to, axis, from);
        if (to->shape[axis] == 1) {
            reshaped.indices[axis] = ss_number(self, 0);
        } else if (same >= 0) {
            copy_index(&reshaped, axis, element, same);
        } else {
            flat = flat ? flat : flat_index(self, element, from);
            reshaped.indices[axis] = ss_digit(self, flat, step, to->shape[axis]);
            reshaped.variations[axis] = reshaped_variation(element, from, step, to->shape[axis]);
        }
    }
    return reshaped;
}

static SsIrValue *compute_reshaped(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    SsElement source = ss_reshape_element(self, element, ss_op_result(op)->type, operand_type(self, op, 0));
    return ss_compute(self, ss_op_operand(op, 0), &source);
}

static SsIrValue *compute_broadcast(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    const SsType *type = operand_type(self, op, 0);
    SsElement source = {0};
    for (guint axis = 0; axis < type->rank; axis++)
        if (type->shape[axis] == 1)
            source.indices[axis] = ss_number(self, 0);
        else
            copy_index(&source, axis, element, axis + ss_op_result(op)->type->rank - type->rank);
    return ss_compute(self, ss_op_operand(op, 0), &source);
}

static SsIrValue *compute_transposed(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    gint64 order[SS_MAX_RANK];
    guint rank = ss_attribute_integers(ss_op_attribute(op, "permutation"), order, SS_MAX_RANK);
    SsElement source = {0};
    for (guint axis = 0; axis < rank; axis++)
        copy_index(&source, order[axis], element, axis);
    return ss_compute(self, ss_op_operand(op, 0), &source);
}

/* Where the part of an extraction or insertion starts, on each axis of the whole. */
static SsElement start_of_part(SsDistributor *self, const SsIrOp *op, guint rank)
{
    gint64 numbers[SS_MAX_RANK] = {0};
    const char *name = ss_op_has_attribute(op, "offsets") ? "offsets" : "static_position";
    ss_attribute_integers(ss_op_attribute(op, name), numbers, SS_MAX_RANK);
    guint next = ss_op_is(op, SS_VECTOR_INSERT) ? 2 : 1;
    SsElement start = {0};
    for (guint axis = 0; axis < rank; axis++) {
        start.indices[axis] = ss_number(self, MAX(numbers[axis], 0));
        if (numbers[axis] < 0 && next < ss_op_operand_count(op)) {
            SsIrValue *index = ss_op_operand(op, next++);
            start.indices[axis] =
                ss_build_value(self->at, SS_ARITH_INDEX_CAST, SS_VALUES(index), self->lane->type, NULL);
        }
    }
    return start;
}

static SsIrValue *compute_extracted(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    const SsType *whole = operand_type(self, op, 0);
    const SsType *part = ss_op_result(op)->type;
    SsElement source = start_of_part(self, op, whole->rank);
    for (guint axis = 0; axis < part->rank; axis++) {
        guint own = axis + whole->rank - part->rank;
        SsVariation variation = element->variations[axis];
        source.indices[own] = ss_sum(self, source.indices[own], element->indices[axis]);
        source.variations[own] = part->shape[axis] == whole->shape[own] ? variation : moved(variation);
    }
    return ss_compute(self, ss_op_operand(op, 0), &source);
}

static SsIrValue *compute_inserted(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    const SsType *part = operand_type(self, op, 0);
    const SsType *whole = ss_op_result(op)->type;
    SsElement start = start_of_part(self, op, whole->rank);
    SsElement source = {0};
    SsIrValue *is_inside = ss_build_integer(self->at, ss_type_parse(self->module->types, "i1"), 1);
    for (guint axis = 0; axis < whole->rank; axis++) {
        int own = (int)(axis + part->rank - whole->rank);
        gint64 size = own < 0 ? 1 : part->shape[own];
        if (own >= 0)
            copy_index(&source, own, element, axis);
        if (size == whole->shape[axis])
            continue;
        SsIrValue *index =
            ss_build_binary(self->at, SS_ARITH_SUBI, element->indices[axis], start.indices[axis]);
        is_inside = ss_build_binary(self->at, SS_ARITH_ANDI, is_inside,
                                    ss_test(self, SS_ULT, index, ss_number(self, size)));
        if (own >= 0) {
            source.indices[own] = ss_digit(self, index, 1, size);
            source.variations[own] = moved(source.variations[own]);
        }
    }
    SsIrValue *inserted = ss_compute(self, ss_op_operand(op, 0), &source);
    return ss_choice(self, is_inside, inserted, ss_compute(self, ss_op_operand(op, 1), element));
}

static SsIrValue *compute_interleaved(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    const SsType *half = operand_type(self, op, 0);
    guint last = half->rank - 1;
    SsElement source = *element;
    source.indices[last] = ss_digit(self, element->indices[last], 2, half->shape[last]);
    source.variations[last] = moved(element->variations[last]);
    SsIrValue *is_even =
        ss_test(self, SS_EQ, ss_digit(self, element->indices[last], 1, 2), ss_number(self, 0));
    SsIrValue *even = ss_compute(self, ss_op_operand(op, 0), &source);
    return ss_choice(self, is_even, even, ss_compute(self, ss_op_operand(op, 1), &source));
}

static SsIrValue *compute_step(SsDistributor *self, G_GNUC_UNUSED SsIrOp *op, const SsElement *element)
{
    return ss_as_index(self, element->indices[0]);
}

static SsIrValue *compute_poison(SsDistributor *self, SsIrOp *op, G_GNUC_UNUSED const SsElement *element)
{
    return ss_build_zero(self->at, ss_op_result(op)->type->element);
}

static SsIrValue *compute_constant(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    const SsType *type = ss_op_result(op)->type;
    MlirAttribute uniform = ss_value_constant(ss_op_result(op));
    if (!mlirAttributeIsNull(uniform))
        return ss_build_uniform(self->at, type->element, uniform);
    const SsType *flat = ss_registers_type(self, ss_type_element_count(type), type->element);
    SsIrValue *table = ss_build_like(self->at, op, SS_NO_VALUES, flat);
    mlirOperationSetAttributeByName(
        table->op->handle, ss_ref("value"),
        mlirDenseElementsAttrReshapeGet(ss_op_attribute(op, "value"), flat->handle));
    return ss_build_extract(self->at, table, ss_as_index(self, flat_index(self, element, type)), 0);
}

static SsIrValue *compute_elementwise(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    SsIrValues operands = ss_op_operands(self->arena, op);
    SS_EACH (operand, operands)
        *operand = ss_compute(self, *operand, element);
    return ss_build_like(self->at, op, operands, ss_op_result(op)->type->element);
}

/* NULL if there is no way. */
static SsIrValue *compute_result(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    static SsIrValue *(*const WAYS[SS_OP_KIND_COUNT])(SsDistributor * self, SsIrOp * op,
                                                      const SsElement *element) = {
        [SS_ARITH_CONSTANT] = compute_constant,
        [SS_UB_POISON] = compute_poison,
        [SS_VECTOR_BROADCAST] = compute_broadcast,
        [SS_VECTOR_CONTRACT] = ss_compute_contraction,
        [SS_VECTOR_EXTRACT] = compute_extracted,
        [SS_VECTOR_EXTRACT_STRIDED_SLICE] = compute_extracted,
        [SS_VECTOR_INSERT] = compute_inserted,
        [SS_VECTOR_INSERT_STRIDED_SLICE] = compute_inserted,
        [SS_VECTOR_INTERLEAVE] = compute_interleaved,
        [SS_VECTOR_MULTI_REDUCTION] = ss_compute_reduction,
        [SS_VECTOR_REDUCTION] = ss_compute_reduction,
        [SS_VECTOR_SHAPE_CAST] = compute_reshaped,
        [SS_VECTOR_STEP] = compute_step,
        [SS_VECTOR_TRANSPOSE] = compute_transposed,
        [SS_XEGPU_LOAD] = ss_compute_load,
        [SS_XEGPU_LOAD_ND] = ss_compute_load,
    };
    if (!op || op->results.length != 1)
        return NULL;
    if (WAYS[op->kind])
        return WAYS[op->kind](self, op, element);
    return op->traits & SS_TRAIT_ELEMENTWISE ? compute_elementwise(self, op, element) : NULL;
}

SsIrValue *ss_compute_result(SsDistributor *self, SsIrValue *value, const SsElement *element)
{
    SsIrValue *scalar = compute_result(self, ss_value_definer(value), element);
    if (scalar)
        return scalar;
    ss_distributor_refuse(self, value->op);
    return ss_build_zero(self->at, value->type->element);
}

SsIrValue *ss_compute(SsDistributor *self, SsIrValue *value, const SsElement *element)
{
    const SsType *type = ss_whole_type(self, value);
    if (!type->is_vector)
        return value;
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "%u", value->id);
    for (guint axis = 0; axis < type->rank; axis++)
        g_string_append_printf(key, " %u", element->indices[axis]->id);
    SsIrValue *scalar = g_hash_table_lookup(self->elements, key->str);
    if (scalar)
        return scalar;
    const SsSpread *spread = ss_spread_of(self, value);
    scalar = spread && spread->registers ? ss_read_element(self, spread, spread->registers, element)
                                         : ss_compute_result(self, value, element);
    g_hash_table_insert(self->elements, ss_arena_strdup(self->arena, key->str), scalar);
    return scalar;
}

SsIrValue *ss_hold(SsDistributor *self, SsIrValue *value, const SsSpread *like)
{
    const SsSpread *spread = ss_spread_of(self, value);
    if (spread && spread->registers)
        return spread->registers;
    if (!value->type->is_vector)
        return value;
    gint64 count = ss_part_of(like).registers;
    const SsType *type = ss_registers_type(self, count, value->type->element);
    if (!mlirAttributeIsNull(ss_value_constant(value)))
        return ss_build_uniform(self->at, type, ss_value_constant(value));
    if (ss_value_is_splat(value))
        return ss_build_broadcast(self->at, ss_op_operand(value->op, 0), type);
    SsLaneLoop loop = ss_loop_begin(self, 0, count, ss_build_zero(self->at, type));
    SsElement element = ss_element_in(self, like, loop.counter);
    SsIrValue *scalar = ss_compute(self, value, &element);
    return ss_loop_end(self, &loop, ss_with_register(self, loop.carried, loop.counter, scalar));
}
