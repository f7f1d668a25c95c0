#include "base/channel.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

gboolean ss_channel_open(SsChannel *channel, int fd, GError **error)
{
    g_autoptr(GSocket) socket = g_socket_new_from_fd(fd, error);
    if (socket)
        channel->stream = g_object_new(G_TYPE_SOCKET_CONNECTION, "socket", socket, NULL);
    return socket != NULL;
}

/* A message is its size, then a GVariant of its kind and its payload. */
gboolean ss_channel_send(SsChannel *channel, const char *kind, GVariant *payload, GCancellable *cancellable)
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

gboolean ss_channel_receive(SsChannel *channel, char **kind, GVariant **payload, GCancellable *cancellable)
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

/* However the client ends, its end of the channel closes. PR_SET_PDEATHSIG would not do: it fires when the
 * thread that started this process ends, and workers outlive such threads. */
static void *exit_with_client(G_GNUC_UNUSED void *data)
{
    struct pollfd channel = {.fd = SS_CHANNEL_FD, .events = POLLRDHUP};
    TEMP_FAILURE_RETRY(poll(&channel, 1, -1));
    _exit(0);
}

int ss_channel_serve(SsRequestHandler handler)
{
    SsChannel channel = {NULL};
    if (!ss_channel_open(&channel, SS_CHANNEL_FD, NULL)) {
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
        if (!ss_channel_receive(&channel, &request, &payload, NULL))
            break;
        g_autoptr(SsArena) arena = ss_arena_new();
        GVariant *answer = handler(&channel, request, payload, arena, &error);
        if (answer) {
            ss_channel_send(&channel, SS_MESSAGE_ANSWER, answer, NULL);
        } else {
            g_autofree char *message = g_utf8_make_valid(error->message, -1);
            ss_channel_send(&channel, SS_MESSAGE_FAILURE, g_variant_new("(is)", error->code, message), NULL);
        }
    }
    g_object_unref(channel.stream);
    return 0;
}
