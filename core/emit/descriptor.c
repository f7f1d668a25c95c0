#include "emit/replace.h"

#include "tiles/descriptor.h"

static const SsType *block_type(const SsDescriptorPlan *plan)
{
    const SsType *tile = ss_tile_type(plan->tile);
    gint64 shape[SS_MAX_RANK];
    for (guint axis = 0; axis < tile->rank; axis++)
        shape[axis] = plan->surface.axes[axis].size;
    return ss_type_shaped(plan->tile->analysis->module->types, "tensor", tile->rank, shape, tile->element);
}

/* A shape may be known to fit 32 bits only where the access runs. Anywhere else it must still be positive. */
static SsIrValue *kept_positive(SsSite site, const SsKnowledge *outside, const SsExpr *shape,
                                SsIrValue *value)
{
    SsIrValue *one = ss_emit_constant(site, value->type, 1);
    const SsIrOp *op = ss_value_definer(value);
    if ((ss_op_is(op, "arith.maxsi") && ss_op_operand(op, 1) == one) ||
        ss_prove_within(outside, shape, (SsRange){1, G_MAXINT32}))
        return value;
    return ss_emit_op(site, "arith.maxsi", SS_VALUES(value, one), value->type, NULL, NULL, NULL);
}

/* Making a descriptor that breaks the contract is a fault in itself, so it leaves a loop only if the contract
 * is proved out there. */
static SsIrValue *build_descriptor(SsSites sites, const SsDescriptorPlan *plan)
{
    const SsTile *tile = plan->tile;
    const SsSurface *surface = &plan->surface;
    SsArena *arena = tile->analysis->arena;
    const SsType *block = block_type(plan);
    SsIrValues fields = {0};
    SS_APPEND(arena, fields, ss_emit_pointer(sites.address, surface->base, block->element));
    for (guint i = 0; i < surface->rank; i++)
        SS_APPEND(arena, fields, ss_emit_integer(sites.mask, surface->axes[i].shape, 32));
    for (guint i = 0; i < surface->rank; i++)
        SS_APPEND(arena, fields, ss_emit_integer(sites.address, surface->axes[i].stride, 64));
    SsBuilder at = {ss_site_outermost(sites.mask, fields), sites.mask.at.origin};
    SsKnowledge outside = ss_knowledge_at(tile->analysis, at.before);
    const SsType *type = ss_type_format(tile->analysis->module->types, "!tt.tensordesc<%s>", block->text);
    gboolean is_hoisted = at.before != sites.mask.at.before && ss_prove(&outside, plan->contract);
    for (guint i = 0; is_hoisted && i < surface->rank; i++)
        fields.items[1 + i] =
            kept_positive(sites.mask, &outside, surface->axes[i].shape, fields.items[1 + i]);
    SsIrOp *made = ss_build(is_hoisted ? at : sites.mask.at, "tt.make_tensor_descriptor", fields, type,
                            ss_tile_stem(tile, "desc"));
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
        order[to_block ? axis : plan->order[axis]] = to_block ? plan->order[axis] : axis;
    SsIrOp *op = ss_build(at, "tt.trans", SS_VALUES(value),
                          to_block ? block_type(plan) : ss_tile_type(plan->tile), value->label);
    ss_op_set_integers(op, "order", "i32", order, plan->surface.rank);
    return ss_op_result(op);
}

SsIrOp *ss_build_descriptor_access(SsSites sites, const SsTile *tile, const void *data, SsIrValue **loaded)
{
    const SsDescriptorPlan *plan = data;
    SsArena *arena = tile->analysis->arena;
    const SsIrOp *old = tile->access.op;
    gboolean is_load = tile->access.direction == SS_LOAD;
    sites = ss_sites_under(sites, plan->runs_if);
    SsBuilder at = sites.mask.at;
    SsIrValues operands = {0};
    SS_APPEND(arena, operands, build_descriptor(sites, plan));
    if (!is_load)
        SS_APPEND(arena, operands,
                  transposed(at, ss_build_reshaped(at, ss_op_named_operand(old, "value"), ss_tile_type(tile)),
                             plan, TRUE));
    for (guint i = 0; i < plan->surface.rank; i++)
        SS_APPEND(arena, operands, ss_emit_integer(sites.mask, plan->surface.axes[i].offset, 32));
    if (!is_load)
        return ss_build(at, "tt.descriptor_store", operands, NULL, NULL);
    SsIrOp *load =
        ss_build(at, "tt.descriptor_load", operands,
                 plan->is_transposed ? block_type(plan) : ss_tile_type(tile), ss_op_result(old)->label);
    ss_op_copy_attribute(load, old, "cache");
    ss_op_copy_attribute(load, old, "evict");
    *loaded = transposed(at, ss_op_result(load), plan, FALSE);
    return load;
}
