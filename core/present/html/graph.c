/* A graph as inline SVG, with a link from each node to its line of IR. */
#include "present/html/page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "graph/draw.h"
#include "graph/label.h"

enum { MAX_NODES = 250, MAX_BYTES_OF_ALL = 1 << 20, MARGIN = 12, LEGEND_HEIGHT = 34 };

/* Below it, a graph scrolls instead of shrinking. */
#define LEAST_SCALE 0.92

static void add_link(SsPage *page, const SsNode *node)
{
    guint line = ss_page_link_line(page, node->op);
    if (!line)
        return;
    ss_page_add(
        page,
        "<a href='#ir-%u'><title>%s %s</title><rect x='%d' y='%d' width='%d' height='%d' rx='6'/></a>\n",
        line, node->name, ss_place_text(page->arena, &ss_snapshot_op(page->snapshot, node->op)->place),
        (int)round(node->rect.x), (int)round(node->rect.y), (int)round(node->rect.width),
        (int)round(node->rect.height));
}

static void add_picture(SsPage *page, const SsGraph *graph)
{
    double legend_width = ss_draw_legend(NULL, graph, SS_THEME_LIGHT, (SsPoint){0, 0});
    SsRect frame = {-MARGIN, -MARGIN - LEGEND_HEIGHT, ceil(fmax(graph->width, legend_width)) + 2 * MARGIN,
                    ceil(graph->height) + LEGEND_HEIGHT + 2 * MARGIN};
    ss_page_add(page,
                "<figure><svg viewBox='%d %d %d %d' width='%d' style='min-width:%dpx' font-family='%s'>\n",
                (int)frame.x, (int)frame.y, (int)frame.width, (int)frame.height, (int)frame.width,
                (int)(frame.width * LEAST_SCALE), SS_FONT_FAMILY);
    g_autofree SsPainter *painter = ss_svg_painter_new(page->out);
    ss_draw_legend(painter, graph, SS_THEME_LIGHT, (SsPoint){0, -LEGEND_HEIGHT});
    ss_draw_graph(painter, graph, &(SsDrawOptions){.theme = SS_THEME_LIGHT, .visible = frame, .zoom = 1});
    SS_EACH (node, graph->nodes)
        add_link(page, node);
    ss_page_add(page, "</svg></figure>\n");
}

static void lay_out_and_add(SsPage *page, guint access, SsScope scope)
{
    g_autoptr(SsGraph) graph = ss_grapher_make(page->grapher, access, scope);
    g_autoptr(GError) error = NULL;
    if (ss_graph_lay_out(graph, page->layouter, NULL, NULL, &error))
        add_picture(page, graph);
    else
        ss_page_add(page, "<p class='omission'>%s %s</p>\n", _("The graph could not be laid out:"),
                    ss_page_share(page, error->message));
}

void ss_page_add_graph(SsPage *page, guint access)
{
    if (ss_page_limit(page, page->graph_bytes, MAX_BYTES_OF_ALL) < page->graph_bytes) {
        ss_page_add_omission(page, "%s", _("The graph is left out, since those above have taken the room."));
        return;
    }
    gsize start = page->out->len;
    guint nodes = ss_grapher_count(page->grapher, access, SS_SCOPE_SLICE);
    if (ss_page_limit(page, nodes, MAX_NODES) < nodes)
        ss_page_add_omission(
            page, ngettext("A graph of %u node is left out.", "A graph of %u nodes is left out.", nodes),
            nodes);
    else
        lay_out_and_add(page, access, SS_SCOPE_SLICE);
    page->graph_bytes += page->out->len - start;
}

/* A path has a few nodes at most, so it is never left out. */
void ss_page_add_path(SsPage *page, guint access)
{
    const SsAccess *subject = &page->trace->accesses.items[access - 1];
    const SsRemark *blame = ss_access_blame(subject);
    gboolean has_cause = blame && blame->cause.op != subject->place.op;
    ss_page_add(page, "<div class='path'><h4>%s</h4>\n",
                has_cause ? _("From the cause to the access") : _("Its address"));
    lay_out_and_add(page, access, SS_SCOPE_PATH);
    ss_page_add(page, "</div>\n");
}
