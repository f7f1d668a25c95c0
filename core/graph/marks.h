/* What is laid over a plain graph: the changes of a step, and the way from an access to its cause. */
#pragma once

#include "graph/nodes.h"

/* Marks added and changed nodes, and copies in the nodes of `before` whose op or value is gone. */
void ss_graph_mark_changes(SsGraph *graph, const SsSnapshot *snapshot, const SsGraph *before,
                           const SsSnapshot *previous);

/* Marks the edges of a blame's path that are drawn. Its vertices must still know their nodes. */
void ss_graph_mark_path(SsGraph *graph, const SsBlame *blame);
