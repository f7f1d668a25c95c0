#include "base/json.h"

#include "base/paths.h"

static JsonBuilder *named(JsonBuilder *json, const char *name)
{
    return name ? json_builder_set_member_name(json, name) : json;
}

void ss_json_string(JsonBuilder *json, const char *name, const char *value)
{
    if (value)
        json_builder_add_string_value(named(json, name), value);
    else
        ss_json_null(json, name);
}

/* A report names a few files thousands of times, and each spelling costs calls to the file system. */
static const char *spelling_of(JsonBuilder *json, const char *path)
{
    GHashTable *spellings = g_object_get_data(G_OBJECT(json), "spellings");
    if (!spellings) {
        spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        g_object_set_data_full(G_OBJECT(json), "spellings", spellings, (GDestroyNotify)g_hash_table_unref);
    }
    if (!g_hash_table_contains(spellings, path))
        g_hash_table_insert(spellings, g_strdup(path), ss_path_relative(path));
    return g_hash_table_lookup(spellings, path);
}

void ss_json_path(JsonBuilder *json, const char *name, const char *path)
{
    ss_json_string(json, name, path ? spelling_of(json, path) : NULL);
}

void ss_json_integer(JsonBuilder *json, const char *name, gint64 value)
{
    json_builder_add_int_value(named(json, name), value);
}

void ss_json_boolean(JsonBuilder *json, const char *name, gboolean value)
{
    json_builder_add_boolean_value(named(json, name), value);
}

void ss_json_null(JsonBuilder *json, const char *name)
{
    json_builder_add_null_value(named(json, name));
}

void ss_json_strings(JsonBuilder *json, const char *name, SsStrings values)
{
    ss_json_begin_array(json, name);
    SS_EACH (value, values)
        ss_json_string(json, NULL, *value);
    json_builder_end_array(json);
}

void ss_json_begin_object(JsonBuilder *json, const char *name)
{
    json_builder_begin_object(named(json, name));
}

void ss_json_begin_array(JsonBuilder *json, const char *name)
{
    json_builder_begin_array(named(json, name));
}

char *ss_json_finish(JsonBuilder *json)
{
    g_autoptr(JsonNode) root = json_builder_get_root(json);
    g_autoptr(JsonGenerator) generator = json_generator_new();
    json_generator_set_root(generator, root);
    json_generator_set_pretty(generator, TRUE);
    GString *text = json_generator_to_gstring(generator, g_string_new(NULL));
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

JsonNode *ss_json_member(JsonNode *object, const char *name)
{
    if (!object || !JSON_NODE_HOLDS_OBJECT(object))
        return NULL;
    return json_object_get_member(json_node_get_object(object), name);
}

JsonArray *ss_json_array(JsonNode *array)
{
    return array && JSON_NODE_HOLDS_ARRAY(array) ? json_node_get_array(array) : NULL;
}
