#include "edits/judge.h"

#include "base/error.h"
#include "client/check-client.h"
#include "client/client.h"

/* A real launch is far past the interpreter's limit. */
enum { PROGRAMS_OF_A_LAUNCH = 12 };

static const char *launches_of(SsJudge *judge, const SsVersion *version)
{
    const char *path = version->recording->launch_path;
    if (!path || version->is_varied)
        return NULL;
    char *text = g_hash_table_lookup(judge->answers, path);
    if (text || judge->error || !g_file_get_contents(path, &text, NULL, &judge->error))
        return text;
    g_autofree char *raw = text;
    text = ss_arena_adopt(judge->arena, g_utf8_make_valid(raw, -1), g_free);
    g_hash_table_insert(judge->answers, (void *)path, text);
    return text;
}

/* The configurations of an autotuner have the same launches, and often the same IR. */
static const char *key_of(SsJudge *judge, const char *before, const char *after, guint warps,
                          const char *launches)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, launches ? launches : "", -1);
    return ss_arena_printf(judge->arena, "%p %p %u %s", before, after, warps, digest);
}

static SsJob job_for(const SsJudge *judge, const SsVersion *version, const char *text)
{
    return (SsJob){.path = version->recording->function,
                   .text = text,
                   .stage = SS_STAGE_INPUT,
                   .target = judge->options.target,
                   .syntax = judge->options.syntax,
                   .syntax_path = judge->options.syntax_path,
                   .num_warps = judge->options.num_warps,
                   .input_num_warps = version->recording->num_warps};
}

const SsTrace *ss_judge_trace(SsJudge *judge, const SsVersion *version, const char *text)
{
    static const SsTrace NOTHING = {0};
    SsJob job = job_for(judge, version, text);
    job.wants_verdicts = TRUE;
    job.launch_text = launches_of(judge, version);
    job.launch_path = "";
    job.launch_origin = SS_LAUNCH_FILE_FOUND;
    const char *key = key_of(judge, text, NULL, job.input_num_warps, job.launch_text);
    SsTrace *trace = g_hash_table_lookup(judge->answers, key);
    if (trace || judge->error)
        return trace ? trace : &NOTHING;
    trace = ss_engine_trace(judge->engine, &job, NULL, NULL, judge->cancellable, &judge->error);
    if (!trace)
        return &NOTHING;
    g_hash_table_insert(judge->answers, (void *)key, trace);
    return ss_arena_adopt(judge->arena, trace, (GDestroyNotify)ss_trace_unref);
}

typedef struct {
    SsJob job;
    SsCheckRequest request;
    SsOutcome *outcome;
    GError *error;
    SsKernelOutcome answer;
} Check;

/* NULL if there is nothing to check. */
static const char *key_of_check(SsJudge *judge, const SsVersion *version, SsLaunchSource source)
{
    const char *launches = source == SS_RECORDED_LAUNCHES ? launches_of(judge, version) : NULL;
    if (judge->error || version->trial == version->current || (source == SS_RECORDED_LAUNCHES && !launches))
        return NULL;
    return key_of(judge, version->original, version->trial, 0, launches);
}

static void run_check(void *data, void *cancellable)
{
    Check *check = data;
    g_autoptr(SsWorker) engine = ss_engine_new();
    check->outcome = ss_engine_check(engine, &check->job, &check->request, cancellable, &check->error);
}

/* One that crashed or ran out of time costs only its edit. */
static void keep_answer(SsJudge *judge, Check *check)
{
    g_autoptr(GError) error = check->error;
    SsOutcome *outcome = check->outcome;
    if (outcome)
        ss_arena_adopt(judge->arena, outcome, (GDestroyNotify)ss_outcome_unref);
    const char *message = outcome ? outcome->error.message : ss_arena_strdup(judge->arena, error->message);
    check->answer =
        (SsKernelOutcome){.status = SS_CHECK_NOT_CHECKED, .finding.message = message ? message : ""};
    if (outcome && outcome->kernels.length)
        check->answer = outcome->kernels.items[0];
    if (!judge->error)
        g_cancellable_set_error_if_cancelled(judge->cancellable, &judge->error);
}

void ss_judge_run_checks(SsJudge *judge, SsVersions versions, SsLaunchSource source)
{
    SS_LIST(Check *) checks = {0};
    GThreadPool *pool =
        g_thread_pool_new(run_check, judge->cancellable, (int)g_get_num_processors(), FALSE, NULL);
    SS_EACH (version, versions) {
        const char *key = key_of_check(judge, version, source);
        if (!key || g_hash_table_contains(judge->answers, key))
            continue;
        Check *check = SS_NEW(judge->arena, Check);
        check->job = job_for(judge, version, version->original);
        check->request.after_text = version->trial;
        check->request.launch_text = source == SS_RECORDED_LAUNCHES ? launches_of(judge, version) : NULL;
        check->request.most_programs = PROGRAMS_OF_A_LAUNCH;
        g_hash_table_insert(judge->answers, (void *)key, &check->answer);
        SS_APPEND(judge->arena, checks, check);
        g_thread_pool_push(pool, check, NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    SS_EACH (check, checks)
        keep_answer(judge, *check);
}

const SsKernelOutcome *ss_judge_outcome(SsJudge *judge, const SsVersion *version, SsLaunchSource source)
{
    const char *key = key_of_check(judge, version, source);
    return key ? g_hash_table_lookup(judge->answers, key) : NULL;
}

gboolean ss_outcome_exercises(const SsKernelOutcome *outcome, const SsAccess *access)
{
    SS_EACH (note, outcome->notes)
        if (note->is_after && note->place.line == access->place.line)
            return FALSE;
    return outcome->status == SS_CHECK_SAME;
}

gboolean ss_outcome_exercises_original(const SsKernelOutcome *outcome, SsSource source)
{
    SS_EACH (note, outcome->notes)
        if (!note->is_after && ss_sources_equal(note->place.source, source))
            return FALSE;
    return outcome->status == SS_CHECK_SAME;
}

SsGrade ss_access_grade(const SsAccess *access)
{
    if (!access->predicted.is_block)
        return SS_NO_BLOCK_OP;
    return access->predicted.is_slow ? SS_SMALL_BLOCK_OP : SS_FULL_BLOCK_OP;
}

const SsRemark *ss_access_overflow(const SsAccess *access)
{
    SS_EACH (remark, access->remarks)
        if (SS_CODE_IS_ANY(remark->code, SS_CODE_OFFSET_OVERFLOWS, SS_CODE_LAUNCH_OVERFLOWS))
            return remark;
    return NULL;
}

gboolean ss_sources_equal(SsSource a, SsSource b)
{
    return a.line == b.line && a.column == b.column && g_strcmp0(a.file, b.file) == 0;
}

static gboolean are_counterparts(const SsAccess *a, const SsAccess *b)
{
    gboolean are_alike = a->calls.length == b->calls.length && a->direction == b->direction &&
                         (a->form == SS_FORM_SCALAR) == (b->form == SS_FORM_SCALAR);
    for (guint i = 0; are_alike && i < a->calls.length; i++)
        are_alike = ss_sources_equal(a->calls.items[i], b->calls.items[i]);
    return are_alike && ss_sources_equal(a->place.source, b->place.source);
}

const SsAccess *ss_trace_counterpart(const SsTrace *trace, const SsAccess *access)
{
    SS_EACH (other, trace->accesses)
        if (are_counterparts(access, other))
            return other;
    return NULL;
}
