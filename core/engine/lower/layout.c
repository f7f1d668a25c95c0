#include "engine/lower/layout.h"

#include "engine/algebra/algebra.h"
#include "engine/targets/instruction.h"

enum { CHUNK_OF_AN_INSTRUCTION = 8 };

static void cut_into_instructions(SsVectorLayout *layout, gboolean has_row_lanes)
{
    gboolean lanes_hold_rows = layout->rank == 2 && (has_row_lanes || layout->data[1] == 1);
    const gint64 most[] = {lanes_hold_rows || layout->rank == 1 ? SS_SUBGROUP_LANES : SS_DPAS_ROWS,
                           lanes_hold_rows ? CHUNK_OF_AN_INSTRUCTION : SS_SUBGROUP_LANES};
    for (guint axis = 0; axis < layout->rank; axis++)
        layout->instruction[axis] =
            layout->rank > 2 ? layout->data[axis] : ss_gcd(layout->data[axis], most[axis]);
}

SsVectorLayout ss_layout_plain(SsSubgroupGrid grid, const SsType *type)
{
    SsVectorLayout layout = {.rank = type->rank};
    gint64 count = grid.rows * grid.columns;
    if (count > 1 && type->rank <= 2) {
        layout.subgroups[0] = type->rank == 1 ? count : grid.rows;
        layout.subgroups[1] = type->rank == 1 ? 0 : grid.columns;
    }
    for (guint axis = 0; axis < type->rank; axis++) {
        gint64 parts = MAX(layout.subgroups[axis], 1);
        layout.data[axis] = type->shape[axis] % parts ? type->shape[axis] : type->shape[axis] / parts;
    }
    cut_into_instructions(&layout, grid.has_row_lanes);
    return layout;
}

SsVectorLayout ss_layout_unsplit(SsVectorLayout layout, const SsType *type, guint axis)
{
    layout.data[axis] = type->shape[axis];
    cut_into_instructions(&layout, FALSE);
    return layout;
}

SsVectorLayout ss_layout_before_broadcast(SsVectorLayout layout, const SsType *type)
{
    for (guint axis = 0; axis < type->rank; axis++)
        if (type->shape[axis] == 1)
            layout.data[axis + (layout.is_slice && axis >= layout.sliced_axis)] = 1;
    cut_into_instructions(&layout, FALSE);
    return layout;
}

SsVectorLayout ss_layout_transposed(SsVectorLayout layout)
{
    SsVectorLayout turned = layout;
    turned.is_transposed = !layout.is_transposed;
    for (guint axis = 0; axis < 2; axis++) {
        turned.subgroups[axis] = layout.subgroups[1 - axis];
        turned.data[axis] = layout.data[1 - axis];
        turned.instruction[axis] = layout.instruction[1 - axis];
    }
    return turned;
}

SsVectorLayout ss_layout_sliced(SsVectorLayout layout, guint axis)
{
    layout.is_slice = TRUE;
    layout.sliced_axis = axis;
    return layout;
}

/* Subgroup s holds piece (s / step) % pieces of an axis. */
typedef struct {
    gint64 pieces;
    gint64 step;
} Sharing;

static Sharing sharing_of(const SsVectorLayout *layout, const SsType *type, guint axis)
{
    guint own = axis + (layout->is_slice && axis >= layout->sliced_axis);
    gint64 pieces = type->shape[axis] / layout->data[own];
    gboolean is_fastest = layout->rank != 2 || (own == 1) != layout->is_transposed;
    return (Sharing){pieces, pieces == 1 || is_fastest ? 1 : layout->subgroups[1 - own]};
}

gboolean ss_layouts_share_alike(const SsVectorLayout *a, const SsVectorLayout *b, const SsType *type)
{
    for (guint axis = 0; axis < type->rank; axis++) {
        Sharing first = sharing_of(a, type, axis);
        Sharing second = sharing_of(b, type, axis);
        if (first.pieces != second.pieces || first.step != second.step)
            return FALSE;
    }
    return TRUE;
}

gboolean ss_layout_is_partition(const SsVectorLayout *layout, const SsType *type)
{
    gint64 pieces = 1;
    for (guint axis = 0; axis < type->rank; axis++)
        pieces *= sharing_of(layout, type, axis).pieces;
    return pieces == MAX(layout->subgroups[0], 1) * MAX(layout->subgroups[1], 1);
}

static void add_field(GString *text, const char *name, const gint64 *numbers, guint count)
{
    g_string_append_printf(text, "%s%s = [", text->len ? ", " : "", name);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, i ? ", " : "", numbers[i]);
    g_string_append_c(text, ']');
}

const char *ss_layout_text(SsArena *arena, const SsVectorLayout *layout)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (layout->subgroups[0]) {
        add_field(text, "sg_layout", layout->subgroups, layout->rank);
        add_field(text, "sg_data", layout->data, layout->rank);
    }
    add_field(text, "inst_data", layout->instruction, layout->rank);
    if (layout->lane_pack && layout->is_transposed) {
        add_field(text, "lane_layout", (gint64[]){SS_SUBGROUP_LANES, 1}, 2);
        add_field(text, "lane_data", (gint64[]){1, layout->lane_pack}, 2);
        add_field(text, "order", (gint64[]){0, 1}, 2);
    } else if (layout->lane_pack) {
        add_field(text, "lane_layout", (gint64[]){1, SS_SUBGROUP_LANES}, 2);
        add_field(text, "lane_data", (gint64[]){layout->lane_pack, 1}, 2);
        add_field(text, "order", (gint64[]){1, 0}, 2);
    }
    if (layout->is_slice)
        return ss_arena_printf(arena, "#xegpu.slice<#xegpu.layout<%s>, dims = [%u]>", text->str,
                               layout->sliced_axis);
    return ss_arena_printf(arena, "#xegpu.layout<%s>", text->str);
}
