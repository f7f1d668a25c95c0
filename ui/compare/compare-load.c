#include "ui/compare/compare-load.h"

#include "base/error.h"
#include "compare/words.h"
#include "input/excerpts.h"
#include "model/catalogue.h"
#include "model/decode.h"

void ss_compared_free(SsCompared *compared)
{
    ss_arena_free(compared->arena);
}

static char *explain_error(const char *path, const GError *error)
{
    SsDiagnostic diagnostic = ss_diagnostic_from_error(error);
    return ss_diagnostic_format(&diagnostic, path, NULL);
}

/* Returns why it failed, or NULL. */
static char *load_side(SsCompared *compared, SsSide *side, const char *text, SsWorker *engine,
                       GCancellable *cancellable)
{
    g_autoptr(GError) error = NULL;
    if (!ss_side_load(side, compared->arena, engine, cancellable, &error))
        return explain_error(side->job.path, error);
    if (side->trace->errors.length)
        return ss_diagnostic_format(side->trace->errors.items, side->job.path, text);
    const SsRemark *failure = ss_trace_failure(side->trace);
    g_autofree char *message = failure ? ss_remark_message(failure, SS_TRANSLATED) : NULL;
    return message ? ss_diagnostic_format(&(SsDiagnostic){.message = message}, side->job.path, NULL) : NULL;
}

static GHashTable *read_sources(SsArena *arena, const SsSide *side)
{
    GHashTable *sources = ss_arena_table(arena, g_str_hash, g_str_equal);
    SS_EACH (op, side->snapshot->ops) {
        char *file = (char *)op->place.source.file;
        if (file && !g_hash_table_contains(sources, file)) {
            g_autofree char *text = ss_source_recall(side->job.path, side->review, file);
            g_hash_table_insert(sources, file, ss_arena_strdup(arena, text));
        }
    }
    return sources;
}

/* Returns why it failed, or NULL. */
static char *fill(SsCompared *compared, GCancellable *cancellable)
{
    SsArena *arena = compared->arena;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_file_get_parse_name(compared->other);
    SsDocument *document = ss_document_open_file(compared->other, path, cancellable, &error);
    if (!document)
        return explain_error(path, error);
    ss_arena_adopt(arena, document, (GDestroyNotify)ss_document_unref);
    const SsSection *section = ss_document_main_section(document);
    SsJob *job = &compared->sides[0].job;
    job->stage = SS_STAGE_DEFAULT;
    job->wants_code = FALSE;
    job->wants_verdicts = TRUE;
    compared->sides[1].job = ss_document_job(document, section, job, arena);
    compared->sides[1].review = document->review;

    g_autoptr(SsWorker) engine = ss_engine_new();
    for (guint side = 0; side < 2; side++) {
        char *problem =
            load_side(compared, &compared->sides[side], side ? document->text : NULL, engine, cancellable);
        if (problem)
            return problem;
        compared->sources[side] = read_sources(arena, &compared->sides[side]);
    }
    compared->comparison = ss_compare(arena, &compared->sides[0], &compared->sides[1]);
    for (guint side = 0; side < 2; side++)
        compared->captions[side] = ss_side_title(arena, compared->comparison, side);
    g_autofree char *module = ss_section_title(section);
    if (document->sections.length > 1)
        compared->captions[1] = ss_arena_printf(arena, "%s, %s", compared->captions[1], module);
    return NULL;
}

static void load_on_thread(GTask *task, G_GNUC_UNUSED void *source, void *data, GCancellable *cancellable)
{
    g_autoptr(SsCompared) compared = data;
    g_autofree char *problem = fill(compared, cancellable);
    if (problem)
        g_task_return_new_error(task, SS_ERROR, SS_ERROR_INPUT, "%s", problem);
    else
        g_task_return_pointer(task, g_steal_pointer(&compared), (GDestroyNotify)ss_compared_free);
}

void ss_compared_load_async(SsReplay *run, SsDocument *document, GFile *other, GCancellable *cancellable,
                            GAsyncReadyCallback callback, void *data)
{
    SsArena *arena = ss_arena_new();
    SsCompared *compared = SS_NEW(arena, SsCompared);
    ss_replay_keep(arena, run);
    ss_arena_adopt(arena, g_object_ref(other), g_object_unref);
    ss_arena_adopt(arena, ss_document_ref(document), (GDestroyNotify)ss_document_unref);
    *compared = (SsCompared){arena, other, .sides[0] = {run->job, .review = document->review}};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, compared, NULL); /* the thread takes it over */
    g_task_run_in_thread(task, load_on_thread);
}

SsCompared *ss_compared_load_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
