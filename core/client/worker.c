#include "config.h"

#include "client/worker.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/channel.h"
#include "base/error.h"
#include "client/time-limit.h"

struct SsWorker {
    char *program;
    GMutex turn;
    GSubprocess *process;
    gboolean is_dismissed;
    SsChannel channel;
};

SsWorker *ss_worker_new(const char *program)
{
    SsWorker *worker = g_new0(SsWorker, 1);
    worker->program = g_strdup(program);
    g_mutex_init(&worker->turn);
    return worker;
}

static void stop_locked(SsWorker *worker)
{
    if (worker->process) {
        g_subprocess_force_exit(worker->process);
        g_subprocess_wait(worker->process, NULL, NULL);
    }
    g_clear_object(&worker->process);
    g_clear_object(&worker->channel.stream);
    worker->is_dismissed = FALSE;
}

void ss_worker_free(SsWorker *worker)
{
    stop_locked(worker);
    g_mutex_clear(&worker->turn);
    g_free(worker->program);
    g_free(worker);
}

static char *find_program(const char *program)
{
    const char *chosen = g_getenv("STRIDESCOPE_WORKER_DIR");
    if (chosen)
        return g_build_filename(chosen, program, NULL);
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : "/");
    g_autofree char *beside = g_build_filename(folder, program, NULL);
    if (g_file_test(beside, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&beside);
    return g_build_filename(SS_WORKER_DIR, program, NULL);
}

static gboolean start_locked(SsWorker *worker, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_WORKER, g_strerror(errno));
        return FALSE;
    }
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    g_subprocess_launcher_take_fd(launcher, ends[1], SS_CHANNEL_FD);
    /* With a heap of huge pages, a large kernel takes a tenth less time. */
    g_subprocess_launcher_setenv(launcher, "GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", FALSE);
    g_autofree char *path = find_program(worker->program);
    g_autoptr(GError) cause = NULL;
    if (ss_channel_open(&worker->channel, ends[0], &cause))
        worker->process = g_subprocess_launcher_spawn(launcher, &cause, path, NULL);
    if (cause) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_WORKER, cause->message);
        stop_locked(worker);
    }
    return worker->process != NULL;
}

static gboolean ensure_process_locked(SsWorker *worker, GError **error)
{
    if (worker->is_dismissed)
        stop_locked(worker);
    return worker->process || start_locked(worker, error);
}

void ss_worker_start(SsWorker *worker)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&worker->turn);
    /* The first request tries again, and reports the failure. */
    ensure_process_locked(worker, NULL);
}

void ss_worker_dismiss(SsWorker *worker)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&worker->turn);
    if (worker->process)
        g_subprocess_force_exit(worker->process);
    worker->is_dismissed = TRUE;
}

static void explain_death_locked(SsWorker *worker, GError **error)
{
    g_subprocess_wait(worker->process, NULL, NULL);
    if (g_subprocess_get_if_signaled(worker->process))
        g_set_error(error, SS_ERROR, SS_ERROR_WORKER, _("%s crashed (%s)"), worker->program,
                    g_strsignal(g_subprocess_get_term_sig(worker->process)));
    else
        g_set_error(error, SS_ERROR, SS_ERROR_WORKER, _("%s exited with status %d"), worker->program,
                    g_subprocess_get_exit_status(worker->process));
}

static gboolean check_time(const SsWorker *worker, gint64 deadline, GError **error)
{
    if (g_get_monotonic_time() < deadline)
        return TRUE;
    g_set_error(error, SS_ERROR, SS_ERROR_WORKER,
                _("%s ran out of time; STRIDESCOPE_TIME_LIMIT sets the limit in seconds"), worker->program);
    return FALSE;
}

/* Makes waits on the channel fail soon after the deadline. Returns FALSE if that has passed. */
static gboolean limit_waits(SsChannel *channel, gint64 deadline)
{
    gint64 left = deadline - g_get_monotonic_time();
    if (left <= 0)
        return FALSE;
    guint seconds = deadline == SS_NEVER ? 0 : left / G_TIME_SPAN_SECOND + 1;
    g_socket_set_timeout(g_socket_connection_get_socket(G_SOCKET_CONNECTION(channel->stream)), seconds);
    return TRUE;
}

GVariant *ss_worker_call_until(SsWorker *worker, gint64 deadline, const char *request, GVariant *payload,
                               SsProgressFunc progress, void *data, GCancellable *cancellable, GError **error)
{
    g_autoptr(GVariant) question = g_variant_ref_sink(payload);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&worker->turn);
    SsTimeLimit limit;
    if (g_cancellable_set_error_if_cancelled(cancellable, error) || !ss_time_limit_read(&limit, error) ||
        !check_time(worker, deadline, error) || !ensure_process_locked(worker, error))
        return NULL;
    deadline = MIN(deadline, ss_time_limit_end(limit));
    SsChannel *channel = &worker->channel;
    gboolean alive =
        limit_waits(channel, deadline) && ss_channel_send(channel, request, question, cancellable);
    while (alive) {
        g_autofree char *kind = NULL;
        g_autoptr(GVariant) reply = NULL;
        alive = limit_waits(channel, deadline) && ss_channel_receive(channel, &kind, &reply, cancellable);
        if (alive && g_str_equal(kind, SS_MESSAGE_ANSWER))
            return g_steal_pointer(&reply);
        if (alive && g_str_equal(kind, SS_MESSAGE_FAILURE)) {
            int code = 0;
            const char *message = NULL;
            g_variant_get(reply, "(i&s)", &code, &message);
            g_set_error_literal(error, SS_ERROR, code, message);
            return NULL;
        }
        if (alive && progress)
            progress(kind, reply, data);
    }
    if (!g_cancellable_set_error_if_cancelled(cancellable, error) && check_time(worker, deadline, error))
        explain_death_locked(worker, error);
    stop_locked(worker);
    return NULL;
}

GVariant *ss_worker_call(SsWorker *worker, const char *request, GVariant *payload, SsProgressFunc progress,
                         void *data, GCancellable *cancellable, GError **error)
{
    return ss_worker_call_until(worker, SS_NEVER, request, payload, progress, data, cancellable, error);
}
