/* Notes that are not saved, and the recovery copies that hold them. */
#include "ui/session/session-private.h"

#include <glib/gi18n.h>

static void delete_recoveries(SsNotebook *notebook, guint kept)
{
    while (notebook->recoveries->len > kept) {
        ss_recovery_delete(notebook->recoveries->pdata[kept]);
        g_ptr_array_remove_index(notebook->recoveries, kept);
    }
}

static const char *key_of(SsSession *self, const SsNotebook *wanted)
{
    GHashTableIter notebooks;
    void *key = NULL;
    void *notebook = NULL;
    g_hash_table_iter_init(&notebooks, self->notebooks);
    while (notebook != wanted)
        g_hash_table_iter_next(&notebooks, &key, &notebook);
    return key;
}

static gboolean write_recovery(SsSession *self, SsNotebook *notebook, const SsNotebook *contents,
                               GError **error)
{
    if (notebook->recoveries->len == 0) {
        SsRecovery *recovery = ss_recovery_new(error);
        if (!recovery)
            return FALSE;
        g_ptr_array_add(notebook->recoveries, recovery);
    }
    const SsJob *version = &notebook->version->job;
    g_autoptr(SsArena) arena = ss_arena_new();
    SsReview review = {self->options->job, .notes = ss_notebook_notes(contents, arena),
                       .removed_notes = contents->removed};
    review.job.path = version->path;
    review.job.text = version->text;
    review.job.lines_before = version->lines_before;
    g_autofree char *text = ss_review_to_json(&review);
    return ss_recovery_write(notebook->recoveries->pdata[0], self->scene.file, key_of(self, notebook), text,
                             error);
}

/* Not on a thread: once a note is on screen, it is on the disk. */
void ss_session_keep_recovery(SsSession *self, SsNotebook *notebook)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SsNotebook) contents = ss_notebook_copy(notebook);
    if (notebook->draft_text)
        ss_notebook_write(contents, &notebook->draft, notebook->draft_text);
    if (!ss_notebook_is_unsaved(contents))
        delete_recoveries(notebook, 0);
    else if (write_recovery(self, notebook, contents, &error))
        delete_recoveries(notebook, 1);
    else
        ss_session_notify(self, _("Save soon, since no recovery copy can be kept: %s"), error->message);
}

gboolean ss_session_restore(SsSession *self, SsRecovery *recovery)
{
    const SsOutline *outline = self->scene.outline;
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsReview *review = ss_review_parse(arena, recovery->review, NULL);
    if (!review || !(ss_scene_has_run(&self->scene) || ss_session_shows_overview(self)))
        return FALSE;
    const char *key = recovery->module ? recovery->module : outline->key;
    SsSpot spot;
    if (!ss_outline_find(outline, key, &spot))
        return FALSE;
    SsNotebook *notebook = ss_session_notebook(self, key);
    ss_notebook_merge(notebook, review);
    g_ptr_array_add(notebook->recoveries, recovery);
    if (notebook == self->notebook)
        ss_session_reload(self);
    else
        ss_session_visit_kernel(self, spot);
    return TRUE;
}

/* The user can neither see nor save the notes of a module that has left the input. Its recovery copy stays,
 * and is offered once this window has closed. */
static GList *unsaved_notebooks(SsSession *self)
{
    GList *unsaved = NULL;
    GHashTableIter notebooks;
    g_hash_table_iter_init(&notebooks, self->notebooks);
    for (void *key, *value; g_hash_table_iter_next(&notebooks, &key, &value);) {
        SsNotebook *notebook = value;
        SsSpot spot;
        if (ss_notebook_is_unsaved(notebook) &&
            (notebook->recoveries->len == 0 || ss_outline_find(self->scene.outline, key, &spot)))
            unsaved = g_list_prepend(unsaved, notebook);
    }
    return unsaved;
}

gboolean ss_session_has_unsaved_notes(SsSession *self)
{
    g_autoptr(GList) unsaved = unsaved_notebooks(self);
    return unsaved != NULL;
}

void ss_session_discard_notes(SsSession *self)
{
    g_autoptr(GList) unsaved = unsaved_notebooks(self);
    for (GList *notebook = unsaved; notebook; notebook = notebook->next)
        delete_recoveries(notebook->data, 0);
}
