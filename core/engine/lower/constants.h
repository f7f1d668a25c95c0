/* MLIR's distribution folds ops on constants first, and what it folds loses its layout. So that is done here,
 * for the ops that the lowering itself makes. */
#pragma once

#include "engine/ir/query.h"

void ss_fold_constants(SsIrOp *function);
