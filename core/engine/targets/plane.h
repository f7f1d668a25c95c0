/* The two axes of a tile that a 2D block instruction walks. The others pick one plane after another. */
#pragma once

#include "engine/targets/hardware.h"
#include "engine/tiles/surface.h"

typedef struct {
    SsTile *tile; /* the same lanes, with the parent that suits the hardware best */
    guint column_axis;
    guint row_axis;
} SsPlane;

/* FALSE if the tile is a scalar or a single row. */
gboolean ss_tile_plane(const SsTile *tile, SsPlane *plane);

/* The elements from the origin to an axis's upper bound, or as far as the tile goes; NULL if not known. */
const SsExpr *ss_plane_shape(const SsPlane *plane, guint axis);
/* The rows and the columns as the hardware sees them, with a base that holds for each plane in turn. */
SsSurface ss_plane_surface(const SsPlane *plane, const SsHardware *hardware);

/* In elements, for a column axis with no upper bound, whose tile is covered by `covering`. */
const SsExpr *ss_unbounded_width(const SsPlane *plane, const SsHardware *hardware, const SsExpr *covering);
