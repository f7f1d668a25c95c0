/* Reads launch files; docs/check.md has the format. They are for the first public function. Contents that
 * a file does not give are seeded: floats in [-1, 1], and integers in [0, 8). */
#include "engine/interpreter/launch.h"

#include <glib/gi18n.h>

#include "base/json.h"
#include "model/decode.h"
static const gint64 MAX_ELEMENTS = 1LL << (SS_BUFFER_BITS - 4);

typedef struct {
    SsArena *arena;
    SsDiagnostic *diagnostic;
    SS_LIST(SsDiagnostic) open; /* where each object that is being parsed began */
    GHashTable *places;         /* JsonObject -> SsDiagnostic: nodes do not know their place */
} Reader;

static SsDiagnostic current_place(JsonParser *parser)
{
    return (SsDiagnostic){MAX(json_parser_get_current_line(parser), 1),
                          MAX(json_parser_get_current_pos(parser), 1), NULL};
}

static void open_object(JsonParser *parser, Reader *reader)
{
    SS_APPEND(reader->arena, reader->open, current_place(parser));
}

static void close_object(G_GNUC_UNUSED JsonParser *parser, JsonObject *object, Reader *reader)
{
    const SsDiagnostic *place = &reader->open.items[--reader->open.length];
    g_hash_table_insert(reader->places, object, ss_arena_copy(reader->arena, place, sizeof *place));
}

static void note_syntax_error(JsonParser *parser, G_GNUC_UNUSED const GError *error, Reader *reader)
{
    *reader->diagnostic = current_place(parser);
}

G_GNUC_PRINTF(3, 4) static gboolean fail(Reader *reader, JsonObject *object, const char *format, ...)
{
    const SsDiagnostic *place = g_hash_table_lookup(reader->places, object);
    *reader->diagnostic = place ? *place : (SsDiagnostic){1, 1, NULL};
    va_list arguments;
    va_start(arguments, format);
    reader->diagnostic->message = ss_arena_adopt(reader->arena, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    return FALSE;
}

static JsonObject *object_of(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

static JsonArray *array_member(JsonObject *object, const char *name)
{
    return ss_json_array(object ? json_object_get_member(object, name) : NULL);
}

static gboolean read_integer(JsonNode *node, gint64 low, gint64 high, gint64 *number)
{
    if (!node || json_node_get_value_type(node) != G_TYPE_INT64)
        return FALSE;
    *number = json_node_get_int(node);
    return *number >= low && *number <= high;
}

static gboolean read_integers(JsonArray *array, guint count, gint64 low, gint64 high, gint64 *numbers)
{
    gboolean ok = array && json_array_get_length(array) == count;
    for (guint i = 0; ok && i < count; i++)
        ok = read_integer(json_array_get_element(array, i), low, high, &numbers[i]);
    return ok;
}

static gboolean read_lane(JsonNode *node, const SsType *type, const SsFloatFormat *format, gint64 *lane)
{
    GType given = node ? json_node_get_value_type(node) : G_TYPE_INVALID;
    if (format && (given == G_TYPE_DOUBLE || given == G_TYPE_INT64)) {
        *lane = ss_float_encode(format, json_node_get_double(node));
        return TRUE;
    }
    if (type->kind != SS_TYPE_INTEGER || (given != G_TYPE_INT64 && given != G_TYPE_BOOLEAN))
        return FALSE;
    gint64 number = json_node_get_int(node);
    *lane = ss_sign_extend(number, type->bits);
    return *lane == number || ss_zero_extend(number, type->bits) == (guint64)number;
}

static gboolean read_contents(Reader *reader, JsonObject *entry, SsLaunchArgument *argument)
{
    if (json_object_has_member(entry, "range")) {
        gint64 range[2];
        if (!read_integers(array_member(entry, "range"), 2, G_MININT64, G_MAXINT64, range) ||
            range[0] >= range[1])
            return fail(reader, entry, _("\"range\" must be two integers, the lower first"));
        argument->low = range[0];
        argument->high = range[1];
        argument->has_range = TRUE;
    }
    if (!json_object_has_member(entry, "data"))
        return TRUE;
    const SsType *type = argument->element ? argument->element : argument->parameter->type->element;
    JsonArray *data = array_member(entry, "data");
    gboolean ok = data && json_array_get_length(data) == argument->elements;
    for (guint i = 0; ok && i < argument->elements; i++)
        ok = read_lane(json_array_get_element(data, i), type, argument->format,
                       SS_PUSH(reader->arena, argument->data));
    return ok || fail(reader, entry, _("\"data\" must list one %s for each element"), type->text);
}

static gboolean read_list(Reader *reader, JsonArray *array, gint64 low, SsNumbers *numbers)
{
    numbers->length = array ? json_array_get_length(array) : 0;
    numbers->items = SS_NEW_ARRAY(reader->arena, gint64, numbers->length + 1);
    return read_integers(array, numbers->length, low, G_MAXINT64, numbers->items);
}

/* What a recorder adds to a buffer. */
static gboolean read_origin(Reader *reader, JsonObject *entry, SsLaunchArgument *argument)
{
    JsonNode *alignment = json_object_get_member(entry, "alignment");
    if (alignment && (!read_integer(alignment, 1, G_MAXINT64, &argument->alignment) ||
                      (argument->alignment & (argument->alignment - 1)) != 0))
        return fail(reader, entry, _("\"alignment\" must be a power of two"));
    argument->alignment = MIN(argument->alignment, SS_FULL_ALIGNMENT);
    if (!json_object_has_member(entry, "tensor"))
        return TRUE;
    JsonObject *tensor = object_of(json_object_get_member(entry, "tensor"));
    SsTensorLayout *layout = &argument->tensor;
    if (read_list(reader, array_member(tensor, "shape"), 0, &layout->shape) &&
        read_list(reader, array_member(tensor, "strides"), G_MININT64, &layout->strides) &&
        layout->shape.length == layout->strides.length)
        return TRUE;
    return fail(reader, entry,
                _("\"tensor\" needs \"shape\" and \"strides\", with an integer for each axis"));
}

static gboolean read_buffer(Reader *reader, JsonObject *entry, SsLaunchArgument *argument)
{
    const char *name = ss_parameter_name(argument->parameter);
    const SsType *type = argument->parameter->type;
    if (!read_integer(json_object_get_member(entry, "elements"), 0, MAX_ELEMENTS, &argument->elements))
        return fail(reader, entry, _("'%s' needs \"elements\", an integer from 0 to 2^40"), name);
    JsonNode *offset = json_object_get_member(entry, "offset");
    if (offset && !read_integer(offset, 0, argument->elements, &argument->value))
        return fail(reader, entry, _("\"offset\" must be an integer from 0 to \"elements\""));
    guint rank = type->pointee->rank;
    if (ss_type_is_view(type) &&
        !(read_integers(array_member(entry, "shape"), rank, 0, G_MAXINT32, argument->shape) &&
          read_integers(array_member(entry, "strides"), rank, -MAX_ELEMENTS, MAX_ELEMENTS,
                        argument->strides)))
        return fail(reader, entry, _("'%s' needs \"shape\" and \"strides\", with an integer for each axis"),
                    name);
    return read_origin(reader, entry, argument) && read_contents(reader, entry, argument);
}

/* Triton has names of its own, which differ by version, for the parts of a tuple or a descriptor. */
static void compare_names(Reader *reader, JsonObject *entry, SsLaunchArgument *argument)
{
    JsonNode *node = json_object_get_member(entry, "name");
    const char *name =
        node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node) : NULL;
    const char *own = argument->parameter->label;
    argument->is_named_alike = name && g_strcmp0(name, own) == 0;
    if (!name || !own || strchr(name, '.') || strchr(own, '.') || argument->is_named_alike)
        return;
    argument->misnamed = *(const SsDiagnostic *)g_hash_table_lookup(reader->places, entry);
    argument->misnamed.message =
        ss_arena_printf(reader->arena, _("the kernel has '%s' here, not '%s'"), own, name);
}

static gboolean read_argument(Reader *reader, JsonObject *entry, SsLaunchArgument *argument)
{
    const SsType *type = argument->parameter->type;
    compare_names(reader, entry, argument);
    if (argument->element)
        return read_buffer(reader, entry, argument);
    if (type->is_shaped) {
        argument->elements = ss_type_element_count(type);
        return read_contents(reader, entry, argument);
    }
    return read_lane(json_object_get_member(entry, "value"), type, argument->format, &argument->value) ||
           fail(reader, entry, _("'%s' needs a \"value\" that fits %s"),
                ss_parameter_name(argument->parameter), type->text);
}

static gboolean read_launch(Reader *reader, JsonObject *object, SsLaunch *launch)
{
    JsonNode *name = json_object_get_member(object, "name");
    if (name && json_node_get_value_type(name) == G_TYPE_STRING)
        launch->name = ss_arena_strdup(reader->arena, json_node_get_string(name));
    JsonArray *grid = array_member(object, "grid");
    guint axes = grid ? json_array_get_length(grid) : 0;
    if (axes < 1 || axes > SS_GRID_AXES || !read_integers(grid, axes, 0, G_MAXINT32, launch->grid))
        return fail(reader, object, _("a launch needs a \"grid\" of one to three sizes"));
    JsonArray *entries = array_member(object, "args");
    guint count = launch->arguments.length;
    gboolean fits = entries && json_array_get_length(entries) == count;
    for (guint i = 0; fits && i < count; i++) {
        JsonObject *entry = object_of(json_array_get_element(entries, i));
        fits = entry != NULL;
        if (fits && !read_argument(reader, entry, &launch->arguments.items[i]))
            return FALSE;
    }
    return fits || fail(reader, object,
                        ngettext("\"args\" must hold an object for the kernel's %u argument",
                                 "\"args\" must hold an object for each of the kernel's %u arguments", count),
                        count);
}

/* JSON-GLib recurses without a limit. */
gboolean ss_launches_read(SsArena *arena, const SsIrOp *kernel, const char *text, SsLaunches *launches,
                          SsDiagnostic *diagnostic)
{
    Reader reader = {.arena = arena, .diagnostic = diagnostic, .places = ss_arena_table(arena, NULL, NULL)};
    if (ss_json_is_too_deep(text))
        return fail(&reader, NULL, _("nested too deeply for a launch file"));
    g_autoptr(JsonParser) parser = json_parser_new();
    g_signal_connect(parser, "object-start", G_CALLBACK(open_object), &reader);
    g_signal_connect(parser, "object-end", G_CALLBACK(close_object), &reader);
    g_signal_connect(parser, "error", G_CALLBACK(note_syntax_error), &reader);
    g_autoptr(GError) error = NULL;
    *diagnostic = (SsDiagnostic){1, 1, NULL};
    if (!json_parser_load_from_data(parser, text, -1, &error)) {
        /* The library's message starts with its own spelling of the place. */
        const char *reason = strstr(error->message, ": ");
        diagnostic->message = ss_arena_strdup(arena, reason ? reason + 2 : error->message);
        return FALSE;
    }
    JsonObject *root = object_of(json_parser_get_root(parser));
    JsonArray *list = array_member(root, "launches");
    gboolean is_list = list && json_array_get_length(list) > 0;
    for (guint i = 0; is_list && i < json_array_get_length(list); i++) {
        JsonObject *object = object_of(json_array_get_element(list, i));
        SsLaunch *launch = ss_launch_new(arena, kernel);
        launch->name = ss_arena_printf(arena, "%u", i + 1);
        launch->seed = i;
        SS_APPEND(arena, *launches, launch);
        is_list = object != NULL;
        if (is_list && !read_launch(&reader, object, launch))
            return FALSE;
    }
    return is_list ||
           fail(&reader, root, _("expected an object with \"launches\", a list of one or more objects"));
}
