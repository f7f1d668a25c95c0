/* A load or prefetch that is wider than an instruction's block, as several blocks side by side. */
#pragma once

#include "engine/ir/query.h"

typedef struct {
    const SsType *block; /* as a vector; NULL unless the op is a wide load or prefetch */
    const SsType *part;
    guint length;
    SsRemarkCode obstacle;
} SsArrayPlan;

SsArrayPlan ss_plan_array(const SsIrOp *op);
/* For a plan with no obstacle. */
void ss_make_array(SsIrOp *op, const SsArrayPlan *plan);
