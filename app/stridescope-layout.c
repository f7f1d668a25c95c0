/* The worker that holds Graphviz. It places bare rectangles, so no text from an input ever reaches it. */
#include <glib/gi18n.h>
#include <gvc.h>

#include "base/channel.h"
#include "base/error.h"
#include "graph/plan.h"

/* Past this, Graphviz is told to settle for the first placement that it finds. */
enum { MOST_NODES_PLACED_WITH_CARE = 60 };

#define POINTS_IN_AN_INCH 72.0

typedef struct {
    Agraph_t *root;
    Agraph_t **boxes; /* the root, then a cluster for each box */
    Agnode_t **nodes;
    Agedge_t **edges;
} Drawing;

static void set_number(void *object, char *name, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    agsafeset(object, name, g_ascii_dtostr(text, sizeof text, number), "");
}

static Agraph_t *open_graph(const SsPlan *plan)
{
    Agraph_t *root = agopen("plan", Agdirected, NULL);
    agattr(root, AGRAPH, "nodesep", "0.22");
    agattr(root, AGRAPH, "ranksep", "0.3");
    agattr(root, AGNODE, "shape", "box");
    agattr(root, AGNODE, "fixedsize", "true");
    agattr(root, AGNODE, "label", "");
    agattr(root, AGEDGE, "dir", "none");
    if (plan->nodes.length > MOST_NODES_PLACED_WITH_CARE) {
        agattr(root, AGRAPH, "nslimit", "4");
        agattr(root, AGRAPH, "mclimit", "0.5");
    }
    return root;
}

static Drawing describe(SsArena *arena, const SsPlan *plan)
{
    Drawing drawing = {
        open_graph(plan),
        SS_NEW_ARRAY(arena, Agraph_t *, plan->boxes.length + 1),
        SS_NEW_ARRAY(arena, Agnode_t *, plan->nodes.length),
        SS_NEW_ARRAY(arena, Agedge_t *, plan->edges.length),
    };
    drawing.boxes[0] = drawing.root;
    for (guint i = 0; i < plan->boxes.length; i++) {
        drawing.boxes[i + 1] =
            agsubg(drawing.boxes[plan->boxes.items[i].box], ss_arena_printf(arena, "cluster%u", i), TRUE);
        set_number(drawing.boxes[i + 1], "margin", plan->box_margin);
    }
    for (guint i = 0; i < plan->nodes.length; i++) {
        const SsPlanItem *node = &plan->nodes.items[i];
        drawing.nodes[i] = agnode(drawing.boxes[node->box], ss_arena_printf(arena, "n%u", i), TRUE);
        set_number(drawing.nodes[i], "width", node->rect.width / POINTS_IN_AN_INCH);
        set_number(drawing.nodes[i], "height", node->rect.height / POINTS_IN_AN_INCH);
    }
    for (guint i = 0; i < plan->edges.length; i++) {
        const SsPlanEdge *edge = &plan->edges.items[i];
        drawing.edges[i] =
            agedge(drawing.root, drawing.nodes[edge->from], drawing.nodes[edge->to], NULL, TRUE);
        if (edge->orders_only)
            set_number(drawing.edges[i], "minlen", 0);
    }
    return drawing;
}

static SsPoint downwards(const Drawing *drawing, pointf point)
{
    boxf bounds = GD_bb(drawing->root);
    return (SsPoint){point.x - bounds.LL.x, bounds.UR.y - point.y};
}

static void read_curve(SsArena *arena, const Drawing *drawing, Agedge_t *edge, SsPoints *curve)
{
    const splines *routed = ED_spl(edge);
    if (routed) {
        for (gsize i = 0; i < (gsize)routed->list[0].size; i++)
            SS_APPEND(arena, *curve, downwards(drawing, routed->list[0].list[i]));
        return;
    }
    /* Graphviz loses an edge now and then. A straight one is better than none. */
    for (int i = 0; i < 4; i++)
        SS_APPEND(arena, *curve, downwards(drawing, ND_coord(i < 2 ? agtail(edge) : aghead(edge))));
}

static void read_places(SsArena *arena, const Drawing *drawing, SsPlan *plan)
{
    boxf bounds = GD_bb(drawing->root);
    plan->width = bounds.UR.x - bounds.LL.x;
    plan->height = bounds.UR.y - bounds.LL.y;
    for (guint i = 0; i < plan->boxes.length; i++) {
        boxf box = GD_bb(drawing->boxes[i + 1]);
        SsPoint corner = downwards(drawing, (pointf){box.LL.x, box.UR.y});
        plan->boxes.items[i].rect = (SsRect){corner.x, corner.y, box.UR.x - box.LL.x, box.UR.y - box.LL.y};
    }
    for (guint i = 0; i < plan->nodes.length; i++) {
        SsRect *rect = &plan->nodes.items[i].rect;
        SsPoint centre = downwards(drawing, ND_coord(drawing->nodes[i]));
        rect->x = centre.x - rect->width / 2;
        rect->y = centre.y - rect->height / 2;
    }
    for (guint i = 0; i < plan->edges.length; i++)
        read_curve(arena, drawing, drawing->edges[i], &plan->edges.items[i].curve);
}

static GVC_t *graphviz;

static GVariant *lay_out(G_GNUC_UNUSED SsChannel *channel, G_GNUC_UNUSED const char *request,
                         GVariant *payload, SsArena *arena, GError **error)
{
    SsPlan plan = {0};
    ss_decode(&ss_plan_schema, payload, arena, &plan);
    Drawing drawing = describe(arena, &plan);
    GVariant *answer = NULL;
    if (gvLayout(graphviz, drawing.root, "dot") == 0) {
        read_places(arena, &drawing, &plan);
        answer = ss_encode(&ss_plan_schema, &plan);
        gvFreeLayout(graphviz, drawing.root);
    } else {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_WORKER, _("Graphviz could not lay out the graph"));
    }
    agclose(drawing.root);
    return answer;
}

int main(void)
{
    graphviz = gvContext();
    /* Its warnings are about rectangles that the user never sees. */
    agseterr(AGMAX);
    int status = ss_channel_serve(lay_out);
    gvFreeContext(graphviz);
    return status;
}
