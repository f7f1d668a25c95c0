#include "engine/algebra/prover.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

enum { MAX_DEPTH = 6, MAX_STEPS = 400 };

typedef struct {
    const SsKnowledge *knowledge;
    guint steps_left;
    gboolean is_cut_short; /* a limit kept it from a step that it could have taken */
} Search;

SsKnowledge ss_knowledge_copy(const SsKnowledge *knowledge, SsPool *pool)
{
    SsArena *arena = ss_pool_arena(pool);
    SsKnowledge copy = {0};
    SS_EACH (fact, knowledge->nonnegative)
        SS_APPEND(arena, copy.nonnegative, *fact);
    SS_EACH (fact, knowledge->multiples)
        SS_APPEND(arena, copy.multiples, *fact);
    SS_EACH (fact, knowledge->others)
        SS_APPEND(arena, copy.others, *fact);
    return copy;
}

/* x moves in steps of this. */
static gint64 granularity(const SsKnowledge *knowledge, const SsExpr *x)
{
    gint64 divisor = ss_known_divisor(knowledge, ss_plus(x, -x->constant));
    return MAX(divisor, 1);
}

static void add_nonnegative(SsKnowledge *knowledge, const SsExpr *x)
{
    SS_APPEND(ss_pool_arena(x->pool), knowledge->nonnegative,
              ss_plus(x, -ss_residue(x->constant, granularity(knowledge, x))));
}

void ss_knowledge_add(SsKnowledge *knowledge, const SsExpr *condition)
{
    SsArena *arena = ss_pool_arena(condition->pool);
    const SsAtom *atom = ss_as_atom(condition);
    if (!atom || !ss_atom_is_boolean(atom))
        return;
    const SsExpr *x = atom->arguments.items[0];
    const SsAtom *remainder = atom->kind == SS_ATOM_ZERO ? ss_as_atom(x) : NULL;
    if (atom->kind == SS_ATOM_AND) {
        SS_EACH (part, atom->arguments)
            ss_knowledge_add(knowledge, *part);
    } else if (atom->kind == SS_ATOM_NONNEGATIVE) {
        add_nonnegative(knowledge, x);
    } else if (remainder && remainder->kind == SS_ATOM_REM && ss_is_constant(remainder->arguments.items[1])) {
        SS_APPEND(arena, knowledge->multiples,
                  ((SsMultiple){remainder->arguments.items[0], remainder->arguments.items[1]->constant}));
    } else if (remainder && remainder->kind == SS_ATOM_WRAP_UNSIGNED) {
        SS_APPEND(arena, knowledge->multiples,
                  ((SsMultiple){remainder->arguments.items[0], G_GINT64_CONSTANT(1) << remainder->number}));
    } else if (atom->kind == SS_ATOM_ZERO) {
        add_nonnegative(knowledge, x);
        add_nonnegative(knowledge, ss_times(x, -1));
        SS_APPEND(arena, knowledge->multiples, ((SsMultiple){x, 0}));
    }
    if (atom->kind != SS_ATOM_AND)
        SS_APPEND(arena, knowledge->others, condition);
}

static gint64 divisor_using(Search *search, guint first_fact, const SsExpr *x)
{
    const SsKnowledge *knowledge = search->knowledge;
    search->is_cut_short |= x->is_lost;
    gint64 best = ss_divisor(x);
    for (guint i = first_fact; best && i < knowledge->multiples.length; i++) {
        const SsMultiple *fact = &knowledge->multiples.items[i];
        if (!fact->expr->terms.length)
            continue;
        const SsExpr *lead = ss_term_expr(x->pool, &fact->expr->terms.items[fact->expr->terms.length - 1]);
        const SsExpr *quotient = ss_share_of(x, lead);
        if (ss_equals(quotient, 0))
            continue;
        search->is_cut_short |= search->steps_left == 0;
        if (search->steps_left == 0)
            continue;
        search->steps_left--;
        gint64 of_multiple = ss_divisor_product(fact->modulus, ss_divisor(quotient));
        gint64 of_rest = divisor_using(search, i + 1, ss_sub(x, ss_mul(quotient, fact->expr)));
        best = ss_divisor_of_both(best, ss_gcd(of_multiple, of_rest));
    }
    return best;
}

gint64 ss_known_divisor(const SsKnowledge *knowledge, const SsExpr *x)
{
    Search search = {knowledge, MAX_STEPS, FALSE};
    gint64 divisor = divisor_using(&search, 0, x);
    if (search.is_cut_short)
        ss_pool_count_limit(x->pool);
    return divisor;
}

static gboolean is_nonnegative(Search *search, const SsExpr *x, guint depth);

static gboolean cancels(gint64 coefficient, const SsTerm *term)
{
    return coefficient && (coefficient < 0) == (term->coefficient < 0);
}

/* Cancels `term` of x against a known inequality. */
static gboolean by_known_fact(Search *search, const SsExpr *x, const SsTerm *term, guint depth)
{
    SS_EACH (fact, search->knowledge->nonnegative) {
        gint64 known = ss_coefficient_of(*fact, term->monomial);
        if (cancels(known, term) &&
            is_nonnegative(search, ss_sub(ss_times(x, ABS(known)), ss_times(*fact, ABS(term->coefficient))),
                           depth))
            return TRUE;
    }
    return FALSE;
}

/* Each of these shows rest + coefficient * atom >= 0 by putting a bound in the atom's place. */
typedef struct {
    const SsExpr *rest;
    gint64 coefficient;
    guint depth;
} Goal;

static gboolean holds_with(Search *search, Goal goal, const SsExpr *bound)
{
    return is_nonnegative(search, ss_add(goal.rest, ss_times(bound, goal.coefficient)), goal.depth);
}

static gboolean by_remainder(Search *search, Goal goal, const SsExpr *x, const SsExpr *divisor)
{
    gboolean is_upper = goal.coefficient < 0;
    if (is_nonnegative(search, x, goal.depth) &&
        holds_with(search, goal, is_upper ? x : ss_constant(x->pool, 0)))
        return TRUE;
    const SsExpr *largest = ss_plus(divisor, -1);
    return is_nonnegative(search, largest, goal.depth) &&
           holds_with(search, goal, is_upper ? largest : ss_times(largest, -1));
}

static gboolean by_quotient(Search *search, Goal goal, const SsExpr *x, const SsExpr *divisor)
{
    gboolean is_upper = goal.coefficient < 0;
    if (!is_nonnegative(search, divisor, goal.depth))
        return FALSE;
    gboolean rounds_down = is_nonnegative(search, x, goal.depth);
    if (rounds_down && holds_with(search, goal, is_upper ? x : ss_constant(x->pool, 0)))
        return TRUE;
    if (!ss_is_constant(divisor) || divisor->constant == 0)
        return FALSE;
    /* Scaled by the divisor, the quotient is within divisor - 1 of x. */
    gint64 slack = is_upper && rounds_down ? 0 : divisor->constant - 1;
    goal.rest = ss_times(goal.rest, divisor->constant);
    return holds_with(search, goal, ss_plus(x, is_upper ? slack : -slack));
}

static gboolean by_meaning(Search *search, Goal goal, const SsAtom *atom)
{
    const SsExpr *const *x = atom->arguments.items;
    switch (atom->kind) {
    case SS_ATOM_MIN:
    case SS_ATOM_MAX:
        if ((atom->kind == SS_ATOM_MAX) == (goal.coefficient > 0))
            return holds_with(search, goal, x[0]) || holds_with(search, goal, x[1]);
        return holds_with(search, goal, x[0]) && holds_with(search, goal, x[1]);
    case SS_ATOM_SELECT:
        return holds_with(search, goal, x[1]) && holds_with(search, goal, x[2]);
    case SS_ATOM_REM:
        return by_remainder(search, goal, x[0], x[1]);
    case SS_ATOM_DIV:
        return by_quotient(search, goal, x[0], x[1]);
    default:
        return FALSE;
    }
}

static gboolean by_dropping_product(Search *search, Goal goal, const SsTerm *term)
{
    if (term->coefficient < 0)
        return FALSE;
    SS_EACH (atom, term->monomial->atoms)
        if (!is_nonnegative(search, (*atom)->alone, goal.depth))
            return FALSE;
    return is_nonnegative(search, goal.rest, goal.depth);
}

/* Whether by_meaning() or by_dropping_product() applies. */
static gboolean has_own_bound(const SsTerm *term)
{
    const SsAtom *atom = ss_term_atom(term);
    return atom ? ss_atom_is_division(atom) || ss_atom_is_choice(atom) : term->coefficient > 0;
}

/* Whether one of the rules above applies to a term of x. */
static gboolean has_step_to_try(const SsKnowledge *knowledge, const SsExpr *x)
{
    SS_EACH (term, x->terms) {
        if (has_own_bound(term))
            return TRUE;
        SS_EACH (fact, knowledge->nonnegative)
            if (cancels(ss_coefficient_of(*fact, term->monomial), term))
                return TRUE;
    }
    return FALSE;
}

static gboolean is_nonnegative(Search *search, const SsExpr *x, guint depth)
{
    SsRange range = ss_range(x);
    if (range.low >= 0 || range.high < 0)
        return range.low >= 0;
    if (depth == 0 || search->steps_left == 0) {
        search->is_cut_short = search->is_cut_short || has_step_to_try(search->knowledge, x);
        return FALSE;
    }
    search->is_cut_short |= x->is_lost;
    search->steps_left--;
    /* The newest atoms first: they are made of the older ones. */
    for (guint i = x->terms.length; i-- > 0;) {
        const SsTerm *term = &x->terms.items[i];
        if (by_known_fact(search, x, term, depth - 1))
            return TRUE;
        if (!has_own_bound(term))
            continue;
        Goal goal = {ss_sub(x, ss_term_expr(x->pool, term)), term->coefficient, depth - 1};
        const SsAtom *atom = ss_term_atom(term);
        if (atom ? by_meaning(search, goal, atom) : by_dropping_product(search, goal, term))
            return TRUE;
    }
    return FALSE;
}

gboolean ss_prove_nonnegative(const SsKnowledge *knowledge, const SsExpr *x)
{
    if (ss_is_nonnegative(x))
        return TRUE;
    /* Nothing lies between two steps, so the goal may be eased to just above the step below. */
    gint64 unit = granularity(knowledge, x);
    x = ss_plus(x, unit - 1 - ss_residue(x->constant, unit));
    Search search = {knowledge, MAX_STEPS, FALSE};
    for (guint depth = 2; depth <= MAX_DEPTH; depth += 2) {
        search.is_cut_short = FALSE;
        if (is_nonnegative(&search, x, depth))
            return TRUE;
        if (!search.is_cut_short)
            return FALSE;
    }
    ss_pool_count_limit(x->pool);
    return FALSE;
}

gboolean ss_prove_within(const SsKnowledge *knowledge, const SsExpr *x, SsRange range)
{
    return ss_prove_nonnegative(knowledge, ss_plus(x, -range.low)) &&
           ss_prove_nonnegative(knowledge, ss_plus(ss_times(x, -1), range.high));
}

static gboolean prove_zero(const SsKnowledge *knowledge, const SsExpr *x)
{
    const SsAtom *remainder = ss_as(x, SS_ATOM_REM);
    const SsExpr *modulus = remainder ? remainder->arguments.items[1] : NULL;
    if (modulus && ss_is_constant(modulus) && modulus->constant)
        return ss_known_divisor(knowledge, remainder->arguments.items[0]) % modulus->constant == 0;
    return ss_prove_within(knowledge, x, (SsRange){0, 0});
}

gboolean ss_prove(const SsKnowledge *knowledge, const SsExpr *condition)
{
    if (condition->is_lost)
        ss_pool_count_limit(condition->pool);
    const SsAtom *atom = ss_as_atom(condition);
    if (!atom || !ss_atom_is_boolean(atom))
        return ss_equals(condition, 1);
    SS_EACH (known, knowledge->others)
        if (*known == condition)
            return TRUE;
    const SsExpr *x = atom->arguments.items[0];
    if (atom->kind == SS_ATOM_NONNEGATIVE)
        return ss_prove_nonnegative(knowledge, x);
    if (atom->kind == SS_ATOM_ZERO)
        return prove_zero(knowledge, x);
    if (atom->kind == SS_ATOM_NONZERO)
        return ss_prove_nonnegative(knowledge, ss_plus(x, -1)) ||
               ss_prove_nonnegative(knowledge, ss_plus(ss_times(x, -1), -1));
    SS_EACH (part, atom->arguments)
        if (ss_prove(knowledge, *part) == (atom->kind == SS_ATOM_OR))
            return atom->kind == SS_ATOM_OR;
    return atom->kind == SS_ATOM_AND;
}

const SsExpr *ss_unproved_part(const SsKnowledge *knowledge, const SsExpr *condition)
{
    SsKnowledge so_far = ss_knowledge_copy(knowledge, condition->pool);
    const SsExpr *rest = ss_constant(condition->pool, TRUE);
    SsExprs parts = ss_conjuncts(condition);
    SS_EACH (part, parts) {
        if (ss_prove(&so_far, *part))
            continue;
        if (ss_prove(&so_far, ss_not(*part)))
            return ss_constant(condition->pool, FALSE);
        rest = ss_and(rest, *part);
        ss_knowledge_add(&so_far, *part);
    }
    return rest;
}

const SsExpr *ss_without_implied_parts(const SsKnowledge *knowledge, const SsExpr *condition)
{
    const SsExpr *kept = ss_constant(condition->pool, TRUE);
    SsExprs parts = ss_conjuncts(condition);
    for (guint i = 0; i < parts.length; i++) {
        SsKnowledge others = ss_knowledge_copy(knowledge, condition->pool);
        ss_knowledge_add(&others, kept);
        for (guint later = i + 1; later < parts.length; later++)
            ss_knowledge_add(&others, parts.items[later]);
        if (!ss_prove(&others, parts.items[i]))
            kept = ss_and(kept, parts.items[i]);
    }
    return kept;
}

static const SsExpr *simplify_atom(const SsAtom *atom, void *data)
{
    const SsKnowledge *knowledge = data;
    const SsExpr *const *x = atom->arguments.items;
    if (!atom->axes)
        return NULL;
    switch (atom->kind) {
    case SS_ATOM_DIV:
    case SS_ATOM_REM:
        if (!ss_prove_nonnegative(knowledge, x[0]) || !ss_prove(knowledge, ss_less(x[0], x[1])))
            return NULL;
        return atom->kind == SS_ATOM_REM ? x[0] : ss_constant(x[0]->pool, 0);
    case SS_ATOM_MIN:
    case SS_ATOM_MAX:
        for (int smaller = 0; smaller < 2; smaller++)
            if (ss_prove(knowledge, ss_less_or_equal(x[smaller], x[!smaller])))
                return x[atom->kind == SS_ATOM_MIN ? smaller : !smaller];
        return NULL;
    case SS_ATOM_SELECT:
        if (ss_prove(knowledge, x[0]))
            return x[1];
        return ss_prove(knowledge, ss_not(x[0])) ? x[2] : NULL;
    case SS_ATOM_WRAP_SIGNED:
    case SS_ATOM_WRAP_UNSIGNED:
        return ss_prove_within(knowledge, x[0], ss_range(atom->alone)) ? x[0] : NULL;
    default:
        return ss_atom_is_boolean(atom) && ss_prove(knowledge, atom->alone) ? ss_constant(x[0]->pool, TRUE)
                                                                            : NULL;
    }
}

const SsExpr *ss_simplify_lanes(const SsKnowledge *knowledge, const SsExpr *expr)
{
    return ss_is_affine(expr) ? expr : ss_rewrite(expr, simplify_atom, (void *)knowledge);
}
