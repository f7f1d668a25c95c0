/* What an outlined kernel is checked against. It shares no arithmetic with the kernel or the interpreter. */
#include "engine/lower/outline.h"

#define NUMBER "%" G_GINT64_FORMAT

static gboolean takes_padding(const SsOutline *outline)
{
    return outline->padding && !*outline->padding;
}

void ss_outline_append_arguments(GString *out, const SsOutline *outline, const char *pointer)
{
    g_string_append_printf(out, "(%%base: %s, %%height: i32, %%width: i32, %%pitch: i32, %%y: i32, %%x: i32",
                           pointer);
    if (outline->planes > 1)
        g_string_append(out, ", %plane_stride: i32");
    if (takes_padding(outline))
        g_string_append_printf(out, ", %%padding: %s", outline->element->text);
    g_string_append_printf(out, ", %%registers: %s)", pointer);
}

void ss_outline_append_padding(GString *out, const SsOutline *outline)
{
    const char *element = outline->element->text;
    guint bits = outline->element->bits;
    if (!outline->padding)
        return;
    if (!takes_padding(outline))
        g_string_append_printf(out, "%%padding = arith.constant %s\n", outline->padding);
    if (outline->units == 1) {
        g_string_append_printf(out, "%%padding_0 = arith.bitcast %%padding : %s to %s\n", element,
                               outline->unit);
        return;
    }
    g_string_append_printf(out,
                           "%%bits = arith.bitcast %%padding : %s to i%u\n"
                           "%%shift = arith.constant %u : i%u\n"
                           "%%high = arith.shrui %%bits, %%shift : i%u\n"
                           "%%padding_0 = arith.trunci %%bits : i%u to %s\n"
                           "%%padding_1 = arith.trunci %%high : i%u to %s\n",
                           element, bits, outline->unit_bits, bits, bits, bits, outline->unit, bits,
                           outline->unit);
}

/* Element i of a plane is unit c of row r. $N stands for the count, $I and $B for tensors of that many
 * integers and booleans, $V and $P for those of units and pointers. */
static const char ADDRESSES[] = "%i = tt.make_range {start = 0 : i32, end = $N : i32} : $I\n"
                                "%r = arith.divui %i, %columns : $I\n"
                                "%c = arith.remui %i, %columns : $I\n"
                                "%xs = arith.muli %x_s, %units : $I\n"
                                "%widths = arith.muli %width_s, %units : $I\n"
                                "%row = arith.addi %y_s, %r : $I\n"
                                "%column = arith.addi %xs, %c : $I\n"
                                "%in_tile = arith.cmpi ult, %r, %rows : $I\n"
                                "%has_row = arith.cmpi ult, %row, %height_s : $I\n"
                                "%has_column = arith.cmpi ult, %column, %widths : $I\n"
                                "%on_surface = arith.andi %has_row, %has_column : $B\n"
                                "%mask = arith.andi %on_surface, %in_tile : $B\n"
                                "%row_start = arith.muli %row, %pitch_s : $I\n"
                                "%plane_start = arith.muli %plane_s, %plane_stride_s : $I\n"
                                "%elements = arith.addi %row_start, %plane_start : $I\n"
                                "%start = arith.muli %elements, %units : $I\n"
                                "%offsets = arith.addi %start, %column : $I\n"
                                "%tile = tt.addptr %base_s, %offsets : $P, $I\n"
                                /* Blocks follow each other in the registers, row by row. */
                                "%down = arith.remui %r, %block_height : $I\n"
                                "%across = arith.remui %c, %block_width : $I\n"
                                "%top = arith.subi %r, %down : $I\n"
                                "%left = arith.subi %c, %across : $I\n"
                                "%planes_before = arith.muli %plane_s, %count : $I\n"
                                "%rows_before = arith.muli %top, %columns : $I\n"
                                "%blocks_before = arith.muli %left, %block_height : $I\n"
                                "%down_slots = arith.muli %down, %down_step : $I\n"
                                "%across_slots = arith.muli %across, %across_step : $I\n"
                                "%above = arith.addi %planes_before, %rows_before : $I\n"
                                "%before = arith.addi %above, %blocks_before : $I\n"
                                "%within = arith.addi %down_slots, %across_slots : $I\n"
                                "%slot = arith.addi %before, %within : $I\n"
                                "%register = arith.divui %slot, %register_width : $I\n"
                                "%lane = arith.remui %slot, %register_width : $I\n"
                                "%register_start = arith.muli %register, %register_pitch : $I\n"
                                "%places = arith.addi %register_start, %lane : $I\n"
                                "%held = tt.addptr %registers_s, %places : $P, $I\n";

static void append_move(GString *out, const SsOutline *outline)
{
    if (outline->kind == SS_BLOCK_STORE) {
        g_string_append(out, "%values = tt.load %held : $P\ntt.store %tile, %values, %mask : $P\n");
        return;
    }
    if (outline->padding)
        g_string_append_printf(out,
                               "%%low = tt.splat %%padding_0 : $U -> $V\n"
                               "%%upper = tt.splat %%padding_%d : $U -> $V\n"
                               "%%is_upper = arith.trunci %%c : $I to $B\n"
                               "%%other = arith.select %%is_upper, %%upper, %%low : $B, $V\n",
                               outline->units > 1);
    else
        g_string_append_printf(out, "%%other = arith.constant dense<%s> : $V\n",
                               *outline->unit == 'i' ? "0" : "0.0");
    g_string_append(out, "%values = tt.load %tile, %mask, %other : $P\ntt.store %held, %values : $P\n");
}

char *ss_outline_reference(SsArena *arena, const SsOutline *outline)
{
    gboolean is_transposed = outline->kind == SS_TRANSPOSED_LOAD;
    gint64 count = outline->covered_rows * outline->columns * outline->units;
    const struct {
        const char *name;
        gint64 value;
    } constants[] = {
        {"count", count},
        {"rows", outline->rows},
        {"columns", outline->columns * outline->units},
        {"units", outline->units},
        {"block_height", outline->height},
        {"block_width", outline->width},
        {"down_step", is_transposed ? 1 : outline->width},
        {"across_step", is_transposed ? outline->height : 1},
        {"register_width", ss_outline_register_width(outline)},
        {"register_pitch", SS_REGISTER_ROW_BYTES * 8 / outline->unit_bits},
    };
    static const char *const SCALARS[] = {"height", "width", "pitch", "y", "x", "plane", "plane_stride"};
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_append_printf(out, "tt.func public @%s", outline->name);
    ss_outline_append_arguments(out, outline, "!tt.ptr<$U>");
    g_string_append(out, " {\n");
    ss_outline_append_padding(out, outline);
    g_string_append_printf(out,
                           "%s%%zero = arith.constant 0 : i32\n%%one = arith.constant 1 : i32\n"
                           "%%planes = arith.constant " NUMBER " : i32\n"
                           "scf.for %%plane = %%zero to %%planes step %%one : i32 {\n"
                           "%%base_s = tt.splat %%base : !tt.ptr<$U> -> $P\n"
                           "%%registers_s = tt.splat %%registers : !tt.ptr<$U> -> $P\n",
                           outline->planes > 1 ? "" : "%plane_stride = arith.constant 0 : i32\n",
                           outline->planes);
    for (gsize i = 0; i < G_N_ELEMENTS(constants); i++)
        g_string_append_printf(out, "%%%s = arith.constant dense<" NUMBER "> : $I\n", constants[i].name,
                               constants[i].value);
    for (gsize i = 0; i < G_N_ELEMENTS(SCALARS); i++)
        g_string_append_printf(out, "%%%s_s = tt.splat %%%s : i32 -> $I\n", SCALARS[i], SCALARS[i]);
    g_string_append(out, ADDRESSES);
    if (outline->kind != SS_BLOCK_PREFETCH)
        append_move(out, outline);
    g_string_append(out, "}\ntt.return\n}\n");
    g_string_replace(out, "$I", "tensor<$Nxi32>", 0);
    g_string_replace(out, "$B", "tensor<$Nxi1>", 0);
    g_string_replace(out, "$V", "tensor<$Nx$U>", 0);
    g_string_replace(out, "$P", "tensor<$Nx!tt.ptr<$U>>", 0);
    g_string_replace(out, "$N", ss_arena_printf(arena, NUMBER, count), 0);
    g_string_replace(out, "$U", outline->unit, 0);
    return ss_arena_strdup(arena, out->str);
}

static void append_buffer(GString *out, const SsOutline *outline, gint64 units)
{
    gint64 limit = (gint64)1 << (outline->unit_bits - 1);
    g_string_append_printf(out, "{\"elements\": " NUMBER, units);
    if (*outline->unit == 'i')
        g_string_append_printf(out, ", \"range\": [" NUMBER ", " NUMBER "]", -limit, limit - 1);
    g_string_append_c(out, '}');
}

char *ss_outline_launches(SsArena *arena, const SsOutline *outline)
{
    gint64 line = 64 * 8 / outline->element->bits; /* the least width, and the alignment of a base */
    gint64 word = MAX(32 / outline->element->bits, 1);
    gint64 rows = outline->rows;
    gint64 width = (outline->columns / line + 2) * line;
    gint64 half = outline->columns / 2 / word * word;
    const struct {
        const char *name;
        gint64 height, y, x;
    } places[] = {
        {"inside", rows + 40, 3, word},
        {"over the end", rows + 2, rows / 2 + 2, width - MAX(half, word)},
        {"before the start", rows + 40, -(rows / 2), -half},
        {"above", rows, -rows, 0},
        {"below", 1, 1, 0},
    };
    g_autoptr(GString) out = g_string_new("{\"launches\": [");
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        gint64 pitch = width + line / 4;
        gint64 plane_stride = (places[i].height * pitch / line + 1) * line;
        g_string_append_printf(out, "%s{\"name\": \"%s\", \"grid\": [1, 1, 1], \"args\": [", i ? ", " : "",
                               places[i].name);
        append_buffer(out, outline, outline->planes * plane_stride * outline->units);
        const gint64 numbers[] = {places[i].height, width, pitch, places[i].y, places[i].x, plane_stride};
        for (gsize k = 0; k < G_N_ELEMENTS(numbers) - (outline->planes == 1); k++)
            g_string_append_printf(out, ", {\"value\": " NUMBER "}", numbers[k]);
        g_string_append(out, takes_padding(outline) ? ", {\"value\": 3}, " : ", ");
        gint64 registers = outline->planes * outline->covered_rows * outline->columns * outline->units /
                           ss_outline_register_width(outline);
        append_buffer(out, outline, registers * SS_REGISTER_ROW_BYTES * 8 / outline->unit_bits);
        g_string_append(out, "]}");
    }
    return ss_arena_printf(arena, "%s]}", out->str);
}
