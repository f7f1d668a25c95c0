/* The dataflow analysis: one fact for each integer, boolean, pointer, block pointer and descriptor of a
 * module. The facts live outside the IR. They stay true while ops are added or replaced by equals.
 *
 * A fact is an expression (engine/algebra/expr.h) for every lane of the value. Where control flow meets,
 * facts are joined; in a loop that is done by induction over n, the iterations finished. For a pointer x to
 * f32:
 *
 *     p = x + arange(0, 64)       x + 4 * i0
 *     for k in range(K):
 *         load(p)                 x + 4 * i0 + 256 * n
 *         p += 64                 x + 4 * i0 + 256 * n + 256, the line above at n + 1, which proves it */
#pragma once

#include "engine/algebra/prover.h"
#include "engine/ir/query.h"

typedef enum { SS_JOIN_IF, SS_JOIN_FOR, SS_JOIN_WHILE, SS_JOIN_BLOCK } SsJoinKind;

/* A way into a join: the op whose operands flow along it. */
typedef struct {
    SsIrOp *op;
    guint successor;
    gboolean is_back;
} SsEdge;

typedef struct SsLoopState SsLoopState;

/* Where control flow meets: the results of an scf.if, or the arguments of a loop or block. */
struct SsJoin {
    SsJoinKind kind;
    SsIrOp *op;
    MlirBlock block;
    SsIrValues values;
    SS_LIST(SsEdge) edges; /* in a loop, the one way in comes first */
    gboolean is_loop;
    gboolean is_opaque; /* its edges are not understood */
    const SsExpr *counter;
    SsLoopState *states;
    SsJoin *outer_loop;
    gboolean holds_failing_loop;
    gboolean is_failing;
};

/* One --assume, as a function reads it. It says something only where all that it names has a value. */
typedef struct {
    const char *text;
    const SsExpr *condition;
    SsIrValues named;
} SsAssumption;

typedef SS_LIST(SsAssumption) SsAssumptions;

/* Called as a fact changes. Returning FALSE stops the solver there. */
typedef gboolean (*SsFactObserver)(const SsIrValue *value, const SsExpr *previous, void *data);

typedef struct {
    SsArena *arena;
    SsModule *module;
    SsPool *pool;
    guint value_count; /* values made later have no facts */
    const SsExpr **facts;
    SsJoin **joins;           /* by value id */
    GHashTable *block_joins;  /* MlirBlock -> SsJoin */
    GHashTable *block_ranks;  /* MlirBlock -> its place in reverse post-order, in regions of several blocks */
    GHashTable *assume_ops;   /* function -> SsIrOps */
    GHashTable *assumed;      /* function -> SsAssumptions */
    GHashTable *fixed_values; /* SsIrValue -> the constant that --assume gives it */
    GHashTable *names;        /* function -> SsNames, made on demand */
    GHashTable *blamed;       /* where long searches for a cause have ended; NULL until there is one */
    /* By value id, on demand: the pointers at the start of a run of like advances. */
    SsIrValue **before_repeats;
    SS_LIST(SsSymbol *) joined_symbols;
    SsIrOps too_complex; /* ops whose result outgrew the limit of size */
} SsAnalysis;

/* Fails with SS_ERROR_USAGE if an assumption is malformed or names nothing. `observer` may be NULL. */
SsAnalysis *ss_analyze(SsModule *module, SsStrings assumptions, SsFactObserver observer, void *data,
                       GError **error);
void ss_analysis_free(SsAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsAnalysis, ss_analysis_free)

/* NULL for a float, or a value that the solver has not seen. */
static inline const SsExpr *ss_fact(const SsAnalysis *analysis, const SsIrValue *value)
{
    return value->id < analysis->value_count ? analysis->facts[value->id] : NULL;
}

/* What holds whenever `op` runs: loop bounds, branch conditions, tl.assume and --assume. */
SsKnowledge ss_knowledge_at(const SsAnalysis *analysis, const SsIrOp *op);

/* An assumption that the analysis has accepted, with a symbol for each value that it names, so that a run can
 * test it. NULL if it is not about `function`. */
const SsExpr *ss_assumption_over_values(SsAnalysis *analysis, const SsIrOp *function, const char *text);

/* Whether an accepted assumption names no value but the arguments of functions. */
gboolean ss_assumption_is_about_arguments(const SsAnalysis *analysis, const char *text);

/* The operand of the edge's op that flows into the join's `index`th value. */
guint ss_edge_operand_index(const SsJoin *join, const SsEdge *edge, guint index);
/* The values that flow into a block argument, or into a result of a loop or branch. */
SsIrValues ss_value_incoming(SsArena *arena, const SsAnalysis *analysis, const SsIrValue *value);
/* Those, or the operands of the pure op that computes it. */
SsIrValues ss_value_sources(const SsAnalysis *analysis, const SsIrValue *value);
/* `root` and the values with facts that it is computed from, nearest first. It stops at loads, and skips
 * tensors of pointers that only repeat an advance. */
SsIrValues ss_value_slice(const SsAnalysis *analysis, SsIrValue *root);
/* Whether `expr` can be evaluated before `op`, which has regions, starts. */
gboolean ss_is_invariant_in(const SsExpr *expr, const SsIrOp *op);
/* The iterations that an scf.for makes in all; NULL unless its step is a constant. */
const SsExpr *ss_trip_count(const SsAnalysis *analysis, const SsIrOp *loop);
