/* SARIF 2.1.0, with a remark's code for a rule. A result's fingerprint is a hash of the file's base name,
 * the kernel, the access's direction and name, and the rule. Results that share those are numbered in the
 * order of the source. In a folder, one result stands for all specialisations, with their
 * `occurrenceCount` and the gravest level among them. */
#include "config.h"

#include "base/json.h"
#include "input/source.h"
#include "model/catalogue.h"
#include "present/report-sarif-parts.h"
#include "present/report-sarif-results.h"
#include "present/text.h"

#define SCHEMA "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

typedef struct {
    JsonBuilder *json;
    const char *root;
    const SsSurveyFile *file;
    SsSarifRegions *regions;
    SsArena *arena;
    GHashTable *is_current; /* an IR file and a Python file -> whether it was compiled from that text */
    gboolean has_rule[SS_CODE_COUNT];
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

/* Leaves `physicalLocation` open. */
static void begin_location(Writer *writer, const char *name, const char *path)
{
    JsonBuilder *json = writer->json;
    g_autofree char *uri = uri_of(writer, path);
    ss_json_begin_object(json, name);
    ss_json_begin_object(json, "physicalLocation");
    ss_json_begin_object(json, "artifactLocation");
    ss_json_string(json, "uri", uri);
    json_builder_end_object(json);
}

static void end_location(Writer *writer, const char *message)
{
    json_builder_end_object(writer->json);
    if (message)
        add_message(writer->json, "message", message);
    json_builder_end_object(writer->json);
}

static void add_input_location(Writer *writer, guint line, guint column, const char *message)
{
    const SsSurveyFile *file = writer->file;
    begin_location(writer, NULL, file->path);
    if (line)
        ss_sarif_add_region(writer->regions, writer->json, file->document ? file->path : NULL,
                            file->document ? file->document->text : NULL, line, column);
    end_location(writer, message);
}

static gboolean is_current(Writer *writer, const char *source_file, const char *found)
{
    char *key = ss_arena_printf(writer->arena, "%s\n%s", writer->file->path, source_file);
    if (!g_hash_table_contains(writer->is_current, key))
        g_hash_table_insert(writer->is_current, key,
                            GINT_TO_POINTER(!ss_source_has_changed(writer->file->path, source_file, found)));
    return GPOINTER_TO_INT(g_hash_table_lookup(writer->is_current, key));
}

/* In Python if the IR says where, else in the IR. */
static void add_place(Writer *writer, const SsPlace *place, const char *message)
{
    SsSource source = place->source;
    if (!source.file) {
        add_input_location(writer, place->line, place->column, message);
        return;
    }
    g_autofree char *found = ss_source_find(writer->file->path, source.file);
    begin_location(writer, NULL, found ? found : source.file);
    if (source.line)
        ss_sarif_add_region(writer->regions, writer->json,
                            found && is_current(writer, source.file, found) ? found : NULL, NULL, source.line,
                            source.column + 1);
    end_location(writer, message);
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

/* Every result has the member: an empty one says that it was looked for. */
static void add_suppressions(Writer *writer, const SsAcceptance *entry)
{
    JsonBuilder *json = writer->json;
    ss_json_begin_array(json, "suppressions");
    if (entry) {
        ss_json_begin_object(json, NULL);
        ss_json_string(json, "kind", "external");
        ss_json_string(json, "status", "accepted");
        ss_json_string(json, "justification", entry->reason);
        begin_location(writer, "location", entry->path);
        ss_sarif_add_region(writer->regions, json, NULL, NULL, entry->line, 1);
        end_location(writer, NULL);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void add_result(Writer *writer, const SsSarifResult *result)
{
    JsonBuilder *json = writer->json;
    const SsAccess *access = result->access;
    writer->file = result->file;
    writer->has_rule[result->rule] = TRUE;
    g_autofree char *description = describe(result->trace, access, result->is_worse);
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "ruleId", ss_code_name(result->rule));
    ss_json_string(json, "level", result->level);
    add_message(json, "message", description);
    ss_json_begin_object(json, "partialFingerprints");
    ss_json_string(json, "stridescopeAccess/v1", result->fingerprint);
    json_builder_end_object(json);
    ss_json_integer(json, "occurrenceCount", result->occurrences);
    add_suppressions(writer, result->acceptance);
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
    add_input_location(writer, access->place.line, access->place.column, "The access in the IR.");
    json_builder_end_array(json);
    json_builder_end_object(json);
}

static void add_notification(Writer *writer, const SsDiagnostic *error)
{
    JsonBuilder *json = writer->json;
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "level", "error");
    add_message(json, "message", error->message);
    ss_json_begin_array(json, "locations");
    add_input_location(writer, error->line, error->column, NULL);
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
    for (SsRemarkCode code = 0; code < SS_CODE_COUNT; code++)
        if (writer->has_rule[code])
            ss_sarif_add_rule(json, code);
    json_builder_end_array(json);
    json_builder_end_object(json);
    json_builder_end_object(json);
}

char *ss_report_sarif(const SsReport *report, const char *root)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    g_autoptr(SsArena) arena = ss_arena_new();
    Writer writer = {json, root, .regions = ss_sarif_regions_new(arena), .arena = arena,
                     .is_current = ss_arena_table(arena, g_str_hash, g_str_equal)};
    SsSarifResults results = ss_sarif_results(arena, report);
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "$schema", SCHEMA);
    ss_json_string(json, "version", "2.1.0");
    ss_json_begin_array(json, "runs");
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "columnKind", "unicodeCodePoints");
    ss_json_begin_array(json, "results");
    SS_EACH (result, results)
        add_result(&writer, result);
    json_builder_end_array(json);
    add_invocation(&writer, report->survey);
    add_tool(&writer);
    json_builder_end_object(json);
    json_builder_end_array(json);
    json_builder_end_object(json);
    return ss_json_finish(json);
}
