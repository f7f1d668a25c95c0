/* One of two kernels that are compared. */
#pragma once

#include "client/client.h"
#include "model/review.h"

typedef struct {
    SsJob job; /* with only the assumptions that this kernel takes */
    SsTrace *trace;
    SsSnapshot *snapshot;   /* as the kernel was written, with every fact; NULL if the trace has errors */
    const SsReview *review; /* that the kernel was saved in, or NULL */
} SsSide;

/* Runs `side->job`; the results live as long as `arena`. Assumptions that the kernel refuses are dropped,
 * since they may be in the other kernel's names. Blocks, and fails as ss_engine_trace() does. */
gboolean ss_side_load(SsSide *side, SsArena *arena, SsWorker *engine, GCancellable *cancellable,
                      GError **error);
