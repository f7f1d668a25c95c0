#include <glib/gi18n.h>

#include "base/paths.h"
#include "input/excerpts.h"
#include "model/catalogue.h"
#include "model/decode.h"
#include "present/access.h"
#include "present/report-overview.h"
#include "present/report.h"

enum { LABEL_WIDTH = 12, COUNT_WIDTH = 6 };

typedef struct {
    SsText text;
    SsArena *arena;
    const SsReport *report;
    const SsDocument *document;
    GHashTable *lines; /* a document -> where each of its lines starts, so that an excerpt costs no search */
    GHashTable *sources; /* for this document: a Python file's name -> its text, or NULL */
} Writer;

static const char *python_text(Writer *writer, const char *file)
{
    void *text = NULL;
    if (!g_hash_table_lookup_extended(writer->sources, file, NULL, &text)) {
        text = ss_source_recall(writer->document->path, writer->document->review, file);
        g_hash_table_insert(writer->sources, (char *)file, text);
    }
    return text;
}

static const GPtrArray *document_lines(Writer *writer)
{
    GPtrArray *lines = g_hash_table_lookup(writer->lines, writer->document);
    if (lines)
        return lines;
    lines = g_ptr_array_new();
    for (const char *line = writer->document->text; *line; line += *line == '\n') {
        g_ptr_array_add(lines, (char *)line);
        line = strchrnul(line, '\n');
    }
    g_hash_table_insert(writer->lines, (void *)writer->document, lines);
    return lines;
}

/* The Python line if its file is at hand, else the line of IR. */
static void add_excerpt(Writer *writer, const SsPlace *place)
{
    const char *python = place->source.file ? python_text(writer, place->source.file) : NULL;
    /* Triton counts Python's columns from 0. */
    g_autofree char *excerpt = ss_input_excerpt(python, place->source.line, place->source.column + 1);
    guint line = excerpt ? place->source.line : place->line;
    if (!excerpt && line > 0 && line <= document_lines(writer)->len)
        excerpt = ss_input_excerpt(document_lines(writer)->pdata[line - 1], 1, place->column);
    ss_text_add_excerpt(&writer->text, line, excerpt);
}

static void start_message(Writer *writer, const SsPlace *place, SsTextStyle style, const char *kind)
{
    if (place->line)
        ss_text_add(&writer->text, SS_STYLE_BOLD, "%s:%u:%u: ", writer->document->path, place->line,
                    place->column);
    else
        ss_text_add(&writer->text, SS_STYLE_BOLD, "%s: ", writer->document->path);
    ss_text_add(&writer->text, style, "%s: ", kind);
}

static void add_source_name(Writer *writer, SsSource source)
{
    g_autofree char *place = source.file ? ss_format_source(source) : NULL;
    if (place)
        ss_text_add(&writer->text, SS_STYLE_PLAIN, " (%s)", place);
}

static void add_field(Writer *writer, const char *label, const char *value)
{
    ss_text_add_field(&writer->text, label, LABEL_WIDTH, value);
}

static void add_trial(Writer *writer, const char *assumption)
{
    if (assumption) {
        g_autofree char *quoted = g_shell_quote(assumption);
        add_field(writer, _("try"), ss_arena_printf(writer->arena, "--assume %s", quoted));
    }
}

static void add_condition(Writer *writer, const SsCondition *condition)
{
    SsTextStyle style = condition->state == SS_VIOLATED ? SS_STYLE_BAD : SS_STYLE_WARNING;
    ss_text_start_field(&writer->text, style, ss_condition_state_label(condition->state), LABEL_WIDTH);
    /* Translators: the name of a hardware rule, what the kernel has, and what the rule asks for. */
    ss_text_add(&writer->text, SS_STYLE_PLAIN, _("%s: found %s; needed %s"), ss_code_name(condition->code),
                ss_phrase_in(condition->found, SS_TRANSLATED),
                ss_phrase_in(condition->needed, SS_TRANSLATED));
    if (condition->witness.english)
        ss_text_add(&writer->text, SS_STYLE_PLAIN, " (%s)", ss_phrase_in(condition->witness, SS_TRANSLATED));
    ss_text_end_line(&writer->text);
}

static void add_remark(Writer *writer, const SsRemark *remark, const SsPlace *about)
{
    g_autofree char *message = ss_remark_message(remark, SS_TRANSLATED);
    g_autofree char *hint = ss_remark_hint(remark, SS_TRANSLATED);
    const SsPlace *place = remark->cause.line ? &remark->cause : about;
    if (remark->kind == SS_REMARK_FAILURE)
        start_message(writer, place, SS_STYLE_BAD, _("failure"));
    else
        start_message(writer, place, SS_STYLE_NOTE,
                      remark->kind == SS_REMARK_MISSED ? _("cause") : _("note"));
    ss_text_add(&writer->text, SS_STYLE_PLAIN, "%s", message);
    if (place->line != about->line)
        add_source_name(writer, place->source);
    ss_text_add_line(&writer->text, SS_STYLE_DIM, " [%s]", ss_code_name(remark->code));
    if (place->line != about->line)
        add_excerpt(writer, place);
    add_field(writer, _("hint"), hint);
    add_trial(writer, remark->assumption);
}

static void add_heading(Writer *writer, const SsAccess *access)
{
    SsLight light = ss_access_light(access);
    if (g_hash_table_contains(writer->report->accepted, access))
        start_message(writer, &access->place, SS_STYLE_DIM, _("accepted"));
    else if (g_hash_table_contains(writer->report->survey->regressions, access))
        start_message(writer, &access->place, SS_STYLE_BAD, _("worse"));
    else if (ss_access_fault(access))
        start_message(writer, &access->place, SS_STYLE_BAD, _("fault"));
    else if (ss_access_is_missed(access))
        start_message(writer, &access->place, light == SS_RED ? SS_STYLE_BAD : SS_STYLE_WARNING, _("missed"));
    else if (light == SS_AMBER)
        start_message(writer, &access->place, SS_STYLE_WARNING, _("slow"));
    else if (light == SS_GREEN)
        start_message(writer, &access->place, SS_STYLE_GOOD, _("passed"));
    else
        start_message(writer, &access->place, SS_STYLE_NOTE, _("access"));
    g_autofree char *title = ss_format_access(access);
    ss_text_add(&writer->text, SS_STYLE_BOLD, "%s: %s, %s", title, ss_raise_label(access->raise),
                ss_verdict_label(access->verdict));
    if (ss_decision_label(access))
        ss_text_add(&writer->text, SS_STYLE_BOLD, ", %s", ss_decision_label(access));
    add_source_name(writer, access->place.source);
    ss_text_add_line(&writer->text, SS_STYLE_DIM, " [%s]", access->id);
}

static void add_access(Writer *writer, const SsTrace *trace, const SsAccess *access)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const char *regression = g_hash_table_lookup(writer->report->survey->regressions, access);
    const SsAcceptance *entry = g_hash_table_lookup(writer->report->accepted, access);
    SsAccessSections sections = {0};
    add_heading(writer, access);
    add_excerpt(writer, &access->place);
    add_field(writer, _("repeated"), ss_report_repeats(writer->report, access, arena));
    if (entry) {
        g_autofree char *path = ss_path_relative(entry->path);
        add_field(writer, _("reason"),
                  ss_arena_printf(arena, "%s (%s:%u)", entry->reason, path, entry->line));
    } else {
        sections = ss_access_sections(arena, trace, access, regression, SS_FOR_TEXT);
    }
    SS_EACH (section, sections) {
        SS_EACH (row, section->rows)
            add_field(writer, row->label, row->text);
        SS_EACH (condition, section->conditions)
            add_condition(writer, condition);
        SS_EACH (remark, section->remarks)
            add_remark(writer, remark, &access->place);
        add_field(writer, section->title, section->code);
    }
    ss_text_end_line(&writer->text);
}

static void add_changes(Writer *writer, const SsSurveySection *section)
{
    SS_EACH (change, section->changes) {
        g_autofree char *when = ss_section_title(section->section);
        g_autofree char *title = ss_format_access(change->after);
        g_autofree char *description = ss_change_describe(change);
        start_message(writer, &change->after->place, SS_STYLE_WARNING, _("changed"));
        ss_text_add(&writer->text, SS_STYLE_BOLD, "%s, %s %s", when, title, description);
        add_source_name(writer, change->after->place.source);
        ss_text_end_line(&writer->text);
    }
}

/* Says which of several compilations of a kernel the accesses below belong to. */
static void add_kernel_heading(Writer *writer, const SsSurveyFile *file, const SsSection *section)
{
    g_autofree char *tile = ss_section_tile(file->document, section);
    g_autofree char *details = ss_kernel_details(file->entry, tile);
    SsPlace place = {.line = section->pass ? section->lines_before + 1 : 0, .column = 1};
    start_message(writer, &place, SS_STYLE_NOTE, _("kernel"));
    ss_text_add(&writer->text, SS_STYLE_BOLD, "%s", section->function ? section->function : "?");
    if (*details)
        ss_text_add(&writer->text, SS_STYLE_PLAIN, " (%s)", details);
    if (section->pass) {
        g_autofree char *when = ss_section_title(section);
        ss_text_add(&writer->text, SS_STYLE_PLAIN, " %s", when);
        ss_text_add(&writer->text, SS_STYLE_DIM, " [--section=%u]", section->number);
    }
    ss_text_end_line(&writer->text);
}

static void add_module(Writer *writer, const SsSurveyFile *file, const SsSurveySection *section)
{
    const SsTrace *trace = section->trace;
    SsAccessOrder order = ss_report_accesses(writer->report, trace, writer->arena);
    SsRemarks remarks = {0};
    SS_EACH (remark, trace->remarks)
        if (ss_report_shows_remark(writer->report, remark))
            SS_APPEND(writer->arena, remarks, *remark);
    if (writer->report->is_library && !order.length && !remarks.length)
        return;
    if (file->entry || section->section->pass)
        add_kernel_heading(writer, file, section->section);
    SS_EACH (access, order)
        add_access(writer, trace, *access);
    SS_EACH (remark, remarks)
        add_remark(writer, remark, &(SsPlace){0});
    if (remarks.length)
        ss_text_end_line(&writer->text);
}

static void turn_to(Writer *writer, const SsSurveyFile *file)
{
    if (writer->document != file->document)
        g_hash_table_remove_all(writer->sources);
    writer->document = file->document;
}

/* A library's modules come later, by their kernel. */
static void add_file(Writer *writer, const SsSurveyFile *file)
{
    turn_to(writer, file);
    SS_EACH (section, file->sections) {
        add_changes(writer, section);
        if (section->is_final && section->trace && !writer->report->is_library)
            add_module(writer, file, section);
    }
}

static void add_library(Writer *writer)
{
    SsModuleRows rows = ss_report_module_rows(writer->report, writer->arena);
    SS_EACH (row, rows) {
        const SsReportModule *module = ss_report_module(writer->report, *row);
        turn_to(writer, module->file);
        add_module(writer, module->file, module->section);
    }
    SsTextTable kernels = ss_kernel_table(writer->arena, writer->report->overview);
    SsTextTable causes = ss_cause_table(writer->arena, writer->report->overview);
    ss_text_add_table(&writer->text, &kernels);
    ss_text_add_table(&writer->text, &causes);
}

static void add_summary(SsText *text, const SsSummary *summary)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autofree char *totals = ss_summary_format(summary);
    const char *headline = ss_summary_headline(arena, summary);
    const char *launches = ss_summary_launches(arena, summary);
    if (launches)
        ss_text_add_line(text, summary->faults ? SS_STYLE_BAD : SS_STYLE_BOLD, "%s", launches);
    if (headline)
        ss_text_add_line(text, SS_STYLE_BOLD, "%s", headline);
    ss_text_add_line(text, SS_STYLE_BOLD, "%s", totals);
    SS_EACH (cause, summary->causes)
        ss_text_add_line(text, SS_STYLE_PLAIN, "%*u  %s", COUNT_WIDTH, cause->accesses,
                         ss_code_name(cause->code));
}

char *ss_report_text(const SsReport *report, gboolean coloured)
{
    const SsSurvey *survey = report->survey;
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(GHashTable) lines = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) sources = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Writer writer = {{g_string_new(NULL), coloured}, arena, report, NULL, lines, sources};
    gboolean any_trace = FALSE;
    SS_EACH (file, survey->files)
        if (ss_survey_file_has_fault(file))
            add_file(&writer, file);
    SS_EACH (file, survey->files) {
        if (file->document && !ss_survey_file_has_fault(file))
            add_file(&writer, file);
        SS_EACH (section, file->sections)
            any_trace |= section->trace && section->trace->errors.length == 0;
    }
    if (any_trace && report->is_library)
        add_library(&writer);
    if (any_trace) {
        ss_text_add_assumptions(&writer.text, survey->options.assumptions);
        add_summary(&writer.text, &report->summary);
    }
    return g_string_free(writer.text.out, FALSE);
}
