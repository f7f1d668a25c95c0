/* What the parts of AxisInfo share, and how a compiler model shows it the IR as its own passes leave it. */
#pragma once

#include "base/integers.h"
#include "engine/compilers/axis-info.h"

enum { SS_AXIS_OPERANDS = 3 }; /* no rule looks at more */

/* One application of a rule. The result starts as all ones. */
typedef struct {
    const SsIrOp *op;
    const SsIrValue *value;
    const SsTritonInfo *operands[SS_AXIS_OPERANDS]; /* one that the op lacks has no axes */
    SsTritonInfo *result;
} SsAxisStep;

/* Each leaves the result alone if the op is not one of its own. */
void ss_axis_apply_arithmetic(const SsAxisStep *step);
void ss_axis_apply_shape(const SsAxisStep *step);

void ss_triton_info_assign(SsTritonInfo *info, const SsTritonInfo *from);
void ss_triton_info_set_constant(SsTritonInfo *info, const SsIrValue *value, gint64 constant);
/* What holds of a number that comes from either. */
SsTritonAxis ss_triton_axis_join(SsTritonAxis a, SsTritonAxis b);

typedef struct {
    /* Fills `info` for a value that is not computed from its inputs, and says whether it did. */
    gboolean (*override)(const void *data, const SsIrValue *value, SsTritonInfo *info);
    gboolean (*drops_hints)(const void *data, const SsIrValue *value);
    const void *data;
    gboolean drops_wraps;
} SsAxisRewrites;

SsAxisAnalysis *ss_axis_analysis_rewritten(const SsValueGraph *graph, SsAxisRewrites rewrites);

static inline gint64 ss_power_of_two_in(gint64 number)
{
    guint64 lowest_bit = (guint64)number & -(guint64)number;
    return lowest_bit ? (gint64)MIN(lowest_bit, (guint64)SS_MAX_DIVISIBILITY) : SS_MAX_DIVISIBILITY;
}

static inline gint64 ss_gcd3(gint64 a, gint64 b, gint64 c)
{
    return ss_gcd(ss_gcd(a, b), c);
}

/* In bytes, of what a pointer points at; 1 for any other value. */
static inline gint64 ss_pointee_bytes(const SsIrValue *value)
{
    return value->type->kind == SS_TYPE_POINTER ? ss_type_element_bytes(value->type->element->pointee) : 1;
}
