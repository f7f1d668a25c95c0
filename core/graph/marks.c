#include "graph/marks.h"

static gboolean exists_in(const SsSnapshot *snapshot, const SsNode *node)
{
    return node->key == ss_op_key(node->op) ? ss_snapshot_op(snapshot, node->op) != NULL
                                            : ss_snapshot_value(snapshot, node->value) != NULL;
}

static SsChangeKind change_of(const SsNode *node, const SsSnapshot *snapshot, const SsSnapshot *previous)
{
    if (!exists_in(previous, node))
        return SS_ADDED;
    if (node->value && node->value == snapshot->changed_value)
        return SS_CHANGED;
    if (node->key != ss_op_key(node->op))
        return SS_UNCHANGED;
    const SsOp *now = ss_snapshot_op(snapshot, node->op);
    const SsOp *then = ss_snapshot_op(previous, node->op);
    gboolean is_same =
        now->changed_step == then->changed_step && ss_ids_equal(&now->operands, &then->operands);
    return is_same ? SS_UNCHANGED : SS_CHANGED;
}

static guint box_for(const SsGraph *graph, guint region)
{
    SS_EACH (box, graph->boxes)
        if (box->op == region)
            return 1 + (box - graph->boxes.items);
    return 0;
}

void ss_graph_mark_changes(SsGraph *graph, const SsSnapshot *snapshot, const SsGraph *before,
                           const SsSnapshot *previous)
{
    SS_EACH (node, graph->nodes)
        node->change = change_of(node, snapshot, previous);

    /* For each node of `before`, 1 + its index here. Look-ups come first, since adding nodes moves them. */
    g_autofree guint *places = g_new0(guint, before->nodes.length + 1);
    for (guint i = 0; i < before->nodes.length; i++) {
        const SsNode *node = ss_graph_node(graph, before->nodes.items[i].key);
        places[i] = node ? 1 + (node - graph->nodes.items) : 0;
    }
    /* In a graph of many parts there is no one place for a removed node, so they get parts of their own. */
    guint first_part = graph->part_count > 1 || before->part_count > 1 ? graph->part_count : 0;
    for (guint i = 0; i < before->nodes.length; i++) {
        SsNode removed = before->nodes.items[i];
        if (places[i] || exists_in(snapshot, &removed))
            continue;
        removed.change = SS_REMOVED;
        removed.part += first_part;
        removed.box = first_part ? 0 : box_for(graph, removed.region);
        graph->part_count = MAX(graph->part_count, removed.part + 1);
        SS_APPEND(graph->arena, graph->nodes, removed);
        places[i] = graph->nodes.length;
    }
    SS_EACH (old, before->edges) {
        if (!places[old->from] || !places[old->to])
            continue;
        SsEdge edge = {places[old->from] - 1, places[old->to] - 1, old->kind, old->is_carried,
                       .is_removed = TRUE};
        const SsNode *from = &graph->nodes.items[edge.from];
        const SsNode *to = &graph->nodes.items[edge.to];
        if (from->part == to->part && (from->change == SS_REMOVED || to->change == SS_REMOVED))
            SS_APPEND(graph->arena, graph->edges, edge);
    }
}

/* Red is not painted over. */
static void paint(SsInk *ink, SsInk with)
{
    if (*ink != SS_INK_BAD)
        *ink = with;
}

static SsEdge *edge_between(SsGraph *graph, const SsVertex *from, const SsVertex *to)
{
    if (!from->is_shown || !to->is_shown)
        return NULL;
    for (guint i = to->first_edge; i < graph->edges.length && graph->edges.items[i].to == to->node; i++)
        if (graph->edges.items[i].from == from->node)
            return &graph->edges.items[i];
    return NULL;
}

void ss_graph_mark_path(SsGraph *graph, const SsBlame *blame)
{
    for (guint i = 1; i < blame->path.length; i++) {
        SsEdge *edge = edge_between(graph, blame->path.items[i], blame->path.items[i - 1]);
        if (!edge)
            continue;
        SsNode *user = &graph->nodes.items[edge->to];
        edge->leads_to_cause = user->leads_to_cause = TRUE;
        paint(&edge->cause_ink, blame->ink);
        paint(&user->cause_ink, blame->ink);
    }
}
