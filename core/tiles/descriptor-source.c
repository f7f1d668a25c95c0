/* The lines to paste into a kernel. They are the plain descriptor that its author would write, so they drop a
 * wrap and leave the clamps of generated code out; comments say where that changes the meaning. */
#include "tiles/descriptor.h"

#include "analysis/algebra.h"
#include "analysis/format.h"
#include "analysis/operators.h"

typedef struct {
    const SsTile *tile;
    SsFormatter python;
    GString *shape, *strides, *sizes, *offsets, *notes;
    const SsExpr *base;
    const SsExpr *needs;
    const SsExpr *dropped; /* the parts of the guard that only a dropped wrap needed */
} Source;

static void add_item(Source *source, GString *list, const SsExpr *item)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", ss_format(&source->python, item));
}

static const SsExpr *is_aligned(const Source *source, const SsExpr *elements)
{
    return ss_multiple_of(ss_times(elements, source->tile->element_bytes), SS_DESCRIPTOR_ALIGNMENT);
}

/* Returns `offset`, a multiple of a remainder, without the remainder. */
static const SsExpr *drop_wrap(Source *source, const SsExpr *offset, const SsExpr *period)
{
    const SsAtom *wrap = ss_term_atom(offset->terms.items);
    const SsExpr *unwrapped = ss_times(wrap->arguments.items[0], offset->terms.items[0].coefficient);
    source->dropped =
        ss_and(source->dropped, ss_and(ss_nonnegative(unwrapped), ss_nonnegative(ss_plus(period, -1))));
    SsExprs guards = ss_conjuncts(source->tile->guard);
    SS_EACH (guard, guards)
        if (ss_as(*guard, SS_ATOM_NONNEGATIVE) && ss_mentions(*guard, wrap))
            source->dropped = ss_and(source->dropped, *guard);
    g_string_append_printf(source->notes, "# does not wrap: lanes past %s are out of bounds\n",
                           ss_format(&source->python, period));
    return unwrapped;
}

static void add_axis(Source *source, const SsTileAxis *axis, gboolean is_last)
{
    const SsTile *tile = source->tile;
    const SsExpr *origin = axis->lower ? axis->lower : ss_constant(tile->base->pool, 0);
    const SsExpr *offset = ss_sub(axis->offset, origin);
    const SsExpr *shape = axis->upper ? ss_sub(axis->upper, origin) : ss_covering_shape(tile, axis, offset);
    if (tile->guarded.length && ss_wrapping_period(offset) == shape && !axis->upper)
        offset = drop_wrap(source, offset, shape);
    /* A descriptor always has a lower bound, and cannot store across it. */
    if (!axis->lower || tile->access.stored)
        source->needs = ss_and(source->needs, ss_nonnegative(offset));
    add_item(source, source->shape, shape);
    add_item(source, source->strides, axis->stride);
    add_item(source, source->sizes, ss_constant(offset->pool, axis->size));
    add_item(source, source->offsets, offset);
    source->base = ss_tile_move(tile, source->base, origin, axis->stride);
    source->needs = ss_and(source->needs, is_aligned(source, is_last ? offset : axis->stride));
    if (is_last && tile->access.stored && axis->upper)
        source->needs = ss_and(source->needs, is_aligned(source, shape));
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
    SsFormatter plain = ss_formatter_at(tile->analysis, tile->access.op);
    const SsExpr *needs = ss_and(source->needs, ss_multiple_of(source->base, SS_DESCRIPTOR_ALIGNMENT));
    SsKnowledge given = ss_knowledge_at(tile->analysis, tile->access.op);
    ss_knowledge_add(&given, source->dropped);
    needs = ss_unproved_part(&given, ss_and(needs, plan->guard_of_strides));
    if (ss_equals(needs, FALSE)) {
        g_string_append(source->notes,
                        "# needs offsets >= 0, and rows that start and end at multiples of 16 bytes\n");
    } else if (!ss_equals(needs, TRUE)) {
        /* A name from the input may hold a line break, which would end the comment. */
        g_autofree char *text = g_strdup(ss_format(&plain, needs));
        g_string_append_printf(source->notes, "# needs %s\n", g_strdelimit(text, "\r\n", ' '));
    }
    if (!ss_equals(tile->live, TRUE))
        g_string_append_printf(source->notes, "# only if %s\n", ss_format(&source->python, tile->live));
    if (tile->access.other && !ss_value_is_zero(tile->access.other) && ss_tile_masks_lanes(tile))
        g_string_append(source->notes,
                        "# lanes out of bounds read as zero: put `other` back with tl.where\n");
    if (source->python.lacks_python_name)
        g_string_append(source->notes, "# give a variable to each value that the kernel has no name for\n");
}

static const char *python_type(SsArena *arena, const SsType *element)
{
    static const struct {
        const char *mlir;
        const char *python;
    } FLOATS[] = {{"bf16", "bfloat16"},
                  {"f8E4M3FN", "float8e4nv"},
                  {"f8E4M3FNUZ", "float8e4b8"},
                  {"f8E5M2", "float8e5"},
                  {"f8E5M2FNUZ", "float8e5b16"}};
    for (gsize i = 0; i < G_N_ELEMENTS(FLOATS); i++)
        if (g_str_equal(element->text, FLOATS[i].mlir))
            return FLOATS[i].python;
    return ss_arena_printf(arena, "%s%u", element->kind == SS_TYPE_INTEGER ? "int" : "float", element->bits);
}

static const char *base_text(Source *source)
{
    const SsTile *tile = source->tile;
    SsArena *arena = tile->analysis->arena;
    const SsAtom *pointer = ss_pointer_atom(source->base);
    const SsType *from = pointer->symbol ? pointer->symbol->value->type->pointee->element : NULL;
    const SsType *to = tile->access.data->element;
    if (!from || from == to)
        return ss_format_address(&source->python, source->base, tile->element_bytes);
    return ss_arena_printf(arena, "(%s).to(tl.pointer_type(tl.%s))",
                           ss_format_address(&source->python, source->base, ss_type_element_bytes(from)),
                           python_type(arena, to));
}

/* The variable that holds `value` and nothing more, or NULL. */
static const char *variable_of(SsArena *arena, const SsIrValue *value)
{
    return value->label && !ss_value_is_intermediate(value) ? ss_python_name(arena, value->label) : NULL;
}

static const char *variable_loaded(const SsTile *tile)
{
    const SsIrOp *op = tile->access.op;
    return op->results.length ? variable_of(tile->analysis->arena, ss_op_result(op)) : NULL;
}

static const char *descriptor_name(const SsTile *tile)
{
    const SsSymbol *base = ss_pointer_atom(tile->base)->symbol;
    const char *stem = variable_loaded(tile);
    if (!stem)
        stem =
            base && base->value->label ? ss_python_name(tile->analysis->arena, base->value->label) : "tile";
    int length = (int)(strlen(stem) - (g_str_has_suffix(stem, "_ptr") ? strlen("_ptr") : 0));
    return ss_arena_printf(tile->analysis->arena, "%.*s_desc", length, stem);
}

const char *ss_descriptor_source(const SsDescriptorPlan *plan)
{
    const SsTile *tile = plan->tile;
    g_autoptr(GString) shape = g_string_new(NULL);
    g_autoptr(GString) strides = g_string_new(NULL);
    g_autoptr(GString) sizes = g_string_new(NULL);
    g_autoptr(GString) offsets = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    const SsExpr *always = ss_constant(tile->analysis->pool, TRUE);
    Source source = {.tile = tile,
                     .python = ss_formatter_at(tile->analysis, tile->access.op),
                     .shape = shape,
                     .strides = strides,
                     .sizes = sizes,
                     .offsets = offsets,
                     .notes = text,
                     .base = tile->base,
                     .needs = always,
                     .dropped = always};
    source.python.as_python = TRUE;
    for (guint axis = 0; axis < tile->rank; axis++)
        add_axis(&source, &tile->axes[plan->order[axis]], axis + 1 == tile->rank);
    const char *base = base_text(&source);
    const char *name = descriptor_name(tile);
    add_notes(&source, plan);
    g_string_append_printf(text, "%s = tl.make_tensor_descriptor(%s, [%s], [%s], [%s]%s)\n", name, base,
                           shape->str, strides->str, sizes->str,
                           tile->padding == SS_PAD_NAN ? ", padding_option=\"nan\"" : "");
    const SsIrValue *stored = tile->access.stored;
    const char *loaded = variable_loaded(tile);
    const char *value = stored ? variable_of(tile->analysis->arena, stored) : NULL;
    if (stored)
        g_string_append_printf(text, "%s.store([%s], %s%s)", name, offsets->str, value ? value : "value",
                               conversion(plan));
    else
        g_string_append_printf(text, "%s%s%s.load([%s])%s", loaded ? loaded : "", loaded ? " = " : "", name,
                               offsets->str, conversion(plan));
    return ss_arena_strdup(tile->analysis->arena, text->str);
}
