/* The difference between two snapshots. Lines are paired by the identity of their ops, so a value that has
 * only been renumbered is no change. */
#pragma once

#include "graph/graph.h"

typedef struct {
    SsChangeKind change; /* never SS_CHANGED: that is a removed line and an added one */
    guint line;          /* in the newer text; in the older if it is removed */
    const char *text;
} SsDiffLine;

typedef SS_LIST(SsDiffLine) SsDiff;

SsDiff ss_diff_snapshots(SsArena *arena, const SsSnapshot *older, const SsSnapshot *newer);
/* Whether a line is a change, or near enough to one to be shown as its context. */
gboolean ss_diff_is_near_change(const SsDiff *diff, guint index);
