/* Holds a tile against every rule of the hardware. A guarded tile is judged under its guard. */
#pragma once

#include "engine/targets/hints.h"
#include "engine/targets/plane.h"
#include "engine/targets/scalars.h"

/* What to blame if a condition is not met: a bound of an axis, or else a scalar of the address. */
typedef struct {
    const SsExpr *scalar; /* may be NULL */
    enum { SS_NO_BOUND, SS_LOWER_BOUND, SS_UPPER_BOUND } bound;
    guint axis;
} SsSuspect;

typedef struct {
    SsCondition condition;
    SsSuspect suspect;
    gint64 modulus;         /* of a condition on alignment, in bytes */
    SsNamedScalars scalars; /* that an unknown condition hangs on */
} SsRuleFinding;

typedef struct {
    SsOrder order;
    gboolean is_pitch_too_large;
    SS_LIST(SsRuleFinding) findings; /* none for a scalar or a single row */
} SsJudgement;

SsJudgement ss_judge_tile(const SsTile *tile, const SsHints *hints, const SsHardware *hardware);
/* Marks as assumed what is proved only with --assume. */
void ss_judgement_rest_on_assumptions(SsJudgement *judgement, const SsJudgement *without_them);
SsVerdict ss_judgement_verdict(const SsJudgement *judgement);
/* Of a prefetch of the same tile, which yields nothing and so pads nothing. */
SsVerdict ss_prefetch_verdict(const SsJudgement *judgement);
