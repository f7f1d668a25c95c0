#include "config.h"

#include "export/steps.h"

#include <glib/gi18n.h>

#include "export/text.h"
#include "trace/catalogue.h"

enum { NAME_WIDTH = 14, CHANGE_WIDTH = 16, EVENTS_WIDTH = 16 };

static void add_step(SsText *text, const SsStep *step, guint number)
{
    gboolean changed = step->ops_added || step->ops_removed || step->ops_changed;
    g_autofree char *change =
        changed ? g_strdup_printf("+%u -%u ~%u", step->ops_added, step->ops_removed, step->ops_changed)
                : g_strdup(step->disabled ? _("off") : _("no change"));
    g_autofree char *events =
        g_strdup_printf(ngettext("%u sub-step", "%u sub-steps", step->events.length), step->events.length);
    ss_text_add(text, SS_STYLE_DIM, "%3u  ", number);
    ss_text_add_padded(text, SS_STYLE_BOLD, step->name, NAME_WIDTH);
    ss_text_add_padded(text, changed ? SS_STYLE_PLAIN : SS_STYLE_DIM, change, CHANGE_WIDTH);
    ss_text_add_padded(text, SS_STYLE_PLAIN, step->events.length ? events : "", EVENTS_WIDTH);
    ss_text_add(text, SS_STYLE_PLAIN, "%s", ss_step_description(step));
    ss_text_end_line(text);
}

char *ss_steps_text(const SsSurveyFile *file, SsStrings assumptions, gboolean coloured)
{
    SsText text = {g_string_new(NULL), coloured};
    ss_text_add_assumptions(&text, assumptions);
    SS_EACH (section, file->sections) {
        const SsTrace *trace = section->trace;
        if (!trace || trace->errors.length)
            continue;
        if (file->sections.length > 1) {
            ss_text_add(&text, SS_STYLE_NOTE, _("section %u"), section->section->number);
            ss_text_end_line(&text);
        }
        for (guint i = 0; i < trace->steps.length; i++)
            add_step(&text, &trace->steps.items[i], i + 1);
    }
    return g_string_free(text.out, FALSE);
}
