#include "graph/graph.h"

#include "graph/label.h"
#include "graph/marks.h"

/* Graphviz's time grows much faster than the graph, and long edges cost the most. */
enum {
    MOST_NODES_IN_ONE_PIECE = 240,
    NODES_IN_A_PART = 80,
    MOST_NODES_WITH_EVERY_EDGE = 90,
    LONGEST_EDGE_IN_NODES = 40,
};

const char *const ss_scope_names[] = {"slice", "address", "mask", "whole", NULL};

typedef struct {
    SsGraph *graph;
    const SsTrace *trace;
    const SsFlow *flow;
    const SsGraphOptions *options;
    GHashTable *blames; /* op -> a remark that has it as its cause */
    GHashTable *notes;  /* the key of a node -> SsStrings, the notes on it */
} Builder;

/* Returns 1 + the index of the box, or 0 outside every region. */
static guint ensure_box(Builder *builder, guint region, guint part)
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

static void add_nodes(Builder *builder)
{
    SsGraph *graph = builder->graph;
    guint count = 0;
    SS_EACH (vertex, builder->flow->vertices)
        count += (*vertex)->is_shown;
    graph->part_count = 1;
    SS_EACH (each, builder->flow->vertices) {
        SsVertex *vertex = *each;
        if (!vertex->is_shown)
            continue;
        vertex->node = graph->nodes.length;
        guint part = count > MOST_NODES_IN_ONE_PIECE ? vertex->node / NODES_IN_A_PART : 0;
        guint access = vertex->is_join ? 0 : vertex->op->access;
        SsNode node = {
            .key = vertex->key,
            .op = vertex->op->place.op,
            .value = vertex->value ? vertex->value->id : 0,
            .region = vertex->region,
            .box = ensure_box(builder, vertex->region, part),
            .part = part,
            .is_folded_region = vertex->is_folded_region,
            .is_cause = !vertex->is_join && g_hash_table_contains(builder->blames, &vertex->op->place.op),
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

static void fill_node(Builder *builder, const SsVertex *vertex)
{
    SsGraph *graph = builder->graph;
    SsNode *node = &graph->nodes.items[vertex->node];
    g_autofree gboolean *drawn = g_new0(gboolean, vertex->inputs.length + 1);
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
    const SsSnapshot *sized_like = builder->options->sized_like;
    ss_label_node(graph->arena, node, builder->flow, vertex, drawn);
    const SsValue *sizing_value = sized_like ? ss_snapshot_value(sized_like, node->value) : NULL;
    const SsRemark *blame = node->is_cause ? g_hash_table_lookup(builder->blames, &node->op) : NULL;
    ss_label_facts(graph->arena, node, vertex->value, sizing_value, blame,
                   g_hash_table_lookup(builder->notes, &node->key));
}

static void index_nodes(SsGraph *graph)
{
    g_hash_table_remove_all(graph->nodes_by_key);
    SS_EACH (node, graph->nodes)
        g_hash_table_insert(graph->nodes_by_key, &node->key, node);
}

static void compare_with_previous(SsGraph *graph, SsTrace *trace, const SsSnapshot *snapshot,
                                  const SsGraphOptions *options)
{
    SsGraphOptions plain = *options;
    plain.previous = NULL;
    plain.notes = (SsNotes){0};
    SsGraph *before = ss_graph_new(trace, options->previous, &plain);
    ss_arena_adopt(graph->arena, before, (GDestroyNotify)ss_graph_unref);
    ss_graph_mark_changes(graph, snapshot, before, options->previous);
    index_nodes(graph);
}

/* A cause that is a load may have been rewritten by now. The op that performs its access then takes the
 * blame. */
static const SsRemark *blame_in(SsArena *arena, const SsSnapshot *snapshot, const SsTrace *trace,
                                const SsRemark *blame)
{
    if (!blame || ss_snapshot_op(snapshot, blame->cause.op))
        return blame;
    SS_EACH (op, snapshot->ops) {
        if (!op->access || op->access > trace->accesses.length ||
            trace->accesses.items[op->access - 1].place.op != blame->cause.op)
            continue;
        SsRemark *moved = ss_arena_copy(arena, blame, sizeof *blame);
        moved->cause.op = op->place.op;
        return moved;
    }
    return blame;
}

static const SsRemark *blame_to_show(const Builder *builder, const SsAccess *access)
{
    guint wanted = builder->options->access;
    gboolean is_shown =
        wanted ? access - builder->trace->accesses.items == wanted - 1 : access->verdict != SS_NOT_APPLICABLE;
    return is_shown ? ss_access_blame(access) : NULL;
}

static GHashTable *attach_notes(SsArena *arena, const Builder *builder, const SsSnapshot *snapshot,
                                GHashTable *pinned)
{
    GHashTable *notes = ss_arena_table(arena, g_int_hash, g_int_equal);
    SS_EACH (note, builder->options->notes) {
        SsSubject subject = ss_anchor_find(&note->anchor, builder->trace, snapshot);
        const SsOp *op = ss_snapshot_op(snapshot, subject.op);
        const SsValue *value = ss_snapshot_value(snapshot, subject.value);
        if (!op)
            continue;
        guint key =
            value && ss_value_has_own_node(op, value) ? ss_value_key(value->id) : ss_op_key(subject.op);
        guint *kept_key = ss_arena_copy(arena, &key, sizeof key);
        if (!g_hash_table_contains(notes, kept_key))
            g_hash_table_insert(notes, kept_key, SS_NEW(arena, SsStrings));
        SsStrings *texts = g_hash_table_lookup(notes, kept_key);
        SS_APPEND(arena, *texts, note->text);
        g_hash_table_add(pinned, kept_key);
    }
    return notes;
}

SsGraph *ss_graph_new(SsTrace *trace, SsSnapshot *snapshot, const SsGraphOptions *options)
{
    SsGraph *graph = ss_shared_new(sizeof(SsGraph));
    graph->nodes_by_key = ss_arena_table(graph->arena, g_int_hash, g_int_equal);
    ss_arena_adopt(graph->arena, ss_trace_ref(trace), (GDestroyNotify)ss_trace_unref);
    ss_arena_adopt(graph->arena, ss_snapshot_ref(snapshot), (GDestroyNotify)ss_snapshot_unref);

    g_autoptr(SsArena) scratch = ss_arena_new();
    Builder builder = {graph, trace, .options = options,
                       .blames = ss_arena_table(scratch, g_int_hash, g_int_equal)};
    GHashTable *pinned = ss_arena_table(scratch, g_int_hash, g_int_equal);
    const SsRemark **blames = SS_NEW_ARRAY(scratch, const SsRemark *, trace->accesses.length);
    for (guint i = 0; i < trace->accesses.length; i++) {
        const SsRemark *blame = blame_to_show(&builder, &trace->accesses.items[i]);
        blames[i] = blame = blame_in(scratch, snapshot, trace, blame);
        if (blame && !g_hash_table_contains(builder.blames, &blame->cause.op)) {
            g_hash_table_insert(builder.blames, (void *)&blame->cause.op, (void *)blame);
            g_hash_table_add(pinned,
                             ss_arena_copy(scratch, &(guint){ss_op_key(blame->cause.op)}, sizeof(guint)));
        }
    }
    builder.notes = attach_notes(scratch, &builder, snapshot, pinned);
    SsFlow *flow = ss_flow_new(scratch, snapshot, options, pinned);
    builder.flow = flow;
    graph->is_slice = ss_flow_slice(flow, options);
    add_nodes(&builder);
    SS_EACH (vertex, flow->vertices)
        if ((*vertex)->is_shown)
            fill_node(&builder, *vertex);
    index_nodes(graph);
    if (options->previous)
        compare_with_previous(graph, trace, snapshot, options);
    for (guint i = 0; i < trace->accesses.length; i++)
        if (blames[i])
            ss_graph_mark_cause(graph, snapshot, &trace->accesses.items[i], blames[i]);
    return graph;
}

const SsNode *ss_graph_node(const SsGraph *graph, guint key)
{
    return g_hash_table_lookup(graph->nodes_by_key, &key);
}

const SsNode *ss_graph_find(const SsGraph *graph, guint op, guint value)
{
    const SsNode *found = ss_graph_node(graph, ss_value_key(value));
    if (!found)
        found = ss_graph_node(graph, ss_op_key(op));
    if (found)
        return found;
    SS_EACH (node, graph->nodes)
        if (ss_ids_contain(&node->folded_ops, op) || ss_ids_contain(&node->folded_arguments, value))
            return node;
    return NULL;
}

const SsNode *ss_graph_node_at(const SsGraph *graph, SsPoint point)
{
    SS_EACH (node, graph->nodes)
        if (ss_rects_meet(&node->rect, &(SsRect){point.x, point.y, 0, 0}))
            return node;
    return NULL;
}

const SsBox *ss_graph_box_title_at(const SsGraph *graph, SsPoint point)
{
    SS_EACH (box, graph->boxes)
        if (ss_rects_meet(&(SsRect){box->rect.x, box->rect.y, box->rect.width, SS_BOX_MARGIN},
                          &(SsRect){point.x, point.y, 0, 0}))
            return box;
    return NULL;
}

gboolean ss_ids_contain(const SsIds *ids, guint id)
{
    SS_EACH (item, *ids)
        if (*item == id)
            return TRUE;
    return FALSE;
}

gboolean ss_ids_equal(const SsIds *a, const SsIds *b)
{
    return a->length == b->length &&
           (a->length == 0 || memcmp(a->items, b->items, a->length * sizeof(guint)) == 0);
}

SsPoint ss_rect_centre(const SsRect *rect)
{
    return (SsPoint){rect->x + rect->width / 2, rect->y + rect->height / 2};
}

gboolean ss_rects_meet(const SsRect *a, const SsRect *b)
{
    return a->x <= b->x + b->width && b->x <= a->x + a->width && a->y <= b->y + b->height &&
           b->y <= a->y + a->height;
}
