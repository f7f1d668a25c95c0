#include "engine/lower/vectors.h"

static gboolean is_thin(const SsType *type)
{
    return type->is_vector && type->rank == 2 && (type->shape[0] == 1) != (type->shape[1] == 1);
}

static const SsType *flat_type(const SsModule *module, const SsType *thin)
{
    return ss_vector_type(module, 1, (gint64[]){ss_type_element_count(thin)}, thin->element);
}

static gboolean is_from_flat(const SsIrValue *value)
{
    const SsIrOp *op = ss_value_definer(value);
    return ss_op_is(op, SS_VECTOR_SHAPE_CAST) && ss_op_operand(op, 0)->type->rank == 1;
}

static gboolean has_flat_form(const SsIrValue *value)
{
    return !value->type->is_shaped || is_from_flat(value) || ss_value_is_splat(value);
}

static SsIrValue *flat_form(SsBuilder at, SsIrValue *value)
{
    if (!value->type->is_shaped)
        return value;
    const SsType *type = flat_type(at.before->module, value->type);
    return ss_op_is(value->op, SS_ARITH_CONSTANT) ? ss_build_uniform(at, type, ss_value_constant(value))
                                                  : ss_build_broadcast(at, ss_op_operand(value->op, 0), type);
}

static gboolean can_flatten(const SsIrOp *op, SsIrValues operands)
{
    gboolean is_gather =
        SS_OP_IS_ANY(op, SS_XEGPU_LOAD, SS_XEGPU_STORE) && !ss_op_has_attribute(op, "chunk_size");
    if (!operands.length || op->results.length > 1 || !(is_gather || (op->traits & SS_TRAIT_ELEMENTWISE)))
        return FALSE;
    gboolean can = is_thin(operands.items[operands.length - 1]->type);
    SS_EACH (operand, operands)
        can &= has_flat_form(*operand);
    return can;
}

static void flatten(SsIrOp *op, SsIrValues operands)
{
    SsIrOps makers = {0};
    SS_EACH (operand, operands) {
        if ((*operand)->type->is_shaped)
            SS_APPEND(op->module->arena, makers, (*operand)->op);
        *operand = flat_form((SsBuilder){op, op}, *operand);
    }
    ss_op_set_operands(op, operands);
    SS_EACH (maker, makers)
        if (!ss_op_is_erased(*maker) && !ss_value_is_used(ss_op_result(*maker)))
            ss_op_erase(*maker);
    if (!op->results.length)
        return;
    SsIrValue *result = ss_op_result(op);
    const SsType *thin = result->type;
    ss_value_set_type(result, flat_type(op->module, thin));
    SsIrValue *cast = ss_build_shape_cast((SsBuilder){ss_op_next(op), op}, result, thin);
    ss_value_replace(result, cast);
    mlirOperationSetOperand(cast->op->handle, 0, result->handle);
}

void ss_flatten_thin_vectors(SsIrOp *function)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps ops = ss_op_descendants(arena, function);
    SS_EACH (op, ops) {
        SsIrValues operands = ss_op_is_erased(*op) ? SS_NO_VALUES : ss_op_operands(arena, *op);
        if (can_flatten(*op, operands))
            flatten(*op, operands);
    }
}
