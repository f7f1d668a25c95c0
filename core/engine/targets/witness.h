/* Executions that the IR allows for certain: the first programs, the first iterations, the first lanes. */
#pragma once

#include "base/phrase.h"
#include "engine/tiles/tile.h"

typedef gboolean (*SsFailureTest)(const SsKnowledge *knowledge, const SsExpr *x, const void *data);

/* `x` in an execution where it fails, or NULL. `where`, if given, gets that execution as "pid_x = 1,
 * iteration 2", unless x is the same in all of them. */
const SsExpr *ss_find_witness(const SsTile *tile, const SsExpr *x, SsFailureTest fails, const void *data,
                              SsPhrase *where);

/* The data is a gint64 modulus. */
gboolean ss_is_never_multiple(const SsKnowledge *knowledge, const SsExpr *x, const void *modulus);
/* The data is an SsRange. */
gboolean ss_is_never_within(const SsKnowledge *knowledge, const SsExpr *x, const void *range);
