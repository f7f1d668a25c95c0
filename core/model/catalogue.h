/* The wording of remarks, conditions and steps. */
#pragma once

#include "model/trace.h"

/* NULL if the remark has none of that name. */
const char *ss_remark_argument(const SsRemark *remark, const char *name);

/* Both are plain text, to be freed. The hint is NULL if there is none, and may have several lines. */
char *ss_remark_message(const SsRemark *remark, SsLanguage language);
char *ss_remark_hint(const SsRemark *remark, SsLanguage language);

/* All translated. */
const char *ss_condition_title(const SsCondition *condition);
const char *ss_step_description(const SsStep *step);
const char *ss_verdict_label(SsVerdict verdict);
/* Its verdict, unless it has a fault. */
const char *ss_access_label(const SsAccess *access);
/* The order must be known. */
const char *ss_order_label(SsOrder order);
const char *ss_raise_label(SsRaise raise);
const char *ss_condition_state_label(SsConditionState state);
const char *ss_direction_label(SsDirection direction);
