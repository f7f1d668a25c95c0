#include "engine/algebra/axis-info.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/ir/query.h"

#define DIVISIBILITY_OF_ZERO (G_GINT64_CONSTANT(1) << 62)

/* In each aligned run of `length` lanes, the value grows by `slope` from lane to lane. */
typedef struct {
    gint64 length;
    gint64 slope;
} Line;

typedef struct {
    guint axis;
    gint64 size;
    GHashTable **known; /* an atom -> its Line; made when it is first needed */
} Along;

static const Line NO_LINE = {1, 0};

static Line line_of(const SsExpr *expr, Along along);

static gint64 constant_length(const SsExpr *expr, Along along)
{
    Line line = line_of(expr, along);
    return line.slope == 0 ? line.length : 1;
}

/* The longest runs, within `length`, in which `x` counts up by one from a multiple of their length. */
static gint64 aligned_length(const SsExpr *x, Along along, gint64 length)
{
    Line line = line_of(x, along);
    length = line.slope == 1 ? ss_gcd(length, line.length) : 1;
    length &= -length;
    while (length > 1 && ss_divisor_at_runs(x, along.axis, length) % length)
        length /= 2;
    return length;
}

static Line tensor_line(const SsAtom *atom, Along along)
{
    Line line = {along.size, 0};
    for (guint own = 0; own < atom->arguments.length; own++) {
        const SsExpr *index = atom->arguments.items[own];
        const SsAxisInfo *runs = &atom->symbol->runs[own];
        gint64 still = constant_length(index, along);
        gint64 moving = aligned_length(index, along, MAX(runs->contiguity, runs->constancy));
        line.length = ss_gcd(line.length, MAX(still, moving));
        if (moving > still && runs->contiguity > 1)
            line.slope += atom->symbol->step;
    }
    return line;
}

static Line division_line(const SsAtom *atom, Along along)
{
    const SsExpr *x = atom->arguments.items[0];
    const SsExpr *divisor = atom->arguments.items[1];
    gint64 length = constant_length(divisor, along);
    if (line_of(x, along).slope == 0)
        return (Line){ss_gcd(length, constant_length(x, along)), 0};
    /* Below zero, rounding toward zero moves the steps off the multiples of the divisor. */
    length = ss_is_nonnegative(x) ? aligned_length(x, along, ss_gcd(length, ss_divisor(divisor))) : 1;
    return (Line){length, atom->kind == SS_ATOM_REM};
}

static Line choice_line(const SsAtom *atom, Along along)
{
    const SsExpr *const *choices = atom->arguments.items + (atom->kind == SS_ATOM_SELECT);
    Line a = line_of(choices[0], along);
    Line b = line_of(choices[1], along);
    gint64 decided =
        atom->kind == SS_ATOM_SELECT ? constant_length(atom->arguments.items[0], along) : along.size;
    return a.slope == b.slope ? (Line){ss_gcd(decided, ss_gcd(a.length, b.length)), a.slope} : NO_LINE;
}

static Line atom_line(const SsAtom *atom, Along along)
{
    const SsExpr *first = atom->arguments.length ? atom->arguments.items[0] : NULL;
    if (!(atom->axes >> along.axis & 1))
        return (Line){along.size, 0};
    if (!first)
        return (Line){along.size, 1};
    gint64 slope = atom->kind == SS_ATOM_SYMBOL ? 0 : line_of(first, along).slope;
    switch (atom->kind) {
    case SS_ATOM_SYMBOL:
        return tensor_line(atom, along);
    case SS_ATOM_DIV:
    case SS_ATOM_REM:
        return division_line(atom, along);
    case SS_ATOM_MIN:
    case SS_ATOM_MAX:
    case SS_ATOM_SELECT:
        return choice_line(atom, along);
    case SS_ATOM_WRAP_SIGNED:
    case SS_ATOM_WRAP_UNSIGNED:
        if (slope) {
            gint64 first_wrap = G_GINT64_CONSTANT(1) << (atom->number - (atom->kind == SS_ATOM_WRAP_SIGNED));
            return (Line){aligned_length(first, along, first_wrap), 1};
        }
        break;
    case SS_ATOM_NONNEGATIVE:
        if (slope < 0)
            first = ss_plus(ss_times(first, -1), -1);
        if (slope)
            return (Line){aligned_length(first, along, along.size), 0};
        break;
    default:
        break;
    }
    Line line = {along.size, 0};
    SS_EACH (argument, atom->arguments)
        line.length = ss_gcd(line.length, constant_length(*argument, along));
    return line;
}

/* Expressions share their parts. Without this, a chain of selects, as in a sort, takes exponential time. */
static Line known_atom_line(const SsAtom *atom, Along along)
{
    if (atom->arguments.length == 0 || !(atom->axes >> along.axis & 1))
        return atom_line(atom, along);
    if (!*along.known)
        *along.known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const Line *known = g_hash_table_lookup(*along.known, atom);
    if (known)
        return *known;
    Line line = atom_line(atom, along);
    g_hash_table_insert(*along.known, (void *)atom, g_memdup2(&line, sizeof line));
    return line;
}

static Line line_of(const SsExpr *expr, Along along)
{
    Line sum = {expr->is_lost ? 1 : along.size, 0};
    SS_EACH (term, expr->terms)
        SS_EACH (atom, term->monomial->atoms) {
            Line line = known_atom_line(*atom, along);
            gint64 slope = 0;
            sum.length = ss_gcd(sum.length, line.length);
            if (sum.length == 1 || (line.slope && !ss_term_atom(term)) ||
                __builtin_mul_overflow(line.slope, term->coefficient, &slope) ||
                __builtin_add_overflow(sum.slope, slope, &sum.slope))
                return NO_LINE;
        }
    return sum;
}

guint ss_contiguous_step(const SsType *type)
{
    return type->kind == SS_TYPE_POINTER ? ss_type_element_bytes(type->pointee) : 1;
}

SsAxisInfo ss_axis_info(const SsExpr *expr, const SsType *type, guint axis)
{
    g_autoptr(GHashTable) known = NULL;
    Line line = line_of(expr, (Along){axis, type->rank ? type->shape[axis] : 1, &known});
    gint64 contiguity = line.slope == ss_contiguous_step(type) ? line.length : 1;
    gint64 divisor = ss_divisor_at_runs(expr, axis, contiguity);
    /* Terms may be aligned only together, as in the difference of two ranges. */
    if (contiguity == 1 && line.length > 1)
        divisor = ss_gcd(ss_divisor_at_runs(expr, axis, line.length), line.slope);
    gint64 divisibility = divisor ? divisor & -divisor : DIVISIBILITY_OF_ZERO;
    return (SsAxisInfo){contiguity, divisibility, line.slope == 0 ? line.length : 1};
}

static gint64 divisibility_in_shorter_runs(SsAxisInfo runs, gint64 contiguity, guint step)
{
    return contiguity == runs.contiguity ? runs.divisibility : ss_gcd(runs.divisibility, contiguity * step);
}

SsAxisInfo ss_axis_info_meet(SsAxisInfo a, SsAxisInfo b, guint step)
{
    gint64 contiguity = ss_gcd(a.contiguity, b.contiguity);
    return (SsAxisInfo){contiguity,
                        ss_gcd(divisibility_in_shorter_runs(a, contiguity, step),
                               divisibility_in_shorter_runs(b, contiguity, step)),
                        ss_gcd(a.constancy, b.constancy)};
}

gint64 ss_stated_along(MlirAttribute attribute, const SsType *type, guint axis)
{
    gint64 numbers[SS_MAX_RANK];
    guint count = ss_attribute_integers(attribute, numbers, SS_MAX_RANK);
    return count == MAX(type->rank, 1) ? MAX(numbers[axis], 1) : 1;
}
