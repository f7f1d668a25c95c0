/* Questions for the engine's interpreter. Each call blocks, so the window makes them on a thread. */
#pragma once

#include "client/worker.h"
#include "model/outcome.h"

/* Runs each kernel of the job before and after its passes, or against `request->after_text`. Malformed input
 * gives an outcome with an `error`. Fails with SS_ERROR_USAGE, SS_ERROR_UNREACHED, SS_ERROR_WORKER or
 * G_IO_ERROR_CANCELLED. */
SsOutcome *ss_engine_check(SsWorker *engine, const SsJob *job, const SsCheckRequest *request,
                           GCancellable *cancellable, GError **error);

/* Runs one program of the kernel as it was read, and gives the lanes of one access. Fails like
 * ss_engine_check(), with SS_ERROR_USAGE for an unknown access or argument, or a value that is no number. */
SsProbe *ss_engine_probe(SsWorker *engine, const SsJob *job, const SsProbeRequest *request,
                         GCancellable *cancellable, GError **error);
