/* Edits of the user's Python that have been compiled, checked and seen to help. docs/fix.md describes them.
 */
#pragma once

#include "client/worker.h"
#include "edits/changes.h"
#include "edits/recording.h"

typedef enum {
    SS_FIX_EDITED,
    SS_FIX_LEFT_OUT,
    SS_FIX_ADVICE,  /* an option to set, or what the host must do */
    SS_FIX_FAILURE, /* the kernel does not compile as it is */
} SsFixNoteKind;

typedef struct {
    SsFixNoteKind kind;
    SsSource source;  /* its file is NULL if the note is about all edits */
    const char *text; /* translated */
    guint last_line;  /* of the access, which Triton places at any of its lines; else 0 */
} SsFixNote;

typedef struct {
    SsArena *arena;
    SsFileChanges changes;
    SS_LIST(SsFixNote) notes;
} SsFix;

SsFix *ss_fix_new(void);
SS_DEFINE_SHARED(SsFix, ss_fix)

/* Runs the interpreter that the recordings name, and blocks. Of `options` it takes the target, the warps and
 * the syntax. Fails with an SS_ERROR or G_IO_ERROR_CANCELLED. */
gboolean ss_fix_find(SsFix *fix, SsRecordings recordings, const SsJob *options, SsWorker *engine,
                     GCancellable *cancellable, GError **error);

/* "edited", "left out" and so on, translated. */
const char *ss_fix_note_label(SsFixNoteKind kind);
