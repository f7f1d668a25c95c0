#include "config.h"

#include "input/survey.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "engine/client.h"

SsSurvey *ss_survey_new(const SsJob *options)
{
    SsArena *arena = ss_arena_new();
    SsSurvey *survey = SS_NEW(arena, SsSurvey);
    survey->arena = arena;
    survey->options = *options;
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
    ss_arena_free(survey->arena);
}

void ss_survey_add(SsSurvey *survey, const char *path, int section_number)
{
    SsSurveyFile *file = SS_PUSH(survey->arena, survey->files);
    file->document = ss_document_open(path, NULL, &file->error);
    if (!file->document) {
        file->path = ss_arena_adopt(survey->arena, g_utf8_make_valid(path, -1), g_free);
        return;
    }
    file->path = file->document->path;
    SS_EACH (section, file->document->sections)
        if (section_number == SS_EVERY_SECTION || section->number == (guint)section_number)
            SS_PUSH(survey->arena, file->sections)->section = section;
    if (file->sections.length == 0)
        g_set_error(&file->error, SS_ERROR, SS_ERROR_INPUT, _("there is no section %d"), section_number);
}

typedef struct {
    const SsDocument *document;
    SsSurveySection *result;
} Task;

typedef struct {
    const SsJob *options;
    SS_LIST(Task) tasks;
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
    return run->started < run->tasks.length ? &run->tasks.items[run->started++] : NULL;
}

static void *work(void *data)
{
    Run *run = data;
    g_autoptr(SsWorker) engine = ss_engine_new();
    for (const Task *task = next_task(run, FALSE); task; task = next_task(run, TRUE)) {
        g_autoptr(SsArena) arena = ss_arena_new();
        SsSurveySection *result = task->result;
        SsJob job = ss_document_job(task->document, result->section, run->options, arena);
        result->trace = ss_engine_trace(engine, &job, NULL, NULL, run->cancellable, &result->error);
    }
    return NULL;
}

void ss_survey_run(SsSurvey *survey, SsSurveyProgress progress, void *data, GCancellable *cancellable)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Run run = {.options = &survey->options, .progress = progress, .data = data, .cancellable = cancellable};
    SS_EACH (file, survey->files)
        SS_EACH (section, file->sections)
            SS_APPEND(arena, run.tasks, ((Task){file->document, section}));
    g_mutex_init(&run.lock);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < MIN(g_get_num_processors(), run.tasks.length); i++)
        g_ptr_array_add(threads, g_thread_new("survey", work, &run));
    work(&run);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    g_mutex_clear(&run.lock);
}

SsDiagnostics ss_survey_file_errors(const SsSurveyFile *file, SsArena *arena)
{
    SsDiagnostics errors = {0};
    if (file->error)
        SS_PUSH(arena, errors)->message = file->error->message;
    SS_EACH (section, file->sections) {
        if (section->trace) {
            SS_EACH (error, section->trace->errors)
                SS_APPEND(arena, errors, *error);
        } else {
            guint line = file->document->sections.length > 1 ? section->section->lines_before + 1 : 0;
            SS_APPEND(arena, errors, ((SsDiagnostic){line, MIN(line, 1), section->error->message}));
        }
    }
    return errors;
}
