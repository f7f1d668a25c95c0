#include "present/steps.h"

#include <glib/gi18n.h>

#include "model/catalogue.h"
#include "present/summary.h"
#include "present/text.h"

enum { NAME_WIDTH = 14, PASS_WIDTH = 52, CHANGE_WIDTH = 16, EVENTS_WIDTH = 16 };

static void add_step(SsText *text, const SsStep *step, guint number)
{
    gboolean changed = step->ops_added || step->ops_removed || step->ops_changed;
    const char *no_change = step->disabled ? _("off") : _("no change");
    g_autofree char *change =
        changed ? g_strdup_printf("+%u -%u ~%u", step->ops_added, step->ops_removed, step->ops_changed)
                : g_strdup(no_change);
    g_autofree char *events =
        g_strdup_printf(ngettext("%u sub-step", "%u sub-steps", step->events.length), step->events.length);
    ss_text_add(text, SS_STYLE_DIM, "%3u  ", number);
    ss_text_add_padded(text, SS_STYLE_BOLD, step->name, NAME_WIDTH);
    ss_text_add_padded(text, changed ? SS_STYLE_PLAIN : SS_STYLE_DIM, change, CHANGE_WIDTH);
    ss_text_add_padded(text, SS_STYLE_PLAIN, step->events.length ? events : "", EVENTS_WIDTH);
    ss_text_add_line(text, SS_STYLE_PLAIN, "%s", ss_step_description(step));
}

/* In a dump log the steps are the compiler's passes, numbered as --section takes them. */
static void add_dump(SsText *text, const SsSurveySection *dump)
{
    const SsSection *section = dump->section;
    g_autofree char *title = ss_section_title(section);
    g_autofree char *line = g_strdup_printf(_("line %u"), section->lines_before + 1);
    ss_text_add(text, SS_STYLE_DIM, "%3u  ", section->number);
    ss_text_add_padded(text, section->is_unchanged ? SS_STYLE_DIM : SS_STYLE_BOLD, title, PASS_WIDTH);
    ss_text_add_padded(text, SS_STYLE_DIM, line, CHANGE_WIDTH);
    if (!dump->trace || dump->trace->errors.length) {
        ss_text_add_line(text, SS_STYLE_BAD, "%s", section->is_cut ? _("cut short") : _("cannot be read"));
    } else if (section->is_unchanged) {
        ss_text_add_line(text, SS_STYLE_DIM, "%s", _("no change"));
    } else {
        SsSummary summary = ss_summarise_trace(dump->trace);
        g_autofree char *totals = ss_summary_format(&summary);
        ss_text_add_line(text, SS_STYLE_PLAIN, "%s", totals);
    }
    SS_EACH (change, dump->changes) {
        g_autofree char *access = ss_format_access(change->after);
        g_autofree char *description = ss_change_describe(change);
        ss_text_add_line(text, SS_STYLE_WARNING, "       %s %s", access, description);
    }
}

static void add_file(SsText *text, const SsSurveyFile *file, gboolean is_alone)
{
    guint run = G_MAXUINT;
    SS_EACH (result, file->sections) {
        const SsSection *section = result->section;
        if (section->run != run && !(is_alone && file->document->run_results.length == 1))
            ss_text_add_line(text, SS_STYLE_NOTE, "%s:%u: %s", file->path, section->lines_before + 1,
                             section->function ? section->function : "");
        run = section->run;
        if (section->pass && file->sections.length > 1)
            add_dump(text, result);
        else if (result->trace)
            for (guint i = 0; i < result->trace->steps.length; i++)
                add_step(text, &result->trace->steps.items[i], i + 1);
    }
}

char *ss_steps_text(const SsSurvey *survey, gboolean coloured)
{
    SsText text = {g_string_new(NULL), coloured};
    SS_EACH (file, survey->files)
        add_file(&text, file, survey->files.length == 1);
    if (text.out->len)
        ss_text_add_assumptions(&text, survey->options.assumptions);
    return g_string_free(text.out, FALSE);
}
