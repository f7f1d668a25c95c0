#include "config.h"

#include "engine/worker.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"
#include "engine/time-limit.h"

enum { CHANNEL_FD = 3 };

#define ANSWER "answer"
#define FAILURE "failure"

struct SsChannel {
    GIOStream *stream;
};

struct SsWorker {
    char *program;
    GMutex turn;
    GSubprocess *process;
    SsChannel channel;
};

static gboolean open_channel(SsChannel *channel, int fd, GError **error)
{
    g_autoptr(GSocket) socket = g_socket_new_from_fd(fd, error);
    if (socket)
        channel->stream = g_object_new(G_TYPE_SOCKET_CONNECTION, "socket", socket, NULL);
    return socket != NULL;
}

/* A message is its size, then a GVariant of its kind and its payload. */
static gboolean send_message(SsChannel *channel, const char *kind, GVariant *payload,
                             GCancellable *cancellable)
{
    g_autoptr(GVariant) message = g_variant_ref_sink(g_variant_new("(sv)", kind, payload));
    guint64 size = g_variant_get_size(message);
    GOutputVector parts[] = {{&size, sizeof size}, {g_variant_get_data(message), size}};
    return g_output_stream_writev_all(g_io_stream_get_output_stream(channel->stream), parts,
                                      G_N_ELEMENTS(parts), NULL, cancellable, NULL);
}

static gboolean read_exactly(SsChannel *channel, void *buffer, gsize size, GCancellable *cancellable)
{
    gsize got = 0;
    g_input_stream_read_all(g_io_stream_get_input_stream(channel->stream), buffer, size, &got, cancellable,
                            NULL);
    return got == size;
}

static gboolean receive_message(SsChannel *channel, char **kind, GVariant **payload,
                                GCancellable *cancellable)
{
    guint64 size = 0;
    if (!read_exactly(channel, &size, sizeof size, cancellable))
        return FALSE;
    g_autofree void *buffer = g_malloc(size);
    if (!read_exactly(channel, buffer, size, cancellable))
        return FALSE;
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&buffer), size);
    g_autoptr(GVariant) message =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE("(sv)"), bytes, TRUE));
    g_variant_get(message, "(sv)", kind, payload);
    return TRUE;
}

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
    g_subprocess_launcher_take_fd(launcher, ends[1], CHANNEL_FD);
    g_autofree char *path = find_program(worker->program);
    g_autoptr(GError) cause = NULL;
    if (open_channel(&worker->channel, ends[0], &cause))
        worker->process = g_subprocess_launcher_spawn(launcher, &cause, path, NULL);
    if (cause) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_WORKER, cause->message);
        stop_locked(worker);
    }
    return worker->process != NULL;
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
        !check_time(worker, deadline, error) || (!worker->process && !start_locked(worker, error)))
        return NULL;
    deadline = MIN(deadline, ss_time_limit_end(limit));
    SsChannel *channel = &worker->channel;
    gboolean alive = limit_waits(channel, deadline) && send_message(channel, request, question, cancellable);
    while (alive) {
        g_autofree char *kind = NULL;
        g_autoptr(GVariant) reply = NULL;
        alive = limit_waits(channel, deadline) && receive_message(channel, &kind, &reply, cancellable);
        if (alive && g_str_equal(kind, ANSWER))
            return g_steal_pointer(&reply);
        if (alive && g_str_equal(kind, FAILURE)) {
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

void ss_channel_report_progress(SsChannel *channel, const char *kind, GVariant *payload)
{
    send_message(channel, kind, payload, NULL);
}

/* However the client ends, its end of the channel closes. PR_SET_PDEATHSIG would not do: it fires when the
 * thread that started this process ends, and workers outlive such threads. */
static void *exit_with_client(G_GNUC_UNUSED void *data)
{
    struct pollfd channel = {.fd = CHANNEL_FD, .events = POLLRDHUP};
    TEMP_FAILURE_RETRY(poll(&channel, 1, -1));
    _exit(0);
}

int ss_worker_serve(SsRequestHandler handler)
{
    SsChannel channel = {NULL};
    if (!open_channel(&channel, CHANNEL_FD, NULL)) {
        g_printerr("%s\n", _("This program is started by Stridescope, not by hand."));
        return 2;
    }
    /* Crashes are expected and reported; a core file of MLIR would only delay the report. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    g_thread_unref(g_thread_new("client-watch", exit_with_client, NULL));
    for (;;) {
        g_autofree char *request = NULL;
        g_autoptr(GVariant) payload = NULL;
        g_autoptr(GError) error = NULL;
        if (!receive_message(&channel, &request, &payload, NULL))
            break;
        GVariant *answer = handler(&channel, request, payload, &error);
        if (answer) {
            send_message(&channel, ANSWER, answer, NULL);
        } else {
            g_autofree char *message = g_utf8_make_valid(error->message, -1);
            send_message(&channel, FAILURE, g_variant_new("(is)", error->code, message), NULL);
        }
    }
    g_object_unref(channel.stream);
    return 0;
}
