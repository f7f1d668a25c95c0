/* A tile as a block pointer, a descriptor or the hardware wants it: each axis checked from 0 to its shape or
 * not at all, and offsets that fit 32 bits. */
#pragma once

#include "engine/tiles/tile.h"

typedef struct {
    gint64 size;
    const SsExpr *shape;
    const SsExpr *stride;
    const SsExpr *offset;
    gboolean is_checked;
} SsSurfaceAxis;

typedef struct {
    const SsExpr *base;
    guint rank;
    SsSurfaceAxis axes[SS_MAX_RANK];
} SsSurface;

typedef enum {
    SS_SURFACE_PLAIN = 0,
    SS_SURFACE_CHECKS_ALL = 1 << 0,
    SS_SURFACE_NARROW_SHAPES = 1 << 1, /* shapes fit 32 bits too */
} SsSurfaceFlags;

/* For a tile with no obstacle. Where `live` is false, every lane is out of bounds. */
SsSurface ss_surface_of(const SsTile *tile, const SsExpr *live, SsSurfaceFlags flags);
/* One axis of that. It may move the origin, and so `base`. */
SsSurfaceAxis ss_place_axis(const SsTile *tile, const SsTileAxis *from, const SsExpr **base,
                            SsSurfaceFlags flags);

/* What the kernel itself computes in 32 bits fits them. An address may overflow while no lane is active, so
 * it vouches only for an offset that does not decide which are. */
gboolean ss_fits_32_bits(const SsTile *tile, const SsExpr *x, gboolean decides_mask);
/* At least `offset`, and the same in every iteration where that is easy, so that it is computed once. */
const SsExpr *ss_farthest_offset(const SsTile *tile, const SsExpr *offset);
/* A width that is ours to choose must not be what keeps the access from being a 2D block. */
const SsExpr *ss_widened_shape(const SsTile *tile, const SsTileAxis *axis, const SsExpr *shape);
/* A shape for an axis with no upper bound: one that holds every lane of the tile at `offset`. */
const SsExpr *ss_covering_shape(const SsTile *tile, const SsTileAxis *axis, const SsExpr *offset);
/* The M of an offset x % M, or NULL. */
const SsExpr *ss_wrapping_period(const SsExpr *offset);
