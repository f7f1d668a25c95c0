/* What the user can ask of the graph: its scope, its folds and its zoom. */
#include "ui/graph/graph-pane-private.h"

#include "graph/flow.h"
#include "ui/widgets/action.h"

#define ZOOM_STEP 1.25

void ss_graph_pane_set_scope(SsGraphPane *self, SsScope scope)
{
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->actions), "scope");
    g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_string(ss_scope_names[scope]));
    self->scope = self->scope_outside_step = scope;
    self->focus = (SsSubject){0};
    self->widening = 0;
    ss_graph_pane_rebuild(self, TRUE);
}

SS_ACTION(change_scope, pane)
{
    /* The scopes are parts of an access, so a selection elsewhere would at once lead away from them. */
    const SsScene *scene = ss_pane_scene(pane);
    for (SsScope scope = 0; scene->run && ss_scope_names[scope]; scope++) {
        if (!g_str_equal(ss_scope_names[scope], g_variant_get_string(parameter, NULL)))
            continue;
        ss_graph_pane_set_scope(pane, scope);
        if (scope != SS_SCOPE_WHOLE && scene->selection.access)
            ss_session_select_access(ss_pane_session(pane), scene->selection.access);
    }
}

SS_ACTION(widen, pane)
{
    SsGraphPane *self = pane;
    self->widening = MAX((int)self->widening + g_variant_get_int32(parameter), 0);
    ss_graph_pane_rebuild(self, FALSE);
}

static void toggle_fold(SsGraphPane *self, guint op)
{
    guint index = 0;
    while (index < self->folded_ops->len && g_array_index(self->folded_ops, guint, index) != op)
        index++;
    if (index < self->folded_ops->len)
        g_array_remove_index(self->folded_ops, index);
    else
        g_array_append_val(self->folded_ops, op);
    ss_graph_pane_rebuild(self, FALSE);
}

SS_ACTION(fold, pane)
{
    const SsNode *node = ss_canvas_selected(SS_GRAPH_PANE(pane)->canvas);
    if (node && (node->is_folded_region || node->region))
        toggle_fold(pane, node->is_folded_region ? node->op : node->region);
}

void ss_graph_pane_open(SsGraphPane *self, guint op, guint value)
{
    const SsGraph *graph = ss_canvas_graph(self->canvas);
    const SsNode *node = ss_graph_find(graph, op, value);
    /* What a path folds is no region, and is unfolded by drawing the slice. */
    if (!node ||
        (!graph->path_to && (node->is_folded_region || (node->region == op && node->key == ss_op_key(op))))) {
        toggle_fold(self, op);
        return;
    }
    ss_graph_pane_set_scope(self, SS_SCOPE_SLICE);
    if (!node->access)
        self->focus = (SsSubject){op, value, 0};
    ss_graph_pane_rebuild(self, TRUE);
}

SS_ACTION(switch_option, pane)
{
    g_simple_action_set_state(action, parameter);
    ss_graph_pane_rebuild(pane, FALSE);
}

SS_ACTION(zoom, pane)
{
    ss_canvas_zoom_by(SS_GRAPH_PANE(pane)->canvas,
                      g_variant_get_int32(parameter) > 0 ? ZOOM_STEP : 1 / ZOOM_STEP);
}

SS_ACTION(fit, pane)
{
    ss_canvas_fit(SS_GRAPH_PANE(pane)->canvas);
}

SS_ACTION(search, pane)
{
    gtk_search_bar_set_search_mode(SS_GRAPH_PANE(pane)->search_bar, TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(SS_GRAPH_PANE(pane)->search_entry));
}

void ss_graph_pane_add_actions(SsGraphPane *self)
{
    static const GActionEntry entries[] = {
        {"scope", .parameter_type = "s", .state = "'slice'", .change_state = change_scope},
        {"widen", widen, .parameter_type = "i"},
        {"fold", .activate = fold},
        {"every-op", .state = "false", .change_state = switch_option},
        {"changes", .state = "true", .change_state = switch_option},
        {"zoom", zoom, .parameter_type = "i"},
        {"fit", .activate = fit},
        {"search", .activate = search},
    };
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries), self);
}
