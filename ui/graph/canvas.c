/* The canvas and its camera. */
#include "ui/graph/canvas-private.h"

#include <glib/gi18n.h>
#include <math.h>

enum { MARGIN = 14, LEGEND_ROOM = 22, FLIGHT_MILLISECONDS = 220 };

#define LEAST_ZOOM 0.005
#define MOST_ZOOM 3.0
#define READABLE_ZOOM 0.8
#define LEAST_FRAMING_ZOOM 0.68
#define LEAST_ZOOM_TO_LEAN 0.2
#define LEAST_ZOOM_FOR_CAUSES 0.52 /* worth smaller print, as long as the facts are drawn */

G_DEFINE_FINAL_TYPE(SsCanvas, ss_canvas, GTK_TYPE_WIDGET)

static SsPoint half_size(SsCanvas *self)
{
    return (SsPoint){gtk_widget_get_width(GTK_WIDGET(self)) / 2.0,
                     gtk_widget_get_height(GTK_WIDGET(self)) / 2.0};
}

SsPoint ss_canvas_to_widget(SsCanvas *self, SsPoint point)
{
    SsPoint half = half_size(self);
    return (SsPoint){(point.x - self->camera.centre.x) * self->camera.zoom + half.x,
                     (point.y - self->camera.centre.y) * self->camera.zoom + half.y};
}

SsPoint ss_canvas_to_graph(SsCanvas *self, SsPoint point)
{
    SsPoint half = half_size(self);
    return (SsPoint){(point.x - half.x) / self->camera.zoom + self->camera.centre.x,
                     (point.y - half.y) / self->camera.zoom + self->camera.centre.y};
}

static void land(SsCanvas *self)
{
    if (adw_animation_get_state(self->flight) == ADW_ANIMATION_PLAYING)
        adw_animation_skip(self->flight);
}

void ss_canvas_move_camera(SsCanvas *self, SsCamera camera)
{
    land(self);
    /* Some of the graph always stays in view. */
    SsPoint slack = {0.8 * half_size(self).x / camera.zoom, 0.8 * half_size(self).y / camera.zoom};
    camera.centre.x = CLAMP(camera.centre.x, -slack.x, self->graph->width + slack.x);
    camera.centre.y = CLAMP(camera.centre.y, -slack.y, self->graph->height + slack.y);
    self->camera = camera;
    self->is_framed = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ss_canvas_zoom_at(SsCanvas *self, double zoom, SsPoint fixed)
{
    SsPoint held = ss_canvas_to_graph(self, fixed);
    SsPoint half = half_size(self);
    zoom = CLAMP(zoom, LEAST_ZOOM, MOST_ZOOM);
    ss_canvas_move_camera(
        self, (SsCamera){{held.x - (fixed.x - half.x) / zoom, held.y - (fixed.y - half.y) / zoom}, zoom});
}

void ss_canvas_zoom_by(SsCanvas *self, double factor)
{
    if (!self->graph)
        return;
    SsPoint half = half_size(self);
    SsPoint fixed = self->selected ? ss_canvas_to_widget(self, ss_rect_centre(&self->selected->rect)) : half;
    gboolean in_view = fabs(fixed.x - half.x) < half.x && fabs(fixed.y - half.y) < half.y;
    ss_canvas_zoom_at(self, self->camera.zoom * factor, in_view ? fixed : half);
}

static void fly(double progress, void *canvas)
{
    SsCanvas *self = canvas;
    self->camera = (SsCamera){{adw_lerp(self->flight_from.centre.x, self->flight_to.centre.x, progress),
                               adw_lerp(self->flight_from.centre.y, self->flight_to.centre.y, progress)},
                              adw_lerp(self->flight_from.zoom, self->flight_to.zoom, progress)};
    gtk_widget_queue_draw(canvas);
}

static void fly_to(SsCanvas *self, SsCamera camera)
{
    self->flight_from = self->camera;
    self->flight_to = camera;
    self->is_framed = FALSE;
    adw_animation_play(self->flight);
}

static double zoom_to_fit(SsCanvas *self, double width, double height)
{
    SsPoint half = half_size(self);
    return fmin(2 * (half.x - MARGIN) / width, (2 * (half.y - MARGIN) - LEGEND_ROOM) / height);
}

static SsCamera fitting_camera(SsCanvas *self)
{
    double zoom = zoom_to_fit(self, fmax(self->graph->width, 1), fmax(self->graph->height, 1));
    zoom = CLAMP(zoom, LEAST_ZOOM, 1);
    return (SsCamera){{self->graph->width / 2, (self->graph->height + LEGEND_ROOM / zoom) / 2}, zoom};
}

void ss_canvas_fit(SsCanvas *self)
{
    if (self->graph)
        fly_to(self, fitting_camera(self));
}

/* As near to `wanted` as shows no needless emptiness beside a graph of this size. */
static double centre_within(double wanted, double reach, double size)
{
    return size <= 2 * reach ? size / 2 : CLAMP(wanted, reach, size - reach);
}

static SsCamera camera_on(SsCanvas *self, SsPoint wanted, double zoom)
{
    SsPoint half = half_size(self);
    return (SsCamera){
        {centre_within(wanted.x, (half.x - MARGIN) / zoom, self->graph->width),
         centre_within(wanted.y, (half.y - MARGIN) / zoom, self->graph->height + LEGEND_ROOM / zoom)},
        zoom};
}

/* On the selected node and the causes, and with `shows_ways` on the nodes between them. */
static SsCamera camera_on_causes(SsCanvas *self, gboolean shows_ways)
{
    SsPoint least = {G_MAXDOUBLE, G_MAXDOUBLE};
    SsPoint most = {0, 0};
    SS_EACH (node, self->graph->nodes) {
        if (node != self->selected && !node->is_cause && !(shows_ways && node->leads_to_cause))
            continue;
        least = (SsPoint){fmin(least.x, node->rect.x), fmin(least.y, node->rect.y)};
        most = (SsPoint){fmax(most.x, node->rect.x + node->rect.width),
                         fmax(most.y, node->rect.y + node->rect.height)};
    }
    double zoom = zoom_to_fit(self, most.x - least.x, most.y - least.y);
    zoom = CLAMP(zoom, LEAST_ZOOM, READABLE_ZOOM);
    SsRect rect = {least.x, least.y, most.x - least.x, most.y - least.y + LEGEND_ROOM / zoom};
    return camera_on(self, ss_rect_centre(&rect), zoom);
}

static gboolean minimap_hides_cause(SsCanvas *self)
{
    SsRect minimap = ss_canvas_minimap_rect(self);
    SsPoint corner = ss_canvas_to_graph(self, (SsPoint){minimap.x, minimap.y});
    SsRect hidden = {corner.x, corner.y, minimap.width / self->camera.zoom,
                     minimap.height / self->camera.zoom};
    SS_EACH (node, self->graph->nodes)
        if ((node->is_cause || node->leads_to_cause) && ss_rects_meet(&node->rect, &hidden))
            return TRUE;
    return FALSE;
}

/* As far toward `point` as keeps the selected node in view. */
static SsCamera camera_toward(SsCanvas *self, SsPoint point)
{
    const SsRect *rect = &self->selected->rect;
    SsPoint node = ss_rect_centre(rect);
    SsPoint half = half_size(self);
    double across = fmax((half.x - MARGIN) / LEAST_FRAMING_ZOOM - rect->width / 2, 0);
    double down = fmax((half.y - MARGIN - LEGEND_ROOM) / LEAST_FRAMING_ZOOM - rect->height / 2, 0);
    point = (SsPoint){CLAMP(point.x, node.x - across, node.x + across),
                      CLAMP(point.y, node.y - down, node.y + down)};
    return camera_on(self, point, LEAST_FRAMING_ZOOM);
}

/* The most that can be read: all of the graph, else the way to the cause, else its two ends, else its
 * start. */
static SsCamera framing_camera(SsCanvas *self)
{
    SsCamera camera = fitting_camera(self);
    if (camera.zoom >= LEAST_FRAMING_ZOOM)
        return camera;
    if (!self->selected)
        return camera_on(self, (SsPoint){self->graph->width / 2, 0}, READABLE_ZOOM);
    for (int shows_ways = TRUE; shows_ways >= FALSE; shows_ways--) {
        camera = camera_on_causes(self, shows_ways);
        if (camera.zoom >= LEAST_ZOOM_FOR_CAUSES)
            return camera;
    }
    /* Toward a cause that is many screens away, there may be only emptiness. */
    gboolean is_far = camera.zoom < LEAST_ZOOM_TO_LEAN;
    return camera_toward(self, is_far ? ss_rect_centre(&self->selected->rect) : camera.centre);
}

static void frame(SsCanvas *self)
{
    land(self);
    self->camera = framing_camera(self);
    self->is_framed = TRUE;
    /* It goes on the left only if it would hide a cause on the right. */
    self->has_minimap_on_left = FALSE;
    self->has_minimap_on_left = minimap_hides_cause(self);
}

static void reveal(SsCanvas *self, const SsNode *node)
{
    SsPoint half = half_size(self);
    SsPoint least = ss_canvas_to_widget(self, (SsPoint){node->rect.x, node->rect.y});
    SsPoint most = ss_canvas_to_widget(
        self, (SsPoint){node->rect.x + node->rect.width, node->rect.y + node->rect.height});
    if (least.x < 0 || least.y < 0 || most.x > 2 * half.x || most.y > 2 * half.y - LEGEND_ROOM)
        fly_to(self, camera_on(self, ss_rect_centre(&node->rect), self->camera.zoom));
}

static void set_selected(SsCanvas *self, const SsNode *node)
{
    self->selected = node;
    g_autoptr(GString) words = g_string_new(NULL);
    if (node) {
        g_string_printf(words, "%s %s", node->name, node->operation);
        SS_EACH (row, node->rows)
            g_string_append_printf(words, " %s %s", row->label ? row->label : "", row->text);
    }
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words->str, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ss_canvas_select(SsCanvas *self, const SsNode *node)
{
    if (node && node != self->selected) {
        land(self);
        reveal(self, node);
    }
    set_selected(self, node);
}

const SsNode *ss_canvas_selected(SsCanvas *self)
{
    return self->selected;
}

/* Moves the camera by as much as the selected node, or what it has become, moves in `graph`. */
static void hold_still(SsCanvas *self, const SsGraph *graph, const SsNode *selected, gboolean keys_hold)
{
    const SsNode *before = selected && keys_hold ? ss_graph_node(self->graph, selected->key) : NULL;
    const SsNode *after = selected;
    if (!before) {
        before = self->selected;
        if (before && !after)
            after = ss_graph_node(graph, before->key);
    }
    for (guint i = 0; !(before && after) && i < graph->nodes.length; i++) {
        after = &graph->nodes.items[i];
        before = ss_graph_node(self->graph, after->key);
    }
    if (before && after) {
        self->camera.centre.x += ss_rect_centre(&after->rect).x - ss_rect_centre(&before->rect).x;
        self->camera.centre.y += ss_rect_centre(&after->rect).y - ss_rect_centre(&before->rect).y;
    }
    self->is_framed = FALSE;
}

void ss_canvas_clear(SsCanvas *self)
{
    g_clear_pointer(&self->graph, ss_graph_unref);
    g_clear_object(&self->minimap);
    self->hovered = NULL;
    self->is_framed = FALSE;
    set_selected(self, NULL);
}

void ss_canvas_set_graph(SsCanvas *self, SsGraph *graph, SsSnapshot *snapshot, const SsNode *selected,
                         SsSuccession succession)
{
    land(self);
    gboolean holds_still = self->graph && (succession == SS_SAME_KEYS ||
                                           (succession == SS_SAME_SUBJECT && selected && self->selected));
    if (holds_still)
        hold_still(self, graph, selected, succession == SS_SAME_KEYS);
    ss_canvas_clear(self);
    self->graph = ss_graph_ref(graph);
    self->snapshot = snapshot;
    set_selected(self, selected);
    if (!holds_still)
        frame(self);
    else if (selected)
        reveal(self, selected);
}

SsGraph *ss_canvas_graph(SsCanvas *self)
{
    return self->graph;
}

static void copy_ids(SsIds *to, const SsIds *from)
{
    g_free(to->items);
    *to = (SsIds){g_memdup2(from->items, from->length * sizeof(guint)), from->length};
}

void ss_canvas_set_marks(SsCanvas *self, const SsIds *matches, const SsIds *breakpoints)
{
    copy_ids(&self->matches, matches);
    copy_ids(&self->breakpoints, breakpoints);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void ss_canvas_size_allocate(GtkWidget *widget, G_GNUC_UNUSED int width, G_GNUC_UNUSED int height,
                                    G_GNUC_UNUSED int baseline)
{
    if (SS_CANVAS(widget)->is_framed)
        frame(SS_CANVAS(widget));
}

static void ss_canvas_dispose(GObject *object)
{
    SsCanvas *self = SS_CANVAS(object);
    g_clear_object(&self->flight);
    g_clear_object(&self->minimap);
    g_clear_pointer(&self->graph, ss_graph_unref);
    g_clear_pointer(&self->painter, ss_cairo_painter_free);
    g_clear_pointer(&self->matches.items, g_free);
    g_clear_pointer(&self->breakpoints.items, g_free);
    G_OBJECT_CLASS(ss_canvas_parent_class)->dispose(object);
}

static void ss_canvas_class_init(SsCanvasClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ss_canvas_dispose;
    widget_class->snapshot = ss_canvas_paint;
    widget_class->size_allocate = ss_canvas_size_allocate;
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    g_signal_new("picked", SS_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_UINT, G_TYPE_UINT);
    g_signal_new("opened", SS_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_UINT, G_TYPE_UINT);
}

static void change_theme(SsCanvas *self)
{
    g_clear_object(&self->minimap);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void ss_canvas_init(SsCanvas *self)
{
    self->painter = ss_cairo_painter_new();
    self->camera.zoom = 1;
    self->flight = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, FLIGHT_MILLISECONDS,
                                           adw_callback_animation_target_new(fly, self, NULL));
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("SSA graph"), -1);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(change_theme), self,
                            G_CONNECT_SWAPPED);
    ss_canvas_add_controllers(self);
}
