#include "engine/targets/plane.h"

#include "engine/algebra/operators.h"
#include "engine/targets/witness.h"

static gboolean moves(const SsTileAxis *axis)
{
    return axis->size > 1 && !(axis->stride && ss_equals(axis->stride, 0));
}

typedef enum { NEVER_UNIT, UNKNOWN_STRIDE, MAYBE_UNIT, UNIT } Likelihood;

static Likelihood likelihood_of_unit_stride(const SsTile *tile, const SsExpr *stride)
{
    if (!stride)
        return UNKNOWN_STRIDE;
    if (ss_equals(stride, 1))
        return UNIT;
    const SsExpr *is_unit = ss_equal(stride, ss_constant(stride->pool, 1));
    return ss_equals(ss_unproved_part(&tile->knowledge, is_unit), FALSE) ? NEVER_UNIT : MAYBE_UNIT;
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
    /* An instruction has chosen its axes, whatever their strides. */
    if (ss_op_is_xegpu_block(tile->access.op)) {
        *plane = (SsPlane){ss_tile_copy(tile), tile->rank - 1, tile->rank - 2};
        return tile->rank > 1;
    }
    int column = -1;
    Likelihood best = NEVER_UNIT;
    for (guint axis = 0; axis < tile->rank; axis++) {
        Likelihood likelihood = likelihood_of_unit_stride(tile, tile->axes[axis].stride);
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

static const SsExpr *from_origin(const SsTileAxis *axis, const SsExpr *position)
{
    return position && axis->lower ? ss_sub(position, axis->lower) : position;
}

const SsExpr *ss_plane_shape(const SsPlane *plane, guint axis)
{
    const SsTileAxis *along = &plane->tile->axes[axis];
    if (along->upper || !along->stride || ss_op_is_xegpu_block(plane->tile->access.op))
        return from_origin(along, along->upper);
    return ss_covering_shape(plane->tile, along, from_origin(along, along->offset));
}

static const SsExpr *base_of_each_plane(const SsPlane *plane)
{
    const SsTile *tile = plane->tile;
    const SsExpr *base = tile->base;
    for (guint i = 0; base && i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        const SsExpr *origin = axis->lower;
        if (i != plane->column_axis && i != plane->row_axis && axis->offset)
            origin = ss_add(axis->offset, ss_index(base->pool, i, axis->size));
        if (origin && axis->stride)
            base = ss_tile_move(tile, base, origin, axis->stride);
    }
    return base;
}

static SsSurfaceAxis surface_axis(const SsPlane *plane, guint axis)
{
    const SsTileAxis *along = &plane->tile->axes[axis];
    return (SsSurfaceAxis){along->size, ss_plane_shape(plane, axis), along->stride,
                           from_origin(along, along->offset), TRUE};
}

SsSurface ss_plane_surface(const SsPlane *plane, const SsHardware *hardware)
{
    SsSurface surface = {.base = base_of_each_plane(plane), .rank = 2};
    SsSurfaceAxis *columns = &surface.axes[1];
    *columns = surface_axis(plane, plane->column_axis);
    surface.axes[0] = surface_axis(plane, plane->row_axis);
    if (columns->shape && !plane->tile->axes[plane->column_axis].upper)
        columns->shape = ss_unbounded_width(plane, hardware, columns->shape);
    return surface;
}

const SsExpr *ss_unbounded_width(const SsPlane *plane, const SsHardware *hardware, const SsExpr *covering)
{
    return ss_at_least(covering, hardware->least_row_bytes / plane->tile->element_bytes);
}
