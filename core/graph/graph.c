#include "graph/graph.h"

#include "graph/label.h"

const char *const ss_scope_names[] = {"slice", "address", "mask", "whole", "path", NULL};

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
