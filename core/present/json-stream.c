#include "present/json-stream.h"

enum { MAX_DEPTH = 8, INDENT = 2 };

struct SsJsonStream {
    JsonBuilder *json; /* has one object or array open, which stands for the innermost of ours */
    GOutputStream *out;
    GString *text; /* yet to be written */
    GError *error;
    gboolean is_array[MAX_DEPTH];
    guint depth;       /* 0 in the object at the top */
    gboolean is_empty; /* the innermost has nothing in it yet */
};

static void reset_builder(SsJsonStream *stream)
{
    json_builder_reset(stream->json);
    if (stream->is_array[stream->depth])
        json_builder_begin_array(stream->json);
    else
        json_builder_begin_object(stream->json);
}

static void start_line(SsJsonStream *stream, guint depth)
{
    static const char MARGIN[] = "\n                ";
    G_STATIC_ASSERT(sizeof MARGIN > 1 + MAX_DEPTH * INDENT);
    g_string_append_len(stream->text, MARGIN, 1 + depth * INDENT);
}

/* `name` is NULL in an array. */
static void start_item(SsJsonStream *stream, const char *name)
{
    g_string_append(stream->text, stream->is_empty ? "" : ",");
    stream->is_empty = FALSE;
    start_line(stream, stream->depth + 1);
    if (name)
        g_string_append_printf(stream->text, "\"%s\" : ", name);
}

static void write_text(SsJsonStream *stream)
{
    if (!stream->error)
        g_output_stream_write_all(stream->out, stream->text->str, stream->text->len, NULL, NULL,
                                  &stream->error);
    g_string_truncate(stream->text, 0);
}

/* JsonGenerator always starts at the left margin, so its lines are indented to where the item stands. */
static void add_member(G_GNUC_UNUSED JsonObject *object, const char *name, JsonNode *node, void *data)
{
    SsJsonStream *stream = data;
    start_item(stream, name);
    g_autofree char *text = json_to_string(node, TRUE);
    char *rest = text;
    g_string_append(stream->text, strsep(&rest, "\n"));
    while (rest) {
        start_line(stream, stream->depth + 1);
        g_string_append(stream->text, strsep(&rest, "\n"));
    }
}

static void add_element(G_GNUC_UNUSED JsonArray *array, G_GNUC_UNUSED guint index, JsonNode *node,
                        void *stream)
{
    add_member(NULL, NULL, node, stream);
}

static void take_items(SsJsonStream *stream)
{
    gboolean is_array = stream->is_array[stream->depth];
    JsonBuilder *ended =
        is_array ? json_builder_end_array(stream->json) : json_builder_end_object(stream->json);
    g_autoptr(JsonNode) root = json_builder_get_root(ended);
    if (is_array)
        json_array_foreach_element(json_node_get_array(root), add_element, stream);
    else
        json_object_foreach_member(json_node_get_object(root), add_member, stream);
}

SsJsonStream *ss_json_stream_new(JsonBuilder *json, GOutputStream *out)
{
    SsJsonStream *stream = g_new(SsJsonStream, 1);
    *stream = (SsJsonStream){json, out, g_string_new("{"), .is_empty = TRUE};
    reset_builder(stream);
    return stream;
}

void ss_json_stream_flush(SsJsonStream *stream)
{
    take_items(stream);
    write_text(stream);
    reset_builder(stream);
}

void ss_json_stream_begin(SsJsonStream *stream, const char *name, JsonNodeType type)
{
    g_return_if_fail(stream->depth + 1 < MAX_DEPTH);
    take_items(stream);
    start_item(stream, name);
    stream->depth++;
    g_string_append_c(stream->text, type == JSON_NODE_ARRAY ? '[' : '{');
    stream->is_array[stream->depth] = type == JSON_NODE_ARRAY;
    stream->is_empty = TRUE;
    reset_builder(stream);
}

static void close_innermost(SsJsonStream *stream)
{
    take_items(stream);
    if (!stream->is_empty)
        start_line(stream, stream->depth);
    g_string_append_c(stream->text, stream->is_array[stream->depth] ? ']' : '}');
}

void ss_json_stream_end(SsJsonStream *stream)
{
    g_return_if_fail(stream->depth > 0);
    close_innermost(stream);
    stream->depth--;
    stream->is_empty = FALSE;
    reset_builder(stream);
}

gboolean ss_json_stream_finish(SsJsonStream *stream, GError **error)
{
    close_innermost(stream);
    g_string_append_c(stream->text, '\n');
    write_text(stream);
    gboolean ok = stream->error == NULL;
    if (!ok)
        g_propagate_error(error, stream->error);
    g_string_free(stream->text, TRUE);
    g_free(stream);
    return ok;
}
