/* What a check found. */
#pragma once

#include "model/outcome.h"

typedef struct {
    guint section;
    const SsOutcome *outcome;
} SsSectionOutcome;

typedef struct {
    const char *before_path;
    const char *after_path; /* NULL if the second kernel is a rewrite of the first */
    SsStrings assumptions;
    gboolean has_launch_file;
    SS_LIST(SsSectionOutcome) sections;
} SsCheckReport;

char *ss_check_text(const SsCheckReport *report, gboolean coloured);
char *ss_check_json(const SsCheckReport *report);
