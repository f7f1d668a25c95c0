#include "engine/lower/outline.h"

#include "engine/targets/instruction.h"

#define NUMBER "%" G_GINT64_FORMAT

enum { LANES = SS_SUBGROUP_LANES, MOST_STORED_ROWS = 8 };

static void choose_unit(SsArena *arena, SsOutline *outline)
{
    const SsType *element = outline->element;
    outline->unit_bits = MIN(element->bits, SS_CHANNEL_BITS);
    /* XeVM stores 16 columns at least, so a narrow row goes in smaller units. */
    while (outline->kind == SS_BLOCK_STORE && outline->unit_bits > 8 &&
           outline->columns * element->bits % (LANES * outline->unit_bits))
        outline->unit_bits /= 2;
    outline->units = element->bits / outline->unit_bits;
    gboolean is_itself = element->kind == SS_TYPE_FLOAT && element->bits > 8 && outline->units == 1;
    outline->unit = is_itself ? element->text : ss_arena_printf(arena, "i%u", outline->unit_bits);
}

gboolean ss_outline_choose_instruction(SsArena *arena, SsOutline *outline, const SsHardware *hardware)
{
    choose_unit(arena, outline);
    guint bits = outline->unit_bits;
    gint64 columns = outline->columns * outline->units;
    if (outline->kind == SS_PACKED_LOAD && columns % LANES)
        outline->kind = SS_PLAIN_LOAD;
    /* MLIR deals out the rows of a higher transposed block in another way than the hardware does. */
    gint64 rows = outline->kind == SS_TRANSPOSED_LOAD ? LANES : outline->rows;
    /* It cannot compute a mask with two columns for each lane. */
    if (outline->padding && bits == 8 && outline->kind == SS_PLAIN_LOAD && columns % LANES == 0)
        columns = LANES;
    if (outline->kind == SS_PACKED_LOAD &&
        !ss_largest_instruction(hardware, outline->kind, bits, rows, columns).kind)
        outline->kind = SS_PLAIN_LOAD;
    SsBlockInstruction best = ss_largest_instruction(hardware, outline->kind, bits, rows, columns);
    if (outline->kind == SS_PACKED_LOAD && best.width != LANES)
        best = ss_largest_instruction(hardware, outline->kind, bits, rows, LANES);
    if (!best.kind || (outline->kind == SS_BLOCK_STORE && best.width < LANES))
        return FALSE;
    outline->blocks = best.array_length;
    outline->width = best.width * best.element_bits / bits;
    outline->height = MAX(best.height, LANES / outline->width);
    outline->covered_rows = (outline->rows + outline->height - 1) / outline->height * outline->height;
    return TRUE;
}

typedef struct {
    SsArena *arena;
    GString *out;
    const SsOutline *outline;
    guint values;
    gint64 register_width;
    const char *columns_layout; /* of the registers */
    const char *block_layout;
    const char *descriptor;
} Writer;

typedef struct {
    const char *name;
    const char *type;
} Value;

/* Writes "%N = ...", and returns that name. */
G_GNUC_PRINTF(2, 3) static const char *define(Writer *self, const char *format, ...)
{
    const char *name = ss_arena_printf(self->arena, "%%%u", self->values++);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(self->out, "%s = ", name);
    g_string_append_vprintf(self->out, format, arguments);
    g_string_append_c(self->out, '\n');
    va_end(arguments);
    return name;
}

static const char *constant(Writer *self, gint64 number)
{
    return define(self, "arith.constant " NUMBER " : index", number);
}

static const char *compute(Writer *self, const char *op, const char *x, const char *y)
{
    return define(self, "arith.%s %s, %s : index", op, x, y);
}

static const char *compute_with(Writer *self, const char *op, const char *x, gint64 number)
{
    return compute(self, op, x, constant(self, number));
}

static const char *argument(Writer *self, const char *name, gint64 factor)
{
    return compute_with(self, "muli", define(self, "arith.index_cast %%%s : i32 to index", name), factor);
}

static const char *layout(const Writer *self, gint64 lanes_down, gint64 pack_down, gint64 pack_across)
{
    return ss_arena_printf(self->arena,
                           "#xegpu.layout<lane_layout = [" NUMBER ", " NUMBER "], lane_data = [" NUMBER
                           ", " NUMBER "]>",
                           lanes_down, LANES / lanes_down, pack_down, pack_across);
}

static const char *shape(const Writer *self, gint64 rows, gint64 columns, const char *unit)
{
    return ss_arena_printf(self->arena, NUMBER "x" NUMBER "x%s", rows, columns, unit);
}

/* An op that changes the shape. `form` has the op up to its attributes, and `attributes` ends in a comma. */
static Value reshape(Writer *self, const char *form, const char *attributes, Value from, const char *type,
                     const char *lanes)
{
    return (Value){define(self, "%s {%slayout_result_0 = %s} : vector<%s> to vector<%s>", form, attributes,
                          lanes, from.type, type),
                   type};
}

static Value cast(Writer *self, const char *op, Value from, const char *type, const char *lanes)
{
    return reshape(self, ss_arena_printf(self->arena, "vector.%s %s", op, from.name), "", from, type, lanes);
}

static const char *registers_descriptor(Writer *self, gint64 rows, const char **type)
{
    const SsOutline *outline = self->outline;
    gint64 pitch = SS_REGISTER_ROW_BYTES * 8 / outline->unit_bits;
    gint64 height =
        outline->planes * outline->covered_rows * outline->columns * outline->units / self->register_width;
    *type = ss_arena_printf(self->arena, "!xegpu.tensor_desc<%s, %s>",
                            shape(self, rows, self->register_width, outline->unit), self->columns_layout);
    return define(self,
                  "xegpu.create_nd_tdesc %%registers, shape : [" NUMBER ", " NUMBER "], strides : [" NUMBER
                  ", 1] : i64 -> %s",
                  height, pitch, pitch, *type);
}

/* Where a block stands on the surface, and in the registers. */
typedef struct {
    const char *height, *width, *y, *x, *first_register;
} Place;

static const char *each(Writer *self, const char *op, const char *x, const char *y, const char *type)
{
    return define(self, "arith.%s %s, %s {layout_result_0 = %s} : vector<%s>", op, x, y, self->columns_layout,
                  type);
}

static const char *spread(Writer *self, const char *scalar, const char *scalar_type, const char *type)
{
    return define(self, "vector.broadcast %s {layout_result_0 = %s} : %s to vector<%s>", scalar,
                  self->columns_layout, scalar_type, type);
}

static const char *spread_index(Writer *self, const char *index, const char *type)
{
    return spread(self, define(self, "arith.index_cast %s : index to i32", index), "i32", type);
}

/* 16 r + l for lane l of register r, from `first` on. */
static const char *number_slots(Writer *self, gint64 first, gint64 rows, const char *type)
{
    const char *flat = ss_arena_printf(self->arena, "{layout_result_0 = #xegpu.slice<%s, dims = [0]>}",
                                       self->columns_layout);
    const char *steps = define(self, "vector.step %s : vector<16xindex>", flat);
    const char *lanes =
        define(self, "arith.index_cast %s %s : vector<16xindex> to vector<16xi32>", steps, flat);
    g_autoptr(GString) starts = g_string_new(NULL);
    for (gint64 row = 0; row < rows; row++)
        g_string_append_printf(starts, "%s[" NUMBER "]", row ? ", " : "", (first + row) * LANES);
    const char *thin = ss_arena_printf(self->arena, "vector<%s>", shape(self, rows, 1, "i32"));
    const char *down = define(self, "arith.constant {layout_result_0 = %s} dense<[%s]> : %s",
                              self->columns_layout, starts->str, thin);
    const char *across = spread(self, lanes, "vector<16xi32>", type);
    return each(self, "addi", across, spread(self, down, thin, type), type);
}

/* The hardware fills with zeros, so any other padding is a select. */
static const char *pad(Writer *self, const Place *place, Value loaded, gint64 first, gint64 rows)
{
    const SsOutline *outline = self->outline;
    gboolean is_transposed = outline->kind == SS_TRANSPOSED_LOAD;
    const char *numbers = shape(self, rows, LANES, "i32");
    const char *flags = shape(self, rows, LANES, "i1");
    const char *slots = number_slots(self, first, rows, numbers);
    const char *line =
        spread_index(self, constant(self, is_transposed ? outline->height : outline->width), numbers);
    const char *row = each(self, is_transposed ? "remui" : "divui", slots, line, numbers);
    const char *column = each(self, is_transposed ? "divui" : "remui", slots, line, numbers);
    row = each(self, "addi", row, spread_index(self, place->y, numbers), numbers);
    column = each(self, "addi", column, spread_index(self, place->x, numbers), numbers);
    const char *has_row = each(self, "cmpi ult,", row, spread_index(self, place->height, numbers), numbers);
    const char *has_column =
        each(self, "cmpi ult,", column, spread_index(self, place->width, numbers), numbers);
    const char *select = ss_arena_printf(self->arena, "{layout_result_0 = %s} : vector<%s>, vector<%s>",
                                         self->columns_layout, flags, loaded.type);
    const char *padding = spread(self, "%padding_0", outline->unit, loaded.type);
    if (outline->units > 1) {
        const char *is_high =
            define(self, "arith.trunci %s {layout_result_0 = %s} : vector<%s> to vector<%s>", column,
                   self->columns_layout, numbers, flags);
        const char *high = spread(self, "%padding_1", outline->unit, loaded.type);
        padding = define(self, "arith.select %s, %s, %s %s", is_high, high, padding, select);
    }
    const char *is_inside = each(self, "andi", has_row, has_column, flags);
    return define(self, "arith.select %s, %s, %s %s", is_inside, loaded.name, padding, select);
}

static void keep_block(Writer *self, const Place *place, Value block)
{
    const SsOutline *outline = self->outline;
    gint64 all_rows = outline->height * outline->width / self->register_width;
    gint64 rows = MIN(all_rows, MOST_STORED_ROWS);
    const char *all = shape(self, all_rows, self->register_width, outline->unit);
    const char *lanes = self->block_layout;
    if (outline->kind == SS_TRANSPOSED_LOAD) {
        lanes = layout(self, 1, SS_CHANNEL_BITS / outline->unit_bits, 1);
        block = reshape(self, ss_arena_printf(self->arena, "vector.transpose %s, [1, 0]", block.name), "",
                        block, all, lanes);
    } else if (outline->width < LANES) {
        lanes = self->columns_layout;
        block = cast(self, "shape_cast", block, all, lanes);
    }
    const char *type = NULL;
    const char *registers = registers_descriptor(self, rows, &type);
    for (gint64 first = 0; first < all_rows; first += rows) {
        const char *slice = ss_arena_printf(
            self->arena, "offsets = [" NUMBER ", 0], sizes = [" NUMBER ", " NUMBER "], strides = [1, 1], ",
            first, rows, self->register_width);
        Value part =
            reshape(self, ss_arena_printf(self->arena, "vector.extract_strided_slice %s", block.name), slice,
                    block, shape(self, rows, self->register_width, outline->unit), lanes);
        part.name = outline->padding ? pad(self, place, part, first, rows) : part.name;
        const char *row = compute_with(self, "addi", place->first_register, first);
        g_string_append_printf(self->out, "xegpu.store_nd %s, %s[%s, 0] <{layout = %s}> : vector<%s>, %s\n",
                               part.name, registers, row, self->columns_layout, part.type, type);
    }
}

/* MLIR's own pass turns a transposed load into one of 32 bits only if that is 8 wide. What it leaves must be
 * canonicalized, which a padding's constants do not survive with their layouts. */
static gint64 units_in_word(const SsOutline *outline)
{
    gboolean is_ours = outline->width * outline->unit_bits < SS_DPAS_DEPTH_BITS || outline->padding;
    return outline->kind == SS_TRANSPOSED_LOAD && is_ours ? SS_CHANNEL_BITS / outline->unit_bits : 1;
}

static void write_load(Writer *self, Place place, const char *access, const char *moved)
{
    const SsOutline *outline = self->outline;
    const char *type = shape(self, outline->height, outline->width, outline->unit);
    const char *all =
        outline->blocks > 1 ? ss_arena_printf(self->arena, NUMBER "x%s", outline->blocks, moved) : moved;
    g_string_append_printf(self->out, "%%tile = xegpu.load_nd %s : %s -> vector<%s>%s\n", access,
                           self->descriptor, all, outline->location);
    for (gint64 number = 0; number < outline->blocks; number++) {
        Value block = {"%tile", moved};
        if (outline->blocks > 1)
            block.name = define(
                self, "vector.extract %%tile[" NUMBER "] {layout_result_0 = %s} : vector<%s> from vector<%s>",
                number, self->block_layout, type, all);
        if (units_in_word(outline) > 1)
            block = cast(self, "bitcast", block, type, self->block_layout);
        keep_block(self, &place, block);
        place.x = compute_with(self, "addi", place.x, outline->width);
        place.first_register = compute_with(self, "addi", place.first_register,
                                            outline->height * outline->width / self->register_width);
    }
}

static void write_store(Writer *self, const Place *place, const char *access, const char *moved)
{
    const SsOutline *outline = self->outline;
    gint64 rows = outline->height * outline->width / self->register_width;
    const char *type = NULL;
    const char *registers = registers_descriptor(self, rows, &type);
    Value block = {.type = shape(self, rows, self->register_width, outline->unit)};
    block.name = define(self, "xegpu.load_nd %s[%s, 0] <{layout = %s}> : %s -> vector<%s>", registers,
                        place->first_register, self->columns_layout, type, block.type);
    g_string_append_printf(self->out, "xegpu.store_nd %s, %s : vector<%s>, %s%s\n", block.name, access, moved,
                           self->descriptor, outline->location);
}

static const char *open_loop(Writer *self, const char *counter, gint64 end, gint64 step)
{
    const char *bounds[] = {constant(self, 0), constant(self, end), constant(self, step)};
    g_string_append_printf(self->out, "scf.for %s = %s to %s step %s {\n", counter, bounds[0], bounds[1],
                           bounds[2]);
    return counter;
}

/* Where the instruction is higher than the tile, the surface ends with the tile. */
static void clip_rows(Writer *self, Place *place)
{
    const char *end = compute_with(self, "addi", place->y, self->outline->rows);
    const char *is_above = compute_with(self, "cmpi sle,", end, 0);
    const char *above = constant(self, -self->outline->covered_rows);
    place->height = compute_with(self, "maxsi", compute(self, "minsi", place->height, end), 1);
    place->y = define(self, "arith.select %s, %s, %s : index", is_above, above, place->y);
}

static void write_body(Writer *self)
{
    const SsOutline *outline = self->outline;
    gint64 columns = outline->columns * outline->units;
    gint64 in_word = units_in_word(outline);
    const char *lanes = in_word > 1 ? layout(self, LANES, 1, 1) : self->block_layout;
    const char *moved =
        shape(self, outline->height, outline->width / in_word, in_word > 1 ? "i32" : outline->unit);
    self->descriptor = ss_arena_printf(
        self->arena, "!xegpu.tensor_desc<%s, #xegpu.block_tdesc_attr<array_length = " NUMBER ">, %s>", moved,
        outline->blocks, lanes);
    Place place = {.height = argument(self, "height", 1)};
    place.width = argument(self, "width", outline->units);
    place.y = argument(self, "y", 1);
    place.x = argument(self, "x", outline->units);
    if (outline->covered_rows > outline->rows)
        clip_rows(self, &place);
    const char *plane = open_loop(self, "%plane", outline->planes, 1);
    const char *base = "%base";
    if (outline->planes > 1) {
        const char *bytes =
            compute(self, "muli", plane, argument(self, "plane_stride", outline->element->bits / 8));
        base = define(self, "arith.addi %%base, %s : i64",
                      define(self, "arith.index_cast %s : index to i64", bytes));
    }
    const char *width = compute_with(self, "divsi", place.width, in_word);
    const char *pitch = compute_with(self, "divsi", argument(self, "pitch", outline->units), in_word);
    const char *surface =
        define(self, "xegpu.create_nd_tdesc %s, shape : [%s, %s], strides : [%s, 1] : i64 -> %s", base,
               place.height, width, pitch, self->descriptor);
    const char *row = open_loop(self, "%row", outline->covered_rows, outline->height);
    const char *column = open_loop(self, "%column", columns, outline->width * outline->blocks);
    place.y = compute(self, "addi", place.y, row);
    place.x = compute(self, "addi", place.x, column);
    const char *before = compute(self, "addi", compute_with(self, "muli", plane, outline->covered_rows), row);
    before = compute_with(self, "muli", before, columns);
    before = compute(self, "addi", before, compute_with(self, "muli", column, outline->height));
    place.first_register = compute_with(self, "divui", before, self->register_width);
    const char *access =
        ss_arena_printf(self->arena, "%s[%s, %s] <{%slayout = %s}>", surface, place.y,
                        compute_with(self, "divsi", place.x, in_word), outline->hints, lanes);
    if (outline->kind == SS_BLOCK_STORE)
        write_store(self, &place, access, moved);
    else if (outline->kind == SS_BLOCK_PREFETCH)
        g_string_append_printf(self->out, "xegpu.prefetch_nd %s : %s%s\n", access, self->descriptor,
                               outline->location);
    else
        write_load(self, place, access, moved);
    g_string_append(self->out, "}\n}\n}\n");
}

char *ss_outline_kernel(SsArena *arena, const SsOutline *outline)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Writer self = {
        .arena = arena, .out = out, .outline = outline, .register_width = ss_outline_register_width(outline)};
    gint64 pack = SS_CHANNEL_BITS / outline->unit_bits;
    self.columns_layout = layout(&self, 1, 1, self.register_width / LANES);
    if (outline->kind == SS_TRANSPOSED_LOAD)
        self.block_layout = layout(&self, LANES, 1, pack);
    else if (outline->kind == SS_PACKED_LOAD)
        self.block_layout = layout(&self, 1, pack, 1);
    else
        self.block_layout = layout(&self, MAX(LANES / outline->width, 1), 1, self.register_width / LANES);
    g_string_append_printf(out,
                           "module {\ngpu.module @%s_module [#xevm.target<chip = \"%s\">] {\ngpu.func @%s",
                           outline->name, outline->chip, outline->name);
    ss_outline_append_arguments(out, outline, "i64");
    g_string_append(out, " kernel attributes {known_block_size = array<i32: 16, 1, 1>} {\n");
    ss_outline_append_padding(out, outline);
    write_body(&self);
    g_string_append(out, "gpu.return\n}\n}\n}\n");
    return ss_arena_strdup(arena, out->str);
}
