/* Holds a tile against every rule of a target. A guarded tile is judged under its guard. */
#pragma once

#include "engine/targets/rules.h"

typedef struct {
    SsOrder order;
    SsRuleFindings findings; /* none for a scalar or a single row */
} SsJudgement;

SsJudgement ss_judge_tile(const SsTile *tile, const SsHints *hints, const SsHardware *hardware);
/* NULL if the rule was not held against it. */
const SsRuleFinding *ss_judgement_finding(const SsJudgement *judgement, SsRemarkCode code);
/* Marks as assumed what is proved only with --assume. */
void ss_judgement_rest_on_assumptions(SsJudgement *judgement, const SsJudgement *without_them);
/* A prefetch yields nothing, and so pads nothing. */
SsVerdict ss_judgement_verdict(const SsJudgement *judgement, gboolean is_prefetch);
