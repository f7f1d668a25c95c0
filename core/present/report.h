/* A survey's accesses, verdicts and remarks, in each format of `stridescope-cli report`. */
#pragma once

#include "present/overview.h"
#include "present/summary.h"

/* One that counts in the totals. */
typedef struct {
    const SsSurveyFile *file;
    const SsSurveySection *section; /* NULL if the file cannot be read */
} SsReportModule;

/* What all formats are drawn from. */
typedef struct {
    const SsSurvey *survey;
    gboolean is_library;  /* of a folder: a repeated finding is given once, and the overview is shown */
    SsOverview *overview; /* sorted */
    SS_LIST(SsReportModule) modules; /* by the number of their digest */
    GHashTable *accepted;            /* SsAccess -> SsAcceptance */
    SsSummary summary;
    GHashTable *repeats; /* private */
} SsReport;

/* `accepted_path` is as for ss_overview_new(). An accepted access is taken out of the survey's regressions.
 * A folder of one module is no library. */
const SsReport *ss_report_new(SsArena *arena, const SsSurvey *survey, const char *accepted_path,
                              gboolean is_folder);

typedef SS_LIST(const SsOverviewRow *) SsModuleRows;

/* The modules that have a trace, the worst kernel's first. */
SsModuleRows ss_report_module_rows(const SsReport *report, SsArena *arena);
const SsReportModule *ss_report_module(const SsReport *report, const SsOverviewRow *row);
/* By importance, and without those that a library has given before in the order above. */
SsAccessOrder ss_report_accesses(const SsReport *report, const SsTrace *trace, SsArena *arena);
/* "12 times in 4 specialisations, as 64x64xf16, 32x64xf16", translated; NULL if it is not repeated. */
const char *ss_report_repeats(const SsReport *report, const SsAccess *access, SsArena *arena);
/* Whether a remark about no one access is to be shown, which it is once for each kernel of a library. */
gboolean ss_report_shows_remark(const SsReport *report, const SsRemark *remark);

/* For a terminal. Errors are left out: they go to standard error. */
char *ss_report_text(const SsReport *report, gboolean coloured);
char *ss_report_json(const SsReport *report);
/* The same, written as it is made: that of a dump log can be larger than the log. */
gboolean ss_report_write_json(const SsReport *report, GOutputStream *out, GError **error);
/* For a pull request. */
char *ss_report_markdown(const SsReport *report);
/* SARIF 2.1.0. Files under `root`, an absolute path, are named relative to it. */
char *ss_report_sarif(const SsReport *report, const char *root);
