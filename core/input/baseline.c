/* Paths and lines change with every edit, so accesses are matched by kernel, direction and tile: first those
 * with the same base, then the rest. Several may match at once, as the variants of a tuned kernel do. */
#include "config.h"

#include "input/baseline.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "export/json.h"
#include "trace/catalogue.h"
#include "trace/input.h"

/* Each has grades from 0, the best, to WORST_GRADE. */
typedef enum { VERDICT, RAISE, MARK, MEASURE_COUNT } Measure;

enum { WORST_GRADE = SS_NOT_APPLICABLE };

typedef struct {
    const char *key;
    const char *base;
    guint grades[MEASURE_COUNT];
    const SsAccess *access; /* NULL in the baseline */
} Entry;

typedef SS_LIST(Entry) Entries;

struct SsBaseline {
    Entries entries;
};

static Entry entry_of(const SsAccess *access, SsArena *arena)
{
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "%s %u %s", access->function, access->direction, access->element);
    SS_EACH (axis, access->axes)
        g_string_append_printf(key, " %" G_GINT64_FORMAT, axis->size);
    return (Entry){.key = ss_arena_strdup(arena, key->str),
                   .base = ss_arena_strdup(arena, access->base ? access->base : ""),
                   .grades = {[VERDICT] = access->verdict,
                              [RAISE] = access->raise == SS_NOT_NEEDED ? SS_RAISED : access->raise,
                              [MARK] = access->block_mark == NULL}};
}

static const char *string_member(JsonNode *object, const char *name)
{
    JsonNode *node = ss_json_member(object, name);
    return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node) : NULL;
}

static gboolean read_name(JsonNode *object, const char *member, const char *const *names, guint last,
                          guint *index)
{
    for (*index = 0; *index <= last; ++*index)
        if (g_strcmp0(names[*index], string_member(object, member)) == 0)
            return TRUE;
    return FALSE;
}

static gboolean read_access(SsBaseline *baseline, JsonNode *node, SsArena *arena)
{
    JsonNode *block_io = ss_json_member(node, "block_io");
    JsonNode *is_final = ss_json_member(node, "final");
    JsonArray *shape = ss_json_array(ss_json_member(node, "shape"));
    SsAccess access = {.function = string_member(node, "function"),
                       .element = string_member(node, "element"),
                       .base = string_member(node, "base"),
                       .block_mark = string_member(block_io, "mark")};
    if (!access.function || !shape || !is_final || !JSON_NODE_HOLDS_VALUE(is_final) ||
        !read_name(node, "direction", ss_direction_names, SS_UNKNOWN_DIRECTION, &access.direction) ||
        !read_name(node, "raise", ss_raise_names, SS_NOT_NEEDED, &access.raise) ||
        !read_name(block_io, "verdict", ss_verdict_names, SS_NOT_APPLICABLE, &access.verdict))
        return FALSE;
    for (guint i = 0; i < json_array_get_length(shape); i++) {
        JsonNode *size = json_array_get_element(shape, i);
        if (!JSON_NODE_HOLDS_VALUE(size))
            return FALSE;
        SS_PUSH(arena, access.axes)->size = json_node_get_int(size);
    }
    if (json_node_get_boolean(is_final))
        SS_APPEND(arena, baseline->entries, entry_of(&access, arena));
    return TRUE;
}

static gboolean read_report(SsBaseline *baseline, JsonNode *root, SsArena *arena)
{
    JsonNode *version = ss_json_member(root, "version");
    JsonArray *files = ss_json_array(ss_json_member(root, "files"));
    gboolean ok = files && version && JSON_NODE_HOLDS_VALUE(version) && json_node_get_int(version) == 1;
    for (guint i = 0; ok && i < json_array_get_length(files); i++) {
        JsonArray *accesses = ss_json_array(ss_json_member(json_array_get_element(files, i), "accesses"));
        ok = accesses != NULL;
        for (guint j = 0; ok && j < json_array_get_length(accesses); j++)
            ok = read_access(baseline, json_array_get_element(accesses, j), arena);
    }
    return ok;
}

SsBaseline *ss_baseline_read(const char *path, SsArena *arena, GError **error)
{
    g_autofree char *text = ss_input_read_path(path, error);
    g_autoptr(JsonNode) root = text ? ss_input_parse_json(text, error) : NULL;
    if (!root)
        return NULL;
    SsBaseline *baseline = SS_NEW(arena, SsBaseline);
    if (read_report(baseline, root, arena))
        return baseline;
    g_set_error_literal(
        error, SS_ERROR, SS_ERROR_INPUT,
        _("a baseline must be the output of 'stridescope-cli report --format=json', version 1"));
    return NULL;
}

typedef struct {
    Entries old;
    Entries new;
} Group;

static guint count_at_least(Entries entries, Measure measure, guint grade)
{
    guint count = 0;
    SS_EACH (entry, entries)
        count += entry->grades[measure] >= grade;
    return count;
}

static const char *grade_label(Measure measure, guint grade)
{
    return measure == VERDICT ? ss_verdict_label(grade)
           : measure == RAISE ? ss_raise_label(grade)
           : grade            ? _("without a block_io mark")
                              : _("marked for block_io");
}

/* A group is worse if, at some grade, it has both fewer above and more at or below. */
static void compare_group(const Group *group, Measure measure, SsSurvey *survey)
{
    for (guint grade = 1; grade <= WORST_GRADE; grade++) {
        guint bad_before = count_at_least(group->old, measure, grade);
        guint bad_now = count_at_least(group->new, measure, grade);
        if (bad_now <= bad_before || group->new.length - bad_now >= group->old.length - bad_before)
            continue;
        guint was = 0;
        SS_EACH (entry, group->old)
            was = entry->grades[measure] < grade ? MAX(was, entry->grades[measure]) : was;
        SS_EACH (entry, group->new)
            if (entry->grades[measure] >= grade && !g_hash_table_contains(survey->regressions, entry->access))
                g_hash_table_insert(survey->regressions, (void *)entry->access,
                                    ss_arena_printf(survey->arena, _("was %s, is now %s"),
                                                    grade_label(measure, was),
                                                    grade_label(measure, entry->grades[measure])));
    }
}

/* Compares the entries that match, and returns the rest. */
static Entries compare_matching(Entries entries, gboolean by_base, SsSurvey *survey, SsArena *arena)
{
    GHashTable *groups = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_EACH (entry, entries) {
        char *key = ss_arena_printf(arena, "%s\n%s", entry->key, by_base ? entry->base : "");
        if (!g_hash_table_contains(groups, key))
            g_hash_table_insert(groups, key, SS_NEW(arena, Group));
        Group *group = g_hash_table_lookup(groups, key);
        Entries *side = entry->access ? &group->new : &group->old;
        SS_APPEND(arena, *side, *entry);
    }
    Entries rest = {0};
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, groups);
    for (const Group *group = NULL; g_hash_table_iter_next(&iterator, NULL, (void **)&group);) {
        if (group->old.length && group->new.length) {
            for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
                compare_group(group, measure, survey);
        } else {
            Entries unmatched = group->old.length ? group->old : group->new;
            SS_EACH (entry, unmatched)
                SS_APPEND(arena, rest, *entry);
        }
    }
    return rest;
}

guint ss_baseline_compare(const SsBaseline *baseline, SsSurvey *survey)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Entries entries = {0};
    SS_EACH (entry, baseline->entries)
        SS_APPEND(arena, entries, *entry);
    SS_EACH (file, survey->files) {
        SS_EACH (section, file->sections) {
            if (!section->trace || !section->is_final)
                continue;
            SS_EACH (access, section->trace->accesses) {
                SS_APPEND(arena, entries, entry_of(access, arena));
                entries.items[entries.length - 1].access = access;
            }
        }
    }
    Entries rest = compare_matching(compare_matching(entries, TRUE, survey, arena), FALSE, survey, arena);
    guint added = 0;
    SS_EACH (entry, rest)
        added += entry->access != NULL;
    return added;
}
