/* An earlier JSON report, to find what has got worse since. */
#pragma once

#include "input/survey.h"

typedef struct SsBaseline SsBaseline;

/* It lives in `arena`. Fails with SS_ERROR_INPUT, also if it has no accesses, or with a G_IO_ERROR. */
SsBaseline *ss_baseline_read(const char *path, SsArena *arena, GError **error);

/* What one side has and the other lacks. */
typedef struct {
    SsStrings lost_kernels; /* the baseline's that have no access in the survey */
    guint removed;          /* accesses of the baseline's other kernels */
    guint added;            /* accesses of the survey that are no regression */
} SsUnmatched;

/* Fills in the survey's regressions: accesses that are worse, and missed ones that the baseline lacks. */
SsUnmatched ss_baseline_compare(const SsBaseline *baseline, SsSurvey *survey);
