#include "ui/session/replay.h"

#include "model/schemas.h"
#include "model/timeline.h"

enum { REMEMBERED_SNAPSHOTS = 16 };

typedef struct {
    SsMoment moment;
    SsSnapshot *snapshot;
} Remembered;

static void forget(void *data)
{
    Remembered *remembered = data;
    ss_snapshot_unref(remembered->snapshot);
    g_free(remembered);
}

SsReplay *ss_replay_new(const SsJob *job)
{
    SsReplay *run = g_atomic_rc_box_new0(SsReplay);
    run->arena = ss_arena_new();
    g_mutex_init(&run->lock);
    g_autoptr(GVariant) copy = g_variant_ref_sink(ss_encode(&ss_job_schema, job));
    ss_decode(&ss_job_schema, copy, run->arena, &run->job);
    return run;
}

SsReplay *ss_replay_ref(SsReplay *run)
{
    return g_atomic_rc_box_acquire(run);
}

static void clear_run(void *data)
{
    SsReplay *run = data;
    g_queue_clear_full(&run->recent, forget);
    g_mutex_clear(&run->lock);
    g_clear_pointer(&run->trace, ss_trace_unref);
    g_clear_pointer(&run->stage_before, ss_snapshot_unref);
    ss_arena_free(run->arena);
}

void ss_replay_unref(SsReplay *run)
{
    g_atomic_rc_box_release_full(run, clear_run);
}

SsReplay *ss_replay_keep(SsArena *arena, SsReplay *run)
{
    return ss_arena_adopt(arena, ss_replay_ref(run), (GDestroyNotify)ss_replay_unref);
}

SsSnapshot *ss_replay_snapshot(SsReplay *run, SsWorker *engine, SsMoment moment, GCancellable *cancellable,
                               GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    for (GList *link = run->recent.head; link; link = link->next) {
        const Remembered *remembered = link->data;
        if (ss_moment_compare(remembered->moment, moment) == 0) {
            g_queue_unlink(&run->recent, link);
            g_queue_push_head_link(&run->recent, link);
            return ss_snapshot_ref(remembered->snapshot);
        }
    }
    SsSnapshot *snapshot = ss_engine_snapshot(engine, &run->job, moment, cancellable, error);
    if (!snapshot)
        return NULL;
    g_queue_push_head(&run->recent,
                      g_memdup2(&(Remembered){moment, ss_snapshot_ref(snapshot)}, sizeof(Remembered)));
    if (run->recent.length > REMEMBERED_SNAPSHOTS)
        forget(g_queue_pop_tail(&run->recent));
    return snapshot;
}

gboolean ss_replay_fill_frame(SsReplay *run, SsWorker *engine, SsFrame *frame, GCancellable *cancellable,
                              GError **error)
{
    SsMoment analyzed = ss_timeline_opening(run->trace);
    if (frame->follows_compiler) {
        frame->previous = run->stage_before ? ss_snapshot_ref(run->stage_before) : NULL;
    } else if (frame->moment.step > 0 || frame->moment.event != SS_STEP_END) {
        frame->previous =
            ss_replay_snapshot(run, engine, ss_moment_before(frame->moment), cancellable, error);
        if (!frame->previous)
            return FALSE;
    }
    frame->now = ss_replay_snapshot(run, engine, frame->moment, cancellable, error);
    if (!frame->now || ss_moment_compare(frame->moment, analyzed) >= 0)
        return frame->now != NULL;
    frame->analyzed = ss_replay_snapshot(run, engine, analyzed, cancellable, error);
    return frame->analyzed != NULL;
}

void ss_frame_clear(SsFrame *frame)
{
    g_clear_pointer(&frame->now, ss_snapshot_unref);
    g_clear_pointer(&frame->previous, ss_snapshot_unref);
    g_clear_pointer(&frame->analyzed, ss_snapshot_unref);
}
