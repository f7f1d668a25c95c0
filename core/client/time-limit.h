/* $STRIDESCOPE_TIME_LIMIT. Moments are those of g_get_monotonic_time(). */
#pragma once

#include <glib.h>

#define SS_NEVER G_MAXINT64

typedef struct {
    guint seconds;      /* 0 for no limit */
    gboolean is_chosen; /* not just the default */
} SsTimeLimit;

/* Fails with SS_ERROR_USAGE. */
gboolean ss_time_limit_read(SsTimeLimit *limit, GError **error);
/* When the limit runs out, if it starts now. */
gint64 ss_time_limit_end(SsTimeLimit limit);

/* The moment after which this process traces no more modules. It is SS_NEVER until it is set, which must be
 * while no other thread asks. */
void ss_set_tracing_deadline(gint64 deadline);
gint64 ss_tracing_deadline(void);
