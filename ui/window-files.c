/* The ways in, by chooser, clipboard or drop, and the ways out for a picture. */
#include "config.h"

#include "window-private.h"

#include <glib/gi18n.h>

#include "action.h"
#include "files.h"
#include "graph/export.h"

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
        if (scene && scene->run && scene->file && g_file_equal(scene->file, file)) {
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

static void open_text(SsWindow *self, const char *text)
{
    SsWindow *window = vacant_window(gtk_window_get_application(GTK_WINDOW(self)));
    ss_session_open_text(window->session, _("Pasted IR"), text);
    gtk_window_present(GTK_WINDOW(window));
}

SS_ACTION(choose_input, window)
{
    ss_choose_files(window, _("Open Triton IR"), _("Triton IR"),
                    "ttir ttgir source mlir mlirbc log stridescope", open_file);
}

SS_ACTION(choose_folder, window)
{
    ss_choose_folder(window, _("Open a Folder of Kernels"), open_file);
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
    ss_choose_files(window, _("Open a Launch File"), _("Launch Files"), "json", use_launch_file);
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

typedef struct {
    SsGraph *graph;
    char *title;
    GFile *file; /* NULL for the clipboard */
} Export;

static void free_export(void *data)
{
    Export *export = data;
    ss_graph_unref(export->graph);
    g_free(export->title);
    g_clear_object(&export->file);
    g_free(export);
}

static GBytes *make_picture(const Export *export, GError **error)
{
    SsPictureFormat format = SS_PICTURE_PNG;
    g_autofree char *name = export->file ? g_file_get_parse_name(export->file) : NULL;
    if (name && !ss_picture_format_for_name(name, &format, error))
        return NULL;
    g_autoptr(GBytes) picture = ss_graph_export(export->graph, format, export->title, error);
    if (picture && export->file &&
        !ss_save_bytes(export->file, g_bytes_get_data(picture, NULL), g_bytes_get_size(picture), error))
        return NULL;
    return g_steal_pointer(&picture);
}

static void export_on_thread(GTask *task, G_GNUC_UNUSED void *source, void *export,
                             G_GNUC_UNUSED GCancellable *cancellable)
{
    GError *error = NULL;
    GBytes *picture = make_picture(export, &error);
    if (picture)
        g_task_return_pointer(task, picture, (GDestroyNotify)g_bytes_unref);
    else
        g_task_return_error(task, error);
}

static void exported(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *window)
{
    g_autoptr(SsWindow) self = window;
    const Export *export = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) picture = g_task_propagate_pointer(G_TASK(result), &error);
    g_autofree char *message = NULL;
    if (error) {
        message = g_strdup_printf(_("Not exported: %s"), error->message);
    } else if (export->file) {
        g_autofree char *name = g_file_get_parse_name(export->file);
        message = g_strdup_printf(_("Exported to %s"), name);
    } else {
        g_autoptr(GdkContentProvider) content = gdk_content_provider_new_for_bytes("image/png", picture);
        gdk_clipboard_set_content(gtk_widget_get_clipboard(window), content);
    }
    if (gtk_window_get_application(window))
        ss_window_tell(self, message ? message : _("The graph is on the clipboard"));
    g_application_release(g_application_get_default());
}

static void export_to(GtkWidget *window, GFile *file)
{
    SsGraphPane *pane = SS_WINDOW(window)->graph_pane;
    if (!ss_graph_pane_graph(pane)) {
        ss_window_tell(SS_WINDOW(window), _("There is no graph to export yet"));
        return;
    }
    Export export = {ss_graph_ref(ss_graph_pane_graph(pane)), g_strdup(ss_graph_pane_title(pane)),
                     file ? g_object_ref(file) : NULL};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, exported, g_object_ref(window));
    g_task_set_task_data(task, g_memdup2(&export, sizeof export), free_export);
    /* Closing the window must not cut a file short. */
    g_application_hold(g_application_get_default());
    g_task_run_in_thread(task, export_on_thread);
}

char *ss_window_suggest_name(SsWindow *self, const char *suffix)
{
    g_autofree char *input = g_path_get_basename(ss_session_scene(self->session)->run->job.path);
    const char *dot = strrchr(input, '.');
    return g_strdup_printf("%.*s.%s", (int)(dot ? dot - input : (gssize)strlen(input)), input, suffix);
}

SS_ACTION(choose_export, window)
{
    g_autofree char *name = ss_window_suggest_name(window, g_variant_get_string(parameter, NULL));
    ss_choose_file_to_save(window, _("Export the Graph"), name, export_to);
}

SS_ACTION(copy_graph, window)
{
    export_to(window, NULL);
}

void ss_window_add_file_actions(SsWindow *self)
{
    static const GActionEntry entries[] = {
        {"open", .activate = choose_input},
        {"open-uri", open_uri, .parameter_type = "s"},
        {"paste", .activate = paste},
        {"export", choose_export, .parameter_type = "s"},
        {"copy-graph", .activate = copy_graph},
        {"open-folder", .activate = choose_folder},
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
