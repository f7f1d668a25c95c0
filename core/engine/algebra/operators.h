/* The operators that are not polynomial. Each simplifies as far as ranges and divisors prove. */
#pragma once

#include "engine/algebra/expr.h"

/* These two round toward zero. By zero they give an atom with no meaning, as the op has none. */
const SsExpr *ss_div(const SsExpr *x, const SsExpr *divisor);
const SsExpr *ss_rem(const SsExpr *x, const SsExpr *divisor);
const SsExpr *ss_div_by(const SsExpr *x, gint64 divisor);
const SsExpr *ss_min(const SsExpr *a, const SsExpr *b);
const SsExpr *ss_max(const SsExpr *a, const SsExpr *b);
const SsExpr *ss_at_least(const SsExpr *x, gint64 low);
const SsExpr *ss_at_most(const SsExpr *x, gint64 high);
/* For integers and bare pointers. */
const SsExpr *ss_select(const SsExpr *condition, const SsExpr *then, const SsExpr *otherwise);
/* The low `bits` of x, which are 62 at most. */
const SsExpr *ss_wrap(const SsExpr *x, guint bits, gboolean is_signed);
/* The bytes by which an address lies past a multiple of `alignment`, which is a power of two. */
const SsExpr *ss_misalignment(const SsExpr *address, gint64 alignment);
/* Turns q * (x / q) + x % q back into x wherever that shortens it. */
const SsExpr *ss_recombine(const SsExpr *expr);
/* An atom like `atom`, with other arguments. */
const SsExpr *ss_apply(const SsAtom *atom, SsExprs arguments);

/* Booleans. Negation is pushed down to the comparisons. */
const SsExpr *ss_nonnegative(const SsExpr *x);
const SsExpr *ss_less(const SsExpr *a, const SsExpr *b);
const SsExpr *ss_less_or_equal(const SsExpr *a, const SsExpr *b);
const SsExpr *ss_equal(const SsExpr *a, const SsExpr *b);
const SsExpr *ss_multiple_of(const SsExpr *x, gint64 modulus);
const SsExpr *ss_not(const SsExpr *condition);
const SsExpr *ss_and(const SsExpr *a, const SsExpr *b);
const SsExpr *ss_or(const SsExpr *a, const SsExpr *b);
/* None for true. */
SsExprs ss_conjuncts(const SsExpr *condition);

static inline gboolean ss_atom_is_boolean(const SsAtom *atom)
{
    return atom->kind >= SS_ATOM_NONNEGATIVE && atom->kind <= SS_ATOM_OR;
}

static inline gboolean ss_atom_is_division(const SsAtom *atom)
{
    return atom->kind == SS_ATOM_DIV || atom->kind == SS_ATOM_REM;
}

static inline gboolean ss_atom_is_choice(const SsAtom *atom)
{
    return atom->kind == SS_ATOM_MIN || atom->kind == SS_ATOM_MAX || atom->kind == SS_ATOM_SELECT;
}

static inline gboolean ss_atom_is_wrap(const SsAtom *atom)
{
    return atom->kind == SS_ATOM_WRAP_SIGNED || atom->kind == SS_ATOM_WRAP_UNSIGNED;
}
