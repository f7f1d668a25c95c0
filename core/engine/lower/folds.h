/* tt.reduce and tt.scan. One that combines with a single op has an op of the vector dialect; any other
 * becomes a loop over the slices of its axis. */
#pragma once

#include "engine/lower/rules.h"

gboolean ss_fold_is_exact(const SsIrOp *op);
void ss_lower_fold(SsLowering *lowering);

/* The op of arith that a reduction of the vector dialect combines with, or SS_OTHER_OP. */
SsOpKind ss_reduction_combiner(const SsIrOp *reduction);
