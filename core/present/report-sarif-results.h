/* Which results a run of SARIF has, and what makes each the same one in the next run. */
#pragma once

#include "present/report.h"

typedef struct {
    const SsSurveyFile *file;
    const SsTrace *trace;
    const SsAccess *access;
    SsRemarkCode rule;
    const char *level;
    gboolean is_worse;              /* than in the baseline */
    const SsAcceptance *acceptance; /* or NULL */
    guint occurrences;              /* in a library, the accesses that it stands for; else 1 */
    const char *fingerprint;
} SsSarifResult;

typedef SS_LIST(SsSarifResult) SsSarifResults;

/* In the order of the survey. */
SsSarifResults ss_sarif_results(SsArena *arena, const SsReport *report);
