/* Every load, store and atomic, with its verdict. */
#include "ui/panes/panes.h"
#include "ui/widgets/markup.h"

struct _SsAccessList {
    SsPane parent_instance;
    GtkLabel *summary;
    GtkListView *view;
    GtkSingleSelection *selection;
    GtkStringList *ids;
};

G_DEFINE_FINAL_TYPE(SsAccessList, ss_access_list, SS_TYPE_PANE)

static GtkWidget *shortening(GtkWidget *label)
{
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    gtk_widget_set_hexpand(label, TRUE);
    return label;
}

static void bind_row(SsAccessList *self, GtkListItem *item)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsTrace *trace = ss_pane_scene(self)->run->trace;
    guint position = gtk_list_item_get_position(item);
    /* GTK 4.8 binds every row again when the selection moves. */
    void *id = gtk_list_item_get_item(item);
    if (position >= trace->accesses.length || g_object_get_data(G_OBJECT(item), "id") == id)
        return;
    g_object_set_data_full(G_OBJECT(item), "id", g_object_ref(id), g_object_unref);
    const SsAccess *access = &trace->accesses.items[position];
    SsBadge badge = ss_access_badge(access);
    g_autoptr(GString) tile = g_string_new(NULL);
    SS_EACH (axis, access->axes)
        g_string_append_printf(tile, "%s%" G_GINT64_FORMAT, tile->len ? "×" : "", axis->size);
    guint line = access->place.source.file ? access->place.source.line : access->place.line;

    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 6, NULL);
    const char *title = ss_markup_ink(arena, SS_INK_TEXT, ss_describe_access_title(arena, access));
    const char *outcome = ss_markup_ink(arena, badge.ink, ss_describe_outcome(arena, access));
    GtkWidget *place = ss_label_new(ss_arena_printf(arena, ":%u", line), "dim-label caption numeric");
    const char *detail =
        access->verdict == SS_NOT_APPLICABLE
            ? outcome
            : ss_arena_printf(arena, "%s  %s", outcome, ss_markup_ink(arena, SS_INK_DIM, tile->str));
    gtk_grid_attach(grid, ss_label_new(ss_markup_badge(arena, badge), "badge"), 0, 0, 1, 2);
    gtk_grid_attach(grid, shortening(ss_label_new(title, "heading")), 1, 0, 1, 1);
    gtk_grid_attach(grid, place, 2, 0, 1, 1);
    gtk_grid_attach(grid, shortening(ss_label_new(detail, "caption")), 1, 1, 2, 1);
    gtk_widget_set_tooltip_text(GTK_WIDGET(grid),
                                ss_arena_printf(arena, "%s, %s\n%s %s, %s", access->id,
                                                ss_place_text(arena, &access->place), tile->str,
                                                access->element, ss_describe_outcome(arena, access)));
    gtk_list_item_set_child(item, GTK_WIDGET(grid));
}

static void select_row(SsAccessList *self)
{
    guint position = gtk_single_selection_get_selected(self->selection);
    if (!ss_pane_is_updating(self) && position != GTK_INVALID_LIST_POSITION)
        ss_session_select_access(ss_pane_session(self), position + 1);
}

static void fill(SsAccessList *self, const SsTrace *trace)
{
    g_autofree const char **ids = g_new0(const char *, trace->accesses.length + 1);
    for (guint i = 0; i < trace->accesses.length; i++)
        ids[i] = trace->accesses.items[i].id;
    gtk_string_list_splice(self->ids, 0, g_list_model_get_n_items(G_LIST_MODEL(self->ids)), ids);
    g_autoptr(SsArena) arena = ss_arena_new();
    gtk_label_set_text(self->summary, ss_describe_missed(arena, trace));
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsAccessList *self = SS_ACCESS_LIST(pane);
    if (news & (SS_NEWS_RUN | SS_NEWS_THEME))
        fill(self, scene->run->trace);
    guint position = scene->selection.access - 1;
    if (scene->selection.access && position != gtk_single_selection_get_selected(self->selection)) {
        gtk_single_selection_set_selected(self->selection, position);
        gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u", position);
    }
}

static void ss_access_list_class_init(SsAccessListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    SS_PANE_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/access-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsAccessList, summary);
    gtk_widget_class_bind_template_child(widget_class, SsAccessList, view);
    gtk_widget_class_bind_template_child(widget_class, SsAccessList, selection);
    gtk_widget_class_bind_template_child(widget_class, SsAccessList, ids);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
    gtk_widget_class_bind_template_callback(widget_class, select_row);
}

static void ss_access_list_init(SsAccessList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
