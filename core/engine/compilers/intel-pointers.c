/* The first gate's tests of a tensor of pointers, and the one form of flat index that it gives two axes.
 * Source: MaterializeBlockPointer.cpp. */
#include "engine/compilers/intel-private.h"

enum { MAX_ROWS_OF_A_WARP = 32 };

static SsTritonAxis axis_of(const SsIntelAccess *access, guint axis)
{
    return ss_triton_axis(ss_triton_info(access->model->pointer_axes, access->address), axis);
}

static SsIntelStride row_stride(const SsIntelAccess *access)
{
    return ss_intel_stride(access->model, access->address, access->row_axis);
}

gboolean ss_intel_has_two_axes(SsIntelAccess *access)
{
    return ss_intel_compare(access, access->rank >= 2, access->rank, 2);
}

gboolean ss_intel_rows_are_contiguous(SsIntelAccess *access)
{
    guint axis = access->contiguous_axis;
    gint64 found = axis_of(access, axis).contiguity;
    if (ss_intel_compare(access, found == access->shape[axis], found, access->shape[axis]))
        return TRUE;
    ss_intel_blame(access, SS_LACKS_CONTIGUITY, access->address, axis, access->shape[axis]);
    return FALSE;
}

/* In place of a constant stride the gate takes pointers that are all multiples of 16 bytes down a column.
 * Only one column of a tile can be that, so a run-time pitch fails however it is aligned. */
static gboolean has_stride_or_alignment(SsIntelAccess *access)
{
    SsIntelStride stride = row_stride(access);
    if (stride.elements != SS_UNKNOWN_STRIDE ||
        axis_of(access, access->row_axis).divisibility % SS_INTEL_PITCH_BYTES == 0)
        return TRUE;
    access->prediction.culprit = stride.cause;
    access->prediction.scalar = stride.factor;
    access->prediction.axis = access->row_axis;
    return FALSE;
}

gboolean ss_intel_rows_are_spaced(SsIntelAccess *access)
{
    return row_stride(access).factor || has_stride_or_alignment(access);
}

gboolean ss_intel_pitch_is_constant(SsIntelAccess *access)
{
    return has_stride_or_alignment(access);
}

gboolean ss_intel_pitch_is_aligned(SsIntelAccess *access)
{
    gint64 pitch = MAX(row_stride(access).elements, 0) * access->bytes;
    if (ss_intel_compare(access, pitch % SS_INTEL_PITCH_BYTES == 0, pitch, SS_INTEL_PITCH_BYTES))
        return TRUE;
    ss_intel_blame(access, SS_LACKS_GOOD_STRIDE, access->address, access->row_axis, 0);
    return FALSE;
}

gboolean ss_intel_base_is_aligned(SsIntelAccess *access)
{
    gint64 found = axis_of(access, access->contiguous_axis).divisibility;
    if (ss_intel_compare(access, found % SS_INTEL_BASE_BYTES == 0, found, SS_INTEL_BASE_BYTES))
        return TRUE;
    ss_intel_blame(access, SS_LACKS_ALIGNMENT, access->address, access->contiguous_axis, SS_INTEL_BASE_BYTES);
    return FALSE;
}

/* The operand of `value` that an op of that kind makes, with casts taken off, and the other operand. */
static const SsIrOp *operand_made_by(const SsIntelModel *model, const SsIrValue *value, SsOpKind kind,
                                     SsOpKind or_kind, const SsIrValue **other)
{
    for (guint i = 0; i < 2; i++) {
        const SsIrValue *operand = model->spellings[ss_op_operand(value->op, i)->id].core;
        *other = model->spellings[ss_op_operand(value->op, 1 - i)->id].core;
        if (ss_value_kind(operand) == kind || ss_value_kind(operand) == or_kind)
            return operand->op;
    }
    return NULL;
}

/* `arange`, or `program_id * C + arange` with C a multiple of the width. */
static gboolean is_flat_index(const SsIntelModel *model, const SsIrValue *index, gint64 width)
{
    if (ss_value_kind(index) == SS_TT_MAKE_RANGE)
        return model->ranges[index->id].least == 0;
    if (ss_value_kind(index) != SS_ARITH_ADDI)
        return FALSE;
    const SsIrValue *start;
    const SsIrOp *range = operand_made_by(model, index, SS_TT_MAKE_RANGE, SS_TT_MAKE_RANGE, &start);
    if (!range || ss_op_integer(range, "start", 0) != 0 || ss_value_kind(start) != SS_ARITH_MULI)
        return FALSE;
    const SsIrValue *block;
    const SsIrOp *size = operand_made_by(model, start, SS_ARITH_CONSTANT, SS_ARITH_CONSTANT, &block);
    gint64 elements;
    return size && ss_value_literal(ss_op_result(size), &elements) && elements % width == 0;
}

static gboolean is_unsigned(const SsIntelModel *model, const SsIrOp *division)
{
    return ss_op_is(division, SS_ARITH_DIVUI) || ss_op_is(division, SS_ARITH_REMUI) ||
           ss_intel_becomes_unsigned(model, ss_op_result(division));
}

/* `i % width + i / width * stride`. */
static gboolean match_flat_offset(const SsIntelModel *model, const SsIrValue *offset, gint64 *width,
                                  gint64 *stride)
{
    if (ss_value_kind(offset) != SS_ARITH_ADDI)
        return FALSE;
    const SsIrValue *rows;
    const SsIrOp *column = operand_made_by(model, offset, SS_ARITH_REMSI, SS_ARITH_REMUI, &rows);
    if (!column || ss_value_kind(rows) != SS_ARITH_MULI)
        return FALSE;
    const SsIrValue *factor;
    const SsIrOp *row = operand_made_by(model, rows, SS_ARITH_DIVSI, SS_ARITH_DIVUI, &factor);
    gint64 divisor;
    if (!row || !ss_value_literal(factor, stride) || !ss_value_literal(ss_op_operand(column, 1), width) ||
        !ss_value_literal(ss_op_operand(row, 1), &divisor))
        return FALSE;
    if (!is_unsigned(model, row) || !is_unsigned(model, column))
        return FALSE;
    const SsIrValue *index = model->spellings[ss_op_operand(row, 0)->id].core;
    return *width > 0 && divisor == *width && index == model->spellings[ss_op_operand(column, 0)->id].core &&
           is_flat_index(model, index, *width);
}

static gboolean flat_tile_fits(const SsIntelAccess *access, gint64 width, gint64 stride)
{
    SsThreads threads = access->model->threads;
    gint64 pitch = CLAMP(stride, 0, G_MAXINT32) * access->bytes;
    gint64 elements = access->shape[0];
    if (width < threads.lanes || width > elements || !ss_intel_row_fits(width, access->bytes * 8))
        return FALSE;
    if (pitch < SS_INTEL_LEAST_PITCH || pitch > SS_INTEL_SURFACE_LIMIT || pitch % SS_INTEL_PITCH_BYTES)
        return FALSE;
    return elements % (width * threads.warps) == 0 && elements / width / threads.warps <= MAX_ROWS_OF_A_WARP;
}

void ss_intel_reshape_flat_load(SsIntelAccess *access)
{
    const SsIntelModel *model = access->model;
    if (access->rank != 1 || access->is_store || ss_value_kind(access->address) != SS_TT_ADDPTR)
        return;
    const SsIrValue *offset = model->spellings[ss_op_operand(access->address->op, 1)->id].core;
    gint64 width;
    gint64 stride;
    if (!match_flat_offset(model, offset, &width, &stride) || !flat_tile_fits(access, width, stride))
        return;

    gint64 *shape = SS_NEW_ARRAY(model->arena, gint64, 2);
    shape[0] = access->shape[0] / width;
    shape[1] = width;
    const gint64 per_lane[] = {shape[0] / model->threads.warps, width / model->threads.lanes};
    SsLinearLayout *layout = ss_linear_layout_new(model->arena, access->op, 2);
    ss_linear_layout_block(layout, shape, per_lane, model->threads);
    access->rank = 2;
    access->shape = shape;
    access->flat_layout = layout;
    access->flat_stride = stride;
}
