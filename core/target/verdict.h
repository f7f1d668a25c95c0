/* Holds a tile against every rule of the hardware. A guarded tile is judged under its guard. */
#pragma once

#include "target/hints.h"
#include "target/plane.h"

typedef struct {
    SsCondition condition;
    const SsExpr *culprit; /* the scalar to blame if the condition is not met, or NULL */
    gboolean in_mask;
    const char *argument; /* the kernel's argument that the condition hangs on, or NULL */
} SsFinding;

typedef struct {
    SsOrder order;
    SS_LIST(SsFinding) findings; /* none for a scalar or a single row */
} SsJudgement;

SsJudgement ss_judge_tile(const SsTile *tile, const SsHints *hints, const SsHardware *hardware);
/* Marks as assumed what is proved only with --assume. */
void ss_judgement_rest_on_assumptions(SsJudgement *judgement, const SsJudgement *without_them);
SsVerdict ss_judgement_verdict(const SsJudgement *judgement);
