/* Traces the sections of a survey, with an engine for each core. */
#include "input/survey.h"

#include "base/error.h"
#include "client/client.h"
#include "input/launch-file.h"
#include "input/repeats.h"
#include "input/section-text.h"

typedef struct Task Task;
struct Task {
    const SsSurveyFile *file;
    SsSurveySection *result;
    Task *repeat; /* a later dump of the same text, which gets a copy of the trace */
};

typedef struct {
    const SsJob *given;
    gboolean skims_logs;
    SS_LIST(Task *) tasks;
    gboolean *were_taken; /* for each assumption given, whether some kernel has its names */
    GError **refusals;    /* and why the first kernel that lacks them refused it */
    GMutex lock;
    guint started;
    guint done;
    SsSurveyProgress progress;
} Run;

static const Task *next_task(Run *run, gboolean finished_one)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&run->lock);
    if (finished_one && run->progress)
        run->progress(++run->done, run->tasks.length);
    return run->started < run->tasks.length ? run->tasks.items[run->started++] : NULL;
}

/* Which steps a list of passes stands for depends on the stage, so such a job is left as it is. */
static gboolean may_skim(const Run *run, const Task *task)
{
    for (; task; task = task->repeat)
        if (task->result->is_final)
            return FALSE;
    return run->skims_logs && !run->given->passes;
}

static void skim(SsJob *job)
{
    job->stage = SS_STAGE_INPUT;
    job->skims = TRUE;
}

/* With `assumptions` in the place of those that were given. */
static SsTrace *trace_assuming(const Run *run, SsWorker *engine, const Task *task, SsStrings assumptions,
                               GError **error)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsJob given = *run->given;
    given.assumptions = assumptions;
    const SsSurveyFile *file = task->file;
    SsJob options = ss_review_options(file->document->review, &given, arena);
    SsJob job = ss_document_job(file->document, task->result->section, &options, arena);
    SsLaunchFile asked_for = {given.launch_path, given.launch_text, NULL};
    ss_job_use_launch_file(&job, file->document, asked_for.text ? asked_for : file->launches, arena);
    if (asked_for.text)
        job.launch_origin = SS_LAUNCH_FILE_GIVEN;
    if (may_skim(run, task))
        skim(&job);
    return ss_engine_trace(engine, &job, NULL, NULL, NULL, error);
}

static gboolean takes_assumption(Run *run, SsWorker *engine, const Task *task, guint index)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SsTrace) trace =
        trace_assuming(run, engine, task, (SsStrings){&run->given->assumptions.items[index], 1}, &error);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&run->lock);
    if (!trace && !run->refusals[index])
        run->refusals[index] = g_steal_pointer(&error);
    return trace != NULL;
}

static gboolean is_readable(const SsSurveySection *section)
{
    return section->trace && section->trace->errors.length == 0;
}

/* Among several kernels, each takes the assumptions whose names it has. */
static void trace_section(Run *run, SsWorker *engine, const Task *task)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsSurveySection *result = task->result;
    SsStrings all = run->given->assumptions;
    result->trace = trace_assuming(run, engine, task, all, &result->error);
    gboolean must_choose =
        all.length && run->tasks.length > 1 && g_error_matches(result->error, SS_ERROR, SS_ERROR_USAGE);
    SsStrings taken = {0};
    for (guint i = 0; i < all.length; i++) {
        if (must_choose ? takes_assumption(run, engine, task, i)
                        : result->trace && result->trace->steps.length) {
            g_atomic_int_set(&run->were_taken[i], TRUE);
            SS_APPEND(arena, taken, all.items[i]);
        }
    }
    if (must_choose) {
        g_clear_error(&result->error);
        result->trace = trace_assuming(run, engine, task, taken, &result->error);
    }
    if (is_readable(result) && !ss_trace_failure(result->trace) && may_skim(run, task)) {
        g_autoptr(SsTrace) whole = result->trace;
        result->trace = ss_history_digest(whole);
    }
}

static void trace_task(Run *run, SsWorker *engine, const Task *task)
{
    const SsSurveySection *first = task->result;
    for (; task; task = task->repeat) {
        SsSurveySection *result = task->result;
        /* An error's message may name a line, so those are made again. */
        if (!first->trace || first->trace->errors.length)
            trace_section(run, engine, task);
        /* It has no change to report, so none of its lines is named. */
        else if (run->skims_logs && result->section->is_unchanged && !result->is_final)
            result->trace = ss_trace_ref(first->trace);
        else
            result->trace =
                ss_trace_of_repeat(first->trace, task->file->document, first->section, result->section);
    }
}

static void work(Run *run, SsWorker *engine)
{
    for (const Task *task = next_task(run, FALSE); task; task = next_task(run, TRUE))
        trace_task(run, engine, task);
}

static void *help(void *run)
{
    g_autoptr(SsWorker) engine = ss_engine_new();
    work(run, engine);
    return NULL;
}

static gboolean share_later_stages(const SsDocument *document, const SsSection *a, const SsSection *b)
{
    return a->run == b->run ||
           (!document->block_calls[a->run].vendor && !document->block_calls[b->run].vendor);
}

static guint hash_text(const void *data)
{
    const Task *task = data;
    return ss_section_hash(task->file->document, task->result->section);
}

static gboolean have_same_text(const void *a, const void *b)
{
    const Task *first = a;
    const Task *second = b;
    return ss_sections_have_same_text(first->file->document, first->result->section, second->result->section);
}

static Task *new_task(const SsSurveyFile *file, SsSurveySection *section, SsArena *arena)
{
    return ss_arena_copy(arena, &(Task){file, section, NULL}, sizeof(Task));
}

static void plan_file(Run *run, const SsSurveyFile *file, SsArena *arena)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(hash_text, have_same_text);
    SS_EACH (section, file->sections) {
        if (!ss_section_check_unmixed(section->section, &section->error))
            continue;
        Task *task = new_task(file, section, arena);
        Task *earlier = g_hash_table_lookup(latest, task);
        if (earlier && share_later_stages(file->document, earlier->result->section, section->section))
            earlier->repeat = task;
        else
            SS_APPEND(arena, run->tasks, task);
        g_hash_table_add(latest, task);
    }
}

static void find_changes(const SsSurveyFile *file, SsArena *arena)
{
    /* In a mixed log, the dump after another may be of a different process. */
    SS_EACH (section, file->sections)
        if (section->section->is_mixed)
            return;
    SsHistory **histories = SS_NEW_ARRAY(arena, SsHistory *, file->document->run_results.length);
    SS_EACH (section, file->sections) {
        SsHistory **history = &histories[section->section->run];
        *history = *history ? *history : ss_history_new(arena);
        if (section->trace)
            section->changes = ss_history_add(*history, section->trace);
    }
}

/* A final dump that the engine could not read gives way to the last one before it that it could. If that was
 * only skimmed, it becomes a task again. */
static void replace_unreadable_finals(Run *run, const SsSurveyFile *file, SsArena *arena)
{
    SsSurveySection **latest = SS_NEW_ARRAY(arena, SsSurveySection *, file->document->run_results.length);
    SS_EACH (section, file->sections) {
        SsSurveySection **readable = &latest[section->section->run];
        if (is_readable(section) && ss_section_may_be_result(section->section)) {
            *readable = section;
        } else if (section->is_final && *readable) {
            section->is_final = FALSE;
            (*readable)->is_final = TRUE;
            if (run->skims_logs) {
                g_clear_pointer(&(*readable)->trace, ss_trace_unref);
                SS_APPEND(arena, run->tasks, new_task(file, *readable, arena));
            }
        }
    }
}

static void do_remaining_tasks(Run *run, SsWorker *engine)
{
    guint count = MIN(g_get_num_processors(), run->tasks.length - run->started);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < count; i++)
        g_ptr_array_add(threads, g_thread_new("survey", help, run));
    work(run, engine);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
}

static gboolean is_log(const SsSurveyFile *file)
{
    return file->document && file->document->kind == SS_DOCUMENT_DUMP_LOG;
}

void ss_survey_run(SsSurvey *survey, SsWorker *engine, SsSurveyProgress progress)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Run run = {.given = &survey->given, .skims_logs = survey->skims_logs, .progress = progress};
    SS_EACH (file, survey->files)
        plan_file(&run, file, arena);
    guint assumption_count = survey->given.assumptions.length;
    run.were_taken = SS_NEW_ARRAY(arena, gboolean, assumption_count);
    run.refusals = SS_NEW_ARRAY(arena, GError *, assumption_count);
    g_mutex_init(&run.lock);
    do_remaining_tasks(&run, engine);
    SS_EACH (file, survey->files)
        if (is_log(file))
            replace_unreadable_finals(&run, file, arena);
    do_remaining_tasks(&run, engine);
    g_mutex_clear(&run.lock);
    for (guint i = 0; i < assumption_count; i++) {
        if (!run.were_taken[i] && !survey->error)
            survey->error = g_steal_pointer(&run.refusals[i]);
        g_clear_error(&run.refusals[i]);
    }
    SS_EACH (file, survey->files)
        if (is_log(file))
            find_changes(file, survey->arena);
}
