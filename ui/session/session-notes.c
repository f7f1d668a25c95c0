/* The user's notes. Each module of the input has a notebook of its own. */
#include "ui/session/session-private.h"

#include "graph/describe.h"

struct SsNoteDraft {
    SsArena *arena;
    SsNotebook *notebook;
    SsEntry entry;
};

SsNotebook *ss_session_notebook(SsSession *self, const char *key)
{
    if (!g_hash_table_contains(self->notebooks, key))
        g_hash_table_insert(self->notebooks, g_strdup(key), ss_notebook_new());
    return g_hash_table_lookup(self->notebooks, key);
}

static void follow_renaming(SsSession *self, const SsOutline *outline)
{
    g_autofree void *old_key = NULL;
    void *notebook = NULL;
    if (outline->former_key && !g_hash_table_contains(self->notebooks, outline->key) &&
        g_hash_table_steal_extended(self->notebooks, outline->former_key, &old_key, &notebook))
        g_hash_table_insert(self->notebooks, g_strdup(outline->key), notebook);
}

void ss_session_turn_to_notes(SsSession *self, const SsLoad *load)
{
    const SsReview *review = load->outline->document->review;
    follow_renaming(self, load->outline);
    SsNotebook *notebook = self->notebook = ss_session_notebook(self, load->outline->key);
    /* Only a fresh reading tells what the file holds now. */
    if (review && (load->reason == SS_LOAD_READ || !notebook->version)) {
        SsReview as_shown = *review;
        as_shown.job = load->run->job;
        ss_notebook_merge(notebook, &as_shown);
        if (load->input)
            ss_notebook_mark_saved(notebook, review->notes);
    }
    ss_notebook_place(notebook, &load->run->job, load->readings);
    self->scene.notes = ss_notebook_notes(notebook, notebook->arena);
    if (load->reason != SS_LOAD_OPTIONS)
        ss_session_keep_recovery(self, notebook);
}

void ss_session_take_changed_notes(SsSession *self, SsNotebook *notebook, const SsJob *written_in)
{
    gboolean is_placed = ss_is_same_text(&notebook->version->job, written_in);
    if (is_placed)
        ss_notebook_place(notebook, written_in, NULL);
    ss_session_keep_recovery(self, notebook);
    if (notebook != self->notebook)
        return;
    self->scene.notes = ss_notebook_notes(notebook, notebook->arena);
    ss_session_announce(self, SS_NEWS_NOTES);
    /* The input has changed meanwhile, and a reading places them. */
    if (!is_placed)
        ss_session_reload(self);
}

gboolean ss_scene_selects_note(const SsScene *scene, const SsNote *note)
{
    SsSubject selected = ss_scene_subject(scene);
    SsSubject subject = ss_anchor_find(&note->anchor, scene->run->trace, scene->frame.now);
    if (subject.access)
        return subject.access == selected.access;
    return subject.op && subject.op == selected.op && (!subject.value || subject.value == selected.value);
}

const SsNote *ss_scene_note(const SsScene *scene)
{
    SS_EACH (note, scene->notes)
        if (ss_scene_selects_note(scene, note))
            return note;
    return NULL;
}

const char *ss_scene_subject_title(SsArena *arena, const SsScene *scene)
{
    if (ss_scene_subject(scene).access)
        return ss_describe_access_title(arena, ss_scene_access(scene));
    return ss_arena_strdup(arena, ss_scene_value(scene) ? ss_scene_value(scene)->name
                                                        : ss_scene_op(scene)->place.name);
}

SsNoteDraft *ss_session_draft_note(SsSession *self, const SsNote *note)
{
    const SsScene *scene = &self->scene;
    SsArena *arena = ss_arena_new();
    SsNoteDraft *draft = SS_NEW(arena, SsNoteDraft);
    *draft =
        (SsNoteDraft){arena, self->notebook, {.version = ss_replay_keep(arena, self->notebook->version)}};
    if (note) {
        draft->entry.note = *note;
        return draft;
    }
    SsAnchor anchor = ss_anchor_new(arena, scene->run->trace, scene->frame.now, ss_scene_subject(scene));
    draft->entry.note = (SsNote){anchor, ss_scene_subject_title(arena, scene), "", NULL};
    return draft;
}

void ss_note_draft_free(SsNoteDraft *draft)
{
    ss_arena_free(draft->arena);
}

void ss_session_keep_draft(SsSession *self, const SsNoteDraft *draft, const char *text)
{
    ss_notebook_set_draft(draft->notebook, &draft->entry, text);
    ss_session_keep_recovery(self, draft->notebook);
}

void ss_session_write_note(SsSession *self, const SsNoteDraft *draft, const char *text)
{
    ss_notebook_set_draft(draft->notebook, NULL, "");
    ss_notebook_write(draft->notebook, &draft->entry, text);
    ss_session_take_changed_notes(self, draft->notebook, &draft->entry.version->job);
}
