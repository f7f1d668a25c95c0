#include "engine/server/answer-check.h"

#include <locale.h>

#include "base/error.h"
#include "engine/interpreter/check.h"
#include "engine/passes/run.h"
#include "model/schemas.h"

static const SsMoment AS_READ = {0, SS_STEP_END};

static void decode_question(GVariant *payload, SsArena *arena, SsJob *job, const SsSchema *schema,
                            void *request)
{
    g_autoptr(GVariant) encoded_job = NULL;
    g_autoptr(GVariant) encoded_request = NULL;
    g_variant_get(payload, "(vv)", &encoded_job, &encoded_request);
    ss_decode(&ss_job_schema, encoded_job, arena, job);
    ss_decode(schema, encoded_request, arena, request);
}

/* The premises live in `arena`, and must not outlive `run`. */
static gboolean read_premises(const SsRun *run, SsArena *arena, SsPremises *premises, GError **error)
{
    SsStrings assumptions = run->job->assumptions;
    SsAnalysis *analysis =
        assumptions.length ? ss_analyze(run->module, assumptions, NULL, NULL, error) : NULL;
    if (analysis)
        *premises =
            ss_premises_read(ss_arena_adopt(arena, analysis, (GDestroyNotify)ss_analysis_free), assumptions);
    return analysis || !assumptions.length;
}

static GVariant *encode_bad_input(const SsRun *run, SsCheckInput input)
{
    SsOutcome outcome = {
        .error = run->trace->errors.items[0], .error_input = input, .status = SS_CHECK_NOT_CHECKED};
    return ss_encode(&ss_outcome_schema, &outcome);
}

/* An outlined access is held against a copy of its tile through plain pointers. So is `after_text`, if given.
 */
static GVariant *check_access(const SsJob *job, const SsCheckRequest *request, GError **error)
{
    g_autoptr(SsRun) outlined =
        ss_run(job, request->after_text ? AS_READ : request->moment, NULL, NULL, error);
    if (!outlined || outlined->trace->errors.length)
        return outlined ? encode_bad_input(outlined, SS_IN_BEFORE) : NULL;
    SsJob reference = {.path = job->path, .text = ss_outline_reference(outlined->arena, outlined->outline)};
    SsJob given = {
        .path = job->path, .text = request->after_text, .lines_before = request->after_lines_before};
    g_autoptr(SsRun) before = ss_run(&reference, AS_READ, NULL, NULL, error);
    if (!before || before->trace->errors.length)
        return before ? encode_bad_input(before, SS_IN_BEFORE) : NULL;
    g_autoptr(SsRun) other = given.text ? ss_run(&given, AS_READ, NULL, NULL, error) : NULL;
    const SsRun *after = given.text ? other : outlined;
    if (!after || after->trace->errors.length)
        return after ? encode_bad_input(after, SS_IN_AFTER) : NULL;
    SsCheckOptions options = {.launch_text = request->launch_text, .is_rewrite = TRUE, .seed = request->seed};
    if (!options.launch_text)
        options.launch_text = ss_outline_launches(outlined->arena, outlined->outline);
    g_autoptr(SsOutcome) outcome = ss_check_modules(before->module, after->module, &options);
    return ss_encode(&ss_outcome_schema, outcome);
}

static GVariant *check(const SsJob *job, const SsCheckRequest *request, GError **error)
{
    g_autoptr(SsRun) before = ss_run(job, AS_READ, NULL, NULL, error);
    if (!before || before->trace->errors.length)
        return before ? encode_bad_input(before, SS_IN_BEFORE) : NULL;
    SsJob second = *job;
    if (request->after_text) {
        second.text = request->after_text;
        second.lines_before = request->after_lines_before;
    }
    g_autoptr(SsRun) after =
        ss_run(&second, request->after_text ? AS_READ : request->moment, NULL, NULL, error);
    if (!after || after->trace->errors.length)
        return after ? encode_bad_input(after, SS_IN_AFTER) : NULL;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsCheckOptions options = {.launch_text = request->launch_text,
                              .is_rewrite = !request->after_text,
                              .most_programs = request->most_programs,
                              .seed = request->seed};
    if (!read_premises(before, arena, &options.premises, error))
        return NULL;
    g_autoptr(SsOutcome) outcome = ss_check_modules(before->module, after->module, &options);
    return ss_encode(&ss_outcome_schema, outcome);
}

GVariant *ss_answer_check(G_GNUC_UNUSED SsChannel *channel, GVariant *payload, SsArena *arena, GError **error)
{
    SsJob job = {0};
    SsCheckRequest request;
    decode_question(payload, arena, &job, &ss_check_request_schema, &request);
    g_autofree char *language = g_strdup(setlocale(LC_MESSAGES, NULL));
    setlocale(LC_MESSAGES, request.is_untranslated ? "C" : language);
    GVariant *answer = (job.access ? check_access : check)(&job, &request, error);
    setlocale(LC_MESSAGES, language);
    return answer;
}

static gboolean is_numbered(const SsModule *module)
{
    SS_EACH (op, module->ops)
        if (*op && (*op)->access)
            return TRUE;
    return FALSE;
}

/* The kernel before any rewrite, with its calls inlined as they are where its accesses are numbered. */
static SsRun *run_to_numbering(const SsJob *job, GError **error)
{
    g_autoptr(SsRun) run = ss_run(job, AS_READ, NULL, NULL, error);
    if (!run || run->trace->errors.length || is_numbered(run->module))
        return g_steal_pointer(&run);
    guint step = 0;
    while (step < run->plan.length && !g_str_equal(run->plan.items[step].name, "analyze"))
        step++;
    return ss_run(job, (SsMoment){step, SS_STEP_END}, NULL, NULL, error);
}

GVariant *ss_answer_probe(G_GNUC_UNUSED SsChannel *channel, GVariant *payload, SsArena *request_arena,
                          GError **error)
{
    SsJob job = {0};
    SsProbeRequest request;
    decode_question(payload, request_arena, &job, &ss_probe_request_schema, &request);
    g_autoptr(SsRun) run = run_to_numbering(&job, error);
    if (run && run->trace->errors.length)
        g_set_error_literal(error, SS_ERROR, SS_ERROR_INPUT, run->trace->errors.items->message);
    g_autoptr(SsArena) arena = ss_arena_new();
    SsPremises premises = {0};
    if (!run || run->trace->errors.length || !read_premises(run, arena, &premises, error))
        return NULL;
    g_autoptr(SsProbe) probe = ss_probe_module(run->module, premises, &request, error);
    return probe ? ss_encode(&ss_probe_schema, probe) : NULL;
}
