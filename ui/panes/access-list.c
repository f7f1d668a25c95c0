/* What the kernel gets in all, then every load, store and atomic, those that need attention first. */
#include <glib/gi18n.h>

#include "model/catalogue.h"
#include "ui/panes/panes.h"
#include "ui/widgets/markup.h"

/* An item of the list's model. */
G_DECLARE_FINAL_TYPE(SsAccessItem, ss_access_item, SS, ACCESS_ITEM, GObject)

struct _SsAccessItem {
    GObject parent_instance;
    SsTrace *trace; /* keeps the access alive */
    const SsAccess *access;
    gboolean is_accepted;
};

G_DEFINE_FINAL_TYPE(SsAccessItem, ss_access_item, G_TYPE_OBJECT)

static void ss_access_item_finalize(GObject *object)
{
    ss_trace_unref(SS_ACCESS_ITEM(object)->trace);
    G_OBJECT_CLASS(ss_access_item_parent_class)->finalize(object);
}

static void ss_access_item_class_init(SsAccessItemClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ss_access_item_finalize;
}

static void ss_access_item_init(G_GNUC_UNUSED SsAccessItem *self)
{
}

struct _SsAccessList {
    SsPane parent_instance;
    GtkLabel *headline;
    GtkLabel *counts;
    GtkListView *view;
    GtkSingleSelection *selection;
    GListStore *items;
    guint *positions; /* in the list, of each access of the trace */
};

G_DEFINE_FINAL_TYPE(SsAccessList, ss_access_list, SS_TYPE_PANE)

static GtkWidget *shortening(GtkWidget *label)
{
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    gtk_widget_set_hexpand(label, TRUE);
    return label;
}

/* That the hardware allows it goes without saying, once the compiler's decision is known. */
static const char *short_outcome(SsArena *arena, const SsAccess *access)
{
    const char *decision = ss_decision_label(access);
    if (decision)
        return access->verdict == SS_CONDITIONAL ? ss_verdict_label(access->verdict) : decision;
    if (access->verdict != SS_NOT_APPLICABLE || ss_access_fault(access))
        return ss_describe_outcome(arena, access);
    if (access->axes.length == 0)
        return _("scalar");
    return access->axes.length == 1 ? _("one axis") : ss_access_label(access);
}

static const char *describe_tile(SsArena *arena, const SsAccess *access)
{
    g_autoptr(GString) tile = g_string_new(NULL);
    SS_EACH (axis, access->axes)
        g_string_append_printf(tile, "%s%" G_GINT64_FORMAT, tile->len ? "×" : "", axis->size);
    return ss_arena_strdup(arena, tile->str);
}

/* Setting a row's tooltip as it is bound would ask the display where the pointer is. */
static gboolean query_tooltip(GtkListItem *row, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                              G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip)
{
    const SsAccessItem *item = gtk_list_item_get_item(row);
    if (!item)
        return FALSE;
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsAccess *access = item->access;
    gtk_tooltip_set_text(tooltip,
                         ss_arena_printf(arena, "%s, %s\n%s %s, %s", access->id,
                                         ss_place_text(arena, &access->place), describe_tile(arena, access),
                                         access->element, ss_describe_outcome(arena, access)));
    return TRUE;
}

static void set_up_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *row)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 6, "has-tooltip", TRUE, NULL);
    g_signal_connect_object(grid, "query-tooltip", G_CALLBACK(query_tooltip), row, G_CONNECT_SWAPPED);
    gtk_grid_attach(grid, ss_label_new("", "badge"), 0, 0, 1, 2);
    gtk_grid_attach(grid, shortening(ss_label_new("", "heading")), 1, 0, 1, 1);
    gtk_grid_attach(grid, ss_label_new("", "caption numeric"), 2, 0, 1, 1);
    gtk_grid_attach(grid, shortening(ss_label_new("", "caption")), 1, 1, 2, 1);
    gtk_list_item_set_child(row, GTK_WIDGET(grid));
}

static void set_cell(GtkGrid *grid, int column, int line, const char *markup)
{
    gtk_label_set_label(GTK_LABEL(gtk_grid_get_child_at(grid, column, line)), markup);
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *row)
{
    SsAccessItem *item = gtk_list_item_get_item(row);
    /* GTK 4.8 binds every row again when the selection moves. */
    if (g_object_get_data(G_OBJECT(row), "shown") == item)
        return;
    g_object_set_data_full(G_OBJECT(row), "shown", g_object_ref(item), g_object_unref);
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsAccess *access = item->access;
    SsBadge badge = ss_access_badge(access);
    const char *outcome = short_outcome(arena, access);
    if (item->is_accepted) {
        badge.ink = SS_INK_DIM;
        outcome = _("Accepted");
    }
    guint line = access->place.source.file ? access->place.source.line : access->place.line;

    GtkGrid *grid = GTK_GRID(gtk_list_item_get_child(row));
    set_cell(grid, 0, 0, ss_markup_badge(arena, badge));
    set_cell(grid, 1, 0, ss_markup_ink(arena, SS_INK_TEXT, ss_describe_access_title(arena, access)));
    set_cell(grid, 2, 0, ss_markup_ink(arena, SS_INK_DIM, ss_arena_printf(arena, ":%u", line)));
    set_cell(grid, 1, 1,
             ss_arena_printf(arena, "%s  %s", ss_markup_ink(arena, badge.ink, outcome),
                             ss_markup_ink(arena, SS_INK_DIM, describe_tile(arena, access))));
}

static guint index_in(const SsTrace *trace, const SsAccess *access)
{
    return access - trace->accesses.items;
}

static void activate_row(SsAccessList *self, guint position)
{
    g_autoptr(SsAccessItem) item = g_list_model_get_item(G_LIST_MODEL(self->items), position);
    if (item && !ss_pane_is_updating(self))
        ss_session_select_access(ss_pane_session(self), 1 + index_in(item->trace, item->access));
}

static void select_row(SsAccessList *self)
{
    activate_row(self, gtk_single_selection_get_selected(self->selection));
}

/* The access stays highlighted while its operands are explored, so a click on it changes no row. */
static void click(SsAccessList *self, G_GNUC_UNUSED int presses, double x, double y)
{
    GtkWidget *view = GTK_WIDGET(self->view);
    for (GtkWidget *part = gtk_widget_pick(view, x, y, GTK_PICK_DEFAULT); part && part != view;
         part = gtk_widget_get_parent(part))
        if (gtk_widget_get_parent(part) == view && gtk_widget_get_state_flags(part) & GTK_STATE_FLAG_SELECTED)
            select_row(self);
}

static const char *headline_without_gain(const SsTrace *trace)
{
    SS_EACH (access, trace->accesses)
        if (access->verdict != SS_NOT_APPLICABLE)
            return _("Accesses");
    return trace->is_for_tma ? _("No tiles for TMA") : _("No tiles for block ops");
}

/* It wraps at its comma, so that the second number stays with its words. */
static const char *headline_markup(SsArena *arena, const char *text)
{
    const char *separator = strstr(text, "，") ? "，" : ", ";
    const char *comma = strstr(text, separator);
    const char *rest = comma ? comma + strlen(separator) : text + strlen(text);
    return ss_arena_printf(arena, "%s<span allow_breaks='false'>%s</span>",
                           ss_markup_ink(arena, SS_INK_TEXT, ss_arena_strndup(arena, text, rest - text)),
                           ss_markup_ink(arena, SS_INK_TEXT, rest));
}

static const char *counts_markup(SsArena *arena, const SsScene *scene)
{
    const SsCounts *totals = &scene->misses->totals;
    g_autoptr(GString) counts = g_string_new(NULL);
    for (SsLight light = SS_RED; light >= SS_GREEN; light--)
        if (totals->lights[light])
            g_string_append_printf(counts, "%s %u   ", ss_markup_badge(arena, ss_light_badge(light)),
                                   totals->lights[light]);
    if (totals->accepted)
        g_string_append_printf(counts, "%s %u", ss_markup_ink(arena, SS_INK_DIM, _("Accepted")),
                               totals->accepted);
    if (counts->len == 0)
        return ss_markup_ink(arena, SS_INK_DIM, ss_describe_missed(arena, scene->run->trace));
    return ss_arena_strdup(arena, g_strchomp(counts->str));
}

static void show_headline(SsAccessList *self, SsArena *arena, const SsScene *scene)
{
    const SsTrace *trace = scene->run->trace;
    SsSummary summary = ss_summarise_trace(trace);
    memcpy(summary.lights, scene->misses->totals.lights, sizeof summary.lights);
    const char *gain = ss_describe_gain(arena, summary.gain);
    gtk_label_set_markup(self->headline, headline_markup(arena, gain ? gain : headline_without_gain(trace)));
    gtk_label_set_markup(self->counts, counts_markup(arena, scene));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->counts), ss_summary_headline(arena, &summary));
}

static void fill(SsAccessList *self, const SsScene *scene)
{
    SsTrace *trace = scene->run->trace;
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
    SsAccessOrder order = ss_scene_order_accesses(scene, trace, arena);
    self->positions = g_renew(guint, self->positions, order.length);
    SS_EACH (access, order) {
        SsAccessItem *item = g_object_new(ss_access_item_get_type(), NULL);
        item->trace = ss_trace_ref(trace);
        item->access = *access;
        item->is_accepted = ss_scene_acceptance(scene, *access) != NULL;
        self->positions[index_in(trace, *access)] = items->len;
        g_ptr_array_add(items, item);
    }
    g_list_store_splice(self->items, 0, g_list_model_get_n_items(G_LIST_MODEL(self->items)), items->pdata,
                        items->len);
    show_headline(self, arena, scene);
}

static void update(SsPane *pane, const SsScene *scene, SsNews news)
{
    SsAccessList *self = SS_ACCESS_LIST(pane);
    if (news & (SS_NEWS_RUN | SS_NEWS_THEME | SS_NEWS_ACCEPTANCES))
        fill(self, scene);
    if (!scene->selection.access)
        return;
    guint position = self->positions[scene->selection.access - 1];
    if (position != gtk_single_selection_get_selected(self->selection)) {
        gtk_single_selection_set_selected(self->selection, position);
        gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u", position);
    }
}

static void ss_access_list_finalize(GObject *object)
{
    g_free(SS_ACCESS_LIST(object)->positions);
    G_OBJECT_CLASS(ss_access_list_parent_class)->finalize(object);
}

static void ss_access_list_class_init(SsAccessListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    g_type_ensure(ss_access_item_get_type());
    G_OBJECT_CLASS(class)->finalize = ss_access_list_finalize;
    SS_PANE_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/access-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsAccessList, headline);
    gtk_widget_class_bind_template_child(widget_class, SsAccessList, counts);
    gtk_widget_class_bind_template_child(widget_class, SsAccessList, view);
    gtk_widget_class_bind_template_child(widget_class, SsAccessList, selection);
    gtk_widget_class_bind_template_child(widget_class, SsAccessList, items);
    gtk_widget_class_bind_template_callback(widget_class, set_up_row);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
    gtk_widget_class_bind_template_callback(widget_class, select_row);
    gtk_widget_class_bind_template_callback(widget_class, activate_row);
    gtk_widget_class_bind_template_callback(widget_class, click);
}

static void ss_access_list_init(SsAccessList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
