/* Solves a mask for each index. A mask is a box if it is a lower and an upper bound on each. Every part of it
 * has an excuse: a scalar condition under which it need not hold, as flag is in `flag | (i < n)`. */
#include "engine/tiles/planner.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

static gboolean solve(SsPlanner *planner, const SsExpr *condition, const SsExpr *excuse);

/* floor(x / divisor) wherever that is positive, and not positive elsewhere. */
static const SsExpr *positive_quotient(const SsKnowledge *knowledge, const SsExpr *x, const SsExpr *divisor)
{
    if (ss_equals(divisor, 1))
        return x;
    /* What is taken away stays outside the quotient, where the parent's offset is looked for. */
    const SsExpr *taken = ss_constant(x->pool, 0);
    SS_EACH (term, x->terms) {
        const SsExpr *share = ss_divide_by_term(ss_term_expr(x->pool, term), divisor);
        if (share && ss_prove_nonnegative(knowledge, ss_times(share, -1)))
            taken = ss_add(taken, share);
    }
    return ss_add(taken, ss_div(ss_sub(x, ss_mul(taken, divisor)), divisor));
}

/* For x >= 0, where x depends on one axis. */
static gboolean add_bound(SsPlanner *planner, const SsExpr *x, const SsExpr *excuse)
{
    SsTile *tile = planner->tile;
    guint axis = __builtin_ctz(x->axes);
    const SsExpr *slope = ss_stride(x, axis);
    const SsExpr *start = ss_uniform_part(x);
    gboolean is_upper = ss_is_constant(slope) ? slope->constant < 0 : slope->terms.items[0].coefficient < 0;
    const SsExpr *step = is_upper ? ss_times(slope, -1) : slope;
    if (!ss_tile_require(tile, ss_nonnegative(ss_plus(step, -1))))
        return FALSE;
    const SsExpr *room = is_upper ? ss_add(start, step) : ss_sub(ss_plus(step, -1), start);
    const SsExpr *bound = positive_quotient(&tile->knowledge, room, step);
    bound = ss_select(excuse, ss_constant(x->pool, is_upper ? tile->axes[axis].size : 0), bound);
    SsExprs *bounds = is_upper ? &planner->bounds[axis].uppers : &planner->bounds[axis].lowers;
    SS_APPEND(tile->analysis->arena, *bounds, bound);
    return TRUE;
}

/* A bound on a flat index, 32*i0 + i1 < n, bounds i0 alone if it cuts between two rows. */
static gboolean add_flat_bound(SsPlanner *planner, const SsExpr *x, const SsExpr *excuse)
{
    SsTile *tile = planner->tile;
    const SsExpr *lanes = ss_lane_part(x);
    const SsTerm *outer = lanes->terms.items;
    SS_EACH (term, lanes->terms) {
        if (!ss_term_atom(term))
            return FALSE;
        outer = ABS(term->coefficient) > ABS(outer->coefficient) ? term : outer;
    }
    gint64 row = ABS(outer->coefficient);
    const SsExpr *inner = ss_sub(lanes, ss_term_expr(x->pool, outer));
    SsRange within = ss_range(inner);
    if (within.low == G_MININT64 || within.high == G_MAXINT64 || within.high - within.low >= row)
        return FALSE;
    const SsExpr *row_start = ss_plus(ss_uniform_part(x), within.low);
    const SsExpr *all_lanes = ss_nonnegative(ss_plus(ss_uniform_part(x), ss_range(lanes).low));
    const SsExpr *between_rows = ss_or(ss_multiple_of(row_start, row),
                                       ss_multiple_of(ss_plus(row_start, within.high - within.low + 1), row));
    const SsExpr *guard = tile->guard;
    if (!ss_tile_require(tile, ss_or(between_rows, all_lanes)))
        return FALSE;
    if (tile->guard != guard)
        SS_APPEND(tile->analysis->arena, tile->guarded,
                  ((SsObstacle){SS_CODE_MASK_ENDS_IN_ROW, ss_nonnegative(x), TRUE}));
    return add_bound(planner, ss_plus(ss_sub(x, inner), within.high), excuse);
}

static gboolean solve_comparison(SsPlanner *planner, const SsExpr *x, const SsExpr *excuse)
{
    if (!ss_is_affine(x))
        return FALSE;
    return ss_has_several_axes(x) ? add_flat_bound(planner, x, excuse) : add_bound(planner, x, excuse);
}

/* i < a || i < b is i < max(a, b). NULL if the two differ in more than that. */
static const SsExpr *unite(const SsExpr *a, const SsExpr *b)
{
    const SsAtom *first = ss_as(a, SS_ATOM_NONNEGATIVE);
    const SsAtom *second = ss_as(b, SS_ATOM_NONNEGATIVE);
    if (!first || !second)
        return NULL;
    const SsExpr *x = first->arguments.items[0];
    const SsExpr *y = second->arguments.items[0];
    const SsExpr *shared = ss_common_terms(SS_EXPRS(x, y));
    if (ss_sub(x, shared)->axes || ss_sub(y, shared)->axes)
        return NULL;
    return ss_nonnegative(ss_add(shared, ss_max(ss_sub(x, shared), ss_sub(y, shared))));
}

static gboolean solve_union(SsPlanner *planner, const SsAtom *either, const SsExpr *excuse)
{
    const SsExpr *varying = NULL;
    SS_EACH (part, either->arguments) {
        if (ss_prove(&planner->tile->knowledge, ss_not(*part)))
            continue;
        if (!(*part)->axes)
            excuse = ss_or(excuse, *part);
        else if (!(varying = varying ? unite(varying, *part) : *part))
            return FALSE;
    }
    return solve(planner, varying ? varying : ss_constant(excuse->pool, FALSE), excuse);
}

static gboolean solve_inequality(SsPlanner *planner, const SsExpr *x, const SsExpr *excuse)
{
    for (int sign = -1; sign <= 1; sign += 2)
        if (ss_prove_nonnegative(&planner->tile->knowledge, ss_times(x, sign)))
            return solve(planner, ss_nonnegative(ss_plus(ss_times(x, sign), -1)), excuse);
    return FALSE;
}

static gboolean solve(SsPlanner *planner, const SsExpr *condition, const SsExpr *excuse)
{
    SsTile *tile = planner->tile;
    if (!condition->axes) {
        tile->live = ss_and(tile->live, ss_unproved_part(&tile->knowledge, ss_or(excuse, condition)));
        return !condition->is_lost;
    }
    const SsAtom *atom = ss_as_atom(condition);
    const SsExpr *x = atom && ss_atom_is_boolean(atom) ? atom->arguments.items[0] : NULL;
    switch (x ? atom->kind : SS_ATOM_SYMBOL) {
    case SS_ATOM_NONNEGATIVE:
        return solve_comparison(planner, x, excuse);
    case SS_ATOM_ZERO:
        return !ss_has_several_axes(x) && solve_comparison(planner, x, excuse) &&
               solve_comparison(planner, ss_times(x, -1), excuse);
    case SS_ATOM_NONZERO:
        return solve_inequality(planner, x, excuse);
    case SS_ATOM_OR:
        return solve_union(planner, atom, excuse);
    case SS_ATOM_AND:
        SS_EACH (part, atom->arguments)
            if (!solve(planner, *part, excuse))
                return FALSE;
        return TRUE;
    default:
        return FALSE;
    }
}

static gboolean is_plain_bound(const SsExpr *conjunct)
{
    const SsAtom *comparison = ss_as(conjunct, SS_ATOM_NONNEGATIVE);
    return !ss_has_several_axes(conjunct) &&
           (!conjunct->axes || (comparison && ss_is_affine(comparison->arguments.items[0])));
}

/* Plain bounds come first and are kept even where they are proved, since they name the parent's shape. They
 * may make the other parts needless. */
void ss_solve_box(SsPlanner *planner)
{
    SsTile *tile = planner->tile;
    const SsExpr *never = ss_constant(planner->mask->pool, FALSE);
    SsExprs conjuncts = ss_conjuncts(planner->mask);
    SsKnowledge within = ss_knowledge_copy(&tile->knowledge, never->pool);
    for (int plain = TRUE; plain >= FALSE; plain--)
        SS_EACH (conjunct, conjuncts) {
            if (is_plain_bound(*conjunct) != plain)
                continue;
            const SsExpr *rest = plain ? *conjunct : ss_simplify_lanes(&within, *conjunct);
            if (!solve(planner, rest, never) && !tile->mask_obstacle.code)
                tile->mask_obstacle = ss_mask_obstacle(rest);
            if (plain)
                ss_knowledge_add(&within, *conjunct);
        }
}
