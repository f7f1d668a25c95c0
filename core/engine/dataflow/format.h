/* From the engine's polynomials to formulas that read as a person would write them: variables are put back,
 * terms that share a stride are grouped, and a comparison has its indices on the left.
 *
 *     M - 64*pid_x - i0 - 1 >= 0    becomes    64*pid_x + i0 < M
 */
#pragma once

#include "engine/dataflow/names.h"
#include "model/formula.h"

typedef struct {
    SsAnalysis *analysis;
    SsNames *names;
    const SsIrValue *subject; /* what is described, and must not be explained by its own name; or NULL */
} SsFormatter;

SsFormatter ss_formatter_at(SsAnalysis *analysis, const SsIrOp *op);

/* NULL for NULL. A pointer's offset is in bytes. */
const SsFormula *ss_formula_of(SsArena *arena, SsFormatter *formatter, const SsExpr *expr);
/* The offset is in elements of `element_bytes`, as far as it is whole elements. */
const SsFormula *ss_formula_of_address(SsArena *arena, SsFormatter *formatter, const SsExpr *address,
                                       guint element_bytes);
/* A distance, in elements if it is whole elements and else as bytes(...). NULL for NULL. */
const SsFormula *ss_formula_of_distance(SsArena *arena, SsFormatter *formatter, const SsExpr *bytes,
                                        guint element_bytes);

/* The text of the first two, for sentences. It lives as long as the analysis. */
const char *ss_format(SsFormatter *formatter, const SsExpr *expr);
const char *ss_format_address(SsFormatter *formatter, const SsExpr *address, guint element_bytes);
