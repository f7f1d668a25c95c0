#include "client/check-client.h"

#include "model/schemas.h"

static GVariant *ask(SsWorker *engine, const char *name, const SsJob *job, GVariant *request,
                     GCancellable *cancellable, GError **error)
{
    return ss_worker_call(engine, name, g_variant_new("(vv)", ss_encode(&ss_job_schema, job), request), NULL,
                          NULL, cancellable, error);
}

SsOutcome *ss_engine_check(SsWorker *engine, const SsJob *job, const SsCheckRequest *request,
                           GCancellable *cancellable, GError **error)
{
    g_autoptr(GVariant) answer =
        ask(engine, "check", job, ss_encode(&ss_check_request_schema, request), cancellable, error);
    if (!answer)
        return NULL;
    SsOutcome *outcome = ss_outcome_new();
    ss_decode(&ss_outcome_schema, answer, outcome->arena, outcome);
    return outcome;
}

SsProbe *ss_engine_probe(SsWorker *engine, const SsJob *job, const SsProbeRequest *request,
                         GCancellable *cancellable, GError **error)
{
    g_autoptr(GVariant) answer =
        ask(engine, "probe", job, ss_encode(&ss_probe_request_schema, request), cancellable, error);
    if (!answer)
        return NULL;
    SsProbe *probe = ss_probe_new();
    ss_decode(&ss_probe_schema, answer, probe->arena, probe);
    return probe;
}
