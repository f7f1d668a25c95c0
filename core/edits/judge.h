/* What the engine makes of the versions of a kernel. Each question is asked once. */
#pragma once

#include "client/worker.h"
#include "edits/recompiler.h"
#include "model/outcome.h"

typedef struct {
    SsArena *arena;
    SsWorker *engine;
    SsJob options;
    GCancellable *cancellable;
    GHashTable *answers;
    GError *error; /* the first failure of the engine or the recompiler; all that follows is void */
} SsJudge;

/* Of one of the version's texts. It has no accesses after a failure. */
const SsTrace *ss_judge_trace(SsJudge *judge, const SsVersion *version, const char *text);

typedef enum { SS_MADE_UP_LAUNCHES, SS_RECORDED_LAUNCHES } SsLaunchSource;

/* Checks each version's trial against its original, on all cores. */
void ss_judge_run_checks(SsJudge *judge, SsVersions versions, SsLaunchSource source);
/* Of one of those. NULL if the trial changes nothing or there are no such launches, and after a failure. */
const SsKernelOutcome *ss_judge_outcome(SsJudge *judge, const SsVersion *version, SsLaunchSource source);
/* Whether some launch that was compared gave an active lane to this access of the trial. */
gboolean ss_outcome_exercises(const SsKernelOutcome *outcome, const SsAccess *access);
/* Likewise for the original's access at that place. */
gboolean ss_outcome_exercises_original(const SsKernelOutcome *outcome, SsSource source);

typedef enum { SS_NO_BLOCK_OP, SS_SMALL_BLOCK_OP, SS_FULL_BLOCK_OP } SsGrade;

SsGrade ss_access_grade(const SsAccess *access);
/* The remark that says that its index overflows, or NULL. */
const SsRemark *ss_access_overflow(const SsAccess *access);

gboolean ss_sources_equal(SsSource a, SsSource b);
/* The first access of `trace` that comes from the same source through the same calls, or NULL. Of the two
 * that an edit makes of one, that is the new one. */
const SsAccess *ss_trace_counterpart(const SsTrace *trace, const SsAccess *access);
