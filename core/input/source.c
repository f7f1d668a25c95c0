#include "input/source.h"

#include <stdlib.h>

#include "base/json.h"
#include "model/decode.h"

/* A project may have moved with its caches inside, as it seems to when a sandbox is given its folder. */
static void add_in_moved_project(GPtrArray *candidates, GFile *folder, const char *source_file)
{
    g_autoptr(GFile) parent = g_file_get_parent(folder);
    if (!parent)
        return;
    g_autofree char *name = g_file_get_basename(parent);
    g_autofree char *component = g_strconcat("/", name, "/", NULL);
    const char *shared = strstr(source_file, component);
    if (shared)
        g_ptr_array_add(candidates, g_file_resolve_relative_path(parent, shared + strlen(component)));
    add_in_moved_project(candidates, parent, source_file);
}

GPtrArray *ss_source_candidates(GFile *folder, const char *source_file)
{
    GPtrArray *candidates = g_ptr_array_new_with_free_func(g_object_unref);
    if (g_str_has_prefix(source_file, "~/"))
        g_ptr_array_add(candidates, g_file_new_build_filename(g_get_home_dir(), source_file + 1, NULL));
    else
        g_ptr_array_add(candidates, g_file_resolve_relative_path(folder, source_file));
    for (const char *slash = strchr(source_file, '/'); slash; slash = strchr(slash + 1, '/'))
        g_ptr_array_add(candidates, g_file_resolve_relative_path(folder, slash + 1));
    add_in_moved_project(candidates, folder, source_file);
    return candidates;
}

char *ss_source_find(const char *ir_path, const char *source_file)
{
    /* The name comes from the input, which should not bring other files into a report, or name a pipe. */
    if (!g_str_has_suffix(source_file, ".py"))
        return NULL;
    g_autofree char *folder_path = g_path_get_dirname(ir_path);
    g_autoptr(GFile) folder = g_file_new_for_path(folder_path);
    g_autoptr(GPtrArray) candidates = ss_source_candidates(folder, source_file);
    for (guint i = 0; i < candidates->len; i++)
        if (g_file_test(g_file_peek_path(candidates->pdata[i]), G_FILE_TEST_IS_REGULAR))
            return g_file_get_path(candidates->pdata[i]);
    return NULL;
}

static const char *string_in(JsonNode *object, const char *name)
{
    JsonNode *node = ss_json_member(object, name);
    return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node) : NULL;
}

/* What `capture` has noted beside the IR; NULL if nothing. */
static char *recorded_checksum(const char *ir_path, const char *source_file)
{
    g_autofree char *path = ss_compile_record_path(ir_path);
    g_autoptr(JsonParser) parser = json_parser_new_immutable();
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !json_parser_load_from_file(parser, path, NULL))
        return NULL;
    JsonArray *definitions = ss_json_array(ss_json_member(json_parser_get_root(parser), "definitions"));
    for (guint i = 0; definitions && i < json_array_get_length(definitions); i++) {
        JsonNode *definition = json_array_get_element(definitions, i);
        if (g_strcmp0(string_in(definition, "file"), source_file) == 0)
            return g_strdup(string_in(definition, "sha256"));
    }
    return NULL;
}

gboolean ss_source_has_changed(const char *ir_path, const char *source_file, const char *path)
{
    g_autofree char *recorded = recorded_checksum(ir_path, source_file);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!recorded || !g_file_get_contents(path, &bytes, &size, NULL))
        return FALSE;
    g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)bytes, size);
    return !g_str_equal(checksum, recorded);
}

char *ss_source_read(const char *ir_path, const char *source_file)
{
    g_autofree char *path = ss_source_find(ir_path, source_file);
    /* A link that is called like Python may lead to anything. */
    g_autofree char *target = path ? realpath(path, NULL) : NULL;
    if (!target || !g_str_has_suffix(target, ".py") || ss_source_has_changed(ir_path, source_file, target))
        return NULL;
    return ss_input_read_path(target, NULL);
}

char *ss_compile_record_path(const char *ir_path)
{
    const char *dot = strrchr(ir_path, '.');
    g_autofree char *stem = g_strndup(ir_path, dot ? (gsize)(dot - ir_path) : strlen(ir_path));
    return g_strconcat(stem, SS_COMPILE_RECORD_SUFFIX, NULL);
}
