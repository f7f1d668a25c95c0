/* Paths and lines change with every edit, so accesses are matched by kernel and direction, and by as much of
 * tile and base as is still alike. Several may match at once, as the variants of a tuned kernel do. */
#include "input/baseline.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/json.h"
#include "model/catalogue.h"
#include "model/decode.h"
#include "model/instruction.h"
#include "model/light.h"

/* Each has grades from 0, the best, to WORST_GRADE, or is UNGRADED where a report does not know. */
typedef enum { VERDICT, RAISE, OBSERVED, PREDICTED, SPEED, MARK, MEASURE_COUNT } Measure;

enum { WORST_GRADE = SS_NOT_APPLICABLE, UNGRADED };

typedef enum { SAME_TILE = 1, SAME_BASE = 2 } Likeness;

/* Each round matches what the ones before it have left. */
static const Likeness ROUNDS[] = {SAME_TILE | SAME_BASE, SAME_TILE, SAME_BASE, 0};

typedef struct {
    const char *kernel;
    const char *direction;
    const char *tile;
    const char *base;
    guint grades[MEASURE_COUNT];
    gboolean is_missed;
    guint module;           /* one compilation of the kernel; its entries follow each other */
    const SsAccess *access; /* NULL in the baseline */
} Entry;

typedef SS_LIST(Entry) Entries;

struct SsBaseline {
    Entries entries;
};

/* A fallback has the grades of the block op beside it, since it is all that is left if that one goes. */
static guint observed_grade(const SsAccess *access)
{
    if (access->compiler_choice == SS_COMPILER_BLOCK_OP)
        return 0;
    return access->compiler_choice == SS_COMPILER_NO_BLOCK_OP ? !access->predicted.is_fallback : UNGRADED;
}

/* A prediction does not count against what was observed. */
static guint predicted_grade(const SsAccess *access)
{
    guint grade = !access->predicted.is_block && !access->predicted.is_fallback;
    guint observed = observed_grade(access);
    return access->predicted.is_known && (observed == UNGRADED || observed == grade) ? grade : UNGRADED;
}

/* Only a block op can be slow, and a slow one is still better than none. */
static guint speed_grade(const SsAccess *access)
{
    gboolean is_slow = access->predicted.is_slow;
    return predicted_grade(access) == 0 && ss_access_decision(access).is_slow == is_slow ? (guint)is_slow
                                                                                         : UNGRADED;
}

/* What is read in the same way from the baseline and the survey. A baseline has only the text of a base. */
static Entry entry_of(const SsAccess *access, const char *direction, const char *base, SsArena *arena)
{
    g_autoptr(GString) tile = g_string_new(access->element);
    SS_EACH (axis, access->axes)
        g_string_append_printf(tile, " %" G_GINT64_FORMAT, axis->size);
    return (Entry){.kernel = ss_arena_strdup(arena, access->function),
                   .direction = ss_arena_strdup(arena, direction),
                   .tile = ss_arena_strdup(arena, tile->str),
                   .base = ss_arena_strdup(arena, base ? base : ""),
                   .grades = {[VERDICT] = access->verdict,
                              [RAISE] = access->raise == SS_NOT_NEEDED ? SS_RAISED : access->raise,
                              [OBSERVED] = observed_grade(access),
                              [PREDICTED] = predicted_grade(access),
                              [SPEED] = speed_grade(access),
                              [MARK] = access->block_mark == NULL}};
}

static JsonNode *member_of_type(JsonNode *object, const char *name, GType type)
{
    JsonNode *node = ss_json_member(object, name);
    return node && json_node_get_value_type(node) == type ? node : NULL;
}

static const char *string_member(JsonNode *object, const char *name)
{
    JsonNode *node = member_of_type(object, name, G_TYPE_STRING);
    return node ? json_node_get_string(node) : NULL;
}

static gboolean read_name(JsonNode *object, const char *member, const char *const *names, guint last,
                          guint *index)
{
    for (*index = 0; *index <= last; ++*index)
        if (g_strcmp0(names[*index], string_member(object, member)) == 0)
            return TRUE;
    return FALSE;
}

/* Older reports lack these members. */
static void read_compiler(JsonNode *block_io, SsAccess *access)
{
    if (!read_name(block_io, "compiler", ss_compiler_choice_names, SS_COMPILER_NO_BLOCK_OP,
                   &access->compiler_choice))
        access->compiler_choice = SS_COMPILER_UNSEEN;
    JsonNode *predicted = ss_json_member(block_io, "predicted");
    JsonNode *is_block = member_of_type(predicted, "block", G_TYPE_BOOLEAN);
    JsonNode *is_slow = member_of_type(predicted, "slow", G_TYPE_BOOLEAN);
    access->predicted.is_known = is_block != NULL;
    access->predicted.is_block = is_block && json_node_get_boolean(is_block);
    access->predicted.is_slow = is_slow && json_node_get_boolean(is_slow);
    access->predicted.is_fallback =
        g_strcmp0(string_member(predicted, "reason"), ss_code_name(SS_CODE_FALLBACK)) == 0;
}

static gboolean read_access(SsBaseline *baseline, JsonNode *node, guint module, SsArena *arena)
{
    JsonNode *block_io = ss_json_member(node, "block_io");
    JsonNode *is_final = member_of_type(node, "final", G_TYPE_BOOLEAN);
    JsonNode *is_missed = member_of_type(node, "missed", G_TYPE_BOOLEAN);
    JsonArray *shape = ss_json_array(ss_json_member(node, "shape"));
    const char *direction = string_member(node, "direction");
    SsAccess access = {.function = string_member(node, "function"),
                       .element = string_member(node, "element"),
                       .block_mark = string_member(block_io, "mark")};
    if (!access.function || !direction || !shape || !is_final || !is_missed ||
        !read_name(node, "raise", ss_raise_names, SS_NOT_NEEDED, &access.raise) ||
        !read_name(block_io, "verdict", ss_verdict_names, SS_NOT_APPLICABLE, &access.verdict))
        return FALSE;
    for (guint i = 0; i < json_array_get_length(shape); i++) {
        JsonNode *size = json_array_get_element(shape, i);
        if (!JSON_NODE_HOLDS_VALUE(size))
            return FALSE;
        SS_PUSH(arena, access.axes)->size = json_node_get_int(size);
    }
    read_compiler(block_io, &access);
    Entry entry = entry_of(&access, direction, string_member(node, "base"), arena);
    entry.is_missed = json_node_get_boolean(is_missed);
    entry.module = module;
    if (json_node_get_boolean(is_final))
        SS_APPEND(arena, baseline->entries, entry);
    return TRUE;
}

/* Each section of the file is a module, and adds one to `*module`. */
static gboolean read_file(SsBaseline *baseline, JsonNode *file, guint *module, SsArena *arena)
{
    JsonArray *accesses = ss_json_array(ss_json_member(file, "accesses"));
    JsonNode *last_section = NULL;
    for (guint i = 0; accesses && i < json_array_get_length(accesses); i++) {
        JsonNode *access = json_array_get_element(accesses, i);
        JsonNode *section = member_of_type(access, "section", G_TYPE_INT64);
        if (!section)
            return FALSE;
        *module += !last_section || !json_node_equal(last_section, section);
        last_section = section;
        if (!read_access(baseline, access, *module, arena))
            return FALSE;
    }
    return accesses != NULL;
}

static gboolean read_report(SsBaseline *baseline, JsonNode *root, SsArena *arena)
{
    JsonNode *version = member_of_type(root, "version", G_TYPE_INT64);
    JsonArray *files = ss_json_array(ss_json_member(root, "files"));
    gboolean ok = files && version && json_node_get_int(version) == 1;
    guint module = 0;
    for (guint i = 0; ok && i < json_array_get_length(files); i++)
        ok = read_file(baseline, json_array_get_element(files, i), &module, arena);
    return ok;
}

SsBaseline *ss_baseline_read(const char *path, SsArena *arena, GError **error)
{
    g_autofree char *text = ss_input_read_path(path, error);
    g_autoptr(JsonNode) root = text ? ss_input_parse_json(text, error) : NULL;
    if (!root)
        return NULL;
    SsBaseline *baseline = SS_NEW(arena, SsBaseline);
    if (!read_report(baseline, root, arena)) {
        g_set_error_literal(
            error, SS_ERROR, SS_ERROR_INPUT,
            _("a baseline must be the output of 'stridescope-cli report --format=json', version 1"));
        return NULL;
    }
    if (baseline->entries.length == 0) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_INPUT,
                            _("this baseline has no accesses to compare with; record it again"));
        return NULL;
    }
    return baseline;
}

typedef struct {
    Entries old;
    Entries new;
} Group;

/* The first reason that is found stands. */
static void add_regression(SsSurvey *survey, const Entry *entry, const char *reason)
{
    if (!g_hash_table_contains(survey->regressions, entry->access))
        g_hash_table_insert(survey->regressions, (void *)entry->access, (char *)reason);
}

static void add_new_miss(SsSurvey *survey, const Entry *entry)
{
    add_regression(survey, entry, _("is missed, and is not in the baseline"));
}

static guint count_graded(Entries entries, Measure measure, guint best, guint worst)
{
    guint count = 0;
    SS_EACH (entry, entries)
        count += entry->grades[measure] >= best && entry->grades[measure] <= worst;
    return count;
}

static const char *grade_label(Measure measure, guint grade)
{
    if (measure == VERDICT)
        return ss_verdict_label(grade);
    if (measure == RAISE)
        return ss_raise_label(grade);
    static const char *const LABELS[MEASURE_COUNT][2] = {
        [OBSERVED] = {N_("compiled to a block op"), N_("compiled without a block op")},
        [PREDICTED] = {N_("predicted to be a block op"), N_("predicted not to be a block op")},
        [SPEED] = {N_("predicted to be a full-size block op"), N_("predicted to be cut small")},
        [MARK] = {N_("marked for block_io"), N_("without a block_io mark")},
    };
    return _(LABELS[measure][grade]);
}

/* A group is worse if, at some grade, it has both fewer above and more at or below. */
static void compare_grades(const Group *group, Measure measure, SsSurvey *survey)
{
    for (guint grade = 1; grade <= WORST_GRADE; grade++) {
        guint bad_before = count_graded(group->old, measure, grade, WORST_GRADE);
        guint bad_now = count_graded(group->new, measure, grade, WORST_GRADE);
        guint good_before = count_graded(group->old, measure, 0, grade - 1);
        guint good_now = count_graded(group->new, measure, 0, grade - 1);
        if (bad_now <= bad_before || good_now >= good_before)
            continue;
        guint was = 0;
        SS_EACH (entry, group->old)
            was = entry->grades[measure] < grade ? MAX(was, entry->grades[measure]) : was;
        SS_EACH (entry, group->new)
            if (entry->grades[measure] >= grade && entry->grades[measure] != UNGRADED)
                add_regression(survey, entry,
                               ss_arena_printf(survey->arena, _("was %s, is now %s"),
                                               grade_label(measure, was),
                                               grade_label(measure, entry->grades[measure])));
    }
}

static gboolean is_missed_as_badly(const Entry *entry, const Entry *missed)
{
    return entry->is_missed && entry->grades[VERDICT] >= missed->grades[VERDICT] &&
           entry->grades[RAISE] >= missed->grades[RAISE];
}

static guint count_in_module(Entries entries, guint module, const Entry *missed)
{
    guint count = 0;
    SS_EACH (entry, entries)
        count += entry->module == module && is_missed_as_badly(entry, missed);
    return count;
}

static guint most_in_one_module(Entries entries, const Entry *missed)
{
    guint most = 0;
    guint count = 0;
    SS_EACH (entry, entries) {
        if (entry > entries.items && entry[-1].module != entry->module)
            count = 0;
        count += is_missed_as_badly(entry, missed);
        most = MAX(most, count);
    }
    return most;
}

static void compare_group(const Group *group, Likeness likeness, SsSurvey *survey)
{
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        compare_grades(group, measure, survey);
    /* A miss was accepted for its tile, and for no other. */
    Entries accepted = likeness & SAME_TILE ? group->old : (Entries){0};
    /* Misses are counted by module, so that one more variant with a known miss brings no new one. */
    SS_EACH (entry, group->new)
        if (entry->is_missed &&
            count_in_module(group->new, entry->module, entry) > most_in_one_module(accepted, entry))
            add_new_miss(survey, entry);
}

static gboolean is_matched(const Group *group)
{
    return group->old.length && group->new.length;
}

static Group *group_of(GHashTable *groups, const Entry *entry, Likeness likeness, SsArena *arena)
{
    const char *tile = likeness & SAME_TILE ? entry->tile : "";
    const char *base = likeness & SAME_BASE ? entry->base : "";
    char *key = ss_arena_printf(arena, "%s\n%s\n%s\n%s", entry->kernel, entry->direction, tile, base);
    if (!g_hash_table_contains(groups, key))
        g_hash_table_insert(groups, key, SS_NEW(arena, Group));
    return g_hash_table_lookup(groups, key);
}

/* Compares the entries that match, and returns the rest in their order. */
static Entries compare_matching(Entries entries, Likeness likeness, SsSurvey *survey, SsArena *arena)
{
    GHashTable *groups = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_EACH (entry, entries) {
        Group *group = group_of(groups, entry, likeness, arena);
        Entries *side = entry->access ? &group->new : &group->old;
        SS_APPEND(arena, *side, *entry);
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, groups);
    for (const Group *group = NULL; g_hash_table_iter_next(&iterator, NULL, (void **)&group);)
        if (is_matched(group))
            compare_group(group, likeness, survey);
    Entries rest = {0};
    SS_EACH (entry, entries)
        if (!is_matched(group_of(groups, entry, likeness, arena)))
            SS_APPEND(arena, rest, *entry);
    return rest;
}

static Entries entries_of_survey(const SsSurvey *survey, SsArena *arena)
{
    Entries entries = {0};
    guint module = 0;
    SS_EACH (file, survey->files) {
        SS_EACH (section, file->sections) {
            if (!section->trace || !section->is_final)
                continue;
            module++;
            SS_EACH (access, section->trace->accesses) {
                Entry entry = entry_of(access, ss_direction_names[access->direction],
                                       ss_formula_text(arena, access->base), arena);
                entry.is_missed = ss_access_is_missed(access);
                entry.module = module;
                entry.access = access;
                SS_APPEND(arena, entries, entry);
            }
        }
    }
    return entries;
}

SsUnmatched ss_baseline_compare(const SsBaseline *baseline, SsSurvey *survey)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Entries entries = entries_of_survey(survey, arena);
    GHashTable *kernels = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_EACH (entry, entries)
        g_hash_table_add(kernels, (char *)entry->kernel);

    SsUnmatched unmatched = {0};
    GHashTable *lost = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_EACH (entry, baseline->entries) {
        if (g_hash_table_contains(kernels, entry->kernel))
            SS_APPEND(arena, entries, *entry);
        else if (g_hash_table_add(lost, (char *)entry->kernel))
            SS_APPEND(survey->arena, unmatched.lost_kernels, entry->kernel);
    }

    for (gsize i = 0; i < G_N_ELEMENTS(ROUNDS); i++)
        entries = compare_matching(entries, ROUNDS[i], survey, arena);
    SS_EACH (entry, entries) {
        if (!entry->access)
            unmatched.removed++;
        else if (entry->is_missed)
            add_new_miss(survey, entry);
        else
            unmatched.added++;
    }
    return unmatched;
}
