/* The SSA graph of one snapshot, made for reading. Constants, scalar arguments and shape ops fold into their
 * users, terminators into what they feed, and regions become boxes. */
#pragma once

#include "base/shared.h"
#include "graph/describe.h"
#include "model/note.h"

typedef struct {
    double x, y;
} SsPoint;

typedef struct {
    double x, y, width, height;
} SsRect;

typedef SS_LIST(SsPoint) SsPoints;

typedef enum {
    SS_SCOPE_SLICE,
    SS_SCOPE_ADDRESS,
    SS_SCOPE_MASK,
    SS_SCOPE_WHOLE,
    SS_SCOPE_PATH, /* one column of nodes, from the cause of an access to the access */
} SsScope;
/* Indexed by the enum, and ended by NULL. */
extern const char *const ss_scope_names[];

typedef enum { SS_UNCHANGED, SS_ADDED, SS_CHANGED, SS_REMOVED } SsChangeKind;

typedef struct {
    SsScope scope;
    /* What a slice feeds: the op if it is given and exists, else the access. With neither, all is shown. */
    guint focus_op;
    guint focus_value; /* a result or argument of focus_op, or 0 */
    guint access;      /* 1 + its index, or 0; the path to its cause is marked, or with 0 to those of all */
    guint widening;    /* how many times a slice takes in its neighbours */
    gboolean shows_every_op;
    SsIds folded_ops;     /* ops with regions that are drawn as one node */
    SsSnapshot *previous; /* changes since this one are marked; may be NULL */
    /* Nodes leave room for the facts in this one, so that they hold still while facts arrive; may be NULL. */
    SsSnapshot *sized_like;
    SsNotes notes;
} SsGraphOptions;

typedef struct {
    guint key; /* the same in every graph of a run */
    guint op;
    guint value;  /* the one whose fact is shown, or 0 */
    guint region; /* the op whose box holds it, or 0 */
    guint box;    /* 1 + the index of that box, or 0 */
    guint part;
    SsIds folded_ops; /* the others that it stands for */
    SsIds folded_arguments;
    const char *name;
    const char *operation; /* with the operands that no edge shows: "muli •, 64" */
    const char *shape;     /* may be NULL */
    SsFactLines rows;      /* wrapped: a row that continues another has an empty label */
    const SsAccess *access;
    SsChangeKind change;
    gboolean is_folded_region;
    gboolean is_cause;
    gboolean leads_to_cause;
    SsInk cause_ink; /* with either of those: the colour of the worst access that it is to blame for */
    SsRect rect;
} SsNode;

typedef enum { SS_EDGE_DATA, SS_EDGE_ADDRESS, SS_EDGE_MASK } SsEdgeKind;

typedef struct {
    guint from, to; /* indices of nodes */
    SsEdgeKind kind;
    gboolean is_carried; /* to the next iteration */
    gboolean is_removed;
    gboolean leads_to_cause;
    SsInk cause_ink;
    SsPoints curve; /* a point, then three for each cubic segment */
    SsRect bounds;
} SsEdge;

typedef struct {
    guint op;
    guint parent; /* 1 + the index of an earlier box, or 0 */
    guint part;
    const char *title;
    SsRect rect;
} SsBox;

typedef struct {
    SsArena *arena;
    SS_LIST(SsNode) nodes;
    SS_LIST(SsEdge) edges;
    SS_LIST(SsBox) boxes;
    /* A large graph is cut into parts, each laid out alone. Between two, a name stands for an edge. */
    guint part_count;
    gboolean is_slice;
    const SsAccess *path_to; /* the access, if the graph is its path; else NULL */
    double width, height;
    GHashTable *nodes_by_key;
} SsGraph;

/* Reference counted, and keeps the trace and the snapshots alive. Nodes have their sizes; graph/layout.h
 * gives them places. */
SsGraph *ss_graph_new(SsTrace *trace, SsSnapshot *snapshot, const SsGraphOptions *options);
SS_DEFINE_SHARED(SsGraph, ss_graph)

/* Makes many graphs of one snapshot, each at the cost of its own size. For one thread at a time. */
typedef struct SsGrapher SsGrapher;

/* It lives in `arena`. The trace, the snapshot and the options' lists must outlive it. */
SsGrapher *ss_grapher_new(SsArena *arena, SsTrace *trace, SsSnapshot *snapshot,
                          const SsGraphOptions *options);
/* `access` and `scope` take the place of the options' own. Counting nodes is much quicker than making them.
 */
SsGraph *ss_grapher_make(SsGrapher *self, guint access, SsScope scope);
guint ss_grapher_count(SsGrapher *self, guint access, SsScope scope);

/* All give NULL if there is none. ss_graph_find() takes the value's node, else the op's, else the node that
 * the op is folded into. */
const SsNode *ss_graph_node(const SsGraph *graph, guint key);
const SsNode *ss_graph_find(const SsGraph *graph, guint op, guint value);
const SsNode *ss_graph_node_at(const SsGraph *graph, SsPoint point);
const SsBox *ss_graph_box_title_at(const SsGraph *graph, SsPoint point);

gboolean ss_ids_contain(const SsIds *ids, guint id);
gboolean ss_ids_equal(const SsIds *a, const SsIds *b);
SsPoint ss_rect_centre(const SsRect *rect);
gboolean ss_rects_meet(const SsRect *a, const SsRect *b);
