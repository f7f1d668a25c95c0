/* What is laid over a plain graph: the changes of a step, and the way from an access to its cause. */
#pragma once

#include "graph/graph.h"

/* Marks added and changed nodes, and copies in the nodes of `before` whose op or value is gone. */
void ss_graph_mark_changes(SsGraph *graph, const SsSnapshot *snapshot, const SsGraph *before,
                           const SsSnapshot *previous);

void ss_graph_mark_cause(SsGraph *graph, const SsSnapshot *snapshot, const SsAccess *access,
                         const SsRemark *blame);
