/* Planning finds the tile that an address and a mask describe. An SsPlanner holds what its steps share. */
#pragma once

#include "engine/tiles/tile.h"

/* Each is a bound on the index: lower <= i < upper. */
typedef struct {
    SsExprs lowers;
    SsExprs uppers;
} SsBounds;

typedef struct {
    SsTile *tile;
    const SsExpr *address;
    const SsExpr *mask;
    SsBounds bounds[SS_MAX_RANK];
    const SsExpr *byte_strides[SS_MAX_RANK];
} SsPlanner;

/* linearize.c */

/* Splits axes where a constant / or % cuts them evenly. FALSE if there is no such place. */
gboolean ss_split_axes(SsPlanner *planner);
gboolean ss_split_would_remove(const SsTile *tile, const SsAtom *atom);
/* An expression equal to `expr` on the lanes within the bounds found so far, with what wraps, clamps or steps
 * made linear by a guard. */
const SsExpr *ss_linearize(SsPlanner *planner, const SsExpr *expr, gboolean in_mask);

/* box.c: fills in the bounds, `live` and the mask's obstacle. */
void ss_solve_box(SsPlanner *planner);

/* parent.c: shares the address and the bounds out among base, offsets and the parent's bounds. */
void ss_recover_parent(SsPlanner *planner);

/* obstacles.c */

SsObstacle ss_atom_obstacle(const SsAnalysis *analysis, const SsAtom *atom, gboolean in_mask);
/* For an address that is not affine, and for a part of a mask that is no bound. */
SsObstacle ss_address_obstacle(const SsTile *tile, const SsExpr *address);
SsObstacle ss_mask_obstacle(const SsExpr *conjunct);

/* intel.c: the tile of a ttig.2d_block_load, whose operands are its surface. */
void ss_plan_intel_surface(SsTile *tile);
/* xegpu.c: the same for XeGPU's block ops, whose descriptor is their surface. */
void ss_plan_xegpu_surface(SsTile *tile);
