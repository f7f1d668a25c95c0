/* What is held against each other in two accesses. */
#pragma once

#include "compare/comparison.h"
#include "compare/match.h"

/* Fills in a pair's aspects, and whether it differs and which side is the worse. */
void ss_compare_aspects(SsArena *arena, const SsMatch *match, SsAccessPair *pair);

/* NULL if there is none, or no access. */
const SsCondition *ss_condition_with_code(const SsAccess *access, SsRemarkCode code);
