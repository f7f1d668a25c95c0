/* Restates a tile so that its offsets are all that changes in the loops around it. The row
 * `x + row*pitch + i0`, with `row` counting up, becomes a block of 1 x n at the offsets (row, 0) of `x`. */
#pragma once

#include "engine/tiles/surface.h"

/* Moves what changes in the base into offsets, adding leading axes of one lane up to `most_axes`. Returns a
 * part of the base, the strides or the bounds that still changes in `loop`, or NULL. */
const SsExpr *ss_hoist_base(SsTile *tile, const SsIrOp *loop, guint most_axes);

/* Like ss_place_axis(), for an offset that changes in `loop` while the origin may not. What is not proved
 * joins the guard; FALSE if it is refuted. `largest` is the shape to take where no other is known. */
gboolean ss_place_moving_axis(SsTile *tile, const SsIrOp *loop, const SsTileAxis *axis, const SsExpr *largest,
                              const SsExpr **base, SsSurfaceAxis *placed);
