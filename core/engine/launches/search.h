/* Whether a condition holds anywhere in a launch, by branch and bound: a box in which it cannot hold is
 * dropped, and any other is halved. Addresses and masks are monotonic in their coordinates, or nearly so, so
 * only the boxes at a corner survive, and the cost grows with the logarithm of the grid. */
#pragma once

#include "engine/launches/box.h"
#include "model/launch.h"

/* From best to worst, where the condition is that of a fault. */
typedef enum { SS_NOWHERE, SS_PERHAPS, SS_FOUND } SsAnswer;

/* Is shown a box in all of which the condition holds. FALSE to look for another. */
typedef gboolean (*SsConfirm)(const SsBox *box, void *data);

/* Looks for a place where both `goal` and `given` hold. `confirm` may be NULL. */
SsAnswer ss_search(const SsBinding *binding, const SsExpr *goal, const SsExpr *given, SsConfirm confirm,
                   void *data);
/* The same, with the goal that `x` is outside `range`. */
SsAnswer ss_search_outside(const SsBinding *binding, const SsExpr *x, SsRange range, const SsExpr *given,
                           SsConfirm confirm, void *data);

/* In what share of the executions with `given` the condition holds. */
SsGuardShare ss_measure_share(const SsBinding *binding, const SsExpr *condition, const SsExpr *given);
