#include "engine/targets/scalars.h"

#include "engine/algebra/algebra.h"

enum { SPECIALISED_MULTIPLE = 16, MAX_SCALARS = 8 };

static gboolean is_named_scalar(const SsAtom *atom)
{
    const SsSymbol *symbol = atom->symbol;
    return symbol && symbol->kind == SS_SYMBOL_VALUE && !symbol->rank;
}

static SsScalarOrigin origin_of(const SsAtom *atom)
{
    const SsIrValue *value = atom->symbol->value;
    if (!ss_is_function_argument(value))
        return value->is_argument ? SS_ORIGIN_OTHER : SS_ORIGIN_RESULT;
    if (atom->is_pointer)
        return SS_ORIGIN_POINTER_ARGUMENT;
    return value->type->bits == 64 ? SS_ORIGIN_WIDE_ARGUMENT : SS_ORIGIN_ARGUMENT;
}

static void add_named(const SsFormatter *formatter, SsNamedScalars *scalars, const SsAtom *atom)
{
    SsNamedScalar scalar = {ss_value_display_name(formatter->names, atom->symbol->value), origin_of(atom)};
    SS_APPEND(ss_pool_arena(atom->alone->pool), *scalars, scalar);
}

SsNamedScalars ss_as_named_scalar(const SsFormatter *formatter, const SsExpr *expr)
{
    SsNamedScalars scalars = {0};
    const SsAtom *atom = ss_as_atom(expr);
    if (atom && is_named_scalar(atom))
        add_named(formatter, &scalars, atom);
    return scalars;
}

const SsExpr *ss_unaligned_terms(const SsKnowledge *knowledge, const SsExpr *x, gint64 modulus)
{
    const SsExpr *terms = ss_constant(x->pool, 0);
    SS_EACH (term, x->terms)
        if (ss_known_divisor(knowledge, ss_term_expr(x->pool, term)) % modulus)
            terms = ss_add(terms, ss_term_expr(x->pool, term));
    return terms;
}

typedef struct {
    const SsKnowledge *knowledge;
    gboolean arguments_only;
    SsAtoms tried;
} Search;

static gboolean is_candidate(const SsAtom *atom, const void *data)
{
    const Search *search = data;
    if (!is_named_scalar(atom) || (search->arguments_only && !ss_is_scalar_argument(atom, NULL)))
        return FALSE;
    SS_EACH (tried, search->tried)
        if (*tried == atom)
            return FALSE;
    return ss_known_divisor(search->knowledge, atom->alone) % SPECIALISED_MULTIPLE != 0;
}

/* Arguments come first: Triton specialises them with no edit of the kernel. */
static const SsAtom *next_candidate(Search *search, const SsExpr *unaligned)
{
    search->arguments_only = TRUE;
    const SsAtom *argument = ss_find_atom(unaligned, is_candidate, search);
    search->arguments_only = FALSE;
    return argument ? argument : ss_find_atom(unaligned, is_candidate, search);
}

static gboolean has_coefficient_above(const SsExpr *x, gint64 limit)
{
    SS_EACH (term, x->terms)
        if (term->coefficient > limit)
            return TRUE;
    return FALSE;
}

SsNamedScalars ss_scalars_that_align(const SsFormatter *formatter, const SsKnowledge *knowledge,
                                     const SsExpr *x, gint64 modulus, gint64 limit)
{
    SsNamedScalars scalars = {0};
    Search search = {.knowledge = knowledge};
    while (ss_known_divisor(knowledge, x) % modulus) {
        const SsAtom *atom = next_candidate(&search, ss_unaligned_terms(knowledge, x, modulus));
        if (!atom || scalars.length == MAX_SCALARS)
            return (SsNamedScalars){0};
        SS_APPEND(ss_pool_arena(x->pool), search.tried, atom);
        add_named(formatter, &scalars, atom);
        /* A pointer cannot be multiplied, and once it is aligned it plays no part. */
        x = ss_substitute(x, atom, ss_times(atom->alone, atom->is_pointer ? 0 : SPECIALISED_MULTIPLE));
    }
    return x->is_lost || has_coefficient_above(x, limit) ? (SsNamedScalars){0} : scalars;
}
