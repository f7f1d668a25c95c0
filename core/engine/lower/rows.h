/* MLIR 22 distributes tiles of 16 columns and flat gathers of 16 lanes. After blocking, this rewrites all
 * else as vectors of 16, one row at a time. */
#pragma once

#include "engine/ir/query.h"

typedef struct {
    SsRemarkCode code;
    const SsIrOp *op; /* NULL if there is no obstacle */
} SsRowObstacle;

/* It leaves dead ops, and after an obstacle a module that is half done. */
SsRowObstacle ss_split_rows(SsModule *module);

/* lanes.c: gives each lane a column of whatever has no layout for lanes, or one of the wrong rank.
 * Propagation starts from stores and dots and does not reach everything, and folding makes new constants
 * after it. */
void ss_fill_lane_layouts(SsModule *module);
