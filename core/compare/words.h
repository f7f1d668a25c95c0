/* A comparison in sentences, the same in the terminal, the window and HTML. Code stands between backquotes.
 * Nothing has been timed, so nothing is said of speed. */
#pragma once

#include "compare/comparison.h"

/* The shortest name that tells a side from the other: its file's, else its path, else "first". */
const char *ss_side_title(SsArena *arena, const SsComparison *comparison, guint side);

/* "2 of 3 accesses differ; new.ttir is further from block ops" */
const char *ss_describe_comparison(SsArena *arena, const SsComparison *comparison);
/* "same", "differs", "further from a block op in new.ttir" or "only in old.ttir" */
const char *ss_describe_pair(SsArena *arena, const SsComparison *comparison, const SsAccessPair *pair);
const char *ss_describe_departure(SsArena *arena, const SsComparison *comparison,
                                  const SsDeparture *departure);
/* "lda = a_sm, ldb = b_sk", or NULL. */
const char *ss_describe_renamings(SsArena *arena, const SsComparison *comparison);
