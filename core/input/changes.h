/* Follows accesses through a compiler's passes, to find the pass at which a verdict or a block mark changed.
 */
#pragma once

#include "model/trace.h"

typedef struct {
    const SsAccess *before;
    const SsAccess *after;
} SsChange;

typedef SS_LIST(SsChange) SsChanges;

/* Accesses are paired by their place in Python, or without locations by their order. Where a pass has copied
 * one, the copy deepest in loops stands for it. */
typedef struct SsHistory SsHistory;

/* It lives in `arena`. */
SsHistory *ss_history_new(SsArena *arena);
/* What differs in `trace`, the next stage, from when each access was last seen. Keeps a reference to it. */
SsChanges ss_history_add(SsHistory *history, SsTrace *trace);

/* A trace with no more than a history reads, and than a change is named by. A log has thousands. */
SsTrace *ss_history_digest(const SsTrace *trace);

/* "was eligible, is now conditional", translated. */
char *ss_change_describe(const SsChange *change);
