/* Everything about one kernel, as one HTML file. */
#include <glib/gi18n.h>

#include "cli.h"
#include "present/html/html.h"

void ss_command_review(SsCli *cli)
{
    SsHtmlRequest request = {0};
    const GOptionEntry options[] = {
        {"full", 0, 0, G_OPTION_ARG_NONE, &request.is_unabridged,
         N_("Leave nothing out, however large the kernel is"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    SsCliInput input;
    if (!ss_cli_parse(cli, options, 1, 1) || !ss_cli_open(cli, cli->operands.items[0], &input))
        return;
    request.notes = ss_cli_notes(&input);
    ss_html_prepare_job(&input.job);
    g_autoptr(SsTrace) trace = ss_cli_trace(cli, &input);
    if (!trace || trace->steps.length == 0)
        return;
    request.document = input.document;
    request.section = input.section;
    request.job = &input.job;
    request.trace = trace;
    g_autoptr(GError) error = NULL;
    g_autofree char *page = ss_html_review(&request, cli->engine, &error);
    if (page)
        ss_cli_write(cli, page, -1);
    else
        ss_cli_fail(cli, input.job.path, error);
}
