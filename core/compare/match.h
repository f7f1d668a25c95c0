/* Decides which argument and which access of one kernel is which of the other. */
#pragma once

#include "compare/meaning.h"

/* Indexed by the side: 0 is the first kernel and 1 the second. */
typedef struct {
    const SsKernelIndex *indexes[2];
    GHashTable *identities[2]; /* see ss_meaning_new(); the first kernel's names are the shared ones */
    SsMeaning *meanings[2];
    guint *partners; /* for each access of the first kernel, 1 + the index of one of the second, or 0 */
} SsMatch;

/* Arguments of one name are the same. The others are paired by the parts that they play in accesses. */
SsMatch ss_match_by_name(SsArena *arena, const SsKernelIndex *first, const SsKernelIndex *second);

/* Arguments in one position are the same. Fails unless the two signatures have the same types. */
gboolean ss_match_by_position(SsArena *arena, const SsKernelIndex *first, const SsKernelIndex *second,
                              SsMatch *match);

/* Fills in the meanings and the partners, given the identities. */
void ss_match_accesses(SsArena *arena, SsMatch *match);
