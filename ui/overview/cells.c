#include "ui/overview/cells.h"

#include "present/overview-words.h"
#include "ui/overview/share-bar.h"
#include "ui/widgets/markup.h"

enum { ARROW_WIDTH = 22, INDENT = 20 };

static GtkWidget *text_new(float xalign)
{
    return g_object_new(GTK_TYPE_INSCRIPTION, "xalign", xalign, "text-overflow",
                        GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "valign", GTK_ALIGN_CENTER, "hexpand", TRUE,
                        "min-chars", 1, NULL);
}

static void arrow_pressed(GtkGesture *click, G_GNUC_UNUSED int presses, G_GNUC_UNUSED double x,
                          G_GNUC_UNUSED double y, GtkListItem *cell)
{
    GtkWidget *arrow = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click));
    if (!gtk_image_get_icon_name(GTK_IMAGE(arrow)))
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_activate_action(gtk_list_item_get_child(cell), "table.fold", "u",
                               gtk_list_item_get_position(cell));
}

static GtkWidget *name_new(GtkListItem *cell)
{
    GtkWidget *arrow = g_object_new(GTK_TYPE_IMAGE, "width-request", ARROW_WIDTH, NULL);
    gtk_widget_add_css_class(arrow, "dim-label");
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_object(click, "pressed", G_CALLBACK(arrow_pressed), cell, 0);
    gtk_widget_add_controller(arrow, GTK_EVENT_CONTROLLER(click));
    GtkWidget *badge = text_new(0.5F);
    g_object_set(badge, "hexpand", FALSE, "width-request", ARROW_WIDTH, NULL);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
    gtk_box_append(box, arrow);
    gtk_box_append(box, badge);
    gtk_box_append(box, text_new(0));
    return GTK_WIDGET(box);
}

void ss_cell_set_up(GtkListItem *cell, const SsColumn *column)
{
    GtkWidget *child = NULL;
    if (column->kind == SS_CELL_NAME)
        child = name_new(cell);
    else if (column->kind == SS_CELL_BAR)
        child = g_object_new(SS_TYPE_SHARE_BAR, NULL);
    else
        child = text_new(column->kind == SS_CELL_NUMBER ? 1 : 0);
    if (column->kind == SS_CELL_NUMBER)
        gtk_widget_add_css_class(child, "numeric");
    if (column->keeps_end)
        g_object_set(column->kind == SS_CELL_NAME ? gtk_widget_get_last_child(child) : child, "text-overflow",
                     GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE, NULL);
    gtk_list_item_set_child(cell, child);
}

static void set_markup(GtkWidget *text, const char *markup)
{
    if (g_strcmp0(g_object_get_data(G_OBJECT(text), "markup"), markup) == 0)
        return;
    g_object_set_data_full(G_OBJECT(text), "markup", g_strdup(markup), g_free);
    gtk_inscription_set_markup(GTK_INSCRIPTION(text), markup);
}

static void fill_arrow_and_badge(GtkWidget *box, SsArena *arena, const SsRowItem *item)
{
    GtkWidget *arrow = gtk_widget_get_first_child(box);
    const char *icon = item->is_open ? "pan-down-symbolic" : "pan-end-symbolic";
    if (!item->can_open)
        icon = NULL;
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(arrow)), icon) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(arrow), icon);
    int indent = item->is_child ? INDENT : 0;
    if (gtk_widget_get_margin_start(box) != indent)
        gtk_widget_set_margin_start(box, indent);
    set_markup(gtk_widget_get_next_sibling(arrow),
               ss_markup_badge(arena, ss_light_badge(ss_counts_light(&item->row->counts))));
}

void ss_cell_fill(GtkListItem *cell, const SsColumn *column, const SsRowItem *item)
{
    GtkWidget *child = gtk_list_item_get_child(cell);
    if (!item || g_object_get_data(G_OBJECT(child), "stamp") == GUINT_TO_POINTER(item->stamp))
        return;
    g_object_set_data(G_OBJECT(child), "stamp", GUINT_TO_POINTER(item->stamp));
    if (column->kind == SS_CELL_BAR) {
        ss_share_bar_set_counts(SS_SHARE_BAR(child), &item->row->counts);
        return;
    }
    g_autoptr(SsArena) arena = ss_arena_new();
    if (column->kind == SS_CELL_NAME) {
        fill_arrow_and_badge(child, arena, item);
        child = gtk_widget_get_last_child(child);
    }
    set_markup(child, ss_column_markup(column, arena, item));
}
