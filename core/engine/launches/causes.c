/* The likely cause of an address outside its buffer. Each is an argument of the remark, which has a hint for
 * it. */
#include "engine/launches/settle-private.h"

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

/* The first axis that the address moves along and the mask does not, or -1. */
static int unbounded_axis(const SsSettler *settler, const SsIrAccess *access)
{
    SsLanes lanes = ss_bind_lanes(settler->binding, access);
    const SsExpr *mask = access->mask ? ss_fact(settler->binding->analysis, access->mask) : lanes.active;
    guint axes = lanes.address && mask ? lanes.address->axes & ~mask->axes : 0;
    return g_bit_nth_lsf(axes, -1);
}

static const char *numbers_text(SsArena *arena, SsNumbers numbers)
{
    g_autoptr(GString) text = g_string_new(NULL);
    SS_EACH (number, numbers)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, text->len ? ", " : "", *number);
    return ss_arena_printf(arena, "[%s]", text->str);
}

void ss_explain_outside(const SsSettler *settler, const SsSettlement *access, SsLaunchFault *fault,
                        guint64 address)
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
    int axis = unbounded_axis(settler, &access->tile->access);
    gboolean is_lone_element = !tensor->shape.length && buffer->elements == 1 && access->tile->rank > 0;
    if (is_lone_element || has_unheeded_stride(launch, tensor, TRUE)) {
        ss_fault_with(settler, fault, "expanded", name);
    } else if (has_unheeded_stride(launch, tensor, FALSE)) {
        ss_fault_with(settler, fault, "strided", name);
        ss_fault_with(settler, fault, "layout", numbers_text(arena, tensor->strides));
    } else if (axis >= 0) {
        ss_fault_with(settler, fault, "axis", ss_arena_printf(arena, "%d", axis));
    } else {
        ss_fault_with(settler, fault, "bounded", name);
    }
}
