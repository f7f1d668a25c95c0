/* Taking polynomials apart, and rewriting them. */
#pragma once

#include "base/integers.h"
#include "engine/algebra/expr.h"

typedef gboolean (*SsAtomTest)(const SsAtom *atom, const void *data);
/* Gets an atom whose arguments are rewritten already. Returns NULL to keep it. */
typedef const SsExpr *(*SsAtomRewriter)(const SsAtom *atom, void *data);

/* The first atom that passes, looking inside an atom before at it. NULL if none does. */
const SsAtom *ss_find_atom(const SsExpr *expr, SsAtomTest test, const void *data);
/* An SsAtomTest. The tensor may be the same on all lanes. */
gboolean ss_is_tensor_symbol(const SsAtom *atom, const void *unused);
/* Of its entry block; those of other blocks are joins. */
gboolean ss_is_function_argument(const SsIrValue *value);
/* An SsAtomTest, for an argument of a function that is no tensor. */
gboolean ss_is_scalar_argument(const SsAtom *atom, const void *unused);
gboolean ss_mentions(const SsExpr *expr, const SsAtom *atom);
const SsExpr *ss_rewrite(const SsExpr *expr, SsAtomRewriter rewriter, void *data);
const SsExpr *ss_substitute(const SsExpr *expr, const SsAtom *atom, const SsExpr *replacement);
/* Puts `indices[d]` for the index of each axis d. */
const SsExpr *ss_reindex(const SsExpr *expr, const SsExpr *const *indices);
const SsExpr *ss_at_first_lane(const SsExpr *expr);

/* The terms that depend on an index, and the others. */
const SsExpr *ss_lane_part(const SsExpr *expr);
const SsExpr *ss_uniform_part(const SsExpr *expr);
/* The pointer atom of an address; NULL if `expr` is no address. */
const SsAtom *ss_pointer_atom(const SsExpr *expr);
/* What is added to the pointer atom; all of `expr` if it has none. */
const SsExpr *ss_pointer_offset(const SsExpr *expr);

/* Splits a term into its factors that depend on an index (1 if none) and the rest. */
void ss_term_factors(SsPool *pool, const SsTerm *term, const SsExpr **lanes, const SsExpr **uniform);
/* What the index of `axis` is multiplied by; NULL if `expr` depends on it in any other way. */
const SsExpr *ss_stride(const SsExpr *expr, guint axis);
/* Whether every axis has a stride. */
gboolean ss_is_affine(const SsExpr *expr);

/* The greatest common divisor of the coefficients and the constant; 0 for zero. */
gint64 ss_content(const SsExpr *expr);
/* NULL unless `divisor` divides the content. */
const SsExpr *ss_divide_content(const SsExpr *expr, gint64 divisor);
/* `expr` divided by `divisor`, which is a constant or one term. NULL unless it divides every term. */
const SsExpr *ss_divide_by_term(const SsExpr *expr, const SsExpr *divisor);
/* The same for the terms that it divides, without the others and the constant. */
const SsExpr *ss_share_of(const SsExpr *expr, const SsExpr *divisor);
/* The greatest term that divides every term of all of them; 1 if all are zero. */
const SsExpr *ss_common_factor(SsExprs exprs);
/* The terms, and the constant, that all of them have alike. */
const SsExpr *ss_common_terms(SsExprs exprs);
