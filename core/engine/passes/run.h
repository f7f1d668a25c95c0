/* One run of the passes over one module. It is deterministic, so any moment of it is had by running again. */
#pragma once

#include "engine/lower/outline.h"
#include "engine/tiles/descriptor.h"

/* What is to become of one access. */
typedef struct {
    SsIrOp *op;       /* what performs it by now; behind a guard, the block access */
    SsIrOp *fallback; /* what performs it where the guard is false */
    SsTile *tile;
    SsDescriptorPlan descriptor; /* its tile is NULL if there is no plan */
} SsDecision;

typedef struct SsRun SsRun;
typedef gboolean (*SsPass)(SsRun *run, GError **error);

typedef struct {
    const char *name;      /* "cse-2" */
    const char *pass_name; /* "cse" */
    SsPass run;
    const char *pipeline; /* of one of MLIR's passes; else NULL */
    gboolean is_essential;
    gboolean is_disabled;
    gboolean leads_to_xevm; /* it is part of the standard way there, not of the user's own list */
} SsPlannedStep;

struct SsRun {
    const SsJob *job;
    SsModule *module;
    SsTrace *trace;
    SsMoment stop;
    gboolean is_stopped;
    gboolean has_failed;
    SsAnalysis *analysis;          /* of the module as it was before the first rewrite; or NULL */
    SsStrings lasting_assumptions; /* those about arguments, whose names no pass changes */
    SsIrOps accesses;              /* as they were analysed, by their numbers */
    SsDecision *decisions;         /* one for each access of the trace */
    SS_LIST(SsPlannedStep) plan;
    const SsIrValue *changed_value; /* in the last event, if a fact changed */
    const SsExpr *previous_fact;
    gboolean lacks_way_to_xevm; /* the plan has yet to get its last steps */
    const SsOutline *outline;   /* if the module is one access of the job's; else NULL */
    SsArena *arena;             /* of a job that was made for this run; or NULL */
};

typedef void (*SsStepObserver)(const char *step_name, void *data);

/* Runs the job up to `stop`. Malformed input gives a run whose trace has errors. `on_step` may be NULL. Fails
 * with SS_ERROR_USAGE or SS_ERROR_UNREACHED. */
SsRun *ss_run(const SsJob *job, SsMoment stop, SsStepObserver on_step, void *data, GError **error);
void ss_run_free(SsRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsRun, ss_run_free)

/* Whether a pass has changed the module since it was analysed. */
gboolean ss_run_has_rewritten(const SsRun *run);
/* Comment lines that state what the module, as it is now, is right only under. */
char *ss_run_premises(const SsRun *run);
