/* The number that an expression of the analysis comes to. */
#pragma once

#include "engine/algebra/expr.h"

typedef struct SsValuation SsValuation;

struct SsValuation {
    /* `indices` are those of a tensor symbol. FALSE if its value is not known. */
    gboolean (*symbol)(const SsValuation *valuation, const SsSymbol *symbol, const gint64 *indices,
                       gint64 *number);
    void *data;
    gint64 indices[SS_MAX_RANK]; /* of the lane */
};

/* FALSE if it has no value: a symbol is not known, or it divides by zero or outgrows 64 bits. */
gboolean ss_evaluate(const SsExpr *expr, const SsValuation *valuation, gint64 *number);
