/* The two axes of a tile that a 2D block instruction walks. The others pick one plane after another. */
#pragma once

#include "engine/targets/hardware.h"
#include "engine/tiles/tile.h"

typedef struct {
    SsTile *tile; /* the same lanes, with the parent that suits the hardware best */
    guint column_axis;
    guint row_axis;
} SsPlane;

/* FALSE if the tile is a scalar or a single row. */
gboolean ss_tile_plane(const SsTile *tile, SsPlane *plane);

/* In elements, for a column axis with no upper bound, whose tile is covered by `covering`. */
const SsExpr *ss_unbounded_width(const SsPlane *plane, const SsHardware *hardware, const SsExpr *covering);
