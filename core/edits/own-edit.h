/* A change that the user has made to a kernel, held against the kernel as it was. */
#pragma once

#include <gio/gio.h>

#include "edits/recording.h"
#include "model/outcome.h"

/* Where the changed kernel comes from. One member is set. */
typedef struct {
    const SsRecording *recording; /* its Python as it is now, which is run by the recorded interpreter */
    GFile *file;                  /* of IR */
    const SsJob *job;
} SsEditSource;

/* An access whose verdict or prediction has changed. */
typedef struct {
    const SsAccess *before; /* NULL if it is new */
    const SsAccess *after;  /* NULL if it is gone */
} SsVerdictMove;

typedef struct {
    SsArena *arena;
    const char *name; /* of the file that has the change, without its folder */
    gboolean was_recompiled;
    const SsOutcome *made_up;
    const SsOutcome *recorded; /* NULL if there are no launches */
    SS_LIST(SsVerdictMove) moves;
} SsOwnEdit;

SS_DEFINE_SHARED(SsOwnEdit, ss_own_edit)

/* `launch_text` may be NULL. Blocks, and fails with an SS_ERROR or G_IO_ERROR. */
SsOwnEdit *ss_own_edit_check(const SsJob *original, const SsEditSource *source, const char *launch_text,
                             GCancellable *cancellable, GError **error);
