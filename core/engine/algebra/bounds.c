#include "engine/algebra/bounds.h"

#include "engine/algebra/algebra.h"

#define MAX_DIVISOR (G_GINT64_CONSTANT(1) << 62)
#define NO_AXIS G_MAXUINT

static gboolean is_infinite(gint64 end)
{
    return end == G_MININT64 || end == G_MAXINT64;
}

static gint64 multiply_ends(gint64 a, gint64 b)
{
    gint64 product = 0;
    if (a == 0 || b == 0 || (!is_infinite(a) && !is_infinite(b) && !__builtin_mul_overflow(a, b, &product)))
        return product;
    return (a < 0) != (b < 0) ? G_MININT64 : G_MAXINT64;
}

/* A bound that has overflowed on its own side bounds nothing; on the other side it is merely loosened. */
static SsRange settle(SsRange range)
{
    return (SsRange){MIN(range.low, G_MAXINT64 - 1), MAX(range.high, G_MININT64 + 1)};
}

static SsRange multiply_ranges(SsRange a, SsRange b)
{
    gint64 corners[] = {multiply_ends(a.low, b.low), multiply_ends(a.low, b.high),
                        multiply_ends(a.high, b.low), multiply_ends(a.high, b.high)};
    return settle((SsRange){MIN(MIN(corners[0], corners[1]), MIN(corners[2], corners[3])),
                            MAX(MAX(corners[0], corners[1]), MAX(corners[2], corners[3]))});
}

static gint64 add_ends(gint64 a, gint64 b, gint64 unbounded)
{
    gint64 sum = 0;
    if (a == unbounded || b == unbounded)
        return unbounded;
    if (__builtin_add_overflow(a, b, &sum))
        return a < 0 ? G_MININT64 : G_MAXINT64;
    return sum;
}

SsRange ss_range_of_bits(guint bits)
{
    if (bits == 1)
        return (SsRange){0, 1};
    gint64 highest = G_MAXINT64 >> (64 - CLAMP(bits, 1, 64));
    return (SsRange){-highest - 1, highest};
}

SsRange ss_range_union(SsRange a, SsRange b)
{
    return (SsRange){MIN(a.low, b.low), MAX(a.high, b.high)};
}

gboolean ss_range_contains(SsRange outer, SsRange inner)
{
    return outer.low <= inner.low && inner.high <= outer.high;
}

static gint64 negate_end(gint64 end)
{
    return multiply_ends(end, -1);
}

static gint64 divide_end(gint64 end, gint64 divisor)
{
    if (is_infinite(end))
        return end;
    return is_infinite(divisor) ? 0 : end / divisor;
}

static SsRange quotient_range(SsRange x, SsRange divisor)
{
    if (divisor.low < 0) {
        gint64 magnitude = MAX(negate_end(x.low), x.high);
        return (SsRange){negate_end(magnitude), magnitude};
    }
    gint64 least = MAX(divisor.low, 1);
    gint64 greatest = MAX(divisor.high, 1);
    return (SsRange){divide_end(x.low, x.low < 0 ? least : greatest),
                     divide_end(x.high, x.high < 0 ? greatest : least)};
}

static SsRange remainder_range(SsRange x, SsRange divisor)
{
    gint64 magnitude = MAX(MAX(negate_end(divisor.low), divisor.high), 1);
    magnitude -= !is_infinite(magnitude);
    return (SsRange){x.low < 0 ? MAX(x.low, negate_end(magnitude)) : 0,
                     x.high > 0 ? MIN(x.high, magnitude) : 0};
}

static SsRange compute_range(const SsAtom *atom)
{
    const SsExpr *const *arguments = atom->arguments.items;
    switch (atom->kind) {
    case SS_ATOM_INDEX:
        return (SsRange){0, atom->number - 1};
    case SS_ATOM_SYMBOL:
        return atom->symbol->range;
    case SS_ATOM_DIV:
        return quotient_range(ss_range(arguments[0]), ss_range(arguments[1]));
    case SS_ATOM_REM:
        return remainder_range(ss_range(arguments[0]), ss_range(arguments[1]));
    case SS_ATOM_MIN:
    case SS_ATOM_MAX: {
        SsRange a = ss_range(arguments[0]);
        SsRange b = ss_range(arguments[1]);
        return atom->kind == SS_ATOM_MIN ? (SsRange){MIN(a.low, b.low), MIN(a.high, b.high)}
                                         : (SsRange){MAX(a.low, b.low), MAX(a.high, b.high)};
    }
    case SS_ATOM_SELECT:
        return ss_range_union(ss_range(arguments[1]), ss_range(arguments[2]));
    case SS_ATOM_WRAP_SIGNED:
        return ss_range_of_bits(atom->number);
    case SS_ATOM_WRAP_UNSIGNED:
        return (SsRange){0, (G_GINT64_CONSTANT(1) << atom->number) - 1};
    case SS_ATOM_VIEW:
        return SS_ANY_RANGE;
    default:
        return (SsRange){0, 1};
    }
}

gint64 ss_divisor_product(gint64 a, gint64 b)
{
    gint64 product = 0;
    if (!__builtin_mul_overflow(ABS(a), ABS(b), &product) && product <= MAX_DIVISOR)
        return product;
    return G_GINT64_CONSTANT(1) << MIN(__builtin_ctzll(a) + __builtin_ctzll(b), 62);
}

gint64 ss_divisor_of_both(gint64 a, gint64 b)
{
    return a && b ? ss_divisor_product(a / ss_gcd(a, b), b) : 0;
}

/* Each axis's divisibility holds where that axis's own run starts. */
static gint64 tensor_divisor(const SsAtom *atom, guint axis, gint64 run)
{
    const SsSymbol *symbol = atom->symbol;
    gint64 best = symbol->divisor;
    for (guint own = 0; own < symbol->rank && best; own++) {
        const SsAxisInfo *runs = &symbol->runs[own];
        gint64 position = ss_divisor_at_runs(atom->arguments.items[own], axis, run);
        gint64 into_run = ss_divisor_product(ss_gcd(position, runs->contiguity), symbol->step);
        gboolean starts_run = position % runs->contiguity == 0;
        best = MAX(best, starts_run ? runs->divisibility : ss_gcd(runs->divisibility, into_run));
    }
    return best;
}

static gint64 compute_divisor(const SsAtom *atom, guint axis, gint64 run)
{
    const SsExpr *const *arguments = atom->arguments.items;
    switch (atom->kind) {
    case SS_ATOM_INDEX:
        if (atom->axis != axis)
            return 1;
        return run >= atom->number ? 0 : run;
    case SS_ATOM_SYMBOL:
        return tensor_divisor(atom, axis, run);
    case SS_ATOM_DIV: {
        gint64 dividend = ss_divisor_at_runs(arguments[0], axis, run);
        gint64 by = ss_is_constant(arguments[1]) ? ABS(arguments[1]->constant) : 0;
        if (dividend == 0)
            return 0;
        return by && dividend % by == 0 ? dividend / by : 1;
    }
    case SS_ATOM_REM: {
        gint64 dividend = ss_divisor_at_runs(arguments[0], axis, run);
        return dividend == 0 ? 0 : ss_gcd(dividend, ss_divisor_at_runs(arguments[1], axis, run));
    }
    case SS_ATOM_MIN:
    case SS_ATOM_MAX:
    case SS_ATOM_SELECT: {
        const SsExpr *const *choices = arguments + (atom->kind == SS_ATOM_SELECT);
        return ss_gcd(ss_divisor_at_runs(choices[0], axis, run), ss_divisor_at_runs(choices[1], axis, run));
    }
    case SS_ATOM_WRAP_SIGNED:
    case SS_ATOM_WRAP_UNSIGNED:
        return ss_gcd(ss_divisor_at_runs(arguments[0], axis, run), G_GINT64_CONSTANT(1) << atom->number);
    default:
        return 1;
    }
}

static const SsBoundsCache *bounds_of(const SsAtom *atom)
{
    SsBoundsCache *cache = (SsBoundsCache *)&atom->cache;
    guint epoch = ss_pool_epoch(atom->alone->pool);
    if (cache->epoch != epoch)
        *cache = (SsBoundsCache){epoch, compute_range(atom), compute_divisor(atom, NO_AXIS, 1)};
    return cache;
}

static SsRange term_range(const SsTerm *term)
{
    SsRange range = {term->coefficient, term->coefficient};
    SS_EACH (atom, term->monomial->atoms)
        range = multiply_ranges(range, bounds_of(*atom)->range);
    return range;
}

SsRange ss_range(const SsExpr *expr)
{
    if (expr->is_lost)
        return SS_ANY_RANGE;
    SsRange sum = {expr->constant, expr->constant};
    SS_EACH (term, expr->terms) {
        SsRange part = term_range(term);
        sum = settle(
            (SsRange){add_ends(sum.low, part.low, G_MININT64), add_ends(sum.high, part.high, G_MAXINT64)});
    }
    return sum;
}

static gint64 term_divisor_at(const SsTerm *term, guint axis, gint64 run)
{
    gint64 divisor = ABS(term->coefficient);
    SS_EACH (atom, term->monomial->atoms) {
        gboolean varies = axis != NO_AXIS && ((*atom)->axes >> axis & 1);
        divisor = ss_divisor_product(divisor,
                                     varies ? compute_divisor(*atom, axis, run) : bounds_of(*atom)->divisor);
    }
    return divisor;
}

gint64 ss_term_divisor(const SsTerm *term)
{
    return term_divisor_at(term, NO_AXIS, 1);
}

gint64 ss_divisor_at_runs(const SsExpr *expr, guint axis, gint64 run)
{
    gint64 divisor = expr->is_lost ? 1 : ABS(expr->constant);
    SS_EACH (term, expr->terms)
        divisor = ss_gcd(divisor, term_divisor_at(term, axis, run));
    return divisor;
}

gint64 ss_divisor(const SsExpr *expr)
{
    return ss_divisor_at_runs(expr, NO_AXIS, 1);
}
