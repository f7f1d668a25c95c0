/* The pointer, the touchpad and the keyboard on the canvas. */
#include "ui/graph/canvas-private.h"

#include <math.h>

#include "ui/widgets/markup.h"

enum { WHEEL_STEP_PIXELS = 60, KEY_STEP_PIXELS = 80, DRAG_THRESHOLD_PIXELS = 4 };

#define WHEEL_ZOOM 1.15

static gboolean is_on_minimap(SsCanvas *self, SsPoint point)
{
    SsRect minimap = ss_canvas_minimap_rect(self);
    return minimap.width > 0 && ss_rects_meet(&minimap, &(SsRect){point.x, point.y, 0, 0});
}

static const SsNode *node_under(SsCanvas *self, SsPoint point)
{
    if (!self->graph || is_on_minimap(self, point))
        return NULL;
    return ss_graph_node_at(self->graph, ss_canvas_to_graph(self, point));
}

static void pan_from(SsCanvas *self, SsCamera camera, double dx, double dy)
{
    camera.centre = (SsPoint){camera.centre.x + dx / camera.zoom, camera.centre.y + dy / camera.zoom};
    ss_canvas_move_camera(self, camera);
}

void ss_canvas_pan_by(SsCanvas *self, double dx, double dy)
{
    pan_from(self, self->camera, dx, dy);
}

static void release(SsCanvas *self, int presses, double x, double y)
{
    const char *signal = presses == 2 ? "opened" : "picked";
    const SsNode *node = node_under(self, (SsPoint){x, y});
    if (node && node->change != SS_REMOVED) {
        g_signal_emit_by_name(self, signal, node->op, node->value);
    } else if (!node && self->graph) {
        const SsBox *box = ss_graph_box_title_at(self->graph, ss_canvas_to_graph(self, (SsPoint){x, y}));
        if (box)
            g_signal_emit_by_name(self, signal, box->op, 0);
    }
}

static void drag(SsCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
    if (self->drags_minimap) {
        SsPoint start;
        gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y);
        SsRect minimap = ss_canvas_minimap_rect(self);
        double scale = self->graph->width / fmax(minimap.width, 1);
        SsPoint centre = {(start.x + dx - minimap.x) * scale, (start.y + dy - minimap.y) * scale};
        ss_canvas_move_camera(self, (SsCamera){centre, self->camera.zoom});
    } else if (self->graph && hypot(dx, dy) > DRAG_THRESHOLD_PIXELS) {
        gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
        pan_from(self, self->gesture_start, -dx, -dy);
    }
}

static void begin_drag(SsCanvas *self, double x, double y, GtkGestureDrag *gesture)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->gesture_start = self->camera;
    self->drags_minimap = self->graph && is_on_minimap(self, (SsPoint){x, y});
    drag(self, 0, 0, gesture);
}

static void begin_pinch(SsCanvas *self)
{
    self->gesture_start = self->camera;
}

static void pinch(SsCanvas *self, double scale, GtkGesture *gesture)
{
    SsPoint centre;
    if (self->graph && gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y))
        ss_canvas_zoom_at(self, self->gesture_start.zoom * scale, centre);
}

static gboolean scroll(SsCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
    if (!self->graph)
        return FALSE;
    GdkModifierType held = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
    double pixels =
        gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_STEP_PIXELS : 1;
    if (held & GDK_CONTROL_MASK)
        ss_canvas_zoom_at(self, self->camera.zoom * pow(WHEEL_ZOOM, -dy * pixels / WHEEL_STEP_PIXELS),
                          self->pointer);
    else if (held & GDK_SHIFT_MASK)
        ss_canvas_pan_by(self, (dx + dy) * pixels, 0);
    else
        ss_canvas_pan_by(self, dx * pixels, dy * pixels);
    return TRUE;
}

static void set_hovered(SsCanvas *self, const SsNode *node)
{
    if (node != self->hovered)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->hovered = node;
}

static void move_pointer(SsCanvas *self, double x, double y)
{
    self->pointer = (SsPoint){x, y};
    set_hovered(self, node_under(self, self->pointer));
}

static void leave(SsCanvas *self)
{
    set_hovered(self, NULL);
}

static gboolean query_tooltip(SsCanvas *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    const SsNode *node = by_keyboard ? self->selected : node_under(self, (SsPoint){x, y});
    if (!node)
        return FALSE;
    g_autoptr(SsArena) arena = ss_arena_new();
    const char *summary =
        ss_markup_summary(arena, ss_snapshot_value(self->snapshot, node->value), node->access);
    gtk_tooltip_set_markup(tooltip, summary);
    return *summary != '\0';
}

/* The nearest node in a direction. Up and down prefer to follow an edge. */
static const SsNode *neighbour(const SsGraph *graph, const SsNode *from, SsPoint direction)
{
    g_autofree gboolean *joined = g_new0(gboolean, graph->nodes.length);
    guint index = from - graph->nodes.items;
    SS_EACH (edge, graph->edges)
        if (direction.y != 0 && !edge->is_carried && (edge->from == index || edge->to == index))
            joined[edge->from] = joined[edge->to] = TRUE;
    const SsNode *best = NULL;
    double least_cost = G_MAXDOUBLE;
    SS_EACH (node, graph->nodes) {
        double dx = ss_rect_centre(&node->rect).x - ss_rect_centre(&from->rect).x;
        double dy = ss_rect_centre(&node->rect).y - ss_rect_centre(&from->rect).y;
        double along = dx * direction.x + dy * direction.y;
        double across = fabs(dx * direction.y + dy * direction.x);
        double cost = along + (direction.x != 0 ? 8 : 1) * across;
        if (joined[node - graph->nodes.items])
            cost /= 100;
        if (along > 1 && cost < least_cost && node->change != SS_REMOVED) {
            best = node;
            least_cost = cost;
        }
    }
    return best;
}

static gboolean press_key(SsCanvas *self, guint key, G_GNUC_UNUSED guint code, GdkModifierType held)
{
    SsPoint direction = {(key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                         (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    if (!self->graph || self->graph->nodes.length == 0 || held & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    if (key == GDK_KEY_Return && self->selected) {
        g_signal_emit_by_name(self, "opened", self->selected->op, self->selected->value);
    } else if (direction.x == 0 && direction.y == 0) {
        return FALSE;
    } else if (held & GDK_SHIFT_MASK) {
        ss_canvas_pan_by(self, direction.x * KEY_STEP_PIXELS, direction.y * KEY_STEP_PIXELS);
    } else {
        const SsNode *next =
            self->selected ? neighbour(self->graph, self->selected, direction) : self->graph->nodes.items;
        if (next)
            g_signal_emit_by_name(self, "picked", next->op, next->value);
    }
    return TRUE;
}

static void *add(SsCanvas *self, void *controller, const char *signal, GCallback handler)
{
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    g_signal_connect_swapped(controller, signal, handler, self);
    return controller;
}

void ss_canvas_add_controllers(SsCanvas *self)
{
    add(self, gtk_gesture_click_new(), "released", G_CALLBACK(release));
    add(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(press_key));
    add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
        G_CALLBACK(scroll));
    void *dragger = add(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(begin_drag));
    g_signal_connect_swapped(dragger, "drag-update", G_CALLBACK(drag), self);
    void *pincher = add(self, gtk_gesture_zoom_new(), "begin", G_CALLBACK(begin_pinch));
    g_signal_connect_swapped(pincher, "scale-changed", G_CALLBACK(pinch), self);
    void *pointer = add(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(move_pointer));
    g_signal_connect_swapped(pointer, "leave", G_CALLBACK(leave), self);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(query_tooltip), NULL);
}
