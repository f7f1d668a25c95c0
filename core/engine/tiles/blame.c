#include "engine/tiles/blame.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/axis-info.h"
#include "engine/algebra/operators.h"

typedef gboolean (*Trait)(const SsIrValue *value, const SsExpr *fact, const SsExpr *wanted);

/* Shape ops renumber the indices, so atoms are told apart by what does not depend on them. */
static gboolean is_alike(const SsAtom *atom, const void *data)
{
    const SsAtom *wanted = data;
    if (atom->kind != wanted->kind || atom->symbol != wanted->symbol || !atom->axes != !wanted->axes)
        return FALSE;
    return atom->symbol || !atom->arguments.length ||
           ss_at_first_lane(atom->arguments.items[atom->arguments.length - 1]) ==
               ss_at_first_lane(wanted->arguments.items[wanted->arguments.length - 1]);
}

static gboolean is_same_kind(const SsAtom *atom, const void *data)
{
    return atom->kind == ((const SsAtom *)data)->kind && atom->axes;
}

static gboolean has_alike(G_GNUC_UNUSED const SsIrValue *value, const SsExpr *fact, const SsExpr *wanted)
{
    return ss_find_atom(fact, is_alike, ss_as_atom(wanted)) != NULL;
}

static gboolean has_same_kind(G_GNUC_UNUSED const SsIrValue *value, const SsExpr *fact, const SsExpr *wanted)
{
    return ss_find_atom(fact, is_same_kind, ss_as_atom(wanted)) != NULL;
}

static gboolean is_nonlinear(G_GNUC_UNUSED const SsIrValue *value, const SsExpr *fact,
                             G_GNUC_UNUSED const SsExpr *wanted)
{
    return !ss_is_affine(fact);
}

static gboolean compares_two_axes(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    return atom->kind < SS_ATOM_AND && ss_atom_is_boolean(atom) && ss_has_several_axes(atom->alone);
}

static gboolean couples_axes(G_GNUC_UNUSED const SsIrValue *value, const SsExpr *fact,
                             G_GNUC_UNUSED const SsExpr *wanted)
{
    return ss_find_atom(fact, compares_two_axes, NULL) != NULL;
}

static gboolean is_varying_mask(const SsIrValue *value, const SsExpr *fact,
                                G_GNUC_UNUSED const SsExpr *wanted)
{
    return ss_type_is_boolean(value->type) && fact->axes;
}

/* An argument or a program id is nobody's fault: the op that brings it in is the place to look. */
static gboolean mentions(const SsIrValue *value, const SsExpr *fact, const SsExpr *wanted)
{
    const SsAtom *atom = ss_as_atom(wanted);
    gboolean is_argument = atom->symbol && !atom->symbol->join &&
                           (!atom->symbol->value || ss_op_is_function(atom->symbol->value->op));
    return ss_mentions(fact, atom) && !(is_argument && fact == wanted && !value->type->pointee) &&
           !(value->is_argument && ss_op_is_function(value->op));
}

static gboolean has_stride(const SsIrValue *value, const SsExpr *fact, const SsExpr *wanted)
{
    guint unit = ss_contiguous_step(value->type);
    for (guint axis = 0; axis < value->type->rank; axis++)
        if (ss_stride(fact, axis) == wanted || ss_stride(fact, axis) == ss_times(wanted, unit))
            return TRUE;
    return FALSE;
}

static gboolean shows(const SsTile *tile, const SsIrValue *value, Trait trait, const SsExpr *wanted)
{
    const SsExpr *fact = ss_fact(tile->analysis, value);
    return fact && trait(value, fact, wanted);
}

/* Past this length, a search ends where an earlier one through the same value did. */
enum { LONG_PATH = 32 };

typedef struct {
    const SsIrValue *value;
    Trait trait;
    const SsExpr *wanted;
} Search;

static guint hash_search(const void *search)
{
    return g_direct_hash(((const Search *)search)->value);
}

static gboolean is_same_search(const void *first, const void *second)
{
    return memcmp(first, second, sizeof(Search)) == 0;
}

static void remember(SsAnalysis *analysis, GHashTable *passed, Search search, SsIrOp *cause)
{
    if (!analysis->blamed)
        analysis->blamed = ss_arena_table(analysis->arena, hash_search, is_same_search);
    GHashTableIter each;
    g_hash_table_iter_init(&each, passed);
    for (void *value = NULL; g_hash_table_iter_next(&each, &value, NULL);) {
        search.value = value;
        if (!g_hash_table_contains(analysis->blamed, &search))
            g_hash_table_insert(analysis->blamed, ss_arena_copy(analysis->arena, &search, sizeof search),
                                cause);
    }
}

/* Follows sources that have the trait for as long as there is one. Empty if `value` lacks it. A long path may
 * skip ops before its last. */
static SsIrOps follow(const SsTile *tile, const SsIrValue *value, Trait trait, const SsExpr *wanted)
{
    SsArena *arena = tile->analysis->arena;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    SsIrOps path = {0};
    if (!value || !shows(tile, value, trait, wanted))
        return path;
    SS_APPEND(arena, path, tile->access.op);
    while (value) {
        GHashTable *blamed = path.length >= LONG_PATH ? tile->analysis->blamed : NULL;
        SsIrOp *cause = blamed ? g_hash_table_lookup(blamed, &(Search){value, trait, wanted}) : NULL;
        if (cause) {
            SS_APPEND(arena, path, cause);
            break;
        }
        g_hash_table_add(seen, (void *)value);
        if (path.items[path.length - 1] != value->op)
            SS_APPEND(arena, path, value->op);
        const SsAtom *sought = wanted ? ss_as(wanted, SS_ATOM_SYMBOL) : NULL;
        gboolean is_origin = sought && sought->symbol->value == value;
        SsIrValues sources = is_origin ? (SsIrValues){0} : ss_value_sources(tile->analysis, value);
        value = NULL;
        SS_EACH (source, sources)
            if (!value && !g_hash_table_contains(seen, *source) && shows(tile, *source, trait, wanted))
                value = *source;
    }
    if (path.length > LONG_PATH)
        remember(tile->analysis, seen, (Search){NULL, trait, wanted}, path.items[path.length - 1]);
    return path;
}

static SsIrOps or_else_operand(const SsTile *tile, SsIrOps path, const SsIrValue *operand)
{
    if (!path.length) {
        SS_APPEND(tile->analysis->arena, path, tile->access.op);
        SS_APPEND(tile->analysis->arena, path, operand->op);
    }
    return path;
}

static const SsIrValue *root_of(const SsTile *tile, gboolean in_mask)
{
    return in_mask && tile->access.mask ? tile->access.mask : ss_access_varying(&tile->access);
}

static gboolean is_integer_symbol(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    return atom->symbol && !atom->is_pointer;
}

SsIrOps ss_blame_scalar(const SsTile *tile, const SsExpr *culprit, gboolean in_mask)
{
    const SsIrValue *root = root_of(tile, in_mask);
    if (!culprit)
        return or_else_operand(tile, (SsIrOps){0}, root);
    const SsAtom *symbol = ss_as_atom(culprit);
    symbol = symbol ? symbol : ss_find_atom(culprit, is_integer_symbol, NULL);
    SsIrOps path = in_mask ? (SsIrOps){0} : follow(tile, root, has_stride, culprit);
    if (!path.length && symbol)
        path = follow(tile, root, mentions, symbol->alone);
    SS_EACH (index, tile->access.indices)
        if (!path.length && symbol)
            path = follow(tile, *index, mentions, symbol->alone);
    return or_else_operand(tile, path, root);
}

SsIrOps ss_blame_bound(const SsTile *tile, guint axis, gboolean is_upper)
{
    const SsIrValue *mask = tile->access.mask;
    SsExprs conjuncts =
        mask && mask->type->rank == tile->rank ? ss_conjuncts(ss_fact(tile->analysis, mask)) : (SsExprs){0};
    SS_EACH (conjunct, conjuncts) {
        const SsAtom *comparison = ss_as(*conjunct, SS_ATOM_NONNEGATIVE);
        const SsExpr *slope = comparison ? ss_stride(comparison->arguments.items[0], axis) : NULL;
        if (slope && comparison->axes == 1U << axis && (slope->constant < 0) == is_upper)
            return or_else_operand(tile, follow(tile, mask, has_alike, *conjunct), mask);
    }
    const SsTileAxis *bounded = &tile->axes[axis];
    return ss_blame_scalar(tile, is_upper && bounded->upper ? bounded->upper : bounded->offset, TRUE);
}

SsIrOps ss_blame_obstacle(const SsTile *tile, const SsObstacle *obstacle)
{
    const SsIrValue *root = root_of(tile, obstacle->in_mask);
    const SsExpr *term = obstacle->term;
    if (!term)
        return or_else_operand(tile, (SsIrOps){0}, root);
    const SsAtom *tensor = ss_find_atom(term, ss_is_tensor_symbol, NULL);
    if (!tensor && !term->axes && !ss_type_is_view(root->type))
        return ss_blame_scalar(tile, term, obstacle->in_mask);
    term = tensor ? tensor->alone : term;
    SsIrOps path = {0};
    if (obstacle->code == SS_CODE_MASK_COUPLES_AXES && !ss_as(term, SS_ATOM_NONNEGATIVE))
        path = follow(tile, root, couples_axes, NULL);
    if (!path.length && ss_as_atom(term))
        path = follow(tile, root, has_alike, term);
    if (!path.length && ss_as_atom(term))
        path = follow(tile, root, has_same_kind, term);
    if (!path.length && term->axes)
        path = follow(tile, root, obstacle->in_mask ? is_varying_mask : is_nonlinear, NULL);
    return or_else_operand(tile, path, root);
}
