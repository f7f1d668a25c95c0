#include "engine/targets/plane.h"

#include "engine/algebra/operators.h"
#include "engine/targets/witness.h"
#include "engine/tiles/surface.h"

static gboolean moves(const SsTileAxis *axis)
{
    return axis->size > 1 && !(axis->stride && ss_equals(axis->stride, 0));
}

static int likelihood_of_unit_stride(const SsTile *tile, const SsExpr *stride)
{
    if (!stride || ss_equals(stride, 1))
        return stride ? 3 : 1;
    const SsExpr *is_unit = ss_equal(stride, ss_constant(stride->pool, 1));
    return ss_equals(ss_unproved_part(&tile->knowledge, is_unit), FALSE) ? 0 : 2;
}

/* Where the parent's rows would overlap and the tile's own do not, the tile alone is the surface. */
static void keep_row_within_pitch(const SsPlane *plane)
{
    SsTile *tile = plane->tile;
    SsTileAxis *column = &tile->axes[plane->column_axis];
    const SsExpr *pitch = tile->axes[plane->row_axis].stride;
    if (column->lower || !tile->base || !column->stride || !pitch)
        return;
    const SsExpr *width = column->upper ? column->upper : ss_covering_shape(tile, column, column->offset);
    const SsExpr *room = ss_sub(pitch, width);
    gboolean is_doubtful =
        !column->upper && ss_is_constant(pitch) && !ss_prove_nonnegative(&tile->knowledge, room);
    if (!is_doubtful && !ss_find_witness(tile, room, ss_is_never_within, &(SsRange){0, G_MAXINT64}, NULL))
        return;
    const SsExpr *size = ss_constant(pitch->pool, column->size);
    if (column->upper && ss_equals(ss_unproved_part(&tile->knowledge, ss_less_or_equal(size, pitch)), FALSE))
        return;
    tile->base = ss_tile_move(tile, tile->base, column->offset, column->stride);
    column->upper = column->upper ? ss_min(ss_sub(column->upper, column->offset), size) : NULL;
    column->offset = ss_constant(pitch->pool, 0);
    column->stated_shape = NULL;
}

gboolean ss_tile_plane(const SsTile *tile, SsPlane *plane)
{
    int column = -1;
    int best = -1;
    for (guint axis = 0; axis < tile->rank; axis++) {
        int likelihood = likelihood_of_unit_stride(tile, tile->axes[axis].stride);
        if (moves(&tile->axes[axis]) && likelihood >= best) {
            column = (int)axis;
            best = likelihood;
        }
    }
    for (guint row = tile->rank; row-- > 0;)
        if (moves(&tile->axes[row]) && (int)row != column) {
            *plane = (SsPlane){ss_tile_copy(tile), column, row};
            keep_row_within_pitch(plane);
            return TRUE;
        }
    return FALSE;
}

const SsExpr *ss_unbounded_width(const SsPlane *plane, const SsHardware *hardware, const SsExpr *covering)
{
    return ss_at_least(covering, hardware->width_bytes.low / plane->tile->element_bytes);
}
