/* An MLIR context, with our records of its types. To set one up and parse its types is a large part of a
 * small module's cost, so modules that follow each other may share one. */
#pragma once

#include "engine/ir/types.h"

typedef struct {
    SsArena *arena;
    MlirContext handle;
    SsTypes *types;
    gboolean is_shared;
    gsize bytes_read; /* a context never frees, so this limits its life */
} SsContext;

/* A shared one serves one module at a time. It is not for MLIR's passes, whose patterns depend on the
 * dialects that earlier modules have loaded. */
SsContext *ss_context_take(gboolean is_shared);
/* Before it reads `text`. */
void ss_context_note_text(SsContext *context, const char *text);
void ss_context_release(SsContext *context);
