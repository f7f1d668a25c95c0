#include "ui/window/welcome.h"

#include <glib/gi18n.h>

#include "ui/panes/pane.h"
#include "ui/widgets/settings.h"

struct _SsWelcome {
    AdwBin parent_instance;
    GtkListBox *examples;
    GtkWidget *recent_group;
    GtkListBox *recent;
};

G_DEFINE_FINAL_TYPE(SsWelcome, ss_welcome, ADW_TYPE_BIN)

static const struct {
    const char *name;
    const char *lesson;
} examples[] = {
    {"gemm_aligned", N_("Legal, but a run-time pitch gets no block op")},
    {"matmul_grouped", N_("Rows wrap at a modulo, so loads need a guard")},
    {"attention_causal", N_("A larger kernel, with two dots in a loop")},
    {"trap_mask_or", N_("A mask that is not a box")},
    {"embedding", N_("A gather through loaded indices")},
    {"gemm_bf16", N_("A transposed operand, all the way to XeVM")},
    {"row_shuffle", N_("Rows gathered and scattered in chunks")},
};

static GFile *example_file(gsize index)
{
    g_autofree char *uri =
        g_strconcat("resource://" SS_RESOURCE("examples/"), examples[index].name, ".ttir", NULL);
    return g_file_new_for_uri(uri);
}

GFile *ss_first_example(void)
{
    return example_file(0);
}

static void add_row(GtkListBox *list, GFile *file, const char *subtitle)
{
    g_autofree char *uri = g_file_get_uri(file);
    g_autofree char *basename = g_file_get_basename(file);
    g_autofree char *name = g_filename_display_name(basename);
    g_autofree char *title_markup = g_markup_escape_text(name, -1);
    g_autofree char *subtitle_markup = g_markup_escape_text(subtitle, -1);
    gtk_list_box_append(list, g_object_new(ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle",
                                           subtitle_markup, "title-lines", 1, "subtitle-lines", 1,
                                           "activatable", TRUE, "action-target", g_variant_new_string(uri),
                                           "action-name", "win.open-uri", NULL));
}

static void list_recent_files(SsWelcome *self)
{
    g_auto(GStrv) uris = g_settings_get_strv(ss_settings(), "recent-files");
    for (GtkWidget *row; (row = gtk_widget_get_first_child(GTK_WIDGET(self->recent)));)
        gtk_list_box_remove(self->recent, row);
    for (char **uri = uris; *uri; uri++) {
        g_autoptr(GFile) file = g_file_new_for_uri(*uri);
        g_autofree char *path = g_file_get_parse_name(file);
        g_autofree char *folder = g_path_get_dirname(path);
        add_row(self->recent, file, folder);
    }
    gtk_widget_set_visible(self->recent_group, uris[0] != NULL);
}

static void ss_welcome_class_init(SsWelcomeClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, SS_RESOURCE("ui/welcome.ui"));
    gtk_widget_class_bind_template_child(widget_class, SsWelcome, examples);
    gtk_widget_class_bind_template_child(widget_class, SsWelcome, recent_group);
    gtk_widget_class_bind_template_child(widget_class, SsWelcome, recent);
}

static void ss_welcome_init(SsWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autoptr(GFile) file = example_file(i);
        add_row(self->examples, file, _(examples[i].lesson));
    }
    g_signal_connect_object(ss_settings(), "changed::recent-files", G_CALLBACK(list_recent_files), self,
                            G_CONNECT_SWAPPED);
    list_recent_files(self);
}
