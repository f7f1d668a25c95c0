/* The ways out: a picture, a report, a review or a reproducer. The ending of the name says which. */
#include "ui/window/window-private.h"

#include <glib/gi18n.h>

#include "client/client.h"
#include "graph/export.h"
#include "present/html/html.h"
#include "present/report.h"
#include "ui/session/files.h"
#include "ui/widgets/action.h"
#include "ui/window/overwrite.h"

typedef struct {
    SsReplay *run;
    SsOutline *outline;
    SsGraph *graph; /* may be NULL */
    char *title;
    GFile *file; /* NULL for the clipboard */
    SsArena *arena;
    SsNotes notes;
} Export;

static void free_export(void *data)
{
    Export *export = data;
    ss_replay_unref(export->run);
    ss_outline_unref(export->outline);
    g_clear_pointer(&export->graph, ss_graph_unref);
    g_free(export->title);
    g_clear_object(&export->file);
    ss_arena_free(export->arena);
    g_free(export);
}

static SsHtmlRequest request_of(const Export *export)
{
    return (SsHtmlRequest){export->outline->document, export->outline->section, &export->run->job,
                           export->run->trace, .notes = export->notes};
}

/* NULL if the name is not that of a report. */
static char *make_report(const Export *export, const char *name)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsHtmlRequest request = request_of(export);
    const SsReport *report = ss_html_report(arena, &request);
    g_autofree char *folder = g_path_get_dirname(name);
    if (g_str_has_suffix(name, ".md"))
        return ss_report_markdown(report);
    if (g_str_has_suffix(name, ".json"))
        return ss_report_json(report);
    if (g_str_has_suffix(name, ".sarif"))
        return ss_report_sarif(report, folder);
    return g_str_has_suffix(name, ".txt") ? ss_report_text(report, FALSE) : NULL;
}

/* An engine of its own leaves the window's free for stepping. */
static char *make_review(const Export *export, GError **error)
{
    g_autoptr(SsWorker) engine = ss_engine_new();
    SsHtmlRequest request = request_of(export);
    return ss_html_review(&request, engine, error);
}

static char *make_reproducer(const Export *export, GError **error)
{
    g_autoptr(SsWorker) engine = ss_engine_new();
    return ss_engine_reproducer(engine, &export->run->job, export->run->trace, NULL, error);
}

static GBytes *take_text(char *text)
{
    return text ? g_bytes_new_take(text, strlen(text)) : NULL;
}

static GBytes *make_bytes(const Export *export, GError **error)
{
    g_autofree char *name = export->file ? g_file_get_parse_name(export->file) : NULL;
    if (name && g_str_has_suffix(name, ".html"))
        return take_text(make_review(export, error));
    if (name && g_str_has_suffix(name, ".mlir"))
        return take_text(make_reproducer(export, error));
    char *report = name ? make_report(export, name) : NULL;
    if (report)
        return take_text(report);
    SsPictureFormat format = SS_PICTURE_PNG;
    if (name && !ss_picture_format_for_name(name, &format, error))
        return NULL;
    if (!export->graph) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_BUSY, _("the graph is not laid out"));
        return NULL;
    }
    return ss_graph_export(export->graph, format, export->title, error);
}

static void export_on_thread(GTask *task, G_GNUC_UNUSED void *source, void *export,
                             G_GNUC_UNUSED GCancellable *cancellable)
{
    GError *error = NULL;
    GFile *file = ((Export *)export)->file;
    g_autoptr(GBytes) bytes = make_bytes(export, &error);
    if (bytes &&
        (!file || ss_save_bytes(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error)))
        g_task_return_pointer(task, g_steal_pointer(&bytes), (GDestroyNotify)g_bytes_unref);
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
        g_autofree char *name = ss_chosen_file_label(export->file);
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
    const SsScene *scene = ss_session_scene(SS_WINDOW(window)->session);
    SsGraph *graph = ss_graph_pane_graph(pane);
    Export export = {ss_replay_ref(scene->run),          ss_outline_ref(scene->outline),
                     graph ? ss_graph_ref(graph) : NULL, g_strdup(ss_graph_pane_title(pane)),
                     file ? g_object_ref(file) : NULL,   .arena = ss_arena_new()};
    export.notes = ss_notes_copy(export.arena, &scene->notes);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, exported, g_object_ref(window));
    g_task_set_task_data(task, g_memdup2(&export, sizeof export), free_export);
    /* Closing the window must not cut a file short. */
    g_application_hold(g_application_get_default());
    GError *refusal = NULL;
    if (file && !ss_check_export_target(file, &refusal))
        g_task_return_error(task, refusal);
    else
        g_task_run_in_thread(task, export_on_thread);
}

char *ss_window_suggest_name(SsWindow *self, const char *suffix)
{
    g_autofree char *input = g_path_get_basename(ss_session_scene(self->session)->run->job.path);
    const char *dot = strrchr(input, '.');
    return g_strdup_printf("%.*s.%s", (int)(dot ? dot - input : (gssize)strlen(input)), input, suffix);
}

/* A hidden graph is not kept up to date. */
static void bring_graph_forward(void *window)
{
    g_action_group_activate_action(window, "view", g_variant_new_string("graph"));
}

SS_ACTION(choose_export, window)
{
    if (g_strv_contains(ss_picture_format_names, g_variant_get_string(parameter, NULL)))
        bring_graph_forward(window);
    g_autofree char *name = ss_window_suggest_name(window, g_variant_get_string(parameter, NULL));
    ss_choose_file_to_save(window, _("Export"), name, export_to);
}

SS_ACTION(choose_reproducer, window)
{
    g_autofree char *name = ss_window_suggest_name(window, "reproducer.mlir");
    ss_choose_file_to_save(window, _("Export"), name, export_to);
}

SS_ACTION(copy_graph, window)
{
    bring_graph_forward(window);
    export_to(window, NULL);
}

void ss_window_add_export_actions(SsWindow *self)
{
    static const GActionEntry entries[] = {
        {"export", choose_export, .parameter_type = "s"},
        {"export-reproducer", .activate = choose_reproducer},
        {"copy-graph", .activate = copy_graph},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
