/* Shows a graph that can be panned, zoomed and walked through.
 *
 * Signals, each with an op and a value: "picked" when the user chooses a node, and "opened" when they
 * double-click it or the title of a box, or press Enter. */
#pragma once

#include <adwaita.h>

#include "graph/graph.h"

#define SS_TYPE_CANVAS (ss_canvas_get_type())
G_DECLARE_FINAL_TYPE(SsCanvas, ss_canvas, SS, CANVAS, GtkWidget)

/* May be NULL. */
SsGraph *ss_canvas_graph(SsCanvas *self);

/* How a graph follows on the one before it, from the most closely to the least. */
typedef enum {
    SS_SAME_KEYS,    /* any node that both have can keep its place on screen */
    SS_SAME_SUBJECT, /* keys do not hold, but the selected node stands for the one selected before */
    SS_AFRESH,
} SsSuccession;

/* `snapshot` is the one that the graph was made of. `selected` may be NULL. */
void ss_canvas_set_graph(SsCanvas *self, SsGraph *graph, SsSnapshot *snapshot, const SsNode *selected,
                         SsSuccession succession);

void ss_canvas_clear(SsCanvas *self);

/* Brings `node`, which may be NULL, into view. */
void ss_canvas_select(SsCanvas *self, const SsNode *node);
const SsNode *ss_canvas_selected(SsCanvas *self);

/* Both are copied. They hold the keys of nodes. */
void ss_canvas_set_marks(SsCanvas *self, const SsIds *matches, const SsIds *breakpoints);

/* In pixels. */
void ss_canvas_pan_by(SsCanvas *self, double dx, double dy);
void ss_canvas_zoom_by(SsCanvas *self, double factor);
void ss_canvas_fit(SsCanvas *self);

/* Where a point of the graph is in the widget. */
SsPoint ss_canvas_to_widget(SsCanvas *self, SsPoint point);
