/* Reading XeGPU's descriptors and layouts, which MLIR's C API does not take apart. */
#pragma once

#include "engine/ir/query.h"

/* Given by an attribute or by an operand. */
typedef struct {
    gboolean is_known;
    gint64 constant;
    const SsIrValue *value; /* NULL for a constant */
} SsMixedNumber;

/* The 64x32xf16 of its type, as a vector; NULL if it is no descriptor. */
const SsType *ss_descriptor_block(const SsModule *module, const SsType *descriptor);
/* Of an xegpu.load_nd, in elements. */
void ss_block_load_numbers(const SsIrOp *load, SsMixedNumber *width, SsMixedNumber *pitch, SsMixedNumber *x);
/* Of a vector or a descriptor; NULL if it has none. */
const char *ss_value_layout_text(SsArena *arena, const SsIrValue *value);
