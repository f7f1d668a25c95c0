#include "engine/compilers/linear-layout.h"

SsLinearLayout *ss_linear_layout_new(SsArena *arena, const SsIrOp *origin, guint rank)
{
    SsLinearLayout *layout = SS_NEW(arena, SsLinearLayout);
    layout->origin = origin;
    layout->rank = rank;
    for (guint axis = 0; axis < rank; axis++) {
        layout->extent[axis] = 1;
        layout->order[axis] = rank - 1 - axis;
    }
    return layout;
}

static void add_bases(SsLinearLayout *layout, SsBases *bases, guint axis, gint64 count)
{
    for (; count > 1 && bases->count < SS_MAX_BASES; count /= 2) {
        bases->items[bases->count++] = (SsBasis){axis, layout->extent[axis]};
        layout->extent[axis] *= 2;
    }
}

void ss_linear_layout_add_registers(SsLinearLayout *layout, guint axis, gint64 count)
{
    add_bases(layout, &layout->registers, axis, count);
}

void ss_linear_layout_add_lanes(SsLinearLayout *layout, guint axis, gint64 count)
{
    add_bases(layout, &layout->lanes, axis, count);
}

void ss_linear_layout_add_warps(SsLinearLayout *layout, guint axis, gint64 count)
{
    layout->extent[axis] *= MAX(count, 1);
}

void ss_linear_layout_block(SsLinearLayout *layout, const gint64 *shape, const gint64 *per_lane,
                            SsThreads threads)
{
    gint64 lanes_left = threads.lanes;
    gint64 warps_left = threads.warps;
    for (guint i = 0; i < layout->rank; i++) {
        guint axis = layout->order[i];
        gboolean is_last = i + 1 == layout->rank;
        gint64 wanted = is_last ? G_MAXINT32 : shape[axis] / MAX(per_lane[axis], 1);
        gint64 lanes = CLAMP(wanted, 1, lanes_left);
        gint64 warps = CLAMP(wanted / lanes, 1, warps_left);
        ss_linear_layout_add_registers(layout, axis, per_lane[axis]);
        ss_linear_layout_add_lanes(layout, axis, lanes);
        ss_linear_layout_add_warps(layout, axis, warps);
        lanes_left /= lanes;
        warps_left /= warps;
    }
}

static void trim(SsBases *bases, const gint64 *shape)
{
    for (guint i = 0; i < bases->count; i++)
        if (bases->items[i].step >= shape[bases->items[i].axis])
            bases->items[i] = (SsBasis){0};
}

SsLinearLayout ss_linear_layout_fit(const SsLinearLayout *layout, const gint64 *shape)
{
    SsLinearLayout fitted = *layout;
    for (guint i = 0; i < fitted.rank; i++) {
        guint axis = fitted.order[i];
        ss_linear_layout_add_registers(&fitted, axis, shape[axis] / fitted.extent[axis]);
    }
    trim(&fitted.registers, shape);
    trim(&fitted.lanes, shape);
    return fitted;
}

static gboolean same_bases(const SsBases *a, const SsBases *b)
{
    if (a->count != b->count)
        return FALSE;
    for (guint i = 0; i < a->count; i++)
        if (a->items[i].axis != b->items[i].axis || a->items[i].step != b->items[i].step)
            return FALSE;
    return TRUE;
}

gboolean ss_linear_layouts_agree(const SsLinearLayout *a, const SsLinearLayout *b, const gint64 *shape)
{
    if (a == b)
        return TRUE;
    SsLinearLayout first = ss_linear_layout_fit(a, shape);
    SsLinearLayout second = ss_linear_layout_fit(b, shape);
    return a->kind == b->kind && same_bases(&first.registers, &second.registers) &&
           same_bases(&first.lanes, &second.lanes);
}

static void rename_bases(SsBases *bases, const int *new_axis)
{
    for (guint i = 0; i < bases->count; i++) {
        SsBasis *basis = &bases->items[i];
        if (basis->step && new_axis[basis->axis] >= 0)
            basis->axis = new_axis[basis->axis];
        else
            *basis = (SsBasis){0};
    }
}

/* An axis whose new number is -1 is dropped. */
static SsLinearLayout *rename_axes(SsArena *arena, const SsLinearLayout *layout, const int *new_axis)
{
    SsLinearLayout *renamed = ss_linear_layout_new(arena, layout->origin, layout->rank);
    renamed->registers = layout->registers;
    renamed->lanes = layout->lanes;
    rename_bases(&renamed->registers, new_axis);
    rename_bases(&renamed->lanes, new_axis);
    renamed->rank = 0;
    for (guint i = 0; i < layout->rank; i++) {
        guint axis = layout->order[i];
        if (new_axis[axis] < 0)
            continue;
        renamed->order[renamed->rank++] = new_axis[axis];
        renamed->extent[new_axis[axis]] = layout->extent[axis];
    }
    return renamed;
}

static const SsLinearLayout *transpose(SsArena *arena, const SsIrOp *op, const SsLinearLayout *layout,
                                       gboolean is_forward)
{
    int new_axis[SS_MAX_RANK] = {0};
    for (guint axis = 0; axis < layout->rank; axis++) {
        int source = ss_op_source_axis(op, axis);
        if (source < 0)
            return NULL;
        if (is_forward)
            new_axis[source] = (int)axis;
        else
            new_axis[axis] = source;
    }
    return rename_axes(arena, layout, new_axis);
}

static const SsLinearLayout *slice(SsArena *arena, const SsIrOp *op, const SsLinearLayout *layout)
{
    gint64 missing = ss_op_integer(op, "axis", 0);
    if (layout->rank < 2)
        return NULL;
    int new_axis[SS_MAX_RANK] = {0};
    for (guint axis = 0; axis < layout->rank; axis++)
        new_axis[axis] = axis == missing ? -1 : (int)axis - (axis > missing);
    SsLinearLayout *sliced = rename_axes(arena, layout, new_axis);
    sliced->parent = layout;
    sliced->missing_axis = missing;
    return sliced;
}

static const SsLinearLayout *unslice(const SsIrOp *op, const SsLinearLayout *layout)
{
    return layout->missing_axis == ss_op_integer(op, "axis", 0) ? layout->parent : NULL;
}

static void reshape_bases(SsBases *bases, const SsType *from, const SsType *to)
{
    for (guint i = 0; i < bases->count; i++) {
        SsBasis *basis = &bases->items[i];
        if (!basis->step)
            continue;
        for (guint inner = basis->axis + 1; inner < from->rank; inner++)
            basis->step *= from->shape[inner];
        for (basis->axis = to->rank - 1; basis->axis > 0; basis->axis--) {
            if (basis->step < to->shape[basis->axis])
                break;
            basis->step /= MAX(to->shape[basis->axis], 1);
        }
    }
}

static const SsLinearLayout *reshape(SsArena *arena, const SsLinearLayout *layout, const SsType *from,
                                     const SsType *to)
{
    if (!to->rank || from->rank != layout->rank)
        return NULL;
    SsLinearLayout fitted = ss_linear_layout_fit(layout, from->shape);
    SsLinearLayout *reshaped = ss_linear_layout_new(arena, layout->origin, to->rank);
    reshaped->registers = fitted.registers;
    reshaped->lanes = fitted.lanes;
    reshape_bases(&reshaped->registers, from, to);
    reshape_bases(&reshaped->lanes, from, to);
    for (guint axis = 0; axis < to->rank; axis++)
        reshaped->extent[axis] = MAX(to->shape[axis], 1);
    return reshaped;
}

static gboolean keeps_layout(const SsIrOp *op, const SsLinearLayout *layout)
{
    if (ss_op_is(op, SS_TT_SCAN))
        return layout->kind == SS_PLAIN_LAYOUT;
    return (op->traits & SS_TRAIT_ELEMENTWISE) || ss_op_is(op, SS_TT_BROADCAST) ||
           ss_op_is(op, SS_TT_EXTERN_ELEMENTWISE) || ss_op_is(op, SS_TT_ELEMENTWISE_INLINE_ASM);
}

const SsLinearLayout *ss_linear_layout_after(SsArena *arena, const SsIrOp *op, const SsLinearLayout *layout)
{
    switch (op->kind) {
    case SS_TT_TRANS:
        return transpose(arena, op, layout, TRUE);
    case SS_TT_REDUCE:
        return slice(arena, op, layout);
    case SS_TT_EXPAND_DIMS:
        return unslice(op, layout);
    case SS_TT_RESHAPE:
        return reshape(arena, layout, ss_op_operand(op, 0)->type, ss_op_result(op)->type);
    default:
        return keeps_layout(op, layout) ? layout : NULL;
    }
}

const SsLinearLayout *ss_linear_layout_before(SsArena *arena, const SsIrOp *op, const SsLinearLayout *layout)
{
    switch (op->kind) {
    case SS_TT_TRANS:
        return transpose(arena, op, layout, FALSE);
    case SS_TT_REDUCE:
        return unslice(op, layout);
    case SS_TT_EXPAND_DIMS:
        return slice(arena, op, layout);
    case SS_TT_RESHAPE:
        return reshape(arena, layout, ss_op_result(op)->type, ss_op_operand(op, 0)->type);
    default:
        return keeps_layout(op, layout) ? layout : NULL;
    }
}
