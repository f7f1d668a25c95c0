/* Gives a graph its geometry, by asking Graphviz in a worker process. */
#pragma once

#include <gio/gio.h>

#include "graph/graph.h"

/* Remembers recent answers, so that a graph of a shape seen before costs nothing and looks the same. For one
 * thread at a time. */
typedef struct SsLayouter SsLayouter;

SsLayouter *ss_layouter_new(void);
void ss_layouter_free(SsLayouter *layouter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsLayouter, ss_layouter_free)

/* Blocks. Nodes that share a rank keep the left-to-right order that they have in `shown`, which may be NULL.
 * Fails with SS_ERROR_WORKER or G_IO_ERROR_CANCELLED. */
gboolean ss_graph_lay_out(SsGraph *graph, SsLayouter *layouter, const SsGraph *shown,
                          GCancellable *cancellable, GError **error);
