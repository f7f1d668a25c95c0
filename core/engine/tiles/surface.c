#include "engine/tiles/surface.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

/* An offset that may not fit is clamped to this, which leaves room for any tile. */
enum { FAR_OFFSET = 1 << 30 };

/* Whether x is one of the 32-bit values `narrow`, or less than one by a constant and still in range. */
static gboolean is_among(const SsTile *tile, SsExprs narrow, const SsExpr *x)
{
    SS_EACH (known, narrow) {
        if ((*known)->terms.length != x->terms.length || x->constant > (*known)->constant ||
            !ss_is_constant(ss_sub(x, *known)))
            continue;
        if (x == *known || ss_prove_nonnegative(&tile->knowledge, ss_plus(x, -ss_range_of_bits(32).low)))
            return TRUE;
    }
    return FALSE;
}

gboolean ss_fits_32_bits(const SsTile *tile, const SsExpr *x, gboolean decides_mask)
{
    return ss_prove_within(&tile->knowledge, x, ss_range_of_bits(32)) ||
           is_among(tile, tile->narrow_in_mask, x) ||
           (!decides_mask && is_among(tile, tile->narrow_in_address, x));
}

const SsExpr *ss_farthest_offset(const SsTile *tile, const SsExpr *offset)
{
    const SsExpr *most = offset;
    SS_EACH (term, offset->terms) {
        const SsSymbol *symbol = ss_term_atom(term) ? ss_term_atom(term)->symbol : NULL;
        if (!symbol || symbol->kind != SS_SYMBOL_COUNTER || symbol->join->kind != SS_JOIN_FOR)
            continue;
        const SsExpr *trips = ss_trip_count(tile->analysis, symbol->join->op);
        const SsExpr *rest = ss_sub(most, ss_term_expr(offset->pool, term));
        if (term->coefficient < 0)
            most = rest;
        else if (trips && !ss_find_unreachable(trips))
            most = ss_add(rest, ss_times(ss_plus(trips, -1), term->coefficient));
    }
    return most->is_lost ? offset : most;
}

const SsExpr *ss_wrapping_period(const SsExpr *offset)
{
    const SsTerm *term = offset->terms.length == 1 && !offset->constant ? offset->terms.items : NULL;
    const SsAtom *atom = term ? ss_term_atom(term) : NULL;
    return atom && atom->kind == SS_ATOM_REM ? ss_times(atom->arguments.items[1], term->coefficient) : NULL;
}

const SsExpr *ss_covering_shape(const SsTile *tile, const SsTileAxis *axis, const SsExpr *offset)
{
    const SsExpr *period = ss_wrapping_period(offset);
    const SsExpr *named = axis->stated_shape ? axis->stated_shape : period;
    if (named && !ss_find_unreachable(named) &&
        ss_prove(&tile->knowledge, ss_less_or_equal(ss_plus(offset, axis->size), named)))
        return named;
    return ss_plus(ss_farthest_offset(tile, offset), axis->size);
}

typedef struct {
    const SsTile *tile;
    const SsTileAxis *from;
    const SsExpr **base;
    const SsExpr *offset;
    const SsExpr *shape; /* NULL while there is no upper bound */
} Origin;

/* Moves the origin by `shift`, after which the tile stands at `offset`. */
static void shift_origin(Origin *origin, const SsExpr *shift, const SsExpr *offset)
{
    *origin->base = ss_tile_move(origin->tile, *origin->base, shift, origin->from->stride);
    origin->shape = origin->shape ? ss_sub(origin->shape, shift) : NULL;
    origin->offset = offset;
}

static void place_at(Origin *origin, const SsExpr *offset)
{
    shift_origin(origin, ss_sub(origin->offset, offset), offset);
}

static const SsExpr *shape_at(const Origin *origin)
{
    return origin->shape ? origin->shape : ss_covering_shape(origin->tile, origin->from, origin->offset);
}

const SsExpr *ss_widened_shape(const SsTile *tile, const SsTileAxis *axis, const SsExpr *shape)
{
    enum { NARROWEST_SURFACE_BYTES = 64 };
    gint64 least = NARROWEST_SURFACE_BYTES / tile->element_bytes;
    gboolean is_free = tile->rank > 1 && !axis->upper && ss_equals(axis->stride, 1);
    return is_free && (axis->size < least || axis->lower) ? ss_at_least(shape, least) : shape;
}

SsSurfaceAxis ss_place_axis(const SsTile *tile, const SsTileAxis *from, const SsExpr **base,
                            SsSurfaceFlags flags)
{
    gboolean is_checked = ss_axis_is_bounded(from) || (flags & SS_SURFACE_CHECKS_ALL);
    gboolean narrows_shape = (flags & SS_SURFACE_NARROW_SHAPES) != 0;
    const SsExpr *zero = ss_constant(tile->analysis->pool, 0);
    Origin origin = {tile, from, base, from->offset, from->upper};
    if (from->lower)
        place_at(&origin, ss_sub(from->offset, from->lower));
    gboolean is_bounded = ss_axis_is_bounded(from);
    gboolean offset_fits =
        tile->access.form != SS_FORM_POINTERS || ss_fits_32_bits(tile, origin.offset, is_checked);
    gboolean shape_fits = !narrows_shape || ss_fits_32_bits(tile, shape_at(&origin), TRUE);
    gboolean may_be_negative =
        is_checked && !from->lower && !ss_prove_nonnegative(&tile->knowledge, origin.offset);
    if (!is_bounded && (!offset_fits || !shape_fits || may_be_negative)) {
        place_at(&origin, zero);
    } else if (!offset_fits || !shape_fits) {
        place_at(&origin, ss_at_least(ss_at_most(origin.offset, FAR_OFFSET), from->lower ? -FAR_OFFSET : 0));
    } else if (may_be_negative) {
        shift_origin(&origin, ss_at_most(origin.offset, 0), ss_at_least(origin.offset, 0));
    }
    const SsExpr *shape = shape_at(&origin);
    if (narrows_shape && !ss_fits_32_bits(tile, shape, TRUE))
        shape = ss_at_least(ss_at_most(shape, G_MAXINT32), 0);
    /* A shape that the kernel has a name for stays as it is: below zero it is as empty as zero is. */
    else if (is_checked && !ss_as(shape, SS_ATOM_SYMBOL) && !ss_prove_nonnegative(&tile->knowledge, shape))
        shape = ss_at_least(shape, 0);
    if (is_checked)
        shape = ss_widened_shape(tile, from, shape);
    return (SsSurfaceAxis){from->size, shape, from->stride, origin.offset, is_checked};
}

/* Not the contiguous axis if there is another: the hardware has real memory left of column 0. */
static guint axis_to_switch_off(const SsTile *tile)
{
    guint best = 0;
    int best_score = -1;
    for (guint i = 0; i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        int score = 4 * !ss_equals(axis->stride, 1) + 2 * (axis->size > 1) + ss_axis_is_bounded(axis);
        best = score > best_score ? i : best;
        best_score = MAX(score, best_score);
    }
    return best;
}

SsSurface ss_surface_of(const SsTile *tile, const SsExpr *live, SsSurfaceFlags flags)
{
    SsSurface surface = {.base = tile->base, .rank = tile->rank};
    guint switched = ss_equals(live, TRUE) ? tile->rank : axis_to_switch_off(tile);
    for (guint i = 0; i < tile->rank; i++) {
        SsSurfaceAxis *axis = &surface.axes[i];
        *axis = ss_place_axis(tile, &tile->axes[i], &surface.base,
                              i == switched ? flags | SS_SURFACE_CHECKS_ALL : flags);
        if (i == switched)
            axis->offset = ss_select(live, axis->offset, ss_constant(live->pool, -axis->size));
    }
    return surface;
}
