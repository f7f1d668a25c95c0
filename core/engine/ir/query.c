#include "engine/ir/query.h"

#include <math.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>

#include "engine/ir/strings.h"

gboolean ss_op_group_sizes(const SsIrOp *op, const SsRow *row, guint sizes[SS_MAX_OPERAND_GROUPS])
{
    gint64 stated[SS_MAX_OPERAND_GROUPS] = {0};
    if (op->row && op->row->groups.length == row->groups.length)
        for (guint i = 0; i < row->groups.length; i++)
            stated[i] = op->group_sizes[i];
    else if (row->traits & SS_TRAIT_SEGMENTS)
        ss_attribute_integers(ss_op_attribute(op, "operandSegmentSizes"), stated, SS_MAX_OPERAND_GROUPS);
    gint64 total = 0;
    for (guint i = 0; i < row->groups.length; i++) {
        sizes[i] = CLAMP(stated[i], 0, G_MAXUINT16);
        total += sizes[i];
    }
    return total == ss_op_operand_count(op) || ss_row_divide_operands(row, ss_op_operand_count(op), sizes);
}

SsIrValue *ss_op_named_operand(const SsIrOp *op, const char *name)
{
    const SsRow *row = op->row ? op->row : ss_syntax_rows(op->module->syntax, op->name);
    guint sizes[SS_MAX_OPERAND_GROUPS];
    if (!row || !ss_op_group_sizes(op, row, sizes))
        return NULL;
    guint first = 0;
    for (guint i = 0; i < row->groups.length; first += sizes[i++])
        if (g_str_equal(row->groups.items[i].name, name))
            return sizes[i] ? ss_op_operand(op, first) : NULL;
    return NULL;
}

MlirBlock ss_op_entry_block(const SsIrOp *op, guint region)
{
    return mlirRegionGetFirstBlock(mlirOperationGetRegion(op->handle, region));
}

SsIrOp *ss_block_last_op(const SsModule *module, MlirBlock block)
{
    return ss_module_op(module, mlirBlockGetTerminator(block));
}

MlirBlock ss_value_block(const SsIrValue *value)
{
    return value->is_argument ? mlirBlockArgumentGetOwner(value->handle)
                              : mlirOperationGetBlock(value->op->handle);
}

guint ss_value_index(const SsIrValue *value)
{
    return value->is_argument ? mlirBlockArgumentGetArgNumber(value->handle)
                              : mlirOpResultGetResultNumber(value->handle);
}

SsIrValues ss_op_operands(SsArena *arena, const SsIrOp *op)
{
    SsIrValues operands = {0};
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        SS_APPEND(arena, operands, ss_op_operand(op, i));
    return operands;
}

SsIrValues ss_op_arguments(SsArena *arena, const SsIrOp *op)
{
    SsIrValues arguments = {0};
    SS_EACH_REGION (region, op)
        SS_EACH_BLOCK (block, region)
            for (guint i = 0; i < mlirBlockGetNumArguments(block); i++)
                SS_APPEND(arena, arguments, ss_block_argument(op->module, block, i));
    return arguments;
}

static void add_descendants(SsArena *arena, const SsIrOp *parent, SsIrOps *ops)
{
    SS_EACH_REGION (region, parent)
        SS_EACH_BLOCK (block, region)
            SS_EACH_OP (op, parent->module, block) {
                SS_APPEND(arena, *ops, op);
                add_descendants(arena, op, ops);
            }
}

SsIrOps ss_op_descendants(SsArena *arena, const SsIrOp *op)
{
    SsIrOps ops = {0};
    add_descendants(arena, op, &ops);
    return ops;
}

gboolean ss_op_is_inside(const SsIrOp *op, const SsIrOp *ancestor)
{
    for (MlirOperation outer = op->handle; !mlirOperationIsNull(outer);) {
        outer = mlirOperationGetParentOperation(outer);
        if (outer.ptr == ancestor->handle.ptr)
            return TRUE;
    }
    return FALSE;
}

gboolean ss_value_is_inside(const SsIrValue *value, const SsIrOp *ancestor)
{
    return (value->is_argument && value->op == ancestor) || ss_op_is_inside(value->op, ancestor);
}

gboolean ss_op_is_function(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_TT_FUNC, SS_FUNC_FUNC, SS_GPU_FUNC);
}

gboolean ss_op_is_loop(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_SCF_FOR, SS_SCF_WHILE);
}

gboolean ss_op_is_structured(const SsIrOp *op)
{
    return ss_op_is_loop(op) || ss_op_is(op, SS_SCF_IF);
}

SsIrOp *ss_outermost_loop(const SsIrOp *op)
{
    SsIrOp *loop = NULL;
    for (SsIrOp *outer = ss_op_parent(op); ss_op_is_structured(outer); outer = ss_op_parent(outer))
        if (ss_op_is_loop(outer))
            loop = outer;
    return loop;
}

SsIrOp *ss_op_function(const SsIrOp *op)
{
    SsIrOp *outer = ss_op_parent(op);
    while (outer && !ss_op_is_function(outer))
        outer = ss_op_parent(outer);
    return outer;
}

const char *ss_function_name(const SsIrOp *function)
{
    const char *name = function ? ss_op_string(function, "sym_name") : NULL;
    return name ? name : "";
}

gboolean ss_function_is_private(const SsIrOp *function)
{
    return g_strcmp0(ss_op_string(function, "sym_visibility"), "private") == 0;
}

SsIrOp *ss_op_callee(const SsIrOp *call)
{
    if (!ss_op_is(call, SS_TT_CALL) && !ss_op_is(call, SS_FUNC_CALL))
        return NULL;
    MlirAttribute symbol = ss_op_attribute(call, "callee");
    const SsIrOp *caller = ss_op_function(call);
    if (!caller || mlirAttributeIsNull(symbol) || !mlirAttributeIsAFlatSymbolRef(symbol))
        return NULL;
    MlirAttribute name = mlirStringAttrGet(call->module->context, mlirFlatSymbolRefAttrGetValue(symbol));
    SS_EACH_OP (function, call->module, mlirOperationGetBlock(caller->handle))
        if (ss_op_is_function(function) && mlirAttributeEqual(ss_op_attribute(function, "sym_name"), name))
            return function;
    return NULL;
}

/* Whether the start of `block`, or the op `after` in it, comes before `user` on every path. */
static gboolean point_dominates(MlirBlock block, MlirOperation after, const SsIrOp *user)
{
    MlirOperation holder = mlirBlockGetParentOperation(block);
    for (MlirOperation op = user->handle; !mlirOperationIsNull(op);
         op = mlirOperationGetParentOperation(op)) {
        MlirBlock around = mlirOperationGetBlock(op);
        if (mlirBlockEqual(around, block))
            return mlirOperationIsNull(after) ||
                   (after.ptr != op.ptr && mlirOperationIsBeforeInBlock(after, op));
        if (mlirOperationGetParentOperation(op).ptr != holder.ptr)
            continue;
        SS_EACH_REGION (region, ss_module_op(user->module, holder))
            if (mlirBlockEqual(mlirRegionGetFirstBlock(region), block))
                SS_EACH_BLOCK (sibling, region)
                    if (mlirBlockEqual(sibling, around))
                        return TRUE;
        return FALSE;
    }
    return FALSE;
}

gboolean ss_op_dominates(const SsIrOp *earlier, const SsIrOp *later)
{
    return point_dominates(mlirOperationGetBlock(earlier->handle), earlier->handle, later);
}

gboolean ss_value_dominates(const SsIrValue *value, const SsIrOp *user)
{
    return point_dominates(ss_value_block(value),
                           value->is_argument ? (MlirOperation){NULL} : value->op->handle, user);
}

MlirAttribute ss_op_attribute(const SsIrOp *op, const char *name)
{
    return mlirOperationGetAttributeByName(op->handle, ss_ref(name));
}

gboolean ss_op_has_attribute(const SsIrOp *op, const char *name)
{
    return !mlirAttributeIsNull(ss_op_attribute(op, name));
}

static gboolean integer_of(MlirAttribute attribute, gint64 *number)
{
    if (!mlirAttributeIsAInteger(attribute))
        return FALSE;
    MlirType type = mlirAttributeGetType(attribute);
    if (mlirAttributeIsABool(attribute))
        *number = mlirBoolAttrGetValue(attribute);
    else if (mlirTypeIsAIndex(type) || mlirIntegerTypeGetWidth(type) <= 64)
        *number = mlirIntegerAttrGetValueInt(attribute);
    else
        return FALSE;
    return TRUE;
}

gint64 ss_op_integer(const SsIrOp *op, const char *name, gint64 otherwise)
{
    MlirAttribute attribute = ss_op_attribute(op, name);
    if (mlirAttributeIsNull(attribute))
        return otherwise;
    gint64 number = mlirAttributeIsAUnit(attribute) ? 1 : otherwise;
    integer_of(attribute, &number);
    return number;
}

const char *ss_op_string(const SsIrOp *op, const char *name)
{
    MlirAttribute attribute = ss_op_attribute(op, name);
    if (mlirAttributeIsNull(attribute) || !mlirAttributeIsAString(attribute))
        return NULL;
    return ss_ref_text(op->module->arena, mlirStringAttrGetValue(attribute));
}

static guint dense_integers(MlirAttribute attribute, gint64 *numbers, guint room)
{
    MlirType element = mlirShapedTypeGetElementType(mlirAttributeGetType(attribute));
    guint bits = mlirTypeIsAInteger(element) ? mlirIntegerTypeGetWidth(element) : 0;
    if ((bits != 32 && bits != 64) || !mlirIntegerTypeIsSignless(element))
        return 0;
    guint count = mlirElementsAttrGetNumElements(attribute);
    for (guint i = 0; i < MIN(count, room); i++)
        numbers[i] = bits == 32 ? mlirDenseElementsAttrGetInt32Value(attribute, i)
                                : mlirDenseElementsAttrGetInt64Value(attribute, i);
    return count;
}

guint ss_attribute_integers(MlirAttribute attribute, gint64 *numbers, guint room)
{
    if (mlirAttributeIsNull(attribute))
        return 0;
    if (mlirAttributeIsADenseIntElements(attribute))
        return dense_integers(attribute, numbers, room);
    if (mlirAttributeIsADenseI32Array(attribute) || mlirAttributeIsADenseI64Array(attribute)) {
        guint count = mlirDenseArrayGetNumElements(attribute);
        for (guint i = 0; i < MIN(count, room); i++)
            numbers[i] = mlirAttributeIsADenseI32Array(attribute) ? mlirDenseI32ArrayGetElement(attribute, i)
                                                                  : mlirDenseI64ArrayGetElement(attribute, i);
        return count;
    }
    if (!mlirAttributeIsAArray(attribute))
        return integer_of(attribute, numbers);
    guint count = mlirArrayAttrGetNumElements(attribute);
    for (guint i = 0; i < MIN(count, room); i++)
        if (!integer_of(mlirArrayAttrGetElement(attribute, i), &numbers[i]))
            return 0;
    return count;
}

MlirAttribute ss_argument_attribute(const SsIrValue *argument, const char *name)
{
    const SsIrOp *function = argument->op;
    if (!argument->is_argument || !ss_op_is_function(function) ||
        !mlirBlockEqual(ss_value_block(argument), ss_op_entry_block(function, 0)))
        return mlirAttributeGetNull();
    MlirAttribute all = ss_op_attribute(function, "arg_attrs");
    if (mlirAttributeIsNull(all) || ss_value_index(argument) >= mlirArrayAttrGetNumElements(all))
        return mlirAttributeGetNull();
    return mlirDictionaryAttrGetElementByName(mlirArrayAttrGetElement(all, ss_value_index(argument)),
                                              ss_ref(name));
}

MlirAttribute ss_value_constant(const SsIrValue *value)
{
    while (SS_OP_IS_ANY(ss_value_definer(value), SS_TT_SPLAT, SS_TT_BROADCAST))
        value = ss_op_operand(value->op, 0);
    if (!ss_op_is(ss_value_definer(value), SS_ARITH_CONSTANT))
        return mlirAttributeGetNull();
    MlirAttribute constant = ss_op_attribute(value->op, "value");
    if (!mlirAttributeIsAElements(constant))
        return constant;
    gboolean is_uniform = mlirAttributeIsADenseElements(constant) && mlirDenseElementsAttrIsSplat(constant);
    return is_uniform ? mlirDenseElementsAttrGetSplatValue(constant) : mlirAttributeGetNull();
}

gboolean ss_value_is_zero(const SsIrValue *value)
{
    MlirAttribute constant = ss_value_constant(value);
    gint64 number = 1;
    if (mlirAttributeIsNull(constant) || !mlirAttributeIsAFloat(constant))
        return !mlirAttributeIsNull(constant) && integer_of(constant, &number) && number == 0;
    double real = mlirFloatAttrGetValueDouble(constant);
    return real == 0 && !signbit(real);
}
