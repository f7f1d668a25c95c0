/* The compiler's own passes, and what each did to the verdicts. */
#include "ui/panes/panes.h"
#include "ui/widgets/markup.h"
#include "ui/widgets/paragraph.h"

struct _SsStageList {
    SsPane parent_instance;
    GtkListView *view;
    GtkSingleSelection *selection;
    GtkStringList *keys;
};

G_DEFINE_FINAL_TYPE(SsStageList, ss_stage_list, SS_TYPE_PANE)

static void show_changes(GtkLabel *label, SsNews news, SsSession *session)
{
    if (!(news & SS_NEWS_TALLY))
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsTally *tally = ss_session_tally(session, g_object_get_data(G_OBJECT(label), "key"));
    const char *changes = tally ? tally->changes : NULL;
    gtk_widget_set_visible(GTK_WIDGET(label), changes != NULL);
    gtk_widget_set_tooltip_text(GTK_WIDGET(label), changes);
    if (changes)
        gtk_label_set_markup(label, ss_markup_ink(arena, SS_INK_DOUBT,
                                                  ss_arena_strndup(arena, changes, strcspn(changes, "\n"))));
}

static void bind_row(SsStageList *self, GtkListItem *item)
{
    const SsChoices *stages = &ss_pane_scene(self)->outline->stages;
    guint position = gtk_list_item_get_position(item);
    if (position >= stages->all.length)
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsChoice *stage = &stages->all.items[position];
    GtkWidget *box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign", GTK_ALIGN_CENTER,
                     "tooltip-text", ss_arena_printf(arena, "%s, %s", stage->label, stage->detail), NULL);
    GtkWidget *name = ss_wrapping_label_new(ss_markup_ink(arena, SS_INK_TEXT, stage->label),
                                            stage->is_idle ? "dim-label" : "");
    GtkWidget *changes = ss_label_new("", "caption");
    gtk_label_set_ellipsize(GTK_LABEL(changes), PANGO_ELLIPSIZE_END);
    g_object_set_data_full(G_OBJECT(changes), "key", g_strdup(stage->key), g_free);
    g_signal_connect_object(ss_pane_session(self), "changed", G_CALLBACK(show_changes), changes,
                            G_CONNECT_SWAPPED);
    show_changes(GTK_LABEL(changes), SS_NEWS_TALLY, ss_pane_session(self));
    gtk_box_append(GTK_BOX(box), name);
    gtk_box_append(GTK_BOX(box), changes);
    gtk_list_item_set_child(item, box);
}

static void select_row(SsStageList *self)
{
    guint position = gtk_single_selection_get_selected(self->selection);
    if (!ss_pane_is_updating(self) && position != GTK_INVALID_LIST_POSITION)
        ss_session_visit_stage(ss_pane_session(self), position);
}

/* Each visit brings a new outline. The rows are made afresh only if it differs, or the list would jump. */
static void list_stages(SsStageList *self, const SsChoices *stages, gboolean always)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(stages->all.length + 1, g_free, TRUE);
    guint count = g_list_model_get_n_items(G_LIST_MODEL(self->keys));
    gboolean differs = always || count != stages->all.length;
    SS_EACH (stage, stages->all) {
        char *key = g_strdup_printf("%s %s %d", stage->key, stage->label, stage->is_idle);
        differs = differs || g_strcmp0(gtk_string_list_get_string(self->keys, keys->len), key) != 0;
        g_ptr_array_add(keys, key);
    }
    if (differs)
        gtk_string_list_splice(self->keys, 0, count, (const char *const *)keys->pdata);
}

static gboolean scroll_to_selected(GtkWidget *pane, G_GNUC_UNUSED GdkFrameClock *clock,
                                   G_GNUC_UNUSED void *data)
{
    SsStageList *self = SS_STAGE_LIST(pane);
    if (gtk_widget_get_height(GTK_WIDGET(self->view)) == 0)
        return gtk_widget_get_mapped(pane);
    gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u",
                               gtk_single_selection_get_selected(self->selection));
    return G_SOURCE_REMOVE;
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsStageList *self = SS_STAGE_LIST(pane);
    if (!(news & (SS_NEWS_OUTLINE | SS_NEWS_THEME)))
        return;
    list_stages(self, &scene->outline->stages, (news & SS_NEWS_THEME) != 0);
    gtk_single_selection_set_selected(self->selection, ss_session_wanted_stage(ss_pane_session(self)));
    gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_selected, NULL, NULL);
}

static void ss_stage_list_class_init(SsStageListClass *class)
{
    GtkWidgetClass *widget_class = ss_pane_class_set_up(class, SS_RESOURCE("ui/stage-list.ui"), update);
    gtk_widget_class_bind_template_child(widget_class, SsStageList, view);
    gtk_widget_class_bind_template_child(widget_class, SsStageList, selection);
    gtk_widget_class_bind_template_child(widget_class, SsStageList, keys);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
    gtk_widget_class_bind_template_callback(widget_class, select_row);
}

static void ss_stage_list_init(SsStageList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
