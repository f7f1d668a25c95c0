#include "input/cache-entry.h"

#include <glib/gi18n.h>

#include "base/json.h"
#include "input/section-text.h"
#include "model/decode.h"

static const char *const MLIR_STAGES[] = {"source", "ttir", "ttgir", NULL};

gboolean ss_is_cache_stage(const char *suffix)
{
    return g_strv_contains(MLIR_STAGES, suffix);
}

static gboolean add_stage(SsCacheEntry *entry, const char *stem, const char *name, SsArena *arena)
{
    const char *path = ss_arena_printf(arena, "%s.%s", stem, name);
    gboolean exists = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    if (exists)
        SS_APPEND(arena, entry->stages, ((SsCacheStage){name, path, ss_is_cache_stage(name)}));
    return exists;
}

static JsonNode *read_metadata(const char *path)
{
    g_autofree char *text = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? ss_input_read_path(path, NULL) : NULL;
    return text ? ss_input_parse_json(text, NULL) : NULL;
}

/* NULL unless it is a string or an integer. */
static const char *scalar_text(JsonNode *node, SsArena *arena)
{
    GType type = node ? json_node_get_value_type(node) : G_TYPE_INVALID;
    if (type == G_TYPE_INT64)
        return ss_arena_printf(arena, "%" G_GINT64_FORMAT, json_node_get_int(node));
    return type == G_TYPE_STRING
               ? ss_arena_adopt(arena, g_utf8_make_valid(json_node_get_string(node), -1), g_free)
               : NULL;
}

static const char *target_of(JsonNode *metadata, SsArena *arena)
{
    JsonNode *target = ss_json_member(metadata, "target");
    JsonNode *architecture = ss_json_member(target, "arch");
    const char *backend = scalar_text(ss_json_member(target, "backend"), arena);
    /* Intel's backend keeps all the device's properties there. */
    JsonNode *device_name = ss_json_member(architecture, "name");
    const char *chip = scalar_text(device_name ? device_name : architecture, arena);
    return backend && chip ? ss_arena_printf(arena, "%s:%s", backend, chip) : backend;
}

static SsTritonVersion triton_of(JsonNode *metadata, SsArena *arena)
{
    const char *version = scalar_text(ss_json_member(metadata, "triton_version"), arena);
    if (!version || !g_ascii_isdigit(*version) || strverscmp(version, "3.8") < 0)
        return SS_TRITON_AS_INPUT;
    return strverscmp(version, "3.9") < 0 ? SS_TRITON_3_8 : SS_TRITON_3_9;
}

const SsCacheEntry *ss_cache_entry_find(const char *stem, SsArena *arena)
{
    SsCacheEntry entry = {0};
    const char *metadata_path = ss_arena_printf(arena, "%s.json", stem);
    g_autoptr(JsonNode) metadata = read_metadata(metadata_path);
    const char *warps = scalar_text(ss_json_member(metadata, "num_warps"), arena);
    gboolean has_ttir = FALSE;
    for (const char *const *name = MLIR_STAGES; *name; name++) {
        if (add_stage(&entry, stem, *name, arena) && !has_ttir) {
            entry.main_stage = entry.stages.length - 1;
            has_ttir = g_str_equal(*name, "ttir");
        }
    }
    if (entry.stages.length == 0 || !(add_stage(&entry, stem, "llir", arena) || warps))
        return NULL;
    entry.name = ss_arena_adopt(arena, g_filename_display_basename(stem), g_free);
    entry.num_warps = warps ? g_ascii_strtoull(warps, NULL, 10) : 0;
    entry.target = target_of(metadata, arena);
    entry.metadata = warps ? metadata_path : NULL;
    entry.triton = triton_of(metadata, arena);
    return ss_arena_copy(arena, &entry, sizeof entry);
}

const SsCacheEntry *ss_cache_entry_of(const char *path, SsArena *arena)
{
    const char *suffix = strrchr(path, '.');
    if (!suffix || !ss_is_cache_stage(suffix + 1))
        return NULL;
    return ss_cache_entry_find(ss_arena_strndup(arena, path, suffix - path), arena);
}

/* The "64x32" of the next `tensor<64x32xf16>` or `tensordesc<64x32xf16>`; the line then starts after it. */
static SsLine next_shape(SsLine *line)
{
    for (const char *at = line->start; at < line->end; at++) {
        if (*at != '<' || !g_ascii_isdigit(at[1]))
            continue;
        const char *end = at + 1 + strspn(at + 1, G_CSET_DIGITS "x");
        line->start = end;
        if (end[-1] == 'x')
            return (SsLine){at + 1, end - 1};
    }
    return (SsLine){line->end, line->end};
}

static double element_count(SsLine shape)
{
    double count = shape.start < shape.end;
    for (char *at = (char *)shape.start; at < shape.end; at++)
        count *= (double)g_ascii_strtoull(at, &at, 10);
    return count;
}

static const char *last_size(SsLine shape)
{
    const char *cross = memrchr(shape.start, 'x', shape.end - shape.start);
    return cross ? cross + 1 : shape.start;
}

char *ss_section_tile(const SsDocument *document, const SsSection *section)
{
    SsLine largest = {NULL, NULL};
    for (SsSectionLines lines = ss_section_lines(document, section); ss_section_lines_next(&lines);) {
        SsLine line = lines.line;
        if (ss_line_starts_with(line, "//"))
            continue;
        if (ss_line_find(line, "tt.dot ")) {
            SsLine a = next_shape(&line);
            SsLine b = next_shape(&line);
            if (b.start < b.end)
                return g_strdup_printf("%.*s%.*sx%.*s", (int)(last_size(a) - a.start), a.start,
                                       (int)(b.end - last_size(b)), last_size(b), (int)(a.end - last_size(a)),
                                       last_size(a));
        } else if (ss_line_find(line, "load %") || ss_line_find(line, "store %")) {
            SsLine shape = next_shape(&line);
            if (element_count(shape) > element_count(largest))
                largest = shape;
        }
    }
    return largest.start ? g_strndup(largest.start, largest.end - largest.start) : NULL;
}

char *ss_kernel_details(const SsCacheEntry *entry, const char *tile)
{
    GString *details = g_string_new(tile);
    if (entry && entry->num_warps) {
        g_string_append(details, details->len ? ", " : "");
        g_string_append_printf(details, ngettext("%u warp", "%u warps", entry->num_warps), entry->num_warps);
    }
    if (entry && entry->target)
        g_string_append_printf(details, "%s%s", details->len ? ", " : "", entry->target);
    return g_string_free(details, FALSE);
}
