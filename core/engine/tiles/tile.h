/* An access as a tile of a parent tensor. Where `guard` holds, lane i is active exactly if `live` is true and
 * lower <= offset + i < upper on every axis, and it addresses base + sum((offset + i) * stride) elements.
 *
 *     rows = pid * 64 + arange(0, 64)
 *     load(a + rows[:, None] * lda + arange(0, 32), mask=(rows < M)[:, None] & flag)
 *
 * has the base a, the strides (lda, 1), the offsets (64 * pid, 0), the upper bound M on axis 0, and `live` is
 * flag. With rows % M in the address it is the same tile, under a guard that no active row wraps. */
#pragma once

#include "engine/dataflow/analysis.h"
#include "engine/tiles/access.h"

/* What keeps an access from being a block. */
typedef struct {
    SsRemarkCode code;  /* SS_NO_CODE if there is no obstacle */
    const SsExpr *term; /* the part of the address or mask that is in the way, or NULL */
    gboolean in_mask;
} SsObstacle;

typedef struct {
    gint64 size;
    const SsExpr *stride; /* NULL if the axis is irregular */
    const SsExpr *offset;
    const SsExpr *lower; /* NULL for no bound */
    const SsExpr *upper;
    const SsExpr *stated_shape; /* of an axis that a block pointer does not check, or NULL */
} SsTileAxis;

/* How a loaded slice becomes the whole tile. Both types are NULL if it is that already. */
typedef struct {
    const SsType *from;
    const SsType *to;
    gboolean needs_mask; /* an axis along which it repeats has bounds */
} SsBroadcast;

typedef struct {
    SsAnalysis *analysis;
    SsIrAccess access;
    guint element_bytes;
    guint rank; /* more than the tensor's, where a flat index was split */
    SsTileAxis axes[SS_MAX_RANK];
    const SsExpr *base;         /* in bytes; NULL if unknown */
    const SsExpr *live;         /* the part of the mask that is the same on all lanes */
    const SsExpr *guard;        /* a scalar condition, to be tested at run time */
    gboolean guard_shapes_mask; /* the bounds, too, hold only under the guard */
    gboolean refuses_guards;
    SsPadding padding;
    SsKnowledge knowledge; /* at the access, under the guard */
    SsObstacle address_obstacle;
    SsObstacle mask_obstacle;
    SS_LIST(SsObstacle) guarded; /* the obstacles that the guard rules out */
    SsIrValues address_slice;
    SsIrValues exact_in_address; /* those of its values that cannot have overflowed if a lane is active */
    SsIrValues mask_slice;       /* also the variables of the loops around it */
    SsIrValues exact_in_mask;    /* those of its values that new code may use */
    /* The first lanes of the slices' 32-bit values that are computed before the access. */
    SsExprs narrow_in_address;
    SsExprs narrow_in_mask;
    SsBroadcast broadcast;
} SsTile;

/* In bytes; NULL if there is no fact. */
const SsExpr *ss_access_address(const SsAnalysis *analysis, const SsIrAccess *access);

/* Lives as long as the analysis. */
SsTile *ss_plan_tile(SsAnalysis *analysis, const SsIrAccess *access);

/* What can be said of the same access in every execution. */
const SsTile *ss_tile_without_guard(const SsTile *tile);

/* Adds `condition` to the guard, as far as it is not proved. FALSE, with nothing added, if it is refuted. */
gboolean ss_tile_require(SsTile *tile, const SsExpr *condition);
/* A copy whose guard can grow on its own. */
SsTile *ss_tile_copy(const SsTile *tile);

/* broadcast.c: whether a load reads one slice again and again, and a copy of it that reads that once. */
gboolean ss_tile_repeats_along(const SsTile *tile, guint axis);
SsTile *ss_tile_without_repeats(const SsTile *tile);

/* For an axis with no stride: how many elements from the others' origin each of its lanes lies, if that hangs
 * on no other axis. Else NULL. */
const SsExpr *ss_tile_index(const SsTile *tile, guint axis);

/* The first of its obstacles, or NULL. */
const SsObstacle *ss_tile_obstacle(const SsTile *tile);

gboolean ss_tile_masks_lanes(const SsTile *tile);
/* The variable that it is loaded into, else its base; NULL if neither has a name. */
const char *ss_tile_name(const SsTile *tile);

/* An atom of `expr` that is the same on all lanes, but that no scalar holds or can load; or NULL. */
const SsAtom *ss_find_unreachable(const SsExpr *expr);

/* The bounds that a mask puts on the indices of its own tile. FALSE if it is not a box. */
gboolean ss_mask_as_box(SsAnalysis *analysis, const SsExpr *mask, const SsType *type, SsTileAxis *axes);

/* `address` moved by `count` strides of the tile's elements. */
static inline const SsExpr *ss_tile_move(const SsTile *tile, const SsExpr *address, const SsExpr *count,
                                         const SsExpr *stride)
{
    return ss_add(address, ss_times(ss_mul(count, stride), tile->element_bytes));
}

static inline gboolean ss_axis_is_bounded(const SsTileAxis *axis)
{
    return axis->lower || axis->upper;
}
