/* A comparison in sentences, the same in the terminal and the window. Code stands between backquotes. */
#pragma once

#include "compare/comparison.h"

/* The shortest name that tells a side from the other: its file's, else its path, else "first". */
const char *ss_side_title(SsArena *arena, const SsComparison *comparison, guint side);

/* "2 of 3 accesses differ; slow.ttir is the slower" */
const char *ss_describe_comparison(SsArena *arena, const SsComparison *comparison);
/* "same", "differs", "slower in slow.ttir" or "only in fast.ttir" */
const char *ss_describe_pair(SsArena *arena, const SsComparison *comparison, const SsAccessPair *pair);
const char *ss_describe_departure(SsArena *arena, const SsComparison *comparison,
                                  const SsDeparture *departure);
/* "lda = a_sm, ldb = b_sk", or NULL. */
const char *ss_describe_renamings(SsArena *arena, const SsComparison *comparison);
