/* The notes on one module. Each keeps the version of the module's text that its anchor holds in, so it can be
 * placed in any later one: also after its op was gone for a while, or when it comes from another window. */
#pragma once

#include "model/review.h"
#include "ui/session/replay.h"

typedef struct {
    SsNote note;
    SsReplay *version; /* only its job is filled in */
} SsEntry;

typedef struct {
    SsArena *arena;
    GArray *entries;   /* of SsEntry */
    SsReplay *version; /* the text that the notes were last placed in; NULL until then */
    SsStrings removed; /* the ids of notes that were deleted or edited */
    GHashTable *saved; /* the ids in the review that was last read or written */
    SsEntry draft;     /* a note that is being typed, like its text; else that is NULL */
    char *draft_text;
    GPtrArray *recoveries; /* of SsRecovery; they hold what is not saved */
} SsNotebook;

SsNotebook *ss_notebook_new(void);
/* It has no recovery copies and no draft. */
SsNotebook *ss_notebook_copy(const SsNotebook *notebook);
void ss_notebook_free(SsNotebook *notebook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsNotebook, ss_notebook_free)

/* Those that have no place in the notebook's version have the line 0. */
SsNotes ss_notebook_notes(const SsNotebook *notebook, SsArena *arena);

/* Gives `draft` this text, adding it if its id is not there. An empty text deletes it. */
void ss_notebook_write(SsNotebook *notebook, const SsEntry *draft, const char *text);
/* Remembers `draft` without adding it. An empty text forgets it. */
void ss_notebook_set_draft(SsNotebook *notebook, const SsEntry *draft, const char *text);
/* Adds the review's notes, and drops only those that it says were removed. Returns how many were new. */
guint ss_notebook_merge(SsNotebook *notebook, const SsReview *review);

void ss_notebook_mark_saved(SsNotebook *notebook, SsNotes notes);
gboolean ss_notebook_is_unsaved(const SsNotebook *notebook);

/* Blocks. Reads the texts that placing the notes in `job` takes. */
typedef struct SsReadings SsReadings;
SsReadings *ss_notebook_read_versions(const SsNotebook *notebook, const SsJob *job, SsWorker *engine,
                                      GCancellable *cancellable, SsArena *arena);
/* Moves each note to its op in `job`. Without `readings`, that is only those written in the same text. */
void ss_notebook_place(SsNotebook *notebook, const SsJob *job, const SsReadings *readings);

gboolean ss_is_same_text(const SsJob *first, const SsJob *second);
