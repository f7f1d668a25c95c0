/* The few strokes that a graph is drawn with. Cairo makes them for the screen, PNG and PDF. SVG has a painter
 * of its own, because Cairo would write its text as outlines. */
#pragma once

#include <cairo.h>

#include "graph/graph.h"

/* Colours are 0xRRGGBB. A fill without opacity, or a line without width, is left out. */
typedef struct {
    guint32 fill;
    double fill_opacity;
    guint32 line;
    double line_width;
    gboolean dashed;
} SsStyle;

typedef struct {
    guint32 colour;
    double size;
    gboolean bold;
} SsFont;

typedef struct SsPainter SsPainter;

struct SsPainter {
    void (*rectangle)(SsPainter *painter, SsRect rect, double radius, const SsStyle *style);
    /* A point, then three for each cubic segment. */
    void (*curve)(SsPainter *painter, const SsPoint *points, guint count, const SsStyle *style);
    void (*triangle)(SsPainter *painter, const SsPoint corners[3], const SsStyle *style);
    void (*text)(SsPainter *painter, SsPoint baseline, const char *text, const SsFont *font);
};

/* Keeps shaped text from one drawing to the next. */
typedef struct SsCairoPainter SsCairoPainter;

SsCairoPainter *ss_cairo_painter_new(void);
void ss_cairo_painter_free(SsCairoPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsCairoPainter, ss_cairo_painter_free)
SsPainter *ss_cairo_painter_begin(SsCairoPainter *painter, cairo_t *cr);

/* Appends elements to `svg`. Free it with g_free(). */
SsPainter *ss_svg_painter_new(GString *svg);
/* Appends ` name="number"`, whatever the locale. */
void ss_svg_append_attribute(GString *svg, const char *name, double number);
