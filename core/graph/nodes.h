/* The second stage of a graph: nodes, edges and boxes for the vertices that are shown. */
#pragma once

#include "graph/flow.h"

/* Why one access is missed or guarded. */
typedef struct {
    const SsRemark *remark;
    SsInk ink;
    SsVertices path; /* from the access to the cause; may be empty */
} SsBlame;

typedef struct {
    SsGraph *graph;
    const SsTrace *trace;
    const SsFlow *flow;
    const SsSnapshot *sized_like; /* may be NULL */
    SsVertices shown;             /* in the order of the text */
    GHashTable *blames;           /* the key of a vertex -> an SsBlame that has it as its cause */
    GHashTable *notes;            /* the key of a vertex -> SsStrings, the notes on it */
} SsNodeBuilder;

void ss_build_nodes(SsNodeBuilder *builder);

/* Must follow any change to the list of nodes. */
void ss_index_nodes(SsGraph *graph);
