#include "engine/algebra/expr.h"

#include <stdlib.h>

enum { MAX_TERMS = 256, MAX_DEGREE = 16, MAX_SIZE = 20000 };

struct SsPool {
    SsArena *arena;
    GHashTable *symbols;
    GHashTable *atoms;
    GHashTable *monomials;
    GHashTable *exprs;
    const SsExpr *zero; /* by far the most wanted */
    SsExpr lost;
    guint epoch;
    guint limits_hit;
};

static guint mix(guint hash, guint64 part)
{
    return (guint)(((hash + 1) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) +
                    part * G_GUINT64_CONSTANT(0xc2b2ae3d27d4eb4f)) >>
                   29);
}

static gboolean same_bytes(const void *a, const void *b, gsize size)
{
    return size == 0 || memcmp(a, b, size) == 0;
}

#define SAME_LISTS(a, b)                                                                                     \
    ((a).length == (b).length && same_bytes((a).items, (b).items, (a).length * sizeof(typeof(*(a).items))))

static guint hash_symbol(const void *key)
{
    const SsSymbol *symbol = key;
    guint hash = mix(mix(symbol->kind, symbol->axis),
                     symbol->value ? symbol->value->id : GPOINTER_TO_SIZE(symbol->join));
    SS_EACH (incoming, symbol->incoming)
        hash = mix(hash, (*incoming)->id);
    return hash;
}

static gboolean symbols_equal(const void *left, const void *right)
{
    const SsSymbol *a = left;
    const SsSymbol *b = right;
    return a->kind == b->kind && a->axis == b->axis && a->value == b->value && a->join == b->join &&
           a->is_pointer == b->is_pointer && a->is_boolean == b->is_boolean && a->range.low == b->range.low &&
           a->range.high == b->range.high && a->divisor == b->divisor && a->rank == b->rank &&
           same_bytes(a->runs, b->runs, a->rank * sizeof(SsAxisInfo)) && SAME_LISTS(a->incoming, b->incoming);
}

static guint hash_atom(const void *key)
{
    return ((const SsAtom *)key)->hash;
}

static gboolean atoms_equal(const void *left, const void *right)
{
    const SsAtom *a = left;
    const SsAtom *b = right;
    return a->kind == b->kind && a->axis == b->axis && a->number == b->number && a->symbol == b->symbol &&
           SAME_LISTS(a->arguments, b->arguments);
}

static guint hash_monomial(const void *key)
{
    guint hash = 0;
    SS_EACH (atom, ((const SsMonomial *)key)->atoms)
        hash = mix(hash, (*atom)->id);
    return hash;
}

static gboolean monomials_equal(const void *a, const void *b)
{
    return SAME_LISTS(((const SsMonomial *)a)->atoms, ((const SsMonomial *)b)->atoms);
}

static guint hash_expr(const void *key)
{
    const SsExpr *expr = key;
    guint hash = mix(0, expr->constant);
    SS_EACH (term, expr->terms)
        hash = mix(mix(hash, term->coefficient), term->monomial->id);
    return hash;
}

static gboolean exprs_equal(const void *left, const void *right)
{
    const SsExpr *a = left;
    const SsExpr *b = right;
    return a->constant == b->constant && SAME_LISTS(a->terms, b->terms);
}

SsPool *ss_pool_new(SsArena *arena)
{
    SsPool *pool = SS_NEW(arena, SsPool);
    *pool = (SsPool){.arena = arena,
                     .symbols = ss_arena_table(arena, hash_symbol, symbols_equal),
                     .atoms = ss_arena_table(arena, hash_atom, atoms_equal),
                     .monomials = ss_arena_table(arena, hash_monomial, monomials_equal),
                     .exprs = ss_arena_table(arena, hash_expr, exprs_equal),
                     .lost = {.pool = pool, .size = MAX_SIZE, .is_lost = TRUE},
                     .epoch = 1};
    return pool;
}

SsArena *ss_pool_arena(const SsPool *pool)
{
    return pool->arena;
}

guint ss_pool_epoch(const SsPool *pool)
{
    return pool->epoch;
}

void ss_pool_symbols_changed(SsPool *pool)
{
    pool->epoch++;
}

guint ss_pool_limits_hit(const SsPool *pool)
{
    return pool->limits_hit;
}

void ss_pool_count_limit(SsPool *pool)
{
    pool->limits_hit++;
}

const SsExpr *ss_lost(SsPool *pool)
{
    return &pool->lost;
}

/* The terms are in the order of their monomials, and none is zero. No number is G_MININT64, so all can be
 * negated. */
static const SsExpr *intern(SsPool *pool, gint64 constant, const SsTerm *terms, guint count)
{
    SsExpr key = {.pool = pool, .constant = constant, .terms = {terms, count}, .size = constant != 0};
    SsExpr *expr = g_hash_table_lookup(pool->exprs, &key);
    if (expr)
        return expr;
    gboolean fits = count <= MAX_TERMS && constant != G_MININT64;
    SS_EACH (term, key.terms) {
        key.axes |= term->monomial->axes;
        key.size += term->monomial->size + (term->coefficient != 1 && term->coefficient != -1);
        fits &= term->coefficient != G_MININT64;
    }
    if (!fits || key.size >= MAX_SIZE)
        return &pool->lost;
    key.id = g_hash_table_size(pool->exprs) + 1;
    key.terms.items = ss_arena_copy(pool->arena, terms, count * sizeof(SsTerm));
    expr = ss_arena_copy(pool->arena, &key, sizeof key);
    g_hash_table_add(pool->exprs, expr);
    return expr;
}

static int compare_atoms(const void *a, const void *b)
{
    return (int)(*(const SsAtom *const *)a)->id - (int)(*(const SsAtom *const *)b)->id;
}

/* NULL past the limit of degree. */
static const SsMonomial *monomial_of(SsPool *pool, SsAtoms first, SsAtoms second)
{
    const SsAtom *atoms[MAX_DEGREE];
    SsMonomial key = {.atoms = {atoms, 0}};
    if (first.length + second.length > MAX_DEGREE)
        return NULL;
    SS_EACH (atom, first)
        atoms[key.atoms.length++] = *atom;
    SS_EACH (atom, second)
        atoms[key.atoms.length++] = *atom;
    qsort((void *)atoms, key.atoms.length, sizeof(SsAtom *), compare_atoms);
    SsMonomial *monomial = g_hash_table_lookup(pool->monomials, &key);
    if (monomial)
        return monomial;
    SS_EACH (atom, key.atoms) {
        key.axes |= (*atom)->axes;
        key.size += (*atom)->size;
    }
    key.id = g_hash_table_size(pool->monomials) + 1;
    key.atoms.items = ss_arena_copy(pool->arena, (const void *)atoms, key.atoms.length * sizeof(SsAtom *));
    monomial = ss_arena_copy(pool->arena, &key, sizeof key);
    g_hash_table_add(pool->monomials, monomial);
    return monomial;
}

const SsExpr *ss_constant(SsPool *pool, gint64 number)
{
    if (number == 0 && !pool->zero)
        pool->zero = intern(pool, 0, NULL, 0);
    return number == 0 ? pool->zero : intern(pool, number, NULL, 0);
}

const SsExpr *ss_product(SsPool *pool, gint64 coefficient, SsAtoms atoms)
{
    if (atoms.length == 0 || coefficient == 0)
        return ss_constant(pool, coefficient);
    SsTerm term = {coefficient, monomial_of(pool, atoms, (SsAtoms){0})};
    return term.monomial ? intern(pool, 0, &term, 1) : &pool->lost;
}

const SsExpr *ss_term_expr(SsPool *pool, const SsTerm *term)
{
    return intern(pool, 0, term, 1);
}

static gboolean holds_pointer(const SsExpr *expr)
{
    SS_EACH (term, expr->terms)
        if (term->monomial->atoms.items[0]->is_pointer)
            return TRUE;
    return FALSE;
}

const SsExpr *ss_atom(SsPool *pool, SsAtom prototype)
{
    prototype.hash =
        mix(mix(mix(prototype.kind, prototype.axis), prototype.number), GPOINTER_TO_SIZE(prototype.symbol));
    prototype.axes = prototype.kind == SS_ATOM_INDEX ? 1U << prototype.axis : 0;
    prototype.size = 1;
    SS_EACH (argument, prototype.arguments) {
        prototype.hash = mix(prototype.hash, (*argument)->id);
        prototype.axes |= (*argument)->axes;
        prototype.size += (*argument)->size;
        if (prototype.size >= MAX_SIZE)
            return &pool->lost;
    }
    SsAtom *atom = g_hash_table_lookup(pool->atoms, &prototype);
    if (atom)
        return atom->alone;
    prototype.id = g_hash_table_size(pool->atoms) + 1;
    prototype.cache.epoch = 0;
    gboolean selects_pointer =
        prototype.kind == SS_ATOM_SELECT && holds_pointer(prototype.arguments.items[1]);
    prototype.is_pointer = prototype.symbol ? prototype.symbol->is_pointer : selects_pointer;
    prototype.arguments.items = ss_arena_copy(pool->arena, (const void *)prototype.arguments.items,
                                              prototype.arguments.length * sizeof(SsExpr *));
    atom = ss_arena_copy(pool->arena, &prototype, sizeof prototype);
    g_hash_table_add(pool->atoms, atom);
    atom->alone = ss_product(pool, 1, (SsAtoms){(const SsAtom *[]){atom}, 1});
    return atom->alone;
}

const SsExpr *ss_index(SsPool *pool, guint axis, gint64 size)
{
    return size == 1 ? ss_constant(pool, 0)
                     : ss_atom(pool, (SsAtom){.kind = SS_ATOM_INDEX, .axis = axis, .number = size});
}

SsSymbol *ss_symbol(SsPool *pool, SsSymbol prototype)
{
    /* The key stays as it was given; the symbol after it is refined later. */
    SsSymbol *key = g_hash_table_lookup(pool->symbols, &prototype);
    if (!key) {
        prototype.runs = ss_arena_copy(pool->arena, prototype.runs, prototype.rank * sizeof(SsAxisInfo));
        prototype.incoming.items = ss_arena_copy(pool->arena, (const void *)prototype.incoming.items,
                                                 prototype.incoming.length * sizeof(SsExpr *));
        key = ss_arena_copy(pool->arena, (SsSymbol[]){prototype, prototype}, 2 * sizeof prototype);
        g_hash_table_add(pool->symbols, key);
    }
    return key + 1;
}

const SsExpr *ss_scalar_symbol(SsPool *pool, SsSymbol *symbol)
{
    return ss_atom(pool, (SsAtom){.kind = SS_ATOM_SYMBOL, .symbol = symbol});
}

/* a + factor * b */
static const SsExpr *add_scaled(const SsExpr *a, const SsExpr *b, gint64 factor)
{
    if (b == b->pool->zero)
        return a;
    if (a == a->pool->zero && factor == 1)
        return b;
    SsTerm sum[2 * MAX_TERMS];
    guint count = 0;
    gint64 constant = 0;
    gboolean lost = a->is_lost || b->is_lost || __builtin_mul_overflow(b->constant, factor, &constant) ||
                    __builtin_add_overflow(a->constant, constant, &constant);
    for (guint i = 0, j = 0; !lost && (i < a->terms.length || j < b->terms.length);) {
        guint left = i < a->terms.length ? a->terms.items[i].monomial->id : G_MAXUINT;
        guint right = j < b->terms.length ? b->terms.items[j].monomial->id : G_MAXUINT;
        SsTerm term = left <= right ? a->terms.items[i++] : (SsTerm){0, b->terms.items[j].monomial};
        gint64 added = 0;
        if (right <= left)
            lost = __builtin_mul_overflow(b->terms.items[j++].coefficient, factor, &added) ||
                   __builtin_add_overflow(term.coefficient, added, &term.coefficient);
        if (term.coefficient)
            sum[count++] = term;
    }
    return lost ? &a->pool->lost : intern(a->pool, constant, sum, count);
}

const SsExpr *ss_add(const SsExpr *a, const SsExpr *b)
{
    return add_scaled(a, b, 1);
}

const SsExpr *ss_sub(const SsExpr *a, const SsExpr *b)
{
    return add_scaled(a, b, -1);
}

const SsExpr *ss_plus(const SsExpr *a, gint64 number)
{
    gint64 sum = 0;
    if (a->is_lost || __builtin_add_overflow(a->constant, number, &sum))
        return &a->pool->lost;
    return number ? intern(a->pool, sum, a->terms.items, a->terms.length) : a;
}

const SsExpr *ss_times(const SsExpr *a, gint64 number)
{
    return number == 1 ? a : add_scaled(ss_constant(a->pool, 0), a, number);
}

static int compare_terms(const void *a, const void *b)
{
    return (int)((const SsTerm *)a)->monomial->id - (int)((const SsTerm *)b)->monomial->id;
}

static const SsExpr *times_monomial(const SsExpr *a, const SsMonomial *monomial)
{
    SsTerm terms[MAX_TERMS + 1];
    guint count = 0;
    if (a->constant)
        terms[count++] = (SsTerm){a->constant, monomial};
    SS_EACH (term, a->terms) {
        terms[count] =
            (SsTerm){term->coefficient, monomial_of(a->pool, term->monomial->atoms, monomial->atoms)};
        if (!terms[count++].monomial)
            return &a->pool->lost;
    }
    qsort(terms, count, sizeof(SsTerm), compare_terms);
    return intern(a->pool, 0, terms, count);
}

const SsExpr *ss_mul(const SsExpr *a, const SsExpr *b)
{
    if (a->is_lost || b->is_lost || a->terms.length * b->terms.length > 2 * MAX_TERMS)
        return &a->pool->lost;
    if (a->terms.length == 0)
        return ss_times(b, a->constant);
    const SsExpr *product = ss_times(a, b->constant);
    SS_EACH (term, b->terms)
        product = add_scaled(product, times_monomial(a, term->monomial), term->coefficient);
    return product;
}

const SsAtom *ss_term_atom(const SsTerm *term)
{
    return term->monomial->atoms.length == 1 ? term->monomial->atoms.items[0] : NULL;
}

const SsAtom *ss_as_atom(const SsExpr *expr)
{
    gboolean is_one_term = expr->terms.length == 1 && expr->constant == 0;
    return is_one_term && expr->terms.items[0].coefficient == 1 ? ss_term_atom(expr->terms.items) : NULL;
}

const SsAtom *ss_as(const SsExpr *expr, SsAtomKind kind)
{
    const SsAtom *atom = ss_as_atom(expr);
    return atom && atom->kind == kind ? atom : NULL;
}

gint64 ss_coefficient_of(const SsExpr *expr, const SsMonomial *monomial)
{
    SS_EACH (term, expr->terms)
        if (term->monomial == monomial)
            return term->coefficient;
    return 0;
}
