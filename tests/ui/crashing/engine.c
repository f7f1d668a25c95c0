/* Stands in for the engine: passes each question on to the real one, and dies as the step "raise" starts.
 * With HANG set, it hangs there instead. */
#include <stdlib.h>
#include <unistd.h>

#include "base/channel.h"
#include "client/client.h"

static SsWorker *engine;

static void relay_progress(const char *kind, GVariant *step, void *channel)
{
    ss_channel_send(channel, kind, step, NULL);
    if (!g_str_equal(g_variant_get_string(step, NULL), "raise"))
        return;
    while (g_getenv("HANG"))
        pause();
    abort();
}

static GVariant *relay(SsChannel *channel, const char *request, GVariant *payload,
                       G_GNUC_UNUSED SsArena *arena, GError **error)
{
    g_autoptr(GVariant) answer =
        ss_worker_call(engine, request, payload, relay_progress, channel, NULL, error);
    g_autoptr(GBytes) bytes = answer ? g_variant_get_data_as_bytes(answer) : NULL;
    return answer ? g_variant_new_from_bytes(g_variant_get_type(answer), bytes, TRUE) : NULL;
}

int main(void)
{
    g_setenv("STRIDESCOPE_WORKER_DIR", WORKER_DIR, TRUE);
    engine = ss_engine_new();
    return ss_channel_serve(relay);
}
