/* Finds where two accesses that differ start to. */
#pragma once

#include "compare/comparison.h"
#include "compare/match.h"

/* On the slower side, else on the second. Both ops of the pair must be known. */
SsDeparture ss_find_departure(const SsMatch *match, const SsAccessPair *pair);
