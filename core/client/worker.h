/* A child process that answers requests and can be killed. MLIR and Graphviz each run in one, since both can
 * crash or hang on plausible input and neither can be cancelled. */
#pragma once

#include <gio/gio.h>

typedef struct SsWorker SsWorker;

/* `program` is looked for in $STRIDESCOPE_WORKER_DIR, beside the running program, then where it is installed.
 * The process starts with the first request, and again after it has died. */
SsWorker *ss_worker_new(const char *program);
void ss_worker_free(SsWorker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsWorker, ss_worker_free)

/* Lets the process load while its first request is being prepared. */
void ss_worker_start(SsWorker *worker);
/* Lets it end while its last answer is being used. Another request starts another. */
void ss_worker_dismiss(SsWorker *worker);

typedef void (*SsProgressFunc)(const char *kind, GVariant *payload, void *data);

/* Blocks until the answer comes, calling `progress` (which may be NULL) for each message before it. Threads
 * may share a worker: they take turns. Sinks `payload`. Cancelling kills the process, and so does the
 * time limit. Fails with the handler's own SS_ERROR, SS_ERROR_WORKER or G_IO_ERROR_CANCELLED. */
GVariant *ss_worker_call(SsWorker *worker, const char *request, GVariant *payload, SsProgressFunc progress,
                         void *data, GCancellable *cancellable, GError **error);
/* Likewise, but time also runs out at `deadline`, a moment of g_get_monotonic_time(). */
GVariant *ss_worker_call_until(SsWorker *worker, gint64 deadline, const char *request, GVariant *payload,
                               SsProgressFunc progress, void *data, GCancellable *cancellable,
                               GError **error);
