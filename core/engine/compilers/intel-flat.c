/* The one form of flat index that the first gate gives two axes. Source: MaterializeBlockPointer.cpp.
 * A row has at least a warp's lanes and at most 64 bytes, and each warp gets 1 to 32 rows. */
#include "engine/compilers/intel-private.h"

enum { MAX_ROWS_OF_A_WARP = 32 };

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

/* The two terms that are added to a scalar base, at once or one after the other. */
static gboolean find_terms(const SsIntelModel *model, const SsIrValue *pointers, const SsIrValue *terms[2])
{
    const SsIrValue *base = ss_op_operand(pointers->op, 0);
    const SsIrValue *offset = model->spellings[ss_op_operand(pointers->op, 1)->id].core;
    if (ss_value_kind(base) == SS_TT_ADDPTR) {
        terms[0] = model->spellings[ss_op_operand(base->op, 1)->id].core;
        terms[1] = offset;
        return ss_value_kind(ss_op_operand(base->op, 0)) == SS_TT_SPLAT;
    }
    if (ss_value_kind(offset) != SS_ARITH_ADDI)
        return FALSE;
    for (guint i = 0; i < 2; i++)
        terms[i] = model->spellings[ss_op_operand(offset->op, i)->id].core;
    return ss_value_kind(base) == SS_TT_SPLAT;
}

/* `i % width + i / width * stride`. */
static gboolean match_flat_offset(const SsIntelModel *model, const SsIrValue *pointers, gint64 *width,
                                  gint64 *stride)
{
    const SsIrValue *terms[2];
    if (!find_terms(model, pointers, terms))
        return FALSE;
    guint product = ss_value_kind(terms[0]) == SS_ARITH_MULI ? 0 : 1;
    const SsIrValue *rows = terms[product];
    const SsIrOp *column = ss_value_definer(terms[1 - product]);
    gboolean is_remainder = ss_op_is(column, SS_ARITH_REMSI) || ss_op_is(column, SS_ARITH_REMUI);
    if (!is_remainder || ss_value_kind(rows) != SS_ARITH_MULI)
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
    gint64 width;
    gint64 stride;
    if (!match_flat_offset(model, access->address, &width, &stride) || !flat_tile_fits(access, width, stride))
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
