#include "engine/server/server.h"

#include "base/error.h"
#include "engine/ir/bytecode.h"
#include "engine/ir/printer.h"
#include "engine/passes/outline.h"
#include "engine/server/answer-check.h"
#include "engine/server/take-snapshot.h"
#include "model/catalogue.h"
#include "model/schemas.h"

typedef struct {
    SsJob job;
    SsMoment moment;
    guint flags;
} Question;

static void report_step(const char *name, void *channel)
{
    ss_channel_send(channel, "step", g_variant_new_string(name), NULL);
}

/* The run lives in `arena`, so the answer need not wait until it is freed. */
static SsRun *run_question(SsChannel *channel, GVariant *payload, SsArena *arena, Question *question,
                           GError **error)
{
    g_autoptr(GVariant) job = NULL;
    g_autoptr(GVariant) moment = NULL;
    g_variant_get(payload, "(vvu)", &job, &moment, &question->flags);
    ss_decode(&ss_job_schema, job, arena, &question->job);
    ss_decode(&ss_moment_schema, moment, arena, &question->moment);
    /* A log has thousands of dumps to skim, and nobody watches their steps. */
    SsStepObserver observer = question->job.skims ? NULL : report_step;
    SsRun *run = ss_run(&question->job, question->moment, observer, channel, error);
    return run ? ss_arena_adopt(arena, run, (GDestroyNotify)ss_run_free) : NULL;
}

static gboolean has_module(const SsRun *run, GError **error)
{
    if (run && run->trace->errors.length) {
        const SsDiagnostic *fault = run->trace->errors.items;
        g_set_error(error, SS_ERROR, SS_ERROR_INPUT, "%s:%u:%u: %s", run->job->path, fault->line,
                    fault->column, fault->message);
    }
    return run && !run->trace->errors.length;
}

/* A pass of MLIR's that misuses memory can succeed in a trace and fail in its replay. The IR from before it
 * must not pass for the IR that was asked for. */
static gboolean has_reached_moment(const SsRun *run, GError **error)
{
    if (!run->has_failed)
        return TRUE;
    g_autofree char *message = ss_remark_message(ss_trace_failure(run->trace), SS_TRANSLATED);
    g_set_error_literal(error, SS_ERROR, SS_ERROR_UNREACHED, message);
    return FALSE;
}

static GVariant *answer_trace(SsChannel *channel, GVariant *payload, SsArena *arena, GError **error)
{
    Question question = {0};
    const SsRun *run = run_question(channel, payload, arena, &question, error);
    return run ? ss_encode(&ss_trace_schema, run->trace) : NULL;
}

static GVariant *answer_snapshot(SsChannel *channel, GVariant *payload, SsArena *arena, GError **error)
{
    Question question = {.job.is_for_snapshot = TRUE};
    const SsRun *run = run_question(channel, payload, arena, &question, error);
    return has_module(run, error) ? ss_encode_snapshot(run) : NULL;
}

static GVariant *answer_print(SsChannel *channel, GVariant *payload, SsArena *arena, GError **error)
{
    Question question = {0};
    const SsRun *run = run_question(channel, payload, arena, &question, error);
    if (!has_module(run, error) || !has_reached_moment(run, error))
        return NULL;
    SsPrintOptions options = {.with_locations = (question.flags & SS_PRINT_LOCATIONS) != 0,
                              .generic = (question.flags & SS_PRINT_GENERIC) != 0,
                              .triton = question.job.triton};
    g_autofree char *subject = ss_outline_comment(run);
    g_autofree char *premises = ss_run_premises(run);
    g_autofree char *module = ss_module_print(run->module, options, NULL);
    g_autofree char *text = g_strconcat(subject, premises, module, NULL);
    return g_variant_new_bytestring(text);
}

static GVariant *answer_cuts(G_GNUC_UNUSED SsChannel *channel, GVariant *payload, SsArena *arena,
                             GError **error)
{
    g_autoptr(GVariant) encoded = NULL;
    g_autofree const char **ids = NULL;
    g_variant_get(payload, "(v^a&ay)", &encoded, &ids);
    SsJob job = {0};
    ss_decode(&ss_job_schema, encoded, arena, &job);
    g_autoptr(SsRun) run = ss_run_to_verdicts(&job, error);
    if (!has_module(run, error))
        return NULL;
    SsBlockCuts cuts = ss_cut_accesses(arena, run, (SsStrings){ids, g_strv_length((char **)ids)});
    return ss_encode(&ss_block_cuts_schema, &cuts);
}

static GVariant *answer_disassemble(G_GNUC_UNUSED SsChannel *channel, GVariant *payload,
                                    G_GNUC_UNUSED SsArena *arena, GError **error)
{
    g_autofree char *text =
        ss_bytecode_to_text(g_variant_get_data(payload), g_variant_get_size(payload), error);
    return text ? g_variant_new_bytestring(text) : NULL;
}

static const struct {
    const char *name;
    GVariant *(*answer)(SsChannel *channel, GVariant *payload, SsArena *arena, GError **error);
} REQUESTS[] = {
    {"trace", answer_trace},    {"snapshot", answer_snapshot},
    {"print", answer_print},    {"disassemble", answer_disassemble},
    {"check", ss_answer_check}, {"probe", ss_answer_probe},
    {"cuts", answer_cuts},
};

GVariant *ss_engine_answer(SsChannel *channel, const char *request, GVariant *payload, SsArena *arena,
                           GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(REQUESTS); i++)
        if (g_str_equal(REQUESTS[i].name, request))
            return REQUESTS[i].answer(channel, payload, arena, error);
    g_set_error(error, SS_ERROR, SS_ERROR_WORKER, "the engine has no request '%s'", request);
    return NULL;
}
