/* The user's notes, and the review that saves them. Each module of the input has its own. */
#include "session-private.h"

#include "files.h"
#include "graph/describe.h"

struct SsNotebook {
    SsArena *arena;
    SsNotes notes;
    guint edits, saved_edits;
};

void ss_notebook_free(void *notebook)
{
    ss_arena_free(((SsNotebook *)notebook)->arena);
}

void ss_session_turn_to_notes(SsSession *self)
{
    const char *key = self->scene.outline->key;
    self->notebook = g_hash_table_lookup(self->notebooks, key);
    if (!self->notebook) {
        SsArena *arena = ss_arena_new();
        self->notebook = SS_NEW(arena, SsNotebook);
        self->notebook->arena = arena;
        g_hash_table_insert(self->notebooks, g_strdup(key), self->notebook);
    }
    self->scene.notes = self->notebook->notes;
}

const SsNote *ss_scene_note(const SsScene *scene)
{
    SsSubject selected = ss_scene_subject(scene);
    SS_EACH (note, scene->notes) {
        SsSubject subject = ss_anchor_find(&note->anchor, scene->run->trace, scene->frame.now);
        if (subject.access ? subject.access == selected.access
                           : subject.op && subject.op == selected.op &&
                                 (!subject.value || subject.value == selected.value))
            return note;
    }
    return NULL;
}

const char *ss_scene_subject_title(SsArena *arena, const SsScene *scene)
{
    if (ss_scene_subject(scene).access)
        return ss_describe_access_title(arena, ss_scene_access(scene));
    return ss_arena_strdup(arena, ss_scene_value(scene) ? ss_scene_value(scene)->name
                                                        : ss_scene_op(scene)->place.name);
}

void ss_session_write_note(SsSession *self, guint index, const char *text)
{
    SsNotebook *notebook = self->notebook;
    SsScene *scene = &self->scene;
    SsNotes *notes = &notebook->notes;
    if (index >= notes->length && (!*text || !ss_scene_op(scene)))
        return;
    if (index >= notes->length) {
        index = notes->length;
        SsAnchor anchor =
            ss_anchor_new(notebook->arena, scene->run->trace, scene->frame.now, ss_scene_subject(scene));
        SS_APPEND(notebook->arena, *notes,
                  ((SsNote){anchor, ss_scene_subject_title(notebook->arena, scene), ""}));
    }
    notebook->edits += !g_str_equal(notes->items[index].text, text);
    notes->items[index].text = ss_arena_strdup(notebook->arena, text);
    if (!*text)
        memmove(&notes->items[index], &notes->items[index + 1], (--notes->length - index) * sizeof(SsNote));
    scene->notes = *notes;
    ss_session_announce(self, SS_NEWS_NOTES);
}

void ss_session_carry_notes(SsSession *self, const SsSnapshot *older, const SsSnapshot *newer)
{
    if (self->notebook->notes.length == 0)
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsPairing *pairing = ss_pairing_new(arena, older, newer);
    SS_EACH (note, self->notebook->notes)
        ss_anchor_carry_over(self->notebook->arena, &note->anchor, older, pairing);
}

gboolean ss_session_has_unsaved_notes(SsSession *self)
{
    GHashTableIter notebooks;
    g_hash_table_iter_init(&notebooks, self->notebooks);
    for (SsNotebook *notebook; g_hash_table_iter_next(&notebooks, NULL, (void **)&notebook);)
        if (notebook->edits != notebook->saved_edits &&
            (notebook->notes.length > 0 || notebook->saved_edits > 0))
            return TRUE;
    return FALSE;
}

void ss_session_apply_review(SsSession *self, const SsReview *review)
{
    SsScene *scene = &self->scene;
    self->notebook->notes = scene->notes = ss_notes_copy(self->notebook->arena, &review->notes);
    self->notebook->edits = self->notebook->saved_edits = 1;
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

static char *review_to_json(const SsScene *scene)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsTrace *trace = scene->run->trace;
    SsMoment moment = scene->frame.moment;
    SsReview review = {scene->run->job, scene->launch_name, scene->launch_text,
                       trace->steps.items[moment.step].name, .notes = scene->notes};
    const SsReview *opened = scene->outline->document->review;
    review.job.path =
        opened ? opened->job.path : ss_arena_adopt(arena, g_path_get_basename(review.job.path), g_free);
    if (moment.event != SS_STEP_END)
        review.moment = ss_arena_printf(arena, "%s:%u", review.moment, moment.event);
    if (scene->selection.access)
        review.access =
            ss_anchor_new(arena, trace, scene->frame.now, (SsSubject){.access = scene->selection.access});
    if (scene->selection.op)
        review.selection = ss_anchor_new(arena, trace, scene->frame.now, ss_scene_subject(scene));
    return ss_review_to_json(&review);
}

typedef struct {
    SsNotebook *notebook;
    guint edits;
    GFile *file;
    char *json;
} Saving;

static void free_saving(void *data)
{
    Saving *saving = data;
    g_object_unref(saving->file);
    g_free(saving->json);
    g_free(saving);
}

static void save_on_thread(GTask *task, G_GNUC_UNUSED void *session, void *data,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    const Saving *saving = data;
    GError *error = NULL;
    if (ss_save_bytes(saving->file, saving->json, strlen(saving->json), &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

void ss_session_save_review_async(SsSession *self, GFile *file, GAsyncReadyCallback callback, void *data)
{
    Saving saving = {self->notebook, self->notebook->edits, g_object_ref(file), review_to_json(&self->scene)};
    g_autoptr(GTask) task = g_task_new(self, NULL, callback, data);
    g_task_set_task_data(task, g_memdup2(&saving, sizeof saving), free_saving);
    g_task_run_in_thread(task, save_on_thread);
}

gboolean ss_session_save_review_finish(GAsyncResult *result, GError **error)
{
    const Saving *saving = g_task_get_task_data(G_TASK(result));
    if (!g_task_propagate_boolean(G_TASK(result), error))
        return FALSE;
    saving->notebook->saved_edits = saving->edits;
    return TRUE;
}
