#include "engine/lower/kernel.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>

#include "engine/ir/strings.h"
#include "engine/lower/rules.h"

static gboolean stays(const SsIrOp *op)
{
    switch (op->dialect) {
    case SS_DIALECT_ARITH:
    case SS_DIALECT_MATH:
    case SS_DIALECT_SCF:
    case SS_DIALECT_CF:
    case SS_DIALECT_UB:
    case SS_DIALECT_FUNC:
    case SS_DIALECT_VECTOR:
    case SS_DIALECT_XEGPU:
        return op->is_upstream;
    default:
        return SS_OP_IS_ANY(op, SS_TT_RETURN, SS_TT_REDUCE_RETURN, SS_TT_SCAN_RETURN, SS_GPU_BARRIER,
                            SS_LLVM_ASSUME);
    }
}

static gboolean all_have_types(const SsModule *module, SsIrValues values)
{
    SS_EACH (value, values)
        if (!ss_lowered_type(module, (*value)->type))
            return FALSE;
    return TRUE;
}

static gboolean can_lower(SsArena *arena, const SsIrOp *op)
{
    const SsLoweringRule *rule = ss_lowering_rule(op);
    if (!all_have_types(op->module, op->results) || !all_have_types(op->module, ss_op_arguments(arena, op)))
        return FALSE;
    if (ss_op_is(op, SS_ARITH_CONSTANT) && ss_op_result(op)->type->is_shaped)
        return mlirAttributeIsADenseElements(ss_op_attribute(op, "value")) &&
               !ss_op_result(op)->type->pointee;
    return rule ? !op->fragments.length && (!rule->is_exact || rule->is_exact(op)) : stays(op);
}

SsIrOp *ss_find_unlowerable(const SsIrOp *function)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps ops = ss_op_descendants(arena, function);
    /* An access that is still Triton's explains more than the pointer that was made for it. */
    SS_EACH (op, ops)
        if ((*op)->access && !(*op)->is_upstream)
            return *op;
    SS_EACH (op, ops)
        if (!can_lower(arena, *op))
            return *op;
    return ops.length && all_have_types(function->module, ss_op_arguments(arena, function))
               ? NULL
               : (SsIrOp *)function;
}

static void retype(SsIrValues values)
{
    SS_EACH (value, values)
        ss_value_set_type(*value, ss_lowered_type((*value)->op->module, (*value)->type));
}

static void retype_op(SsArena *arena, SsIrOp *op)
{
    retype(op->results);
    retype(ss_op_arguments(arena, op));
    ss_op_drop_attributes(op, "tt");
    if (ss_op_is(op, SS_ARITH_CONSTANT) && ss_op_result(op)->type->is_shaped)
        mlirOperationSetAttributeByName(
            op->handle, ss_ref("value"),
            mlirDenseElementsAttrReshapeGet(ss_op_attribute(op, "value"), ss_op_result(op)->type->handle));
}

static void apply_rule(SsIrOp *op, const SsType *was)
{
    const SsLoweringRule *rule = ss_lowering_rule(op);
    if (!rule)
        return;
    SsLowering lowering = {.at = {op, op},
                           .op = op,
                           .module = op->module,
                           .type = was ? ss_op_result(op)->type : NULL,
                           .was = was,
                           .target = rule->target};
    SsOpKind kind = op->kind;
    guint first_new = op->module->values.length;
    rule->lower(&lowering);
    for (guint i = 0; i < lowering.replacements.length; i++) {
        SsIrValue *replacement = lowering.replacements.items[i];
        SsIrValue *old = op->results.items[i];
        gboolean is_made_for_it = replacement->id >= first_new ||
                                  (ss_op_is(op, SS_UNREALIZED_CAST) && replacement->op->origin == op->origin);
        ss_value_replace(old, replacement);
        if (is_made_for_it && op->results.length == 1 && !replacement->is_argument &&
            replacement->place_in_group < 0)
            ss_value_take_name(replacement, old);
    }
    if (op->kind == kind) /* it has not become another op */
        ss_op_erase(op);
}

/* The end of the gpu.module beside `function`, which is made if there is none. */
static MlirBlock gpu_module_beside(SsIrOp *function, const char *chip)
{
    SS_EACH_OP (op, function->module, mlirOperationGetBlock(function->handle))
        if (ss_op_is(op, SS_GPU_MODULE) && op->born_step == function->module->step)
            return ss_op_entry_block(op, 0);
    SsIrOp *holder =
        ss_build_with_body((SsBuilder){function, function}, SS_GPU_MODULE, SS_NO_VALUES, SS_OTHER_OP, NULL);
    ss_op_set_attribute(holder, "targets", "[#xevm.target<chip = \"%s\">]", chip);
    g_autofree char *name = g_strconcat(ss_function_name(function), "_module", NULL);
    mlirOperationSetAttributeByName(holder->handle, ss_ref("sym_name"),
                                    mlirStringAttrGet(function->module->context, ss_ref(name)));
    return ss_op_entry_block(holder, 0);
}

static MlirType lowered_signature(const SsIrOp *function, MlirType signature)
{
    intptr_t inputs = mlirFunctionTypeGetNumInputs(signature);
    intptr_t results = mlirFunctionTypeGetNumResults(signature);
    g_autofree MlirType *types = g_new(MlirType, inputs + results + 1);
    for (intptr_t i = 0; i < inputs + results; i++) {
        MlirType type = i < inputs ? mlirFunctionTypeGetInput(signature, i)
                                   : mlirFunctionTypeGetResult(signature, i - inputs);
        types[i] = ss_lowered_type(function->module, ss_type_of(function->module->types, type))->handle;
    }
    return mlirFunctionTypeGet(function->module->context, inputs, types, results, types + inputs);
}

static void rehouse(SsIrOp *function, gboolean is_called, const char *chip)
{
    MlirType signature = mlirTypeAttrGetValue(ss_op_attribute(function, "function_type"));
    MlirAttribute name = ss_op_attribute(function, "sym_name");
    gboolean is_private = ss_function_is_private(function);
    gboolean is_kernel = !is_called && !is_private && !mlirFunctionTypeGetNumResults(signature);
    MlirBlock home = gpu_module_beside(function, chip);
    SS_EACH_BLOCK (block, mlirOperationGetRegion(function->handle, 0)) {
        SsIrOp *last = ss_block_last_op(function->module, block);
        if (SS_OP_IS_ANY(last, SS_TT_RETURN, SS_FUNC_RETURN))
            ss_op_become(last, is_kernel ? SS_GPU_RETURN : SS_FUNC_RETURN);
    }
    ss_op_become(function, is_kernel ? SS_GPU_FUNC : SS_FUNC_FUNC);
    mlirOperationSetAttributeByName(function->handle, ss_ref("sym_name"), name);
    mlirOperationSetAttributeByName(function->handle, ss_ref("function_type"),
                                    mlirTypeAttrGet(lowered_signature(function, signature)));
    if (is_kernel)
        ss_op_set_attribute(function, "gpu.kernel", "unit");
    if (is_private)
        ss_op_set_attribute(function, "sym_visibility", "\"private\"");
    mlirOperationRemoveFromParent(function->handle);
    mlirBlockAppendOwnedOperation(home, function->handle);
}

void ss_lower_function(SsIrOp *function, gboolean is_called, const char *chip)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps ops = ss_op_descendants(arena, function);
    const SsType **was = SS_NEW_ARRAY(arena, const SsType *, ops.length);
    retype(ss_op_arguments(arena, function));
    for (guint i = 0; i < ops.length; i++) {
        was[i] = ops.items[i]->results.length ? ss_op_result(ops.items[i])->type : NULL;
        retype_op(arena, ops.items[i]);
    }
    /* A fold copies its combiner, which must be lowered by then. */
    for (int has_region = FALSE; has_region <= TRUE; has_region++)
        for (guint i = 0; i < ops.length; i++)
            if (!ss_op_is_erased(ops.items[i]) &&
                (mlirOperationGetNumRegions(ops.items[i]->handle) > 0) == has_region)
                apply_rule(ops.items[i], was[i]);
    ss_fold_constants(function);
    ss_flatten_thin_vectors(function);
    rehouse(function, is_called, chip);
}
