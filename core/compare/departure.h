/* Finds where two accesses that differ start to. */
#pragma once

#include "compare/comparison.h"
#include "compare/match.h"

/* On the worse side, else on the second. Both ops of the pair must be known. `advanced` is what
 * ss_pair_advanced_by() gives for it. */
SsDeparture ss_find_departure(const SsMatch *match, const SsAccessPair *pair, const SsAccessPair *advanced);
