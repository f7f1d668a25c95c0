/* The scalars of the kernel that an unknown condition hangs on. Where one comes from decides how a fact about
 * it must be stated for the compiler to believe it. */
#pragma once

#include "engine/algebra/prover.h"
#include "engine/dataflow/format.h"

typedef enum {
    SS_ORIGIN_ARGUMENT,      /* Triton specialises it on 1 and on multiples of 16 */
    SS_ORIGIN_WIDE_ARGUMENT, /* of 64 bits, which an annotation makes it */
    SS_ORIGIN_POINTER_ARGUMENT,
    SS_ORIGIN_RESULT, /* loaded or computed, so it can carry a tl.multiple_of */
    SS_ORIGIN_OTHER,
} SsScalarOrigin;

typedef struct {
    const char *name;
    SsScalarOrigin origin;
} SsNamedScalar;

typedef SS_LIST(SsNamedScalar) SsNamedScalars;

/* The scalar that `expr` is exactly, or none. */
SsNamedScalars ss_as_named_scalar(const SsFormatter *formatter, const SsExpr *expr);

/* Scalars that make `x` a multiple of `modulus`, and leave it at most `limit`, if all are multiples of 16.
 * None if there are no such scalars. */
SsNamedScalars ss_scalars_that_align(const SsFormatter *formatter, const SsKnowledge *knowledge,
                                     const SsExpr *x, gint64 modulus, gint64 limit);

/* The terms of `x` that are not known to be multiples of `modulus`. */
const SsExpr *ss_unaligned_terms(const SsKnowledge *knowledge, const SsExpr *x, gint64 modulus);
