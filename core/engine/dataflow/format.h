/* Expressions as text, in the user's own names. The strings live as long as the analysis. */
#pragma once

#include "engine/dataflow/names.h"

typedef struct {
    SsAnalysis *analysis;
    SsNames *names;
    const SsIrValue *subject; /* what is described, and must not be explained by its own name; or NULL */
} SsFormatter;

SsFormatter ss_formatter_at(SsAnalysis *analysis, const SsIrOp *op);

/* NULL for NULL. A pointer's offset is in bytes. */
const char *ss_format(SsFormatter *formatter, const SsExpr *expr);
/* The offset is in elements of `element_bytes`, as far as it is whole elements. */
const char *ss_format_address(SsFormatter *formatter, const SsExpr *address, guint element_bytes);
