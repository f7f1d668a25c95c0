/* Makes a comparison on a thread. */
#pragma once

#include "compare/comparison.h"
#include "input/document.h"
#include "ui/session/replay.h"

typedef struct {
    SsArena *arena;
    GFile *other; /* of the second side */
    SsSide sides[2];
    const char *captions[2]; /* say which module of its file each is */
    const SsComparison *comparison;
    GHashTable *sources[2]; /* a Python file's name -> its text, or NULL */
} SsCompared;

void ss_compared_load_async(SsReplay *run, SsDocument *document, GFile *other, GCancellable *cancellable,
                            GAsyncReadyCallback callback, void *data);
/* An error's message names its file. */
SsCompared *ss_compared_load_finish(GAsyncResult *result, GError **error);
void ss_compared_free(SsCompared *compared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsCompared, ss_compared_free)
