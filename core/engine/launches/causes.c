/* The likely cause of an address outside its buffer. Each is an argument of the remark, which has a hint for
 * it. */
#include "engine/launches/settle-private.h"

#include "engine/algebra/algebra.h"

static gboolean is_passed(const SsLaunch *launch, gint64 number)
{
    SS_EACH (argument, launch->arguments)
        if (argument->parameter->type->kind == SS_TYPE_INTEGER && argument->value == number)
            return TRUE;
    return FALSE;
}

/* The kernel cannot follow a stride that it is not given. */
static gboolean has_unheeded_stride(const SsLaunch *launch, const SsTensorLayout *tensor, gboolean is_zero)
{
    __int128 dense = 1;
    for (guint axis = tensor->shape.length; axis-- > 0;) {
        gint64 size = tensor->shape.items[axis];
        gint64 stride = tensor->strides.items[axis];
        if (size > 1 && stride != dense && (stride == 0) == is_zero && stride != 1 &&
            !is_passed(launch, stride))
            return TRUE;
        dense = MIN(dense * size, G_MAXINT64);
    }
    return FALSE;
}

guint ss_crossing_axes(const SsLaunch *launch, const SsLaunchArgument *buffer, const SsFootprint *footprint)
{
    const SsType *tile = footprint->tile;
    guint axes = 0;
    guint step = 1;
    for (guint axis = tile->rank; axis-- > 0; step *= tile->shape[axis]) {
        for (guint i = 0; i + step < footprint->count; i++) {
            gboolean has_next = i / step % tile->shape[axis] + 1 < tile->shape[axis];
            if (!has_next || !footprint->active[i] || !footprint->active[i + step])
                continue;
            if (ss_launch_buffer_holds(launch, buffer, footprint->addresses[i], footprint->bytes) !=
                ss_launch_buffer_holds(launch, buffer, footprint->addresses[i + step], footprint->bytes))
                axes |= 1U << axis;
        }
    }
    return axes;
}

static guint bounded_axes(const SsAnalysis *analysis, const SsIrAccess *access)
{
    const SsExpr *mask = access->mask ? ss_fact(analysis, access->mask) : NULL;
    guint axes = mask ? mask->axes : 0;
    const SsType *pointer = access->pointer->type;
    for (guint axis = 0; ss_type_is_view(pointer) && axis < pointer->pointee->rank; axis++)
        if (ss_access_checks_axis(access, axis))
            axes |= 1U << axis;
    return axes;
}

static gboolean is_loaded(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    const SsIrValue *value = atom->symbol ? atom->symbol->value : NULL;
    return value && ss_op_is(ss_value_definer(value), SS_TT_LOAD);
}

static gboolean has_loaded_index(const SsAnalysis *analysis, const SsIrAccess *access)
{
    const SsExpr *address = ss_access_address(analysis, access);
    return address && ss_find_atom(address, is_loaded, NULL);
}

static const char *first_axis_text(SsArena *arena, guint axes)
{
    return ss_arena_printf(arena, "%d", g_bit_nth_lsf(axes, -1));
}

static const char *numbers_text(SsArena *arena, SsNumbers numbers)
{
    g_autoptr(GString) text = g_string_new(NULL);
    SS_EACH (number, numbers)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, text->len ? ", " : "", *number);
    return ss_arena_printf(arena, "[%s]", text->str);
}

void ss_explain_outside(const SsSettler *settler, const SsSettlement *access, SsLaunchFault *fault,
                        guint64 address, guint crossing_axes)
{
    SsArena *arena = settler->arena;
    const SsLaunch *launch = settler->launch;
    const SsLaunchArgument *buffer = ss_launch_buffer_at(launch, address);
    if (!buffer)
        return;
    const char *name = ss_parameter_name(buffer->parameter);
    const SsTensorLayout *tensor = &buffer->tensor;
    gboolean is_below = address < ss_launch_buffer_start(launch, buffer);
    guint64 start = ss_launch_buffer_start(launch, buffer);
    guint64 end = start + (guint64)buffer->elements * ss_type_element_bytes(buffer->element);
    ss_fault_with(settler, fault, is_below ? "start" : "end",
                  ss_launch_address_text(arena, launch, is_below ? start : end));
    const SsAnalysis *analysis = settler->binding->analysis;
    guint unbounded = crossing_axes & ~bounded_axes(analysis, &access->tile->access);
    gboolean is_lone_element = !tensor->shape.length && buffer->elements == 1 && access->tile->rank > 0;
    if (is_lone_element || has_unheeded_stride(launch, tensor, TRUE)) {
        ss_fault_with(settler, fault, "expanded", name);
    } else if (has_unheeded_stride(launch, tensor, FALSE)) {
        ss_fault_with(settler, fault, "strided", name);
        ss_fault_with(settler, fault, "layout", numbers_text(arena, tensor->strides));
    } else if (is_below && crossing_axes) {
        ss_fault_with(settler, fault, "early", first_axis_text(arena, crossing_axes));
    } else if (unbounded) {
        ss_fault_with(settler, fault, "axis", first_axis_text(arena, unbounded));
    } else if (!crossing_axes && has_loaded_index(analysis, &access->tile->access)) {
        ss_fault_with(settler, fault, "indexed", name);
    } else {
        ss_fault_with(settler, fault, "bounded", name);
    }
}
