#include "ui/edits/captured.h"

#include "base/json.h"
#include "edits/recording.h"

static const char *string_in(JsonNode *object, const char *name)
{
    JsonNode *node = ss_json_member(object, name);
    return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node) : NULL;
}

/* NULL if there is none. */
static char *captured_hash(const char *ir_path, const char *path)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(JsonParser) parser = json_parser_new_immutable();
    SsRecording recording;
    if (!ss_recording_read(arena, ir_path, &recording, NULL) ||
        !json_parser_load_from_file(parser, recording.path, NULL))
        return NULL;
    JsonArray *definitions = ss_json_array(ss_json_member(json_parser_get_root(parser), "definitions"));
    for (guint i = 0; definitions && i < json_array_get_length(definitions); i++) {
        JsonNode *definition = json_array_get_element(definitions, i);
        if (g_strcmp0(string_in(definition, "file"), path) == 0)
            return g_strdup(string_in(definition, "sha256"));
    }
    return NULL;
}

gboolean ss_differs_from_capture(GFile *ir, const char *path, GFile *found)
{
    const char *ir_path = g_file_peek_path(ir);
    g_autofree char *then = ir_path ? captured_hash(ir_path, path) : NULL;
    g_autoptr(GBytes) bytes = then ? g_file_load_bytes(found, NULL, NULL, NULL) : NULL;
    g_autofree char *now = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;
    return now && !g_str_equal(then, now);
}
