#pragma once

#include "graph/draw.h"
#include "ui/graph/canvas.h"

typedef struct {
    SsPoint centre; /* the point of the graph in the middle of the widget */
    double zoom;
} SsCamera;

struct _SsCanvas {
    GtkWidget parent_instance;
    SsGraph *graph;
    SsSnapshot *snapshot;
    const SsNode *selected;
    const SsNode *hovered;
    SsIds matches;
    SsIds breakpoints;
    SsCairoPainter *painter;
    GdkTexture *minimap; /* NULL until it is drawn */
    gboolean has_minimap_on_left;

    SsCamera camera;
    gboolean is_framed; /* the user has not moved the camera, so it follows the size of the widget */
    AdwAnimation *flight;
    SsCamera flight_from, flight_to;

    SsPoint pointer;
    SsCamera gesture_start;
    gboolean drags_minimap;
};

SsPoint ss_canvas_to_graph(SsCanvas *self, SsPoint point);
void ss_canvas_move_camera(SsCanvas *self, SsCamera camera);
/* Keeps what is under `fixed`, a point of the widget, in its place. */
void ss_canvas_zoom_at(SsCanvas *self, double zoom, SsPoint fixed);

/* In the widget; empty while all of the graph is in view. */
SsRect ss_canvas_minimap_rect(SsCanvas *self);
void ss_canvas_paint(GtkWidget *widget, GtkSnapshot *snapshot);

void ss_canvas_add_controllers(SsCanvas *self);
