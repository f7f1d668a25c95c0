/* An access as XeGPU 2D block ops, between casts from and to Triton's tensors. */
#pragma once

#include "engine/emit/replace.h"
#include "engine/targets/plane.h"

typedef struct {
    SsPlane plane;
    const SsHardware *hardware;
    gboolean *is_prefetched; /* set if a load gets a prefetch for its next iteration */
} SsBlockOpPlan;

/* An SsAccessBuilder for an eligible tile. The plan is an SsBlockOpPlan. */
SsIrOp *ss_build_block_op(SsSites sites, const SsTile *tile, const void *plan, SsIrValue **loaded);
