/* A tile as a tensor of pointers and a mask, in 64 bits as a block pointer has them. */
#include "engine/emit/replace.h"

#include "engine/algebra/operators.h"

typedef struct {
    SsSite site;
    const SsTile *tile;
    const SsType *block;
} Builder;

static SsIrValue *emit(const Builder *self, SsOpKind kind, SsIrValues operands, const SsType *type)
{
    return ss_emit_op(self->site, kind, operands, type, NULL);
}

static const SsType *with_element(const Builder *self, const SsType *type, const SsType *element)
{
    return ss_type_with_element(self->tile->analysis->module->types, type, element);
}

/* The i32 tensor that has `axis` and the first `kept` other axes, those with one lane each. A layout that
 * lacks an axis is a slice of the one that has it. */
static const SsType *line_type(const Builder *self, guint axis, guint kept)
{
    g_autoptr(GString) shape = g_string_new(NULL);
    for (guint i = 0; i < self->block->rank; i++)
        if (i == axis || i - (i > axis) < kept)
            g_string_append_printf(shape, "%" G_GINT64_FORMAT "x", i == axis ? self->block->shape[i] : 1);
    SsModule *module = self->tile->analysis->module;
    const char *layout = self->block->encoding;
    if (!layout)
        return ss_type_format(module->types, "tensor<%si32>", shape->str);
    for (guint other = self->block->rank - 1; other-- > kept;)
        layout = ss_arena_printf(module->arena, "#ttg.slice<{dim = %u, parent = %s}>",
                                 other + (other >= axis), layout);
    return ss_type_format(module->types, "tensor<%si32, %s>", shape->str, layout);
}

static SsIrValue *splat(const Builder *self, const SsExpr *scalar, const SsType *type)
{
    return emit(self, SS_TT_SPLAT, SS_VALUES(ss_emit_integer(self->site, scalar, 64)), type);
}

static SsIrValue *broadcast(const Builder *self, SsIrValue *line)
{
    const SsType *type = with_element(self, self->block, line->type->element);
    return line->type == type ? line : emit(self, SS_TT_BROADCAST, SS_VALUES(line), type);
}

/* Where each lane stands along an axis of the parent. Every other axis has one lane. */
static SsIrValue *positions(const Builder *self, guint axis)
{
    SsIrOp *range = ss_build((SsBuilder){ss_site_outermost(self->site, SS_NO_VALUES), self->site.at.origin},
                             SS_TT_MAKE_RANGE, SS_NO_VALUES, line_type(self, axis, 0), NULL);
    ss_op_set_attribute(range, "start", "0 : i32");
    ss_op_set_attribute(range, "end", "%" G_GINT64_FORMAT " : i32", self->block->shape[axis]);
    SsIrValue *lanes = ss_op_result(range);
    for (guint other = 0; other + 1 < self->block->rank; other++) {
        g_autofree char *added = g_strdup_printf("%u : i32", other + (other >= axis));
        lanes = ss_emit_op_with(self->site, SS_TT_EXPAND_DIMS, SS_VALUES(lanes),
                                line_type(self, axis, other + 1), NULL, "axis", added);
    }
    const SsType *wide = with_element(self, lanes->type, ss_integer_type(range->module, 64));
    lanes = emit(self, SS_ARITH_EXTSI, SS_VALUES(lanes), wide);
    const SsExpr *offset = self->tile->axes[axis].offset;
    if (ss_equals(offset, 0))
        return lanes;
    return emit(self, SS_ARITH_ADDI, SS_VALUES(splat(self, offset, wide), lanes), wide);
}

static SsIrValue *move_along(const Builder *self, SsIrValue *pointers, SsIrValue *along, const SsExpr *stride)
{
    if (!ss_equals(stride, 1))
        along = emit(self, SS_ARITH_MULI, SS_VALUES(along, splat(self, stride, along->type)), along->type);
    return emit(self, SS_TT_ADDPTR, SS_VALUES(pointers, broadcast(self, along)), pointers->type);
}

/* `mask` and `bound` may be NULL. */
static SsIrValue *narrow_mask(const Builder *self, SsIrValue *mask, SsIrValue *along, SsPredicate predicate,
                              const SsExpr *bound)
{
    if (!bound)
        return mask;
    SsIrValue *is_inside = ss_emit_comparison(self->site, predicate, along, splat(self, bound, along->type));
    is_inside = broadcast(self, is_inside);
    return mask ? emit(self, SS_ARITH_ANDI, SS_VALUES(mask, is_inside), mask->type) : is_inside;
}

SsIrOp *ss_build_pointers_access(SsSites sites, const SsTile *tile, G_GNUC_UNUSED const void *unused,
                                 SsIrValue **loaded)
{
    Builder self = {sites.mask, tile, tile->access.data};
    SsIrValue *base = ss_emit_pointer(sites.mask, tile->base, self.block->element);
    SsIrValue *pointers =
        emit(&self, SS_TT_SPLAT, SS_VALUES(base), with_element(&self, self.block, base->type));
    SsIrValue *mask = NULL;
    for (guint i = 0; i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        SsIrValue *along = positions(&self, i);
        pointers = move_along(&self, pointers, along, axis->stride);
        if (axis->lower && !ss_prove(&tile->knowledge, ss_less_or_equal(axis->lower, axis->offset)))
            mask = narrow_mask(&self, mask, along, SS_SGE, axis->lower);
        mask = narrow_mask(&self, mask, along, SS_SLT, axis->upper);
    }
    const SsIrOp *old = tile->access.op;
    SsBuilder at = sites.mask.at;
    SsIrOp *access = NULL;
    if (tile->access.direction == SS_STORE) {
        SsIrValue *stored = ss_op_named_operand(old, "value");
        access = ss_build(at, SS_TT_STORE,
                          mask ? SS_VALUES(pointers, stored, mask) : SS_VALUES(pointers, stored), NULL, NULL);
    } else {
        SsIrValues operands =
            mask ? SS_VALUES(pointers, mask, ss_build_padding(at, tile)) : SS_VALUES(pointers);
        access = ss_build(at, SS_TT_LOAD, operands, self.block, ss_op_result(old)->label);
        *loaded = ss_op_result(access);
    }
    ss_copy_access_attributes(access, old);
    return access;
}
