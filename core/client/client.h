/* Questions for the engine process. Each call blocks, so the window makes them on a thread.
 * The engine keeps nothing that a question needs: after a crash the next one simply works. */
#pragma once

#include "client/worker.h"
#include "model/block-cut.h"
#include "model/snapshot.h"

SsWorker *ss_engine_new(void);

/* The message of the first SS_ERROR_WORKER from an engine in this process, even if a caller made do without
 * the answer; or NULL. */
const char *ss_engine_first_loss(void);

/* Called on the asking thread as each step starts. */
typedef void (*SsStepFunc)(const char *step_name, void *data);

/* Runs the job's passes. Malformed input gives a trace with `errors`. A crash in a pass gives the steps
 * before it and a failure remark. Fails with SS_ERROR_USAGE, SS_ERROR_WORKER or G_IO_ERROR_CANCELLED. */
SsTrace *ss_engine_trace(SsWorker *engine, const SsJob *job, SsStepFunc on_step, void *data,
                         GCancellable *cancellable, GError **error);

/* Replays the job up to `moment`. Malformed input fails with SS_ERROR_INPUT. */
SsSnapshot *ss_engine_snapshot(SsWorker *engine, const SsJob *job, SsMoment moment, GCancellable *cancellable,
                               GError **error);

/* The module's text at `moment`. */
char *ss_engine_print(SsWorker *engine, const SsJob *job, SsMoment moment, SsPrintFlags flags,
                      GCancellable *cancellable, GError **error);

/* Takes each of these accesses to XeVM, as a kernel of its own. There is a cut for each, in `arena`; if the
 * engine fails, it says why. */
SsBlockCuts ss_engine_cuts(SsWorker *engine, const SsJob *job, SsStrings ids, SsArena *arena,
                           GCancellable *cancellable);

/* MLIR bytecode as text. Fails with SS_ERROR_INPUT if MLIR cannot read it. */
char *ss_engine_disassemble(SsWorker *engine, GBytes *bytecode, GCancellable *cancellable, GError **error);

/* For a trace whose failed step is one of MLIR's passes: the IR before it, under the mlir-opt command that
 * runs it. Fails with SS_ERROR_USAGE for any other trace. */
char *ss_engine_reproducer(SsWorker *engine, const SsJob *job, const SsTrace *trace,
                           GCancellable *cancellable, GError **error);
