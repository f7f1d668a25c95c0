/* What the commands that go by the files of accepted misses share. */
#pragma once

#include <glib/gi18n.h>

#include "cli.h"
#include "present/report.h"

#define SS_ACCEPTED_OPTION(path)                                                                             \
    {                                                                                                        \
        "accepted", 0, 0, G_OPTION_ARG_FILENAME, path,                                                       \
            N_("The file of accepted misses, in place of the nearest stridescope.accepted"), N_("FILE")      \
    }

/* Fails if `path`, which may be NULL, does not exist. */
gboolean ss_cli_require_accepted_file(SsCli *cli, const char *path);
/* Whether an operand is a folder. */
gboolean ss_cli_has_folder(const SsCli *cli);

/* Keeps -o off the files of accepted misses, and reports those that cannot be read. */
void ss_cli_check_accepted_files(SsCli *cli, const SsReport *report);
/* As ss_report_new(), with that check. */
const SsReport *ss_cli_make_report(SsCli *cli, const SsSurvey *survey, const char *accepted_path,
                                   gboolean is_folder);
/* Says which entries have matched nothing. */
void ss_cli_note_accepted(SsCli *cli, const SsReport *report);
