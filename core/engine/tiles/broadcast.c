/* A load with stride 0 reads the same slice again and again. It is loaded once, and broadcast. */
#include "engine/tiles/tile.h"

#include "engine/algebra/operators.h"

gboolean ss_tile_repeats_along(const SsTile *tile, guint axis)
{
    const SsIrAccess *access = &tile->access;
    const SsTileAxis *along = &tile->axes[axis];
    /* A tensor with a layout cannot be reshaped freely. */
    if (access->direction != SS_LOAD || access->data->encoding || ss_tile_obstacle(tile) ||
        along->size == 1 || !ss_equals(along->stride, 0) || ss_op_integer(access->op, "isVolatile", 0))
        return FALSE;
    /* The access's own mask puts back the bounds of the axis, and a view has none. */
    return access->mask || !ss_axis_is_bounded(along);
}

static const SsExpr *has_active_lane(const SsTileAxis *axis)
{
    const SsExpr *first = axis->lower ? ss_max(axis->lower, axis->offset) : axis->offset;
    const SsExpr *is_inside = ss_less(first, ss_plus(axis->offset, axis->size));
    return axis->upper ? ss_and(is_inside, ss_less(first, axis->upper)) : is_inside;
}

static const SsType *type_of(const SsTile *tile)
{
    gint64 shape[SS_MAX_RANK];
    for (guint axis = 0; axis < tile->rank; axis++)
        shape[axis] = tile->axes[axis].size;
    return ss_type_shaped(tile->analysis->module->types, "tensor", tile->rank, shape,
                          tile->access.data->element);
}

SsTile *ss_tile_without_repeats(const SsTile *tile)
{
    SsTile *slice = ss_tile_copy(tile);
    const SsExpr *zero = ss_constant(tile->analysis->pool, 0);
    gboolean has_shrunk = FALSE;
    for (guint i = 0; i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        if (!ss_tile_repeats_along(tile, i))
            continue;
        const SsExpr *live = ss_and(slice->live, ss_unproved_part(&tile->knowledge, has_active_lane(axis)));
        if (live->is_lost)
            continue;
        slice->live = live;
        slice->axes[i] = (SsTileAxis){.size = 1, .stride = zero, .offset = zero};
        slice->broadcast.needs_mask |= ss_axis_is_bounded(axis);
        has_shrunk = TRUE;
    }
    if (has_shrunk) {
        slice->broadcast.from = type_of(slice);
        slice->broadcast.to = type_of(tile);
    }
    return slice;
}
