/* A job with an `access` runs on that access alone: as a kernel of its own, which opens like a file of XeGPU.
 */
#pragma once

#include "engine/passes/run.h"
#include "model/block-cut.h"

/* The job's module with its accesses decided. Malformed input gives a run whose trace has errors. */
SsRun *ss_run_to_verdicts(const SsJob *job, GError **error);

/* For such a run. Both live in `arena`, and as long as the run. Fails with SS_ERROR_USAGE if there is no such
 * access, and with SS_ERROR_UNREACHED if it has no instruction. */
const SsOutline *ss_outline_access(SsArena *arena, SsRun *run, const char *id, GError **error);
const SsJob *ss_outline_job(SsArena *arena, const SsJob *job, const SsOutline *outline);

/* What the kernel stands for, as comment lines. */
char *ss_outline_comment(const SsRun *outlined);

/* Takes each of these accesses to XeVM. The cuts live in `arena`. */
SsBlockCuts ss_cut_accesses(SsArena *arena, SsRun *run, SsStrings ids);
