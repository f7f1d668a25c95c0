#include <glib/gi18n.h>

#include "base/paths.h"
#include "base/sharing.h"
#include "model/catalogue.h"
#include "present/access.h"
#include "present/report-overview.h"
#include "present/report.h"

/* Adds text that stays text, in a table too. */
G_GNUC_PRINTF(2, 3) static void add_text(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *as_given = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = ss_text_for_sharing(as_given);
    for (const char *at = text; *at; at++) {
        gboolean is_inside_word = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("\\`*[]<>|&~#@$", *at) || (*at == '_' && !is_inside_word))
            g_string_append_c(out, '\\');
        g_string_append_c(out, g_ascii_iscntrl(*at) ? ' ' : *at);
    }
}

/* What a message has between backquotes is set as code. Two spans may not touch, or their quotes would join.
 */
static void add_prose(GString *out, const char *message)
{
    g_autoptr(GRegex) quoted = g_regex_new("(`[^`[:cntrl:]]+`)(?!`)", 0, 0, NULL);
    g_autofree char *shared = ss_text_for_sharing(message);
    g_auto(GStrv) parts = g_regex_split(quoted, shared, 0);
    for (guint i = 0; parts[i]; i++) {
        gboolean follows_quote = out->len && out->str[out->len - 1] == '`';
        if (i % 2 && !follows_quote)
            g_string_append(out, parts[i]);
        else
            add_text(out, "%s", parts[i]);
    }
}

/* Unlike a fence, an indent cannot be closed by what is inside. */
static void add_code(GString *out, const char *code)
{
    g_auto(GStrv) lines = g_strsplit_set(code, "\r\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(out, "    %s\n", *line);
}

static void add_place(GString *out, const SsPlace *place)
{
    g_autofree char *in_python = place->source.file ? ss_format_source(place->source) : NULL;
    if (in_python)
        add_text(out, "%s", in_python);
    else
        add_text(out, _("line %u"), place->line);
}

static const char *const LIGHTS[] = {
    [SS_NO_LIGHT] = "⚪", [SS_GREEN] = "🟢", [SS_AMBER] = "🟠", [SS_RED] = "🔴"};

static void add_row(GString *out, const SsAccess *access, gboolean is_accepted)
{
    g_autofree char *title = ss_format_access(access);
    g_autofree char *strides = ss_format_axes(access->axes, G_STRUCT_OFFSET(SsAxis, stride), "?");
    const char *emphasis = ss_access_is_missed(access) && !is_accepted ? "**" : "";
    g_string_append(out, "| ");
    add_text(out, "%s", title);
    g_string_append(out, " | ");
    add_place(out, &access->place);
    g_string_append(out, " | ");
    add_text(out, "%s", strides);
    const char *decision = is_accepted ? _("accepted") : ss_decision_label(access);
    g_string_append_printf(out, " | %s | %s %s%s%s%s%s |\n", ss_raise_label(access->raise),
                           LIGHTS[is_accepted ? SS_NO_LIGHT : ss_access_light(access)], emphasis,
                           ss_access_label(access), decision ? ", " : "", decision ? decision : "", emphasis);
}

static void add_remark(GString *out, const SsRemark *remark)
{
    g_autofree char *message = ss_remark_message(remark, SS_TRANSLATED);
    g_autofree char *hint = ss_remark_hint(remark, SS_TRANSLATED);
    g_string_append(out, "- ");
    if (remark->cause.op) {
        add_place(out, &remark->cause);
        g_string_append(out, ": ");
    }
    add_prose(out, message);
    if (hint) {
        g_string_append_printf(out, " *%s* ", _("Hint:"));
        add_prose(out, hint);
    }
    g_string_append_c(out, '\n');
}

/* `text` may be NULL. */
static void add_labelled(GString *out, const char *label, const char *text)
{
    if (!text)
        return;
    g_string_append_printf(out, "- **%s** ", label);
    add_prose(out, text);
    g_string_append_c(out, '\n');
}

static void add_finding(GString *out, const SsReport *report, const SsTrace *trace, const SsAccess *access)
{
    const char *regression = g_hash_table_lookup(report->survey->regressions, access);
    if (!regression && !ss_access_needs_attention(access))
        return;
    g_autofree char *title = ss_format_access(access);
    g_string_append(out, "#### ");
    add_text(out, "%s, ", title);
    add_place(out, &access->place);
    g_string_append(out, "\n\n");
    g_autoptr(SsArena) arena = ss_arena_new();
    add_labelled(out, _("Repeated:"), ss_report_repeats(report, access, arena));
    const SsAcceptance *entry = g_hash_table_lookup(report->accepted, access);
    SsAccessSections sections = {0};
    if (entry)
        add_labelled(out, _("Accepted:"), entry->reason);
    else
        sections = ss_access_sections(arena, trace, access, regression, SS_FOR_MARKDOWN);
    SS_EACH (section, sections) {
        SS_EACH (row, section->rows)
            g_string_append_printf(out, "- **%s** %s\n", row->label, row->text);
        SS_EACH (remark, section->remarks)
            add_remark(out, remark);
        if (section->code) {
            g_string_append_printf(out, "\n%s\n\n", section->title);
            add_code(out, section->code);
        }
    }
    g_string_append_c(out, '\n');
}

static void add_section(GString *out, const SsReport *report, const SsSurveyFile *file,
                        const SsSurveySection *result)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsAccessOrder order = ss_report_accesses(report, result->trace, arena);
    if (order.length == 0)
        return;
    const SsSection *section = result->section;
    g_autofree char *tile = ss_section_tile(file->document, section);
    g_autofree char *details = ss_kernel_details(file->entry, tile);
    g_autofree char *title = ss_section_title(section);
    g_autofree char *path = ss_path_for_sharing(file->path);
    g_string_append(out, "### ");
    add_text(out, "%s", section->function ? section->function : path);
    if (*details)
        add_text(out, " (%s)", details);
    g_string_append_printf(out, "\n\n%s ", _("From"));
    add_text(out, "%s", path);
    if (file->document->sections.length > 1)
        add_text(out, ", %s", title);
    g_string_append_printf(out, "\n\n| %s | %s | %s | %s | %s |\n|---|---|---|---|---|\n", _("Access"),
                           _("Source"), _("Strides"), _("Raising"), ss_feature_label(result->trace));
    SS_EACH (access, order)
        add_row(out, *access, g_hash_table_contains(report->accepted, *access));
    g_string_append_c(out, '\n');
    SS_EACH (remark, result->trace->remarks)
        add_remark(out, remark);
    g_string_append(out, result->trace->remarks.length ? "\n" : "");
    SS_EACH (access, order)
        add_finding(out, report, result->trace, *access);
}

/* Errors, and what the passes of a log changed. */
static void add_notices(GString *out, const SsSurveyFile *file, SsArena *arena)
{
    g_autofree char *path = ss_path_for_sharing(file->path);
    SsDiagnostics errors = ss_survey_file_errors(file, arena);
    SS_EACH (error, errors) {
        g_string_append_printf(out, "**%s** ", _("Error:"));
        add_text(out, "%s:%u:%u: %s", path, error->line, error->column, error->message);
        g_string_append(out, "\n\n");
    }
    SS_EACH (section, file->sections) {
        SS_EACH (change, section->changes) {
            g_autofree char *when = ss_section_title(section->section);
            g_autofree char *title = ss_format_access(change->after);
            g_autofree char *description = ss_change_describe(change);
            g_string_append_printf(out, "**%s** ", _("Changed:"));
            add_text(out, "%s, %s %s", when, title, description);
            g_string_append(out, "\n\n");
        }
    }
}

/* A library's modules come later, by their kernel. */
static void add_file(GString *out, const SsReport *report, const SsSurveyFile *file, SsArena *arena)
{
    add_notices(out, file, arena);
    SS_EACH (section, file->sections)
        if (section->is_final && section->trace && !report->is_library)
            add_section(out, report, file, section);
}

static void add_table(GString *out, SsTextTable table)
{
    if (!table.rows.length && !table.rest)
        return;
    g_string_append_printf(out, "%s:\n\n", table.title);
    SS_EACH (row, table.rows) {
        SS_EACH (cell, *row) {
            g_string_append(out, "| ");
            add_text(out, "%s ", *cell);
        }
        g_string_append(out, "|\n");
        for (guint i = 0; row == table.rows.items && i < row->length; i++)
            g_string_append(out, i < table.numbers ? "|--:" : "|---");
        g_string_append(out, row == table.rows.items ? "|\n" : "");
    }
    g_string_append(out, table.rows.length ? "\n" : "");
    if (table.rest)
        g_string_append_printf(out, "%s\n\n", table.rest);
}

char *ss_report_markdown(const SsReport *report)
{
    const SsSurvey *survey = report->survey;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsSummary summary = report->summary;
    g_autofree char *totals = ss_summary_format(&summary);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "## %s\n\n", totals);
    const char *headline = ss_summary_headline(arena, &summary);
    if (headline)
        g_string_append_printf(out, "**%s**\n\n", headline);
    const char *launches = ss_summary_launches(arena, &summary);
    if (launches)
        g_string_append_printf(out, "%s\n\n", launches);
    SS_EACH (assumption, survey->options.assumptions) {
        add_text(out, _("Assuming %s."), *assumption);
        g_string_append(out, "\n\n");
    }
    if (report->is_library) {
        add_table(out, ss_kernel_table(arena, report->overview));
        add_table(out, ss_cause_table(arena, report->overview));
    }
    if (summary.causes.length)
        g_string_append_printf(out, "| %s | %s |\n|---|--:|\n", _("Cause"), _("Accesses"));
    SS_EACH (cause, summary.causes)
        g_string_append_printf(out, "| %s | %u |\n", ss_code_name(cause->code), cause->accesses);
    g_string_append(out, summary.causes.length ? "\n" : "");
    SS_EACH (file, survey->files)
        if (ss_survey_file_has_fault(file))
            add_file(out, report, file, arena);
    SS_EACH (file, survey->files)
        if (!ss_survey_file_has_fault(file))
            add_file(out, report, file, arena);
    SsModuleRows rows = report->is_library ? ss_report_module_rows(report, arena) : (SsModuleRows){0};
    SS_EACH (row, rows) {
        const SsReportModule *module = ss_report_module(report, *row);
        add_section(out, report, module->file, module->section);
    }
    return g_string_free(g_string_truncate(out, out->len - 1), FALSE);
}
