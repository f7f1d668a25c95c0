#include "cli.h"
#include "present/steps.h"

void ss_command_steps(SsCli *cli)
{
    if (!ss_cli_parse(cli, NULL, 1, 1))
        return;
    g_autoptr(SsSurvey) survey = ss_cli_survey(cli);
    g_autofree char *text = ss_steps_text(survey, ss_cli_is_coloured(cli));
    if (*text)
        ss_cli_write(cli, text, -1);
}
