/* A load or prefetch that is wider than an instruction's block, as several blocks side by side. */
#pragma once

#include "ir/query.h"

typedef struct {
    const SsType *block; /* as a vector; NULL unless the op is a wide load or prefetch */
    const SsType *part;
    guint length;
    const char *obstacle; /* the code of a remark, or NULL */
} SsArrayPlan;

SsArrayPlan ss_plan_array(const SsIrOp *op);
/* For a plan with no obstacle. */
void ss_make_array(SsIrOp *op, const SsArrayPlan *plan);
