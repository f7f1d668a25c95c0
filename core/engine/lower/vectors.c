#include "engine/lower/vectors.h"

#include <mlir-c/BuiltinAttributes.h>

#include "engine/ir/strings.h"

#define DYNAMIC G_MININT64 /* how MLIR marks a position that is an operand */

const SsType *ss_index_type(const SsModule *module)
{
    return ss_type_parse(module->types, "index");
}

const SsType *ss_vector_type(const SsModule *module, guint rank, const gint64 *shape, const SsType *element)
{
    return rank ? ss_type_shaped(module->types, "vector", rank, shape, element) : element;
}

const SsType *ss_vector_like(const SsModule *module, const SsType *shaped, const SsType *element)
{
    return ss_vector_type(module, shaped->rank, shaped->shape, element);
}

const SsType *ss_lowered_type(const SsModule *module, const SsType *type)
{
    if (g_str_has_prefix(type->text, "!xegpu."))
        return type;
    if (type->kind == SS_TYPE_OTHER || ss_type_is_view(type) || (type->is_shaped && !type->rank) ||
        ss_type_element_count(type) <= 0)
        return NULL;
    return ss_vector_like(
        module, type, type->kind == SS_TYPE_POINTER ? ss_type_parse(module->types, "i64") : type->element);
}

static gboolean is_small_float(const SsType *type)
{
    return type->kind == SS_TYPE_FLOAT && type->bits == 8;
}

const SsType *ss_moved_element(const SsModule *module, const SsType *element)
{
    if (element->kind == SS_TYPE_POINTER)
        return ss_type_parse(module->types, "i64");
    gboolean moves_as_integer = element->kind == SS_TYPE_INTEGER || is_small_float(element);
    return moves_as_integer ? ss_type_format(module->types, "i%u", element->bits) : element;
}

gboolean ss_value_is_splat(const SsIrValue *value)
{
    const SsIrOp *op = ss_value_definer(value);
    return !mlirAttributeIsNull(ss_value_constant(value)) ||
           (ss_op_is(op, SS_VECTOR_BROADCAST) && !ss_op_operand(op, 0)->type->is_shaped);
}

SsBuilder ss_builder_after(const SsIrValue *value)
{
    SsIrOp *next = value->is_argument
                       ? ss_module_op(value->op->module, mlirBlockGetFirstOperation(ss_value_block(value)))
                       : ss_op_next(value->op);
    return (SsBuilder){next, value->op};
}

static SsIrValue *convert(SsBuilder at, SsOpKind kind, SsIrValue *value, const SsType *type)
{
    return value->type == type ? value : ss_build_value(at, kind, SS_VALUES(value), type, value->label);
}

SsIrValue *ss_build_cast(SsBuilder at, SsIrValue *value, const SsType *type)
{
    const SsModule *module = at.before->module;
    if (is_small_float(value->type) && type->kind == SS_TYPE_INTEGER)
        return convert(at, SS_ARITH_BITCAST, ss_build_cast(at, value, ss_lowered_type(module, value->type)),
                       type);
    if (is_small_float(type) && value->type->kind == SS_TYPE_INTEGER)
        value = convert(at, SS_ARITH_BITCAST, value, ss_lowered_type(module, type));
    return convert(at, SS_UNREALIZED_CAST, value, type);
}

SsIrValue *ss_build_shape_cast(SsBuilder at, SsIrValue *value, const SsType *type)
{
    return convert(at, SS_VECTOR_SHAPE_CAST, value, type);
}

SsIrValue *ss_build_broadcast(SsBuilder at, SsIrValue *value, const SsType *type)
{
    return convert(at, SS_VECTOR_BROADCAST, value, type);
}

SsIrValue *ss_build_binary(SsBuilder at, SsOpKind kind, SsIrValue *x, SsIrValue *y)
{
    return ss_build_value(at, kind, SS_VALUES(x, y), x->type, NULL);
}

SsIrValue *ss_build_uniform(SsBuilder at, const SsType *type, MlirAttribute scalar)
{
    SsIrOp *op = ss_build(at, SS_ARITH_CONSTANT, SS_NO_VALUES, type, "cst");
    mlirOperationSetAttributeByName(op->handle, ss_ref("value"),
                                    type->is_shaped ? mlirDenseElementsAttrSplatGet(type->handle, scalar)
                                                    : scalar);
    return ss_op_result(op);
}

SsIrValue *ss_build_float(SsBuilder at, const SsType *type, double number)
{
    return ss_build_uniform(
        at, type, mlirFloatAttrDoubleGet(at.before->module->context, type->element->handle, number));
}

void ss_op_drop_attributes(SsIrOp *op, const char *prefix)
{
    for (intptr_t i = mlirOperationGetNumDiscardableAttributes(op->handle); i-- > 0;) {
        MlirStringRef name = mlirIdentifierStr(mlirOperationGetDiscardableAttribute(op->handle, i).name);
        if (name.length >= strlen(prefix) && memcmp(name.data, prefix, strlen(prefix)) == 0) {
            mlirOperationRemoveDiscardableAttributeByName(op->handle, name);
            ss_op_mark_changed(op);
        }
    }
}

SsIrValue *ss_build_like(SsBuilder at, const SsIrOp *op, SsIrValues operands, const SsType *type)
{
    g_autoptr(GHashTable) mapping = g_hash_table_new(NULL, NULL);
    SsIrOp *copy = ss_op_clone(at, op, mapping);
    ss_op_set_operands(copy, operands);
    ss_value_set_type(ss_op_result(copy), type);
    ss_op_drop_attributes(copy, "tt.");
    ss_op_drop_attributes(copy, "layout_");
    return ss_op_result(copy);
}

SsIrValue *ss_build_transpose(SsBuilder at, SsIrValue *value, const gint64 *order, const char *stem)
{
    gint64 shape[SS_MAX_RANK];
    gboolean moves = FALSE;
    for (guint axis = 0; axis < value->type->rank; axis++) {
        shape[axis] = value->type->shape[order[axis]];
        moves |= order[axis] != axis;
    }
    if (!moves)
        return value;
    SsIrOp *op =
        ss_build(at, SS_VECTOR_TRANSPOSE, SS_VALUES(value),
                 ss_vector_type(at.before->module, value->type->rank, shape, value->type->element), stem);
    ss_op_set_integers(op, "permutation", "i64", order, value->type->rank);
    return ss_op_result(op);
}

static SsIrValue *at_position(SsIrOp *op, SsIrValue *position, gint64 number)
{
    if (position)
        ss_op_insert_operand(op, ss_op_operand_count(op), position);
    ss_op_set_integers(op, "static_position", "i64", (gint64[]){position ? DYNAMIC : number}, 1);
    return ss_op_result(op);
}

SsIrValue *ss_build_extract(SsBuilder at, SsIrValue *from, SsIrValue *position, gint64 number)
{
    const SsType *type =
        ss_vector_type(at.before->module, from->type->rank - 1, from->type->shape + 1, from->type->element);
    return at_position(ss_build(at, SS_VECTOR_EXTRACT, SS_VALUES(from), type, NULL), position, number);
}

SsIrValue *ss_build_insert(SsBuilder at, SsIrValue *part, SsIrValue *into, SsIrValue *position, gint64 number)
{
    return at_position(ss_build(at, SS_VECTOR_INSERT, SS_VALUES(part, into), into->type, NULL), position,
                       number);
}

/* `numbers` is NULL for ones. */
static void set_list(SsIrOp *op, const char *name, const gint64 *numbers, guint count)
{
    g_autoptr(GString) items = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(items, "%s%" G_GINT64_FORMAT, i ? ", " : "", numbers ? numbers[i] : 1);
    ss_op_set_attribute(op, name, "[%s]", items->str);
}

static SsIrValue *at_offsets(SsIrOp *op, const gint64 *offsets)
{
    set_list(op, "offsets", offsets, ss_op_result(op)->type->rank);
    set_list(op, "strides", NULL, ss_op_operand(op, 0)->type->rank);
    return ss_op_result(op);
}

SsIrValue *ss_build_slice(SsBuilder at, SsIrValue *from, const gint64 *offsets, const SsType *type)
{
    if (from->type == type)
        return from;
    SsIrOp *op = ss_build(at, SS_VECTOR_EXTRACT_STRIDED_SLICE, SS_VALUES(from), type, NULL);
    set_list(op, "sizes", type->shape, type->rank);
    return at_offsets(op, offsets);
}

SsIrValue *ss_build_insert_slice(SsBuilder at, SsIrValue *part, SsIrValue *into, const gint64 *offsets)
{
    return at_offsets(ss_build(at, SS_VECTOR_INSERT_STRIDED_SLICE, SS_VALUES(part, into), into->type, NULL),
                      offsets);
}
