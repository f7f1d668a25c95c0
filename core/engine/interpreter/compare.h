/* Runs two kernels on one launch, and says how they differ. */
#pragma once

#include "engine/interpreter/machine.h"

typedef struct {
    SsMachine *before;
    SsMachine *after;
    /* Then each program must do the same by itself, and read all that it did. Otherwise whole launches are
     * compared, and the second kernel may read less. */
    gboolean is_rewrite;
} SsPair;

typedef struct {
    SsLaunchStatus status;
    SsFinding finding;
    const SsMachine *stopped; /* the machine that set the launch aside, or NULL */
    gboolean did_something;   /* it touched memory or returned a value */
    gint64 work;
    guint block_ops; /* these two as in SsLaunchOutcome */
    guint fallbacks;
} SsLaunchComparison;

/* The finding lives in `arena`. */
SsLaunchComparison ss_compare_launch(SsArena *arena, const SsPair *pair, const SsLaunch *launch,
                                     gint64 work_limit);
