/* What has changed since the moment before, or since any step. */
#include <glib/gi18n.h>

#include "graph/diff.h"
#include "graph/lines.h"
#include "ui/panes/panes.h"
#include "ui/widgets/ir-view.h"
#include "ui/widgets/markup.h"

enum { NUMBER_COLUMNS = 5 };

struct _SsDiffPane {
    SsPane parent_instance;
    SsIrView *view;
    GtkDropDown *chooser;
    GtkStringList *choices; /* the moment before, then each step */
    GtkLabel *summary;
    SsSnapshot *chosen; /* of the chosen step, once it has come */
    GCancellable *awaiting;
    GCancellable *comparing;
    SsArena *arena;
    SsDiff shown; /* a row with line 0 stands for lines left out */
};

G_DEFINE_FINAL_TYPE(SsDiffPane, ss_diff_pane, SS_TYPE_PANE)

static SsDiff abridge(SsArena *arena, const SsDiff *diff)
{
    SsDiff shown = {0};
    guint left_out = 0;
    for (guint i = 0; i < diff->length; i++) {
        if (!ss_diff_is_near_change(diff, i)) {
            left_out++;
            continue;
        }
        if (left_out > 0) {
            const char *note = ss_arena_printf(
                arena, ngettext("// %u unchanged line", "// %u unchanged lines", left_out), left_out);
            SS_APPEND(arena, shown, ((SsDiffLine){SS_UNCHANGED, 0, note}));
        }
        left_out = 0;
        SS_APPEND(arena, shown, diff->items[i]);
    }
    return shown;
}

static void mark_selection(SsDiffPane *self, const SsScene *scene)
{
    guint line = ss_line_of_op(scene->frame.now, ss_scene_op(scene));
    guint row = 0;
    for (guint i = 0; line && i < self->shown.length; i++)
        if (self->shown.items[i].line == line && self->shown.items[i].change != SS_REMOVED)
            row = i + 1;
    ss_ir_view_mark_line(self->view, row);
}

typedef struct {
    SsSnapshot *older, *newer;
    SsArena *arena; /* holds the rest */
    SsDiff rows;
    const char *text;
    guint counts[SS_REMOVED + 1];
} Comparison;

static void free_comparison(void *data)
{
    Comparison *comparison = data;
    ss_snapshot_unref(comparison->older);
    ss_snapshot_unref(comparison->newer);
    g_clear_pointer(&comparison->arena, ss_arena_free);
    g_free(comparison);
}

static void compare_on_thread(GTask *task, G_GNUC_UNUSED void *source, void *data,
                              G_GNUC_UNUSED GCancellable *cancellable)
{
    Comparison *comparison = data;
    SsArena *arena = comparison->arena;
    SsDiff diff = ss_diff_snapshots(arena, comparison->older, comparison->newer);
    comparison->rows = abridge(arena, &diff);
    GString *text = g_string_new(NULL);
    SS_EACH (row, comparison->rows) {
        g_string_append_c(g_string_append(text, row->text), '\n');
        comparison->counts[row->change]++;
    }
    comparison->text = ss_arena_adopt(arena, g_string_free(text, FALSE), g_free);
    g_task_return_boolean(task, TRUE);
}

static void compared(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *pane)
{
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return;
    SsDiffPane *self = pane;
    Comparison *comparison = g_task_get_task_data(G_TASK(result));
    ss_arena_free(self->arena);
    self->arena = g_steal_pointer(&comparison->arena);
    self->shown = comparison->rows;
    ss_ir_view_set_text(self->view, comparison->text);
    mark_selection(self, ss_pane_scene(self));
    g_autofree char *counts = g_strdup_printf(_("Lines: %u added, %u removed"), comparison->counts[SS_ADDED],
                                              comparison->counts[SS_REMOVED]);
    gtk_label_set_text(self->summary, self->shown.length > 0 ? counts : _("The IR is the same"));
}

static void show_diff(SsDiffPane *self)
{
    const SsScene *scene = ss_pane_scene(self);
    SsSnapshot *older = gtk_drop_down_get_selected(self->chooser) ? self->chosen : scene->frame.previous;
    g_cancellable_cancel(self->comparing);
    g_clear_object(&self->comparing);
    if (!older) {
        self->shown = (SsDiff){0};
        ss_ir_view_set_text(self->view, "");
        gtk_label_set_text(self->summary, "");
        return;
    }
    Comparison comparison = {ss_snapshot_ref(older), ss_snapshot_ref(scene->frame.now),
                             .arena = ss_arena_new()};
    self->comparing = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->comparing, compared, self);
    g_task_set_task_data(task, g_memdup2(&comparison, sizeof comparison), free_comparison);
    g_task_run_in_thread(task, compare_on_thread);
}

static void snapshot_came(G_GNUC_UNUSED GObject *session, GAsyncResult *result, void *pane)
{
    g_autoptr(GError) error = NULL;
    SsSnapshot *snapshot = ss_session_snapshot_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    SsDiffPane *self = pane;
    self->chosen = snapshot;
    show_diff(self);
    if (error)
        gtk_label_set_text(self->summary, error->message);
}

static void forget_chosen(SsDiffPane *self)
{
    g_cancellable_cancel(self->awaiting);
    g_clear_object(&self->awaiting);
    g_clear_pointer(&self->chosen, ss_snapshot_unref);
}

static void compare_with_choice(SsDiffPane *self)
{
    guint choice = gtk_drop_down_get_selected(self->chooser);
    forget_chosen(self);
    if (choice > 0) {
        self->awaiting = g_cancellable_new();
        ss_session_snapshot_async(ss_pane_session(self), (SsMoment){choice - 1, SS_STEP_END}, self->awaiting,
                                  snapshot_came, self);
    }
    show_diff(self);
}

static void choose(SsDiffPane *self)
{
    if (!ss_pane_is_updating(self) && gtk_widget_get_mapped(GTK_WIDGET(self)))
        compare_with_choice(self);
}

static void list_choices(SsDiffPane *self, const SsTrace *trace)
{
    guint choice = gtk_drop_down_get_selected(self->chooser);
    gtk_string_list_splice(self->choices, 1, g_list_model_get_n_items(G_LIST_MODEL(self->choices)) - 1, NULL);
    SS_EACH (step, trace->steps)
        gtk_string_list_append(self->choices, step->name);
    gtk_drop_down_set_selected(self->chooser, choice <= trace->steps.length ? choice : 0);
    compare_with_choice(self);
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsDiffPane *self = SS_DIFF_PANE(pane);
    if (news & SS_NEWS_RUN)
        list_choices(self, scene->run->trace);
    else if (news & (SS_NEWS_FRAME | SS_NEWS_THEME))
        show_diff(self);
    else if (news & SS_NEWS_SELECTION)
        mark_selection(self, scene);
}

static const SsDiffLine *row_at(SsDiffPane *self, guint line)
{
    gboolean is_ir = line <= self->shown.length && self->shown.items[line - 1].line;
    return is_ir ? &self->shown.items[line - 1] : NULL;
}

static SsLineNotes note_change(void *pane, SsArena *arena, guint line)
{
    static const SsBadge badges[] = {[SS_UNCHANGED] = {SS_INK_TEXT, ""},
                                     [SS_ADDED] = {SS_INK_GOOD, "+"},
                                     [SS_REMOVED] = {SS_INK_BAD, "−"}};
    const SsDiffLine *row = row_at(pane, line);
    if (!row)
        return (SsLineNotes){0};
    SsBadge badge = badges[row->change];
    const char *number = row->change == SS_REMOVED ? "" : ss_number_text(arena, row->line);
    number = ss_markup_ink(arena, SS_INK_DIM, ss_arena_printf(arena, "%*s", NUMBER_COLUMNS, number));
    return (SsLineNotes){ss_arena_printf(arena, "%s %s", number, ss_markup_badge(arena, badge)),
                         .tint = badge.ink};
}

static void pick_line(SsDiffPane *self, guint line)
{
    const SsDiffLine *row = row_at(self, line);
    const SsOp *op =
        row && row->change != SS_REMOVED ? ss_op_at_line(ss_pane_scene(self)->frame.now, row->line) : NULL;
    if (op)
        ss_session_select(ss_pane_session(self), op->place.op, 0);
}

static void ss_diff_pane_dispose(GObject *object)
{
    forget_chosen(SS_DIFF_PANE(object));
    g_cancellable_cancel(SS_DIFF_PANE(object)->comparing);
    g_clear_object(&SS_DIFF_PANE(object)->comparing);
    G_OBJECT_CLASS(ss_diff_pane_parent_class)->dispose(object);
    g_clear_pointer(&SS_DIFF_PANE(object)->arena, ss_arena_free);
}

static void ss_diff_pane_class_init(SsDiffPaneClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/diff-pane.ui"), update);
    G_OBJECT_CLASS(class)->dispose = ss_diff_pane_dispose;
    g_type_ensure(SS_TYPE_IR_VIEW);
    gtk_widget_class_bind_template_child(widget_class, SsDiffPane, view);
    gtk_widget_class_bind_template_child(widget_class, SsDiffPane, chooser);
    gtk_widget_class_bind_template_child(widget_class, SsDiffPane, choices);
    gtk_widget_class_bind_template_child(widget_class, SsDiffPane, summary);
    gtk_widget_class_bind_template_callback(widget_class, choose);
    gtk_widget_class_bind_template_callback(widget_class, pick_line);
}

static void ss_diff_pane_init(SsDiffPane *self)
{
    self->arena = ss_arena_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    ss_ir_view_set_notes(self->view, note_change, self);
    ss_ir_view_set_margins(self->view, NUMBER_COLUMNS + 2, 0);
}
