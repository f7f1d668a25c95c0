#include "client/client.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "client/time-limit.h"
#include "model/catalogue.h"
#include "model/schemas.h"

SsWorker *ss_engine_new(void)
{
    return ss_worker_new("stridescope-engine");
}

static GVariant *question(const SsJob *job, SsMoment moment, guint flags)
{
    return g_variant_new("(vvu)", ss_encode(&ss_job_schema, job), ss_encode(&ss_moment_schema, &moment),
                         flags);
}

typedef struct {
    SsStepFunc on_step;
    void *data;
    guint steps_started;
    char *step_name;
} Progress;

static void note_step(G_GNUC_UNUSED const char *kind, GVariant *payload, void *data)
{
    Progress *progress = data;
    progress->steps_started++;
    g_free(progress->step_name);
    progress->step_name = g_variant_dup_string(payload, NULL);
    if (progress->on_step)
        progress->on_step(progress->step_name, progress->data);
}

static char *first_loss;

/* `progress` is for a module's first run, and NULL for those that repeat it, which the deadline spares. */
static GVariant *ask(SsWorker *engine, const char *request, GVariant *payload, Progress *progress,
                     GCancellable *cancellable, GError **error)
{
    GError *failure = NULL;
    GVariant *answer =
        ss_worker_call_until(engine, progress ? ss_tracing_deadline() : SS_NEVER, request, payload,
                             progress ? note_step : NULL, progress, cancellable, &failure);
    if (g_error_matches(failure, SS_ERROR, SS_ERROR_WORKER) && g_once_init_enter(&first_loss))
        g_once_init_leave(&first_loss, g_strdup(failure->message));
    if (failure)
        g_propagate_error(error, failure);
    return answer;
}

const char *ss_engine_first_loss(void)
{
    return g_atomic_pointer_get(&first_loss);
}

static SsTrace *decode_trace(GVariant *answer)
{
    SsTrace *trace = ss_trace_new();
    ss_decode(&ss_trace_schema, answer, trace->arena, trace);
    return trace;
}

/* The engine is deterministic, so the steps before a crash are had by running them again. */
static SsTrace *trace_until_crash(SsWorker *engine, const SsJob *job, const Progress *progress,
                                  const GError *crash, GCancellable *cancellable, GError **error)
{
    guint failed_step = progress->steps_started - 1;
    g_autoptr(GVariant) answer =
        ask(engine, "trace", question(job, (SsMoment){failed_step - 1, SS_STEP_END}, 0), NULL, cancellable,
            error);
    if (!answer)
        return NULL;
    SsTrace *trace = decode_trace(answer);
    SsRemark *remark = SS_PUSH(trace->arena, trace->remarks);
    *remark = (SsRemark){.code = SS_CODE_STEP_FAILED, .kind = SS_REMARK_FAILURE, .step = failed_step};
    SS_APPEND(trace->arena, remark->arguments,
              ((SsRemarkArgument){"step", ss_verbatim(ss_arena_strdup(trace->arena, progress->step_name))}));
    SS_APPEND(trace->arena, remark->arguments,
              ((SsRemarkArgument){"reason", ss_verbatim(ss_arena_strdup(trace->arena, crash->message))}));
    if (trace->next_pipeline)
        SS_APPEND(trace->arena, remark->arguments,
                  ((SsRemarkArgument){"pipeline", ss_verbatim(trace->next_pipeline)}));
    return trace;
}

SsTrace *ss_engine_trace(SsWorker *engine, const SsJob *job, SsStepFunc on_step, void *data,
                         GCancellable *cancellable, GError **error)
{
    Progress progress = {on_step, data, 0, NULL};
    g_autoptr(GError) failure = NULL;
    g_autoptr(GVariant) answer =
        ask(engine, "trace", question(job, SS_LAST_MOMENT, 0), &progress, cancellable, &failure);
    SsTrace *trace = NULL;
    if (!failure)
        trace = decode_trace(answer);
    else if (g_error_matches(failure, SS_ERROR, SS_ERROR_WORKER) && progress.steps_started > 1)
        trace = trace_until_crash(engine, job, &progress, failure, cancellable, error);
    else
        g_propagate_error(error, g_steal_pointer(&failure));
    g_free(progress.step_name);
    return trace;
}

SsSnapshot *ss_engine_snapshot(SsWorker *engine, const SsJob *job, SsMoment moment, GCancellable *cancellable,
                               GError **error)
{
    g_autoptr(GVariant) answer = ask(engine, "snapshot", question(job, moment, 0), NULL, cancellable, error);
    if (!answer)
        return NULL;
    SsSnapshot *snapshot = ss_snapshot_new();
    ss_decode(&ss_snapshot_schema, answer, snapshot->arena, snapshot);
    ss_snapshot_index(snapshot);
    return snapshot;
}

char *ss_engine_print(SsWorker *engine, const SsJob *job, SsMoment moment, SsPrintFlags flags,
                      GCancellable *cancellable, GError **error)
{
    g_autoptr(GVariant) answer = ask(engine, "print", question(job, moment, flags), NULL, cancellable, error);
    return answer ? g_variant_dup_bytestring(answer, NULL) : NULL;
}

SsBlockCuts ss_engine_cuts(SsWorker *engine, const SsJob *job, SsStrings ids, SsArena *arena,
                           GCancellable *cancellable)
{
    SsBlockCuts cuts = {0};
    if (!ids.length)
        return cuts;
    g_autoptr(GError) error = NULL;
    GVariant *payload = g_variant_new("(v@aay)", ss_encode(&ss_job_schema, job),
                                      g_variant_new_bytestring_array(ids.items, ids.length));
    g_autoptr(GVariant) answer = ask(engine, "cuts", payload, NULL, cancellable, &error);
    if (answer)
        ss_decode(&ss_block_cuts_schema, answer, arena, &cuts);
    while (error && cuts.length < ids.length)
        SS_APPEND(arena, cuts, (SsBlockCut){.failure = ss_arena_strdup(arena, error->message)});
    return cuts;
}

char *ss_engine_disassemble(SsWorker *engine, GBytes *bytecode, GCancellable *cancellable, GError **error)
{
    g_autoptr(GVariant) answer =
        ask(engine, "disassemble", g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytecode, TRUE), NULL,
            cancellable, error);
    return answer ? g_utf8_make_valid(g_variant_get_bytestring(answer), -1) : NULL;
}

char *ss_engine_reproducer(SsWorker *engine, const SsJob *job, const SsTrace *trace,
                           GCancellable *cancellable, GError **error)
{
    const SsRemark *failure = ss_trace_failure(trace);
    const char *pipeline = failure ? ss_remark_argument(failure, "pipeline") : NULL;
    if (!pipeline) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_USAGE, _("none of MLIR's passes has failed"));
        return NULL;
    }
    g_autofree char *module = ss_engine_print(engine, job, (SsMoment){trace->steps.length - 1, SS_STEP_END},
                                              SS_PRINT_GENERIC, cancellable, error);
    g_autofree char *quoted = g_shell_quote(pipeline);
    return module
               ? g_strdup_printf("// RUN: mlir-opt --allow-unregistered-dialect --pass-pipeline=%s %%s\n%s",
                                 quoted, module)
               : NULL;
}
