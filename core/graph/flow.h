/* The first stage of a graph: which ops and values get a node, and what flows into each. */
#pragma once

#include "graph/graph.h"

typedef struct SsVertex SsVertex;
typedef SS_LIST(SsVertex *) SsVertices;

typedef struct {
    const SsValue *operand; /* as the op uses it */
    const SsValue *source;  /* what is left when shape ops are looked through */
    SsVertex *vertex;       /* of the source; NULL if it is written into its user */
    SsIds folded_ops;
} SsInput;

struct SsVertex {
    guint key;
    guint order; /* in the text */
    const SsOp *op;
    const SsValue *value; /* may be NULL */
    gboolean is_join;     /* an argument, or a result where control flow meets */
    gboolean is_folded_region;
    guint region; /* the op whose box holds it, or 0 */
    SsIds folded_ops;
    SS_LIST(SsInput) inputs;
    /* While a graph is being made: */
    gboolean is_shown;
    guint node;       /* its index in the graph */
    guint first_edge; /* of those that end at it */
};

typedef struct {
    const SsSnapshot *snapshot;
    SsVertices vertices; /* in the order of the text */
    GHashTable *by_key;
    GHashTable *by_access; /* 1 + its index -> SsVertices */
    GHashTable *boxed_ops;
} SsFlow;

static inline guint ss_op_key(guint op)
{
    return 2 * op;
}

static inline guint ss_value_key(guint value)
{
    return 2 * value + 1;
}

/* Whether a value is an argument or a join, and so is not shown by the node of `op`, which makes it. */
gboolean ss_value_has_own_node(const SsOp *op, const SsValue *value);

/* The keys in the set `pinned` get vertices even if they are of a kind that folds away. */
SsFlow *ss_flow_new(SsArena *arena, const SsSnapshot *snapshot, const SsGraphOptions *options,
                    GHashTable *pinned);

/* The innermost op around `op` that is drawn as a box, or 0. */
guint ss_flow_region_of(const SsFlow *flow, const SsOp *op);

/* Those that perform an access, 1 + its index. A guard makes two of one. */
SsVertices ss_flow_performers(const SsFlow *flow, guint access);

/* slice.c: the vertices that feed what the options focus on, with is_shown set. None if that is nothing. */
SsVertices ss_flow_slice(SsArena *arena, const SsFlow *flow, const SsGraphOptions *options);
