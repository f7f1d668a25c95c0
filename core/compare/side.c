#include "compare/side.h"

#include "base/error.h"
#include "model/timeline.h"

static SsStrings accepted_assumptions(SsJob job, SsArena *arena, SsWorker *engine, GCancellable *cancellable)
{
    SsStrings offered = job.assumptions;
    job.assumptions = (SsStrings){0};
    SS_EACH (assumption, offered) {
        SS_APPEND(arena, job.assumptions, *assumption);
        g_autoptr(GError) error = NULL;
        G_GNUC_UNUSED g_autoptr(SsTrace) trial =
            ss_engine_trace(engine, &job, NULL, NULL, cancellable, &error);
        if (g_error_matches(error, SS_ERROR, SS_ERROR_USAGE))
            job.assumptions.length--;
    }
    return job.assumptions;
}

gboolean ss_side_load(SsSide *side, SsArena *arena, SsWorker *engine, GCancellable *cancellable,
                      GError **error)
{
    side->trace = ss_engine_trace(engine, &side->job, NULL, NULL, cancellable, NULL);
    if (!side->trace) {
        side->job.assumptions = accepted_assumptions(side->job, arena, engine, cancellable);
        side->trace = ss_engine_trace(engine, &side->job, NULL, NULL, cancellable, error);
    }
    if (!side->trace)
        return FALSE;
    ss_arena_adopt(arena, side->trace, (GDestroyNotify)ss_trace_unref);
    if (side->trace->errors.length)
        return TRUE;
    side->snapshot =
        ss_engine_snapshot(engine, &side->job, ss_timeline_opening(side->trace), cancellable, error);
    return side->snapshot && ss_arena_adopt(arena, side->snapshot, (GDestroyNotify)ss_snapshot_unref);
}
