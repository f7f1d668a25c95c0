/* Reading XeGPU's descriptors and layouts, which MLIR's C API does not take apart. */
#pragma once

#include "engine/ir/edit.h"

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
/* The block of an xegpu.load_nd, store_nd or prefetch_nd. */
const SsType *ss_block_type(const SsIrOp *access);

/* The base is an i64; the others are indices, in elements. */
typedef struct {
    SsIrValue *base, *height, *width, *pitch, *y, *x;
} SsBlockOperands;

/* For such an op of ours, whose descriptor is made from a raw pointer. Constants are built at `at`. */
SsBlockOperands ss_block_operands(SsBuilder at, const SsIrOp *access);
SsIrValue *ss_build_descriptor(SsBuilder at, const SsBlockOperands *block, const SsType *type);
/* Of a vector or a descriptor; NULL if it has none. */
const char *ss_value_layout_text(SsArena *arena, const SsIrValue *value);
