/* A lane's registers: loops over them, and which element is in which. */
#include "engine/lower/distribute-private.h"

enum { LANES = SS_SUBGROUP_LANES };

SsIrValue *ss_number(SsDistributor *self, gint64 number)
{
    SsIrValue *constant = g_hash_table_lookup(self->numbers, GSIZE_TO_POINTER(number));
    if (!constant) {
        constant = ss_build_integer(self->top, ss_type_parse(self->module->types, "i32"), number);
        g_hash_table_insert(self->numbers, GSIZE_TO_POINTER(number), constant);
    }
    return constant;
}

SsIrValue *ss_sum(SsDistributor *self, SsIrValue *x, SsIrValue *y)
{
    if (ss_value_is_zero(x))
        return y;
    return ss_value_is_zero(y) ? x : ss_build_binary(self->at, SS_ARITH_ADDI, x, y);
}

SsIrValue *ss_scaled(SsDistributor *self, SsIrValue *x, gint64 factor)
{
    if (factor == 1 || ss_value_is_zero(x))
        return x;
    return ss_build_binary(self->at, SS_ARITH_MULI, x, ss_number(self, factor));
}

SsIrValue *ss_digit(SsDistributor *self, SsIrValue *x, gint64 step, gint64 count)
{
    if (count == 1 || ss_value_is_zero(x))
        return ss_number(self, 0);
    if (step > 1)
        x = ss_build_binary(self->at, SS_ARITH_DIVUI, x, ss_number(self, step));
    return ss_build_binary(self->at, SS_ARITH_REMUI, x, ss_number(self, count));
}

SsIrValue *ss_test(SsDistributor *self, SsPredicate predicate, SsIrValue *x, SsIrValue *y)
{
    SsIrValue *holds = ss_build_value(self->at, SS_ARITH_CMPI, SS_VALUES(x, y),
                                      ss_type_parse(self->module->types, "i1"), NULL);
    ss_op_set_attribute(holds->op, "predicate", "%d : i64", predicate);
    return holds;
}

SsIrValue *ss_choice(SsDistributor *self, SsIrValue *condition, SsIrValue *x, SsIrValue *y)
{
    return ss_build_value(self->at, SS_ARITH_SELECT, SS_VALUES(condition, x, y), x->type, NULL);
}

SsIrValue *ss_as_index(SsDistributor *self, SsIrValue *x)
{
    return ss_build_value(self->at, SS_ARITH_INDEX_CAST, SS_VALUES(x), ss_index_type(self->module), NULL);
}

SsIrValue *ss_shuffled(SsDistributor *self, const char *mode, SsIrValue *value, SsIrValue *offset)
{
    SsIrOp *op = ss_build(self->at, SS_GPU_SHUFFLE, SS_VALUES(value, offset, ss_number(self, LANES)),
                          value->type, NULL);
    ss_op_set_attribute(op, "mode", "#gpu<shuffle_mode %s>", mode);
    ss_op_add_result(op, ss_type_parse(self->module->types, "i1"), NULL);
    return ss_op_result(op);
}

SsLaneLoop ss_loop_begin(SsDistributor *self, gint64 first, gint64 end, SsIrValue *initial)
{
    SsLaneLoop loop = {NULL, self->at, self->elements, ss_number(self, first), initial};
    self->elements = g_hash_table_new(g_str_hash, g_str_equal);
    if (end - first == 1)
        return loop;
    SsIrValues operands = SS_VALUES(loop.counter, ss_number(self, end), ss_number(self, 1), initial);
    operands.length -= !initial;
    loop.op = ss_build_with_body(loop.outside, SS_SCF_FOR, operands, SS_SCF_YIELD, &self->at.before);
    MlirBlock body = ss_op_entry_block(loop.op, 0);
    loop.counter = ss_block_add_argument(loop.op, body, loop.counter->type, "i");
    if (initial) {
        loop.carried = ss_block_add_argument(loop.op, body, initial->type, "so_far");
        ss_op_add_result(loop.op, initial->type, NULL);
    }
    return loop;
}

SsIrValue *ss_loop_end(SsDistributor *self, const SsLaneLoop *loop, SsIrValue *next)
{
    if (loop->op && next)
        ss_op_set_operands(self->at.before, SS_VALUES(next));
    g_hash_table_unref(self->elements);
    self->elements = loop->elements;
    self->at = loop->outside;
    return loop->op && next ? ss_op_result(loop->op) : next;
}

const SsType *ss_registers_type(const SsDistributor *self, gint64 count, const SsType *element)
{
    return ss_vector_type(self->module, count > 1, &count, element);
}

SsIrValue *ss_with_register(SsDistributor *self, SsIrValue *registers, SsIrValue *number, SsIrValue *value)
{
    if (!registers->type->is_vector)
        return value;
    return ss_build_insert(self->at, value, registers, ss_as_index(self, number), 0);
}

static SsIrValue *register_at(SsDistributor *self, SsIrValue *registers, SsIrValue *number)
{
    if (!registers->type->is_vector)
        return registers;
    return ss_build_extract(self->at, registers, ss_as_index(self, number), 0);
}

SsElement ss_element_in(SsDistributor *self, const SsSpread *spread, SsIrValue *number)
{
    SsPart part = ss_part_of(spread);
    SsElement element = {0};
    gint64 step = 1;
    for (guint axis = spread->type->rank; axis-- > 0;) {
        const SsAxisClass *class = ss_axis_class(spread, axis);
        SsIrValue *index = NULL;
        if (axis < part.row_rank) {
            index = ss_digit(self, number, step, class->size / class->parts);
            step *= class->size / class->parts;
        } else {
            SsIrValue *block = ss_digit(self, number, part.rows, part.registers / part.rows);
            SsIrValue *lane = part.columns < LANES ? ss_digit(self, self->lane, 1, part.columns) : self->lane;
            index = ss_sum(self, ss_scaled(self, block, LANES), lane);
            element.variations[axis] = part.columns > 1 ? SS_OWN_COLUMN : SS_SAME_IN_LANES;
        }
        element.indices[axis] = class->start ? ss_sum(self, class->start, index) : index;
    }
    return element;
}

/* A shuffle passes one register, and here each lane wants another. So the lanes are served in turn. */
static SsIrValue *read_in_turn(SsDistributor *self, SsIrValue *registers, SsIrValue *number,
                               SsIrValue *holder)
{
    SsLaneLoop turn = ss_loop_begin(self, 0, LANES, ss_build_zero(self->at, registers->type->element));
    SsIrValue *offered = register_at(self, registers, ss_shuffled(self, "idx", number, turn.counter));
    SsIrValue *taken = ss_shuffled(self, "idx", offered, holder);
    return ss_loop_end(self, &turn,
                       ss_choice(self, ss_test(self, SS_EQ, self->lane, turn.counter), taken, turn.carried));
}

SsIrValue *ss_read_element(SsDistributor *self, const SsSpread *spread, SsIrValue *registers,
                           const SsElement *element)
{
    SsPart part = ss_part_of(spread);
    SsIrValue *number = ss_number(self, 0);
    gboolean is_one_register = TRUE; /* in all lanes */
    for (guint axis = 0; axis < part.row_rank; axis++) {
        const SsAxisClass *class = ss_axis_class(spread, axis);
        gint64 size = class->size / class->parts;
        SsIrValue *index = element->indices[axis];
        number = ss_sum(self, ss_scaled(self, number, size),
                        class->parts > 1 ? ss_digit(self, index, 1, size) : index);
        is_one_register &= element->variations[axis] == SS_SAME_IN_LANES;
    }
    if (part.columns == 1)
        return register_at(self, registers, number);
    SsIrValue *column = element->indices[part.row_rank];
    SsVariation variation = element->variations[part.row_rank];
    SsIrValue *block = ss_digit(self, column, LANES, part.registers / part.rows);
    number = ss_sum(self, ss_scaled(self, block, part.rows), number);
    if (variation == SS_OWN_COLUMN)
        return register_at(self, registers, number);
    SsIrValue *holder = ss_digit(self, column, 1, LANES);
    if (is_one_register && (variation == SS_SAME_IN_LANES || part.columns <= LANES))
        return ss_shuffled(self, "idx", register_at(self, registers, number), holder);
    return read_in_turn(self, registers, number, holder);
}
