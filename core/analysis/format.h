/* Expressions as text, in the user's own names. The strings live as long as the analysis. */
#pragma once

#include "analysis/names.h"

typedef struct {
    SsAnalysis *analysis;
    SsNames *names;
    const SsIrValue *subject; /* what is described, and must not be explained by its own name; or NULL */
    gboolean as_python;
    gboolean lacks_python_name; /* set when something has been written that a kernel could not refer to */
} SsFormatter;

SsFormatter ss_formatter_at(SsAnalysis *analysis, const SsIrOp *op);

/* NULL for NULL. A pointer's offset is in bytes. */
const char *ss_format(SsFormatter *formatter, const SsExpr *expr);
/* The offset is in elements of `element_bytes`, as far as it is whole elements. */
const char *ss_format_address(SsFormatter *formatter, const SsExpr *address, guint element_bytes);
/* A name from the input, with "_" for each character that Python would read as more than a name. */
const char *ss_python_name(SsArena *arena, const char *name);
