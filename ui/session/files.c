#include "ui/session/files.h"

#include <glib/gi18n.h>

#include "base/write.h"
#include "input/capture.h"

static void respond(GtkFileChooser *chooser, int response, GtkWidget *owner)
{
    SsFileFunc use = (SsFileFunc)g_object_get_data(G_OBJECT(chooser), "use");
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        use(owner, file);
    }
    g_object_set_data(G_OBJECT(owner), "chooser", NULL);
}

static GtkFileChooser *chooser_new(GtkWidget *owner, const char *title, GtkFileChooserAction action,
                                   SsFileFunc use)
{
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(owner)), action, NULL, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_object_set_data(G_OBJECT(chooser), "use", (void *)use);
    g_object_set_data_full(G_OBJECT(owner), "chooser", chooser, g_object_unref);
    g_signal_connect_object(chooser, "response", G_CALLBACK(respond), owner, 0);
    return GTK_FILE_CHOOSER(chooser);
}

static GtkFileChooser *opening_chooser_new(GtkWidget *owner, const char *title, const char *kind,
                                           const char *suffixes, SsFileFunc use)
{
    GtkFileChooser *chooser = chooser_new(owner, title, GTK_FILE_CHOOSER_ACTION_OPEN, use);
    g_autoptr(GtkFileFilter) usual = g_object_new(GTK_TYPE_FILE_FILTER, "name", kind, NULL);
    g_autoptr(GtkFileFilter) all = g_object_new(GTK_TYPE_FILE_FILTER, "name", _("All Files"), NULL);
    g_auto(GStrv) endings = g_strsplit(suffixes, " ", -1);
    for (char **ending = endings; *ending; ending++)
        gtk_file_filter_add_suffix(usual, *ending);
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, usual);
    gtk_file_chooser_add_filter(chooser, all);
    return chooser;
}

void ss_choose_file(GtkWidget *owner, const char *title, const char *kind, const char *suffixes,
                    SsFileFunc use)
{
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(opening_chooser_new(owner, title, kind, suffixes, use)));
}

void ss_choose_files(GtkWidget *owner, const char *title, const char *kind, const char *suffixes,
                     SsFileFunc use)
{
    GtkFileChooser *chooser = opening_chooser_new(owner, title, kind, suffixes, use);
    gtk_file_chooser_set_select_multiple(chooser, TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void ss_choose_folder(GtkWidget *owner, const char *title, SsFileFunc use)
{
    gtk_native_dialog_show(
        GTK_NATIVE_DIALOG(chooser_new(owner, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, use)));
}

void ss_choose_file_to_save(GtkWidget *owner, const char *title, const char *name, SsFileFunc use)
{
    GtkFileChooser *chooser = chooser_new(owner, title, GTK_FILE_CHOOSER_ACTION_SAVE, use);
    gtk_file_chooser_set_current_name(chooser, name);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

gboolean ss_save_bytes(GFile *file, const void *data, gsize size, GError **error)
{
    if (g_file_peek_path(file))
        return ss_write_file(g_file_peek_path(file), data, size, error);
    return g_file_replace_contents(file, data, size, NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL, error);
}

static char *identity_of(GFile *file)
{
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
    return info ? g_file_info_get_attribute_as_string(info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;
}

char *ss_chosen_file_label(GFile *file)
{
    g_autofree char *path = g_file_get_parse_name(file);
    return ss_is_in_flatpak() ? g_path_get_basename(path) : g_steal_pointer(&path);
}

gboolean ss_is_same_file(GFile *first, GFile *second)
{
    if (!first)
        return FALSE;
    g_autofree char *one = identity_of(first);
    g_autofree char *other = identity_of(second);
    return g_file_equal(first, second) || (one && g_strcmp0(one, other) == 0);
}
