/* Proofs about expressions at one place in a kernel, from what is known to hold there. FALSE means "not
 * shown". */
#pragma once

#include "engine/algebra/expr.h"

typedef struct {
    const SsExpr *expr;
    gint64 modulus;
} SsMultiple;

/* Copy it with ss_knowledge_copy() before adding what holds only in some narrower place. */
typedef struct {
    SsExprs nonnegative;
    SS_LIST(SsMultiple) multiples;
    SsExprs others;
} SsKnowledge;

SsKnowledge ss_knowledge_copy(const SsKnowledge *knowledge, SsPool *pool);
void ss_knowledge_add(SsKnowledge *knowledge, const SsExpr *condition);

gboolean ss_prove(const SsKnowledge *knowledge, const SsExpr *condition);
gboolean ss_prove_nonnegative(const SsKnowledge *knowledge, const SsExpr *x);
gboolean ss_prove_within(const SsKnowledge *knowledge, const SsExpr *x, SsRange range);
/* Like ss_divisor(), with the knowledge. */
gint64 ss_known_divisor(const SsKnowledge *knowledge, const SsExpr *x);

/* `condition` without its parts that are proved; false if it is refuted. */
const SsExpr *ss_unproved_part(const SsKnowledge *knowledge, const SsExpr *condition);
/* The same condition, without the parts that follow from the others. */
const SsExpr *ss_without_implied_parts(const SsKnowledge *knowledge, const SsExpr *condition);
/* Drops each remainder, minimum, select and the like that depends on an index and is proved to do nothing. */
const SsExpr *ss_simplify_lanes(const SsKnowledge *knowledge, const SsExpr *expr);
