#include "engine/algebra/operators.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"

static const SsExpr *binary_atom(SsAtomKind kind, const SsExpr *a, const SsExpr *b)
{
    return ss_atom(a->pool, (SsAtom){.kind = kind, .arguments = SS_EXPRS(a, b)});
}

/* What is left of x without its terms that are multiples of `unit`, the constant reduced likewise. */
static const SsExpr *unaligned_part(const SsExpr *x, gint64 unit)
{
    const SsExpr *rest = ss_constant(x->pool, 0);
    SS_EACH (term, x->terms)
        if (ss_term_divisor(term) % unit)
            rest = ss_add(rest, ss_term_expr(x->pool, term));
    gint64 low = ss_range(rest).low;
    if (low == G_MININT64)
        return rest;
    gint64 least = ss_residue(ss_residue(x->constant, unit) - unit + ss_residue(low, unit), unit);
    return ss_plus(ss_plus(rest, -low), least);
}

/* A part r of x with 0 <= r < g, where g divides both `period` and x - r. Adding it to x - r then crosses no
 * multiple of `period`. NULL if there is none but zero. */
static const SsExpr *part_below_period(const SsExpr *x, gint64 period)
{
    const SsExpr *best = NULL;
    gint64 best_unit = 1;
    for (guint i = 0; period > 1 && i <= x->terms.length; i++) {
        gint64 unit = i < x->terms.length ? ss_gcd(ss_term_divisor(&x->terms.items[i]), period) : period;
        if (unit <= best_unit)
            continue;
        const SsExpr *rest = unaligned_part(x, unit);
        if (!ss_equals(rest, 0) && ss_range_contains((SsRange){0, unit - 1}, ss_range(rest)) &&
            ss_divisor(ss_sub(x, rest)) % unit == 0) {
            best = rest;
            best_unit = unit;
        }
    }
    return best;
}

/* The terms of x whose coefficients `divisor` divides, if x and what is left of it are known to be >= 0. */
static const SsExpr *whole_periods(const SsExpr *x, gint64 divisor)
{
    const SsExpr *whole = ss_constant(x->pool, 0);
    SS_EACH (term, x->terms)
        if (term->coefficient % divisor == 0)
            whole = ss_add(whole, ss_term_expr(x->pool, term));
    return !ss_equals(whole, 0) && ss_is_nonnegative(x) && ss_is_nonnegative(ss_sub(x, whole)) ? whole : NULL;
}

static gboolean is_below(const SsExpr *x, const SsExpr *divisor)
{
    return ss_equals(x, 0) || (ss_is_nonnegative(x) && ss_range(ss_sub(divisor, x)).low > 0);
}

const SsExpr *ss_div(const SsExpr *x, const SsExpr *divisor)
{
    gint64 number = ss_is_constant(divisor) ? divisor->constant : 0;
    if (x->is_lost || divisor->is_lost || ss_equals(divisor, 0))
        return binary_atom(SS_ATOM_DIV, x, divisor);
    if (number < 0)
        return ss_times(ss_div_by(x, -number), -1);
    if (number && ss_is_constant(x))
        return ss_constant(x->pool, x->constant / number);
    if (is_below(x, divisor))
        return ss_constant(x->pool, 0);
    const SsExpr *exact = ss_divide_by_term(x, divisor);
    if (exact)
        return exact;
    gint64 shared = number ? ss_gcd(ss_content(x), number) : 1;
    if (shared > 1)
        return ss_div_by(ss_divide_content(x, shared), number / shared);
    const SsExpr *small = ss_is_nonnegative(x) ? part_below_period(x, ss_divisor(divisor)) : NULL;
    if (small)
        return ss_div(ss_sub(x, small), divisor);
    const SsExpr *whole = number && x->axes ? whole_periods(x, number) : NULL;
    if (whole)
        return ss_add(ss_divide_content(whole, number), ss_div(ss_sub(x, whole), divisor));
    return binary_atom(SS_ATOM_DIV, x, divisor);
}

const SsExpr *ss_div_by(const SsExpr *x, gint64 divisor)
{
    return ss_div(x, ss_constant(x->pool, divisor));
}

const SsExpr *ss_rem(const SsExpr *x, const SsExpr *divisor)
{
    gint64 number = ss_is_constant(divisor) ? divisor->constant : 0;
    if (x->is_lost || divisor->is_lost || ss_equals(divisor, 0))
        return binary_atom(SS_ATOM_REM, x, divisor);
    if (number < 0)
        return ss_rem(x, ss_times(divisor, -1));
    if (number && ss_is_constant(x))
        return ss_constant(x->pool, x->constant % number);
    if (is_below(x, divisor))
        return x;
    if (number ? ss_divisor(x) % number == 0 : ss_divide_by_term(x, divisor) != NULL)
        return ss_constant(x->pool, 0);
    const SsExpr *small = ss_is_nonnegative(x) ? part_below_period(x, ss_divisor(divisor)) : NULL;
    if (small)
        return ss_add(ss_rem(ss_sub(x, small), divisor), small);
    const SsExpr *whole = number ? whole_periods(x, number) : NULL;
    if (whole)
        return ss_rem(ss_sub(x, whole), divisor);
    gint64 shared = number ? ss_gcd(ss_content(x), number) : 1;
    if (shared > 1)
        return ss_times(ss_rem(ss_divide_content(x, shared), ss_constant(x->pool, number / shared)), shared);
    return binary_atom(SS_ATOM_REM, x, divisor);
}

static const SsExpr *extreme(SsAtomKind kind, const SsExpr *a, const SsExpr *b)
{
    SsRange difference = ss_range(ss_sub(a, b));
    if (difference.low >= 0 || difference.high <= 0)
        return (difference.low >= 0) == (kind == SS_ATOM_MAX) ? a : b;
    const SsExpr *shared = ss_lane_part(ss_common_terms(SS_EXPRS(a, b)));
    a = ss_sub(a, shared);
    b = ss_sub(b, shared);
    gboolean in_order = ss_is_constant(a) == ss_is_constant(b) ? a->id < b->id : ss_is_constant(b);
    return ss_add(shared, in_order ? binary_atom(kind, a, b) : binary_atom(kind, b, a));
}

const SsExpr *ss_min(const SsExpr *a, const SsExpr *b)
{
    return extreme(SS_ATOM_MIN, a, b);
}

const SsExpr *ss_max(const SsExpr *a, const SsExpr *b)
{
    return extreme(SS_ATOM_MAX, a, b);
}

const SsExpr *ss_at_least(const SsExpr *x, gint64 low)
{
    return ss_max(x, ss_constant(x->pool, low));
}

const SsExpr *ss_at_most(const SsExpr *x, gint64 high)
{
    return ss_min(x, ss_constant(x->pool, high));
}

const SsExpr *ss_select(const SsExpr *condition, const SsExpr *then, const SsExpr *otherwise)
{
    if (ss_is_constant(condition) || then == otherwise)
        return ss_equals(condition, 0) ? otherwise : then;
    const SsExpr *gain = ss_sub(then, otherwise);
    if (!ss_pointer_atom(then)) {
        if (condition == ss_nonnegative(gain) || condition == ss_nonnegative(ss_plus(gain, -1)))
            return ss_max(then, otherwise);
        if (condition == ss_less(then, otherwise) || condition == ss_less_or_equal(then, otherwise))
            return ss_min(then, otherwise);
    }
    /* What both share stays outside, where strides and divisors can see it. */
    const SsExpr *shared = ss_common_terms(SS_EXPRS(then, otherwise));
    then = ss_sub(then, shared);
    otherwise = ss_sub(otherwise, shared);
    if (gain->is_lost || then->is_lost || otherwise->is_lost)
        return ss_lost(then->pool);
    const SsExpr *factor = ss_common_factor(SS_EXPRS(then, otherwise));
    SsExprs arguments =
        SS_EXPRS(condition, ss_divide_by_term(then, factor), ss_divide_by_term(otherwise, factor));
    const SsExpr *choice = ss_atom(then->pool, (SsAtom){.kind = SS_ATOM_SELECT, .arguments = arguments});
    return ss_add(shared, ss_mul(factor, choice));
}

const SsExpr *ss_wrap(const SsExpr *x, guint bits, gboolean is_signed)
{
    gint64 period = G_GINT64_CONSTANT(1) << bits;
    gint64 low = is_signed ? -period / 2 : 0;
    if (x->is_lost || ss_range_contains((SsRange){low, low + period - 1}, ss_range(x)))
        return x;
    if (ss_is_constant(x))
        return ss_constant(x->pool, ss_residue(ss_residue(x->constant, period) - low, period) + low);
    if (!is_signed && ss_is_nonnegative(x))
        return ss_rem(x, ss_constant(x->pool, period));
    if (ss_divisor(x) % period == 0)
        return ss_constant(x->pool, 0);
    /* An inner wrap to as many bits or more changes none of the bits that are kept. */
    SS_EACH (term, x->terms) {
        const SsAtom *inner = ss_term_atom(term);
        if (!inner || !ss_atom_is_wrap(inner) || inner->number < bits)
            continue;
        const SsExpr *dropped = ss_sub(inner->arguments.items[0], inner->alone);
        return ss_wrap(ss_add(x, ss_times(dropped, term->coefficient)), bits, is_signed);
    }
    const SsExpr *small = part_below_period(x, period + low);
    if (small)
        return ss_add(ss_wrap(ss_sub(x, small), bits, is_signed), small);
    return ss_atom(x->pool, (SsAtom){.kind = is_signed ? SS_ATOM_WRAP_SIGNED : SS_ATOM_WRAP_UNSIGNED,
                                     .number = bits,
                                     .arguments = SS_EXPRS(x)});
}

static gboolean has_quotient(const SsExpr *expr)
{
    SS_EACH (term, expr->terms)
        SS_EACH (atom, term->monomial->atoms)
            if ((*atom)->kind == SS_ATOM_DIV && (*atom)->axes)
                return TRUE;
    return FALSE;
}

const SsExpr *ss_recombine(const SsExpr *expr)
{
    if (!has_quotient(expr))
        return expr;
    SS_EACH (term, expr->terms)
        SS_EACH (each, term->monomial->atoms) {
            const SsAtom *atom = *each;
            if (atom->kind != SS_ATOM_REM || !atom->axes)
                continue;
            const SsExpr *x = atom->arguments.items[0];
            const SsExpr *divisor = atom->arguments.items[1];
            const SsExpr *joined = ss_substitute(expr, atom, ss_sub(x, ss_mul(divisor, ss_div(x, divisor))));
            if (joined->size < expr->size &&
                (!has_quotient(joined) || joined->terms.length < expr->terms.length))
                return ss_recombine(joined);
        }
    return expr;
}

const SsExpr *ss_apply(const SsAtom *atom, SsExprs arguments)
{
    const SsExpr *const *x = arguments.items;
    switch (atom->kind) {
    case SS_ATOM_DIV:
        return ss_div(x[0], x[1]);
    case SS_ATOM_REM:
        return ss_rem(x[0], x[1]);
    case SS_ATOM_MIN:
    case SS_ATOM_MAX:
        return extreme(atom->kind, x[0], x[1]);
    case SS_ATOM_SELECT:
        return ss_select(x[0], x[1], x[2]);
    case SS_ATOM_WRAP_SIGNED:
    case SS_ATOM_WRAP_UNSIGNED:
        return ss_wrap(x[0], atom->number, atom->kind == SS_ATOM_WRAP_SIGNED);
    case SS_ATOM_NONNEGATIVE:
        return ss_nonnegative(x[0]);
    case SS_ATOM_ZERO:
        return ss_equal(x[0], ss_constant(x[0]->pool, 0));
    case SS_ATOM_NONZERO:
        return ss_not(ss_equal(x[0], ss_constant(x[0]->pool, 0)));
    case SS_ATOM_AND:
    case SS_ATOM_OR: {
        const SsExpr *result = x[0];
        for (guint i = 1; i < arguments.length; i++)
            result = atom->kind == SS_ATOM_AND ? ss_and(result, x[i]) : ss_or(result, x[i]);
        return result;
    }
    default: {
        SsAtom changed = *atom;
        changed.arguments = arguments;
        return ss_atom(atom->alone->pool, changed);
    }
    }
}

const SsExpr *ss_misalignment(const SsExpr *address, gint64 alignment)
{
    SsAtom low_bits = {
        .kind = SS_ATOM_WRAP_UNSIGNED, .number = __builtin_ctzll(alignment), .arguments = SS_EXPRS(address)};
    return ss_atom(address->pool, low_bits);
}
