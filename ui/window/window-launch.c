/* The choice of a launch, beside the target in the header bar. */
#include "ui/window/window-private.h"

#include <glib/gi18n.h>

#include "model/launch.h"

static void choose(SsWindow *self)
{
    guint position = gtk_drop_down_get_selected(self->launch_chooser);
    if (!self->is_showing_launches && position != GTK_INVALID_LIST_POSITION)
        ss_session_choose_launch(self->session, position);
}

/* A launch's name is the file's, and may be of any length. */
static void set_up_label(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    enum { MOST_CHARACTERS = 16 };
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                                    MOST_CHARACTERS, "xalign", 0.0, NULL);
    gtk_list_item_set_child(item, label);
}

static void bind_label(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

void ss_window_add_launch_chooser(SsWindow *self)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_label), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_label), NULL);
    gtk_drop_down_set_factory(self->launch_chooser, factory);
    g_signal_connect_object(self->launch_chooser, "notify::selected", G_CALLBACK(choose), self,
                            G_CONNECT_SWAPPED);
}

void ss_window_show_launches(SsWindow *self, const SsScene *scene)
{
    const SsTrace *trace = ss_window_shows_run(self) ? scene->run->trace : NULL;
    gtk_widget_set_visible(GTK_WIDGET(self->launch_chooser), trace && trace->launches.length);
    if (!trace)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, _("All Launches"));
    SS_EACH (launch, trace->launches)
        g_ptr_array_add(names, (char *)launch->name);
    g_ptr_array_add(names, NULL);
    GListModel *list = gtk_drop_down_get_model(self->launch_chooser);
    self->is_showing_launches = TRUE;
    gtk_string_list_splice(GTK_STRING_LIST(list), 0, g_list_model_get_n_items(list),
                           (const char **)names->pdata);
    gtk_drop_down_set_selected(self->launch_chooser, trace->chosen_launch);
    self->is_showing_launches = FALSE;
}
