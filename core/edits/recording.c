#include "edits/recording.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/json.h"
#include "input/source.h"

enum { ANY_DEPTH = 64 };

static JsonNode *value_in(JsonNode *object, const char *name, GType type)
{
    JsonNode *node = ss_json_member(object, name);
    return node && json_node_get_value_type(node) == type ? node : NULL;
}

static const char *string_in(SsArena *arena, JsonNode *object, const char *name)
{
    JsonNode *node = value_in(object, name, G_TYPE_STRING);
    return node ? ss_arena_strdup(arena, json_node_get_string(node)) : NULL;
}

static guint number_in(JsonNode *object, const char *name)
{
    JsonNode *node = value_in(object, name, G_TYPE_INT64);
    return node ? json_node_get_int(node) : 0;
}

static gboolean read_recording(SsArena *arena, const char *path, SsRecording *recording, GError **error)
{
    g_autoptr(JsonParser) parser = json_parser_new_immutable();
    g_autoptr(GError) cause = NULL;
    gboolean is_json =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) && json_parser_load_from_file(parser, path, &cause);
    JsonNode *root = is_json ? json_parser_get_root(parser) : NULL;
    JsonNode *source = ss_json_member(root, "source");
    JsonNode *inductor = value_in(root, "inductor", G_TYPE_BOOLEAN);
    const char *stem = ss_arena_strndup(arena, path, strlen(path) - strlen(SS_COMPILE_RECORD_SUFFIX));
    const char *launch_path = ss_arena_printf(arena, "%s.launch.json", stem);
    *recording = (SsRecording){
        .path = ss_arena_strdup(arena, path),
        .ir_path = ss_arena_printf(arena, "%s.ttir", stem),
        .launch_path = g_file_test(launch_path, G_FILE_TEST_IS_REGULAR) ? launch_path : NULL,
        .interpreter = string_in(arena, root, "interpreter"),
        .function = string_in(arena, source, "function"),
        .source = {string_in(arena, source, "file"), number_in(source, "line"), 0},
        .num_warps = number_in(ss_json_member(root, "options"), "num_warps"),
        .is_generated = inductor && json_node_get_boolean(inductor),
    };
    JsonArray *definitions = ss_json_array(ss_json_member(root, "definitions"));
    for (guint i = 0; definitions && i < json_array_get_length(definitions); i++) {
        const char *file = string_in(arena, json_array_get_element(definitions, i), "file");
        if (file && !ss_strings_include(recording->files, file))
            SS_APPEND(arena, recording->files, file);
    }
    if (recording->interpreter && definitions)
        return TRUE;
    g_set_error(error, SS_ERROR, SS_ERROR_INPUT,
                _("%s does not say how a kernel was compiled; capture it again"), path);
    return FALSE;
}

gboolean ss_is_recorded(const char *ir_path)
{
    g_autofree char *path = ss_compile_record_path(ir_path);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

gboolean ss_recording_read(SsArena *arena, const char *ir_path, SsRecording *recording, GError **error)
{
    g_autofree char *path = ss_compile_record_path(ir_path);
    return read_recording(arena, path, recording, error);
}

static void list_records(const char *folder, guint depth, GPtrArray *paths)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, SS_COMPILE_RECORD_SUFFIX))
            g_ptr_array_add(paths, g_steal_pointer(&path));
        else if (depth > 0 && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            list_records(path, depth - 1, paths);
    }
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static gboolean has_same_source(const SsRecording *a, const SsRecording *b)
{
    return g_strcmp0(a->source.file, b->source.file) == 0 && a->source.line == b->source.line;
}

gboolean ss_recordings_add(SsArena *arena, SsRecordings *recordings, const char *path, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    SsRecording chosen = {0};
    if (is_folder) {
        list_records(whole, ANY_DEPTH, paths);
    } else if (ss_is_recorded(path)) {
        if (!ss_recording_read(arena, path, &chosen, error))
            return FALSE;
        g_autofree char *cache = g_canonicalize_filename("../..", whole);
        list_records(cache, 1, paths);
    }
    if (!paths->len) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_INPUT,
                            _("no recorded kernel is there; `stridescope-cli capture` records them"));
        return FALSE;
    }
    g_ptr_array_sort(paths, compare_paths);
    for (guint i = 0; i < paths->len; i++) {
        SsRecording recording;
        if (!read_recording(arena, paths->pdata[i], &recording, error))
            return FALSE;
        recording.is_wanted = is_folder || has_same_source(&recording, &chosen);
        if (is_folder || g_strcmp0(recording.interpreter, chosen.interpreter) == 0)
            SS_APPEND(arena, *recordings, recording);
    }
    return TRUE;
}
