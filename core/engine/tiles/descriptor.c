/* Besides its contract, a descriptor has to keep what NVIDIA's GPUs were seen to need: a negative stride
 * faults, and so does a block of nothing but padding whose base is outside the tensor. A store must not
 * start before the tensor, and writes on to the next 16 bytes at a row's end. */
#include "engine/tiles/descriptor.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"
#include "engine/tiles/hoist.h"

static gboolean refuse(SsDescriptorPlan *plan, SsRemarkCode code, const SsExpr *term)
{
    plan->obstacle = (SsObstacle){code, term, FALSE};
    return FALSE;
}

static const SsExpr *some_lane_is_active(const SsTile *tile)
{
    const SsExpr *is_active = tile->live;
    for (const SsTileAxis *axis = tile->axes; axis < tile->axes + tile->rank; axis++) {
        if (axis->upper)
            is_active = ss_and(is_active, ss_less(axis->offset, axis->upper));
        if (axis->lower)
            is_active = ss_and(is_active, ss_less(axis->lower, ss_plus(axis->offset, axis->size)));
        if (axis->lower && axis->upper)
            is_active = ss_and(is_active, ss_less(axis->lower, axis->upper));
    }
    return is_active;
}

/* From here on, all that is proved holds only where the access runs. */
static gboolean run_only_with_lanes(SsDescriptorPlan *plan)
{
    SsTile *tile = plan->tile;
    const SsExpr *is_active = some_lane_is_active(tile);
    if (is_active->is_lost)
        return refuse(plan, SS_CODE_TOO_COMPLEX, NULL);
    plan->runs_if = ss_unproved_part(&tile->knowledge, is_active);
    ss_knowledge_add(&tile->knowledge, plan->runs_if);
    return TRUE;
}

/* An axis of one lane has no stride of its own, and 0 would be taken for a pitch. Its bounds are in
 * `runs_if`. */
static void drop_idle_axes(SsTile *tile)
{
    guint kept = 0;
    for (guint i = 0; i < tile->rank; i++) {
        gboolean is_idle = tile->axes[i].size == 1 && ss_equals(tile->axes[i].stride, 0);
        if (!is_idle)
            tile->axes[kept++] = tile->axes[i];
    }
    if (kept)
        tile->rank = kept;
}

/* The longest axis whose stride is 1, or failing that the last whose stride may be. -1 if there is none. */
static int contiguous_axis(SsTile *tile)
{
    int best = -1;
    for (guint axis = 0; axis < tile->rank; axis++)
        if (ss_equals(tile->axes[axis].stride, 1) &&
            (best < 0 || tile->axes[axis].size >= tile->axes[best].size))
            best = (int)axis;
    const SsExpr *one = ss_constant(tile->analysis->pool, 1);
    for (int axis = (int)tile->rank - 1; best < 0 && axis >= 0; axis--)
        if (tile->axes[axis].size > 1 && ss_tile_require(tile, ss_equal(tile->axes[axis].stride, one))) {
            tile->axes[axis].stride = one;
            best = axis;
        }
    return best;
}

static gboolean choose_order(SsDescriptorPlan *plan)
{
    SsTile *tile = plan->tile;
    SsPool *pool = tile->analysis->pool;
    if (tile->rank > SS_DESCRIPTOR_MAX_RANK)
        return refuse(plan, SS_CODE_DESCRIPTOR_RANK, ss_constant(pool, tile->rank));
    int last = contiguous_axis(tile);
    if (last < 0)
        return refuse(plan, SS_CODE_DESCRIPTOR_STRIDE, tile->rank ? tile->axes[tile->rank - 1].stride : NULL);
    gint64 row_bytes = tile->axes[last].size * tile->element_bytes;
    if (row_bytes < SS_DESCRIPTOR_ALIGNMENT)
        return refuse(plan, SS_CODE_DESCRIPTOR_NARROW, ss_constant(pool, row_bytes));
    for (guint axis = 0; axis < tile->rank; axis++) {
        if (ss_range(tile->axes[axis].stride).high < 0)
            return refuse(plan, SS_CODE_DESCRIPTOR_STRIDE, tile->axes[axis].stride);
        plan->order[axis] = axis + (axis >= (guint)last);
    }
    plan->order[tile->rank - 1] = last;
    plan->is_transposed = (guint)last + 1 != tile->rank;
    return TRUE;
}

/* Triton cannot pipeline a loop that makes a descriptor, so only the offsets may change in loops. */
static gboolean hoist_base(SsDescriptorPlan *plan)
{
    if (!plan->loop)
        return TRUE;
    guint most_axes = plan->tile->access.data->encoding ? plan->tile->rank : SS_DESCRIPTOR_MAX_RANK;
    const SsExpr *moving = ss_hoist_base(plan->tile, plan->loop, most_axes);
    if (moving)
        return refuse(plan, SS_CODE_DESCRIPTOR_IN_LOOP, moving);
    return choose_order(plan);
}

/* For an axis with no upper bound, when nothing says how far the loops move along it. */
static const SsExpr *largest_shape(const SsDescriptorPlan *plan, guint place, gint64 most_rows)
{
    const SsTile *tile = plan->tile;
    if (tile->rank > 1 && place + 1 == tile->rank)
        return tile->axes[plan->order[place - 1]].stride;
    return ss_constant(tile->analysis->pool, place + 2 == tile->rank ? most_rows : G_MAXINT32);
}

static gboolean place_axes(SsDescriptorPlan *plan, gint64 most_rows)
{
    SsTile *tile = plan->tile;
    SsSurface *surface = &plan->surface;
    *surface = (SsSurface){.base = tile->base, .rank = tile->rank};
    for (guint place = 0; place < tile->rank; place++) {
        const SsTileAxis *axis = &tile->axes[plan->order[place]];
        SsSurfaceAxis *placed = &surface->axes[place];
        if (!plan->loop || ss_is_invariant_in(axis->offset, plan->loop))
            *placed =
                ss_place_axis(tile, axis, &surface->base, SS_SURFACE_CHECKS_ALL | SS_SURFACE_NARROW_SHAPES);
        else if (!ss_place_moving_axis(tile, plan->loop, axis, largest_shape(plan, place, most_rows),
                                       &surface->base, placed))
            return refuse(plan, SS_CODE_DESCRIPTOR_IN_LOOP, axis->offset);
        if (surface->base->is_lost || placed->shape->is_lost || placed->offset->is_lost)
            return refuse(plan, SS_CODE_TOO_COMPLEX, NULL);
    }
    return TRUE;
}

SsDescriptorPlan ss_plan_descriptor(const SsTile *tile, gint64 most_rows)
{
    SsDescriptorPlan plan = {.tile = ss_tile_without_repeats(tile),
                             .loop = ss_outermost_loop(tile->access.op)};
    if (ss_op_integer(tile->access.op, "isVolatile", 0)) {
        refuse(&plan, SS_CODE_DESCRIPTOR_VOLATILE, NULL);
        return plan;
    }
    if (!run_only_with_lanes(&plan))
        return plan;
    /* A tensor with a layout cannot be reshaped freely. */
    if (!tile->access.data->encoding)
        drop_idle_axes(plan.tile);
    if (choose_order(&plan) && hoist_base(&plan))
        place_axes(&plan, most_rows);
    return plan;
}
