/* Paints the part of the graph that is in view, the legend and the minimap. */
#include "ui/graph/canvas-private.h"

#include <math.h>

#include "graph/label.h"
#include "ui/widgets/markup.h"

enum { MINIMAP_WIDTH = 120, MINIMAP_HEIGHT = 80, INSET = 8, MINIMAP_PADDING = 4 };

static SsRect visible_rect(SsCanvas *self)
{
    SsPoint corner = ss_canvas_to_graph(self, (SsPoint){0, 0});
    return (SsRect){corner.x, corner.y, gtk_widget_get_width(GTK_WIDGET(self)) / self->camera.zoom,
                    gtk_widget_get_height(GTK_WIDGET(self)) / self->camera.zoom};
}

SsRect ss_canvas_minimap_rect(SsCanvas *self)
{
    SsRect visible = visible_rect(self);
    const SsGraph *graph = self->graph;
    if (graph->nodes.length == 0 ||
        (visible.x <= 0 && visible.y <= 0 && visible.x + visible.width >= graph->width &&
         visible.y + visible.height >= graph->height))
        return (SsRect){0};
    double scale = fmin(MINIMAP_WIDTH / graph->width, MINIMAP_HEIGHT / graph->height);
    double inset = INSET + MINIMAP_PADDING;
    SsRect rect = {inset, inset, ceil(graph->width * scale), ceil(graph->height * scale)};
    if (!self->has_minimap_on_left)
        rect.x = gtk_widget_get_width(GTK_WIDGET(self)) - rect.width - rect.x;
    return rect;
}

static GdkTexture *draw_minimap(SsCanvas *self, SsRect rect)
{
    int density = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    int width = (int)rect.width * density;
    int height = (int)rect.height * density;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, width / self->graph->width, height / self->graph->height);
    SsDrawOptions options = {
        ss_current_theme(), {0, 0, self->graph->width, self->graph->height}, .zoom = 0.05};
    ss_draw_graph(ss_cairo_painter_begin(self->painter, cr), self->graph, &options);
    cairo_destroy(cr);
    gsize stride = cairo_image_surface_get_stride(surface);
    g_autoptr(GBytes) pixels =
        g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), stride * height,
                                   (GDestroyNotify)cairo_surface_destroy, surface);
    return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

static void paint_plate(SsPainter *painter, SsRect rect)
{
    SsTheme theme = ss_current_theme();
    painter->rectangle(
        painter, rect, 6,
        &(SsStyle){ss_ink_rgb(SS_INK_CARD, theme), 1, ss_ink_rgb(SS_INK_BORDER, theme), 0.5, FALSE});
}

static graphene_rect_t to_graphene(SsRect rect)
{
    return GRAPHENE_RECT_INIT(rect.x, rect.y, rect.width, rect.height);
}

static void paint_minimap(SsCanvas *self, GtkSnapshot *snapshot, SsRect rect)
{
    if (!self->minimap)
        self->minimap = draw_minimap(self, rect);
    graphene_rect_t bounds = to_graphene(rect);
    gtk_snapshot_append_texture(snapshot, self->minimap, &bounds);
    SsRect visible = visible_rect(self);
    double scale = rect.width / self->graph->width;
    graphene_rect_t in_view =
        to_graphene((SsRect){rect.x + visible.x * scale, rect.y + visible.y * scale,
                             fmax(visible.width * scale, 4), fmax(visible.height * scale, 4)});
    graphene_rect_inset(&bounds, -MINIMAP_PADDING / 2.0F, -MINIMAP_PADDING / 2.0F);
    graphene_rect_intersection(&in_view, &bounds, &in_view);
    GskRoundedRect outline;
    GdkRGBA line = ss_ink_rgba(SS_INK_SELECTION, 1);
    GdkRGBA tint = ss_ink_rgba(SS_INK_SELECTION, 0.12F);
    gtk_snapshot_append_color(snapshot, &tint, &in_view);
    gtk_snapshot_append_border(snapshot, gsk_rounded_rect_init_from_rect(&outline, &in_view, 0),
                               (float[]){1, 1, 1, 1}, (GdkRGBA[]){line, line, line, line});
}

void ss_canvas_paint(GtkWidget *widget, GtkSnapshot *snapshot)
{
    SsCanvas *self = SS_CANVAS(widget);
    graphene_rect_t bounds =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    GdkRGBA paper = ss_ink_rgba(SS_INK_PAPER, 1);
    gtk_snapshot_append_color(snapshot, &paper, &bounds);
    if (!self->graph)
        return;
    SsDrawOptions options = {ss_current_theme(), visible_rect(self), self->camera.zoom, self->selected,
                             self->hovered,      &self->matches,     &self->breakpoints};
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    SsPainter *painter = ss_cairo_painter_begin(self->painter, cr);
    cairo_scale(cr, options.zoom, options.zoom);
    cairo_translate(cr, -options.visible.x, -options.visible.y);
    ss_draw_graph(painter, self->graph, &options);

    cairo_identity_matrix(cr);
    SsRect minimap = ss_canvas_minimap_rect(self);
    if (minimap.width > 0)
        paint_plate(painter,
                    (SsRect){minimap.x - MINIMAP_PADDING, minimap.y - MINIMAP_PADDING,
                             minimap.width + 2 * MINIMAP_PADDING, minimap.height + 2 * MINIMAP_PADDING});
    double width = ss_draw_legend(NULL, self->graph, options.theme, (SsPoint){0, 0}) + 10;
    double scale = CLAMP((bounds.size.width - 2 * INSET) / width, 0.6, 0.9);
    cairo_translate(cr, INSET, bounds.size.height - INSET);
    cairo_scale(cr, scale, scale);
    paint_plate(painter, (SsRect){0, -SS_ROW_HEIGHT - 8, width, SS_ROW_HEIGHT + 8});
    ss_draw_legend(painter, self->graph, options.theme, (SsPoint){5, -SS_ROW_HEIGHT - 4});
    cairo_destroy(cr);
    if (minimap.width > 0)
        paint_minimap(self, snapshot, minimap);
}
