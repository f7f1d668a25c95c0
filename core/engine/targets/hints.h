/* tl.multiple_of and tl.max_contiguous. They are often false, so they never justify a rewrite. */
#pragma once

#include "engine/tiles/tile.h"

typedef struct {
    const SsIrValue *value;
    const char *hint; /* "tt.contiguity = 64" */
} SsFalseHint;

typedef struct {
    SsKnowledge believed; /* the tile's knowledge, and what the hints that may be true say */
    SS_LIST(SsFalseHint) contradicted;
} SsHints;

SsHints ss_read_hints(const SsTile *tile);
