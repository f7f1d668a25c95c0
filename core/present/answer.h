/* What a user asks first of an access: will I get a block op? And which access to ask it of first. */
#pragma once

#include "present/summary.h"

/* Both are translated. */
typedef struct {
    const char *title;  /* "No block op as written" */
    const char *detail; /* a sentence or two; may be empty */
} SsAnswer;

SsAnswer ss_access_answer(SsArena *arena, const SsTrace *trace, const SsAccess *access);

/* By importance, within these groups: red accesses, other tiles, single rows, scalars. */
SsAccessOrder ss_accesses_tiles_first(const SsTrace *trace, SsArena *arena);
