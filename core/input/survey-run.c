/* Traces the sections of a survey, with an engine for each core. */
#include "input/survey.h"

#include "base/error.h"
#include "client/client.h"
#include "input/launch-file.h"

typedef struct Task Task;
struct Task {
    const SsSurveyFile *file;
    SsSurveySection *result;
    Task *repeat; /* a later dump of the same text, which gets a copy of the trace */
};

typedef struct {
    const SsJob *given;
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

static void move_place(SsPlace *place, guint lines)
{
    place->line += place->line ? lines : 0;
}

static SsRemarks remarks_further_down(SsArena *arena, SsRemarks remarks, guint lines)
{
    remarks.items = ss_arena_copy(arena, remarks.items, remarks.length * sizeof(SsRemark));
    SS_EACH (remark, remarks)
        move_place(&remark->cause, lines);
    return remarks;
}

/* A log may repeat a dump thousands of times, so the copy shares all that names no line. */
static SsTrace *copy_further_down(SsTrace *trace, guint lines)
{
    SsTrace *copy = ss_trace_new();
    SsArena *arena = copy->arena;
    *copy = *trace;
    copy->arena = arena;
    ss_arena_adopt(arena, ss_trace_ref(trace), (GDestroyNotify)ss_trace_unref);
    copy->remarks = remarks_further_down(arena, trace->remarks, lines);
    copy->accesses.items =
        ss_arena_copy(arena, trace->accesses.items, trace->accesses.length * sizeof(SsAccess));
    SS_EACH (access, copy->accesses) {
        move_place(&access->place, lines);
        access->remarks = remarks_further_down(arena, access->remarks, lines);
    }
    return copy;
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
    job.launch_text = given.launch_text ? given.launch_text : file->launch_text;
    job.launch_origin =
        given.launch_text ? SS_LAUNCH_FILE_GIVEN : ss_launch_file_origin_beside(file->document);
    const char *launch_path = given.launch_text ? given.launch_path : file->launch_path;
    job.launch_path = launch_path ? ss_arena_adopt(arena, g_utf8_make_valid(launch_path, -1), g_free) : NULL;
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
}

static void trace_task(Run *run, SsWorker *engine, const Task *task)
{
    const SsSurveySection *first = task->result;
    for (; task; task = task->repeat) {
        /* An error's message may name a line, so those are made again. */
        if (first->trace && first->trace->errors.length == 0)
            task->result->trace = copy_further_down(first->trace, task->result->section->lines_before -
                                                                      first->section->lines_before);
        else
            trace_section(run, engine, task);
    }
}

static void *work(void *data)
{
    Run *run = data;
    g_autoptr(SsWorker) engine = ss_engine_new();
    for (const Task *task = next_task(run, FALSE); task; task = next_task(run, TRUE))
        trace_task(run, engine, task);
    return NULL;
}

static gboolean share_later_stages(const SsDocument *document, const SsSection *a, const SsSection *b)
{
    return a->run == b->run ||
           (!document->block_calls[a->run].vendor && !document->block_calls[b->run].vendor);
}

static void plan_file(Run *run, const SsSurveyFile *file, SsArena *arena)
{
    g_autoptr(GHashTable) latest =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    SS_EACH (section, file->sections) {
        Task *task = ss_arena_copy(arena, &(Task){file, section, NULL}, sizeof(Task));
        SsSpan span = section->section->span;
        GBytes *text = g_bytes_new_static(file->document->text + span.start, span.length);
        Task *earlier = g_hash_table_lookup(latest, text);
        if (earlier && share_later_stages(file->document, earlier->result->section, section->section))
            earlier->repeat = task;
        else
            SS_APPEND(arena, run->tasks, task);
        g_hash_table_insert(latest, text, task);
    }
}

static void find_changes(const SsSurveyFile *file, SsArena *arena)
{
    SsHistory **histories = SS_NEW_ARRAY(arena, SsHistory *, file->document->run_results.length);
    SS_EACH (section, file->sections) {
        SsHistory **history = &histories[section->section->run];
        *history = *history ? *history : ss_history_new(arena);
        if (section->trace)
            section->changes = ss_history_add(*history, section->trace);
    }
}

static gboolean is_readable(const SsSurveySection *section)
{
    return section->trace && section->trace->errors.length == 0;
}

/* A final dump that the engine could not read gives way to the last one before it that it could. */
static void replace_unreadable_finals(const SsSurveyFile *file, SsArena *arena)
{
    SsSurveySection **latest = SS_NEW_ARRAY(arena, SsSurveySection *, file->document->run_results.length);
    SS_EACH (section, file->sections) {
        SsSurveySection **readable = &latest[section->section->run];
        if (is_readable(section) && ss_section_may_be_result(section->section)) {
            *readable = section;
        } else if (section->is_final && *readable) {
            section->is_final = FALSE;
            (*readable)->is_final = TRUE;
        }
    }
}

void ss_survey_run(SsSurvey *survey, SsSurveyProgress progress)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Run run = {.given = &survey->given, .progress = progress};
    SS_EACH (file, survey->files)
        plan_file(&run, file, arena);
    guint assumption_count = survey->given.assumptions.length;
    run.were_taken = SS_NEW_ARRAY(arena, gboolean, assumption_count);
    run.refusals = SS_NEW_ARRAY(arena, GError *, assumption_count);
    g_mutex_init(&run.lock);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < MIN(g_get_num_processors(), run.tasks.length); i++)
        g_ptr_array_add(threads, g_thread_new("survey", work, &run));
    work(&run);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    g_mutex_clear(&run.lock);
    for (guint i = 0; i < assumption_count; i++) {
        if (!run.were_taken[i] && !survey->error)
            survey->error = g_steal_pointer(&run.refusals[i]);
        g_clear_error(&run.refusals[i]);
    }
    SS_EACH (file, survey->files) {
        if (file->document && file->document->kind == SS_DOCUMENT_DUMP_LOG) {
            replace_unreadable_finals(file, arena);
            find_changes(file, survey->arena);
        }
    }
}
