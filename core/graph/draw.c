#include "graph/draw.h"

#include <glib/gi18n.h>
#include <math.h>

#include "graph/label.h"

#define LEAST_ZOOM_FOR_FACTS 0.5
#define LEAST_ZOOM_FOR_NAMES 0.2
#define LEAST_ZOOM_FOR_EDGES 0.06
#define BASELINE 12.5
#define CORNER_RADIUS 6.0
#define ARROW_LENGTH 7.0
#define TINT 0.13

typedef struct {
    SsPainter *painter;
    const SsDrawOptions *options;
} Pen;

static const SsBadge change_badges[] = {
    [SS_ADDED] = {SS_INK_GOOD, "+"},
    [SS_CHANGED] = {SS_INK_DOUBT, "~"},
    [SS_REMOVED] = {SS_INK_DIM, "−"},
};

static guint32 rgb(const Pen *pen, SsInk ink)
{
    return ss_ink_rgb(ink, pen->options->theme);
}

static void fill(const Pen *pen, SsRect rect, double radius, SsInk ink, double opacity)
{
    pen->painter->rectangle(pen->painter, rect, radius,
                            &(SsStyle){.fill = rgb(pen, ink), .fill_opacity = opacity});
}

static double text_width(const char *text)
{
    return ss_text_columns(text) * SS_COLUMN_WIDTH;
}

static void write_row(const Pen *pen, double x, double top, const char *text, SsInk ink, gboolean bold)
{
    if (*text)
        pen->painter->text(pen->painter, (SsPoint){x, top + BASELINE}, text,
                           &(SsFont){rgb(pen, ink), SS_FONT_SIZE, bold});
}

static SsRect grown(SsRect rect, double by)
{
    return (SsRect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

static void draw_tag(const Pen *pen, double x, double top, const char *label, SsInk ink)
{
    fill(pen, (SsRect){x - 3, top + 1, text_width(label) + 6, SS_ROW_HEIGHT - 2}, 4, ink, TINT);
    write_row(pen, x, top, label, ink, FALSE);
}

static void draw_badge(const Pen *pen, SsPoint centre, SsBadge badge)
{
    fill(pen, grown((SsRect){centre.x, centre.y, 0, 0}, 7), 7, badge.ink, 1);
    write_row(pen, centre.x - SS_COLUMN_WIDTH / 2, centre.y - SS_ROW_HEIGHT / 2, badge.symbol, SS_INK_CARD,
              TRUE);
}

static void draw_box(const Pen *pen, const SsBox *box)
{
    pen->painter->rectangle(pen->painter, box->rect, 2 * CORNER_RADIUS,
                            &(SsStyle){rgb(pen, SS_INK_EDGE), 0.09, rgb(pen, SS_INK_BORDER), 1, FALSE});
    if (pen->options->zoom >= LEAST_ZOOM_FOR_NAMES)
        write_row(pen, box->rect.x + 10, box->rect.y + 3, box->title, SS_INK_DIM, TRUE);
}

static void draw_arrowhead(const Pen *pen, const SsPoints *curve, guint32 colour)
{
    SsPoint tip = curve->items[curve->length - 1];
    guint back = curve->length - 1;
    while (back > 0 && hypot(tip.x - curve->items[back].x, tip.y - curve->items[back].y) < ARROW_LENGTH)
        back--;
    double angle = atan2(tip.y - curve->items[back].y, tip.x - curve->items[back].x);
    SsPoint corners[] = {
        tip,
        {tip.x - ARROW_LENGTH * cos(angle - 0.45), tip.y - ARROW_LENGTH * sin(angle - 0.45)},
        {tip.x - ARROW_LENGTH * cos(angle + 0.45), tip.y - ARROW_LENGTH * sin(angle + 0.45)},
    };
    pen->painter->triangle(pen->painter, corners, &(SsStyle){colour, 1, colour, 1, FALSE});
}

static void draw_edge(const Pen *pen, const SsGraph *graph, const SsEdge *edge)
{
    const SsNode *from = &graph->nodes.items[edge->from];
    const SsNode *to = &graph->nodes.items[edge->to];
    const SsNode *lit = pen->options->hovered ? pen->options->hovered : pen->options->selected;
    SsInk ink = edge->kind == SS_EDGE_MASK ? SS_INK_MASK : SS_INK_EDGE;
    double width = edge->kind == SS_EDGE_ADDRESS ? 2 : 1.1;
    if (edge->is_removed) {
        ink = SS_INK_BORDER;
    } else if (edge->leads_to_cause) {
        ink = edge->cause_ink;
        width = 3;
    } else if (from == lit || to == lit) {
        ink = ink == SS_INK_EDGE ? SS_INK_TEXT : ink;
        width += 0.6;
    }
    gboolean detailed = pen->options->zoom >= LEAST_ZOOM_FOR_NAMES;
    pen->painter->curve(pen->painter, edge->curve.items, edge->curve.length,
                        &(SsStyle){.line = rgb(pen, ink),
                                   .line_width = MAX(width, 0.6 / pen->options->zoom),
                                   .dashed = detailed && edge->is_carried});
    if (detailed)
        draw_arrowhead(pen, &edge->curve, rgb(pen, ink));
}

/* The one colour that stands for a node when there is no room for its words. */
static SsInk summary_ink(const SsNode *node)
{
    if (node->is_cause)
        return node->cause_ink;
    if (node->change != SS_UNCHANGED)
        return change_badges[node->change].ink;
    if (node->access)
        return ss_access_badge(node->access).ink;
    SS_EACH (row, node->rows)
        if (row->label)
            return row->ink;
    return SS_INK_EDGE;
}

static void draw_card(const Pen *pen, const SsNode *node)
{
    SsStyle style = {rgb(pen, SS_INK_CARD), 1, rgb(pen, SS_INK_BORDER), 1, FALSE};
    if (node->change == SS_REMOVED) {
        style = (SsStyle){rgb(pen, SS_INK_PAPER), 1, rgb(pen, SS_INK_EDGE), 1, TRUE};
    } else if (node->is_cause || node->access || node->change != SS_UNCHANGED) {
        style.line = rgb(pen, summary_ink(node));
        style.line_width = node->is_cause || node->access ? 2 : 1.4;
    } else if (node->leads_to_cause) {
        style.line = rgb(pen, node->cause_ink);
    }
    if (node->is_folded_region) {
        SsRect beneath = {node->rect.x + 4, node->rect.y + 4, node->rect.width, node->rect.height};
        pen->painter->rectangle(pen->painter, beneath, CORNER_RADIUS, &style);
    }
    pen->painter->rectangle(pen->painter, node->rect, CORNER_RADIUS, &style);
}

static void draw_rows(const Pen *pen, const SsFactLines *rows, SsPoint corner, gboolean faded)
{
    double indent = ss_label_indent(rows) * SS_COLUMN_WIDTH;
    SS_EACH (row, *rows) {
        SsInk ink = faded || row->ink == SS_INK_TEXT ? SS_INK_DIM : row->ink;
        if (row->label && *row->label)
            draw_tag(pen, corner.x, corner.y, row->label, ink);
        write_row(pen, corner.x + (row->label ? indent : 0), corner.y, row->text, ink, FALSE);
        corner.y += SS_ROW_HEIGHT;
    }
}

void ss_draw_rows(SsPainter *painter, const SsFactLines *rows, SsTheme theme, SsPoint corner)
{
    draw_rows(&(Pen){painter, &(SsDrawOptions){.theme = theme}}, rows, corner, FALSE);
}

static void draw_words(const Pen *pen, const SsNode *node)
{
    gboolean faded = node->change == SS_REMOVED;
    double left = node->rect.x + SS_NODE_PADDING_X;
    double right = node->rect.x + node->rect.width - SS_NODE_PADDING_X;
    double top = node->rect.y + SS_NODE_PADDING_Y;
    SsInk plain = faded ? SS_INK_DIM : SS_INK_TEXT;
    write_row(pen, left, top, node->name, plain, TRUE);
    write_row(pen, left + (*node->name ? text_width(node->name) + SS_COLUMN_WIDTH : 0), top, node->operation,
              plain, !*node->name);
    if (node->shape)
        write_row(pen, right - text_width(node->shape), top, node->shape, SS_INK_DIM, FALSE);
    if (faded)
        fill(pen, (SsRect){left, top + SS_ROW_HEIGHT / 2, right - left, 1}, 0, SS_INK_DIM, 1);
    draw_rows(pen, &node->rows, (SsPoint){left, top + SS_ROW_HEIGHT}, faded);
}

static void draw_name_only(const Pen *pen, const SsNode *node)
{
    const char *name = *node->name ? node->name : node->operation;
    double scale = MIN(MIN(2.4, node->rect.height / SS_ROW_HEIGHT),
                       (node->rect.width - SS_NODE_PADDING_X) / text_width(name));
    SsPoint centre = ss_rect_centre(&node->rect);
    fill(pen, node->rect, CORNER_RADIUS, summary_ink(node), TINT);
    pen->painter->text(pen->painter, (SsPoint){centre.x - scale * text_width(name) / 2, centre.y + scale * 4},
                       name, &(SsFont){rgb(pen, SS_INK_TEXT), floor(scale * SS_FONT_SIZE), FALSE});
}

static void draw_halo(const Pen *pen, const SsNode *node, SsInk ink, double opacity)
{
    double width = MAX(4.5, 3 / pen->options->zoom);
    fill(pen, grown(node->rect, width), CORNER_RADIUS + width, ink, opacity);
}

static void draw_node(const Pen *pen, const SsNode *node)
{
    const SsDrawOptions *options = pen->options;
    if (node == options->selected)
        draw_halo(pen, node, SS_INK_SELECTION, 0.85);
    else if (options->matches && ss_ids_contain(options->matches, node->key))
        draw_halo(pen, node, SS_INK_DOUBT, 0.55);
    else if (node == options->hovered)
        draw_halo(pen, node, SS_INK_SELECTION, 0.25);
    if (options->zoom < LEAST_ZOOM_FOR_NAMES) {
        fill(pen, node->rect, 0, summary_ink(node), 0.6);
        return;
    }
    draw_card(pen, node);
    if (options->zoom < LEAST_ZOOM_FOR_FACTS)
        draw_name_only(pen, node);
    else
        draw_words(pen, node);
    if (node->change != SS_UNCHANGED)
        draw_badge(pen, (SsPoint){node->rect.x + node->rect.width, node->rect.y},
                   change_badges[node->change]);
    if (options->breakpoints && ss_ids_contain(options->breakpoints, node->key))
        draw_badge(pen, (SsPoint){node->rect.x, node->rect.y}, (SsBadge){SS_INK_BAD, ""});
}

void ss_draw_graph(SsPainter *painter, const SsGraph *graph, const SsDrawOptions *options)
{
    Pen pen = {painter, options};
    SsRect visible = grown(options->visible, 2 * ARROW_LENGTH);
    SS_EACH (box, graph->boxes)
        if (ss_rects_meet(&box->rect, &visible))
            draw_box(&pen, box);
    SS_EACH (edge, graph->edges)
        if (options->zoom >= LEAST_ZOOM_FOR_EDGES && ss_rects_meet(&edge->bounds, &visible))
            draw_edge(&pen, graph, edge);
    SS_EACH (node, graph->nodes)
        if (ss_rects_meet(&node->rect, &visible))
            draw_node(&pen, node);
}

static double explain_line(const Pen *pen, SsPoint at, SsInk ink, double width, gboolean dashed,
                           const char *meaning)
{
    SsPoint from = {at.x, at.y + SS_ROW_HEIGHT / 2};
    SsPoint to = {from.x + 22, from.y};
    if (pen->painter) {
        pen->painter->curve(pen->painter, (SsPoint[]){from, from, to, to}, 4,
                            &(SsStyle){.line = rgb(pen, ink), .line_width = width, .dashed = dashed});
        write_row(pen, to.x + 5, at.y, meaning, SS_INK_DIM, FALSE);
    }
    return 40 + text_width(meaning);
}

static double explain_operands(const Pen *pen, SsPoint at, const SsGraph *graph)
{
    gboolean is_used = FALSE;
    SS_EACH (node, graph->nodes)
        is_used |= strstr(node->operation, SS_DRAWN_OPERAND) != NULL;
    /* Translators: explains the dot in "muli •, 64". */
    const char *meaning = _("operand from an arrow");
    if (is_used && pen->painter) {
        write_row(pen, at.x, at.y, SS_DRAWN_OPERAND, SS_INK_TEXT, FALSE);
        write_row(pen, at.x + 12, at.y, meaning, SS_INK_DIM, FALSE);
    }
    return is_used ? 25 + text_width(meaning) : 0;
}

static double explain_change(const Pen *pen, SsPoint at, const SsGraph *graph, SsChangeKind change,
                             const char *meaning)
{
    gboolean is_used = FALSE;
    SS_EACH (node, graph->nodes)
        is_used |= node->change == change;
    if (is_used && pen->painter) {
        draw_badge(pen, (SsPoint){at.x + 7, at.y + SS_ROW_HEIGHT / 2}, change_badges[change]);
        write_row(pen, at.x + 18, at.y, meaning, SS_INK_DIM, FALSE);
    }
    return is_used ? 30 + text_width(meaning) : 0;
}

double ss_draw_legend(SsPainter *painter, const SsGraph *graph, SsTheme theme, SsPoint corner)
{
    Pen pen = {painter, &(SsDrawOptions){.theme = theme}};
    SsPoint at = {corner.x + 3, corner.y};
    for (SsInk ink = SS_INK_STRIDE; ink <= SS_INK_MASK; ink++) {
        if (painter)
            draw_tag(&pen, at.x, at.y, ss_fact_label(ink), ink);
        at.x += text_width(ss_fact_label(ink)) + 13;
    }
    at.x += explain_operands(&pen, at, graph);
    gboolean carries = FALSE;
    const SsEdge *to_cause = NULL;
    SS_EACH (edge, graph->edges) {
        carries |= edge->is_carried;
        if (edge->leads_to_cause && (!to_cause || edge->cause_ink == SS_INK_BAD))
            to_cause = edge;
    }
    if (carries)
        at.x += explain_line(&pen, at, SS_INK_EDGE, 1.5, TRUE, _("next iteration"));
    if (to_cause)
        at.x += explain_line(&pen, at, to_cause->cause_ink, 3, FALSE, _("to the cause"));
    at.x += explain_change(&pen, at, graph, SS_ADDED, _("added"));
    at.x += explain_change(&pen, at, graph, SS_CHANGED, _("changed"));
    at.x += explain_change(&pen, at, graph, SS_REMOVED, _("removed"));
    return at.x - corner.x - 10;
}
