/* Small builders for the ops of the vector and arith dialects. A vector of rank 0 is a scalar here. */
#pragma once

#include "engine/ir/edit.h"

const SsType *ss_index_type(const SsModule *module);
const SsType *ss_vector_type(const SsModule *module, guint rank, const gint64 *shape, const SsType *element);
const SsType *ss_vector_like(const SsModule *module, const SsType *shaped, const SsType *element);
/* A tensor as a vector, and a pointer as an i64. NULL if there is no such type. */
const SsType *ss_lowered_type(const SsModule *module, const SsType *type);

/* What XeGPU loads and stores in its place. It has no floats of 8 bits; a cast to or from them keeps the
 * bits. */
const SsType *ss_moved_element(const SsModule *module, const SsType *element);

/* Whether it is a uniform constant, or a scalar that is broadcast. */
gboolean ss_value_is_splat(const SsIrValue *value);

/* Where ops that read `value` may go. */
SsBuilder ss_builder_after(const SsIrValue *value);

/* These three give `value` itself if it has the type already. */
SsIrValue *ss_build_cast(SsBuilder at, SsIrValue *value, const SsType *type);
SsIrValue *ss_build_shape_cast(SsBuilder at, SsIrValue *value, const SsType *type);
SsIrValue *ss_build_broadcast(SsBuilder at, SsIrValue *value, const SsType *type);

SsIrValue *ss_build_binary(SsBuilder at, SsOpKind kind, SsIrValue *x, SsIrValue *y);
/* A constant with the scalar attribute in every element. */
SsIrValue *ss_build_uniform(SsBuilder at, const SsType *type, MlirAttribute scalar);
SsIrValue *ss_build_float(SsBuilder at, const SsType *type, double number);
SsIrValue *ss_build_nan(SsBuilder at, const SsType *type);
/* The same op with the same attributes, but for hints and layouts, on other operands. */
SsIrValue *ss_build_like(SsBuilder at, const SsIrOp *op, SsIrValues operands, const SsType *type);
void ss_op_drop_attributes(SsIrOp *op, const char *prefix);

SsIrValue *ss_build_transpose(SsBuilder at, SsIrValue *value, const gint64 *order);
/* Along the first axis. `position` is NULL if `number` gives it. */
SsIrValue *ss_build_extract(SsBuilder at, SsIrValue *from, SsIrValue *position, gint64 number);
SsIrValue *ss_build_insert(SsBuilder at, SsIrValue *part, SsIrValue *into, SsIrValue *position,
                           gint64 number);
/* `offsets` has an item for each axis of the whole. */
SsIrValue *ss_build_slice(SsBuilder at, SsIrValue *from, const gint64 *offsets, const SsType *type);
SsIrValue *ss_build_insert_slice(SsBuilder at, SsIrValue *part, SsIrValue *into, const gint64 *offsets);
