/* Canonical, interned polynomials over the integers. Equal expressions of one pool are the same pointer.
 *
 * An expression is a constant plus terms, a term is a number times atoms, and an atom is whatever is no sum
 * or product. A lane is one element of a tensor, and i0, i1, ... are its indices. For a pointer x to f32,
 *
 *     x + (pid * 64 + arange(0, 64)) % n    is    x + 4 * rem(64 * pid + i0, n)
 *
 * with the atoms x and rem(...). So a pointer is a pointer atom plus bytes. A boolean is 0 or 1, and a block
 * pointer or descriptor is one SS_ATOM_VIEW. */
#pragma once

#include "engine/ir/module.h"

typedef struct SsPool SsPool;
typedef struct SsExpr SsExpr;
typedef struct SsJoin SsJoin;
typedef SS_LIST(const SsExpr *) SsExprs;

/* Inclusive. The ends of gint64 stand for no bound. */
typedef struct {
    gint64 low;
    gint64 high;
} SsRange;

#define SS_ANY_RANGE ((SsRange){G_MININT64, G_MAXINT64})

/* What Triton's AxisInfo says about one axis. A run is a group of neighbouring lanes: the values count up in
 * runs of `contiguity`, each from a multiple of `divisibility`, and are equal in runs of `constancy`. */
typedef struct {
    gint64 contiguity;
    gint64 divisibility;
    gint64 constancy;
} SsAxisInfo;

typedef enum {
    SS_SYMBOL_VALUE, /* an SSA value that is not seen into */
    SS_SYMBOL_PROGRAM_ID,
    SS_SYMBOL_PROGRAM_COUNT,
    SS_SYMBOL_COUNTER, /* the iterations that a loop has finished */
    SS_SYMBOL_TRIPS,   /* the same, after the loop */
    SS_SYMBOL_CARRIED, /* a coefficient that differs between the edges into a join */
    SS_SYMBOL_REST,    /* the irregular part of a pointer at a join */
} SsSymbolKind;

/* A symbol stands for the latest value of what it names. */
typedef struct {
    SsSymbolKind kind;
    guint axis;       /* of a program id or count; for a carried coefficient, which of its value's it is */
    SsIrValue *value; /* the value itself, or the one that it is a part of */
    SsJoin *join;
    gboolean is_pointer;
    gboolean is_boolean;
    SsRange range;
    gint64 divisor;
    guint step; /* what contiguous elements differ by */
    guint rank;
    const SsAxisInfo *runs; /* for each axis */
    const char *role;       /* of a carried coefficient: "offset", "stride0" */
    gboolean is_joined;
    SsExprs incoming; /* at a join, what it is on each edge */
    /* Of a loaded tensor of integers, over its own indices: a lane is what `address` holds where `mask` is
     * true, and `other` elsewhere. The address is NULL for any other symbol. */
    const SsExpr *address, *mask, *other;
} SsSymbol;

typedef enum {
    SS_ATOM_INDEX,  /* along `axis`, from 0 to `number` - 1 */
    SS_ATOM_SYMBOL, /* for a tensor, the arguments are its own indices */
    SS_ATOM_DIV,    /* rounds toward zero */
    SS_ATOM_REM,
    SS_ATOM_MIN,
    SS_ATOM_MAX,
    SS_ATOM_SELECT,
    SS_ATOM_WRAP_SIGNED, /* keeps the low `number` bits */
    SS_ATOM_WRAP_UNSIGNED,
    SS_ATOM_NONNEGATIVE,
    SS_ATOM_ZERO,
    SS_ATOM_NONZERO,
    SS_ATOM_AND,
    SS_ATOM_OR,
    SS_ATOM_VIEW,
} SsAtomKind;

/* The arguments of a view: these, then `rank` each of shape, strides (in elements) and offsets. */
enum { SS_VIEW_BASE, SS_VIEW_PADDING, SS_VIEW_AXES };

typedef enum { SS_PAD_ZERO = 1, SS_PAD_NAN = 2 } SsPadding; /* as Triton numbers them */

typedef struct {
    guint epoch;
    SsRange range;
    gint64 divisor;
} SsBoundsCache;

typedef struct {
    SsAtomKind kind;
    guint axis;
    gint64 number;
    SsSymbol *symbol;
    SsExprs arguments;
    guint id;
    guint hash;
    guint axes; /* a bit for each axis whose index it depends on */
    guint size; /* as a tree */
    gboolean is_pointer;
    const SsExpr *alone; /* the atom as an expression */
    SsBoundsCache cache;
} SsAtom;

typedef SS_LIST(const SsAtom *) SsAtoms;

/* A product of one or more atoms. */
typedef struct {
    SsAtoms atoms;
    guint id;
    guint axes;
    guint size;
} SsMonomial;

typedef struct {
    gint64 coefficient;
    const SsMonomial *monomial;
} SsTerm;

struct SsExpr {
    SsPool *pool;
    gint64 constant;
    SS_LIST(const SsTerm) terms;
    guint id;
    guint axes;
    guint size;
    /* Too large to hold. Whatever is computed from a lost expression is lost too. */
    gboolean is_lost;
};

SsPool *ss_pool_new(SsArena *arena);
SsArena *ss_pool_arena(const SsPool *pool);
/* Counts the changes to the ranges and divisors of symbols, which void what was cached. */
guint ss_pool_epoch(const SsPool *pool);
void ss_pool_symbols_changed(SsPool *pool);
/* Counts the proofs and divisor searches that a limit cut short, or that were about a lost expression. It
 * only grows, and no search is cached: read it before and after a proof that fails. */
guint ss_pool_limits_hit(const SsPool *pool);
void ss_pool_count_limit(SsPool *pool);

const SsExpr *ss_constant(SsPool *pool, gint64 number);
const SsExpr *ss_lost(SsPool *pool);
/* The constant 0 if `size` is 1. */
const SsExpr *ss_index(SsPool *pool, guint axis, gint64 size);
/* Interns the atom as it is. engine/algebra/operators.h simplifies first. */
const SsExpr *ss_atom(SsPool *pool, SsAtom prototype);
/* Symbols that are alike in every field are one, so a fact that is computed again stays the same. */
SsSymbol *ss_symbol(SsPool *pool, SsSymbol prototype);
const SsExpr *ss_scalar_symbol(SsPool *pool, SsSymbol *symbol);

#define SS_EXPRS(...)                                                                                        \
    ((SsExprs){(const SsExpr *[]){__VA_ARGS__}, sizeof((const SsExpr *[]){__VA_ARGS__}) / sizeof(SsExpr *)})

const SsExpr *ss_add(const SsExpr *a, const SsExpr *b);
const SsExpr *ss_sub(const SsExpr *a, const SsExpr *b);
const SsExpr *ss_mul(const SsExpr *a, const SsExpr *b);
const SsExpr *ss_plus(const SsExpr *a, gint64 number);
const SsExpr *ss_times(const SsExpr *a, gint64 number);
const SsExpr *ss_term_expr(SsPool *pool, const SsTerm *term);
/* `coefficient` times the atoms, which may be none. */
const SsExpr *ss_product(SsPool *pool, gint64 coefficient, SsAtoms atoms);

static inline gboolean ss_is_constant(const SsExpr *expr)
{
    return expr->terms.length == 0 && !expr->is_lost;
}

static inline gboolean ss_equals(const SsExpr *expr, gint64 number)
{
    return ss_is_constant(expr) && expr->constant == number;
}

static inline gboolean ss_has_several_axes(const SsExpr *expr)
{
    return (expr->axes & (expr->axes - 1)) != 0;
}

/* The atom that `expr` is exactly, or NULL. */
const SsAtom *ss_as_atom(const SsExpr *expr);
/* The same, if the atom is of that kind. */
const SsAtom *ss_as(const SsExpr *expr, SsAtomKind kind);
/* The atom, if the term is a multiple of just one. */
const SsAtom *ss_term_atom(const SsTerm *term);
gint64 ss_coefficient_of(const SsExpr *expr, const SsMonomial *monomial);
