#include "engine/emit/replace.h"

#include "engine/algebra/operators.h"
#include "engine/emit/spelling.h"
#include "engine/tiles/descriptor.h"

static const SsType *block_type(const SsDescriptorPlan *plan)
{
    const SsType *tile = ss_tile_type(plan->tile);
    gint64 shape[SS_MAX_RANK];
    for (guint axis = 0; axis < tile->rank; axis++)
        shape[axis] = plan->surface.axes[axis].size;
    return ss_type_shaped(plan->tile->analysis->module->types, "tensor", tile->rank, shape, tile->element);
}

/* Making a descriptor that breaks the contract is a fault in itself, and one that is made before a loop is
 * made whether or not the access runs. So these three force a field into the contract where it is not `known`
 * to keep it. They change nothing where the access does run. */

static SsIrValue *emit_base(SsSite site, const SsKnowledge *known, const SsExpr *base, const SsType *element)
{
    if (!ss_prove(known, ss_multiple_of(base, SS_DESCRIPTOR_ALIGNMENT)))
        base = ss_sub(base, ss_misalignment(base, SS_DESCRIPTOR_ALIGNMENT));
    return ss_emit_pointer(site, base, element);
}

static SsIrValue *emit_shape(SsSite site, const SsKnowledge *known, const SsExpr *shape, gint64 multiple)
{
    SsIrValue *value = ss_emit_integer(site, shape, 32);
    gboolean is_positive = ss_prove_within(known, shape, (SsRange){multiple, G_MAXINT32});
    return ss_spell_multiple(site, value, multiple, !is_positive);
}

static SsIrValue *emit_stride(SsSite site, const SsKnowledge *known, const SsExpr *stride, gint64 unit)
{
    SsIrValue *value = ss_emit_integer(site, stride, 64);
    if (ss_prove(known, ss_multiple_of(stride, unit)))
        return value;
    SsIrValue *high_bits = ss_emit_constant(site, value->type, -unit);
    return ss_emit_op(site, SS_ARITH_ANDI, SS_VALUES(value, high_bits), value->type, NULL);
}

static gint64 multiple_along(const SsDescriptorPlan *plan, guint axis)
{
    return axis + 1 == plan->surface.rank && plan->column_multiple ? plan->column_multiple : 1;
}

static SsIrValue *build_descriptor(SsSites sites, const SsDescriptorPlan *plan)
{
    const SsTile *tile = plan->tile;
    const SsSurface *surface = &plan->surface;
    SsArena *arena = tile->analysis->arena;
    SsKnowledge known = tile->knowledge;
    if (plan->loop) {
        sites = ss_sites_at(sites.mask.emitter, tile, plan->loop);
        known = ss_knowledge_at(tile->analysis, plan->loop);
    }
    const SsType *block = block_type(plan);
    gint64 unit = MAX(SS_DESCRIPTOR_ALIGNMENT / tile->element_bytes, 1);
    SsIrValues fields = {0};
    SsIrValue *base = emit_base(sites.address, &known, surface->base, block->element);
    SS_APPEND(arena, fields, plan->column_multiple ? ss_spell_alignment(sites.mask.at, base) : base);
    for (guint i = 0; i < surface->rank; i++)
        SS_APPEND(arena, fields,
                  emit_shape(sites.mask, &known, surface->axes[i].shape, multiple_along(plan, i)));
    for (guint i = 0; i < surface->rank; i++)
        SS_APPEND(
            arena, fields,
            emit_stride(sites.address, &known, surface->axes[i].stride, i + 1 < surface->rank ? unit : 1));
    const SsType *type = ss_type_format(tile->analysis->module->types, "!tt.tensordesc<%s>", block->text);
    SsIrOp *made =
        ss_build(sites.mask.at, SS_TT_MAKE_TENSOR_DESCRIPTOR, fields, type, ss_tile_stem(tile, "desc"));
    if (tile->padding != SS_PAD_ZERO)
        ss_op_set_attribute(made, "padding", "%d : i32", tile->padding);
    return ss_op_result(made);
}

static SsIrValue *transposed(SsBuilder at, SsIrValue *value, const SsDescriptorPlan *plan, gboolean to_block)
{
    if (!plan->is_transposed)
        return value;
    gint64 order[SS_MAX_RANK];
    for (guint axis = 0; axis < plan->surface.rank; axis++)
        if (to_block)
            order[axis] = plan->order[axis];
        else
            order[plan->order[axis]] = axis;
    SsIrOp *op = ss_build(at, SS_TT_TRANS, SS_VALUES(value),
                          to_block ? block_type(plan) : ss_tile_type(plan->tile), value->label);
    ss_op_set_integers(op, "order", "i32", order, plan->surface.rank);
    return ss_op_result(op);
}

/* The descriptor, then what is stored if anything is, then the offsets. */
static SsIrValues build_operands(SsSites sites, const SsDescriptorPlan *plan)
{
    const SsTile *tile = plan->tile;
    SsArena *arena = tile->analysis->arena;
    SsBuilder at = sites.mask.at;
    SsIrValues operands = {0};
    SS_APPEND(arena, operands, build_descriptor(sites, plan));
    if (tile->access.direction == SS_STORE) {
        SsIrValue *stored = ss_op_named_operand(tile->access.op, "value");
        SS_APPEND(arena, operands,
                  transposed(at, ss_build_reshaped(at, stored, ss_tile_type(tile)), plan, TRUE));
    }
    for (guint i = 0; i < plan->surface.rank; i++) {
        SsIrValue *offset = ss_emit_integer(sites.mask, plan->surface.axes[i].offset, 32);
        SS_APPEND(arena, operands, ss_spell_multiple(sites.mask, offset, multiple_along(plan, i), FALSE));
    }
    return operands;
}

static SsIrOp *build_load(SsSites sites, const SsDescriptorPlan *plan, SsIrValue **loaded)
{
    const SsIrOp *old = plan->tile->access.op;
    const SsType *type = plan->is_transposed ? block_type(plan) : ss_tile_type(plan->tile);
    SsIrValues operands = build_operands(sites, plan);
    SsIrOp *load = ss_build(sites.mask.at, SS_TT_DESCRIPTOR_LOAD, operands, type, ss_op_result(old)->label);
    ss_op_copy_attribute(load, old, "cache");
    ss_op_copy_attribute(load, old, "evict");
    *loaded = transposed(sites.mask.at, ss_op_result(load), plan, FALSE);
    return load;
}

static SsIrOp *build_load_or_padding(SsSites sites, const SsDescriptorPlan *plan, SsIrValue **loaded)
{
    const SsType *type = ss_tile_type(plan->tile);
    SsIrOp *yields[2];
    SsIrOp *branch =
        ss_build_if(sites.mask.at, ss_emit_boolean(sites.mask, plan->runs_if), type, TRUE, yields);
    sites.mask.at.before = sites.address.at.before = yields[0];
    SsIrOp *load = build_load(sites, plan, loaded);
    ss_op_set_operands(yields[0], SS_VALUES(*loaded));
    SsBuilder otherwise = {yields[1], sites.mask.at.origin};
    ss_op_set_operands(yields[1], SS_VALUES(ss_build_padding(otherwise, plan->tile)));
    *loaded = ss_op_result(branch);
    return load;
}

static SsIrOp *build_access(SsSites sites, const SsTile *tile, const void *data, SsIrValue **loaded)
{
    const SsDescriptorPlan *plan = data;
    if (tile->access.direction == SS_STORE) {
        sites = ss_sites_under(sites, plan->runs_if);
        return ss_build(sites.mask.at, SS_TT_DESCRIPTOR_STORE, build_operands(sites, plan), NULL, NULL);
    }
    if (ss_equals(plan->runs_if, TRUE))
        return build_load(sites, plan, loaded);
    return build_load_or_padding(sites, plan, loaded);
}

SsIrOp *ss_replace_by_descriptor(SsEmitter *emitter, SsDescriptorPlan plan)
{
    /* Intel's compiler gives a load the layout of its dot through one branch, but not through two. */
    if (!ss_equals(plan.tile->guard, TRUE) && !ss_equals(plan.runs_if, TRUE)) {
        plan.tile = ss_tile_copy(plan.tile);
        plan.tile->guard = ss_and(plan.tile->guard, plan.runs_if);
        plan.tile->guard_shapes_mask = TRUE;
        plan.runs_if = ss_constant(plan.runs_if->pool, TRUE);
    }
    return ss_replace_access(emitter, plan.tile, build_access, &plan);
}
