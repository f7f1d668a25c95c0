/* Making indices linear: by splitting an axis, or by a guard against the tiles that wrap, clamp or step. */
#include "engine/tiles/planner.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

/* A wrap this wide is taken never to happen, not just never within a tile. */
enum { WIDE_WRAP_BITS = 31 };

/* 0 unless the atom repeats or steps with a constant period. */
static gint64 period_of(const SsAtom *atom)
{
    if (ss_atom_is_wrap(atom))
        return G_GINT64_CONSTANT(1) << atom->number;
    const SsExpr *divisor = ss_atom_is_division(atom) ? atom->arguments.items[1] : NULL;
    return divisor && ss_is_constant(divisor) ? divisor->constant : 0;
}

typedef struct {
    const SsTile *tile;
    guint axis;
    gint64 inner;
} Cut;

static gboolean finds_cut(const SsAtom *atom, const void *data)
{
    Cut *cut = (Cut *)data;
    gint64 period = period_of(atom);
    for (cut->axis = 0; period > 0 && cut->axis < cut->tile->rank; cut->axis++) {
        const SsExpr *stride = ss_stride(atom->arguments.items[0], cut->axis);
        if (!stride || !ss_is_constant(stride) || stride->constant == 0 || period % stride->constant)
            continue;
        gint64 size = cut->tile->axes[cut->axis].size;
        cut->inner = ABS(period / stride->constant);
        if (cut->inner > 1 && cut->inner < size && size % cut->inner == 0)
            return TRUE;
    }
    return FALSE;
}

gboolean ss_split_would_remove(const SsTile *tile, const SsAtom *atom)
{
    return finds_cut(atom, &(Cut){tile, 0, 0});
}

static void make_cut(SsPlanner *planner, Cut cut)
{
    SsTile *tile = planner->tile;
    SsPool *pool = tile->analysis->pool;
    const SsExpr *indices[SS_MAX_RANK];
    for (guint axis = 0; axis < tile->rank; axis++)
        indices[axis] = ss_index(pool, axis + (axis > cut.axis), tile->axes[axis].size);
    gint64 outer = tile->axes[cut.axis].size / cut.inner;
    indices[cut.axis] =
        ss_add(ss_times(ss_index(pool, cut.axis, outer), cut.inner), ss_index(pool, cut.axis + 1, cut.inner));
    memmove(&tile->axes[cut.axis + 1], &tile->axes[cut.axis], (tile->rank++ - cut.axis) * sizeof(SsTileAxis));
    tile->axes[cut.axis].size = outer;
    tile->axes[cut.axis + 1].size = cut.inner;
    planner->address = ss_reindex(planner->address, indices);
    planner->mask = ss_reindex(planner->mask, indices);
}

gboolean ss_split_axes(SsPlanner *planner)
{
    guint rank = planner->tile->rank;
    Cut cut = {planner->tile, 0, 0};
    while (planner->tile->rank < SS_MAX_RANK &&
           (ss_find_atom(planner->address, finds_cut, &cut) || ss_find_atom(planner->mask, finds_cut, &cut)))
        make_cut(planner, cut);
    return planner->tile->rank > rank;
}

/* One try at one atom. The guard grows only if all of it succeeds. */
typedef struct {
    const SsPlanner *planner;
    SsTile *tile;
    gboolean is_refuted;
} Attempt;

static void require(Attempt *attempt, const SsExpr *condition)
{
    attempt->is_refuted = attempt->is_refuted || !ss_tile_require(attempt->tile, condition);
}

typedef struct {
    const SsExpr *low;
    const SsExpr *high;        /* over the active lanes */
    const SsExpr *widest_high; /* over all lanes that can ever be active */
} Extremes;

static Extremes extremes_of(Attempt *attempt, const SsExpr *x)
{
    const SsTile *tile = attempt->tile;
    const SsExpr *first = ss_uniform_part(x);
    Extremes found = {first, first, first};
    attempt->is_refuted |= !ss_is_affine(x);
    for (guint axis = 0; axis < tile->rank && !attempt->is_refuted; axis++) {
        const SsExpr *stride = ss_stride(x, axis);
        const SsExpr *count = ss_constant(x->pool, tile->axes[axis].size);
        SS_EACH (upper, attempt->planner->bounds[axis].uppers)
            count = ss_min(count, *upper);
        gint64 last = CLAMP(ss_range(count).high, 1, tile->axes[axis].size) - 1;
        if (ss_range(stride).high <= 0) {
            found.low = ss_add(found.low, ss_times(stride, last));
            continue;
        }
        require(attempt, ss_nonnegative(stride));
        found.high = ss_add(found.high, ss_mul(stride, ss_plus(count, -1)));
        found.widest_high = ss_add(found.widest_high, ss_times(stride, last));
    }
    return found;
}

/* A guard that only a ragged last tile could meet is not worth its branch. */
static void require_at_most(Attempt *attempt, Extremes x, const SsExpr *limit)
{
    const SsExpr *whole_tile = ss_less_or_equal(x.widest_high, limit);
    const SsExpr *open = ss_unproved_part(&attempt->tile->knowledge, whole_tile);
    require(attempt, ss_is_constant(open) ? open : ss_less_or_equal(x.high, limit));
}

/* The lanes' share of x that is whole periods. */
static const SsExpr *whole_periods(const SsExpr *x, gint64 period)
{
    const SsExpr *whole = ss_constant(x->pool, 0);
    SS_EACH (term, x->terms)
        if (period > 0 && term->monomial->axes && term->coefficient % period == 0)
            whole = ss_add(whole, ss_term_expr(x->pool, term));
    return whole;
}

static const SsExpr *linearize_division(Attempt *attempt, const SsAtom *atom)
{
    const SsExpr *divisor = atom->arguments.items[1];
    const SsExpr *whole = whole_periods(atom->arguments.items[0], period_of(atom));
    const SsExpr *x = ss_sub(atom->arguments.items[0], whole);
    if (divisor->axes)
        return NULL;
    require(attempt, ss_nonnegative(extremes_of(attempt, atom->arguments.items[0]).low));
    Extremes range = extremes_of(attempt, x);
    require(attempt, ss_nonnegative(range.low));
    require(attempt, ss_nonnegative(ss_plus(divisor, -1)));
    const SsExpr *shift = ss_sub(ss_rem(range.low, divisor), range.low);
    require_at_most(attempt, range, ss_sub(ss_plus(divisor, -1), shift));
    if (atom->kind == SS_ATOM_REM)
        return ss_add(x, shift);
    return ss_add(ss_div(range.low, divisor), ss_divide_content(whole, MAX(period_of(atom), 1)));
}

static const SsExpr *linearize_wrap(Attempt *attempt, const SsAtom *atom)
{
    const SsExpr *x = atom->arguments.items[0];
    gboolean is_signed = atom->kind == SS_ATOM_WRAP_SIGNED;
    gint64 least = is_signed ? -period_of(atom) / 2 : 0;
    x = ss_sub(x, whole_periods(x, period_of(atom)));
    Extremes range = extremes_of(attempt, x);
    const SsExpr *start =
        atom->number >= WIDE_WRAP_BITS ? range.low : ss_wrap(range.low, atom->number, is_signed);
    const SsExpr *shift = ss_sub(start, range.low);
    require(attempt, ss_nonnegative(ss_plus(start, -least)));
    require_at_most(attempt, range, ss_sub(ss_constant(x->pool, least + period_of(atom) - 1), shift));
    return ss_add(x, shift);
}

static void require_on_all_lanes(Attempt *attempt, const SsExpr *condition)
{
    SsExprs parts = ss_conjuncts(condition);
    SS_EACH (part, parts) {
        const SsAtom *comparison = ss_as(*part, SS_ATOM_NONNEGATIVE);
        if (!(*part)->axes)
            require(attempt, *part);
        else if (comparison)
            require_at_most(attempt, extremes_of(attempt, ss_times(comparison->arguments.items[0], -1)),
                            ss_constant(condition->pool, 0));
        else
            attempt->is_refuted = TRUE;
    }
}

/* Of two ways, the one that varies across the tile is the one that the kernel usually takes. */
static const SsExpr *linearize_choice(Attempt *attempt, const SsAtom *atom)
{
    gboolean is_select = atom->kind == SS_ATOM_SELECT;
    const SsExpr *const *ways = atom->arguments.items + is_select;
    gboolean takes_second = !ways[0]->axes && ways[1]->axes;
    const SsExpr *first_wins = atom->arguments.items[0];
    if (!is_select) {
        const SsExpr *lesser = ways[atom->kind == SS_ATOM_MAX];
        const SsExpr *greater = ways[atom->kind == SS_ATOM_MIN];
        /* A tie goes to the way that is taken. */
        first_wins = takes_second ? ss_less(lesser, greater) : ss_less_or_equal(lesser, greater);
    }
    require_on_all_lanes(attempt, takes_second ? ss_not(first_wins) : first_wins);
    return ways[takes_second];
}

/* Lanes that load their index from one address have one index, as when a tile lies in one page. It is the
 * first lane's, which with no lower bound is active if any is. */
static const SsExpr *linearize_loaded(Attempt *attempt, const SsAtom *atom)
{
    const SsPlanner *planner = attempt->planner;
    const SsSymbol *symbol = atom->symbol;
    const SsExpr *first = ss_at_first_lane(atom->alone);
    if (planner->tile->mask_obstacle.code || ss_find_unreachable(first))
        return NULL;
    for (guint axis = 0; axis < planner->tile->rank; axis++)
        if (planner->bounds[axis].lowers.length)
            return NULL;
    SsPlanner inner = *planner;
    inner.tile = attempt->tile;
    if (ss_linearize(&inner, ss_reindex(symbol->address, atom->arguments.items), FALSE)->axes)
        return NULL;
    SsKnowledge active = ss_knowledge_copy(&attempt->tile->knowledge, first->pool);
    ss_knowledge_add(&active, planner->mask);
    const SsExpr *is_loaded = ss_unproved_part(&active, ss_reindex(symbol->mask, atom->arguments.items));
    if (is_loaded->axes || symbol->other->axes)
        require_on_all_lanes(attempt, is_loaded);
    return is_loaded->is_lost || ss_equals(is_loaded, FALSE) ? NULL : first;
}

typedef struct {
    SsPlanner *planner;
    gboolean in_mask;
} Linearization;

static const SsExpr *linearize_atom(const SsAtom *atom, void *data)
{
    const Linearization *job = data;
    SsTile *tile = job->planner->tile;
    gboolean is_loaded = !job->in_mask && atom->symbol && atom->symbol->address;
    if (!atom->axes ||
        !(is_loaded || ss_atom_is_division(atom) || ss_atom_is_choice(atom) || ss_atom_is_wrap(atom)))
        return NULL;
    Attempt attempt = {job->planner, ss_tile_copy(tile), FALSE};
    const SsExpr *linear = NULL;
    if (is_loaded)
        linear = linearize_loaded(&attempt, atom);
    else if (ss_atom_is_division(atom))
        linear = linearize_division(&attempt, atom);
    else
        linear = ss_atom_is_choice(atom) ? linearize_choice(&attempt, atom) : linearize_wrap(&attempt, atom);
    if (!linear || linear->is_lost || attempt.is_refuted)
        return NULL;
    if (attempt.tile->guard != tile->guard)
        SS_APPEND(tile->analysis->arena, tile->guarded, ss_atom_obstacle(tile->analysis, atom, job->in_mask));
    tile->guard = attempt.tile->guard;
    tile->knowledge = attempt.tile->knowledge;
    return linear;
}

const SsExpr *ss_linearize(SsPlanner *planner, const SsExpr *expr, gboolean in_mask)
{
    return ss_rewrite(expr, linearize_atom, &(Linearization){planner, in_mask});
}
