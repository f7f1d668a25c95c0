#include "engine/interpreter/launch.h"

#include <glib/gi18n.h>

enum { DEFAULT_INTEGER_LIMIT = 8, LOADED_POINTER_SPACING = 1 << 20, LARGEST_HINT = 1 << 30 };

SsLaunch *ss_launch_new(SsArena *arena, const SsIrOp *kernel)
{
    SsLaunch *launch = SS_NEW(arena, SsLaunch);
    *launch = (SsLaunch){.grid = {1, 1, 1}};
    MlirBlock entry = ss_op_entry_block(kernel, 0);
    for (guint i = 0; i < mlirBlockGetNumArguments(entry); i++) {
        const SsIrValue *parameter = ss_block_argument(kernel->module, entry, i);
        const SsType *element = parameter->type->pointee ? parameter->type->pointee->element : NULL;
        *SS_PUSH(arena, launch->arguments) =
            (SsLaunchArgument){.parameter = parameter,
                               .element = element,
                               .format = ss_float_format(element ? element : parameter->type),
                               .elements = SS_UNBOUNDED,
                               .high = DEFAULT_INTEGER_LIMIT,
                               .alignment = SS_FULL_ALIGNMENT};
    }
    return launch;
}

SsLaunch *ss_launch_copy(SsArena *arena, const SsLaunch *launch)
{
    SsLaunch *copy = ss_arena_copy(arena, launch, sizeof *launch);
    copy->arguments.items =
        ss_arena_copy(arena, launch->arguments.items, launch->arguments.length * sizeof(SsLaunchArgument));
    return copy;
}

const char *ss_parameter_name(const SsIrValue *parameter)
{
    return parameter->label ? parameter->label : parameter->name + 1;
}

/* One number for each axis; 1 where the hint is absent. */
static void read_hint(const SsIrValue *parameter, const char *name, gint64 hint[SS_MAX_RANK])
{
    guint count = ss_attribute_integers(ss_argument_attribute(parameter, name), hint, SS_MAX_RANK);
    for (guint axis = 0; axis < SS_MAX_RANK; axis++) {
        gint64 unstated = count == 1 ? hint[0] : 1;
        hint[axis] = CLAMP(axis < count ? hint[axis] : unstated, 1, LARGEST_HINT);
    }
}

gint64 ss_parameter_multiple(const SsIrValue *parameter)
{
    gint64 divisibility[SS_MAX_RANK];
    read_hint(parameter, "tt.divisibility", divisibility);
    gint64 multiple = 1;
    for (guint axis = 0; axis < SS_MAX_RANK; axis++)
        multiple = MAX(multiple, divisibility[axis]);
    const SsType *pointee = parameter->type->pointee;
    for (guint bytes = pointee ? ss_type_element_bytes(pointee) : 1; bytes > 1 && multiple % 2 == 0;
         bytes /= 2)
        multiple /= 2;
    return multiple;
}

static void append_list(GString *text, const gint64 *numbers, guint count)
{
    for (guint i = 0; i < count; i++)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, i ? ", " : "", numbers[i]);
}

static SsParameter describe_argument(SsArena *arena, const SsLaunchArgument *argument)
{
    const SsType *type = argument->parameter->type;
    const char *name = ss_arena_strdup(arena, ss_parameter_name(argument->parameter));
    if (type->is_shaped)
        return (SsParameter){name, SS_PARAMETER_OTHER, _("(seeded)")};
    if (!ss_type_is_view(type)) {
        SsParameterKind scalar = argument->format ? SS_PARAMETER_FLOAT : SS_PARAMETER_INTEGER;
        SsParameterKind kind = argument->element ? SS_PARAMETER_POINTER : scalar;
        return (SsParameter){name, kind, ss_lane_text(arena, type, argument->value)};
    }
    g_autoptr(GString) shape = g_string_new(NULL);
    g_autoptr(GString) strides = g_string_new(NULL);
    append_list(shape, argument->shape, type->pointee->rank);
    append_list(strides, argument->strides, type->pointee->rank);
    return (SsParameter){name, SS_PARAMETER_OTHER,
                         ss_arena_printf(arena, _("(shape [%s], strides [%s])"), shape->str, strides->str)};
}

SsParameters ss_launch_describe(SsArena *arena, const SsLaunch *launch)
{
    SsParameters parameters = {0};
    SS_EACH (argument, launch->arguments)
        SS_APPEND(arena, parameters, describe_argument(arena, argument));
    return parameters;
}

guint64 ss_launch_buffer_start(const SsLaunch *launch, const SsLaunchArgument *argument)
{
    guint64 aligned = (guint64)(argument - launch->arguments.items + 1) << SS_BUFFER_BITS;
    return aligned + argument->alignment % SS_FULL_ALIGNMENT;
}

gboolean ss_launch_buffer_holds(const SsLaunch *launch, const SsLaunchArgument *buffer, guint64 address,
                                guint bytes)
{
    gint64 offset = (gint64)(address - ss_launch_buffer_start(launch, buffer));
    return offset >= 0 && offset <= buffer->elements * ss_type_element_bytes(buffer->element) - bytes;
}

gint64 ss_launch_known_modulus(const SsLaunch *launch)
{
    gint64 modulus = SS_FULL_ALIGNMENT;
    SS_EACH (argument, launch->arguments)
        modulus = MIN(modulus, 2 * argument->alignment);
    return modulus;
}

double ss_launch_programs(const SsLaunch *launch)
{
    return (double)launch->grid[0] * (double)launch->grid[1] * (double)launch->grid[2];
}

guint64 ss_launch_pointer(const SsLaunch *launch, const SsLaunchArgument *argument)
{
    return ss_launch_buffer_start(launch, argument) +
           (guint64)argument->value * ss_type_element_bytes(argument->element);
}

const SsLaunchArgument *ss_launch_buffer_at(const SsLaunch *launch, guint64 address)
{
    guint64 index = ((address + (1ULL << (SS_BUFFER_BITS - 1))) >> SS_BUFFER_BITS) - 1;
    return index < launch->arguments.length && launch->arguments.items[index].element
               ? &launch->arguments.items[index]
               : NULL;
}

char *ss_launch_address_text(SsArena *arena, const SsLaunch *launch, guint64 address)
{
    const SsLaunchArgument *argument = ss_launch_buffer_at(launch, address);
    if (!argument)
        return ss_arena_printf(arena, "0x%" G_GINT64_MODIFIER "x", address);
    gint64 offset = (gint64)(address - ss_launch_pointer(launch, argument));
    gint64 bytes = ss_type_element_bytes(argument->element);
    gboolean is_whole = offset % bytes == 0;
    char *text = ss_arena_printf(arena, "%s %c %" G_GINT64_FORMAT, ss_parameter_name(argument->parameter),
                                 offset < 0 ? '-' : '+', ABS(offset) / (is_whole ? bytes : 1));
    /* Translators: %s is an address such as "a_ptr + 3". */
    return is_whole ? text : ss_arena_printf(arena, _("%s bytes"), text);
}

gint64 ss_launch_seeded_lane(const SsLaunch *launch, const SsLaunchArgument *argument, const SsType *type,
                             guint64 key)
{
    guint64 bits = ss_scramble(launch->seed, key);
    if (type->kind == SS_TYPE_FLOAT && argument->format)
        return ss_float_encode(argument->format, (double)(gint32)bits / G_MAXINT32);
    if (type->kind == SS_TYPE_POINTER) /* into memory past that of the arguments */
        return (gint64)(((guint64)(launch->arguments.length + 1) << SS_BUFFER_BITS) +
                        (bits >> 48) * LOADED_POINTER_SPACING);
    if (type->bits == 1)
        return (gint64)(bits & 1);
    return (gint64)((guint64)argument->low + bits % ((guint64)argument->high - (guint64)argument->low));
}

void ss_launch_fill_tensor(const SsLaunch *launch, const SsLaunchArgument *argument, gint64 *lanes)
{
    const SsType *type = argument->parameter->type;
    gint64 contiguity[SS_MAX_RANK];
    gint64 constancy[SS_MAX_RANK];
    read_hint(argument->parameter, "tt.contiguity", contiguity);
    read_hint(argument->parameter, "tt.constancy", constancy);
    guint64 multiple = ss_parameter_multiple(argument->parameter);
    for (gint64 i = 0, count = ss_type_element_count(type); i < count; i++) {
        guint64 run = ss_launch_buffer_start(launch, argument);
        gint64 place_in_run = 0;
        gint64 rest = i;
        for (guint axis = type->rank; axis-- > 0; rest /= type->shape[axis]) {
            gint64 index = rest % type->shape[axis];
            run = ss_scramble(run, index / MAX(contiguity[axis], constancy[axis]));
            place_in_run += index % contiguity[axis];
        }
        guint64 lane = argument->element ? ss_scramble(launch->seed, run) % LOADED_POINTER_SPACING
                                         : (guint64)ss_launch_seeded_lane(launch, argument, type, run);
        if (type->kind != SS_TYPE_FLOAT)
            lane = lane * multiple + place_in_run;
        if (argument->element)
            lane = ss_launch_pointer(launch, argument) + lane * ss_type_element_bytes(argument->element);
        lanes[i] = ss_sign_extend(lane, type->bits);
    }
}
