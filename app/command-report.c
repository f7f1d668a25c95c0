#include "config.h"

#include <glib/gi18n.h>

#include "cli.h"
#include "export/report.h"
#include "export/summary.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON } Format;

static const char *const format_names[] = {"text", "json", NULL};
static const char *const finding_names[] = {"missed", NULL};

void ss_command_report(SsCli *cli)
{
    g_autofree char *format_name = NULL;
    g_autofree char *fail_on = NULL;
    const GOptionEntry options[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_name, N_("text or json"), N_("FORMAT")},
        {"fail-on", 0, 0, G_OPTION_ARG_FILENAME, &fail_on, N_("Exit with 1 if an access is missed"),
         "missed"},
        G_OPTION_ENTRY_NULL,
    };
    guint format = FORMAT_TEXT;
    guint finding = 0;
    if (!ss_cli_parse(cli, options, 1, G_MAXUINT) ||
        !ss_cli_choose(cli, "--format", format_name, format_names, &format) ||
        !ss_cli_choose(cli, "--fail-on", fail_on, finding_names, &finding))
        return;
    g_autoptr(SsSurvey) survey = ss_cli_survey(cli);
    g_autofree char *text =
        format == FORMAT_JSON ? ss_report_json(survey) : ss_report_text(survey, ss_cli_is_coloured(cli));
    ss_cli_write(cli, text, -1);
    if (fail_on && ss_summarise(survey, cli->arena).missed)
        ss_cli_set_status(cli, SS_EXIT_FINDING);
}
