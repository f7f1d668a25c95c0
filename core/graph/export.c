#include "graph/export.h"

#include <cairo-pdf.h>
#include <glib/gi18n.h>
#include <math.h>

#include "base/error.h"
#include "graph/draw.h"
#include "graph/label.h"
#include "model/catalogue.h"

enum {
    MARGIN = 20,
    TITLE_GAP = 6,
    LEGEND_HEIGHT = 41,
    TITLE_COLUMNS = 400,
    /* Text wraps so that a narrow graph is not scaled down in a pull request, which is 830 pixels wide. */
    PAGE_COLUMNS = 100,
    LONGEST_PNG_SIDE = 32000
};

#define MOST_PNG_PIXELS 100e6
#define BEST_PNG_SCALE 2.0
#define LEAST_PNG_SCALE 0.7

const char *const ss_picture_format_names[] = {"svg", "png", "pdf", "dot", NULL};

/* The graph keeps its own coordinates, so the page starts above and to the left of zero. */
typedef struct {
    const SsGraph *graph;
    const char *title;
    SsFactLines title_rows;
    SsFactLines footer;
    SsRect rect;
} Page;

gboolean ss_picture_format_for_name(const char *name, SsPictureFormat *format, GError **error)
{
    const char *dot = strrchr(name, '.');
    for (SsPictureFormat each = 0; dot && ss_picture_format_names[each]; each++) {
        if (g_ascii_strcasecmp(dot + 1, ss_picture_format_names[each]) == 0) {
            *format = each;
            return TRUE;
        }
    }
    g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("the name '%s' must end in .svg, .png, .pdf or .dot"),
                name);
    return FALSE;
}

char *ss_picture_title(const SsJob *job, const char *subject, const SsTrace *trace, SsMoment moment)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autofree char *name = g_filename_display_basename(job->path);
    GString *title = g_string_new(name);
    if (subject)
        g_string_append_printf(title, " · %s", subject);
    g_string_append_printf(title, " · %s", ss_describe_moment(arena, trace, moment));
    SS_EACH (assumption, job->assumptions) {
        if (assumption == job->assumptions.items)
            g_string_append_printf(g_string_append(title, " · "), _("assuming %s"), *assumption);
        else
            g_string_append_printf(title, ", %s", *assumption);
    }
    return g_string_free(title, FALSE);
}

static void draw_page(SsPainter *painter, const Page *page)
{
    SsDrawOptions options = {.theme = SS_THEME_LIGHT, .visible = page->rect, .zoom = 1};
    painter->rectangle(painter, page->rect, 0,
                       &(SsStyle){.fill = ss_ink_rgb(SS_INK_PAPER, options.theme), .fill_opacity = 1});
    SsPoint baseline = {0, page->rect.y + MARGIN + SS_FONT_SIZE};
    SS_EACH (row, page->title_rows) {
        painter->text(painter, baseline, row->text,
                      &(SsFont){ss_ink_rgb(SS_INK_TEXT, options.theme), SS_FONT_SIZE, TRUE});
        baseline.y += SS_ROW_HEIGHT;
    }
    ss_draw_legend(painter, page->graph, options.theme, (SsPoint){0, -LEGEND_HEIGHT});
    ss_draw_graph(painter, page->graph, &options);
    ss_draw_rows(painter, &page->footer, options.theme, (SsPoint){0, page->graph->height + MARGIN});
}

static GBytes *export_svg(const Page *page)
{
    GString *svg =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"");
    g_autofree char *title = g_markup_escape_text(page->title, -1);
    ss_svg_append_attribute(svg, "width", page->rect.width);
    ss_svg_append_attribute(svg, "height", page->rect.height);
    g_string_append_printf(svg, " viewBox=\"%d %d %d %d\" font-family=\"%s\">\n<title>%s</title>\n",
                           (int)page->rect.x, (int)page->rect.y, (int)page->rect.width,
                           (int)page->rect.height, SS_FONT_FAMILY, title);
    g_autofree SsPainter *painter = ss_svg_painter_new(svg);
    draw_page(painter, page);
    return g_string_free_to_bytes(g_string_append(svg, "</svg>\n"));
}

static cairo_status_t collect(void *bytes, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static void draw_on_surface(cairo_surface_t *surface, const Page *page, double scale)
{
    g_autoptr(SsCairoPainter) painter = ss_cairo_painter_new();
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    cairo_translate(cr, -page->rect.x, -page->rect.y);
    draw_page(ss_cairo_painter_begin(painter, cr), page);
    cairo_destroy(cr);
}

static GBytes *finish_surface(cairo_surface_t *surface, GByteArray *bytes, GError **error)
{
    cairo_surface_finish(surface);
    cairo_status_t status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_byte_array_free_to_bytes(bytes);
    g_set_error_literal(error, SS_ERROR, SS_ERROR_UNREACHED, cairo_status_to_string(status));
    g_byte_array_unref(bytes);
    return NULL;
}

static GBytes *export_png(const Page *page, GError **error)
{
    double width = page->rect.width;
    double height = page->rect.height;
    double scale = fmin(BEST_PNG_SCALE, fmin(LONGEST_PNG_SIDE / fmax(width, height),
                                             sqrt(MOST_PNG_PIXELS / (width * height))));
    if (scale < LEAST_PNG_SCALE) {
        g_set_error_literal(
            error, SS_ERROR, SS_ERROR_USAGE,
            _("the graph is too large to be read as a PNG; export a slice, or use SVG or PDF"));
        return NULL;
    }
    GByteArray *bytes = g_byte_array_new();
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(width * scale), (int)(height * scale));
    draw_on_surface(surface, page, scale);
    cairo_surface_write_to_png_stream(surface, collect, bytes);
    return finish_surface(surface, bytes, error);
}

static GBytes *export_pdf(const Page *page, GError **error)
{
    GByteArray *bytes = g_byte_array_new();
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(collect, bytes, page->rect.width, page->rect.height);
    draw_on_surface(surface, page, 1);
    return finish_surface(surface, bytes, error);
}

static void add_remarks(SsArena *arena, SsFactLines *rows, const SsAccess *access)
{
    SsBadge badge = ss_access_badge(access);
    const char *heading =
        ss_arena_printf(arena, "%s %s · %s · %s", badge.symbol, ss_describe_access_title(arena, access),
                        ss_place_text(arena, &access->place), ss_describe_outcome(arena, access));
    gboolean is_named = FALSE;
    SS_EACH (remark, access->remarks) {
        if (remark->kind == SS_REMARK_PASSED)
            continue;
        if (!is_named) {
            SS_APPEND(arena, *rows, ((SsFactLine){.text = ""}));
            ss_wrap_prose(arena, rows, (SsFactLine){badge.ink, NULL, heading}, PAGE_COLUMNS);
        }
        is_named = TRUE;
        const char *message = ss_describe_remark(arena, remark);
        if (remark->cause.op)
            message = ss_arena_printf(arena, "%s (%s, %s)", message, remark->cause.name,
                                      ss_place_text(arena, &remark->cause));
        ss_wrap_prose(arena, rows,
                      (SsFactLine){ss_access_remark_badge(access, remark).ink, _("cause"), message},
                      PAGE_COLUMNS);
        g_autofree char *hint = ss_remark_hint(remark, SS_TRANSLATED);
        if (hint)
            ss_wrap_prose(arena, rows, (SsFactLine){SS_INK_TEXT, _("hint"), hint}, PAGE_COLUMNS);
    }
}

/* A picture has no inspector beside it, so what that would say about its accesses goes under it. */
static SsFactLines make_footer(SsArena *arena, const SsGraph *graph)
{
    SsFactLines rows = {0};
    if (graph->path_to) {
        add_remarks(arena, &rows, graph->path_to);
        return rows;
    }
    GHashTable *told = ss_arena_table(arena, NULL, NULL);
    SS_EACH (node, graph->nodes)
        if (node->access && node->access->verdict != SS_NOT_APPLICABLE &&
            g_hash_table_add(told, (void *)node->access))
            add_remarks(arena, &rows, node->access);
    return rows;
}

static double width_of(const SsFactLines *rows)
{
    guint indent = ss_label_indent(rows);
    guint columns = 0;
    SS_EACH (row, *rows)
        columns = MAX(columns, indent + ss_text_columns(row->text));
    return columns * SS_COLUMN_WIDTH;
}

static SsRect measure_page(const Page *page)
{
    const SsGraph *graph = page->graph;
    double text_width = fmax(width_of(&page->title_rows), width_of(&page->footer));
    double width =
        fmax(fmax(graph->width, text_width), ss_draw_legend(NULL, graph, SS_THEME_LIGHT, (SsPoint){0, 0}));
    double above = MARGIN + page->title_rows.length * SS_ROW_HEIGHT + TITLE_GAP + LEGEND_HEIGHT;
    double footer_height = page->footer.length ? MARGIN + page->footer.length * SS_ROW_HEIGHT : 0;
    return (SsRect){-MARGIN, -above, ceil(width) + 2 * MARGIN,
                    above + ceil(graph->height + footer_height) + MARGIN};
}

GBytes *ss_graph_export(const SsGraph *graph, SsPictureFormat format, const char *title, GError **error)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Page page = {.graph = graph,
                 .title = ss_text_shorten(arena, title, TITLE_COLUMNS),
                 .footer = make_footer(arena, graph)};
    ss_wrap_prose(arena, &page.title_rows, (SsFactLine){.text = page.title}, PAGE_COLUMNS);
    page.rect = measure_page(&page);
    if (format == SS_PICTURE_SVG)
        return export_svg(&page);
    if (format == SS_PICTURE_PNG)
        return export_png(&page, error);
    if (format == SS_PICTURE_PDF)
        return export_pdf(&page, error);
    char *dot = ss_graph_to_dot(graph, page.title);
    return g_bytes_new_take(dot, strlen(dot));
}
