#include "ui/overview/table.h"

#include <glib/gi18n.h>

#include "ui/overview/cells.h"

struct _SsTable {
    AdwBin parent_instance;
    GtkColumnView *view;
    GtkSingleSelection *selection;
    SsRowList *list;
    GHashTable *cells; /* each GtkListItem that is bound -> its SsColumn */
    gboolean is_sorted_anew;
};

G_DEFINE_FINAL_TYPE(SsTable, ss_table, ADW_TYPE_BIN)

enum { CHANGED, SELECTED, ACTIVATED, LEFT, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

static const SsColumn *column_of(GtkListItemFactory *factory)
{
    return g_object_get_data(G_OBJECT(factory), "column");
}

static void set_up_cell(GtkListItemFactory *factory, GtkListItem *cell)
{
    ss_cell_set_up(cell, column_of(factory));
}

static void fill_cell(void *cell, void *column, void *table)
{
    ss_cell_fill(cell, column, ss_row_list_item(SS_TABLE(table)->list, gtk_list_item_get_position(cell)));
}

static void bind_cell(GtkListItemFactory *factory, GtkListItem *cell, SsTable *self)
{
    g_hash_table_insert(self->cells, cell, (void *)column_of(factory));
    fill_cell(cell, (void *)column_of(factory), self);
}

static void unbind_cell(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *cell, SsTable *self)
{
    g_hash_table_remove(self->cells, cell);
}

/* A translated heading may be wider than what stands under it. */
static int width_of(SsTable *self, const SsColumn *column, const char *title)
{
    enum { ARROW_AND_PADDING = 38 };
    g_autoptr(PangoLayout) heading = gtk_widget_create_pango_layout(GTK_WIDGET(self), title);
    int width = 0;
    pango_layout_get_pixel_size(heading, &width, NULL);
    return MAX(column->width, width + ARROW_AND_PADDING);
}

static void add_column(SsTable *self, const SsColumn *column)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_object_set_data(G_OBJECT(factory), "column", (void *)column);
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_cell), NULL);
    g_signal_connect_object(factory, "bind", G_CALLBACK(bind_cell), self, 0);
    g_signal_connect_object(factory, "unbind", G_CALLBACK(unbind_cell), self, 0);
    g_autoptr(GtkSorter) sorter = ss_column_sorter_new(column);
    const char *title = *column->title ? _(column->title) : "";
    GtkColumnViewColumn *made = gtk_column_view_column_new(title, factory);
    g_object_set(made, "fixed-width", width_of(self, column, title), "expand", column->expands, "resizable",
                 column->kind != SS_CELL_BAR, "sorter", sorter, NULL);
    gtk_column_view_append_column(self->view, made);
    g_object_unref(made);
}

void ss_table_set_columns(SsTable *self, const SsColumn *columns)
{
    GtkWidget *header = gtk_widget_get_first_child(GTK_WIDGET(self->view));
    for (const SsColumn *column = columns; column->title; column++) {
        add_column(self, column);
        /* GTK has no property for the alignment of a heading, or the side of its arrow. */
        GtkWidget *heading = gtk_widget_get_last_child(header);
        GtkWidget *content = heading ? gtk_widget_get_first_child(heading) : NULL;
        if (!GTK_IS_BOX(content) || column->kind != SS_CELL_NUMBER)
            continue;
        gtk_widget_set_halign(content, GTK_ALIGN_END);
        gtk_box_reorder_child_after(GTK_BOX(content), gtk_widget_get_last_child(content), NULL);
    }
}

SsRowItem *ss_table_selected(SsTable *self)
{
    return ss_row_list_item(self->list, gtk_single_selection_get_selected(self->selection));
}

static void scroll_to_selection(SsTable *self)
{
    GtkWidget *rows = gtk_widget_get_last_child(GTK_WIDGET(self->view));
    if (ss_table_selected(self))
        gtk_widget_activate_action(rows, "list.scroll-to-item", "u",
                                   gtk_single_selection_get_selected(self->selection));
}

/* A list always has a widget for its selected row. */
void ss_table_focus(SsTable *self)
{
    GHashTableIter cells;
    g_hash_table_iter_init(&cells, self->cells);
    for (GtkListItem *cell = NULL; g_hash_table_iter_next(&cells, (void **)&cell, NULL);) {
        GtkWidget *holder = gtk_widget_get_parent(gtk_list_item_get_child(cell));
        if (holder &&
            gtk_list_item_get_position(cell) == gtk_single_selection_get_selected(self->selection)) {
            gtk_widget_grab_focus(gtk_widget_get_parent(holder));
            return;
        }
    }
}

static gboolean has_focus(SsTable *self)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    return focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self));
}

/* The row that should stay where it is on screen. */
typedef struct {
    guint position;
    double line_height;
} Anchor;

/* The selected row if it is in sight, else the first that is. */
static Anchor find_anchor(SsTable *self, GtkAdjustment *scrolling)
{
    guint count = g_list_model_get_n_items(G_LIST_MODEL(self->list));
    guint selected = gtk_single_selection_get_selected(self->selection);
    double top = gtk_adjustment_get_value(scrolling);
    double height = gtk_adjustment_get_upper(scrolling) / MAX(count, 1);
    if (height == 0)
        return (Anchor){selected, 0};
    gboolean is_in_sight =
        (selected + 1.0) * height > top && selected * height < top + gtk_adjustment_get_page_size(scrolling);
    return (Anchor){is_in_sight ? selected : (guint)(top / height), height};
}

void ss_table_fill(SsTable *self, SsOverview *overview, SsOverviewRows rows, SsFilter filter,
                   const char *const *words, gboolean from_top)
{
    GtkAdjustment *scrolling = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    double top = gtk_adjustment_get_value(scrolling);
    gboolean had_focus = has_focus(self);
    guint was_selected = gtk_single_selection_get_selected(self->selection);
    Anchor anchor = find_anchor(self, scrolling);
    g_autoptr(SsRowItem) selected = NULL;
    g_autoptr(SsRowItem) anchored = NULL;
    g_set_object(&selected, ss_table_selected(self));
    g_set_object(&anchored, ss_row_list_item(self->list, anchor.position));
    from_top |= self->is_sorted_anew || !selected || (was_selected == 0 && top == 0 && !selected->is_open);
    self->is_sorted_anew = FALSE;

    ss_row_list_fill(self->list, overview, rows,
                     &(SsRowQuery){filter, words, gtk_column_view_get_sorter(self->view)});
    guint position = from_top ? 0 : ss_row_list_position(self->list, selected);
    if (position != GTK_INVALID_LIST_POSITION)
        gtk_single_selection_set_selected(self->selection, position);
    guint moved_to = ss_row_list_position(self->list, anchored);
    gboolean has_moved = moved_to != anchor.position;
    if (!from_top && has_moved && top > 0 && moved_to != GTK_INVALID_LIST_POSITION)
        gtk_adjustment_set_value(scrolling, top + ((double)moved_to - anchor.position) * anchor.line_height);
    else if (from_top || (has_moved && anchored == selected))
        scroll_to_selection(self);
    g_hash_table_foreach(self->cells, fill_cell, self);
    if (had_focus && (was_selected != gtk_single_selection_get_selected(self->selection) || !has_focus(self)))
        ss_table_focus(self);
}

void ss_table_sort(SsTable *self, int column)
{
    GListModel *columns = gtk_column_view_get_columns(self->view);
    g_autoptr(GObject) chosen = column < 0 ? NULL : g_list_model_get_item(columns, column);
    gtk_column_view_sort_by_column(self->view, GTK_COLUMN_VIEW_COLUMN(chosen), GTK_SORT_ASCENDING);
}

static void sorting_changed(SsTable *self)
{
    self->is_sorted_anew = TRUE;
    g_signal_emit(self, signals[CHANGED], 0);
}

static void set_open(SsTable *self, SsRowItem *item, gboolean is_open)
{
    item->fold = is_open ? SS_FOLD_OPENED : SS_FOLD_CLOSED;
    g_signal_emit(self, signals[CHANGED], 0);
}

static void select_line(SsTable *self, guint position)
{
    gtk_single_selection_set_selected(self->selection, position);
    scroll_to_selection(self);
    ss_table_focus(self);
}

static void fold(GtkWidget *widget, G_GNUC_UNUSED const char *name, GVariant *position)
{
    SsTable *self = SS_TABLE(widget);
    select_line(self, g_variant_get_uint32(position));
    set_open(self, ss_table_selected(self), !ss_table_selected(self)->is_open);
}

static void select_parent(SsTable *self)
{
    for (guint position = gtk_single_selection_get_selected(self->selection); position-- > 0;) {
        if (!ss_row_list_item(self->list, position)->is_child) {
            select_line(self, position);
            return;
        }
    }
}

static gboolean key_pressed(SsTable *self, guint key, G_GNUC_UNUSED guint code, GdkModifierType modifiers)
{
    SsRowItem *item = ss_table_selected(self);
    if (!item || modifiers & (GDK_ALT_MASK | GDK_CONTROL_MASK))
        return FALSE;
    if (key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab)
        g_signal_emit(self, signals[LEFT], 0, !(modifiers & GDK_SHIFT_MASK));
    else if (key == GDK_KEY_Left && item->is_child)
        select_parent(self);
    else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        set_open(self, item, key == GDK_KEY_Right);
    else
        return FALSE;
    return TRUE;
}

static void selection_changed(SsTable *self)
{
    g_signal_emit(self, signals[SELECTED], 0);
}

static void activated(SsTable *self, guint position)
{
    gtk_single_selection_set_selected(self->selection, position);
    g_signal_emit(self, signals[ACTIVATED], 0);
}

static void ss_table_finalize(GObject *object)
{
    g_hash_table_unref(SS_TABLE(object)->cells);
    g_object_unref(SS_TABLE(object)->list);
    G_OBJECT_CLASS(ss_table_parent_class)->finalize(object);
}

static void ss_table_class_init(SsTableClass *class)
{
    static const char *const names[] = {"changed", "selected", "activated", "left"};
    G_OBJECT_CLASS(class)->finalize = ss_table_finalize;
    for (guint i = 0; i < SIGNAL_COUNT; i++)
        signals[i] = g_signal_new(names[i], SS_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, i == LEFT ? 1 : 0, G_TYPE_BOOLEAN);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "table.fold", "u", fold);
}

static void ss_table_init(SsTable *self)
{
    self->cells = g_hash_table_new(NULL, NULL);
    self->list = g_object_new(SS_TYPE_ROW_LIST, NULL);
    self->selection = gtk_single_selection_new(G_LIST_MODEL(g_object_ref(self->list)));
    self->view = GTK_COLUMN_VIEW(gtk_column_view_new(GTK_SELECTION_MODEL(self->selection)));
    gtk_column_view_set_reorderable(self->view, FALSE);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL));
    g_signal_connect_object(gtk_column_view_get_sorter(self->view), "changed", G_CALLBACK(sorting_changed),
                            self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->selection, "notify::selected-item", G_CALLBACK(selection_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->view, "activate", G_CALLBACK(activated), self, G_CONNECT_SWAPPED);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
