/* The launch file that the verdicts, the memory view and the check go by. */
#include "ui/session/session-private.h"

#include "model/decode.h"

void ss_session_set_launch(SsSession *self, const char *name, const char *text)
{
    g_cancellable_cancel(self->reading_launch);
    g_free(self->scene.launch_name);
    g_free(self->scene.launch_text);
    self->scene.launch_name = g_strdup(name);
    self->scene.launch_text = g_strdup(text);
    ss_session_announce(self, SS_NEWS_LAUNCH);
}

static void run_with_launch_file(SsSession *self, const char *name, const char *text)
{
    self->is_launch_file_chosen = TRUE;
    ss_session_set_launch(self, name, text);
    if (self->scene.run)
        ss_session_choose_launch(self, 0);
}

static void read_on_thread(GTask *task, G_GNUC_UNUSED void *source, void *file, GCancellable *cancellable)
{
    GError *error = NULL;
    char *text = ss_input_read_file(file, cancellable, &error);
    if (text)
        g_task_return_pointer(task, text, g_free);
    else
        g_task_return_error(task, error);
}

static void launch_read(GObject *session, GAsyncResult *result, G_GNUC_UNUSED void *data)
{
    SsSession *self = SS_SESSION(session);
    GFile *file = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_task_propagate_pointer(G_TASK(result), &error);
    g_autofree char *basename = g_file_get_basename(file);
    g_autofree char *name = g_filename_display_name(basename);
    if (text) {
        g_set_object(&self->launch_file, file);
        run_with_launch_file(self, name, text);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        ss_session_notify(self, "%s", error->message);
    }
}

void ss_session_use_launch_file(SsSession *self, GFile *file)
{
    if (!file) {
        run_with_launch_file(self, NULL, NULL);
        return;
    }
    g_cancellable_cancel(self->reading_launch);
    g_clear_object(&self->reading_launch);
    self->reading_launch = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->reading_launch, launch_read, NULL);
    g_task_set_task_data(task, g_object_ref(file), g_object_unref);
    g_task_run_in_thread(task, read_on_thread);
}
