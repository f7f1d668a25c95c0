#include "graph/nodes.h"

#include "graph/label.h"

/* Graphviz's time grows much faster than the graph, and long edges cost the most. */
enum {
    MOST_NODES_IN_ONE_PIECE = 240,
    NODES_IN_A_PART = 80,
    MOST_NODES_WITH_EVERY_EDGE = 90,
    LONGEST_EDGE_IN_NODES = 40,
};

/* A path has the width of the picture to itself. */
enum { FACT_COLUMNS = 30, FACT_COLUMNS_ON_A_PATH = 60 };

/* Returns 1 + the index of the box, or 0 outside every region. */
static guint ensure_box(SsNodeBuilder *builder, guint region, guint part)
{
    SsGraph *graph = builder->graph;
    if (!region)
        return 0;
    for (guint i = graph->boxes.length; i > 0 && graph->boxes.items[i - 1].part == part; i--)
        if (graph->boxes.items[i - 1].op == region)
            return i;
    const SsSnapshot *snapshot = builder->flow->snapshot;
    const SsOp *op = ss_snapshot_op(snapshot, region);
    guint parent = ensure_box(builder, ss_flow_region_of(builder->flow, op), part);
    SS_APPEND(graph->arena, graph->boxes,
              ((SsBox){region, parent, part, .title = ss_label_region(graph->arena, snapshot, op)}));
    return graph->boxes.length;
}

static void add_nodes(SsNodeBuilder *builder)
{
    SsGraph *graph = builder->graph;
    graph->part_count = 1;
    SS_EACH (each, builder->shown) {
        SsVertex *vertex = *each;
        vertex->node = graph->nodes.length;
        guint part = builder->shown.length > MOST_NODES_IN_ONE_PIECE ? vertex->node / NODES_IN_A_PART : 0;
        guint access = vertex->is_join || vertex->is_folded_region ? 0 : vertex->op->access;
        SsNode node = {
            .key = vertex->key,
            .op = vertex->op->place.op,
            .value = vertex->value ? vertex->value->id : 0,
            .region = vertex->region,
            .box = ensure_box(builder, vertex->region, part),
            .part = part,
            .is_folded_region = vertex->is_folded_region,
        };
        if (access && access <= builder->trace->accesses.length)
            node.access = &builder->trace->accesses.items[access - 1];
        SS_APPEND(graph->arena, graph->nodes, node);
        graph->part_count = part + 1;
    }
}

static gboolean deserves_edge(const SsGraph *graph, const SsVertex *from, const SsVertex *to)
{
    if (!from || !from->is_shown || graph->nodes.items[from->node].part != graph->nodes.items[to->node].part)
        return FALSE;
    return graph->nodes.length <= MOST_NODES_WITH_EVERY_EDGE || from->node > to->node ||
           to->node - from->node <= LONGEST_EDGE_IN_NODES;
}

static void add_edge(SsGraph *graph, const SsInput *input, guint to)
{
    SsEdge edge = {.from = input->vertex->node, .to = to, .is_carried = input->vertex->node > to};
    for (guint i = graph->edges.length; i > 0 && graph->edges.items[i - 1].to == to; i--)
        if (graph->edges.items[i - 1].from == edge.from)
            return;
    if (ss_value_is_mask(input->source))
        edge.kind = SS_EDGE_MASK;
    else if (ss_value_is_address(input->source))
        edge.kind = SS_EDGE_ADDRESS;
    SS_APPEND(graph->arena, graph->edges, edge);
}

static void fill_node(SsNodeBuilder *builder, SsVertex *vertex)
{
    SsGraph *graph = builder->graph;
    SsNode *node = &graph->nodes.items[vertex->node];
    g_autofree gboolean *drawn = g_new0(gboolean, vertex->inputs.length + 1);
    vertex->first_edge = graph->edges.length;
    SS_EACH (inner, vertex->folded_ops)
        SS_APPEND(graph->arena, node->folded_ops, *inner);
    for (guint i = 0; i < vertex->inputs.length; i++) {
        const SsInput *input = &vertex->inputs.items[i];
        drawn[i] = deserves_edge(graph, input->vertex, vertex);
        if (drawn[i])
            add_edge(graph, input, vertex->node);
        if (!input->vertex && input->source->is_argument)
            SS_APPEND(graph->arena, node->folded_arguments, input->source->id);
        SS_EACH (folded, input->folded_ops)
            SS_APPEND(graph->arena, node->folded_ops, *folded);
    }
    ss_label_node(graph->arena, node, builder->flow, vertex, drawn);
    if (graph->path_to && !vertex->is_folded_region)
        ss_label_place(graph->arena, node, &vertex->op->place);
    const SsBlame *blame = g_hash_table_lookup(builder->blames, GUINT_TO_POINTER(node->key));
    node->is_cause = blame != NULL;
    node->cause_ink = blame ? blame->ink : SS_INK_TEXT;
    SsNodeFacts facts = {
        .value = vertex->value,
        .roomy = builder->sized_like ? ss_snapshot_value(builder->sized_like, node->value) : NULL,
        .blame = blame ? blame->remark : NULL,
        .notes = g_hash_table_lookup(builder->notes, &node->key),
        .columns = graph->path_to ? FACT_COLUMNS_ON_A_PATH : FACT_COLUMNS,
    };
    ss_label_facts(graph->arena, node, &facts);
}

void ss_index_nodes(SsGraph *graph)
{
    g_hash_table_remove_all(graph->nodes_by_key);
    SS_EACH (node, graph->nodes)
        g_hash_table_insert(graph->nodes_by_key, &node->key, node);
}

/* In a column of nodes, names and places then stand under one another. */
static void even_out_widths(SsGraph *graph)
{
    double widest = 0;
    SS_EACH (node, graph->nodes)
        widest = MAX(widest, node->rect.width);
    SS_EACH (node, graph->nodes)
        if (!node->is_folded_region)
            node->rect.width = widest;
}

void ss_build_nodes(SsNodeBuilder *builder)
{
    add_nodes(builder);
    SS_EACH (vertex, builder->shown)
        fill_node(builder, *vertex);
    if (builder->graph->path_to)
        even_out_widths(builder->graph);
    ss_index_nodes(builder->graph);
}
