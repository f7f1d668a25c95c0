#include "engine/interpreter/evaluate.h"

#include "engine/interpreter/numbers.h"

/* One operand can decide these although another has no value. */
static gboolean evaluate_connective(const SsAtom *atom, const SsValuation *valuation, gint64 *number)
{
    gboolean deciding = atom->kind == SS_ATOM_OR;
    gboolean are_known = TRUE;
    SS_EACH (argument, atom->arguments) {
        gboolean is_known = ss_evaluate(*argument, valuation, number);
        if (is_known && *number == deciding)
            return TRUE;
        are_known &= is_known;
    }
    *number = !deciding;
    return are_known;
}

static gboolean evaluate_atom(const SsAtom *atom, const SsValuation *valuation, gint64 *number)
{
    const SsExpr *const *arguments = atom->arguments.items;
    if (atom->kind == SS_ATOM_AND || atom->kind == SS_ATOM_OR)
        return evaluate_connective(atom, valuation, number);
    if (atom->kind == SS_ATOM_SELECT)
        return ss_evaluate(arguments[0], valuation, number) &&
               ss_evaluate(arguments[*number ? 1 : 2], valuation, number);
    gint64 x[SS_MAX_RANK] = {0};
    for (guint i = 0; i < MIN(atom->arguments.length, SS_MAX_RANK); i++)
        if (!ss_evaluate(arguments[i], valuation, &x[i]))
            return FALSE;
    switch (atom->kind) {
    case SS_ATOM_SYMBOL:
        return valuation->symbol(valuation, atom->symbol, x, number);
    case SS_ATOM_INDEX:
        *number = valuation->indices[atom->axis];
        return TRUE;
    case SS_ATOM_DIV:
    case SS_ATOM_REM:
        if (x[1] == 0 || x[0] == G_MININT64)
            return FALSE;
        *number = atom->kind == SS_ATOM_DIV ? x[0] / x[1] : x[0] % x[1];
        return TRUE;
    case SS_ATOM_MIN:
    case SS_ATOM_MAX:
        *number = atom->kind == SS_ATOM_MIN ? MIN(x[0], x[1]) : MAX(x[0], x[1]);
        return TRUE;
    case SS_ATOM_WRAP_SIGNED:
    case SS_ATOM_WRAP_UNSIGNED:
        *number = atom->kind == SS_ATOM_WRAP_SIGNED ? ss_sign_extend(x[0], atom->number)
                                                    : (gint64)ss_zero_extend(x[0], atom->number);
        return TRUE;
    case SS_ATOM_NONNEGATIVE:
        *number = x[0] >= 0;
        return TRUE;
    case SS_ATOM_ZERO:
    case SS_ATOM_NONZERO:
        *number = (x[0] == 0) == (atom->kind == SS_ATOM_ZERO);
        return TRUE;
    default:
        return FALSE;
    }
}

gboolean ss_evaluate(const SsExpr *expr, const SsValuation *valuation, gint64 *number)
{
    gint64 sum = expr->constant;
    SS_EACH (term, expr->terms) {
        gint64 product = term->coefficient;
        SS_EACH (atom, term->monomial->atoms) {
            gint64 factor = 0;
            if (!evaluate_atom(*atom, valuation, &factor) ||
                __builtin_mul_overflow(product, factor, &product))
                return FALSE;
        }
        if (__builtin_add_overflow(sum, product, &sum))
            return FALSE;
    }
    *number = sum;
    return !expr->is_lost;
}
