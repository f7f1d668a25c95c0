#include "writer.h"

int shape_count(Shape shape)
{
    int count = 1;
    for (guint axis = 0; axis < shape.rank; axis++)
        count *= shape.sizes[axis];
    return count;
}

gboolean shape_equal(Shape a, Shape b)
{
    return a.rank == b.rank && memcmp(a.sizes, b.sizes, a.rank * sizeof(int)) == 0;
}

/* Which of `count` spellings to use; 0 is the plainest. */
static int spell(Writer *writer, int count)
{
    return writer->spelling ? g_rand_int_range(writer->spelling, 0, count) : 0;
}

const char *type_text(Writer *writer, Kind kind, Shape shape)
{
    static const char *const SCALARS[] = {
        "i1", "i8", "i16", "i32", "i64", "index", [BYTE_POINTER] = "!tt.ptr<i8>", "!tt.ptr<i32>"};
    if (kind >= BLOCK_POINTER)
        return ss_arena_printf(writer->arena, "!tt.%s<%s>", kind == DESCRIPTOR ? "tensordesc" : "ptr",
                               type_text(writer, DATA, shape));
    const char *text = kind == DATA      ? writer->element
                       : kind == POINTER ? ss_arena_printf(writer->arena, "!tt.ptr<%s>", writer->element)
                                         : SCALARS[kind];
    for (guint axis = shape.rank; axis-- > 0;)
        text = ss_arena_printf(writer->arena, "%dx%s", shape.sizes[axis], text);
    return shape.rank ? ss_arena_printf(writer->arena, "tensor<%s>", text) : text;
}

const char *type_of(Writer *writer, Value value)
{
    return type_text(writer, value.kind, value.shape);
}

const char *names_of(Writer *writer, Values values)
{
    const char *text = "";
    SS_EACH (value, values)
        text = ss_arena_printf(writer->arena, "%s%s%s", text, *text ? ", " : "", value->name);
    return text;
}

const char *types_of(Writer *writer, Values values)
{
    const char *text = "";
    SS_EACH (value, values)
        text = ss_arena_printf(writer->arena, "%s%s%s", text, *text ? ", " : "", type_of(writer, *value));
    return text;
}

Value new_value(Writer *writer, Kind kind, Shape shape)
{
    return (Value){
        .name = ss_arena_printf(writer->arena, "%%v%u", writer->names++), .kind = kind, .shape = shape};
}

void write_line(Writer *writer, const char *format, ...)
{
    g_string_append_printf(writer->text, "%*s", 2 * (int)writer->depth, "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(writer->text, format, arguments);
    va_end(arguments);
    g_string_append_c(writer->text, '\n');
}

Value write_op(Writer *writer, Kind kind, Shape shape, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *op = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Value value = new_value(writer, kind, shape);
    write_line(writer, "%s = %s", value.name, op);
    return value;
}

Value write_constant(Writer *writer, Kind kind, Shape shape, gint64 number)
{
    if (shape.rank && spell(writer, 3) == 1)
        return write_broadcast(writer, write_constant(writer, kind, SCALAR, number), shape);
    const char *type = type_text(writer, kind, shape);
    const char *literal = kind == BOOLEAN
                              ? (number ? "true" : "false")
                              : ss_arena_printf(writer->arena, "%" G_GINT64_FORMAT "%s", number,
                                                kind == DATA && writer->element[0] != 'i' ? ".0" : "");
    Value value = shape.rank ? write_op(writer, kind, shape, "arith.constant dense<%s> : %s", literal, type)
                  : kind == BOOLEAN ? write_op(writer, kind, shape, "arith.constant %s", literal)
                                    : write_op(writer, kind, shape, "arith.constant %s : %s", literal, type);
    value.is_constant = TRUE;
    value.constant = number;
    return value;
}

Value write_range(Writer *writer, int start, int size)
{
    Shape shape = {1, {size}};
    int first = spell(writer, 4) == 1 ? 0 : start;
    Value range =
        write_op(writer, I32, shape, "tt.make_range {end = %d : i32, start = %d : i32} : tensor<%dxi32>",
                 first + size, first, size);
    return first == start ? range
                          : write_binary(writer, "addi", range, write_constant(writer, I32, shape, start));
}

static Value write_plain(Writer *writer, const char *op, Value a, Value b)
{
    return write_op(writer, a.kind, a.shape, "arith.%s %s, %s : %s", op, a.name, b.name, type_of(writer, a));
}

Value write_binary(Writer *writer, const char *op, Value a, Value b)
{
    static const char *const COMMUTATIVE[] = {"addi", "muli", "andi", "ori", "xori", "minsi", "maxsi", NULL};
    gboolean is_small_power =
        b.is_constant && b.constant > 1 && b.constant <= 64 && !(b.constant & (b.constant - 1));
    if (spell(writer, 3) == 1 && a.kind != I8) {
        if (g_str_equal(op, "muli") && is_small_power)
            return write_plain(writer, "shli", a,
                               write_constant(writer, a.kind, a.shape, g_bit_nth_lsf(b.constant, -1)));
        if (g_str_equal(op, "addi") && b.is_constant && ABS(b.constant) < G_MAXINT16)
            return write_plain(writer, "subi", a, write_constant(writer, a.kind, a.shape, -b.constant));
        if (g_str_equal(op, "minsi") || g_str_equal(op, "maxsi"))
            return write_select(writer, write_compare(writer, op[1] == 'i' ? "slt" : "sgt", a, b), a, b);
        if (g_str_equal(op, "andi") && a.kind == BOOLEAN)
            return write_select(writer, a, b, write_constant(writer, BOOLEAN, a.shape, FALSE));
    }
    return g_strv_contains(COMMUTATIVE, op) && spell(writer, 2) ? write_plain(writer, op, b, a)
                                                                : write_plain(writer, op, a, b);
}

static Value write_plain_compare(Writer *writer, const char *predicate, Value a, Value b)
{
    return write_op(writer, BOOLEAN, a.shape, "arith.cmpi %s, %s, %s : %s", predicate, a.name, b.name,
                    type_of(writer, a));
}

Value write_compare(Writer *writer, const char *predicate, Value a, Value b)
{
    static const struct {
        const char *plain, *mirrored, *negated;
    } FORMS[] = {{"eq", "eq", "ne"},    {"ne", "ne", "eq"},    {"slt", "sgt", "sge"}, {"sle", "sge", "sgt"},
                 {"sgt", "slt", "sle"}, {"sge", "sle", "slt"}, {"ult", "ugt", "uge"}, {"ule", "uge", "ugt"},
                 {"ugt", "ult", "ule"}, {"uge", "ule", "ult"}};
    gsize i = 0;
    while (i + 1 < G_N_ELEMENTS(FORMS) && !g_str_equal(FORMS[i].plain, predicate))
        i++;
    switch (spell(writer, 3)) {
    case 1:
        return write_plain_compare(writer, FORMS[i].mirrored, b, a);
    case 2:
        return write_not(writer, write_plain_compare(writer, FORMS[i].negated, a, b));
    default:
        return write_plain_compare(writer, predicate, a, b);
    }
}

Value write_not(Writer *writer, Value mask)
{
    if (spell(writer, 3) == 1)
        return write_plain_compare(writer, "eq", mask, write_constant(writer, BOOLEAN, mask.shape, FALSE));
    return write_binary(writer, "xori", mask, write_constant(writer, BOOLEAN, mask.shape, TRUE));
}

Value write_select(Writer *writer, Value condition, Value then, Value otherwise)
{
    gboolean is_tensor = then.shape.rank && then.kind < BLOCK_POINTER;
    if (is_tensor && spell(writer, 3) == 1)
        condition = write_broadcast(writer, condition, then.shape);
    Value value = write_op(writer, then.kind, then.shape, "arith.select %s, %s, %s : %s%s%s", condition.name,
                           then.name, otherwise.name, condition.shape.rank ? type_of(writer, condition) : "",
                           condition.shape.rank ? ", " : "", type_of(writer, then));
    value.tile = then.tile;
    return value;
}

Value write_cast(Writer *writer, const char *op, Value value, Kind kind)
{
    return write_op(writer, kind, value.shape, "%s %s : %s %s %s", op, value.name, type_of(writer, value),
                    op[0] == 't' ? "->" : "to", type_text(writer, kind, value.shape));
}

Value write_add_pointer(Writer *writer, Value pointer, Value offset)
{
    if (offset.kind == I32 && spell(writer, 5) == 1)
        offset = write_cast(writer, "arith.extsi", offset, I64);
    Value sum = write_op(writer, pointer.kind, pointer.shape, "tt.addptr %s, %s : %s, %s", pointer.name,
                         offset.name, type_of(writer, pointer), type_of(writer, offset));
    sum.tile = pointer.tile;
    return sum;
}

Value write_add_pointer_twice(Writer *writer, Value pointer, Value a, Value b)
{
    if (a.kind == b.kind && spell(writer, 2))
        return write_add_pointer(writer, pointer, write_binary(writer, "addi", a, b));
    return write_add_pointer(writer, write_add_pointer(writer, pointer, a), b);
}

Value write_scaled_sum(Writer *writer, Value a, Value b, Value factor)
{
    if (!spell(writer, 2))
        return write_binary(writer, "muli", write_binary(writer, "addi", a, b), factor);
    Value first = write_binary(writer, "muli", a, factor);
    return write_binary(writer, "addi", first, write_binary(writer, "muli", b, factor));
}

static Value write_reshaping(Writer *writer, const char *op, Value value, Shape shape, const char *attributes)
{
    Value result = write_op(writer, value.kind, shape, "tt.%s %s%s : %s -> %s", op, value.name, attributes,
                            type_of(writer, value), type_text(writer, value.kind, shape));
    result.is_constant = value.is_constant;
    result.constant = value.constant;
    return result;
}

Value write_broadcast(Writer *writer, Value value, Shape shape)
{
    return shape_equal(value.shape, shape)
               ? value
               : write_reshaping(writer, value.shape.rank ? "broadcast" : "splat", value, shape, "");
}

Value write_expand(Writer *writer, Value value, guint axis)
{
    Shape shape = {value.shape.rank + 1, {0}};
    for (guint i = 0; i < shape.rank; i++)
        shape.sizes[i] = i == axis ? 1 : value.shape.sizes[i - (i > axis)];
    if (spell(writer, 4) == 1)
        return write_reshaping(writer, "reshape", value, shape, "");
    return write_reshaping(writer, "expand_dims", value, shape,
                           ss_arena_printf(writer->arena, " {axis = %u : i32}", axis));
}

Value write_along(Writer *writer, Value value, Shape shape, guint axis)
{
    for (guint other = 0; other < shape.rank; other++)
        if (other != axis)
            value = write_expand(writer, value, other);
    return write_broadcast(writer, value, shape);
}
