#include "config.h"

#include "input/survey.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "engine/client.h"
#include "input/folder.h"
#include "trace/diagnostic.h"
#include "trace/schemas.h"

SsSurvey *ss_survey_new(const SsJob *options)
{
    SsArena *arena = ss_arena_new();
    SsSurvey *survey = SS_NEW(arena, SsSurvey);
    survey->arena = arena;
    survey->options = *options;
    survey->regressions = ss_arena_table(arena, NULL, NULL);
    return survey;
}

void ss_survey_free(SsSurvey *survey)
{
    SS_EACH (file, survey->files) {
        SS_EACH (section, file->sections) {
            g_clear_pointer(&section->trace, ss_trace_unref);
            g_clear_error(&section->error);
        }
        g_clear_pointer(&file->document, ss_document_unref);
        g_clear_error(&file->error);
    }
    g_clear_error(&survey->error);
    ss_arena_free(survey->arena);
}

static void add_sections(SsSurvey *survey, SsSurveyFile *file, int number)
{
    const SsDocument *document = file->document;
    SS_EACH (section, document->sections) {
        gboolean is_final = number == SS_EVERY_SECTION
                                ? section == ss_document_run_result(document, section->run)
                                : section->number == (guint)number;
        if (is_final || (number == SS_EVERY_SECTION && section->level != SS_LEVEL_LLVM))
            SS_APPEND(survey->arena, file->sections,
                      ((SsSurveySection){.section = section, .is_final = is_final}));
    }
    if (file->sections.length == 0)
        g_set_error(&file->error, SS_ERROR, SS_ERROR_USAGE, _("there is no section %d"), number);
}

static void add_file(SsSurvey *survey, const SsFolderFile *listed, int section_number)
{
    SsSurveyFile file = {.entry = listed->entry};
    file.document = ss_folder_file_open(listed, NULL, &file.error);
    if (file.document) {
        file.path = file.document->path;
        add_sections(survey, &file, section_number);
    } else {
        file.path = ss_arena_adopt(
            survey->arena, g_utf8_make_valid(g_str_equal(listed->path, "-") ? "<stdin>" : listed->path, -1),
            g_free);
    }
    if (file.document || file.error)
        SS_APPEND(survey->arena, survey->files, file);
}

void ss_survey_add(SsSurvey *survey, const char *path, int section_number)
{
    if (g_str_equal(path, "-") || !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        add_file(survey, &(SsFolderFile){.path = path}, section_number);
        return;
    }
    guint earlier = survey->files.length;
    SsFolderFiles files = ss_folder_list(path, survey->arena, NULL);
    SS_EACH (file, files)
        add_file(survey, file, section_number);
    if (survey->files.length == earlier) {
        g_autoptr(GError) error = ss_folder_error_empty();
        add_file(survey, &(SsFolderFile){.path = path, .error = error}, section_number);
    }
}

typedef struct Task Task;
struct Task {
    const SsDocument *document;
    SsSurveySection *result;
    Task *repeat; /* a later dump of the same text, which gets a copy of the trace */
};

typedef struct {
    const SsJob *options;
    SS_LIST(Task *) tasks;
    gboolean *were_taken; /* for each assumption, whether some kernel has its names */
    GError **refusals;    /* and why the first kernel that lacks them refused it */
    GMutex lock;
    guint started;
    guint done;
    SsSurveyProgress progress;
    void *data;
    GCancellable *cancellable;
} Run;

static const Task *next_task(Run *run, gboolean finished_one)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&run->lock);
    if (finished_one && run->progress)
        run->progress(++run->done, run->tasks.length, run->data);
    return run->started < run->tasks.length ? run->tasks.items[run->started++] : NULL;
}

static void move_place(SsPlace *place, guint lines)
{
    place->line += place->line ? lines : 0;
}

static SsTrace *copy_further_down(const SsTrace *trace, guint lines)
{
    g_autoptr(GVariant) encoded = g_variant_ref_sink(ss_encode(&ss_trace_schema, trace));
    SsTrace *copy = ss_trace_new();
    ss_decode(&ss_trace_schema, encoded, copy->arena, copy);
    SS_EACH (access, copy->accesses) {
        move_place(&access->place, lines);
        SS_EACH (remark, access->remarks)
            move_place(&remark->cause, lines);
    }
    SS_EACH (remark, copy->remarks)
        move_place(&remark->cause, lines);
    return copy;
}

static gboolean takes_assumption(Run *run, SsWorker *engine, SsJob job, guint index)
{
    g_autoptr(GError) error = NULL;
    job.assumptions = (SsStrings){&run->options->assumptions.items[index], 1};
    g_autoptr(SsTrace) trace = ss_engine_trace(engine, &job, NULL, NULL, run->cancellable, &error);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&run->lock);
    if (!trace && !run->refusals[index])
        run->refusals[index] = g_steal_pointer(&error);
    return trace != NULL;
}

/* Among several kernels, each takes the assumptions whose names it has. */
static void trace_job(Run *run, SsWorker *engine, SsJob job, SsSurveySection *result, SsArena *arena)
{
    SsStrings all = job.assumptions;
    result->trace = ss_engine_trace(engine, &job, NULL, NULL, run->cancellable, &result->error);
    gboolean must_choose =
        all.length && run->tasks.length > 1 && g_error_matches(result->error, SS_ERROR, SS_ERROR_USAGE);
    job.assumptions = (SsStrings){0};
    for (guint i = 0; i < all.length; i++) {
        if (must_choose ? takes_assumption(run, engine, job, i)
                        : result->trace && result->trace->steps.length) {
            g_atomic_int_set(&run->were_taken[i], TRUE);
            SS_APPEND(arena, job.assumptions, all.items[i]);
        }
    }
    if (must_choose) {
        g_clear_error(&result->error);
        result->trace = ss_engine_trace(engine, &job, NULL, NULL, run->cancellable, &result->error);
    }
}

static void trace_task(Run *run, SsWorker *engine, const Task *task)
{
    const SsSurveySection *first = task->result;
    for (; task; task = task->repeat) {
        SsSurveySection *result = task->result;
        /* An error's message may name a line, so those are made again. */
        if (first->trace && first->trace->errors.length == 0) {
            result->trace =
                copy_further_down(first->trace, result->section->lines_before - first->section->lines_before);
            continue;
        }
        g_autoptr(SsArena) arena = ss_arena_new();
        trace_job(run, engine, ss_document_job(task->document, result->section, run->options, arena), result,
                  arena);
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

static void plan_file(Run *run, const SsSurveyFile *file, SsArena *arena)
{
    g_autoptr(GHashTable) latest =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    SS_EACH (section, file->sections) {
        Task *task = ss_arena_copy(arena, &(Task){file->document, section, NULL}, sizeof(Task));
        SsSpan span = section->section->span;
        GBytes *text = g_bytes_new_static(file->document->text + span.start, span.length);
        Task *earlier = g_hash_table_lookup(latest, text);
        if (earlier)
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

void ss_survey_run(SsSurvey *survey, SsSurveyProgress progress, void *data, GCancellable *cancellable)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Run run = {.options = &survey->options, .progress = progress, .data = data, .cancellable = cancellable};
    SS_EACH (file, survey->files)
        plan_file(&run, file, arena);
    guint assumption_count = survey->options.assumptions.length;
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
    SS_EACH (file, survey->files)
        if (file->document && file->document->kind == SS_DOCUMENT_DUMP_LOG)
            find_changes(file, survey->arena);
}

SsDiagnostics ss_survey_file_errors(const SsSurveyFile *file, SsArena *arena)
{
    SsDiagnostics errors = {0};
    if (file->error)
        SS_APPEND(arena, errors, ss_diagnostic_from_error(file->error));
    SS_EACH (section, file->sections) {
        if (section->trace) {
            SS_EACH (error, section->trace->errors)
                SS_APPEND(arena, errors, *error);
        } else {
            gboolean has_place = file->sections.length > 1 && section->error->code != SS_ERROR_USAGE;
            guint line = has_place ? section->section->lines_before + 1 : 0;
            SS_APPEND(arena, errors, ((SsDiagnostic){line, MIN(line, 1), section->error->message}));
        }
    }
    return errors;
}
