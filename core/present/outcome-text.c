#include <glib/gi18n.h>

#include "present/outcome.h"
#include "present/text.h"

enum { LABEL_WIDTH = 11 };

static char *format_triple(SsNumbers numbers)
{
    g_autofree char *list = ss_format_numbers(numbers);
    return g_strdup_printf("(%s)", list);
}

static void add_finding(SsText *text, const SsCheckReport *report, const SsFinding *finding)
{
    const SsPlace *place = &finding->place;
    gboolean is_rewritten = finding->is_after && !report->after_path;
    ss_text_add(text, SS_STYLE_BOLD, "    %s",
                finding->is_after && report->after_path ? report->after_path : report->before_path);
    if (place->line)
        ss_text_add(text, SS_STYLE_BOLD, ":%u:%u", place->line, place->column);
    ss_text_add(text, SS_STYLE_PLAIN, ": ");
    if (place->name)
        ss_text_add(text, SS_STYLE_PLAIN, is_rewritten ? _("%s, after the rewrite: ") : "%s: ", place->name);
    ss_text_add(text, SS_STYLE_PLAIN, "%s ", finding->message);
    ss_text_add_line(text, SS_STYLE_DIM, "[%s]", finding->code);
}

static void add_launch(SsText *text, const SsCheckReport *report, const SsLaunchOutcome *launch)
{
    const SsFinding *finding = &launch->finding;
    ss_text_add(text, SS_STYLE_PLAIN, "  ");
    ss_text_add(text, SS_STYLE_PLAIN, _("launch %s: "), launch->name);
    SsTextStyle style = launch->status == SS_LAUNCH_DIFFERENT ? SS_STYLE_BAD : SS_STYLE_WARNING;
    if (launch->status == SS_LAUNCH_SAME)
        style = SS_STYLE_GOOD;
    ss_text_add_line(text, style, "%s", ss_launch_status_label(launch->status));
    if (launch->status == SS_LAUNCH_SAME && launch->fallbacks) {
        ss_text_add(text, SS_STYLE_PLAIN, "    ");
        ss_text_add_line(text, SS_STYLE_DIM, _("2D block ops run: %u; gathers run in their place: %u"),
                         launch->block_ops, launch->fallbacks);
    }
    if (!finding->code)
        return;
    add_finding(text, report, finding);
    const SsSource *source = &finding->place.source;
    g_autofree char *python = source->file ? g_strdup_printf("%s:%u", source->file, source->line) : NULL;
    g_autofree char *program = format_triple(finding->program);
    g_autofree char *grid = format_triple(launch->grid);
    /* Translators: a program id, then the size of the grid. */
    g_autofree char *position =
        finding->program.length ? g_strdup_printf(_("%s of %s"), program, grid) : NULL;
    g_autofree char *arguments = ss_parameters_format(launch->arguments);
    ss_text_add_field(text, _("source"), LABEL_WIDTH, python);
    ss_text_add_field(text, _("address"), LABEL_WIDTH, finding->address);
    ss_text_add_field(text, _("program"), LABEL_WIDTH, position);
    ss_text_add_field(text, _("arguments"), LABEL_WIDTH, arguments);
}

static void add_kernel(SsText *text, const SsCheckReport *report, const SsKernelOutcome *kernel)
{
    static const SsTextStyle STYLES[] = {SS_STYLE_GOOD, SS_STYLE_WARNING, SS_STYLE_BAD};
    ss_text_add(text, SS_STYLE_BOLD, "%s: ", kernel->name);
    ss_text_add(text, STYLES[kernel->status], "%s", ss_check_status_label(kernel->status));
    if (kernel->launches_same || kernel->launches_set_aside) {
        ss_text_add(text, SS_STYLE_PLAIN, " (");
        ss_text_add(text, SS_STYLE_PLAIN,
                    ngettext("%u launch agrees", "%u launches agree", kernel->launches_same),
                    kernel->launches_same);
        if (kernel->launches_set_aside)
            ss_text_add(text, SS_STYLE_PLAIN,
                        ngettext(", %u is set aside", ", %u are set aside", kernel->launches_set_aside),
                        kernel->launches_set_aside);
        ss_text_add(text, SS_STYLE_PLAIN, ")");
    }
    ss_text_end_line(text);
    gboolean is_explained = !kernel->finding.code;
    SS_EACH (launch, kernel->launches) {
        /* Beside a difference, launches that were set aside only distract. */
        if (kernel->status == SS_CHECK_DIFFERENT && launch->status > SS_LAUNCH_DIFFERENT)
            continue;
        if (report->has_launch_file || kernel->status != SS_CHECK_SAME) {
            add_launch(text, report, launch);
        } else {
            if (launch == kernel->launches.items)
                ss_text_add_line(text, SS_STYLE_NOTE, "  %s", _("why launches are set aside:"));
            add_finding(text, report, &launch->finding);
        }
        is_explained |= g_strcmp0(launch->finding.code, kernel->finding.code) == 0;
    }
    if (!is_explained)
        add_finding(text, report, &kernel->finding);
    if (kernel->notes.length)
        ss_text_add_line(text, SS_STYLE_NOTE, "  %s", _("not exercised:"));
    SS_EACH (note, kernel->notes)
        add_finding(text, report, note);
}

char *ss_check_text(const SsCheckReport *report, gboolean coloured)
{
    SsText text = {g_string_new(NULL), coloured};
    ss_text_add_assumptions(&text, report->assumptions);
    SS_EACH (section, report->sections) {
        if (report->sections.length > 1)
            ss_text_add_line(&text, SS_STYLE_NOTE, _("section %u"), section->section);
        SS_EACH (kernel, section->outcome->kernels)
            add_kernel(&text, report, kernel);
        if (!section->outcome->kernels.length)
            ss_text_add_line(&text, SS_STYLE_WARNING, "%s", _("not checked: there is no function to run"));
    }
    return g_string_free(text.out, FALSE);
}
