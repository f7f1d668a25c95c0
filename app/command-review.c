/* Everything about one kernel, as one HTML file; a folder gets one for each kernel. */
#include <glib/gi18n.h>

#include "cli-accepted.h"
#include "command-review-folder.h"
#include "present/html/html.h"

void ss_command_review(SsCli *cli)
{
    SsHtmlRequest request = {0};
    g_autofree char *accepted = NULL;
    const GOptionEntry options[] = {
        {"full", 0, 0, G_OPTION_ARG_NONE, &request.is_unabridged,
         N_("Leave nothing out, however large the kernel is"), NULL},
        SS_ACCEPTED_OPTION(&accepted),
        G_OPTION_ENTRY_NULL,
    };
    if (!ss_cli_parse(cli, options, 1, 1) || !ss_cli_require_accepted_file(cli, accepted))
        return;
    if (ss_cli_has_folder(cli)) {
        ss_cli_review_folder(cli, accepted, request.is_unabridged);
        return;
    }
    request.accepted_path = accepted;
    SsCliInput input;
    if (!ss_cli_open(cli, cli->operands.items[0], &input))
        return;
    ss_cli_use_launches(cli, cli->operands.items[0], &input);
    request.notes = ss_cli_notes(&input);
    ss_html_prepare_job(&input.job);
    g_autoptr(SsTrace) trace = ss_cli_trace(cli, &input);
    if (!trace || trace->steps.length == 0)
        return;
    request.document = input.document;
    request.section = input.section;
    request.job = &input.job;
    request.trace = trace;
    ss_cli_check_accepted_files(cli, ss_html_report(cli->arena, &request));
    g_autoptr(GError) error = NULL;
    g_autofree char *page = ss_html_review(&request, cli->engine, &error);
    if (page)
        ss_cli_write(cli, page, -1);
    else
        ss_cli_fail(cli, input.job.path, error);
}
