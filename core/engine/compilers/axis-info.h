/* Triton's own AxisInfo, as Triton 3.8 computes it: three powers of two for each axis of a value.
 * It is weaker than our facts, and now and then wrong, but it is all that a Triton backend knows.
 *
 *     i = pid * 64 + arange(64)   contiguity 64, divisibility 64, constancy 1
 *     i % N, N a multiple of 16   contiguity 16, divisibility 16, constancy 1
 *     i < N                       contiguity 1,  divisibility 1,  constancy 16 */
#pragma once

#include "engine/compilers/value-graph.h"

/* The divisibility of 0. */
#define SS_MAX_DIVISIBILITY (G_GINT64_CONSTANT(1) << 62)

typedef struct {
    gint64 contiguity;   /* the length of the runs that step by 1, in elements */
    gint64 divisibility; /* of the first number of each such run; in bytes for a pointer */
    gint64 constancy;    /* the length of the runs of equal numbers */
} SsTritonAxis;

typedef struct {
    guint rank; /* a scalar has one axis */
    SsTritonAxis *axes;
    gboolean is_constant;
    gint64 constant;
} SsTritonInfo;

typedef struct SsAxisAnalysis SsAxisAnalysis;

/* It lives in the graph's arena, and holds until the module changes. */
SsAxisAnalysis *ss_axis_analysis_new(const SsValueGraph *graph);
/* Never NULL for a value of the module. */
const SsTritonInfo *ss_triton_info(const SsAxisAnalysis *analysis, const SsIrValue *value);

/* All ones for an axis that the value lacks. */
static inline SsTritonAxis ss_triton_axis(const SsTritonInfo *info, guint axis)
{
    return axis < info->rank ? info->axes[axis] : (SsTritonAxis){1, 1, 1};
}
