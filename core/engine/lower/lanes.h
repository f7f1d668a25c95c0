/* Helps MLIR's propagation of layouts to lanes, before and after it. */
#pragma once

#include "engine/ir/query.h"

/* Blocking leaves layouts that say nothing of lanes, and propagation would start from them. */
void ss_drop_stale_layouts(SsModule *module);
/* Gives each lane a column of whatever has no layout for lanes, or one of the wrong rank. Propagation starts
 * from stores and dots and does not reach everything, and folding makes new constants after it. */
void ss_fill_lane_layouts(SsModule *module);
