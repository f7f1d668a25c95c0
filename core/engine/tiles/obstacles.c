/* Names what is in the way, by the code of its remark. */
#include "engine/tiles/planner.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"

static gboolean is_tensor(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    return atom->symbol && atom->axes;
}

static gboolean stays_nonlinear(const SsAtom *atom, const void *tile)
{
    return atom->axes && atom->kind != SS_ATOM_INDEX && !ss_atom_is_boolean(atom) &&
           !ss_split_would_remove(tile, atom);
}

static gboolean varies(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    return atom->axes && atom->kind != SS_ATOM_INDEX;
}

static SsRemarkCode symbol_code(const SsAnalysis *analysis, const SsSymbol *symbol)
{
    SsIrValue *value = symbol->value;
    SS_EACH (op, analysis->too_complex)
        if (*op == value->op)
            return SS_CODE_TOO_COMPLEX;
    if (ss_is_function_argument(value))
        return SS_CODE_INDEX_ARGUMENT;
    if (symbol->kind != SS_SYMBOL_VALUE || analysis->joins[value->id] || ss_op_is_loop(value->op))
        return SS_CODE_INDEX_CARRIED;
    if (ss_op_is(value->op, SS_ARITH_SELECT))
        return SS_CODE_INDEX_SELECTED;
    return ss_op_as_access(value->op, &(SsIrAccess){0}) ? SS_CODE_INDEX_GATHERED : SS_CODE_INDEX_OPAQUE;
}

static SsRemarkCode atom_code(const SsAnalysis *analysis, const SsAtom *atom)
{
    switch (atom->kind) {
    case SS_ATOM_SYMBOL:
        return symbol_code(analysis, atom->symbol);
    case SS_ATOM_REM:
        return SS_CODE_INDEX_WRAPS;
    case SS_ATOM_DIV:
        return SS_CODE_INDEX_DIVIDED;
    case SS_ATOM_MIN:
    case SS_ATOM_MAX:
        return SS_CODE_INDEX_CLAMPED;
    case SS_ATOM_WRAP_SIGNED:
    case SS_ATOM_WRAP_UNSIGNED:
        return SS_CODE_INDEX_NARROWED;
    default:
        return SS_CODE_INDEX_SELECTED;
    }
}

SsObstacle ss_atom_obstacle(const SsAnalysis *analysis, const SsAtom *atom, gboolean in_mask)
{
    SsRemarkCode code = in_mask && atom->symbol ? SS_CODE_MASK_DATA : atom_code(analysis, atom);
    return (SsObstacle){code, atom->alone, in_mask};
}

SsObstacle ss_address_obstacle(const SsTile *tile, const SsExpr *address)
{
    const SsAtom *atom = ss_find_atom(address, is_tensor, NULL);
    atom = atom ? atom : ss_find_atom(address, stays_nonlinear, tile);
    atom = atom ? atom : ss_find_atom(address, varies, NULL);
    if (atom)
        return ss_atom_obstacle(tile->analysis, atom, FALSE);
    SS_EACH (term, address->terms) {
        const SsExpr *lanes = NULL;
        const SsExpr *uniform = NULL;
        ss_term_factors(address->pool, term, &lanes, &uniform);
        if (!ss_is_affine(lanes))
            return (SsObstacle){SS_CODE_INDEX_PRODUCT, lanes, FALSE};
    }
    return (SsObstacle){SS_CODE_TOO_COMPLEX, NULL, FALSE};
}

SsObstacle ss_mask_obstacle(const SsExpr *conjunct)
{
    SsRemarkCode code = SS_CODE_MASK_HOLES;
    if (conjunct->is_lost)
        code = SS_CODE_TOO_COMPLEX;
    else if (ss_find_atom(conjunct, is_tensor, NULL))
        code = SS_CODE_MASK_DATA;
    else if (ss_as(conjunct, SS_ATOM_OR))
        code = SS_CODE_MASK_UNION;
    else if (ss_has_several_axes(conjunct))
        code = SS_CODE_MASK_COUPLES_AXES;
    return (SsObstacle){code, conjunct, TRUE};
}

typedef struct {
    GHashTable *seen;
    const SsAtom *found;
} Search;

static gboolean is_unreachable(const SsAtom *atom, const void *data);

/* One lane of a loaded tensor is in reach of a scalar load. */
static gboolean can_be_loaded(const SsAtom *atom, const Search *search)
{
    const SsSymbol *symbol = atom->symbol;
    if (!symbol->address || !ss_pointer_atom(symbol->address))
        return FALSE;
    SS_EACH (index, atom->arguments)
        if (!ss_is_constant(*index))
            return FALSE;
    Search inner = {search->seen, NULL};
    const SsExpr *fields[] = {symbol->address, symbol->mask, symbol->other};
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        const SsExpr *there = ss_reindex(fields[i], atom->arguments.items);
        if (there->is_lost || ss_find_atom(there, is_unreachable, &inner))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_unreachable(const SsAtom *atom, const void *data)
{
    Search *search = (Search *)data;
    const SsSymbol *symbol = atom->symbol;
    if (!symbol || !g_hash_table_add(search->seen, (void *)atom))
        return FALSE;
    gboolean is_lone_element =
        symbol->kind == SS_SYMBOL_VALUE && ss_type_element_count(symbol->value->type) == 1;
    if (symbol->kind == SS_SYMBOL_REST ||
        (symbol->rank && !is_lone_element && !can_be_loaded(atom, search))) {
        search->found = atom;
        return TRUE;
    }
    if (symbol->kind == SS_SYMBOL_CARRIED)
        SS_EACH (incoming, symbol->incoming)
            if (ss_find_atom(*incoming, is_unreachable, search))
                return TRUE;
    return FALSE;
}

const SsAtom *ss_find_unreachable(const SsExpr *expr)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search search = {seen, NULL};
    ss_find_atom(expr, is_unreachable, &search);
    return search.found;
}
