/* The graph of the current moment, with its controls. */
#pragma once

#include "graph/graph.h"
#include "ui/panes/pane.h"

G_DECLARE_FINAL_TYPE(SsGraphPane, ss_graph_pane, SS, GRAPH_PANE, SsPane)

/* For the window to offer as "graph", so that their keys work wherever the focus is. */
GActionGroup *ss_graph_pane_actions(SsGraphPane *self);

/* The graph on screen, or NULL while it is out of date, and the title of a picture of it. */
SsGraph *ss_graph_pane_graph(SsGraphPane *self);
const char *ss_graph_pane_title(SsGraphPane *self);
