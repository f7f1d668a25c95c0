/* Reading a module: thin helpers over the MLIR C API, in terms of our records. */
#pragma once

#include "engine/ir/module.h"

#define SS_EACH_REGION(region, op)                                                                           \
    for (MlirRegion region = mlirOperationGetFirstRegion((op)->handle); !mlirRegionIsNull(region);           \
         (region) = mlirRegionGetNextInOperation(region))

#define SS_EACH_BLOCK(block, region)                                                                         \
    for (MlirBlock block = mlirRegionGetFirstBlock(region); !mlirBlockIsNull(block);                         \
         (block) = mlirBlockGetNextInRegion(block))

#define SS_EACH_OP(op, module, block)                                                                        \
    for (SsIrOp * (op) = ss_module_op(module, mlirBlockGetFirstOperation(block)); (op); (op) = ss_op_next(op))

#define SS_EACH_USE(use, value)                                                                              \
    for (MlirOpOperand use = mlirValueGetFirstUse((value)->handle); !mlirOpOperandIsNull(use);               \
         (use) = mlirOpOperandGetNextUse(use))

/* As arith.cmpi numbers them. */
typedef enum { SS_EQ, SS_NE, SS_SLT, SS_SLE, SS_SGT, SS_SGE, SS_ULT, SS_ULE, SS_UGT, SS_UGE } SsPredicate;

static inline gboolean ss_op_is(const SsIrOp *op, SsOpKind kind)
{
    return op && op->kind == kind;
}

/* SS_OP_IS_ANY(op, SS_SCF_FOR, SS_SCF_IF) */
#define SS_OP_IS_ANY(op, ...) ss_op_is_among(op, (const SsOpKind[]){__VA_ARGS__, SS_OTHER_OP})

static inline gboolean ss_op_is_among(const SsIrOp *op, const SsOpKind *kinds)
{
    while (*kinds != SS_OTHER_OP && !ss_op_is(op, *kinds))
        kinds++;
    return *kinds != SS_OTHER_OP;
}

static inline gboolean ss_op_has_role(const SsIrOp *op, SsOpRole role)
{
    return op && ss_op_kind_role(op->kind) == role;
}

static inline gboolean ss_op_is_erased(const SsIrOp *op)
{
    return mlirOperationIsNull(op->handle);
}

static inline guint ss_op_operand_count(const SsIrOp *op)
{
    return mlirOperationGetNumOperands(op->handle);
}

static inline SsIrValue *ss_op_operand(const SsIrOp *op, guint index)
{
    return ss_module_value(op->module, mlirOperationGetOperand(op->handle, index));
}

static inline SsIrValue *ss_op_result(const SsIrOp *op)
{
    return op->results.items[0];
}

static inline SsIrOp *ss_op_next(const SsIrOp *op)
{
    return ss_module_op(op->module, mlirOperationGetNextInBlock(op->handle));
}

static inline SsIrOp *ss_op_parent(const SsIrOp *op)
{
    return ss_module_op(op->module, mlirOperationGetParentOperation(op->handle));
}

static inline SsIrOp *ss_use_owner(const SsModule *module, MlirOpOperand use)
{
    return ss_module_op(module, mlirOpOperandGetOwner(use));
}

static inline gboolean ss_value_is_used(const SsIrValue *value)
{
    return !mlirOpOperandIsNull(mlirValueGetFirstUse(value->handle));
}

static inline SsIrValue *ss_block_argument(const SsModule *module, MlirBlock block, guint index)
{
    return ss_module_value(module, mlirBlockGetArgument(block, index));
}

/* The op that computes `value`; NULL for a block argument. */
static inline SsIrOp *ss_value_definer(const SsIrValue *value)
{
    return value->is_argument ? NULL : value->op;
}

/* The operand that the syntax table calls `name`, or NULL. For a list, its first. */
SsIrValue *ss_op_named_operand(const SsIrOp *op, const char *name);
/* How the op's operands fall into the groups of `row`. */
gboolean ss_op_group_sizes(const SsIrOp *op, const SsRow *row, guint sizes[SS_MAX_OPERAND_GROUPS]);

/* Null if the region is empty. */
MlirBlock ss_op_entry_block(const SsIrOp *op, guint region);
SsIrOp *ss_block_last_op(const SsModule *module, MlirBlock block);
MlirBlock ss_value_block(const SsIrValue *value);
/* Among its op's results or its block's arguments. */
guint ss_value_index(const SsIrValue *value);
SsIrValues ss_op_operands(SsArena *arena, const SsIrOp *op);
/* The arguments of all its blocks. */
SsIrValues ss_op_arguments(SsArena *arena, const SsIrOp *op);

/* Everything inside `op`, in the order of the text. */
SsIrOps ss_op_descendants(SsArena *arena, const SsIrOp *op);
gboolean ss_op_is_inside(const SsIrOp *op, const SsIrOp *ancestor);
gboolean ss_value_is_inside(const SsIrValue *value, const SsIrOp *ancestor);
gboolean ss_op_is_function(const SsIrOp *op);
gboolean ss_op_is_loop(const SsIrOp *op);
/* A loop or an scf.if: an op whose regions see the values around it. */
gboolean ss_op_is_structured(const SsIrOp *op);
/* NULL if there is no loop between `op` and its function. */
SsIrOp *ss_outermost_loop(const SsIrOp *op);
/* The function around it, or NULL. */
SsIrOp *ss_op_function(const SsIrOp *op);
const char *ss_function_name(const SsIrOp *function);
/* The function that `call` calls; NULL if it is no call, or the function is not in the module. */
SsIrOp *ss_op_callee(const SsIrOp *call);
gboolean ss_function_is_private(const SsIrOp *function);

/* TRUE only if `earlier` has run whenever `later` does. Between blocks, only an entry block is known to. */
gboolean ss_op_dominates(const SsIrOp *earlier, const SsIrOp *later);
gboolean ss_value_dominates(const SsIrValue *value, const SsIrOp *user);

MlirAttribute ss_op_attribute(const SsIrOp *op, const char *name);
gboolean ss_op_has_attribute(const SsIrOp *op, const char *name);
/* An integer or boolean attribute; a unit attribute is 1. */
gint64 ss_op_integer(const SsIrOp *op, const char *name, gint64 otherwise);
/* NULL if it is absent or no string. */
const char *ss_op_string(const SsIrOp *op, const char *name);
/* The integers of an integer, array or dense attribute, up to `room` of them; returns how many it has. */
guint ss_attribute_integers(MlirAttribute attribute, gint64 *numbers, guint room);
/* Null unless `argument` is a function's and has that attribute. */
MlirAttribute ss_argument_attribute(const SsIrValue *argument, const char *name);
/* The scalar attribute that all of `value` equals, if it is a constant; otherwise null. */
MlirAttribute ss_value_constant(const SsIrValue *value);
/* Whether it is a constant with no bit set. */
gboolean ss_value_is_zero(const SsIrValue *value);
