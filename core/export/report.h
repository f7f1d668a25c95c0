/* A survey's accesses, verdicts and remarks, in each format of `stridescope-cli report`. */
#pragma once

#include "input/survey.h"

/* For a terminal. Errors are left out: they go to standard error. */
char *ss_report_text(const SsSurvey *survey, gboolean coloured);
char *ss_report_json(const SsSurvey *survey);
