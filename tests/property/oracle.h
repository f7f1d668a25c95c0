/* Holds what the analysis says of a kernel against what the interpreter computes. */
#pragma once

#include "engine/dataflow/analysis.h"

typedef struct {
    guint launches;  /* that stayed within what is promised */
    guint64 checked; /* lanes whose fact could be evaluated */
    guint64 skipped; /* lanes that overflowed, were undefined, or had a symbol with no value */
} OracleTally;

/* The first false claim in `launches` made-up launches, with the launch that shows it; NULL if there is none.
 */
char *find_false_fact(SsAnalysis *analysis, const SsIrOp *kernel, guint seed, guint launches,
                      OracleTally *tally);
