#include "ui/window/chooser.h"

#include "ui/panes/pane.h"
#include "ui/widgets/markup.h"

struct _SsChooser {
    AdwBin parent_instance;
    GtkDropDown *drop_down; /* of the texts that a search looks in, each with its choice as data */
    SsSession *session;
    SsOutline *outline; /* holds those choices */
    gboolean is_offering;
};

G_DEFINE_FINAL_TYPE(SsChooser, ss_chooser, ADW_TYPE_BIN)

static const SsChoice *choice_of(void *text)
{
    return g_object_get_data(text, "choice");
}

static GtkWidget *short_label(SsArena *arena, const char *text, const char *css_classes, int characters)
{
    GtkWidget *label = ss_label_new(ss_markup_ink(arena, SS_INK_TEXT, text), css_classes);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", characters, "hexpand", TRUE,
                 NULL);
    return label;
}

static void bind_button(G_GNUC_UNUSED SsChooser *self, GtkListItem *item)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    gtk_list_item_set_child(item, short_label(arena, choice_of(gtk_list_item_get_item(item))->label, "", 24));
}

static void show_tally(GtkLabel *label, SsNews news, SsSession *session)
{
    if (!(news & SS_NEWS_TALLY))
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsTally *tally = ss_session_tally(session, g_object_get_data(G_OBJECT(label), "key"));
    gtk_label_set_markup(label, tally ? ss_markup_ink(arena, tally->ink, tally->summary) : "");
}

static void bind_row(SsChooser *self, GtkListItem *item)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsChoice *choice = choice_of(gtk_list_item_get_item(item));
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, "width-request", 400, NULL);
    GtkWidget *tally = ss_label_new("", "caption numeric");
    g_object_set_data_full(G_OBJECT(tally), "key", g_strdup(choice->key), g_free);
    g_signal_connect_object(self->session, "changed", G_CALLBACK(show_tally), tally, G_CONNECT_SWAPPED);
    show_tally(GTK_LABEL(tally), SS_NEWS_TALLY, self->session);
    gtk_grid_attach(grid, short_label(arena, choice->label, "", 40), 0, 0, 1, 1);
    gtk_grid_attach(grid, short_label(arena, choice->detail, "dim-label caption", 50), 0, 1, 1, 1);
    gtk_grid_attach(grid, tally, 1, 0, 1, 2);
    gtk_list_item_set_child(item, GTK_WIDGET(grid));
}

static void choose(SsChooser *self)
{
    void *text = gtk_drop_down_get_selected_item(self->drop_down);
    if (text && !self->is_offering && gtk_widget_get_mapped(GTK_WIDGET(self)))
        ss_session_visit_kernel(self->session, choice_of(text)->spot);
}

static gboolean offers(SsChooser *self, const SsChoices *choices)
{
    GListModel *texts = gtk_drop_down_get_model(self->drop_down);
    gboolean is_same = texts && g_list_model_get_n_items(texts) == choices->all.length;
    for (guint i = 0; is_same && i < choices->all.length; i++) {
        g_autoptr(GObject) text = g_list_model_get_item(texts, i);
        const SsChoice *old = choice_of(text);
        const SsChoice *new = &choices->all.items[i];
        is_same = g_str_equal(old->label, new->label) && g_str_equal(old->detail, new->detail) &&
                  g_str_equal(old->key, new->key) && old->spot.stage == new->spot.stage;
    }
    return is_same;
}

static void fill(SsChooser *self, const SsChoices *choices)
{
    g_autoptr(GtkStringList) texts = gtk_string_list_new(NULL);
    SS_EACH (choice, choices->all) {
        gtk_string_list_take(texts, g_strjoin(" ", choice->label, choice->detail, NULL));
        g_autoptr(GObject) text = g_list_model_get_item(G_LIST_MODEL(texts), choice - choices->all.items);
        g_object_set_data(text, "choice", choice);
    }
    gtk_drop_down_set_model(self->drop_down, G_LIST_MODEL(texts));
    g_clear_pointer(&self->outline, ss_outline_unref);
    self->outline = ss_outline_ref(ss_session_scene(self->session)->outline);
}

void ss_chooser_offer(SsChooser *self, SsSession *session, const SsChoices *choices)
{
    self->session = session;
    self->is_offering = TRUE;
    gtk_widget_set_visible(GTK_WIDGET(self), choices->all.length > 0);
    if (!offers(self, choices))
        fill(self, choices);
    gtk_drop_down_set_selected(self->drop_down, choices->chosen);
    self->is_offering = FALSE;
}

static void ss_chooser_finalize(GObject *object)
{
    g_clear_pointer(&SS_CHOOSER(object)->outline, ss_outline_unref);
    G_OBJECT_CLASS(ss_chooser_parent_class)->finalize(object);
}

static void ss_chooser_class_init(SsChooserClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ss_chooser_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/chooser.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsChooser, drop_down);
    gtk_widget_class_bind_template_callback(widget_class, bind_button);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
    gtk_widget_class_bind_template_callback(widget_class, choose);
}

static void ss_chooser_init(SsChooser *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
