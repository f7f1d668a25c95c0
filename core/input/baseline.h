/* An earlier JSON report, to find the accesses that have got worse since. */
#pragma once

#include "input/survey.h"

typedef struct SsBaseline SsBaseline;

/* It lives in `arena`. Fails with SS_ERROR_INPUT or a G_IO_ERROR. */
SsBaseline *ss_baseline_read(const char *path, SsArena *arena, GError **error);

/* Fills in the survey's regressions, and returns how many of its accesses the baseline does not have. */
guint ss_baseline_compare(const SsBaseline *baseline, SsSurvey *survey);
