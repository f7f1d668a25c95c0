/* An access as XeGPU 2D block ops, between casts from and to Triton's tensors. */
#pragma once

#include "engine/emit/block-plan.h"
#include "engine/emit/replace.h"

/* An SsAccessBuilder for the tile of an SsBlockOpPlan that has no refusal. */
SsIrOp *ss_build_block_op(SsSites sites, const SsTile *tile, const void *plan, SsIrValue **loaded);
