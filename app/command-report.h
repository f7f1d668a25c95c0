/* `report` in two steps, for a command that has work to do between them. */
#pragma once

#include "cli-accepted.h"

typedef struct SsReportRequest SsReportRequest;

/* Reads the options of `report` and `extra`, which may be NULL. Returns NULL for bad usage. */
const SsReportRequest *ss_cli_parse_report(SsCli *cli, const GOptionEntry *extra);
/* Reports on the operands. */
void ss_cli_report(SsCli *cli, const SsReportRequest *request);
