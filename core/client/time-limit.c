#include "client/time-limit.h"

#include <glib/gi18n.h>

#include "base/error.h"

/* A socket counts its timeout in milliseconds, in an int. */
enum { DEFAULT_SECONDS = 60, MOST_SECONDS = 1000000 };

static gint64 tracing_deadline = SS_NEVER;

gboolean ss_time_limit_read(SsTimeLimit *limit, GError **error)
{
    const char *text = g_getenv("STRIDESCOPE_TIME_LIMIT");
    gboolean is_chosen = text && *text;
    guint64 seconds = DEFAULT_SECONDS;
    if (is_chosen && !g_ascii_string_to_unsigned(text, 10, 0, MOST_SECONDS, &seconds, NULL)) {
        g_autofree char *shown = g_utf8_make_valid(text, -1);
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE,
                    _("STRIDESCOPE_TIME_LIMIT takes whole seconds up to %d, or 0 for no limit, not '%s'"),
                    MOST_SECONDS, shown);
        return FALSE;
    }
    *limit = (SsTimeLimit){seconds, is_chosen};
    return TRUE;
}

gint64 ss_time_limit_end(SsTimeLimit limit)
{
    return limit.seconds ? g_get_monotonic_time() + limit.seconds * G_TIME_SPAN_SECOND : SS_NEVER;
}

void ss_set_tracing_deadline(gint64 deadline)
{
    tracing_deadline = deadline;
}

gint64 ss_tracing_deadline(void)
{
    return tracing_deadline;
}
