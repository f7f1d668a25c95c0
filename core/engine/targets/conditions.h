/* The kinds of condition that the rules are made of. */
#pragma once

#include "engine/dataflow/format.h"
#include "engine/targets/verdict.h"

typedef struct {
    const SsTile *tile;
    const SsHints *hints;
    SsFormatter formatter;
    SsJudgement judgement;
} SsJudge;

/* A size of the surface. `value` is NULL if the IR does not have it. */
typedef struct {
    const SsExpr *value;
    SsPhrase text;
    SsSuspect suspect;
    gint64 limit; /* what no hint may take it past; 0 for none */
} SsQuantity;

/* The address holds until the next finding. */
SsRuleFinding *ss_judge_note(SsJudge *judge, SsRemarkCode name, SsConditionState state, SsPhrase found,
                             SsPhrase needed);
SsRuleFinding *ss_judge_multiple(SsJudge *judge, SsRemarkCode name, SsQuantity bytes, gint64 modulus);
/* What is not disproved is assumed. */
SsRuleFinding *ss_judge_range(SsJudge *judge, SsRemarkCode name, SsQuantity quantity, SsRange range,
                              SsPhrase needed);
void ss_judge_ask_for_multiple(SsJudge *judge, SsRuleFinding *finding, gint64 modulus);
/* Notes the scalars, and the --assume made by putting `relation` after the first. */
void ss_judge_suggest(SsJudge *judge, SsRuleFinding *finding, SsNamedScalars scalars, const char *relation);
