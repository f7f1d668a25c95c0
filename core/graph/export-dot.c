/* A graph in Graphviz's own language, for people who lay it out themselves. */
#include "graph/export.h"

static guint32 rgb(SsInk ink)
{
    return ss_ink_rgb(ink, SS_THEME_LIGHT);
}

/* Even in an HTML label, Graphviz expands \N and its like. */
static void append_text(GString *dot, const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    g_autoptr(GString) escaped = g_string_new(markup);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "&apos;", "&#39;", 0);
    g_string_replace(escaped, "]", "&#93;", 0);
    g_string_append(dot, escaped->str);
}

static void append_node(GString *dot, const SsNode *node)
{
    g_string_append_printf(dot, "  n%u [label=<", node->key);
    if (*node->name) {
        append_text(g_string_append(dot, "<b>"), node->name);
        g_string_append(dot, "</b> ");
    }
    append_text(dot, node->operation);
    if (node->shape) {
        g_string_append_printf(dot, "  <font color=\"#%06x\">", rgb(SS_INK_DIM));
        append_text(dot, node->shape);
        g_string_append(dot, "</font>");
    }
    SS_EACH (row, node->rows) {
        g_string_append_printf(dot, "<br align=\"left\"/><font color=\"#%06x\">", rgb(row->ink));
        if (row->label)
            append_text(dot, *row->label ? row->label : " ");
        append_text(g_string_append(dot, row->label ? " " : ""), row->text);
        g_string_append(dot, "</font>");
    }
    g_string_append(dot, "<br align=\"left\"/>>");
    if (node->change == SS_REMOVED)
        g_string_append(dot, ", style=\"rounded,dashed\"");
    else if (node->is_cause || node->access)
        g_string_append_printf(dot, ", penwidth=2, color=\"#%06x\"",
                               rgb(node->is_cause ? node->cause_ink : ss_access_badge(node->access).ink));
    else if (node->change != SS_UNCHANGED)
        g_string_append_printf(dot, ", color=\"#%06x\"",
                               rgb(node->change == SS_ADDED ? SS_INK_GOOD : SS_INK_DOUBT));
    g_string_append(dot, "];\n");
}

/* What is directly in a box, or in none. */
typedef struct {
    SsIds nodes;
    SsIds boxes;
} Contents;

/* Indexed by 1 + the index of a box. */
static Contents *sort_into_boxes(SsArena *arena, const SsGraph *graph)
{
    Contents *contents = SS_NEW_ARRAY(arena, Contents, 1 + graph->boxes.length);
    for (guint i = 0; i < graph->nodes.length; i++)
        SS_APPEND(arena, contents[graph->nodes.items[i].box].nodes, i);
    for (guint i = 0; i < graph->boxes.length; i++)
        SS_APPEND(arena, contents[graph->boxes.items[i].parent].boxes, i);
    return contents;
}

static void append_contents(GString *dot, const SsGraph *graph, const Contents *contents, guint box)
{
    SS_EACH (node, contents[box].nodes)
        append_node(dot, &graph->nodes.items[*node]);
    SS_EACH (inner, contents[box].boxes) {
        g_string_append_printf(dot, "  subgraph cluster%u {\n  style=rounded; label=<", *inner);
        append_text(dot, graph->boxes.items[*inner].title);
        g_string_append(dot, ">;\n");
        append_contents(dot, graph, contents, *inner + 1);
        g_string_append(dot, "  }\n");
    }
}

static void append_edge(GString *dot, const SsGraph *graph, const SsEdge *edge)
{
    guint from = graph->nodes.items[edge->from].key;
    guint to = graph->nodes.items[edge->to].key;
    SsInk ink = edge->kind == SS_EDGE_MASK ? SS_INK_MASK : SS_INK_EDGE;
    if (edge->leads_to_cause)
        ink = edge->cause_ink;
    if (edge->is_removed)
        ink = SS_INK_BORDER;
    const char *width = edge->leads_to_cause || edge->kind == SS_EDGE_ADDRESS ? ", penwidth=2" : "";
    const char *style = edge->is_carried ? ", style=dashed, constraint=false" : "";
    g_string_append_printf(dot, "  n%u -> n%u [color=\"#%06x\"%s%s];\n", from, to, rgb(ink), width, style);
}

char *ss_graph_to_dot(const SsGraph *graph, const char *title)
{
    GString *dot = g_string_new("digraph stridescope {\n"
                                "  fontname=monospace; labelloc=t; labeljust=l; label=<");
    append_text(dot, title);
    g_string_append_printf(
        dot, ">;\n  node [shape=box, style=rounded, fontname=monospace, fontsize=11, color=\"#%06x\"];\n",
        rgb(SS_INK_BORDER));
    g_autoptr(SsArena) arena = ss_arena_new();
    append_contents(dot, graph, sort_into_boxes(arena, graph), 0);
    SS_EACH (edge, graph->edges)
        append_edge(dot, graph, edge);
    return g_string_free(g_string_append(dot, "}\n"), FALSE);
}
