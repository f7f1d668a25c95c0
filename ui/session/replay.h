/* One input taken through the passes with one set of options, and the snapshots made of it so far. */
#pragma once

#include "client/client.h"

typedef struct {
    SsArena *arena;
    SsJob job;
    SsTrace *trace;           /* NULL until it has been made */
    SsSnapshot *stage_before; /* the compiler's previous dump, with the ids of this run; or NULL */
    GMutex lock;
    GQueue recent; /* snapshots, the last used first */
} SsReplay;

/* Whether the target has the stages from XeGPU on, and a compiler whose choices depend on the warps. */
static inline gboolean ss_job_is_for_intel(const SsJob *job)
{
    return job->target != SS_TARGET_HOPPER;
}

/* How far the window takes a job. */
static inline SsStage ss_last_stage(const SsJob *job)
{
    return ss_job_is_for_intel(job) ? MAX(job->stage, SS_STAGE_XEGPU) : SS_STAGE_DESCRIPTORS;
}

/* Reference counted. Copies `job`. */
SsReplay *ss_replay_new(const SsJob *job);
SsReplay *ss_replay_ref(SsReplay *run);
void ss_replay_unref(SsReplay *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsReplay, ss_replay_unref)
/* Takes a reference that ends with `arena`. */
SsReplay *ss_replay_keep(SsArena *arena, SsReplay *run);

/* Blocks unless the snapshot was asked for lately. */
SsSnapshot *ss_replay_snapshot(SsReplay *run, SsWorker *engine, SsMoment moment, GCancellable *cancellable,
                               GError **error);

/* The snapshots that showing one moment takes. */
typedef struct {
    SsMoment moment;
    gboolean follows_compiler; /* changes are those since the compiler's previous dump */
    SsSnapshot *now;
    SsSnapshot *previous; /* NULL at the first step */
    SsSnapshot *analyzed; /* with every fact; NULL once the passes have gone past it */
} SsFrame;

gboolean ss_replay_fill_frame(SsReplay *run, SsWorker *engine, SsFrame *frame, GCancellable *cancellable,
                              GError **error);
void ss_frame_clear(SsFrame *frame);
