/* The ops that must run for some others to have their operands. */
#pragma once

#include "engine/dataflow/analysis.h"

/* With the roots, in no order. It stops at the values in `at_hand`, and leaves out what is stored and what a
 * GPU computes only approximately. */
SsIrOps ss_ops_needed_by(SsArena *arena, const SsAnalysis *analysis, SsIrOps roots, GHashTable *at_hand);
