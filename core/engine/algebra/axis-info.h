/* Contiguity, divisibility and constancy, as Triton's AxisInfo counts them, read off an expression. */
#pragma once

#include "engine/algebra/expr.h"

/* For one axis of a value of `type` whose fact is `expr`. A scalar has one axis, of size 1. */
SsAxisInfo ss_axis_info(const SsExpr *expr, const SsType *type, guint axis);
/* What holds of a value that may be either. `step` is what contiguous elements differ by. */
SsAxisInfo ss_axis_info_meet(SsAxisInfo a, SsAxisInfo b, guint step);
/* 1 for integers; the size of an element for pointers. */
guint ss_contiguous_step(const SsType *type);
/* What an attribute such as tt.divisibility states for one axis of a value of `type`; 1 if nothing. */
gint64 ss_stated_along(MlirAttribute attribute, const SsType *type, guint axis);
