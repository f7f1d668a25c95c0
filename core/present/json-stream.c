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
    (stream->is_array[stream->depth] ? json_builder_begin_array : json_builder_begin_object)(stream->json);
}

static void start_line(SsJsonStream *stream, guint depth)
{
    g_string_append_c(stream->text, '\n');
    for (guint i = 0; i < depth * INDENT; i++)
        g_string_append_c(stream->text, ' ');
}

static void start_item(SsJsonStream *stream)
{
    g_string_append(stream->text, stream->is_empty ? "" : ",");
    stream->is_empty = FALSE;
}

static void write_text(SsJsonStream *stream)
{
    if (!stream->error)
        g_output_stream_write_all(stream->out, stream->text->str, stream->text->len, NULL, NULL,
                                  &stream->error);
    g_string_truncate(stream->text, 0);
}

/* The builder's items are the lines between its first and its last, which have the brackets. */
static void take_items(SsJsonStream *stream)
{
    (stream->is_array[stream->depth] ? json_builder_end_array : json_builder_end_object)(stream->json);
    g_autoptr(JsonNode) root = json_builder_get_root(stream->json);
    g_autofree char *built = json_to_string(root, TRUE);
    const char *last = strrchr(built, '\n');
    const char *at = strchr(built, '\n');
    if (at != last)
        start_item(stream);
    while (at != last) {
        const char *end = strchr(at + 1, '\n');
        start_line(stream, stream->depth);
        g_string_append_len(stream->text, at + 1, end - at - 1);
        at = end;
    }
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
    start_item(stream);
    start_line(stream, ++stream->depth);
    if (name)
        g_string_append_printf(stream->text, "\"%s\" : ", name);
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
