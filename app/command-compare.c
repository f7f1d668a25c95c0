/* Two kernels' accesses, paired by meaning. */
#include <glib/gi18n.h>

#include "cli.h"
#include "present/comparison.h"
#include "present/html/html.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_HTML } Format;

static const char *const format_names[] = {"text", "json", "html", NULL};

static gboolean load_side(SsCli *cli, const char *path, SsCliInput *input, SsSide *side)
{
    g_autoptr(GError) error = NULL;
    if (!ss_cli_open(cli, path, input))
        return FALSE;
    if (input->document->run_results.length > 1 && cli->section == SS_EVERY_SECTION)
        ss_cli_note(_("%s has several kernels; comparing section %u (see --section)"), input->job.path,
                    input->section->number);
    input->job.wants_verdicts = TRUE;
    side->job = input->job;
    side->review = input->document->review;
    if (!ss_side_load(side, cli->arena, cli->engine, NULL, &error))
        return ss_cli_fail(cli, input->job.path, error);
    return ss_cli_accept_trace(cli, input, side->trace) && !ss_trace_failure(side->trace);
}

/* Each kernel takes the assumptions that are in its names. One that neither takes is an error, which the
 * engine words. */
static gboolean check_assumptions(SsCli *cli, const SsCliInput *input, const SsSide *sides)
{
    SS_EACH (assumption, cli->options.assumptions) {
        if (ss_strings_include(sides[0].job.assumptions, *assumption) ||
            ss_strings_include(sides[1].job.assumptions, *assumption))
            continue;
        SsCliInput trial = *input;
        trial.job.assumptions = (SsStrings){0};
        ss_strings_add_missing(cli->arena, &trial.job.assumptions, sides[0].job.assumptions);
        SS_APPEND(cli->arena, trial.job.assumptions, *assumption);
        g_autoptr(SsTrace) trace = ss_cli_trace(cli, &trial);
        if (!trace)
            return FALSE;
    }
    return TRUE;
}

static char *render(const SsCli *cli, const SsComparison *comparison, Format format, gboolean is_unabridged)
{
    switch (format) {
    case FORMAT_HTML:
        return ss_html_comparison(comparison, is_unabridged);
    case FORMAT_JSON:
        return ss_comparison_json(comparison);
    default:
        return ss_comparison_text(comparison, ss_cli_is_coloured(cli));
    }
}

void ss_command_compare(SsCli *cli)
{
    g_autofree char *format_name = NULL;
    gboolean is_unabridged = FALSE;
    const GOptionEntry own[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,
         N_("By default text, or HTML if the name after -o ends in .html"), "text|json|html"},
        {"full", 0, 0, G_OPTION_ARG_NONE, &is_unabridged,
         N_("Leave nothing out of HTML, however large the kernels are"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!ss_cli_parse(cli, own, 2, 2))
        return;
    Format format = cli->output && g_str_has_suffix(cli->output, ".html") ? FORMAT_HTML : FORMAT_TEXT;
    if (!ss_cli_choose(cli, "--format", format_name, format_names, &format))
        return;
    SsCliInput inputs[2];
    SsSide sides[2] = {0};
    gboolean are_loaded = TRUE;
    for (guint i = 0; i < 2; i++)
        are_loaded &= load_side(cli, cli->operands.items[i], &inputs[i], &sides[i]);
    if (!are_loaded || !check_assumptions(cli, &inputs[0], sides))
        return;
    const SsComparison *comparison = ss_compare(cli->arena, &sides[0], &sides[1]);
    g_autofree char *text = render(cli, comparison, format, is_unabridged);
    if (ss_cli_write(cli, text, -1) && comparison->differing)
        ss_cli_set_status(cli, SS_EXIT_FINDING);
}
