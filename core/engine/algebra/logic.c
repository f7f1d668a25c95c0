/* The boolean half of operators.h. */
#include "engine/algebra/operators.h"

#include <stdlib.h>

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"

enum { MAX_JUNCTION_PARTS = 256 };

static const SsExpr *test_atom(SsAtomKind kind, const SsExpr *x)
{
    return ss_atom(x->pool, (SsAtom){.kind = kind, .arguments = SS_EXPRS(x)});
}

/* If x is c * b + k for a boolean b, a test of x is b, not b, or a constant. */
static const SsExpr *test_of_boolean(const SsExpr *x, gboolean is_equality)
{
    const SsAtom *boolean = x->terms.length == 1 ? ss_term_atom(x->terms.items) : NULL;
    gint64 when_true = 0;
    if (!boolean || __builtin_add_overflow(x->constant, x->terms.items[0].coefficient, &when_true))
        return NULL;
    gboolean is_symbol = boolean->symbol && boolean->symbol->is_boolean;
    if (!ss_atom_is_boolean(boolean) && !(is_symbol && is_equality))
        return NULL;
    const SsExpr *truth = is_symbol ? ss_nonnegative(ss_plus(boolean->alone, -1)) : boolean->alone;
    gboolean if_true = is_equality ? when_true == 0 : when_true >= 0;
    gboolean if_false = is_equality ? x->constant == 0 : x->constant >= 0;
    if (if_true == if_false)
        return ss_constant(x->pool, if_true);
    return if_true ? truth : ss_not(truth);
}

/* A bound on a quotient of something >= 0 bounds the dividend, and one on a minimum bounds both sides. */
static const SsExpr *unfold_comparison(const SsExpr *x)
{
    const SsExpr *lanes = ss_lane_part(x);
    const SsTerm *term = lanes->terms.length == 1 ? lanes->terms.items : NULL;
    SS_EACH (each, x->terms)
        if (!term && ss_term_atom(each) && each->monomial->axes &&
            ss_term_atom(each)->kind == (each->coefficient > 0 ? SS_ATOM_MIN : SS_ATOM_MAX))
            term = each;
    const SsAtom *atom = term ? ss_term_atom(term) : NULL;
    if (!atom || atom->arguments.length != 2)
        return NULL;
    const SsExpr *rest = ss_sub(x, ss_term_expr(x->pool, term));
    const SsExpr *first = atom->arguments.items[0];
    const SsExpr *second = atom->arguments.items[1];
    if (atom->kind == SS_ATOM_MIN || atom->kind == SS_ATOM_MAX) {
        const SsExpr *a = ss_nonnegative(ss_add(rest, ss_times(first, term->coefficient)));
        const SsExpr *b = ss_nonnegative(ss_add(rest, ss_times(second, term->coefficient)));
        return (atom->kind == SS_ATOM_MIN) == (term->coefficient > 0) ? ss_and(a, b) : ss_or(a, b);
    }
    if (atom->kind != SS_ATOM_DIV || ABS(term->coefficient) != 1 || second->axes ||
        ss_range(second).low < 1 || !ss_is_nonnegative(first))
        return NULL;
    return term->coefficient > 0 ? ss_nonnegative(ss_add(first, ss_mul(second, rest)))
                                 : ss_less(first, ss_mul(second, ss_plus(rest, 1)));
}

const SsExpr *ss_nonnegative(const SsExpr *x)
{
    SsRange range = ss_range(x);
    if (range.low >= 0 || range.high < 0)
        return ss_constant(x->pool, range.low >= 0);
    gint64 content = ss_content(ss_plus(x, -x->constant));
    if (content > 1) {
        const SsExpr *reduced = ss_divide_content(ss_plus(x, -ss_residue(x->constant, content)), content);
        return reduced ? ss_nonnegative(reduced) : ss_lost(x->pool);
    }
    const SsExpr *simpler = test_of_boolean(x, FALSE);
    simpler = simpler ? simpler : unfold_comparison(x);
    return simpler ? simpler : test_atom(SS_ATOM_NONNEGATIVE, x);
}

const SsExpr *ss_less(const SsExpr *a, const SsExpr *b)
{
    return ss_nonnegative(ss_plus(ss_sub(b, a), -1));
}

const SsExpr *ss_less_or_equal(const SsExpr *a, const SsExpr *b)
{
    return ss_nonnegative(ss_sub(b, a));
}

const SsExpr *ss_equal(const SsExpr *a, const SsExpr *b)
{
    const SsExpr *x = ss_sub(a, b);
    if (x->is_lost)
        return x;
    SsRange range = ss_range(x);
    gint64 unit = ss_divisor(ss_plus(x, -x->constant));
    if (unit == 0 || range.low > 0 || range.high < 0 || x->constant % unit)
        return ss_constant(x->pool, unit == 0 && x->constant == 0);
    const SsExpr *simpler = test_of_boolean(x, TRUE);
    if (simpler)
        return simpler;
    gint64 content = ss_content(x);
    return test_atom(SS_ATOM_ZERO,
                     ss_divide_content(x, x->terms.items[0].coefficient < 0 ? -content : content));
}

const SsExpr *ss_multiple_of(const SsExpr *x, gint64 modulus)
{
    /* Whole multiples change nothing here, whatever their sign. */
    const SsExpr *rest = x->is_lost ? x : ss_constant(x->pool, x->constant % modulus);
    SS_EACH (term, x->terms)
        if (ss_term_divisor(term) % modulus)
            rest = ss_add(rest, ss_term_expr(x->pool, term));
    if (rest->terms.length && rest->terms.items[0].coefficient < 0)
        rest = ss_times(rest, -1);
    gint64 unit = ss_gcd(ss_divisor(ss_plus(rest, -rest->constant)), modulus);
    if (rest->constant % unit)
        return ss_constant(x->pool, FALSE);
    return ss_equal(ss_rem(rest, ss_constant(x->pool, modulus)), ss_constant(x->pool, 0));
}

const SsExpr *ss_not(const SsExpr *condition)
{
    const SsAtom *atom = ss_as_atom(condition);
    if (!atom || !ss_atom_is_boolean(atom))
        return ss_nonnegative(ss_times(condition, -1));
    const SsExpr *first = atom->arguments.items[0];
    if (atom->kind == SS_ATOM_NONNEGATIVE)
        return ss_nonnegative(ss_plus(ss_times(first, -1), -1));
    if (atom->kind == SS_ATOM_ZERO || atom->kind == SS_ATOM_NONZERO)
        return test_atom(atom->kind == SS_ATOM_ZERO ? SS_ATOM_NONZERO : SS_ATOM_ZERO, first);
    const SsExpr *result = ss_not(first);
    for (guint i = 1; i < atom->arguments.length; i++)
        result = (atom->kind == SS_ATOM_AND ? ss_or : ss_and)(result, ss_not(atom->arguments.items[i]));
    return result;
}

static SsExprs parts_of(const SsExpr *const *condition, SsAtomKind kind)
{
    const SsAtom *atom = ss_as(*condition, kind);
    return atom ? atom->arguments : (SsExprs){(const SsExpr **)condition, 1};
}

SsExprs ss_conjuncts(const SsExpr *condition)
{
    if (ss_equals(condition, 1))
        return (SsExprs){0};
    return parts_of(ss_arena_copy(ss_pool_arena(condition->pool), (const void *)&condition, sizeof(SsExpr *)),
                    SS_ATOM_AND);
}

static gboolean implies(const SsExpr *a, const SsExpr *b)
{
    const SsAtom *first = ss_as(a, SS_ATOM_NONNEGATIVE);
    const SsAtom *second = ss_as(b, SS_ATOM_NONNEGATIVE);
    if (a == b || !first || !second)
        return a == b;
    const SsExpr *x = first->arguments.items[0];
    const SsExpr *y = second->arguments.items[0];
    return x->constant <= y->constant && x->terms.length == y->terms.length &&
           memcmp(x->terms.items, y->terms.items, x->terms.length * sizeof(SsTerm)) == 0;
}

static int compare_ids(const void *a, const void *b)
{
    return (int)(*(const SsExpr *const *)a)->id - (int)(*(const SsExpr *const *)b)->id;
}

/* Whether `b` adds nothing to `a` in a conjunction or disjunction. */
static gboolean covers(SsAtomKind kind, const SsExpr *a, const SsExpr *b)
{
    return kind == SS_ATOM_AND ? implies(a, b) : implies(b, a);
}

static const SsExpr *junction(SsAtomKind kind, const SsExpr *a, const SsExpr *b)
{
    gboolean is_and = kind == SS_ATOM_AND;
    if (ss_is_constant(a))
        return ss_equals(a, is_and) ? b : a;
    if (ss_is_constant(b))
        return ss_equals(b, is_and) ? a : b;
    SsExprs left = parts_of(&a, kind);
    SsExprs right = parts_of(&b, kind);
    if (a->is_lost || b->is_lost || left.length + right.length > MAX_JUNCTION_PARTS)
        return ss_lost(a->pool);
    const SsExpr *kept[MAX_JUNCTION_PARTS];
    guint count = 0;
    SS_EACH (part, left)
        kept[count++] = *part;
    SS_EACH (part, right) {
        const SsExpr *opposite = ss_as(*part, is_and ? SS_ATOM_OR : SS_ATOM_AND) ? NULL : ss_not(*part);
        gboolean is_new = TRUE;
        for (guint i = 0; i < count && is_new; i++) {
            if (opposite && covers(kind, kept[i], opposite))
                return ss_constant(a->pool, !is_and);
            gboolean is_covered = covers(kind, kept[i], *part);
            gboolean replaces = covers(kind, *part, kept[i]);
            kept[i] = replaces ? *part : kept[i];
            is_new = !is_covered && !replaces;
        }
        if (is_new)
            kept[count++] = *part;
    }
    qsort((void *)kept, count, sizeof(SsExpr *), compare_ids);
    return count == 1 ? kept[0] : ss_atom(a->pool, (SsAtom){.kind = kind, .arguments = {kept, count}});
}

const SsExpr *ss_and(const SsExpr *a, const SsExpr *b)
{
    return junction(SS_ATOM_AND, a, b);
}

const SsExpr *ss_or(const SsExpr *a, const SsExpr *b)
{
    return junction(SS_ATOM_OR, a, b);
}
