#include "engine/tiles/hoist.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"
#include "engine/tiles/descriptor.h"

/* The product of the atoms that change in `loop`, from the first term that has some; or NULL. */
static const SsExpr *first_moving_factor(const SsExpr *expr, const SsIrOp *loop)
{
    SS_EACH (term, expr->terms) {
        const SsExpr *factor = ss_constant(expr->pool, 1);
        SS_EACH (atom, term->monomial->atoms)
            if (!ss_is_invariant_in((*atom)->alone, loop))
                factor = ss_mul(factor, (*atom)->alone);
        if (!ss_is_constant(factor))
            return factor;
    }
    return NULL;
}

/* What `factor` is multiplied by, in the terms of `expr` where nothing else changes in `loop`. */
static const SsExpr *multiplier_of(const SsExpr *expr, const SsExpr *factor, const SsIrOp *loop)
{
    const SsExpr *share = ss_share_of(expr, factor);
    const SsExpr *multiplier = ss_constant(expr->pool, share->constant);
    SS_EACH (term, share->terms)
        if (ss_is_invariant_in(ss_term_expr(expr->pool, term), loop))
            multiplier = ss_add(multiplier, ss_term_expr(expr->pool, term));
    return multiplier;
}

/* A bound would have to move along with the offset, so only an axis without one can take more. A step that is
 * longer than the block would make a contiguous axis outgrow its pitch. */
static gboolean add_to_offset(SsTile *tile, const SsExpr *count, const SsExpr *step)
{
    for (SsTileAxis *axis = tile->axes; axis < tile->axes + tile->rank; axis++) {
        gboolean is_one_term = axis->stride->terms.length + (axis->stride->constant != 0) == 1;
        const SsExpr *lanes = is_one_term ? ss_divide_by_term(step, axis->stride) : NULL;
        if (!lanes || ss_axis_is_bounded(axis))
            continue;
        gboolean is_column = tile->rank > 1 && ss_equals(axis->stride, 1);
        if (is_column && !(ss_is_constant(lanes) && ABS(lanes->constant) <= axis->size))
            continue;
        axis->offset = ss_add(axis->offset, ss_mul(count, lanes));
        axis->stated_shape = NULL;
        return TRUE;
    }
    return FALSE;
}

static void add_leading_axis(SsTile *tile, const SsExpr *count, const SsExpr *step)
{
    /* A stride may not be negative, so the offset is. */
    gint64 leading = step->terms.length ? step->terms.items[0].coefficient : step->constant;
    gint64 sign = leading < 0 ? -1 : 1;
    memmove(tile->axes + 1, tile->axes, tile->rank++ * sizeof *tile->axes);
    tile->axes[0] = (SsTileAxis){.size = 1, .stride = ss_times(step, sign), .offset = ss_times(count, sign)};
}

static const SsExpr *moving_field(const SsTile *tile, const SsIrOp *loop)
{
    for (const SsTileAxis *axis = tile->axes; axis < tile->axes + tile->rank; axis++) {
        const SsExpr *fields[] = {axis->stride, axis->lower, axis->upper};
        for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
            if (fields[i] && !ss_is_invariant_in(fields[i], loop))
                return fields[i];
    }
    const SsExpr *pointer = ss_pointer_atom(tile->base)->alone;
    return ss_is_invariant_in(pointer, loop) ? NULL : pointer;
}

const SsExpr *ss_hoist_base(SsTile *tile, const SsIrOp *loop, guint most_axes)
{
    const SsExpr *field = moving_field(tile, loop);
    if (field)
        return field;
    for (SsTileAxis *axis = tile->axes; axis < tile->axes + tile->rank; axis++)
        if (axis->stated_shape && !ss_is_invariant_in(axis->stated_shape, loop))
            axis->stated_shape = NULL;
    for (const SsExpr *count = NULL; (count = first_moving_factor(tile->base, loop));) {
        const SsExpr *step_bytes = multiplier_of(tile->base, count, loop);
        const SsExpr *step = ss_divide_content(step_bytes, tile->element_bytes);
        if (!step)
            return count;
        if (!add_to_offset(tile, count, step)) {
            gboolean is_misaligned = ss_is_constant(step) && step_bytes->constant % SS_DESCRIPTOR_ALIGNMENT;
            if (tile->rank >= most_axes || is_misaligned)
                return count;
            add_leading_axis(tile, count, step);
        }
        tile->base = ss_sub(tile->base, ss_mul(count, step_bytes));
    }
    return NULL;
}

/* The lower bound, or else a place that the tile is never left of, as far as can be told. */
static const SsExpr *choose_origin(const SsTile *tile, const SsIrOp *loop, const SsTileAxis *axis)
{
    const SsExpr *zero = ss_constant(tile->analysis->pool, 0);
    if (axis->lower)
        return axis->lower;
    if (ss_prove_nonnegative(&tile->knowledge, axis->offset) && ss_fits_32_bits(tile, axis->offset, TRUE))
        return zero;
    const SsExpr *least = ss_times(ss_farthest_offset(tile, ss_times(axis->offset, -1)), -1);
    return ss_is_invariant_in(least, loop) ? least : zero;
}

static const SsExpr *choose_shape(const SsTile *tile, const SsIrOp *loop, const SsTileAxis *axis,
                                  const SsExpr *origin, const SsExpr *largest)
{
    if (axis->upper)
        return ss_sub(axis->upper, origin);
    const SsExpr *covering = ss_covering_shape(tile, axis, ss_sub(axis->offset, origin));
    return ss_is_invariant_in(covering, loop) ? ss_widened_shape(tile, axis, covering) : largest;
}

gboolean ss_place_moving_axis(SsTile *tile, const SsIrOp *loop, const SsTileAxis *axis, const SsExpr *largest,
                              const SsExpr **base, SsSurfaceAxis *placed)
{
    const SsExpr *origin = choose_origin(tile, loop, axis);
    const SsExpr *offset = ss_sub(axis->offset, origin);
    const SsExpr *end = ss_plus(offset, axis->size);
    const SsExpr *shape = choose_shape(tile, loop, axis, origin, largest);
    const SsExpr *needed = ss_constant(tile->analysis->pool, TRUE);
    if (!axis->lower)
        needed = ss_nonnegative(offset);
    if (!axis->upper && shape == largest)
        needed = ss_and(needed, ss_less_or_equal(end, shape));
    /* With an active lane, the offset lies between minus the block's size and the shape, so it fits too. */
    if (!ss_fits_32_bits(tile, shape, TRUE)) {
        shape = ss_at_most(shape, G_MAXINT32);
        needed = ss_and(needed, ss_less_or_equal(end, ss_constant(shape->pool, G_MAXINT32)));
    }
    *base = ss_tile_move(tile, *base, origin, axis->stride);
    *placed = (SsSurfaceAxis){axis->size, shape, axis->stride, offset, TRUE};
    return ss_tile_require(tile, needed);
}
