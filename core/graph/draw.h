/* The one way that a graph is drawn, on screen and in exports. */
#pragma once

#include "graph/painter.h"

typedef struct {
    SsTheme theme;
    SsRect visible;           /* nothing outside it is drawn */
    double zoom;              /* the smaller, the less detail */
    const SsNode *selected;   /* may be NULL */
    const SsNode *hovered;    /* may be NULL */
    const SsIds *matches;     /* keys of the nodes that a search found; may be NULL */
    const SsIds *breakpoints; /* keys; may be NULL */
} SsDrawOptions;

void ss_draw_graph(SsPainter *painter, const SsGraph *graph, const SsDrawOptions *options);

void ss_draw_rows(SsPainter *painter, const SsFactLines *rows, SsTheme theme, SsPoint corner);

/* One row that explains the colours and marks which `graph` uses. Returns its width; with no painter, it only
 * measures. */
double ss_draw_legend(SsPainter *painter, const SsGraph *graph, SsTheme theme, SsPoint corner);
