#include "graph/painter.h"

#include <pango/pangocairo.h>

#include "graph/label.h"

enum { REMEMBERED_TEXTS = 4096 };

struct SsCairoPainter {
    SsPainter painter;
    cairo_t *cr;
    PangoContext *context;
    GHashTable *layouts[2]; /* text -> PangoLayout; regular, then bold */
};

static void set_colour(cairo_t *cr, guint32 rgb, double opacity)
{
    cairo_set_source_rgba(cr, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0, opacity);
}

static void paint_path(cairo_t *cr, const SsStyle *style)
{
    static const double dashes[] = {5, 4};
    if (style->fill_opacity > 0) {
        set_colour(cr, style->fill, style->fill_opacity);
        cairo_fill_preserve(cr);
    }
    if (style->line_width > 0) {
        set_colour(cr, style->line, 1);
        cairo_set_line_width(cr, style->line_width);
        cairo_set_dash(cr, dashes, style->dashed ? 2 : 0, 0);
        cairo_stroke_preserve(cr);
    }
    cairo_new_path(cr);
}

static void paint_rectangle(SsPainter *painter, SsRect rect, double radius, const SsStyle *style)
{
    cairo_t *cr = ((SsCairoPainter *)painter)->cr;
    double right = rect.x + rect.width - radius;
    double bottom = rect.y + rect.height - radius;
    if (radius > 0) {
        cairo_arc(cr, right, rect.y + radius, radius, -G_PI_2, 0);
        cairo_arc(cr, right, bottom, radius, 0, G_PI_2);
        cairo_arc(cr, rect.x + radius, bottom, radius, G_PI_2, G_PI);
        cairo_arc(cr, rect.x + radius, rect.y + radius, radius, G_PI, 3 * G_PI_2);
        cairo_close_path(cr);
    } else {
        cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
    }
    paint_path(cr, style);
}

static void paint_curve(SsPainter *painter, const SsPoint *points, guint count, const SsStyle *style)
{
    cairo_t *cr = ((SsCairoPainter *)painter)->cr;
    cairo_move_to(cr, points[0].x, points[0].y);
    for (const SsPoint *p = points + 1; p + 2 < points + count; p += 3)
        cairo_curve_to(cr, p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y);
    paint_path(cr, style);
}

static void paint_triangle(SsPainter *painter, const SsPoint corners[3], const SsStyle *style)
{
    cairo_t *cr = ((SsCairoPainter *)painter)->cr;
    for (int i = 0; i < 3; i++)
        cairo_line_to(cr, corners[i].x, corners[i].y);
    cairo_close_path(cr);
    paint_path(cr, style);
}

static PangoLayout *shape(SsCairoPainter *self, const char *text, gboolean bold)
{
    GHashTable *layouts = self->layouts[bold];
    PangoLayout *layout = g_hash_table_lookup(layouts, text);
    if (layout)
        return layout;
    if (g_hash_table_size(layouts) >= REMEMBERED_TEXTS)
        g_hash_table_remove_all(layouts);
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, SS_FONT_FAMILY);
    pango_font_description_set_absolute_size(font, SS_FONT_SIZE * PANGO_SCALE);
    pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    layout = pango_layout_new(self->context);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, text, -1);
    pango_font_description_free(font);
    g_hash_table_insert(layouts, g_strdup(text), layout);
    return layout;
}

static void paint_text(SsPainter *painter, SsPoint baseline, const char *text, const SsFont *font)
{
    SsCairoPainter *self = (SsCairoPainter *)painter;
    cairo_save(self->cr);
    cairo_move_to(self->cr, baseline.x, baseline.y);
    cairo_scale(self->cr, font->size / SS_FONT_SIZE, font->size / SS_FONT_SIZE);
    set_colour(self->cr, font->colour, 1);
    pango_cairo_show_layout_line(self->cr, pango_layout_get_line_readonly(shape(self, text, font->bold), 0));
    cairo_restore(self->cr);
    cairo_new_path(self->cr);
}

SsCairoPainter *ss_cairo_painter_new(void)
{
    SsCairoPainter *self = g_new0(SsCairoPainter, 1);
    self->painter = (SsPainter){paint_rectangle, paint_curve, paint_triangle, paint_text};
    self->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    /* Unhinted text is as wide at every zoom, so it is shaped once and always fits its node. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(self->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(self->context, FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(self->layouts); i++)
        self->layouts[i] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    return self;
}

void ss_cairo_painter_free(SsCairoPainter *painter)
{
    for (gsize i = 0; i < G_N_ELEMENTS(painter->layouts); i++)
        g_hash_table_unref(painter->layouts[i]);
    g_object_unref(painter->context);
    g_free(painter);
}

SsPainter *ss_cairo_painter_begin(SsCairoPainter *painter, cairo_t *cr)
{
    painter->cr = cr;
    return &painter->painter;
}
