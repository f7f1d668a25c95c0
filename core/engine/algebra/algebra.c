#include "engine/algebra/algebra.h"

#include "engine/algebra/operators.h"
#include "engine/ir/query.h"

const SsAtom *ss_find_atom(const SsExpr *expr, SsAtomTest test, const void *data)
{
    SS_EACH (term, expr->terms)
        SS_EACH (atom, term->monomial->atoms) {
            SS_EACH (argument, (*atom)->arguments) {
                const SsAtom *inner = ss_find_atom(*argument, test, data);
                if (inner)
                    return inner;
            }
            if (test(*atom, data))
                return *atom;
        }
    return NULL;
}

gboolean ss_is_tensor_symbol(const SsAtom *atom, G_GNUC_UNUSED const void *unused)
{
    return atom->symbol && atom->symbol->rank > 0;
}

gboolean ss_is_function_argument(const SsIrValue *value)
{
    return ss_op_is_function(value->op) &&
           mlirBlockEqual(ss_value_block(value), ss_op_entry_block(value->op, 0));
}

gboolean ss_is_scalar_argument(const SsAtom *atom, G_GNUC_UNUSED const void *unused)
{
    const SsSymbol *symbol = atom->symbol;
    return symbol && symbol->kind == SS_SYMBOL_VALUE && !symbol->rank &&
           ss_is_function_argument(symbol->value);
}

static gboolean is_same_atom(const SsAtom *atom, const void *wanted)
{
    return atom == wanted;
}

gboolean ss_mentions(const SsExpr *expr, const SsAtom *atom)
{
    return ss_find_atom(expr, is_same_atom, atom) != NULL;
}

static const SsExpr *rewrite_atom(const SsAtom *atom, SsAtomRewriter rewriter, void *data)
{
    const SsExpr **arguments = g_newa(const SsExpr *, atom->arguments.length + 1);
    gboolean changed = FALSE;
    for (guint i = 0; i < atom->arguments.length; i++) {
        arguments[i] = ss_rewrite(atom->arguments.items[i], rewriter, data);
        changed |= arguments[i] != atom->arguments.items[i];
    }
    const SsExpr *rebuilt =
        changed ? ss_apply(atom, (SsExprs){arguments, atom->arguments.length}) : atom->alone;
    /* If it has simplified into something else, that is made of rewritten parts already. */
    const SsAtom *still = ss_as(rebuilt, atom->kind);
    const SsExpr *replacement = still ? rewriter(still, data) : NULL;
    return replacement ? replacement : rebuilt;
}

const SsExpr *ss_rewrite(const SsExpr *expr, SsAtomRewriter rewriter, void *data)
{
    const SsExpr *removed = ss_constant(expr->pool, 0);
    const SsExpr *added = removed;
    SS_EACH (term, expr->terms) {
        SsAtoms atoms = term->monomial->atoms;
        const SsExpr **factors = g_newa(const SsExpr *, atoms.length);
        gboolean changed = FALSE;
        for (guint i = 0; i < atoms.length; i++) {
            factors[i] = rewrite_atom(atoms.items[i], rewriter, data);
            changed |= factors[i] != atoms.items[i]->alone;
        }
        if (!changed)
            continue;
        const SsExpr *product = ss_constant(expr->pool, term->coefficient);
        for (guint i = 0; i < atoms.length; i++)
            product = ss_mul(product, factors[i]);
        removed = ss_add(removed, ss_term_expr(expr->pool, term));
        added = ss_add(added, product);
    }
    return ss_equals(removed, 0) ? expr : ss_add(ss_sub(expr, removed), added);
}

typedef struct {
    const SsAtom *atom;
    const SsExpr *replacement;
} Substitution;

static const SsExpr *substitute_atom(const SsAtom *atom, void *data)
{
    const Substitution *substitution = data;
    return atom == substitution->atom ? substitution->replacement : NULL;
}

const SsExpr *ss_substitute(const SsExpr *expr, const SsAtom *atom, const SsExpr *replacement)
{
    return ss_rewrite(expr, substitute_atom, &(Substitution){atom, replacement});
}

static const SsExpr *reindex_atom(const SsAtom *atom, void *indices)
{
    return atom->kind == SS_ATOM_INDEX ? ((const SsExpr *const *)indices)[atom->axis] : NULL;
}

const SsExpr *ss_reindex(const SsExpr *expr, const SsExpr *const *indices)
{
    return expr->axes ? ss_rewrite(expr, reindex_atom, (void *)indices) : expr;
}

const SsExpr *ss_at_first_lane(const SsExpr *expr)
{
    const SsExpr *zeros[SS_MAX_RANK];
    for (guint axis = 0; axis < SS_MAX_RANK; axis++)
        zeros[axis] = axis ? zeros[0] : ss_constant(expr->pool, 0);
    return ss_reindex(expr, zeros);
}

const SsExpr *ss_lane_part(const SsExpr *expr)
{
    const SsExpr *part = expr->is_lost ? expr : ss_constant(expr->pool, 0);
    SS_EACH (term, expr->terms)
        if (term->monomial->axes)
            part = ss_add(part, ss_term_expr(expr->pool, term));
    return part;
}

const SsExpr *ss_uniform_part(const SsExpr *expr)
{
    return ss_sub(expr, ss_lane_part(expr));
}

const SsAtom *ss_pointer_atom(const SsExpr *expr)
{
    SS_EACH (term, expr->terms)
        if (ss_term_atom(term) && ss_term_atom(term)->is_pointer)
            return ss_term_atom(term);
    return NULL;
}

const SsExpr *ss_pointer_offset(const SsExpr *expr)
{
    const SsAtom *pointer = ss_pointer_atom(expr);
    return pointer ? ss_sub(expr, pointer->alone) : expr;
}

void ss_term_factors(SsPool *pool, const SsTerm *term, const SsExpr **lanes, const SsExpr **uniform)
{
    *lanes = ss_constant(pool, 1);
    *uniform = ss_constant(pool, term->coefficient);
    SS_EACH (atom, term->monomial->atoms) {
        const SsExpr **side = (*atom)->axes ? lanes : uniform;
        *side = ss_mul(*side, (*atom)->alone);
    }
}

const SsExpr *ss_stride(const SsExpr *expr, guint axis)
{
    const SsExpr *stride = ss_constant(expr->pool, 0);
    SS_EACH (term, expr->terms) {
        if (!(term->monomial->axes >> axis & 1))
            continue;
        const SsExpr *lanes = NULL;
        const SsExpr *uniform = NULL;
        ss_term_factors(expr->pool, term, &lanes, &uniform);
        if (!ss_as(lanes, SS_ATOM_INDEX))
            return NULL;
        stride = ss_add(stride, uniform);
    }
    return expr->is_lost || stride->is_lost ? NULL : stride;
}

gboolean ss_is_affine(const SsExpr *expr)
{
    SS_EACH (term, expr->terms) {
        guint indices = 0;
        SS_EACH (atom, term->monomial->atoms)
            if ((*atom)->axes && ((*atom)->kind != SS_ATOM_INDEX || ++indices > 1))
                return FALSE;
    }
    return !expr->is_lost;
}

gint64 ss_content(const SsExpr *expr)
{
    gint64 content = expr->is_lost ? 1 : ABS(expr->constant);
    SS_EACH (term, expr->terms)
        content = ss_gcd(content, term->coefficient);
    return content;
}

const SsExpr *ss_divide_content(const SsExpr *expr, gint64 divisor)
{
    return divisor == 1 ? expr : ss_divide_by_term(expr, ss_constant(expr->pool, divisor));
}

/* The atoms of `whole` without those of `part`, in `rest`. FALSE if `part` has others. Both are sorted. */
static gboolean remove_atoms(SsAtoms whole, SsAtoms part, SsAtoms *rest)
{
    guint taken = 0;
    SS_EACH (atom, whole) {
        if (taken < part.length && part.items[taken] == *atom)
            taken++;
        else
            rest->items[rest->length++] = *atom;
    }
    return taken == part.length;
}

const SsExpr *ss_divide_by_term(const SsExpr *expr, const SsExpr *divisor)
{
    gboolean is_term = divisor->terms.length == 1 && divisor->constant == 0;
    gint64 number = is_term ? divisor->terms.items[0].coefficient : divisor->constant;
    SsAtoms atoms = is_term ? divisor->terms.items[0].monomial->atoms : (SsAtoms){0};
    if (expr->is_lost || number == 0 || (!is_term && divisor->terms.length))
        return NULL;
    if (is_term ? expr->constant != 0 : expr->constant % number != 0)
        return NULL;
    const SsExpr *quotient = ss_constant(expr->pool, expr->constant / number);
    SS_EACH (term, expr->terms) {
        SsAtoms rest = {g_newa(const SsAtom *, term->monomial->atoms.length), 0};
        if (term->coefficient % number || !remove_atoms(term->monomial->atoms, atoms, &rest))
            return NULL;
        quotient = ss_add(quotient, ss_product(expr->pool, term->coefficient / number, rest));
    }
    return quotient;
}

const SsExpr *ss_share_of(const SsExpr *expr, const SsExpr *divisor)
{
    const SsExpr *share = ss_constant(expr->pool, 0);
    SS_EACH (term, expr->terms) {
        const SsExpr *quotient = ss_divide_by_term(ss_term_expr(expr->pool, term), divisor);
        share = quotient ? ss_add(share, quotient) : share;
    }
    return share;
}

static gboolean divides_all(SsExprs exprs, const SsExpr *divisor)
{
    SS_EACH (expr, exprs)
        if (!ss_divide_by_term(*expr, divisor))
            return FALSE;
    return TRUE;
}

const SsExpr *ss_common_factor(SsExprs exprs)
{
    gint64 content = 0;
    SsAtoms candidates = {0};
    SS_EACH (expr, exprs) {
        content = ss_gcd(content, ss_content(*expr));
        if ((*expr)->terms.length)
            candidates = (*expr)->terms.items[0].monomial->atoms;
    }
    const SsExpr *factor = ss_constant(exprs.items[0]->pool, MAX(content, 1));
    SS_EACH (atom, candidates)
        if (divides_all(exprs, ss_mul(factor, (*atom)->alone)))
            factor = ss_mul(factor, (*atom)->alone);
    return factor;
}

const SsExpr *ss_common_terms(SsExprs exprs)
{
    const SsExpr *first = exprs.items[0];
    gboolean same_constant = TRUE;
    SS_EACH (expr, exprs)
        same_constant &= (*expr)->constant == first->constant;
    const SsExpr *common = ss_constant(first->pool, same_constant ? first->constant : 0);
    SS_EACH (term, first->terms) {
        gboolean in_all = TRUE;
        SS_EACH (expr, exprs)
            in_all &= ss_coefficient_of(*expr, term->monomial) == term->coefficient;
        if (in_all)
            common = ss_add(common, ss_term_expr(first->pool, term));
    }
    return common;
}
