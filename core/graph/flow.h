/* The first stage of a graph: which ops and values get a node, and what flows into each. */
#pragma once

#include "graph/graph.h"

typedef struct SsVertex SsVertex;

typedef struct {
    const SsValue *operand; /* as the op uses it */
    const SsValue *source;  /* what is left when shape ops are looked through */
    SsVertex *vertex;       /* of the source; NULL if it is written into its user */
    SsIds folded_ops;
} SsInput;

struct SsVertex {
    guint key;
    const SsOp *op;
    const SsValue *value; /* may be NULL */
    gboolean is_join;     /* an argument, or a result where control flow meets */
    gboolean is_folded_region;
    guint region; /* the op whose box holds it, or 0 */
    SsIds folded_ops;
    SS_LIST(SsInput) inputs;
    gboolean is_shown;
    guint node; /* its index in the graph, once it is shown */
};

typedef struct {
    const SsSnapshot *snapshot;
    SS_LIST(SsVertex *) vertices; /* in the order of the text */
    GHashTable *by_key;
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

/* Sets is_shown on the vertices that the options ask for. Returns whether that is a slice. */
gboolean ss_flow_slice(SsFlow *flow, const SsGraphOptions *options);
