/* What the symbols of an analysis stand for while a kernel runs. Counters and carried coefficients are in no
 * SSA value, so they are kept here as a rewritten kernel would keep them: from the edges into their join. */
#pragma once

#include "engine/dataflow/analysis.h"
#include "engine/interpreter/machine.h"

typedef struct Symbols Symbols;

/* For one run. */
Symbols *symbols_new(SsArena *arena, const SsAnalysis *analysis, const SsMachine *machine);
void symbols_enter_block(Symbols *symbols, const SsBlock *block);
void symbols_finish_op(Symbols *symbols, const SsIrOp *op);
/* `index` has SS_MAX_RANK items. FALSE if the expression has no value. */
gboolean symbols_evaluate(Symbols *symbols, const SsExpr *expr, const gint64 *index, gint64 *number);

/* As facts count: true is 1. */
static inline gint64 lane_number(const SsTensor *tensor, guint lane)
{
    return ss_type_is_boolean(tensor->type) ? tensor->lanes[lane] != 0 : tensor->lanes[lane];
}
