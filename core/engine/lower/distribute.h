/* From a workgroup's view of a function to one lane's, for what MLIR 22 does not distribute.
 *
 * A subgroup takes a part of each tile, and a lane takes every 16th column of that. What is loaded,
 * multiplied or carried by a loop is held in the lane's registers, as a flat vector. Anything else, such as
 * addresses, masks and shape ops, is computed an element at a time where it is needed, in a loop over those
 * registers. So the ops do not grow in number with the tiles. Accesses and dots stay XeGPU ops, for
 * convert-xegpu-to-xevm. */
#pragma once

#include "engine/ir/query.h"

/* What became of a block access, for a remark. */
typedef struct {
    SsRemarkCode code;
    const SsIrOp *op; /* erased by now */
    const SsType *block;
    const SsType *part; /* of an array: one of its `count` blocks */
    guint count;
} SsDistributionNote;

typedef struct {
    const SsIrOp *obstacle; /* NULL if there is none; after one, the function is half done */
    gint64 subgroups;
    SS_LIST(SsDistributionNote) notes;
} SsDistribution;

/* The notes live in `arena`. */
SsDistribution ss_distribute(SsArena *arena, SsIrOp *function);

/* stock.c: the first op that MLIR's own distribution is not known to get right; NULL if there is none. */
const SsIrOp *ss_find_beyond_stock(const SsModule *module);
