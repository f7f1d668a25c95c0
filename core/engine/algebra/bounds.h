/* What an expression's range and divisors are, wherever it is evaluated. */
#pragma once

#include "engine/algebra/expr.h"

SsRange ss_range(const SsExpr *expr);
SsRange ss_range_of_bits(guint bits);
SsRange ss_range_union(SsRange a, SsRange b);
gboolean ss_range_contains(SsRange outer, SsRange inner);

/* A number that always divides it; 0 if it is always zero. */
gint64 ss_divisor(const SsExpr *expr);
gint64 ss_term_divisor(const SsTerm *term);
/* The same, where the index of `axis` is a multiple of `run`. */
gint64 ss_divisor_at_runs(const SsExpr *expr, guint axis, gint64 run);
/* A divisor of any product of multiples of `a` and of `b`. */
gint64 ss_divisor_product(gint64 a, gint64 b);
/* A divisor of whatever both divide: their least common multiple, if that fits. */
gint64 ss_divisor_of_both(gint64 a, gint64 b);

static inline gboolean ss_is_nonnegative(const SsExpr *expr)
{
    return ss_range(expr).low >= 0;
}
