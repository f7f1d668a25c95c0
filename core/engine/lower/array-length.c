#include "engine/lower/array-length.h"

#include "engine/lower/descriptors.h"
#include "engine/lower/vectors.h"
#include "engine/targets/instruction.h"

static gboolean is_transposed_later(const SsIrValue *value)
{
    SS_EACH_USE (use, value) {
        const SsIrOp *user = ss_use_owner(value->op->module, use);
        if (ss_op_is(user, SS_VECTOR_TRANSPOSE) ||
            (ss_op_is(user, SS_VECTOR_EXTRACT_STRIDED_SLICE) && is_transposed_later(ss_op_result(user))))
            return TRUE;
    }
    return FALSE;
}

SsArrayPlan ss_plan_array(const SsIrOp *op)
{
    gboolean is_load = ss_op_is(op, SS_XEGPU_LOAD_ND);
    const SsIrValue *descriptor = is_load || ss_op_is(op, SS_XEGPU_PREFETCH_ND) ? ss_op_operand(op, 0) : NULL;
    const SsType *block = descriptor ? ss_descriptor_block(op->module, descriptor->type) : NULL;
    if (!block || block->rank != 2)
        return (SsArrayPlan){0};
    SsInstructionKind kind = is_load ? SS_PLAIN_LOAD : SS_BLOCK_PREFETCH;
    SsBlockInstruction best =
        ss_largest_instruction(&ss_xe2, kind, block->bits, block->shape[0], block->shape[1]);
    if (!best.kind || best.is_beyond_opencl || best.width == block->shape[1])
        return (SsArrayPlan){0};
    SsArrayPlan plan = {
        block, ss_vector_type(op->module, 2, (gint64[]){block->shape[0], best.width}, block->element),
        best.array_length, SS_NO_CODE};
    if (is_load && (ss_op_result(op)->type != block || ss_op_has_attribute(op, "transpose") ||
                    is_transposed_later(ss_op_result(op))))
        plan.obstacle = SS_CODE_ARRAY_LENGTH_TRANSPOSED;
    else if (best.count > 1)
        plan.obstacle = SS_CODE_ARRAY_LENGTH_TOO_LARGE;
    else if (!ss_op_is(ss_value_definer(descriptor), SS_XEGPU_CREATE_ND_TDESC) ||
             strchr(descriptor->type->text, ',') || ss_op_has_attribute(op, "layout"))
        plan.obstacle = SS_CODE_ARRAY_LENGTH_FIXED;
    return plan;
}

/* A slice within one block is taken from that block. Any other user is left alone. */
static void redirect_slice(SsIrOp *user, SsIrValues parts, gint64 width)
{
    gint64 offsets[2] = {0};
    if (!parts.length || !ss_op_is(user, SS_VECTOR_EXTRACT_STRIDED_SLICE))
        return;
    ss_attribute_integers(ss_op_attribute(user, "offsets"), offsets, 2);
    SsIrValue *slice = ss_op_result(user);
    if (offsets[1] % width + slice->type->shape[1] > width)
        return;
    ss_value_replace(slice, ss_build_slice((SsBuilder){user, user}, parts.items[offsets[1] / width],
                                           (gint64[]){offsets[0], offsets[1] % width}, slice->type));
    ss_op_erase(user);
}

static void replace_load(SsIrOp *load, SsIrValue *descriptor, const SsArrayPlan *plan)
{
    SsModule *module = load->module;
    SsBuilder at = {load, load};
    gint64 width = plan->part->shape[1];
    SsIrValues operands = ss_op_operands(module->arena, load);
    operands.items[0] = descriptor;
    SsIrValue *array =
        ss_build_like(at, load, operands,
                      ss_vector_type(module, 3, (gint64[]){plan->length, plan->part->shape[0], width},
                                     plan->part->element));
    SsIrValues parts = {0};
    for (guint i = 0; i < plan->length; i++)
        SS_APPEND(module->arena, parts, ss_build_extract(at, array, NULL, i));
    SsIrOps users = {0};
    SS_EACH_USE (use, ss_op_result(load))
        SS_APPEND(module->arena, users, ss_use_owner(module, use));
    SS_EACH (user, users)
        redirect_slice(*user, parts, width);
    if (ss_value_is_used(ss_op_result(load))) {
        SsIrValue *whole = ss_build_zero(at, plan->block);
        for (guint i = 0; i < plan->length; i++)
            whole = ss_build_insert_slice(at, parts.items[i], whole, (gint64[]){0, i * width});
        ss_value_replace(ss_op_result(load), whole);
    }
    ss_op_erase(load);
}

void ss_make_array(SsIrOp *op, const SsArrayPlan *plan)
{
    SsModule *module = op->module;
    SsIrValue *old = ss_op_operand(op, 0);
    const char *part = plan->part->text + strlen("vector");
    const SsType *type =
        ss_type_format(module->types, "!xegpu.tensor_desc%.*s, #xegpu.block_tdesc_attr<array_length = %u>>",
                       (int)strlen(part) - 1, part, plan->length);
    SsIrValue *descriptor =
        ss_build_like((SsBuilder){old->op, old->op}, old->op, ss_op_operands(module->arena, old->op), type);
    if (op->results.length) {
        replace_load(op, descriptor, plan);
    } else {
        mlirOperationSetOperand(op->handle, 0, descriptor->handle);
        ss_op_mark_changed(op);
    }
    if (!ss_value_is_used(old))
        ss_op_erase(old->op);
}
