#include "graph/layout.h"

#include <math.h>

#include "client/worker.h"
#include "graph/label.h"
#include "graph/plan.h"

enum { REMEMBERED_PLANS = 256, PART_GAP = 64 };

#define SHEET_ASPECT 1.6

struct SsLayouter {
    SsWorker *worker;
    GHashTable *answers; /* the bytes of a question -> its answer */
};

/* A plan, and the index in the graph of each thing in it. */
typedef struct {
    SsPlan plan;
    SsIds nodes, boxes, edges;
} Part;

SsLayouter *ss_layouter_new(void)
{
    SsLayouter *layouter = g_new0(SsLayouter, 1);
    layouter->worker = ss_worker_new("stridescope-layout");
    layouter->answers = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                              (GDestroyNotify)g_variant_unref);
    return layouter;
}

void ss_layouter_free(SsLayouter *layouter)
{
    ss_worker_free(layouter->worker);
    g_hash_table_unref(layouter->answers);
    g_free(layouter);
}

static Part *split(SsArena *arena, const SsGraph *graph)
{
    Part *parts = SS_NEW_ARRAY(arena, Part, graph->part_count);
    guint *box_numbers = SS_NEW_ARRAY(arena, guint, graph->boxes.length + 1);
    guint *node_indices = SS_NEW_ARRAY(arena, guint, graph->nodes.length);
    for (guint i = 0; i < graph->boxes.length; i++) {
        Part *part = &parts[graph->boxes.items[i].part];
        SS_APPEND(arena, part->plan.boxes, ((SsPlanItem){.box = box_numbers[graph->boxes.items[i].parent]}));
        SS_APPEND(arena, part->boxes, i);
        box_numbers[i + 1] = part->boxes.length;
    }
    for (guint i = 0; i < graph->nodes.length; i++) {
        const SsNode *node = &graph->nodes.items[i];
        Part *part = &parts[node->part];
        node_indices[i] = part->nodes.length;
        SS_APPEND(arena, part->plan.nodes,
                  ((SsPlanItem){box_numbers[node->box], {0, 0, node->rect.width, node->rect.height}}));
        SS_APPEND(arena, part->nodes, i);
        part->plan.box_margin = SS_BOX_MARGIN;
    }
    for (guint i = 0; i < graph->edges.length; i++) {
        const SsEdge *edge = &graph->edges.items[i];
        Part *part = &parts[graph->nodes.items[edge->to].part];
        /* Turned round, a carried edge leaves the loop reading downwards. */
        SS_APPEND(arena, part->plan.edges,
                  ((SsPlanEdge){.from = node_indices[edge->is_carried ? edge->to : edge->from],
                                .to = node_indices[edge->is_carried ? edge->from : edge->to]}));
        SS_APPEND(arena, part->edges, i);
    }
    return parts;
}

/* A node that was also in the graph shown before. */
typedef struct {
    guint node;
    guint box;
    double rank_y, x, shown_x;
} Survivor;

static int compare_survivors(const void *left, const void *right)
{
    const Survivor *a = left;
    const Survivor *b = right;
    if (a->rank_y != b->rank_y)
        return a->rank_y < b->rank_y ? -1 : 1;
    if (a->box != b->box)
        return a->box < b->box ? -1 : 1;
    return (a->shown_x > b->shown_x) - (a->shown_x < b->shown_x);
}

static GArray *find_survivors(const Part *part, const SsPlan *draft, const SsGraph *graph,
                              const SsGraph *shown)
{
    GArray *survivors = g_array_new(FALSE, FALSE, sizeof(Survivor));
    for (guint i = 0; i < draft->nodes.length; i++) {
        const SsNode *old = ss_graph_node(shown, graph->nodes.items[part->nodes.items[i]].key);
        if (!old)
            continue;
        SsPoint centre = ss_rect_centre(&draft->nodes.items[i].rect);
        Survivor survivor = {i, draft->nodes.items[i].box, round(centre.y), centre.x,
                             ss_rect_centre(&old->rect).x};
        g_array_append_val(survivors, survivor);
    }
    return survivors;
}

/* Whether most pairs of nodes have changed sides, as Graphviz makes them do at the least provocation. */
static gboolean is_mirror_image(const GArray *survivors)
{
    double agreement = 0;
    for (guint i = 0; i < survivors->len; i++) {
        for (guint j = 0; j < i; j++) {
            const Survivor *a = &g_array_index(survivors, Survivor, i);
            const Survivor *b = &g_array_index(survivors, Survivor, j);
            agreement += (a->x - b->x) * (a->shown_x - b->shown_x);
        }
    }
    return agreement < 0;
}

static void mirror(SsPlan *plan)
{
    SS_EACH (node, plan->nodes)
        node->rect.x = plan->width - node->rect.x - node->rect.width;
    SS_EACH (box, plan->boxes)
        box->rect.x = plan->width - box->rect.x - box->rect.width;
    SS_EACH (edge, plan->edges)
        SS_EACH (point, edge->curve)
            point->x = plan->width - point->x;
}

/* Adds to the question the edges that would restore the old order. Returns whether the draft had lost it. */
static gboolean ask_for_old_order(SsArena *arena, Part *part, GArray *survivors)
{
    g_array_sort(survivors, compare_survivors);
    gboolean lost = FALSE;
    for (guint i = 1; i < survivors->len; i++) {
        const Survivor *left = &g_array_index(survivors, Survivor, i - 1);
        const Survivor *right = left + 1;
        if (left->rank_y != right->rank_y || left->box != right->box)
            continue;
        SS_APPEND(arena, part->plan.edges, ((SsPlanEdge){left->node, right->node, .orders_only = TRUE}));
        lost |= left->x > right->x;
    }
    return lost;
}

static GVariant *ask(SsLayouter *layouter, const SsPlan *plan, GCancellable *cancellable, GError **error)
{
    return ss_worker_call(layouter->worker, "layout", ss_encode(&ss_plan_schema, plan), NULL, NULL,
                          cancellable, error);
}

static GVariant *ask_keeping_order(SsLayouter *layouter, SsArena *arena, Part *part, const SsGraph *graph,
                                   const SsGraph *shown, GCancellable *cancellable, GError **error)
{
    g_autoptr(GVariant) answer = ask(layouter, &part->plan, cancellable, error);
    if (!answer || !shown || graph->part_count > 1)
        return g_steal_pointer(&answer);
    SsPlan draft = {0};
    ss_decode(&ss_plan_schema, answer, arena, &draft);
    g_autoptr(GArray) survivors = find_survivors(part, &draft, graph, shown);
    gboolean is_mirrored = is_mirror_image(survivors);
    for (guint i = 0; is_mirrored && i < survivors->len; i++)
        g_array_index(survivors, Survivor, i).shown_x *= -1;
    /* Graphviz gives up on some edges within a rank. The draft is then good enough. */
    g_autoptr(GVariant) ordered =
        ask_for_old_order(arena, part, survivors) ? ask(layouter, &part->plan, cancellable, NULL) : NULL;
    if (ordered)
        ss_decode(&ss_plan_schema, ordered, arena, &draft);
    if (is_mirrored)
        mirror(&draft);
    return g_variant_ref_sink(ss_encode(&ss_plan_schema, &draft));
}

static SsRect moved(SsRect rect, SsPoint by)
{
    return (SsRect){rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

static void place_edge(SsArena *arena, SsEdge *edge, const SsPoints *curve, SsPoint origin)
{
    SsPoint least = {G_MAXDOUBLE, G_MAXDOUBLE};
    SsPoint most = {0, 0};
    for (guint i = 0; i < curve->length; i++) {
        SsPoint point = curve->items[edge->is_carried ? curve->length - 1 - i : i];
        point = (SsPoint){point.x + origin.x, point.y + origin.y};
        SS_APPEND(arena, edge->curve, point);
        least = (SsPoint){MIN(least.x, point.x), MIN(least.y, point.y)};
        most = (SsPoint){MAX(most.x, point.x), MAX(most.y, point.y)};
    }
    edge->bounds = (SsRect){least.x, least.y, most.x - least.x, most.y - least.y};
}

static void place_part(SsGraph *graph, const Part *part, SsPoint origin)
{
    for (guint i = 0; i < part->nodes.length; i++)
        graph->nodes.items[part->nodes.items[i]].rect = moved(part->plan.nodes.items[i].rect, origin);
    for (guint i = 0; i < part->boxes.length; i++)
        graph->boxes.items[part->boxes.items[i]].rect = moved(part->plan.boxes.items[i].rect, origin);
    for (guint i = 0; i < part->edges.length; i++)
        place_edge(graph->arena, &graph->edges.items[part->edges.items[i]], &part->plan.edges.items[i].curve,
                   origin);
    graph->width = MAX(graph->width, origin.x + part->plan.width);
    graph->height = MAX(graph->height, origin.y + part->plan.height);
}

/* Parts follow one another like the columns of a newspaper. */
static void place_parts(SsGraph *graph, const Part *parts)
{
    double area = 0;
    for (guint i = 0; i < graph->part_count; i++)
        area += (parts[i].plan.width + PART_GAP) * (parts[i].plan.height + PART_GAP);
    double column_height = sqrt(area / SHEET_ASPECT);
    SsPoint origin = {0, 0};
    for (guint i = 0; i < graph->part_count; i++) {
        if (origin.y > column_height)
            origin = (SsPoint){graph->width + PART_GAP, 0};
        place_part(graph, &parts[i], origin);
        origin.y += parts[i].plan.height + PART_GAP;
    }
}

gboolean ss_graph_lay_out(SsGraph *graph, SsLayouter *layouter, const SsGraph *shown,
                          GCancellable *cancellable, GError **error)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Part *parts = split(arena, graph);
    if (g_hash_table_size(layouter->answers) > REMEMBERED_PLANS)
        g_hash_table_remove_all(layouter->answers);
    for (Part *part = parts; part < parts + graph->part_count; part++) {
        if (part->nodes.length == 0)
            continue;
        g_autoptr(GVariant) question = g_variant_ref_sink(ss_encode(&ss_plan_schema, &part->plan));
        g_autoptr(GBytes) key = g_variant_get_data_as_bytes(question);
        GVariant *answer = g_hash_table_lookup(layouter->answers, key);
        if (!answer) {
            answer = ask_keeping_order(layouter, arena, part, graph, shown, cancellable, error);
            if (!answer)
                return FALSE;
            g_hash_table_insert(layouter->answers, g_steal_pointer(&key), answer);
        }
        ss_decode(&ss_plan_schema, answer, arena, &part->plan);
    }
    place_parts(graph, parts);
    return TRUE;
}
