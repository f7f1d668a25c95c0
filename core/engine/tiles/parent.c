/* Any offset gives a true tile, so long as base and bounds move with it. These choices only aim at the one
 * that the kernel's author had in mind: what the mask takes from a bound and the address adds is the offset.
 */
#include "engine/tiles/planner.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"
#include "engine/tiles/surface.h"

static gboolean differs_between_tiles(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    return atom->symbol && !ss_is_scalar_argument(atom, NULL);
}

static gboolean differs_between_iterations(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    return atom->symbol && atom->symbol->join && atom->symbol->join->is_loop;
}

static gboolean is_nearer_zero(gint64 held, gint64 taken)
{
    return taken == 0 || ABS((__int128)held - taken) < ABS((__int128)held);
}

/* Whether taking `part` out of `whole` shortens it in every term. */
static gboolean holds_part(const SsExpr *whole, const SsExpr *part)
{
    SS_EACH (term, part->terms)
        if (!is_nearer_zero(ss_coefficient_of(whole, term->monomial), term->coefficient))
            return FALSE;
    return !part->is_lost && is_nearer_zero(whole->constant, part->constant);
}

static void move_into_offset(SsPlanner *planner, guint axis, const SsExpr *amount)
{
    SsTile *tile = planner->tile;
    const SsExpr *stride = planner->byte_strides[axis];
    const SsExpr *bytes = tile->base && stride && !ss_equals(stride, 0) ? ss_mul(amount, stride) : NULL;
    if (bytes ? !holds_part(tile->base, bytes) : !ss_find_atom(amount, differs_between_tiles, NULL))
        return;
    tile->base = bytes ? ss_sub(tile->base, bytes) : tile->base;
    tile->axes[axis].offset = ss_add(tile->axes[axis].offset, amount);
}

static void take_from_bound(SsPlanner *planner, guint axis, const SsExpr *bound, gboolean is_upper)
{
    const SsExpr *const *offset = &planner->tile->axes[axis].offset;
    const SsExpr *excess = ss_times(ss_add(bound, *offset), -1);
    SS_EACH (term, excess->terms)
        if (!is_upper || term->coefficient > 0)
            move_into_offset(planner, axis, ss_term_expr(bound->pool, term));
    const SsExpr *rest = ss_add(bound, *offset);
    if (!is_upper || (rest->terms.length && rest->constant < 0))
        move_into_offset(planner, axis, ss_constant(bound->pool, -rest->constant));
}

/* In 1024*(pid - 2), the constant that the base is left with belongs to the offset. */
static void take_negative_constant(SsPlanner *planner, guint axis)
{
    const SsTile *tile = planner->tile;
    const SsExpr *stride = planner->byte_strides[axis];
    if (!tile->base || tile->base->constant >= 0 || !stride || !ss_is_constant(stride) ||
        stride->constant <= 0)
        return;
    gint64 amount = tile->base->constant / stride->constant;
    if (ss_prove_nonnegative(&tile->knowledge, ss_plus(tile->axes[axis].offset, amount)))
        move_into_offset(planner, axis, ss_constant(stride->pool, amount));
}

static gboolean spans_another_axis(const SsTile *tile, const SsTileAxis *axis, gint64 amount)
{
    for (const SsTileAxis *other = tile->axes; other < tile->axes + tile->rank; other++)
        if (other->stride && ss_is_constant(other->stride) &&
            ABS(other->stride->constant) > ABS(axis->stride->constant) &&
            ABS(amount) >= ABS(other->stride->constant / axis->stride->constant))
            return TRUE;
    return FALSE;
}

/* Under a constant stride, any term could be an offset. The likely ones count tiles or iterations. */
static gboolean looks_like_offset(const SsTile *tile, const SsTileAxis *axis, const SsExpr *amount)
{
    if (!amount->terms.length || spans_another_axis(tile, axis, amount->terms.items[0].coefficient))
        return FALSE;
    const SsTerm *term = amount->terms.items;
    SS_EACH (atom, term->monomial->atoms)
        if (ss_is_scalar_argument(*atom, NULL))
            return FALSE;
    return ss_find_atom(amount, differs_between_tiles, NULL) &&
           (term->coefficient % axis->size == 0 ||
            (ss_term_atom(term) && ss_term_atom(term)->kind == SS_ATOM_REM) ||
            (ss_equals(axis->stride, 1) && ss_find_atom(amount, differs_between_iterations, NULL)));
}

static void take_from_address(SsPlanner *planner, guint axis)
{
    const SsTile *tile = planner->tile;
    const SsExpr *bytes = planner->byte_strides[axis];
    if (!tile->base || !bytes || ss_equals(bytes, 0))
        return;
    SsPool *pool = bytes->pool;
    const SsExpr *lead =
        bytes->terms.length ? ss_term_expr(pool, &bytes->terms.items[bytes->terms.length - 1]) : bytes;
    const SsExpr *offset = ss_pointer_offset(tile->base);
    SS_EACH (term, offset->terms) {
        const SsExpr *amount = ss_divide_by_term(ss_term_expr(pool, term), lead);
        if (amount && (bytes->terms.length || looks_like_offset(tile, &tile->axes[axis], amount)))
            move_into_offset(planner, axis, amount);
    }
}

/* Run-time strides are the surest evidence, and then the larger constant ones. */
static guint64 weight_of(const SsTileAxis *axis)
{
    if (!axis->stride)
        return 0;
    if (ss_is_constant(axis->stride))
        return ABS(axis->stride->constant);
    return (guint64)G_MAXINT64 + axis->stride->size;
}

static const SsExpr *tightest(SsExprs bounds, const SsExpr *offset,
                              const SsExpr *(*pick)(const SsExpr *, const SsExpr *))
{
    const SsExpr *found = NULL;
    SS_EACH (bound, bounds)
        found = found ? pick(found, ss_add(*bound, offset)) : ss_add(*bound, offset);
    return found;
}

static gboolean has_rows(const SsTile *tile, const SsTileAxis *column)
{
    for (const SsTileAxis *other = tile->axes; other < tile->axes + tile->rank; other++)
        if (other != column && other->size > 1 && other->stride && !ss_equals(other->stride, 0))
            return TRUE;
    return FALSE;
}

/* A column x % W under the mask x < N lies in a row of W elements, and N is no width. Where the active lanes
 * are proved to stay in that row, it becomes the parent's, and W is one more bound that changes nothing. */
static void take_wrapped_column(SsPlanner *planner, guint axis)
{
    const SsTile *tile = planner->tile;
    const SsTileAxis *column = &tile->axes[axis];
    if (!has_rows(tile, column) || !tile->base || !column->stride || !ss_equals(column->stride, 1) ||
        !ss_equals(column->offset, 0))
        return;
    SsPool *pool = tile->analysis->pool;
    SsExprs *uppers = &planner->bounds[axis].uppers;
    const SsExpr *active = ss_constant(pool, column->size);
    SS_EACH (upper, *uppers)
        active = ss_min(active, *upper);
    SS_EACH (term, tile->base->terms) {
        const SsExpr *start = ss_divide_content(ss_term_expr(pool, term), tile->element_bytes);
        gboolean moves_by_columns = start && ss_content(start) <= column->size &&
                                    !spans_another_axis(tile, column, ss_content(start));
        const SsExpr *period = moves_by_columns ? ss_wrapping_period(start) : NULL;
        if (period && ss_prove_nonnegative(&tile->knowledge, start) &&
            ss_prove(&tile->knowledge, ss_less_or_equal(ss_add(start, active), period))) {
            move_into_offset(planner, axis, start);
            SS_APPEND(tile->analysis->arena, *uppers, ss_sub(period, start));
            return;
        }
    }
}

void ss_recover_parent(SsPlanner *planner)
{
    SsTile *tile = planner->tile;
    guint order[SS_MAX_RANK];
    for (guint axis = 0; axis < tile->rank; axis++) {
        guint place = axis;
        for (; place > 0 && weight_of(&tile->axes[order[place - 1]]) < weight_of(&tile->axes[axis]); place--)
            order[place] = order[place - 1];
        order[place] = axis;
        tile->axes[axis].offset = ss_constant(tile->analysis->pool, 0);
    }
    for (guint i = 0; i < tile->rank; i++) {
        SsTileAxis *axis = &tile->axes[order[i]];
        const SsBounds *bounds = &planner->bounds[order[i]];
        if (planner->address) {
            SS_EACH (lower, bounds->lowers)
                take_from_bound(planner, order[i], *lower, FALSE);
            SS_EACH (upper, bounds->uppers)
                take_from_bound(planner, order[i], *upper, TRUE);
            if (bounds->uppers.length && !bounds->lowers.length) {
                take_negative_constant(planner, order[i]);
                take_wrapped_column(planner, order[i]);
            }
        }
        axis->lower = tightest(bounds->lowers, axis->offset, ss_max);
        axis->upper = tightest(bounds->uppers, axis->offset, ss_min);
    }
    for (guint i = 0; i < tile->rank; i++)
        if (!ss_axis_is_bounded(&tile->axes[order[i]]))
            take_from_address(planner, order[i]);
}
