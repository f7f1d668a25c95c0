#include "ui/session/notebook.h"

#include "ui/session/recovery.h"

struct SsReadings {
    const SsSnapshot *newer;
    GHashTable *olders; /* a version -> its snapshot, or NULL if it cannot be read */
};

static void clear_entry(void *entry)
{
    ss_replay_unref(((SsEntry *)entry)->version);
}

SsNotebook *ss_notebook_new(void)
{
    SsArena *arena = ss_arena_new();
    SsNotebook *notebook = SS_NEW(arena, SsNotebook);
    notebook->arena = arena;
    notebook->entries = g_array_new(FALSE, FALSE, sizeof(SsEntry));
    g_array_set_clear_func(notebook->entries, clear_entry);
    notebook->saved = ss_arena_table(arena, g_str_hash, g_str_equal);
    notebook->recoveries = g_ptr_array_new_with_free_func((GDestroyNotify)ss_recovery_free);
    return notebook;
}

void ss_notebook_set_draft(SsNotebook *notebook, const SsEntry *draft, const char *text)
{
    g_clear_pointer(&notebook->draft.version, ss_replay_unref);
    g_clear_pointer(&notebook->draft_text, g_free);
    if (!*text)
        return;
    notebook->draft = (SsEntry){ss_note_copy(notebook->arena, &draft->note), ss_replay_ref(draft->version)};
    notebook->draft_text = g_strdup(text);
}

void ss_notebook_free(SsNotebook *notebook)
{
    ss_notebook_set_draft(notebook, NULL, "");
    g_array_unref(notebook->entries);
    g_ptr_array_unref(notebook->recoveries);
    g_clear_pointer(&notebook->version, ss_replay_unref);
    ss_arena_free(notebook->arena);
}

static SsEntry *entry_at(const SsNotebook *notebook, guint index)
{
    return &g_array_index(notebook->entries, SsEntry, index);
}

static SsEntry *find_entry(const SsNotebook *notebook, const char *id)
{
    for (guint i = 0; i < notebook->entries->len; i++)
        if (g_str_equal(entry_at(notebook, i)->note.id, id))
            return entry_at(notebook, i);
    return NULL;
}

static SsEntry *add_entry(SsNotebook *notebook, const SsNote *note, SsReplay *version)
{
    SsEntry entry = {ss_note_copy(notebook->arena, note), ss_replay_ref(version)};
    g_array_append_val(notebook->entries, entry);
    return entry_at(notebook, notebook->entries->len - 1);
}

static gboolean is_removed(const SsNotebook *notebook, const char *id)
{
    SS_EACH (removed, notebook->removed)
        if (g_str_equal(*removed, id))
            return TRUE;
    return FALSE;
}

static void remove_note(SsNotebook *notebook, const char *id)
{
    const SsEntry *entry = find_entry(notebook, id);
    if (entry)
        g_array_remove_index(notebook->entries, entry - entry_at(notebook, 0));
    if (!is_removed(notebook, id))
        SS_APPEND(notebook->arena, notebook->removed, ss_arena_strdup(notebook->arena, id));
}

SsNotebook *ss_notebook_copy(const SsNotebook *notebook)
{
    SsNotebook *copy = ss_notebook_new();
    copy->version = notebook->version ? ss_replay_ref(notebook->version) : NULL;
    for (guint i = 0; i < notebook->entries->len; i++)
        add_entry(copy, &entry_at(notebook, i)->note, entry_at(notebook, i)->version);
    SS_EACH (id, notebook->removed)
        SS_APPEND(copy->arena, copy->removed, ss_arena_strdup(copy->arena, *id));
    g_autoptr(GList) saved = g_hash_table_get_keys(notebook->saved);
    for (GList *id = saved; id; id = id->next)
        g_hash_table_add(copy->saved, ss_arena_strdup(copy->arena, id->data));
    return copy;
}

SsNotes ss_notebook_notes(const SsNotebook *notebook, SsArena *arena)
{
    SsNotes notes = {0};
    for (guint i = 0; i < notebook->entries->len; i++) {
        SsNote note = entry_at(notebook, i)->note;
        if (entry_at(notebook, i)->version != notebook->version)
            note.anchor.line = 0;
        SS_APPEND(arena, notes, note);
    }
    return notes;
}

void ss_notebook_write(SsNotebook *notebook, const SsEntry *draft, const char *text)
{
    if (g_str_equal(draft->note.text, text))
        return;
    if (*text) {
        SsEntry *entry = draft->note.id ? find_entry(notebook, draft->note.id) : NULL;
        if (!entry)
            entry = add_entry(notebook, &draft->note, draft->version);
        entry->note.text = ss_arena_strdup(notebook->arena, text);
        entry->note.id = ss_arena_adopt(notebook->arena, g_uuid_string_random(), g_free);
    }
    if (draft->note.id)
        remove_note(notebook, draft->note.id);
}

static SsReplay *version_new(const SsJob *job)
{
    return ss_replay_new(&(SsJob){job->path, job->text, .lines_before = job->lines_before});
}

guint ss_notebook_merge(SsNotebook *notebook, const SsReview *review)
{
    g_autoptr(SsReplay) version = version_new(&review->job);
    SS_EACH (id, review->removed_notes)
        remove_note(notebook, *id);
    guint kept = notebook->entries->len;
    SS_EACH (note, review->notes) {
        SsEntry *known = find_entry(notebook, note->id);
        /* An edit here would have changed the id, so a difference was made in the file. */
        if (known)
            known->note.text = ss_arena_strdup(notebook->arena, note->text);
        else if (!is_removed(notebook, note->id))
            add_entry(notebook, note, version);
    }
    return notebook->entries->len - kept;
}

void ss_notebook_mark_saved(SsNotebook *notebook, SsNotes notes)
{
    g_hash_table_remove_all(notebook->saved);
    SS_EACH (note, notes)
        g_hash_table_add(notebook->saved, ss_arena_strdup(notebook->arena, note->id));
}

gboolean ss_notebook_is_unsaved(const SsNotebook *notebook)
{
    for (guint i = 0; i < notebook->entries->len; i++)
        if (!g_hash_table_contains(notebook->saved, entry_at(notebook, i)->note.id))
            return TRUE;
    return g_hash_table_size(notebook->saved) != notebook->entries->len;
}

gboolean ss_is_same_text(const SsJob *first, const SsJob *second)
{
    return first->lines_before == second->lines_before && g_str_equal(first->text, second->text);
}

/* NULL if it fails. The notes then wait for the next reading. */
static SsSnapshot *read_text(const SsJob *text, const SsJob *options, SsWorker *engine,
                             GCancellable *cancellable, SsArena *arena)
{
    SsJob job = {text->path, text->text, text->lines_before, .syntax = options->syntax,
                 .syntax_path = options->syntax_path};
    SsSnapshot *snapshot = ss_engine_snapshot(engine, &job, (SsMoment){0, SS_STEP_END}, cancellable, NULL);
    return snapshot ? ss_arena_adopt(arena, snapshot, (GDestroyNotify)ss_snapshot_unref) : NULL;
}

SsReadings *ss_notebook_read_versions(const SsNotebook *notebook, const SsJob *job, SsWorker *engine,
                                      GCancellable *cancellable, SsArena *arena)
{
    SsReadings *readings = SS_NEW(arena, SsReadings);
    readings->olders = ss_arena_table(arena, NULL, NULL);
    /* The notebook's own version comes last, for a note that is written meanwhile. */
    for (guint i = 0; i <= notebook->entries->len; i++) {
        SsReplay *version = i < notebook->entries->len ? entry_at(notebook, i)->version : notebook->version;
        if (!version || ss_is_same_text(&version->job, job) ||
            g_hash_table_contains(readings->olders, version))
            continue;
        g_hash_table_insert(readings->olders, ss_replay_keep(arena, version),
                            read_text(&version->job, job, engine, cancellable, arena));
    }
    if (g_hash_table_size(readings->olders) > 0)
        readings->newer = read_text(job, job, engine, cancellable, arena);
    return readings->newer ? readings : NULL;
}

static void move_entry(SsNotebook *notebook, SsEntry *entry, SsAnchor anchor)
{
    SsReplay *old = entry->version;
    entry->note.anchor = anchor;
    entry->version = ss_replay_ref(notebook->version);
    ss_replay_unref(old);
}

void ss_notebook_place(SsNotebook *notebook, const SsJob *job, const SsReadings *readings)
{
    if (!notebook->version || !ss_is_same_text(&notebook->version->job, job)) {
        g_clear_pointer(&notebook->version, ss_replay_unref);
        notebook->version = version_new(job);
    }
    g_autoptr(SsArena) arena = ss_arena_new();
    GHashTable *pairings = ss_arena_table(arena, NULL, NULL);
    for (guint i = 0; i < notebook->entries->len; i++) {
        SsEntry *entry = entry_at(notebook, i);
        SsAnchor anchor = entry->note.anchor;
        SsSnapshot *older = readings ? g_hash_table_lookup(readings->olders, entry->version) : NULL;
        if (older && !g_hash_table_contains(pairings, older))
            g_hash_table_insert(pairings, older, ss_pairing_new(arena, older, readings->newer));
        if (older)
            ss_anchor_carry_over(notebook->arena, &anchor, older, g_hash_table_lookup(pairings, older));
        if ((older && anchor.line) || ss_is_same_text(&entry->version->job, job))
            move_entry(notebook, entry, anchor);
    }
}
