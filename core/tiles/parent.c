/* Any offset gives a true tile, so long as base and bounds move with it. These choices only aim at the one
 * that the kernel's author had in mind: what the mask takes from a bound and the address adds is the offset.
 */
#include "tiles/planner.h"

#include "analysis/algebra.h"
#include "analysis/operators.h"

static gboolean is_kernel_argument(const SsAtom *atom)
{
    return atom->symbol && atom->symbol->kind == SS_SYMBOL_VALUE && ss_op_is_function(atom->symbol->value->op);
}

static gboolean differs_between_tiles(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    return atom->symbol && !is_kernel_argument(atom);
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

static void move_into_offset(SsTile *tile, SsTileAxis *axis, const SsExpr *amount)
{
    gboolean moves_address = tile->base && axis->stride && !ss_equals(axis->stride, 0);
    const SsExpr *bytes = moves_address ? ss_times(ss_mul(amount, axis->stride), tile->element_bytes) : NULL;
    if (bytes ? !holds_part(tile->base, bytes) : !ss_find_atom(amount, differs_between_tiles, NULL))
        return;
    tile->base = bytes ? ss_sub(tile->base, bytes) : tile->base;
    axis->offset = ss_add(axis->offset, amount);
}

static void take_from_bound(SsTile *tile, SsTileAxis *axis, const SsExpr *bound, gboolean is_upper)
{
    const SsExpr *excess = ss_times(ss_add(bound, axis->offset), -1);
    SS_EACH (term, excess->terms)
        if (!is_upper || term->coefficient > 0)
            move_into_offset(tile, axis, ss_term_expr(bound->pool, term));
    const SsExpr *rest = ss_add(bound, axis->offset);
    if (!is_upper || (rest->terms.length && rest->constant < 0))
        move_into_offset(tile, axis, ss_constant(bound->pool, -rest->constant));
}

/* Under a constant stride, any term could be an offset. The likely ones count tiles or iterations. */
static gboolean looks_like_offset(const SsTileAxis *axis, const SsExpr *amount)
{
    if (!amount->terms.length)
        return FALSE;
    const SsTerm *term = amount->terms.items;
    SS_EACH (atom, term->monomial->atoms)
        if (is_kernel_argument(*atom))
            return FALSE;
    return ss_find_atom(amount, differs_between_tiles, NULL) &&
           (term->coefficient % axis->size == 0 || ss_as(amount, SS_ATOM_REM) ||
            (ss_equals(axis->stride, 1) && ss_find_atom(amount, differs_between_iterations, NULL)));
}

static void take_from_address(SsTile *tile, SsTileAxis *axis)
{
    if (!tile->base || !axis->stride || ss_equals(axis->stride, 0))
        return;
    SsPool *pool = tile->base->pool;
    const SsExpr *bytes = ss_times(axis->stride, tile->element_bytes);
    const SsExpr *lead = bytes->terms.length ? ss_term_expr(pool, &bytes->terms.items[bytes->terms.length - 1]) : bytes;
    const SsExpr *offset = ss_pointer_offset(tile->base);
    SS_EACH (term, offset->terms) {
        const SsExpr *amount = ss_divide_by_term(ss_term_expr(pool, term), lead);
        if (amount && (bytes->terms.length || looks_like_offset(axis, amount)))
            move_into_offset(tile, axis, amount);
    }
}

/* Run-time strides are the surest evidence, and then the larger constant ones. */
static guint64 weight_of(const SsTileAxis *axis)
{
    return !axis->stride                  ? 0
           : ss_is_constant(axis->stride) ? (guint64)ABS(axis->stride->constant)
                                          : (guint64)G_MAXINT64 + axis->stride->size;
}

static const SsExpr *tightest(SsExprs bounds, const SsExpr *offset,
                              const SsExpr *(*pick)(const SsExpr *, const SsExpr *))
{
    const SsExpr *found = NULL;
    SS_EACH (bound, bounds)
        found = found ? pick(found, ss_add(*bound, offset)) : ss_add(*bound, offset);
    return found;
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
                take_from_bound(tile, axis, *lower, FALSE);
            SS_EACH (upper, bounds->uppers)
                take_from_bound(tile, axis, *upper, TRUE);
        }
        axis->lower = tightest(bounds->lowers, axis->offset, ss_max);
        axis->upper = tightest(bounds->uppers, axis->offset, ss_min);
    }
    for (guint i = 0; i < tile->rank; i++)
        if (!ss_axis_is_bounded(&tile->axes[order[i]]))
            take_from_address(tile, &tile->axes[order[i]]);
}
