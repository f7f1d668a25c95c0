/* Made-up launches: even, ragged, tiny, empty, misaligned and extreme ones in turn. One that is turned away
 * is repaired, and one that takes a new path is varied, which is how run-time guards get opened and closed.
 */
#pragma once

#include "engine/interpreter/heuristics.h"
#include "engine/interpreter/premise.h"

typedef struct SsInventor SsInventor;

/* `after` may be NULL. It and its launches live in `arena`. */
SsInventor *ss_inventor_new(SsArena *arena, const SsMachine *before, const SsMachine *after,
                            SsPremises premises, guint seed);
const SsHeuristics *ss_inventor_heuristics(const SsInventor *inventor);

SsLaunch *ss_inventor_next(SsInventor *inventor);
/* A launch to look at: program 0 of aligned tensors that are a few tiles large, with ragged edges. */
SsLaunch *ss_inventor_typical(SsInventor *inventor);

/* Say one of these about each launch. `progress` is how much work was done before `machine` stopped. */
void ss_inventor_succeeded(SsInventor *inventor, SsLaunch *launch, gboolean took_new_path);
void ss_inventor_stopped(SsInventor *inventor, SsLaunch *launch, const SsMachine *machine, gint64 progress);
