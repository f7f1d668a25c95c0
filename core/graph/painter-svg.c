#include "graph/painter.h"

typedef struct {
    SsPainter painter;
    GString *svg;
} SvgPainter;

static void append_number(GString *svg, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.2f", number);
    gsize length = strlen(text);
    while (text[length - 1] == '0')
        length--;
    g_string_append_len(svg, text, (gssize)(text[length - 1] == '.' ? length - 1 : length));
}

void ss_svg_append_attribute(GString *svg, const char *name, double number)
{
    g_string_append_printf(svg, " %s=\"", name);
    append_number(svg, number);
    g_string_append_c(svg, '"');
}

static void append_points(GString *svg, const SsPoint *points, guint count)
{
    for (guint i = 0; i < count; i++) {
        append_number(svg, points[i].x);
        g_string_append_c(svg, ',');
        append_number(svg, points[i].y);
        g_string_append_c(svg, ' ');
    }
}

static void finish_shape(GString *svg, const SsStyle *style)
{
    if (style->fill_opacity > 0)
        g_string_append_printf(svg, " fill=\"#%06x\"", style->fill);
    else
        g_string_append(svg, " fill=\"none\"");
    if (style->fill_opacity > 0 && style->fill_opacity < 1)
        ss_svg_append_attribute(svg, "fill-opacity", style->fill_opacity);
    if (style->line_width > 0) {
        g_string_append_printf(svg, " stroke=\"#%06x\"", style->line);
        ss_svg_append_attribute(svg, "stroke-width", style->line_width);
    }
    g_string_append(svg, style->dashed ? " stroke-dasharray=\"5 4\"/>\n" : "/>\n");
}

static void write_rectangle(SsPainter *painter, SsRect rect, double radius, const SsStyle *style)
{
    GString *svg = g_string_append(((SvgPainter *)painter)->svg, "<rect");
    ss_svg_append_attribute(svg, "x", rect.x);
    ss_svg_append_attribute(svg, "y", rect.y);
    ss_svg_append_attribute(svg, "width", rect.width);
    ss_svg_append_attribute(svg, "height", rect.height);
    ss_svg_append_attribute(svg, "rx", radius);
    finish_shape(svg, style);
}

static void write_curve(SsPainter *painter, const SsPoint *points, guint count, const SsStyle *style)
{
    GString *svg = g_string_append(((SvgPainter *)painter)->svg, "<path d=\"M");
    append_points(svg, points, 1);
    g_string_append_c(svg, 'C');
    append_points(svg, points + 1, count - 1);
    finish_shape(g_string_append_c(svg, '"'), style);
}

static void write_triangle(SsPainter *painter, const SsPoint corners[3], const SsStyle *style)
{
    GString *svg = g_string_append(((SvgPainter *)painter)->svg, "<polygon points=\"");
    append_points(svg, corners, 3);
    finish_shape(g_string_append_c(svg, '"'), style);
}

static void write_text(SsPainter *painter, SsPoint baseline, const char *text, const SsFont *font)
{
    GString *svg = g_string_append(((SvgPainter *)painter)->svg, "<text");
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    ss_svg_append_attribute(svg, "x", baseline.x);
    ss_svg_append_attribute(svg, "y", baseline.y);
    ss_svg_append_attribute(svg, "font-size", font->size);
    g_string_append_printf(svg, " fill=\"#%06x\"%s>%s</text>\n", font->colour,
                           font->bold ? " font-weight=\"bold\"" : "", escaped);
}

SsPainter *ss_svg_painter_new(GString *svg)
{
    SvgPainter *self = g_new(SvgPainter, 1);
    *self = (SvgPainter){{write_rectangle, write_curve, write_triangle, write_text}, svg};
    return &self->painter;
}
