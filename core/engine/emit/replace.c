#include "engine/emit/replace.h"

#include <math.h>

#include "engine/algebra/algebra.h"
#include "engine/ir/strings.h"
#include "engine/lower/vectors.h"

SsIrValue *ss_build_reshaped(SsBuilder at, SsIrValue *value, const SsType *type)
{
    return ss_type_same_shape(value->type, type)
               ? value
               : ss_build_value(at, SS_TT_RESHAPE, SS_VALUES(value), type, value->label);
}

const SsType *ss_tile_type(const SsTile *tile)
{
    const SsType *data = tile->access.data;
    /* A tensor with a layout is never reshaped. */
    if (data->encoding && data->rank == tile->rank)
        return data;
    gint64 shape[SS_MAX_RANK];
    for (guint axis = 0; axis < tile->rank; axis++)
        shape[axis] = tile->axes[axis].size;
    return ss_type_shaped(tile->analysis->module->types, "tensor", tile->rank, shape, data->element);
}

SsIrValue *ss_build_padding(SsBuilder at, const SsTile *tile)
{
    const SsType *type = ss_tile_type(tile);
    gboolean is_nan = tile->padding == SS_PAD_NAN && type->kind == SS_TYPE_FLOAT;
    return is_nan ? ss_build_float(at, type, NAN) : ss_build_zero(at, type);
}

void ss_copy_access_attributes(SsIrOp *to, const SsIrOp *from)
{
    static const char *const OWN[] = {"operandSegmentSizes", "operand_segment_sizes", "boundaryCheck",
                                      "padding", NULL};
    for (intptr_t i = 0; i < mlirOperationGetNumAttributes(from->handle); i++) {
        const char *name = ss_ref_text(from->module->arena,
                                       mlirIdentifierStr(mlirOperationGetAttribute(from->handle, i).name));
        if (!g_strv_contains(OWN, name))
            ss_op_copy_attribute(to, from, name);
    }
}

const char *ss_tile_stem(const SsTile *tile, const char *suffix)
{
    const char *name = ss_tile_name(tile);
    return name ? ss_arena_printf(tile->analysis->arena, "%s_%s", name, suffix) : suffix;
}

SsSites ss_sites_at(SsEmitter *emitter, const SsTile *tile, SsIrOp *place)
{
    SsBuilder at = {place, tile->access.op};
    return (SsSites){ss_site_new(emitter, at, tile->exact_in_mask, SS_NO_VALUES),
                     ss_site_new(emitter, at, tile->exact_in_mask, tile->exact_in_address)};
}

SsSites ss_sites_under(SsSites sites, const SsExpr *condition)
{
    if (!ss_equals(condition, TRUE)) {
        SsIrOp *yields[2];
        ss_build_if(sites.mask.at, ss_emit_boolean(sites.mask, condition), NULL, FALSE, yields);
        sites.mask.at.before = sites.address.at.before = yields[0];
    }
    return sites;
}

/* Blocks are padded with zero. */
static SsIrValue *as_loaded_before(SsBuilder at, const SsTile *tile, SsIrValue *block)
{
    const SsIrAccess *access = &tile->access;
    const SsBroadcast *broadcast = &tile->broadcast;
    if (broadcast->from)
        block = ss_build_value(at, SS_TT_BROADCAST, SS_VALUES(ss_build_reshaped(at, block, broadcast->from)),
                               broadcast->to, block->label);
    SsIrValue *value = ss_build_reshaped(at, block, access->data);
    /* Operands are read anew, since one may have been the result of an access that is replaced by now. */
    SsIrValue *other = ss_op_named_operand(access->op, "other");
    gboolean pads_otherwise = other && access->mask && !ss_value_is_zero(other) && ss_tile_masks_lanes(tile);
    if (!pads_otherwise && !broadcast->needs_mask)
        return value;
    other = other ? other : ss_build_zero(at, access->data);
    return ss_build_value(at, SS_ARITH_SELECT,
                          SS_VALUES(ss_op_named_operand(access->op, "mask"), value, other), access->data,
                          ss_op_result(access->op)->label);
}

void ss_take_place(SsEmitter *emitter, SsIrValue *old, SsIrValue *replacement)
{
    ss_value_replace(old, replacement);
    ss_value_take_name(replacement, old);
    /* Behind a guard an access may be replaced once more, and only the guard's result is in reach. */
    if (!g_hash_table_contains(emitter->replaced, old))
        g_hash_table_insert(emitter->replaced, old, replacement);
}

SsIrOp *ss_replace_access(SsEmitter *emitter, const SsTile *tile, SsAccessBuilder build, const void *plan)
{
    SsIrOp *old = tile->access.op;
    SsIrValue *result = old->results.length ? ss_op_result(old) : NULL;
    SsBuilder at = {old, old};
    SsSites sites = ss_sites_at(emitter, tile, old);
    SsIrOp *yields[2] = {NULL, NULL};
    SsIrOp *branch = NULL;
    if (!ss_equals(tile->guard, TRUE)) {
        SsIrValue *guard = ss_emit_boolean(tile->guard_shapes_mask ? sites.mask : sites.address, tile->guard);
        branch = ss_build_if(at, guard, result ? result->type : NULL, TRUE, yields);
        sites.mask.at.before = sites.address.at.before = yields[0];
    }
    SsIrValue *loaded = NULL;
    SsIrOp *made = build(sites, tile, plan, &loaded);
    made->access = old->access;
    loaded = result ? as_loaded_before(sites.mask.at, tile, loaded) : NULL;
    if (result)
        ss_take_place(emitter, result, branch ? ss_op_result(branch) : loaded);
    if (!branch) {
        ss_op_erase(old);
        return made;
    }
    ss_op_move_before(old, yields[1]);
    if (result) {
        result->name = ss_module_fresh_name(old->module, ss_tile_stem(tile, "gathered"));
        ss_op_set_operands(yields[0], SS_VALUES(loaded));
        ss_op_set_operands(yields[1], SS_VALUES(result));
    }
    return made;
}
