#include <glib/gi18n.h>

#include "input/excerpts.h"
#include "model/catalogue.h"
#include "model/decode.h"
#include "present/access.h"
#include "present/report.h"
#include "present/summary.h"
#include "present/text.h"

enum { LABEL_WIDTH = 12, COUNT_WIDTH = 6 };

typedef struct {
    SsText text;
    SsArena *arena;
    const SsSurvey *survey;
    const SsDocument *document;
    GPtrArray *lines;    /* where each line of the document starts, so that an excerpt costs no search */
    GHashTable *sources; /* a Python file's name -> its text, or NULL */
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

/* The Python line if its file is at hand, else the line of IR. */
static void add_excerpt(Writer *writer, const SsPlace *place)
{
    const char *python = place->source.file ? python_text(writer, place->source.file) : NULL;
    /* Triton counts Python's columns from 0. */
    g_autofree char *excerpt = ss_input_excerpt(python, place->source.line, place->source.column + 1);
    guint line = excerpt ? place->source.line : place->line;
    if (!excerpt && line > 0 && line <= writer->lines->len)
        excerpt = ss_input_excerpt(writer->lines->pdata[line - 1], 1, place->column);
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
    if (g_hash_table_contains(writer->survey->regressions, access))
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
    const char *regression = g_hash_table_lookup(writer->survey->regressions, access);
    SsAccessSections sections = ss_access_sections(arena, trace, access, regression, SS_FOR_TEXT);
    add_heading(writer, access);
    add_excerpt(writer, &access->place);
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

static void add_trace(Writer *writer, const SsTrace *trace)
{
    SsAccessOrder order = ss_accesses_by_importance(trace, writer->arena);
    SS_EACH (access, order)
        add_access(writer, trace, *access);
    SS_EACH (remark, trace->remarks)
        add_remark(writer, remark, &(SsPlace){0});
    if (trace->remarks.length)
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

static void add_file(SsText text, const SsSurvey *survey, const SsSurveyFile *file)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    g_autoptr(GHashTable) sources = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (const char *line = file->document->text; *line; line += *line == '\n') {
        g_ptr_array_add(lines, (char *)line);
        line = strchrnul(line, '\n');
    }
    Writer writer = {text, arena, survey, file->document, lines, sources};
    SS_EACH (section, file->sections) {
        add_changes(&writer, section);
        if (!section->is_final || !section->trace)
            continue;
        if (file->entry || section->section->pass)
            add_kernel_heading(&writer, file, section->section);
        add_trace(&writer, section->trace);
    }
}

static void add_summary(SsText *text, const SsSurvey *survey)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsSummary summary = ss_summarise(survey, arena);
    g_autofree char *totals = ss_summary_format(&summary);
    const char *headline = ss_summary_headline(arena, &summary);
    const char *launches = ss_summary_launches(arena, &summary);
    if (launches)
        ss_text_add_line(text, summary.faults ? SS_STYLE_BAD : SS_STYLE_BOLD, "%s", launches);
    if (headline)
        ss_text_add_line(text, SS_STYLE_BOLD, "%s", headline);
    ss_text_add_line(text, SS_STYLE_BOLD, "%s", totals);
    SS_EACH (cause, summary.causes)
        ss_text_add_line(text, SS_STYLE_PLAIN, "%*u  %s", COUNT_WIDTH, cause->accesses,
                         ss_code_name(cause->code));
}

char *ss_report_text(const SsSurvey *survey, gboolean coloured)
{
    SsText text = {g_string_new(NULL), coloured};
    gboolean any_trace = FALSE;
    SS_EACH (file, survey->files)
        if (ss_survey_file_has_fault(file))
            add_file(text, survey, file);
    SS_EACH (file, survey->files) {
        if (file->document && !ss_survey_file_has_fault(file))
            add_file(text, survey, file);
        SS_EACH (section, file->sections)
            any_trace |= section->trace && section->trace->errors.length == 0;
    }
    if (any_trace) {
        ss_text_add_assumptions(&text, survey->options.assumptions);
        add_summary(&text, survey);
    }
    return g_string_free(text.out, FALSE);
}
