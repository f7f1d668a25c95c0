/* The review that saves the module on show. */
#include "ui/session/session-private.h"

#include "ui/session/review-file.h"

void ss_session_apply_review(SsSession *self, const SsReview *review)
{
    SsScene *scene = &self->scene;
    if (review->launch_text)
        ss_session_set_launch(self, review->launch_name, review->launch_text);
    SsSubject access = ss_anchor_find(&review->access, scene->run->trace, scene->frame.now);
    SsSubject selection = ss_anchor_find(&review->selection, scene->run->trace, scene->frame.now);
    if (access.access) {
        scene->selection.access = access.access;
        self->picked = access;
    }
    if (selection.op)
        self->picked = selection;
}

static SsReview review_of(SsArena *arena, const SsScene *scene)
{
    const SsReplay *run = ss_replay_keep(arena, scene->run);
    const SsTrace *trace = run->trace;
    SsMoment moment = scene->frame.moment;
    SsReview review = {run->job, ss_arena_strdup(arena, scene->launch_name),
                       ss_arena_strdup(arena, scene->launch_text),
                       .moment = trace->steps.items[moment.step].name};
    const SsReview *opened = scene->outline->document->review;
    if (opened)
        review.job.path = ss_arena_strdup(arena, opened->job.path);
    if (moment.event != SS_STEP_END)
        review.moment = ss_arena_printf(arena, "%s:%u", review.moment, moment.event);
    if (scene->selection.access)
        review.access =
            ss_anchor_new(arena, trace, scene->frame.now, (SsSubject){.access = scene->selection.access});
    if (scene->selection.op)
        review.selection = ss_anchor_new(arena, trace, scene->frame.now, ss_scene_subject(scene));
    return review;
}

typedef struct {
    SsArena *arena;
    GFile *file;
    SsNotebook *notebook; /* the session's; the thread works on a copy */
    SsReviewSave save;
} Saving;

static void free_saving(void *saving)
{
    ss_arena_free(((Saving *)saving)->arena);
}

static void save_on_thread(GTask *task, G_GNUC_UNUSED void *session, void *data,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    const Saving *saving = data;
    GError *error = NULL;
    if (ss_review_file_save(saving->file, &saving->save, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

void ss_session_save_review_async(SsSession *self, GFile *file, GAsyncReadyCallback callback, void *data)
{
    SsArena *arena = ss_arena_new();
    const SsOutline *outline =
        ss_arena_adopt(arena, ss_outline_ref(self->scene.outline), (GDestroyNotify)ss_outline_unref);
    Saving *saving = SS_NEW(arena, Saving);
    *saving = (Saving){
        .arena = arena,
        .file = ss_arena_adopt(arena, g_object_ref(file), g_object_unref),
        .notebook = self->notebook,
        .save.review = review_of(arena, &self->scene),
        .save.input_path = self->scene.run->job.path,
        .save.opened = outline->document->review,
        .save.function = outline->section->function,
        .save.notebook =
            ss_arena_adopt(arena, ss_notebook_copy(self->notebook), (GDestroyNotify)ss_notebook_free),
    };
    g_autoptr(GTask) task = g_task_new(self, NULL, callback, data);
    g_task_set_task_data(task, saving, free_saving);
    g_task_run_in_thread(task, save_on_thread);
}

gboolean ss_session_save_review_finish(SsSession *self, GAsyncResult *result, guint *notes_gained,
                                       GError **error)
{
    const Saving *saving = g_task_get_task_data(G_TASK(result));
    if (!g_task_propagate_boolean(G_TASK(result), error))
        return FALSE;
    SsReview written = saving->save.review;
    written.notes = ss_notebook_notes(saving->save.notebook, saving->arena);
    written.removed_notes = saving->save.notebook->removed;
    *notes_gained = ss_notebook_merge(saving->notebook, &written);
    ss_notebook_mark_saved(saving->notebook, written.notes);
    ss_session_take_changed_notes(self, saving->notebook, &written.job);
    return TRUE;
}
