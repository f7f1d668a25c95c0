/* The lines to paste into a kernel. They are the plain descriptor that its author would write, so they drop a
 * wrap and leave the clamps of generated code out; comments say where that changes the meaning. */
#include "tiles/descriptor.h"

#include "analysis/algebra.h"
#include "analysis/format.h"
#include "analysis/operators.h"

typedef struct {
    SsFormatter python;
    GString *shape, *strides, *sizes, *offsets, *notes;
    gboolean drops_wrap;
} Source;

static void add_item(GString *list, const char *item)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", item);
}

static const SsExpr *add_axis(Source *source, const SsTile *tile, const SsTileAxis *axis, const SsExpr *base)
{
    const SsExpr *origin = axis->lower ? axis->lower : ss_constant(base->pool, 0);
    const SsExpr *offset = ss_sub(axis->offset, origin);
    const SsExpr *shape = axis->upper          ? ss_sub(axis->upper, origin)
                          : axis->stated_shape ? axis->stated_shape
                                               : ss_covering_shape(tile, axis, offset);
    if (tile->guarded.length && ss_wrapping_period(offset) == shape && !axis->upper) {
        const SsTerm *wrap = offset->terms.items;
        offset = ss_times(ss_term_atom(wrap)->arguments.items[0], wrap->coefficient);
        source->drops_wrap = TRUE;
        g_string_append_printf(source->notes, "# does not wrap: lanes past %s are out of bounds\n",
                               ss_format(&source->python, shape));
    }
    add_item(source->shape, ss_format(&source->python, shape));
    add_item(source->strides, ss_format(&source->python, axis->stride));
    add_item(source->sizes, ss_format(&source->python, ss_constant(base->pool, axis->size)));
    add_item(source->offsets, ss_format(&source->python, offset));
    return ss_add(base, ss_times(ss_mul(origin, axis->stride), tile->element_bytes));
}

static const char *join_numbers(SsArena *arena, const gint64 *numbers, guint count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, i ? ", " : "", numbers[i]);
    return ss_arena_strdup(arena, text->str);
}

/* The methods that take a loaded block to the tensor that the kernel had, or a stored tensor to the block. */
static const char *conversion(const SsDescriptorPlan *plan)
{
    const SsTile *tile = plan->tile;
    SsArena *arena = tile->analysis->arena;
    gboolean is_load = tile->access.direction == SS_LOAD;
    gint64 order[SS_MAX_RANK];
    gint64 sizes[SS_MAX_RANK];
    for (guint axis = 0; axis < tile->rank; axis++) {
        order[is_load ? plan->order[axis] : axis] = is_load ? axis : plan->order[axis];
        sizes[axis] = tile->axes[axis].size;
    }
    const SsType *data = tile->access.data;
    const char *permute = plan->is_transposed
                              ? ss_arena_printf(arena, ".permute(%s)", join_numbers(arena, order, tile->rank))
                              : "";
    const char *reshape = data->rank == tile->rank
                              ? ""
                              : ss_arena_printf(arena, ".reshape(%s)",
                                                is_load ? join_numbers(arena, data->shape, data->rank)
                                                        : join_numbers(arena, sizes, tile->rank));
    return ss_arena_printf(arena, "%s%s", is_load ? permute : reshape, is_load ? reshape : permute);
}

static void add_notes(Source *source, const SsDescriptorPlan *plan)
{
    const SsTile *tile = plan->tile;
    if (!ss_equals(tile->live, TRUE))
        g_string_append_printf(source->notes, "# only where %s\n", ss_format(&source->python, tile->live));
    if (tile->access.direction == SS_LOAD && tile->access.other && !ss_value_is_zero(tile->access.other))
        g_string_append(source->notes,
                        "# lanes out of bounds read as zero: put `other` back with tl.where\n");
    SsFormatter plain = ss_formatter_at(tile->analysis, tile->access.op);
    SsKnowledge given = ss_knowledge_at(tile->analysis, tile->access.op);
    SsExprs needs = ss_conjuncts(ss_unproved_part(&given, tile->guard));
    g_autoptr(GString) listed = g_string_new(NULL);
    SS_EACH (need, needs)
        if (!source->drops_wrap || !ss_as(*need, SS_ATOM_NONNEGATIVE))
            add_item(listed, ss_format(&plain, *need));
    if (listed->len)
        g_string_append_printf(source->notes, "# needs %s\n", listed->str);
}

const char *ss_descriptor_source(const SsDescriptorPlan *plan)
{
    const SsTile *tile = plan->tile;
    const char *name = ss_tile_name(tile) ? ss_tile_name(tile) : "tile";
    SsArena *arena = tile->analysis->arena;
    g_autoptr(GString) shape = g_string_new(NULL);
    g_autoptr(GString) strides = g_string_new(NULL);
    g_autoptr(GString) sizes = g_string_new(NULL);
    g_autoptr(GString) offsets = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    Source source = {
        ss_formatter_at(tile->analysis, tile->access.op), shape, strides, sizes, offsets, text, FALSE};
    source.python.as_python = TRUE;
    const SsExpr *base = tile->base;
    for (guint axis = 0; axis < tile->rank; axis++)
        base = add_axis(&source, tile, &tile->axes[plan->order[axis]], base);
    add_notes(&source, plan);
    g_string_append_printf(text, "%s_desc = tl.make_tensor_descriptor(%s, [%s], [%s], [%s]%s)\n", name,
                           ss_format_address(&source.python, base, tile->element_bytes), shape->str,
                           strides->str, sizes->str,
                           tile->padding == SS_PAD_NAN ? ", padding_option=\"nan\"" : "");
    const SsIrValue *stored = tile->access.stored;
    if (stored)
        g_string_append_printf(text, "%s_desc.store([%s], %s%s)", name, offsets->str,
                               stored->label ? stored->label : "value", conversion(plan));
    else
        g_string_append_printf(text, "%s = %s_desc.load([%s])%s", name, name, offsets->str, conversion(plan));
    return source.python.lacks_python_name ? NULL : ss_arena_strdup(arena, text->str);
}
