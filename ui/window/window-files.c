/* The ways in: by chooser, clipboard or drop. */
#include "ui/window/window-private.h"

#include <glib/gi18n.h>

#include "ui/compare/compare-window.h"
#include "ui/session/files.h"
#include "ui/widgets/action.h"

#define INPUT_SUFFIXES "ttir ttgir source mlir mlirbc log stridescope"

/* The window in use if it has nothing to show, else a new one. */
static SsWindow *vacant_window(GtkApplication *application)
{
    GtkWindow *active = gtk_application_get_active_window(application);
    const SsScene *scene = SS_IS_WINDOW(active) ? ss_session_scene(SS_WINDOW(active)->session) : NULL;
    return scene && !scene->run && !scene->activity && !(scene->outline && scene->outline->kernels.all.length)
               ? SS_WINDOW(active)
               : ss_window_new(application);
}

SsWindow *ss_open_in_window(GtkApplication *application, GFile *file)
{
    for (GList *each = gtk_application_get_windows(application); each; each = each->next) {
        const SsScene *scene =
            SS_IS_WINDOW(each->data) ? ss_session_scene(SS_WINDOW(each->data)->session) : NULL;
        if (scene && (scene->run || ss_session_has_overview(SS_WINDOW(each->data)->session)) && scene->file &&
            g_file_equal(scene->file, file)) {
            gtk_window_present(each->data);
            return each->data;
        }
    }
    SsWindow *window = vacant_window(application);
    ss_session_open_file(window->session, file);
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

static void open_file(GtkWidget *window, GFile *file)
{
    ss_open_in_window(gtk_window_get_application(GTK_WINDOW(window)), file);
}

SsWindow *ss_open_text_in_window(GtkApplication *application, const char *name, const char *text)
{
    SsWindow *window = vacant_window(application);
    ss_session_open_text(window->session, name, text);
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

static void open_text(SsWindow *self, const char *text)
{
    ss_open_text_in_window(gtk_window_get_application(GTK_WINDOW(self)), _("Pasted IR"), text);
}

SS_ACTION(choose_input, window)
{
    ss_choose_files(window, _("Open Triton IR"), _("Triton IR"), INPUT_SUFFIXES, open_file);
}

SS_ACTION(choose_folder, window)
{
    ss_choose_folder(window, _("Open a Folder of Kernels"), open_file);
}

static void compare_with(GtkWidget *window, GFile *file)
{
    const SsScene *scene = ss_session_scene(SS_WINDOW(window)->session);
    gtk_window_present(ss_compare_window_new(gtk_window_get_application(GTK_WINDOW(window)), scene->run,
                                             scene->outline->document, file));
}

SS_ACTION(choose_comparison, window)
{
    ss_choose_files(window, _("Compare With"), _("Triton IR"), INPUT_SUFFIXES, compare_with);
}

SS_ACTION(open_uri, window)
{
    g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(parameter, NULL));
    open_file(window, file);
}

static void use_launch_file(GtkWidget *window, GFile *file)
{
    ss_session_use_launch_file(SS_WINDOW(window)->session, file);
}

SS_ACTION(choose_launch, window)
{
    ss_choose_file(window, _("Open a Launch File"), _("Launch Files"), "json", use_launch_file);
}

SS_ACTION(forget_launch, window)
{
    use_launch_file(window, NULL);
}

static void text_pasted(GObject *clipboard, GAsyncResult *result, void *window)
{
    g_autoptr(SsWindow) self = window;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gtk_window_get_application(window))
        return;
    if (text && *text)
        open_text(self, text);
    else
        ss_window_tell(self, _("There is no text on the clipboard"));
}

SS_ACTION(paste, window)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(window), NULL, text_pasted, g_object_ref(window));
}

static gboolean drop(SsWindow *self, const GValue *value)
{
    if (G_VALUE_HOLDS_STRING(value))
        open_text(self, g_value_get_string(value));
    else
        for (GSList *file = g_value_get_boxed(value); file; file = file->next)
            open_file(GTK_WIDGET(self), file->data);
    return TRUE;
}

void ss_window_add_file_actions(SsWindow *self)
{
    static const GActionEntry entries[] = {
        {"open", .activate = choose_input},
        {"open-folder", .activate = choose_folder},
        {"open-uri", open_uri, .parameter_type = "s"},
        {"paste", .activate = paste},
        {"compare", .activate = choose_comparison},
        {"choose-launch", .activate = choose_launch},
        {"forget-launch", .activate = forget_launch},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
    gtk_drop_target_set_gtypes(target, (GType[]){GDK_TYPE_FILE_LIST, G_TYPE_STRING}, 2);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
