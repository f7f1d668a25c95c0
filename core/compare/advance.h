/* An unrolled loop advances one pointer from access to access. All of those depart where the first does,
 * which need not be searched for again along an ever longer chain. */
#pragma once

#include "compare/comparison.h"
#include "compare/match.h"

/* The pair whose addresses `pair` only takes up again, or advances alike in both kernels; or NULL. It is one
 * of those in `earlier`, a table that starts empty and to which this adds `pair`. Both ops must be known. */
const SsAccessPair *ss_pair_advanced_by(const SsMatch *match, GHashTable *earlier, const SsAccessPair *pair);
