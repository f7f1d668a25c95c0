/* Decides which graph the selection calls for, and has it built and laid out on a thread. */
#include "ui/graph/graph-pane-private.h"

#include <glib/gi18n.h>

#include "graph/export.h"

G_DEFINE_FINAL_TYPE(SsGraphPane, ss_graph_pane, SS_TYPE_PANE)

typedef struct {
    SsArena *arena; /* holds everything here */
    SsTrace *trace;
    SsSnapshot *snapshot;
    SsGraphOptions options;
    const SsGraph *shown; /* whose order is to be kept, or NULL */
    SsLayouter *layouter;
    const char *subject;
    SsMoment moment;
    SsGraph *graph;
} Build;

static void free_build(void *build)
{
    ss_arena_free(((Build *)build)->arena);
}

static SsSnapshot *keep_snapshot(SsArena *arena, SsSnapshot *snapshot)
{
    return snapshot ? ss_arena_adopt(arena, ss_snapshot_ref(snapshot), (GDestroyNotify)ss_snapshot_unref)
                    : NULL;
}

static const char *name_subject(SsGraphPane *self, SsArena *arena, const SsScene *scene)
{
    const SsValue *value = ss_snapshot_value(scene->frame.now, self->focus.value);
    const SsOp *op = ss_snapshot_op(scene->frame.now, self->focus.op);
    if (op)
        return ss_arena_strdup(arena, value ? value->name : op->place.name);
    return ss_scene_access(scene) ? ss_describe_access_title(arena, ss_scene_access(scene)) : NULL;
}

static gboolean is_on(SsGraphPane *self, const char *action)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(self->actions), action);
    return g_variant_get_boolean(state);
}

/* Whoever opens a cache entry asks about its kernel, and not yet what the compiler did to its source. */
static gboolean marks_changes(SsGraphPane *self, const SsScene *scene)
{
    return is_on(self, "changes") && !(self->opening_stage && scene->frame.follows_compiler);
}

static void follow_stage(SsGraphPane *self, const SsScene *scene, SsNews news)
{
    const SsOutline *outline = scene->outline;
    if (news & SS_NEWS_KERNEL || !self->title)
        self->opening_stage =
            outline->collection && outline->collection->is_folder ? 1 + outline->stages.chosen : 0;
    else if (self->opening_stage != 1 + outline->stages.chosen)
        self->opening_stage = 0;
}

static Build *plan_build(SsGraphPane *self)
{
    const SsScene *scene = ss_pane_scene(self);
    SsArena *arena = ss_arena_new();
    SsGraph *shown = self->succession == SS_SAME_KEYS ? ss_canvas_graph(self->canvas) : NULL;
    Build *build = SS_NEW(arena, Build);
    *build = (Build){
        .arena = arena,
        .trace = ss_arena_adopt(arena, ss_trace_ref(scene->run->trace), (GDestroyNotify)ss_trace_unref),
        .snapshot = keep_snapshot(arena, scene->frame.now),
        .shown = shown ? ss_arena_adopt(arena, ss_graph_ref(shown), (GDestroyNotify)ss_graph_unref) : NULL,
        .layouter = self->layouter,
        .subject = name_subject(self, arena, scene),
        .moment = scene->frame.moment,
    };
    build->options = (SsGraphOptions){
        .scope = self->scope,
        .focus_op = self->focus.op,
        .focus_value = self->focus.value,
        .access = scene->selection.access,
        .widening = self->widening,
        .shows_every_op = is_on(self, "every-op"),
        .folded_ops = {ss_arena_copy(arena, self->folded_ops->data, self->folded_ops->len * sizeof(guint)),
                       self->folded_ops->len},
        .previous = keep_snapshot(arena, marks_changes(self, scene) ? scene->frame.previous : NULL),
        .sized_like = keep_snapshot(arena, scene->frame.analyzed),
        .notes = ss_notes_copy(arena, &scene->notes),
    };
    return build;
}

static void build_on_thread(GTask *task, G_GNUC_UNUSED void *source, void *data, GCancellable *cancellable)
{
    Build *build = data;
    GError *error = NULL;
    build->graph = ss_arena_adopt(build->arena, ss_graph_new(build->trace, build->snapshot, &build->options),
                                  (GDestroyNotify)ss_graph_unref);
    if (ss_graph_lay_out(build->graph, build->layouter, build->shown, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static const SsNode *find_selected(const SsGraph *graph, const SsScene *scene)
{
    const SsNode *node = ss_graph_find(graph, scene->selection.op, scene->selection.value);
    return node && node->change != SS_REMOVED ? node : NULL;
}

/* Chooses a graph that holds the selection. Returns FALSE if there is no better one to try. */
static gboolean reach_selection(SsGraphPane *self, const SsGraph *graph, const SsScene *scene)
{
    const SsOp *op = ss_scene_op(scene);
    if (!op || !graph->is_slice ||
        (self->focus.op == op->place.op && self->focus.value == scene->selection.value))
        return FALSE;
    const SsEvent *event = ss_timeline_event(scene->run->trace, scene->frame.moment);
    if (event && event->op == op->place.op) {
        /* A new slice at each event would be a flicker of unrelated pictures. */
        SsScope scope = self->scope;
        ss_graph_pane_set_scope(self, SS_SCOPE_WHOLE);
        self->scope_outside_step = scope;
    } else {
        /* A path is only ever an access's. */
        if (graph->path_to && !ss_scene_subject(scene).access)
            ss_graph_pane_set_scope(self, SS_SCOPE_SLICE);
        /* The access's own slice says more, so it is tried first. */
        self->focus = ss_scene_subject(scene).access || self->focus.op ? (SsSubject){0} : scene->selection;
        ss_graph_pane_rebuild(self, TRUE);
    }
    return TRUE;
}

static void show_graph(SsGraphPane *self, const Build *build)
{
    const SsScene *scene = ss_pane_scene(self);
    const char *subject = build->graph->is_slice ? build->subject : NULL;
    guint count = build->graph->nodes.length;
    const char *size = ss_arena_printf(build->arena, ngettext("%u node", "%u nodes", count), count);
    gtk_label_set_text(self->caption,
                       subject ? ss_arena_printf(build->arena, "%s · %s", subject, size) : size);
    g_free(self->title);
    self->title = ss_picture_title(&scene->run->job, subject, build->trace, build->moment);
    ss_canvas_set_graph(self->canvas, build->graph, build->snapshot, find_selected(build->graph, scene),
                        self->succession);
    self->succession = SS_SAME_KEYS;
    ss_graph_pane_update_marks(self);
}

static void built(GObject *source, GAsyncResult *result, G_GNUC_UNUSED void *data)
{
    SsGraphPane *self = SS_GRAPH_PANE(source);
    const Build *build = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    g_clear_object(&self->building);
    if (!gtk_widget_get_root(GTK_WIDGET(self)))
        return;
    ss_busy_set_activity(self->busy, NULL);
    const SsScene *scene = ss_pane_scene(self);
    if (self->is_stale) {
        /* While a key is held down, a picture that lags is better than none. */
        if (!error && self->succession != SS_AFRESH && build->trace == scene->run->trace)
            show_graph(self, build);
        ss_graph_pane_rebuild(self, FALSE);
    } else if (error) {
        /* The old graph is of another moment, and must not pass for this one. */
        ss_canvas_clear(self->canvas);
        gtk_label_set_text(self->caption, error->message);
    } else if (find_selected(build->graph, scene) || !ss_scene_op(scene) || ss_scene_subject(scene).access ||
               !reach_selection(self, build->graph, scene)) {
        show_graph(self, build);
    }
}

void ss_graph_pane_rebuild(SsGraphPane *self, gboolean starts_afresh)
{
    if (starts_afresh)
        self->succession = SS_AFRESH;
    self->is_stale = self->building != NULL;
    if (self->building || !ss_pane_scene(self)->run)
        return;
    self->building = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->building, built, NULL);
    g_task_set_task_data(task, plan_build(self), free_build);
    g_task_run_in_thread(task, build_on_thread);
    ss_busy_set_activity(self->busy, _("Laying out the graph…"));
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsGraphPane *self = SS_GRAPH_PANE(pane);
    const SsGraph *graph = ss_canvas_graph(self->canvas);
    const SsNode *selected = graph ? find_selected(graph, scene) : NULL;
    gboolean other_access = self->access != scene->selection.access;
    self->access = scene->selection.access;
    follow_stage(self, scene, news);
    if (other_access || news & SS_NEWS_RUN)
        self->focus = (SsSubject){0};
    if (other_access)
        self->widening = 0;
    if (news & SS_NEWS_TEXT) {
        g_array_set_size(self->folded_ops, 0);
        self->succession = MAX(self->succession, SS_SAME_SUBJECT);
    }
    if (scene->frame.moment.event == SS_STEP_END && self->scope != self->scope_outside_step)
        ss_graph_pane_set_scope(self, self->scope_outside_step);
    if (news & (SS_NEWS_RUN | SS_NEWS_FRAME | SS_NEWS_NOTES) || other_access)
        ss_graph_pane_rebuild(self, (other_access && self->scope != SS_SCOPE_WHOLE) || news & SS_NEWS_KERNEL);
    else if (news & SS_NEWS_SELECTION && graph && !self->building &&
             (selected || !reach_selection(self, graph, scene)))
        ss_canvas_select(self->canvas, selected);
    if (news & SS_NEWS_BREAKPOINTS)
        ss_graph_pane_update_marks(self);
}

static void pick(SsGraphPane *self, guint op, guint value)
{
    ss_session_select(ss_pane_session(self), op, value);
}

GActionGroup *ss_graph_pane_actions(SsGraphPane *self)
{
    return G_ACTION_GROUP(self->actions);
}

SsGraph *ss_graph_pane_graph(SsGraphPane *self)
{
    return self->building ? NULL : ss_canvas_graph(self->canvas);
}

const char *ss_graph_pane_title(SsGraphPane *self)
{
    return self->title;
}

static void cancel(SsPane *pane)
{
    SsGraphPane *self = SS_GRAPH_PANE(pane);
    self->is_stale = FALSE;
    g_cancellable_cancel(self->building);
}

static gboolean ss_graph_pane_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(SS_GRAPH_PANE(widget)->canvas));
}

static void ss_graph_pane_finalize(GObject *object)
{
    SsGraphPane *self = SS_GRAPH_PANE(object);
    g_object_unref(self->actions);
    g_array_unref(self->folded_ops);
    ss_layouter_free(self->layouter);
    g_free(self->title);
    G_OBJECT_CLASS(ss_graph_pane_parent_class)->finalize(object);
}

static void ss_graph_pane_class_init(SsGraphPaneClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/graph-pane.ui"), update);
    G_OBJECT_CLASS(class)->finalize = ss_graph_pane_finalize;
    widget_class->grab_focus = ss_graph_pane_grab_focus;
    SS_PANE_CLASS(class)->cancel = cancel;
    g_type_ensure(SS_TYPE_BUSY);
    g_type_ensure(SS_TYPE_CANVAS);
    gtk_widget_class_bind_template_child(widget_class, SsGraphPane, canvas);
    gtk_widget_class_bind_template_child(widget_class, SsGraphPane, busy);
    gtk_widget_class_bind_template_child(widget_class, SsGraphPane, caption);
    gtk_widget_class_bind_template_child(widget_class, SsGraphPane, search_bar);
    gtk_widget_class_bind_template_child(widget_class, SsGraphPane, search_entry);
    gtk_widget_class_bind_template_child(widget_class, SsGraphPane, search_count);
    gtk_widget_class_bind_template_child(widget_class, SsGraphPane, graph_button);
    gtk_widget_class_bind_template_callback(widget_class, pick);
    gtk_widget_class_bind_template_callback(widget_class, ss_graph_pane_open);
}

static void ss_graph_pane_init(SsGraphPane *self)
{
    self->folded_ops = g_array_new(FALSE, FALSE, sizeof(guint));
    self->layouter = ss_layouter_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    ss_use_shared_menu(self->graph_button, "graph");
    ss_graph_pane_add_actions(self);
    ss_graph_pane_connect_search(self);
}
