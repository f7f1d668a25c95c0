/* A survey is what a report is made from: the traces of every section of many files, made on all cores. */
#pragma once

#include "client/worker.h"
#include "input/cache-entry.h"
#include "input/changes.h"
#include "input/launch-file.h"

typedef struct {
    const SsSection *section;
    SsTrace *trace;    /* NULL if the engine gave none */
    GError *error;     /* why not */
    gboolean is_final; /* it stands for its kernel in totals, as a log's earlier dumps do not */
    SsChanges changes; /* in a dump log, what the pass that made it changed */
} SsSurveySection;

typedef struct {
    const char *path;
    SsDocument *document;              /* NULL if it could not be read */
    GError *error;                     /* why not */
    const SsCacheEntry *entry;         /* that it stands for, or NULL */
    SS_LIST(SsSurveySection) sections; /* without a log's dumps in the LLVM dialect */
    const char *path_on_disk;          /* which, unlike `path`, need not be UTF-8 */
    SsLaunchFile launches;             /* its own, unless a file was given */
} SsSurveyFile;

typedef struct {
    SsArena *arena;
    SsJob options; /* what a report states: `given`, with the target and assumptions of saved reviews */
    SS_LIST(SsSurveyFile) files; /* in the order in which they were added */
    GHashTable *regressions;     /* SsAccess -> how it is worse than in a baseline */
    GError *error;               /* an assumption that no kernel takes, or NULL */
    /* Set it before running if, of a log's dumps before the final ones, only errors and changes are shown.
     * Their traces then have just verdicts and marks. */
    gboolean skims_logs;
    SsJob given;
    gboolean has_target; /* a file has been added, which settles it */
} SsSurvey;

/* What `options` points to must outlive the survey. */
SsSurvey *ss_survey_new(const SsJob *options);
void ss_survey_free(SsSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsSurvey, ss_survey_free)

/* Reads a file, or all in a folder. A failure is kept as that file's error. */
void ss_survey_add(SsSurvey *survey, const char *path, int section_number);

/* Called as each section is finished, on any thread, one call at a time. */
typedef void (*SsSurveyProgress)(guint done, guint total);

/* Blocks until every section has a trace or an error. Of several kernels, each takes the assumptions whose
 * names it has. `engine` is joined by others for the other cores. `progress` may be NULL. */
void ss_survey_run(SsSurvey *survey, SsWorker *engine, SsSurveyProgress progress);

/* Reports put such files first. */
gboolean ss_survey_file_has_fault(const SsSurveyFile *file);

typedef SS_LIST(SsDiagnostic) SsDiagnostics;

/* All that went wrong with a file or its sections, failed steps aside. */
SsDiagnostics ss_survey_file_errors(const SsSurveyFile *file, SsArena *arena);
