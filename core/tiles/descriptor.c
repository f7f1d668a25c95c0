#include "tiles/descriptor.h"

#include "analysis/algebra.h"
#include "analysis/bounds.h"
#include "analysis/operators.h"

enum { MAX_RANK = 5 };

static gboolean refuse(SsDescriptorPlan *plan, const char *code, const SsExpr *term)
{
    plan->obstacle = (SsObstacle){code, term, FALSE};
    return FALSE;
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
    if (tile->rank > MAX_RANK)
        return refuse(plan, "descriptor-rank", ss_constant(pool, tile->rank));
    int last = contiguous_axis(tile);
    if (last < 0)
        return refuse(plan, "descriptor-stride", tile->rank ? tile->axes[tile->rank - 1].stride : NULL);
    gint64 row_bytes = tile->axes[last].size * tile->element_bytes;
    if (row_bytes < SS_DESCRIPTOR_ALIGNMENT)
        return refuse(plan, "descriptor-narrow", ss_constant(pool, row_bytes));
    for (guint axis = 0; axis < tile->rank; axis++) {
        if (ss_range(tile->axes[axis].stride).high < 0)
            return refuse(plan, "descriptor-stride", tile->axes[axis].stride);
        plan->order[axis] = axis + 1 == tile->rank ? (guint)last : axis + (axis >= (guint)last);
    }
    plan->is_transposed = (guint)last + 1 != tile->rank;
    return TRUE;
}

static gboolean require_aligned(SsDescriptorPlan *plan, const SsExpr *x, guint unit, gboolean is_made_with_it)
{
    const SsExpr *condition = ss_multiple_of(ss_times(x, unit), SS_DESCRIPTOR_ALIGNMENT);
    if (is_made_with_it)
        plan->contract = ss_and(plan->contract, condition);
    return ss_tile_require(plan->tile, condition) || refuse(plan, "descriptor-misaligned", x);
}

/* A store writes on to the next 16 bytes at a row's end, and cannot start before the tensor. */
static gboolean require_exact_store(SsDescriptorPlan *plan)
{
    const SsSurface *surface = &plan->surface;
    const SsSurfaceAxis *row = &surface->axes[surface->rank - 1];
    const SsExpr *ends_evenly =
        ss_multiple_of(ss_times(row->shape, plan->tile->element_bytes), SS_DESCRIPTOR_ALIGNMENT);
    if (!ss_tile_require(plan->tile,
                         ss_or(ends_evenly, ss_less_or_equal(ss_plus(row->offset, row->size), row->shape))))
        return refuse(plan, "descriptor-misaligned", row->shape);
    for (guint axis = 0; axis < surface->rank; axis++)
        if (!ss_tile_require(plan->tile, ss_nonnegative(surface->axes[axis].offset)))
            return refuse(plan, "descriptor-store-outside", surface->axes[axis].offset);
    return TRUE;
}

static gboolean require_contract(SsDescriptorPlan *plan)
{
    const SsSurface *surface = &plan->surface;
    guint bytes = plan->tile->element_bytes;
    gboolean holds = require_aligned(plan, surface->base, 1, TRUE);
    for (guint axis = 0; holds && axis + 1 < surface->rank; axis++)
        holds = require_aligned(plan, surface->axes[axis].stride, bytes, TRUE);
    return holds && require_aligned(plan, surface->axes[surface->rank - 1].offset, bytes, FALSE) &&
           (plan->tile->access.direction == SS_LOAD || require_exact_store(plan));
}

/* A shape must be positive, so an empty tensor gets one element and the access is switched off instead. */
static void keep_shapes_positive(SsDescriptorPlan *plan)
{
    const SsTile *tile = plan->tile;
    SsSurface *surface = &plan->surface;
    const SsExpr *has_lanes = tile->live;
    for (guint axis = 0; axis < surface->rank; axis++) {
        const SsExpr *shape = surface->axes[axis].shape;
        has_lanes = ss_and(has_lanes, ss_nonnegative(ss_plus(shape, -1)));
        const SsAtom *clamp = ss_as(shape, SS_ATOM_MAX);
        surface->axes[axis].shape = ss_at_least(
            clamp && ss_equals(clamp->arguments.items[1], 0) ? clamp->arguments.items[0] : shape, 1);
    }
    has_lanes = ss_unproved_part(&tile->knowledge, has_lanes);
    SsSurfaceAxis *first = &surface->axes[0];
    if (tile->access.direction == SS_LOAD)
        first->offset = ss_select(has_lanes, first->offset, ss_constant(has_lanes->pool, -first->size));
    else
        plan->runs_if = has_lanes;
}

SsDescriptorPlan ss_plan_descriptor(const SsTile *tile)
{
    const SsExpr *always = ss_constant(tile->analysis->pool, TRUE);
    SsDescriptorPlan plan = {.tile = ss_tile_copy(tile), .contract = always, .runs_if = always};
    if (ss_op_integer(tile->access.op, "isVolatile", 0))
        refuse(&plan, "descriptor-volatile", NULL);
    if (plan.obstacle.code || !choose_order(&plan))
        return plan;
    plan.guard_of_strides = plan.tile->guard;
    SsSurface upright = ss_surface_of(plan.tile, always, SS_SURFACE_CHECKS_ALL | SS_SURFACE_NARROW_SHAPES);
    plan.surface = upright;
    for (guint axis = 0; axis < upright.rank; axis++)
        plan.surface.axes[axis] = upright.axes[plan.order[axis]];
    if (require_contract(&plan))
        keep_shapes_positive(&plan);
    return plan;
}
