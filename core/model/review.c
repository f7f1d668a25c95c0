#include "model/review.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/json.h"
#include "base/sharing.h"
#include "model/decode.h"

#define FORMAT "stridescope-review"

enum { VERSION = 2, MOST_LINES_BEFORE = 1 << 28 };

/* What is absent is left out, since the reader takes null for a member of the wrong kind. */
static void put_string(JsonBuilder *json, const char *name, const char *text)
{
    if (text)
        ss_json_string(json, name, text);
}

static void put_anchor(JsonBuilder *json, const char *name, const SsAnchor *anchor)
{
    ss_json_begin_object(json, name);
    ss_json_integer(json, "line", anchor->line);
    ss_json_integer(json, "access", anchor->access);
    put_string(json, "op", anchor->op);
    put_string(json, "value", anchor->value);
    json_builder_end_object(json);
}

/* A review may come from anyone, and the options of some of MLIR's passes name files to write or programs to
 * run. So only passes that are known to have no such option may have any. */
gboolean ss_review_may_hold(const char *passes)
{
    return !passes ||
           g_regex_match_simple(
               "^(?:(?:(?:xegpu-[a-z-]+|canonicalize)\\{[\\w =-]*\\}|[\\w.-]++)|[\\s,()])*+$", passes, 0, 0);
}

/* The window always goes as far as XeGPU, so a stage is kept only with what comes after that. */
static void put_later_steps(JsonBuilder *json, const SsJob *job)
{
    const char *passes = ss_review_may_hold(job->passes) ? job->passes : NULL;
    if (passes || job->stage == SS_STAGE_XEVM)
        put_string(json, "stage", ss_stage_names[job->stage]);
    put_string(json, "passes", passes);
}

static void put_python(JsonBuilder *json, SsExcerpts python)
{
    ss_json_begin_array(json, "python");
    SS_EACH (excerpt, python) {
        ss_json_begin_object(json, NULL);
        put_string(json, "file", excerpt->file);
        ss_json_integer(json, "first_line", excerpt->first_line);
        ss_json_strings(json, "lines", excerpt->lines);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

char *ss_review_to_json(const SsReview *review)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    ss_json_begin_object(json, NULL);
    put_string(json, "format", FORMAT);
    ss_json_integer(json, "version", VERSION);
    put_string(json, "target", ss_target_names[review->job.target]);
    put_string(json, "route", ss_route_names[review->job.route]);
    guint warps = review->job.num_warps ? review->job.num_warps : review->job.input_num_warps;
    if (warps)
        ss_json_integer(json, "warps", warps);
    ss_json_strings(json, "assumptions", review->job.assumptions);
    ss_json_strings(json, "disabled_steps", review->job.disabled_steps);
    put_later_steps(json, &review->job);
    put_string(json, "step", review->moment);
    put_anchor(json, "access", &review->access);
    put_anchor(json, "selection", &review->selection);
    ss_json_begin_array(json, "notes");
    SS_EACH (note, review->notes) {
        ss_json_begin_object(json, NULL);
        put_string(json, "id", note->id);
        put_anchor(json, "anchor", &note->anchor);
        put_string(json, "title", note->title);
        put_string(json, "text", note->text);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    ss_json_strings(json, "removed_notes", review->removed_notes);
    put_string(json, "launch_name", review->launch_name);
    put_string(json, "launch", review->launch_text);
    put_string(json, "folder", review->folder);
    put_python(json, review->python);
    put_string(json, "input_name", review->job.path);
    ss_json_integer(json, "lines_before", review->job.lines_before);
    put_string(json, "input", review->job.text);
    json_builder_end_object(json);
    return ss_json_finish(json);
}

gboolean ss_is_review(const char *text)
{
    return text[strspn(text, " \t\r\n")] == '{' && strstr(text, "\"" FORMAT "\"");
}

/* The readers below take an absent member as empty, and note the first one that is of the wrong kind. */
typedef struct {
    SsArena *arena;
    const char *bad_member;
} Reader;

static JsonNode *checked(Reader *reader, JsonNode *node, const char *name, GType type)
{
    if (!node || json_node_get_value_type(node) == type)
        return node;
    reader->bad_member = reader->bad_member ? reader->bad_member : name;
    return NULL;
}

static JsonNode *member(Reader *reader, JsonNode *parent, const char *name, GType type)
{
    return checked(reader, ss_json_member(parent, name), name, type);
}

static const char *string_of(Reader *reader, JsonNode *node, const char *otherwise)
{
    return node ? ss_arena_adopt(reader->arena, g_utf8_make_valid(json_node_get_string(node), -1), g_free)
                : otherwise;
}

static const char *get_string(Reader *reader, JsonNode *parent, const char *name, const char *otherwise)
{
    return string_of(reader, member(reader, parent, name, G_TYPE_STRING), otherwise);
}

static guint get_number(Reader *reader, JsonNode *parent, const char *name)
{
    JsonNode *node = member(reader, parent, name, G_TYPE_INT64);
    return node ? CLAMP(json_node_get_int(node), 0, G_MAXINT32) : 0;
}

static guint get_choice(Reader *reader, JsonNode *parent, const char *name, const char *const *choices)
{
    const char *chosen = get_string(reader, parent, name, choices[0]);
    for (guint i = 0; choices[i]; i++)
        if (g_str_equal(choices[i], chosen))
            return i;
    reader->bad_member = name;
    return 0;
}

typedef SS_LIST(JsonNode *) Nodes;

static Nodes get_items(Reader *reader, JsonNode *parent, const char *name, GType type)
{
    JsonArray *array = ss_json_array(member(reader, parent, name, JSON_TYPE_ARRAY));
    Nodes items = {0};
    for (guint i = 0; array && i < json_array_get_length(array); i++)
        SS_APPEND(reader->arena, items, checked(reader, json_array_get_element(array, i), name, type));
    return items;
}

static SsStrings get_strings(Reader *reader, JsonNode *parent, const char *name)
{
    Nodes items = get_items(reader, parent, name, G_TYPE_STRING);
    SsStrings strings = {0};
    SS_EACH (item, items)
        SS_APPEND(reader->arena, strings, string_of(reader, *item, ""));
    return strings;
}

static SsAnchor get_anchor(Reader *reader, JsonNode *parent, const char *name)
{
    JsonNode *object = member(reader, parent, name, JSON_TYPE_OBJECT);
    return (SsAnchor){get_number(reader, object, "line"), get_number(reader, object, "access"),
                      get_string(reader, object, "op", ""), get_string(reader, object, "value", NULL)};
}

/* Every window that reads the note comes to the same id. */
static const char *derive_id(SsArena *arena, const SsNote *note)
{
    const char *content = ss_arena_printf(arena, "%u %u %s\n%s", note->anchor.line, note->anchor.access,
                                          note->title, note->text);
    return ss_arena_adopt(arena, g_compute_checksum_for_string(G_CHECKSUM_SHA1, content, -1), g_free);
}

static SsNotes get_notes(Reader *reader, JsonNode *root)
{
    GHashTable *ids = ss_arena_table(reader->arena, g_str_hash, g_str_equal);
    Nodes items = get_items(reader, root, "notes", JSON_TYPE_OBJECT);
    SsNotes notes = {0};
    SS_EACH (item, items) {
        SsNote note = {get_anchor(reader, *item, "anchor"), get_string(reader, *item, "title", ""),
                       get_string(reader, *item, "text", ""), get_string(reader, *item, "id", NULL)};
        if (!note.id || !g_hash_table_add(ids, (char *)note.id))
            note.id = derive_id(reader->arena, &note);
        SS_APPEND(reader->arena, notes, note);
    }
    return notes;
}

static char *join_folder(const char *file, void *folder)
{
    gboolean is_relative = !g_path_is_absolute(file) && !g_str_has_prefix(file, "~/");
    return is_relative ? g_build_filename(folder, file, NULL) : g_strdup(file);
}

/* Its locations then lead to the Python from beside the review, like those of any other input. */
static const char *get_input(Reader *reader, JsonNode *root)
{
    const char *text = get_string(reader, root, "input", NULL);
    const char *folder = get_string(reader, root, "folder", NULL);
    if (!text || !folder)
        return text;
    return ss_arena_adopt(reader->arena, ss_ir_rename_files(text, join_folder, (void *)folder), g_free);
}

/* Its file is renamed as the input's locations are. */
static SsExcerpt get_excerpt(Reader *reader, JsonNode *object, const char *folder)
{
    SsExcerpt excerpt = {get_string(reader, object, "file", ""), get_number(reader, object, "first_line"),
                         get_strings(reader, object, "lines")};
    if (folder)
        excerpt.file = ss_arena_adopt(reader->arena, join_folder(excerpt.file, (void *)folder), g_free);
    if (excerpt.first_line == 0 || excerpt.first_line > SS_LAST_EXCERPT_LINE)
        reader->bad_member = "first_line";
    SS_EACH (line, excerpt.lines)
        if (strchr(*line, '\n'))
            reader->bad_member = "lines";
    return excerpt;
}

static SsExcerpts get_python(Reader *reader, JsonNode *root)
{
    const char *folder = get_string(reader, root, "folder", NULL);
    Nodes items = get_items(reader, root, "python", JSON_TYPE_OBJECT);
    SsExcerpts python = {0};
    SS_EACH (item, items)
        if (*item)
            SS_APPEND(reader->arena, python, get_excerpt(reader, *item, folder));
    return python;
}

static SsReview *get_review(Reader *reader, JsonNode *root)
{
    SsReview *review = SS_NEW(reader->arena, SsReview);
    review->job = (SsJob){
        .path = get_string(reader, root, "input_name", ""),
        .text = get_input(reader, root),
        .lines_before = get_number(reader, root, "lines_before"),
        .stage = get_choice(reader, root, "stage", ss_stage_names),
        .passes = get_string(reader, root, "passes", NULL),
        .route = get_choice(reader, root, "route", ss_route_names),
        .target = get_choice(reader, root, "target", ss_target_names),
        .input_num_warps = get_number(reader, root, "warps"),
        .assumptions = get_strings(reader, root, "assumptions"),
        .disabled_steps = get_strings(reader, root, "disabled_steps"),
    };
    review->launch_text = get_string(reader, root, "launch", NULL);
    review->launch_name = review->launch_text ? get_string(reader, root, "launch_name", "") : NULL;
    review->moment = get_string(reader, root, "step", NULL);
    review->access = get_anchor(reader, root, "access");
    review->selection = get_anchor(reader, root, "selection");
    review->notes = get_notes(reader, root);
    review->removed_notes = get_strings(reader, root, "removed_notes");
    review->python = get_python(reader, root);
    if (!ss_review_may_hold(review->job.passes))
        reader->bad_member = "passes";
    if (review->job.input_num_warps & (review->job.input_num_warps - 1))
        reader->bad_member = "warps";
    if (!review->job.text)
        reader->bad_member = "input";
    if (review->job.lines_before > MOST_LINES_BEFORE)
        reader->bad_member = "lines_before";
    return review;
}

SsReview *ss_review_parse(SsArena *arena, const char *text, GError **error)
{
    g_autoptr(JsonNode) root = ss_input_parse_json(text, NULL);
    if (!root || !JSON_NODE_HOLDS_OBJECT(root)) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_INPUT, _("this saved review is damaged or cut short"));
        return NULL;
    }
    Reader reader = {arena, NULL};
    guint version = get_number(&reader, root, "version");
    if (version > VERSION) {
        g_set_error(error, SS_ERROR, SS_ERROR_INPUT,
                    _("this review was saved by a newer Stridescope, in version %u of the format; this one "
                      "reads version %d"),
                    version, VERSION);
        return NULL;
    }
    SsReview *review = get_review(&reader, root);
    if (!reader.bad_member)
        return review;
    g_set_error(error, SS_ERROR, SS_ERROR_INPUT,
                _("this saved review is damaged: its '%s' is missing or wrong"), reader.bad_member);
    return NULL;
}

SsJob ss_review_options(const SsReview *review, const SsJob *given, SsArena *arena)
{
    SsJob options = *given;
    if (!review)
        return options;
    const SsJob *saved = &review->job;
    options.assumptions = (SsStrings){0};
    ss_strings_add_missing(arena, &options.assumptions, saved->assumptions);
    ss_strings_add_missing(arena, &options.assumptions, given->assumptions);
    options.route = given->route ? given->route : saved->route;
    options.target = given->is_target_chosen ? given->target : saved->target;
    if (!given->passes)
        options.disabled_steps = saved->disabled_steps;
    /* The saved passes run after the saved stage, so the two stand or fall together. */
    if (!given->stage && !given->passes) {
        options.stage = saved->stage;
        options.passes = saved->passes;
    }
    return options;
}
