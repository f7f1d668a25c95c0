#include "graph/marks.h"

#include "graph/flow.h"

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

static guint box_for(const SsGraph *graph, guint region, guint part)
{
    SS_EACH (box, graph->boxes)
        if (box->op == region && box->part == part)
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
        removed.box = box_for(graph, removed.region, removed.part);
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

static gboolean may_pass(const SsNode *node, const SsSnapshot *snapshot, const SsRemark *blame)
{
    gboolean is_join = node->key != ss_op_key(node->op);
    return is_join || node->op == blame->cause.op || node->is_folded_region ||
           ss_ids_contain(&blame->path, node->op) || ss_snapshot_op(snapshot, node->op)->origin;
}

/* The remark lists ops, but neither the joins between them nor what passes have made since, so the edges are
 * found by a search. */
void ss_graph_mark_cause(SsGraph *graph, const SsSnapshot *snapshot, const SsAccess *access,
                         const SsRemark *blame)
{
    g_autofree SsEdge **reached_by = g_new0(SsEdge *, graph->nodes.length + 1);
    SsNode *nodes = graph->nodes.items;
    for (gboolean grew = TRUE; grew;) {
        grew = FALSE;
        for (guint i = graph->edges.length; i-- > 0;) {
            SsEdge *edge = &graph->edges.items[i];
            if (!edge->is_removed && !reached_by[edge->from] && nodes[edge->from].access != access &&
                (reached_by[edge->to] || nodes[edge->to].access == access) &&
                may_pass(&nodes[edge->from], snapshot, blame)) {
                reached_by[edge->from] = edge;
                grew = TRUE;
            }
        }
    }
    const SsNode *cause = ss_graph_node(graph, ss_op_key(blame->cause.op));
    for (SsEdge *edge = cause ? reached_by[cause - nodes] : NULL; edge; edge = reached_by[edge->to])
        edge->leads_to_cause = nodes[edge->to].leads_to_cause = TRUE;
}
