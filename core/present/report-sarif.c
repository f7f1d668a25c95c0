#include "config.h"

#include "base/json.h"
#include "input/source.h"
#include "model/catalogue.h"
#include "present/report.h"
#include "present/summary.h"
#include "present/text.h"

#define SCHEMA "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

typedef struct {
    JsonBuilder *json;
    const char *root;
    const SsSurveyFile *file;
    GHashTable *rules;
} Writer;

static void add_message(JsonBuilder *json, const char *name, const char *text)
{
    /* In SARIF's plain text, brackets make links and braces placeholders. */
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (strchr("\\[]{}", *at))
            g_string_append_c(escaped, *at == '{' || *at == '}' ? *at : '\\');
        g_string_append_c(escaped, *at);
    }
    ss_json_begin_object(json, name);
    ss_json_string(json, "text", escaped->str);
    json_builder_end_object(json);
}

static char *uri_of(const Writer *writer, const char *path)
{
    g_autoptr(GFile) root = g_file_new_for_path(writer->root);
    g_autoptr(GFile) file = g_file_resolve_relative_path(root, path);
    g_autofree char *relative = g_file_get_relative_path(root, file);
    return relative ? g_uri_escape_string(relative, "/", FALSE) : g_file_get_uri(file);
}

static void add_location(Writer *writer, const char *path, guint line, guint column, const char *message)
{
    JsonBuilder *json = writer->json;
    g_autofree char *uri = uri_of(writer, path);
    ss_json_begin_object(json, NULL);
    ss_json_begin_object(json, "physicalLocation");
    ss_json_begin_object(json, "artifactLocation");
    ss_json_string(json, "uri", uri);
    json_builder_end_object(json);
    if (line) {
        ss_json_begin_object(json, "region");
        ss_json_integer(json, "startLine", line);
        ss_json_integer(json, "startColumn", MAX(column, 1));
        json_builder_end_object(json);
    }
    json_builder_end_object(json);
    if (message)
        add_message(json, "message", message);
    json_builder_end_object(json);
}

/* In Python if the IR says where, else in the IR. */
static void add_place(Writer *writer, const SsPlace *place, const char *message)
{
    if (!place->source.file) {
        add_location(writer, writer->file->path, place->line, place->column, message);
        return;
    }
    g_autofree char *found = ss_source_find(writer->file->path, place->source.file);
    add_location(writer, found ? found : place->source.file, place->source.line, place->source.column + 1,
                 message);
}

static char *describe(const SsTrace *trace, const SsAccess *access, gboolean is_worse)
{
    g_autofree char *tile = ss_format_tile(access);
    static const char *const raisings[] = {[SS_RAISED] = "raised and ",
                                           [SS_GUARDED] = "guarded and ",
                                           [SS_SKIPPED] = "skipped and ",
                                           [SS_NOT_NEEDED] = ""};
    GString *text = g_string_new(NULL);
    g_string_printf(text, "This %s of %s in %s is %s%s for %s%s.", ss_direction_names[access->direction],
                    tile, access->function, raisings[access->raise], ss_verdict_names[access->verdict],
                    trace->is_for_tma ? "TMA" : "2D block I/O",
                    is_worse ? ", which is worse than in the baseline" : "");
    SS_EACH (remark, access->remarks) {
        g_autofree char *message = ss_remark_message(remark, SS_UNTRANSLATED);
        g_autofree char *hint = ss_remark_hint(remark, SS_UNTRANSLATED);
        if (ss_remark_is_cause(remark))
            g_string_append_printf(text, "\n%s%s%s", message, hint ? " Hint: " : "", hint ? hint : "");
    }
    return g_string_free(text, FALSE);
}

static const char *level_of(const SsAccess *access, gboolean is_worse)
{
    if (is_worse || ss_access_fault(access))
        return "error";
    return ss_access_light(access) == SS_RED ? "warning" : "note";
}

static void add_result(Writer *writer, const SsTrace *trace, const SsAccess *access, gboolean is_worse)
{
    JsonBuilder *json = writer->json;
    const char *rule = ss_code_name(ss_access_main_cause(access));
    g_hash_table_add(writer->rules, (char *)rule);
    g_autofree char *description = describe(trace, access, is_worse);
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "ruleId", rule);
    ss_json_string(json, "level", level_of(access, is_worse));
    add_message(json, "message", description);
    ss_json_begin_array(json, "locations");
    add_place(writer, &access->place, NULL);
    json_builder_end_array(json);
    ss_json_begin_array(json, "relatedLocations");
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SS_EACH (remark, access->remarks) {
        g_autofree char *message = ss_remark_message(remark, SS_UNTRANSLATED);
        /* SARIF does not allow the same one twice. */
        if (ss_remark_is_cause(remark) && remark->cause.op && g_hash_table_add(said, g_strdup(message)))
            add_place(writer, &remark->cause, message);
    }
    add_location(writer, writer->file->path, access->place.line, access->place.column,
                 "The access in the IR.");
    json_builder_end_array(json);
    json_builder_end_object(json);
}

static void add_results(Writer *writer, const SsSurvey *survey)
{
    ss_json_begin_array(writer->json, "results");
    SS_EACH (file, survey->files) {
        writer->file = file;
        SS_EACH (section, file->sections) {
            if (!section->trace || !section->is_final)
                continue;
            SS_EACH (access, section->trace->accesses) {
                gboolean is_worse = g_hash_table_contains(survey->regressions, access);
                if (is_worse || ss_access_is_missed(access) || ss_access_light(access) == SS_AMBER)
                    add_result(writer, section->trace, access, is_worse);
            }
        }
    }
    json_builder_end_array(writer->json);
}

static void add_notification(Writer *writer, const SsDiagnostic *error)
{
    JsonBuilder *json = writer->json;
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "level", "error");
    add_message(json, "message", error->message);
    ss_json_begin_array(json, "locations");
    add_location(writer, writer->file->path, error->line, error->column, NULL);
    json_builder_end_array(json);
    json_builder_end_object(json);
}

/* For bad input and for steps that failed. Returns whether there were none. */
static gboolean add_notifications(Writer *writer, const SsSurveyFile *file)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    writer->file = file;
    SsDiagnostics errors = ss_survey_file_errors(file, arena);
    SS_EACH (error, errors)
        add_notification(writer, error);
    gboolean succeeded = errors.length == 0;
    SS_EACH (section, file->sections) {
        const SsRemark *failure = section->trace ? ss_trace_failure(section->trace) : NULL;
        if (!failure)
            continue;
        g_autofree char *message = ss_remark_message(failure, SS_UNTRANSLATED);
        add_notification(writer, &(SsDiagnostic){failure->cause.line, failure->cause.column, message});
        succeeded = FALSE;
    }
    return succeeded;
}

static void add_invocation(Writer *writer, const SsSurvey *survey)
{
    JsonBuilder *json = writer->json;
    gboolean succeeded = TRUE;
    ss_json_begin_array(json, "invocations");
    ss_json_begin_object(json, NULL);
    ss_json_begin_array(json, "toolExecutionNotifications");
    SS_EACH (file, survey->files)
        succeeded &= add_notifications(writer, file);
    json_builder_end_array(json);
    ss_json_boolean(json, "executionSuccessful", succeeded);
    ss_json_begin_object(json, "properties");
    ss_json_strings(json, "assumptions", survey->options.assumptions);
    json_builder_end_object(json);
    json_builder_end_object(json);
    json_builder_end_array(json);
}

static void add_tool(Writer *writer)
{
    JsonBuilder *json = writer->json;
    ss_json_begin_object(json, "tool");
    ss_json_begin_object(json, "driver");
    ss_json_string(json, "name", "Stridescope");
    ss_json_string(json, "version", SS_VERSION);
    ss_json_begin_array(json, "rules");
    g_autoptr(GList) rules = g_list_sort(g_hash_table_get_keys(writer->rules), (GCompareFunc)strcmp);
    for (const GList *rule = rules; rule; rule = rule->next) {
        ss_json_begin_object(json, NULL);
        ss_json_string(json, "id", rule->data);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    json_builder_end_object(json);
    json_builder_end_object(json);
}

char *ss_report_sarif(const SsSurvey *survey, const char *root)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    g_autoptr(GHashTable) rules = g_hash_table_new(g_str_hash, g_str_equal);
    Writer writer = {json, root, NULL, rules};
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "$schema", SCHEMA);
    ss_json_string(json, "version", "2.1.0");
    ss_json_begin_array(json, "runs");
    ss_json_begin_object(json, NULL);
    /* SARIF requires a unit and has none for bytes, which are the same in ASCII. */
    ss_json_string(json, "columnKind", "unicodeCodePoints");
    add_results(&writer, survey);
    add_invocation(&writer, survey);
    add_tool(&writer);
    json_builder_end_object(json);
    json_builder_end_array(json);
    json_builder_end_object(json);
    return ss_json_finish(json);
}
