/* A survey's accesses, verdicts and remarks, in each format of `stridescope-cli report`. */
#pragma once

#include "input/survey.h"

/* For a terminal. Errors are left out: they go to standard error. */
char *ss_report_text(const SsSurvey *survey, gboolean coloured);
char *ss_report_json(const SsSurvey *survey);
/* The same, written as it is made: that of a dump log can be larger than the log. */
gboolean ss_report_write_json(const SsSurvey *survey, GOutputStream *out, GError **error);
/* For a pull request. */
char *ss_report_markdown(const SsSurvey *survey);
/* SARIF 2.1.0. Files under `root`, an absolute path, are named relative to it. */
char *ss_report_sarif(const SsSurvey *survey, const char *root);
