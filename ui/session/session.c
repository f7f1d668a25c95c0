/* The session itself, and its moves from one moment to another. */
#include "ui/session/session-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(SsSession, ss_session, G_TYPE_OBJECT)

enum { CHANGED, NOTICE, CANCELLED, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

static void ss_session_finalize(GObject *object)
{
    SsSession *self = SS_SESSION(object);
    g_clear_object(&self->scene.file);
    g_free(self->scene.name);
    g_free(self->scene.activity);
    g_free(self->scene.problem);
    g_free(self->scene.launch_name);
    g_free(self->scene.launch_text);
    g_clear_object(&self->reading_launch);
    g_clear_object(&self->launch_file);
    g_clear_pointer(&self->scene.run, ss_replay_unref);
    ss_frame_clear(&self->scene.frame);
    g_array_unref(self->scene.breakpoints);
    g_hash_table_unref(self->scene.cases);
    g_clear_pointer(&self->scene.misses, ss_overview_unref);
    ss_worker_free(self->engine);
    g_clear_object(&self->monitor);
    ss_replay_unref(self->options);
    g_clear_pointer(&self->scene.outline, ss_outline_unref);
    g_hash_table_unref(self->notebooks);
    g_hash_table_unref(self->tallies);
    g_clear_object(&self->tallying);
    g_object_unref(self->library);
    g_hash_table_unref(self->origins);
    G_OBJECT_CLASS(ss_session_parent_class)->finalize(object);
}

static void ss_session_class_init(SsSessionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ss_session_finalize;
    signals[CHANGED] = g_signal_new("changed", SS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 1, G_TYPE_UINT);
    signals[NOTICE] = g_signal_new("notice", SS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_STRING);
    signals[CANCELLED] =
        g_signal_new("cancelled", SS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ss_session_init(SsSession *self)
{
    self->engine = ss_engine_new();
    self->library = g_object_new(SS_TYPE_LIBRARY, NULL);
    g_signal_connect_object(self->library, "reconsidered", G_CALLBACK(ss_session_reconsider_acceptances),
                            self, G_CONNECT_SWAPPED);
    self->scene.cases = g_hash_table_new(NULL, NULL);
    self->options = ss_replay_new(&(SsJob){0});
    self->notebooks =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ss_notebook_free);
    self->tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, ss_tally_free);
    self->scene.breakpoints = g_array_new(FALSE, FALSE, sizeof(SsSubject));
    self->origins = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL);
}

const SsScene *ss_session_scene(SsSession *self)
{
    return &self->scene;
}

gboolean ss_scene_has_run(const SsScene *scene)
{
    return scene->run && !scene->is_void;
}

void ss_session_announce(SsSession *self, SsNews news)
{
    g_signal_emit(self, signals[CHANGED], 0, news);
}

void ss_session_notify(SsSession *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit(self, signals[NOTICE], 0, text);
}

void ss_session_set_status(SsSession *self, const char *activity, const char *problem)
{
    g_autofree char *old_activity = self->scene.activity;
    g_autofree char *old_problem = self->scene.problem;
    self->scene.activity = g_strdup(activity);
    self->scene.problem = g_strdup(problem);
    if (g_strcmp0(old_activity, activity) != 0 || g_strcmp0(old_problem, problem) != 0)
        ss_session_announce(self, SS_NEWS_STATUS);
}

void ss_session_cancel(SsSession *self)
{
    g_cancellable_cancel(self->loading);
    g_cancellable_cancel(self->fetching);
    g_cancellable_cancel(self->tallying);
    g_signal_emit(self, signals[CANCELLED], 0);
}

typedef struct {
    SsReplay *run;
    SsFrame frame;
} Fetch;

static void free_fetch(void *data)
{
    Fetch *fetch = data;
    ss_replay_unref(fetch->run);
    ss_frame_clear(&fetch->frame);
    g_free(fetch);
}

static void start_fetch(SsSession *self, SsMoment moment, GCancellable *cancellable, GTaskThreadFunc work,
                        GAsyncReadyCallback callback, void *data)
{
    g_autoptr(GTask) task = g_task_new(self, cancellable, callback, data);
    Fetch fetch = {ss_replay_ref(self->scene.run), {moment, .follows_compiler = self->follows_compiler}};
    g_task_set_task_data(task, g_memdup2(&fetch, sizeof fetch), free_fetch);
    g_task_run_in_thread(task, work);
}

static void fetch_frame(GTask *task, void *session, void *data, GCancellable *cancellable)
{
    Fetch *fetch = data;
    GError *error = NULL;
    if (ss_replay_fill_frame(fetch->run, SS_SESSION(session)->engine, &fetch->frame, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void show_frame(SsSession *self, SsFrame *frame)
{
    ss_frame_clear(&self->scene.frame);
    self->scene.frame = *frame;
    *frame = (SsFrame){0};
    const SsEvent *event = ss_timeline_event(self->scene.run->trace, self->scene.frame.moment);
    /* A rewrite has removed its op, so the access is looked up in the moment before. */
    const SsOp *op = event ? ss_snapshot_op(self->scene.frame.previous, event->op) : NULL;
    self->visited = (SsSubject){0};
    if (op && op->access && event->kind != SS_EVENT_FACT)
        self->picked = (SsSubject){event->op, 0, op->access};
    else if (event)
        self->visited = (SsSubject){event->op, event->value, 0};
    ss_session_follow_selection(self);
    ss_session_announce(self, SS_NEWS_FRAME | SS_NEWS_SELECTION);
}

static void frame_fetched(GObject *session, GAsyncResult *result, G_GNUC_UNUSED void *data)
{
    SsSession *self = SS_SESSION(session);
    Fetch *fetch = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    g_clear_object(&self->fetching);
    if (fetch->run == self->scene.run && !error) {
        show_frame(self, &fetch->frame);
    } else if (fetch->run == self->scene.run) {
        self->destination = self->scene.frame.moment;
        self->follows_compiler = self->scene.frame.follows_compiler;
        ss_session_announce(self, SS_NEWS_FRAME);
        if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
            ss_session_notify(self, _("That step cannot be shown: %s"), error->message);
    }
    if (self->loading)
        return;
    ss_session_set_status(self, NULL, self->scene.problem);
    ss_session_head_for(self, self->destination, self->follows_compiler);
}

SsMoment ss_session_destination(SsSession *self)
{
    return self->destination;
}

/* Cancelling would kill the engine, so one frame is made at a time; those passed meanwhile are skipped. */
void ss_session_head_for(SsSession *self, SsMoment moment, gboolean follows_compiler)
{
    self->destination = moment;
    self->follows_compiler = follows_compiler;
    if (self->fetching || (ss_moment_compare(moment, self->scene.frame.moment) == 0 &&
                           follows_compiler == self->scene.frame.follows_compiler))
        return;
    self->fetching = g_cancellable_new();
    start_fetch(self, moment, self->fetching, fetch_frame, frame_fetched, NULL);
    if (!self->loading)
        ss_session_set_status(self, _("Replaying the passes…"), self->scene.problem);
}

void ss_session_go_to(SsSession *self, SsMoment moment)
{
    ss_session_head_for(self, moment, FALSE);
}

static void fetch_snapshot(GTask *task, void *session, void *data, G_GNUC_UNUSED GCancellable *cancellable)
{
    Fetch *fetch = data;
    GError *error = NULL;
    SsSnapshot *snapshot =
        ss_replay_snapshot(fetch->run, SS_SESSION(session)->engine, fetch->frame.moment, NULL, &error);
    if (snapshot)
        g_task_return_pointer(task, snapshot, (GDestroyNotify)ss_snapshot_unref);
    else
        g_task_return_error(task, error);
}

void ss_session_snapshot_async(SsSession *self, SsMoment moment, GCancellable *cancellable,
                               GAsyncReadyCallback callback, void *data)
{
    start_fetch(self, moment, cancellable, fetch_snapshot, callback, data);
}

SsSnapshot *ss_session_snapshot_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
