/* What crosses to the layout worker and back: bare rectangles and edges, with no text. */
#pragma once

#include "graph/graph.h"
#include "model/codec.h"

typedef struct {
    guint box; /* 1 + the index of the box that holds it, or 0 */
    SsRect rect;
} SsPlanItem;

typedef struct {
    guint from, to;
    gboolean orders_only; /* keeps `from` to the left of `to`, on one rank, and is not drawn */
    SsPoints curve;
} SsPlanEdge;

/* The question has the sizes of the nodes. The answer is the same plan with all placed, y downwards. */
typedef struct {
    SS_LIST(SsPlanItem) nodes;
    SS_LIST(SsPlanItem) boxes;
    SS_LIST(SsPlanEdge) edges;
    double box_margin;
    double width, height;
} SsPlan;

extern const SsSchema ss_plan_schema;
