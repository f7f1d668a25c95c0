#include "values.h"

enum { LARGEST_TILE = 256 };

int below(Generator *generator, int limit)
{
    return g_rand_int_range(generator->random, 0, limit);
}

gboolean chance(Generator *generator, int percent)
{
    return below(generator, 100) < percent;
}

static gboolean is_wild(Generator *generator, int depth)
{
    return depth > 0 && chance(generator, generator->wildness);
}

Value remember(Generator *generator, Value value)
{
    SS_APPEND(generator->writer->arena, generator->scope, value);
    return value;
}

/* Prefers the newest, which are those that loops carry. */
static const Value *recall(Generator *generator, Kind kind, Shape shape)
{
    const Value *found = NULL;
    for (guint i = generator->scope.length; i-- > 0 && (!found || chance(generator, 85));) {
        const Value *value = &generator->scope.items[i];
        if (value->kind == kind && shape_equal(value->shape, shape) && (!found || chance(generator, 50)))
            found = value;
    }
    return found;
}

Shape random_shape(Generator *generator)
{
    static const guint RANKS[] = {1, 1, 2, 2, 2, 2, 3};
    static const int SIZES[] = {1, 2, 4, 4, 8, 8, 8, 16, 16, 32};
    Shape shape = {PICK(generator, RANKS), {0}};
    do {
        for (guint axis = 0; axis < shape.rank; axis++)
            shape.sizes[axis] = PICK(generator, SIZES);
    } while (shape_count(shape) > LARGEST_TILE);
    return shape;
}

static Value random_constant(Generator *generator, Kind kind, Shape shape)
{
    static const gint64 USUAL[] = {0,  1,  1,  2,  3,  4,   4,   5,  7,  8,  8,   12, 15,
                                   16, 16, 31, 32, 64, 100, 127, -1, -2, -4, -16, -5};
    static const gint64 LARGE[] = {255, 256, 65535, 65536, 1 << 24, 1 << 30, G_MAXINT32, G_MININT32};
    gboolean is_large = kind >= I32 && below(generator, 400) < generator->wildness;
    return write_constant(generator->writer, kind, shape,
                          is_large ? PICK(generator, LARGE) : PICK(generator, USUAL));
}

static Value write_shuffle(Generator *generator, Value value, const guint *order)
{
    Writer *writer = generator->writer;
    Shape shape = value.shape;
    const char *text = "";
    for (guint axis = 0; axis < shape.rank; axis++) {
        shape.sizes[axis] = value.shape.sizes[order[axis]];
        text = ss_arena_printf(writer->arena, "%s%s%u", text, axis ? ", " : "", order[axis]);
    }
    return write_op(writer, value.kind, shape, "tt.trans %s {order = array<i32: %s>} : %s -> %s", value.name,
                    text, type_of(writer, value), type_text(writer, value.kind, shape));
}

static const guint *random_order(Generator *generator, guint rank)
{
    static const guint ORDERS[][MAX_RANK] = {{1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    return rank == 2 ? ORDERS[0] : PICK(generator, ORDERS);
}

static Shape random_factoring(Generator *generator, int count)
{
    Shape shape = {1 + below(generator, MAX_RANK), {0}};
    for (guint axis = 0; axis < shape.rank; axis++) {
        shape.sizes[axis] = axis + 1 == shape.rank ? count : 1 << below(generator, (int)g_bit_storage(count));
        count /= shape.sizes[axis];
    }
    return shape;
}

static Value write_reshape(Generator *generator, Value value, Shape shape)
{
    Writer *writer = generator->writer;
    return write_op(writer, value.kind, shape, "tt.reshape %s : %s -> %s", value.name, type_of(writer, value),
                    type_text(writer, value.kind, shape));
}

Value random_rearrangement(Generator *generator, Value value)
{
    if (value.shape.rank > 1 && chance(generator, 50))
        return write_shuffle(generator, value, random_order(generator, value.shape.rank));
    if (value.shape.rank == MAX_RANK || shape_count(value.shape) > LARGEST_TILE / 4 || chance(generator, 40))
        return write_reshape(generator, value, random_factoring(generator, shape_count(value.shape)));
    guint axis = below(generator, (int)value.shape.rank + 1);
    value = write_expand(generator->writer, value, axis);
    Shape wider = value.shape;
    wider.sizes[axis] = 4;
    return write_broadcast(generator->writer, value, wider);
}

/* A value of another shape, brought into `shape`. */
static Value reshaped_value(Generator *generator, Kind kind, Shape shape, int depth)
{
    Shape from = shape;
    if (shape.rank > 1 && shape.sizes[shape.rank - 1] == 2 && chance(generator, 50)) {
        from.rank--;
        Value even = random_value(generator, kind, from, depth);
        Value odd = random_value(generator, kind, from, depth);
        return write_op(generator->writer, kind, shape, "tt.join %s, %s : %s -> %s", even.name, odd.name,
                        type_of(generator->writer, even), type_text(generator->writer, kind, shape));
    }
    switch (below(generator, shape.rank > 1 ? 4 : 2)) {
    case 0:
        return write_broadcast(generator->writer, random_value(generator, kind, SCALAR, depth), shape);
    case 1:
        from = random_factoring(generator, shape_count(shape));
        return write_reshape(generator, random_value(generator, kind, from, depth), shape);
    case 2:
        from.sizes[below(generator, (int)shape.rank)] = 1;
        return write_broadcast(generator->writer, random_value(generator, kind, from, depth), shape);
    default: {
        const guint *order = random_order(generator, shape.rank);
        for (guint axis = 0; axis < shape.rank; axis++)
            from.sizes[order[axis]] = shape.sizes[axis];
        return write_shuffle(generator, random_value(generator, kind, from, depth), order);
    }
    }
}

static Value selected_value(Generator *generator, Kind kind, Shape shape, int depth)
{
    Value condition = random_value(generator, BOOLEAN,
                                   kind >= BLOCK_POINTER || chance(generator, 60) ? SCALAR : shape, depth);
    Value then = random_value(generator, kind, shape, depth);
    return write_select(generator->writer, condition, then, random_value(generator, kind, shape, depth));
}

Value random_conversion(Generator *generator, Value value, Kind kind)
{
    if (value.kind == kind)
        return value;
    gboolean is_unsigned = is_wild(generator, 1) || (value.kind == BOOLEAN && chance(generator, 80));
    const char *op = kind == INDEX || value.kind == INDEX
                         ? (is_unsigned ? "arith.index_castui" : "arith.index_cast")
                     : kind < value.kind ? "arith.trunci"
                     : is_unsigned       ? "arith.extui"
                                         : "arith.extsi";
    return write_cast(generator->writer, op, value, kind);
}

static Value loaded_integer(Generator *generator, Shape shape, int depth)
{
    Writer *writer = generator->writer;
    Value offset = random_value(generator, I32, shape, depth);
    Value pointer = write_add_pointer(writer, write_broadcast(writer, generator->table, shape), offset);
    return write_op(writer, I32, shape, "tt.load %s : %s", pointer.name, type_of(writer, pointer));
}

/* The greatest of a tensor, or its only element. */
static Value reduced_integer(Generator *generator, int depth)
{
    Writer *writer = generator->writer;
    gboolean is_lone = chance(generator, 50);
    Value all = random_value(generator, I32, (Shape){1, {is_lone ? 1 : 4}}, depth);
    if (is_lone)
        return write_op(writer, I32, SCALAR, "tt.unsplat %s : %s", all.name, type_of(writer, all));
    Value greatest = write_op(writer, I32, SCALAR, "\"tt.reduce\"(%s) <{axis = 0 : i32}> ({", all.name);
    Value a = new_value(writer, I32, SCALAR);
    Value b = new_value(writer, I32, SCALAR);
    write_line(writer, "^bb0(%s: i32, %s: i32):", a.name, b.name);
    write_line(writer, "tt.reduce.return %s : i32", write_binary(writer, "maxsi", a, b).name);
    write_line(writer, "}) : (%s) -> i32", type_of(writer, all));
    return greatest;
}

static Value wild_arithmetic(Generator *generator, Value value, int depth)
{
    static const char *const OPS[] = {"addi",  "addi",  "subi",  "subi",       "muli",     "muli",
                                      "divsi", "divsi", "remsi", "remsi",      "remsi",    "divui",
                                      "remui", "minsi", "maxsi", "minui",      "maxui",    "andi",
                                      "andi",  "ori",   "xori",  "floordivsi", "ceildivsi"};
    static const char *const SHIFTS[] = {"shli", "shrsi", "shrui"};
    Writer *writer = generator->writer;
    if (chance(generator, 12)) {
        Value distance =
            write_constant(writer, value.kind, value.shape,
                           below(generator, value.kind >= I32 && chance(generator, 15) ? 32 : 6));
        return write_binary(writer, PICK(generator, SHIFTS), value, distance);
    }
    if (chance(generator, 3))
        return write_op(writer, value.kind, value.shape, "math.absi %s : %s", value.name,
                        type_of(writer, value));
    Value other =
        chance(generator, 50) ? random_constant(generator, value.kind, value.shape)
        : chance(generator, 50)
            ? write_broadcast(writer, random_value(generator, value.kind, SCALAR, depth), value.shape)
            : random_value(generator, value.kind, value.shape, depth);
    const char *op = PICK(generator, OPS);
    if (other.is_constant && other.constant == 0 && (strstr(op, "div") || strstr(op, "rem")))
        op = "addi";
    return chance(generator, 10) ? write_binary(writer, "subi", other, value)
                                 : write_binary(writer, op, value, other);
}

static Value wild_integer(Generator *generator, Kind kind, Shape shape, int depth)
{
    static const Kind OTHER_KINDS[] = {BOOLEAN, I8, I8, I16, I32, I64, I64, INDEX};
    Kind other = PICK(generator, OTHER_KINDS);
    switch (below(generator, 10)) {
    case 0:
    case 1:
        if (other == INDEX && (shape.rank || kind == INDEX))
            other = I64;
        return random_conversion(generator, random_value(generator, other, shape, depth), kind);
    case 2:
        if (!shape.rank && chance(generator, 40))
            return random_conversion(generator, reduced_integer(generator, depth), kind);
        return random_conversion(generator, loaded_integer(generator, shape, depth), kind);
    default:
        return wild_arithmetic(generator, random_value(generator, kind, shape, depth), depth);
    }
}

static Value plain_scalar(Generator *generator, int depth)
{
    static const char *const OPS[] = {"addi", "addi", "subi", "muli"};
    Writer *writer = generator->writer;
    switch (below(generator, depth > 0 ? 7 : 5)) {
    case 0:
    case 1:
        return write_op(writer, I32, SCALAR, "tt.get_%s %c : i32",
                        chance(generator, 90) ? "program_id" : "num_programs", "xxy"[below(generator, 3)]);
    case 2:
    case 3:
        return PICK_FROM(generator, generator->sizes);
    case 4:
        return random_constant(generator, I32, SCALAR);
    default: {
        Value a = random_value(generator, I32, SCALAR, depth - 1);
        Value b = random_value(generator, I32, SCALAR, depth - 1);
        return write_binary(writer, PICK(generator, OPS), a, b);
    }
    }
}

Value random_offset(Generator *generator, int size, int depth)
{
    Writer *writer = generator->writer;
    if (chance(generator, 20))
        return write_constant(writer, I32, SCALAR, (gint64)size * below(generator, 2));
    Value scalar = random_value(generator, I32, SCALAR, depth);
    return chance(generator, 70)
               ? write_binary(writer, "muli", scalar, write_constant(writer, I32, SCALAR, size))
               : scalar;
}

static Value random_coordinate(Generator *generator, int size, int depth)
{
    Writer *writer = generator->writer;
    Shape shape = {1, {size}};
    const Value *known = recall(generator, I32, shape);
    if (known && chance(generator, 40))
        return *known;
    if (is_wild(generator, depth))
        return random_value(generator, I32, shape, depth - 1);
    Value range = write_range(writer, chance(generator, 85) ? 0 : below(generator, 17), size);
    if (chance(generator, 20))
        return range;
    Value start = write_broadcast(writer, random_offset(generator, size, depth - 1), shape);
    return remember(generator, write_binary(writer, chance(generator, 93) ? "addi" : "subi", start, range));
}

static const Tile *random_tile(Generator *generator, Shape shape, int depth)
{
    Tile *tile = SS_NEW(generator->writer->arena, Tile);
    for (guint axis = 0; axis < shape.rank; axis++)
        tile->coordinates[axis] = random_coordinate(generator, shape.sizes[axis], depth);
    return tile;
}

static Value random_stride(Generator *generator, gboolean is_fastest, int depth)
{
    if (is_wild(generator, depth))
        return random_value(generator, I32, SCALAR, depth - 1);
    if (is_fastest && chance(generator, 80))
        return write_constant(generator->writer, I32, SCALAR, 1);
    return chance(generator, 70) ? PICK_FROM(generator, generator->strides)
                                 : write_constant(generator->writer, I32, SCALAR, 32L * below(generator, 5));
}

static Value scaled(Generator *generator, Value index, Kind kind, gboolean is_fastest, int depth)
{
    Value stride = random_conversion(generator, random_stride(generator, is_fastest, depth), kind);
    return write_binary(generator->writer, "muli", random_conversion(generator, index, kind),
                        write_broadcast(generator->writer, stride, index.shape));
}

/* table[x / page] * page + x % page, where the table may be read under a mask. */
static Value paged(Generator *generator, Value x)
{
    Writer *writer = generator->writer;
    Value page = chance(generator, 60) ? write_constant(writer, I32, SCALAR, 16 << below(generator, 4))
                                       : PICK_FROM(generator, generator->sizes);
    page = write_broadcast(writer, page, x.shape);
    Value table = write_broadcast(writer, generator->table, x.shape);
    Value entries = write_add_pointer(writer, table, write_binary(writer, "divsi", x, page));
    Values operands = {0};
    SS_APPEND(writer->arena, operands, entries);
    if (chance(generator, 60)) {
        Value length = write_broadcast(writer, PICK_FROM(generator, generator->sizes), x.shape);
        SS_APPEND(writer->arena, operands, write_compare(writer, "slt", x, length));
        if (chance(generator, 80))
            SS_APPEND(writer->arena, operands, write_constant(writer, I32, x.shape, below(generator, 3)));
    }
    Value found = write_op(writer, I32, x.shape, "tt.load %s : %s", names_of(writer, operands),
                           type_of(writer, entries));
    Value start = write_binary(writer, "muli", found, page);
    return write_binary(writer, "addi", start, write_binary(writer, "remsi", x, page));
}

/* One axis's share of an address. It may wrap, be clamped, or be a flat index over two axes of the parent. */
static Value axis_term(Generator *generator, Value coordinate, Kind kind, gboolean is_fastest, int depth)
{
    Writer *writer = generator->writer;
    int twist = below(generator, 24);
    if (twist > 15 && generator->has_pages)
        coordinate = paged(generator, coordinate);
    if (twist > 5)
        return scaled(generator, coordinate, kind, is_fastest, depth);
    Value limit = twist == 0 || twist == 3 || twist == 4
                      ? write_constant(writer, I32, SCALAR, 1 << below(generator, 7))
                      : PICK_FROM(generator, generator->sizes);
    limit = write_broadcast(writer, limit, coordinate.shape);
    if (twist == 5)
        return random_conversion(
            generator,
            write_scaled_sum(
                writer, coordinate, limit,
                write_broadcast(writer, random_stride(generator, is_fastest, depth), limit.shape)),
            kind);
    const char *op = twist == 2 && chance(generator, 40) ? "minsi" : "remsi";
    Value inner = scaled(generator, write_binary(writer, op, coordinate, limit), kind, is_fastest, depth);
    if (twist < 3)
        return inner;
    return write_binary(
        writer, "addi",
        scaled(generator, write_binary(writer, "divsi", coordinate, limit), kind, FALSE, depth), inner);
}

static Value tile_offsets(Generator *generator, Kind kind, Shape shape, const Tile *tile, int depth)
{
    guint fastest = chance(generator, 75) ? shape.rank - 1 : (guint)below(generator, (int)shape.rank);
    Value sum = {0};
    for (guint axis = 0; axis < shape.rank; axis++) {
        Value term = write_along(generator->writer,
                                 axis_term(generator, tile->coordinates[axis], kind, axis == fastest, depth),
                                 shape, axis);
        sum = axis ? write_binary(generator->writer, "addi", sum, term) : term;
    }
    return sum;
}

static Value random_integer(Generator *generator, Kind kind, Shape shape, int depth)
{
    if (depth > 0 && chance(generator, generator->wildness * 7 / 4))
        return wild_integer(generator, kind, shape, depth - 1);
    if (kind != I32)
        return random_conversion(generator, random_value(generator, I32, shape, depth), kind);
    if (!shape.rank)
        return plain_scalar(generator, depth);
    if (shape.rank > 1 && chance(generator, 50))
        return tile_offsets(generator, kind, shape, random_tile(generator, shape, depth - 1), depth - 1);
    guint axis = below(generator, (int)shape.rank);
    return write_along(generator->writer, random_coordinate(generator, shape.sizes[axis], depth - 1), shape,
                       axis);
}

static Value random_comparison(Generator *generator, Value left, int depth)
{
    static const char *const USUAL[] = {"slt", "slt", "slt", "slt", "slt", "sle", "sge", "sgt"};
    static const char *const ANY[] = {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"};
    const char *predicate = is_wild(generator, 1) ? PICK(generator, ANY) : PICK(generator, USUAL);
    Value right = is_wild(generator, depth) ? random_value(generator, left.kind, left.shape, depth - 1)
                  : predicate[1] == 'g' && chance(generator, 60)
                      ? write_constant(generator->writer, left.kind, SCALAR, below(generator, 3))
                  : chance(generator, 60)
                      ? random_conversion(generator, PICK_FROM(generator, generator->sizes), left.kind)
                      : random_value(generator, left.kind, SCALAR, depth - 1);
    return write_compare(generator->writer, predicate, left,
                         write_broadcast(generator->writer, right, left.shape));
}

static Value wild_mask(Generator *generator, Shape shape, int depth)
{
    static const char *const OPS[] = {"andi", "andi", "ori", "xori"};
    static const Kind KINDS[] = {I8, I32, I32, I32, I64};
    int choice = below(generator, 10);
    if (choice == 0)
        return write_constant(generator->writer, BOOLEAN, shape, chance(generator, 75));
    if (choice < 5) {
        Value integer = random_value(generator, PICK(generator, KINDS), shape, depth);
        return choice == 1 && chance(generator, 30) ? random_conversion(generator, integer, BOOLEAN)
                                                    : random_comparison(generator, integer, depth + 1);
    }
    Value first = random_value(generator, BOOLEAN, shape, depth);
    if (choice == 5)
        return write_not(generator->writer, first);
    Value second = random_value(generator, BOOLEAN, shape, depth);
    return write_binary(generator->writer, PICK(generator, OPS), first, second);
}

Value random_mask(Generator *generator, Shape shape, const Tile *tile, int depth)
{
    Writer *writer = generator->writer;
    if (is_wild(generator, depth))
        return wild_mask(generator, shape, depth - 1);
    if (!shape.rank)
        return random_comparison(generator, random_value(generator, I32, SCALAR, depth - 1), depth);
    tile = tile ? tile : random_tile(generator, shape, depth - 1);
    guint first_axis = below(generator, (int)shape.rank);
    Value mask = {0};
    for (guint i = 0; i == 0 || chance(generator, i < shape.rank ? 75 : 20); i++) {
        guint axis = (first_axis + i) % shape.rank;
        Value bound =
            chance(generator, 8)
                ? random_value(generator, BOOLEAN, chance(generator, 70) ? SCALAR : shape, depth - 1)
                : write_along(writer, random_comparison(generator, tile->coordinates[axis], depth), shape,
                              axis);
        bound = write_broadcast(writer, bound, shape);
        mask = i ? write_binary(writer, "andi", mask, bound) : bound;
    }
    return mask;
}

static Value moved_by_bytes(Generator *generator, Value pointer, int depth)
{
    Writer *writer = generator->writer;
    Value bytes = random_value(generator, I32, pointer.shape, depth);
    if (chance(generator, 80))
        bytes = write_binary(writer, "muli", bytes,
                             write_constant(writer, I32, bytes.shape, writer->element_bytes));
    return write_cast(
        writer, "tt.bitcast",
        write_add_pointer(writer, write_cast(writer, "tt.bitcast", pointer, BYTE_POINTER), bytes), POINTER);
}

static Value moved_as_integer(Generator *generator, Value pointer, int depth)
{
    Writer *writer = generator->writer;
    Value elements = random_value(generator, I64, pointer.shape, depth);
    Value bytes = write_binary(writer, "muli", elements,
                               write_constant(writer, I64, pointer.shape, writer->element_bytes));
    return write_cast(writer, "tt.int_to_ptr",
                      write_binary(writer, "addi", write_cast(writer, "tt.ptr_to_int", pointer, I64), bytes),
                      POINTER);
}

static Value random_pointer(Generator *generator, Shape shape, int depth)
{
    Writer *writer = generator->writer;
    Kind kind = chance(generator, 75) ? I32 : I64;
    if (is_wild(generator, depth)) {
        Value pointer = random_value(generator, POINTER, shape, depth - 1);
        if (chance(generator, 10))
            return moved_as_integer(generator, pointer, depth - 1);
        return chance(generator, 25)
                   ? moved_by_bytes(generator, pointer, depth - 1)
                   : write_add_pointer(writer, pointer, random_value(generator, kind, shape, depth - 1));
    }
    if (!shape.rank) {
        Value argument = PICK_FROM(generator, generator->pointers);
        return chance(generator, 60)
                   ? argument
                   : write_add_pointer(
                         writer, argument,
                         random_conversion(generator, random_offset(generator, 16, depth - 1), kind));
    }
    Value base = write_broadcast(writer, random_value(generator, POINTER, SCALAR, depth - 1), shape);
    base.tile = random_tile(generator, shape, depth);
    Value offsets = tile_offsets(generator, kind, shape, base.tile, depth);
    if (chance(generator, 75))
        return write_add_pointer(writer, base, offsets);
    return write_add_pointer_twice(writer, base, offsets,
                                   write_broadcast(writer, random_offset(generator, 16, depth - 1), shape));
}

const char *random_block_offsets(Generator *generator, Shape shape)
{
    Values offsets = {0};
    for (guint axis = 0; axis < shape.rank; axis++)
        SS_APPEND(generator->writer->arena, offsets, random_offset(generator, shape.sizes[axis], 1));
    return names_of(generator->writer, offsets);
}

static Value random_view(Generator *generator, Kind kind, Shape shape, int depth)
{
    static const char *const ORDERS[] = {NULL, "0", "1, 0", "2, 1, 0"};
    Writer *writer = generator->writer;
    Value base = random_value(generator, POINTER, SCALAR, depth - 1);
    guint fastest = kind == DESCRIPTOR || chance(generator, 75) ? shape.rank - 1
                                                                : (guint)below(generator, (int)shape.rank);
    Values sizes = {0};
    Values strides = {0};
    for (guint axis = 0; axis < shape.rank; axis++) {
        Value size = chance(generator, 80) ? PICK_FROM(generator, generator->sizes)
                                           : random_value(generator, I32, SCALAR, depth - 1);
        SS_APPEND(writer->arena, sizes, random_conversion(generator, size, kind == DESCRIPTOR ? I32 : I64));
        SS_APPEND(writer->arena, strides,
                  kind == DESCRIPTOR && axis == fastest
                      ? write_constant(writer, I64, SCALAR, 1)
                      : random_conversion(generator, random_stride(generator, axis == fastest, depth), I64));
    }
    const char *parent = ss_arena_printf(writer->arena, "%s, [%s], [%s]", base.name, names_of(writer, sizes),
                                         names_of(writer, strides));
    const char *block = type_text(writer, DATA, shape);
    if (kind == DESCRIPTOR)
        return write_op(writer, kind, shape, "tt.make_tensor_descriptor %s%s : <%s>, <%s>", parent,
                        writer->element[0] != 'i' && chance(generator, 25) ? " {padding = 2 : i32}" : "",
                        writer->element, block);
    return write_op(writer, kind, shape, "tt.make_tensor_ptr %s, [%s] {order = array<i32: %s>} : <%s>",
                    parent, random_block_offsets(generator, shape), ORDERS[shape.rank], block);
}

static Value fresh_value(Generator *generator, Kind kind, Shape shape, int depth)
{
    if (kind != BLOCK_POINTER && is_wild(generator, depth) && chance(generator, 60))
        return shape.rank && kind < BLOCK_POINTER && chance(generator, 65)
                   ? reshaped_value(generator, kind, shape, depth - 1)
                   : selected_value(generator, kind, shape, depth - 1);
    switch (kind) {
    case BOOLEAN:
        return random_mask(generator, shape, NULL, depth);
    case DATA: {
        Value number = random_value(generator, I64, shape, depth - 1);
        return write_cast(generator->writer,
                          generator->writer->element[0] == 'i' ? "arith.trunci" : "arith.sitofp", number,
                          DATA);
    }
    case POINTER:
        return random_pointer(generator, shape, depth);
    case BLOCK_POINTER:
    case DESCRIPTOR:
        return random_view(generator, kind, shape, depth);
    default:
        return random_integer(generator, kind, shape, depth);
    }
}

Value random_value(Generator *generator, Kind kind, Shape shape, int depth)
{
    const Value *known = recall(generator, kind, shape);
    if (known && chance(generator, depth > 0 ? 40 : 60))
        return *known;
    return remember(generator, fresh_value(generator, kind, shape, depth));
}

Value random_update(Generator *generator, Value value)
{
    Writer *writer = generator->writer;
    if (chance(generator, 5))
        return value;
    if (value.kind == BLOCK_POINTER)
        return write_op(writer, value.kind, value.shape, "tt.advance %s, [%s] : <%s>", value.name,
                        random_block_offsets(generator, value.shape), type_text(writer, DATA, value.shape));
    if (value.kind == DESCRIPTOR || chance(generator, 10))
        return random_value(generator, value.kind, value.shape, 2);
    if (value.kind == BOOLEAN)
        return write_binary(writer, is_wild(generator, 1) ? "ori" : "andi", value,
                            random_value(generator, BOOLEAN, value.shape, 2));
    if (value.kind != POINTER && is_wild(generator, 1))
        return wild_arithmetic(generator, value, 1);
    Kind kind = value.kind == POINTER ? I32 : value.kind;
    Value step =
        is_wild(generator, 1) || chance(generator, 8)
            ? random_value(generator, kind, value.shape, 1)
            : write_broadcast(writer, random_conversion(generator, random_offset(generator, 8, 1), kind),
                              value.shape);
    return value.kind == POINTER ? write_add_pointer(writer, value, step)
                                 : write_binary(writer, "addi", value, step);
}
