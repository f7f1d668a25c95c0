/* Triton computes on a row or column as a tensor of two axes, one of size 1. MLIR shares the cast that adds
 * that axis among subgroups only if a broadcast follows, so the computation moves before the cast. */
#pragma once

#include "engine/ir/query.h"

void ss_flatten_thin_vectors(SsIrOp *function);
