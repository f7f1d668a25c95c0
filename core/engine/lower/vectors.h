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
/* The same op with the same attributes, but for hints and layouts, on other operands. */
SsIrValue *ss_build_like(SsBuilder at, const SsIrOp *op, SsIrValues operands, const SsType *type);
void ss_op_drop_attributes(SsIrOp *op, const char *prefix);

SsIrValue *ss_build_transpose(SsBuilder at, SsIrValue *value, const gint64 *order, const char *stem);
/* Along the first axis. `position` is NULL if `number` gives it. */
SsIrValue *ss_build_extract(SsBuilder at, SsIrValue *from, SsIrValue *position, gint64 number);
SsIrValue *ss_build_insert(SsBuilder at, SsIrValue *part, SsIrValue *into, SsIrValue *position,
                           gint64 number);
/* `offsets` has an item for each axis of the whole. */
SsIrValue *ss_build_slice(SsBuilder at, SsIrValue *from, const gint64 *offsets, const SsType *type);
SsIrValue *ss_build_insert_slice(SsBuilder at, SsIrValue *part, SsIrValue *into, const gint64 *offsets);

/* constants.c: MLIR's distribution folds ops on constants first, and what it folds loses its layout. So that
 * is done here, for the ops that the lowering itself makes. */
void ss_fold_constants(SsIrOp *function);

/* flatten.c: Triton computes on a row or column as a tensor of two axes, one of size 1. MLIR shares the cast
 * that adds that axis among subgroups only if a broadcast follows, so the computation moves before the cast.
 */
void ss_flatten_thin_vectors(SsIrOp *function);
