#include "ui/panes/pane.h"

typedef struct {
    SsSession *session;
    SsNews unheard;
    gboolean is_updating;
} SsPanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(SsPane, ss_pane, ADW_TYPE_BIN)

enum { PROP_SESSION = 1 };

static void hear(SsPane *self, SsNews news)
{
    SsPanePrivate *private = ss_pane_get_instance_private(self);
    private->unheard |= news;
    while (private->unheard && !private->is_updating && gtk_widget_get_mapped(GTK_WIDGET(self)) &&
           ss_pane_scene(self)->run) {
        news = private->unheard;
        private->unheard = 0;
        private->is_updating = TRUE;
        SS_PANE_GET_CLASS(self)->update(self, ss_pane_scene(self), news);
        private->is_updating = FALSE;
    }
}

static void hear_of_theme(SsPane *self)
{
    hear(self, SS_NEWS_THEME);
}

static void ss_pane_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ss_pane_parent_class)->map(widget);
    hear(SS_PANE(widget), 0);
}

static void ss_pane_set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                                 G_GNUC_UNUSED GParamSpec *spec)
{
    SsPanePrivate *private = ss_pane_get_instance_private(SS_PANE(object));
    private->session = g_value_dup_object(value);
    g_signal_connect_object(private->session, "changed", G_CALLBACK(hear), object, G_CONNECT_SWAPPED);
    GCallback cancel = G_CALLBACK(SS_PANE_GET_CLASS(object)->cancel);
    if (cancel)
        g_signal_connect_object(private->session, "cancelled", cancel, object, G_CONNECT_SWAPPED);
}

static void ss_pane_finalize(GObject *object)
{
    SsPanePrivate *private = ss_pane_get_instance_private(SS_PANE(object));
    g_clear_object(&private->session);
    G_OBJECT_CLASS(ss_pane_parent_class)->finalize(object);
}

static void ss_pane_class_init(SsPaneClass *class)
{
    G_OBJECT_CLASS(class)->set_property = ss_pane_set_property;
    G_OBJECT_CLASS(class)->finalize = ss_pane_finalize;
    GTK_WIDGET_CLASS(class)->map = ss_pane_map;
    g_object_class_install_property(G_OBJECT_CLASS(class), PROP_SESSION,
                                    g_param_spec_object("session", NULL, NULL, SS_TYPE_SESSION,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
}

static void ss_pane_init(SsPane *self)
{
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(hear_of_theme), self,
                            G_CONNECT_SWAPPED);
}

GtkWidgetClass *ss_pane_class_set_up(void *class, const char *resource, SsPaneUpdateFunc update)
{
    SS_PANE_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(class, resource);
    return class;
}

SsSession *ss_pane_session(void *pane)
{
    SsPanePrivate *private = ss_pane_get_instance_private(pane);
    return private->session;
}

const SsScene *ss_pane_scene(void *pane)
{
    return ss_session_scene(ss_pane_session(pane));
}

gboolean ss_pane_is_updating(void *pane)
{
    SsPanePrivate *private = ss_pane_get_instance_private(pane);
    return private->is_updating;
}

void ss_box_empty(GtkBox *box)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
}

/* A new box, since GTK 4.8 goes on taking one that was empty and hidden for one that does not wrap. */
GtkBox *ss_page_start(GtkWidget *scroller)
{
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_widget_add_css_class(page, "page");
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scroller), page);
    return GTK_BOX(page);
}

void ss_page_fit(GtkBox *page, int width, int most_height)
{
    GtkWidget *scroller = gtk_widget_get_ancestor(GTK_WIDGET(page), GTK_TYPE_SCROLLED_WINDOW);
    int height = 0;
    gtk_widget_measure(GTK_WIDGET(page), GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL, NULL);
    gtk_scrolled_window_set_min_content_height(GTK_SCROLLED_WINDOW(scroller), MIN(height, most_height));
}

void ss_use_shared_menu(GtkMenuButton *button, const char *id)
{
    GMenu *menu = gtk_application_get_menu_by_id(GTK_APPLICATION(g_application_get_default()), id);
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}
