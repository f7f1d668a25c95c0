/* What has changed since the moment before, or since any step. */
#include <glib/gi18n.h>

#include "graph/diff.h"
#include "graph/lines.h"
#include "ui/panes/panes.h"
#include "ui/widgets/code-view.h"
#include "ui/widgets/markup.h"

struct _SsDiffPane {
    SsPane parent_instance;
    SsCodeView *view;
    GtkDropDown *chooser;
    GtkStringList *choices; /* the moment before, then each step */
    GtkLabel *summary;
    GtkTextTag *tints[SS_REMOVED + 1];
    SsSnapshot *chosen; /* of the chosen step, once it has come */
    GCancellable *awaiting;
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

static void tint_lines(SsDiffPane *self)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
    GdkRGBA added = ss_ink_rgba(SS_INK_GOOD, 0.14F);
    GdkRGBA removed = ss_ink_rgba(SS_INK_BAD, 0.14F);
    g_object_set(self->tints[SS_ADDED], "paragraph-background-rgba", &added, NULL);
    g_object_set(self->tints[SS_REMOVED], "paragraph-background-rgba", &removed, NULL);
    for (int i = 0; i < (int)self->shown.length; i++) {
        GtkTextIter start;
        GtkTextIter end;
        gtk_text_buffer_get_iter_at_line(buffer, &start, i);
        gtk_text_buffer_get_iter_at_line(buffer, &end, i + 1);
        if (self->shown.items[i].change != SS_UNCHANGED)
            gtk_text_buffer_apply_tag(buffer, self->tints[self->shown.items[i].change], &start, &end);
    }
}

static void mark_selection(SsDiffPane *self, const SsScene *scene)
{
    guint line = ss_line_of_op(scene->frame.now, ss_scene_op(scene));
    guint row = 0;
    for (guint i = 0; line && i < self->shown.length; i++)
        if (self->shown.items[i].line == line && self->shown.items[i].change != SS_REMOVED)
            row = i + 1;
    ss_code_view_mark_line(self->view, row);
}

static void show_diff(SsDiffPane *self)
{
    const SsScene *scene = ss_pane_scene(self);
    const SsSnapshot *older =
        gtk_drop_down_get_selected(self->chooser) ? self->chosen : scene->frame.previous;
    ss_arena_free(self->arena);
    self->arena = ss_arena_new();
    SsDiff diff = older ? ss_diff_snapshots(self->arena, older, scene->frame.now) : (SsDiff){0};
    self->shown = abridge(self->arena, &diff);
    g_autoptr(GString) text = g_string_new(NULL);
    guint counts[SS_REMOVED + 1] = {0};
    SS_EACH (row, self->shown) {
        g_string_append_printf(text, "%s\n", row->text);
        counts[row->change]++;
    }
    ss_code_view_set_text(self->view, text->str);
    tint_lines(self);
    mark_selection(self, scene);
    const char *summary = older ? _("The IR is the same") : "";
    if (self->shown.length > 0)
        summary = ss_arena_printf(self->arena, _("Lines: %u added, %u removed"), counts[SS_ADDED],
                                  counts[SS_REMOVED]);
    gtk_label_set_text(self->summary, summary);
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

static const char *note_change(void *pane, SsArena *arena, guint line)
{
    const SsDiffLine *row = row_at(pane, line);
    if (!row)
        return NULL;
    if (row->change == SS_REMOVED)
        return ss_markup_badge(arena, (SsBadge){SS_INK_BAD, "     −"});
    const char *sign = row->change == SS_ADDED ? ss_markup_badge(arena, (SsBadge){SS_INK_GOOD, "+"}) : "";
    return ss_arena_printf(arena, "%4u %s", row->line, sign);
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
    G_OBJECT_CLASS(ss_diff_pane_parent_class)->dispose(object);
    g_clear_pointer(&SS_DIFF_PANE(object)->arena, ss_arena_free);
}

static void ss_diff_pane_class_init(SsDiffPaneClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/diff-pane.ui"), update);
    G_OBJECT_CLASS(class)->dispose = ss_diff_pane_dispose;
    g_type_ensure(SS_TYPE_CODE_VIEW);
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
    ss_code_view_set_language(self->view, "mlir");
    ss_code_view_add_notes(self->view, GTK_TEXT_WINDOW_LEFT, 6, note_change, self);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
    self->tints[SS_ADDED] = gtk_text_buffer_create_tag(buffer, NULL, NULL);
    self->tints[SS_REMOVED] = gtk_text_buffer_create_tag(buffer, NULL, NULL);
    /* The selected line shows over them. */
    gtk_text_tag_set_priority(self->tints[SS_ADDED], 0);
    gtk_text_tag_set_priority(self->tints[SS_REMOVED], 0);
}
