/* MLIR verifies nothing about ops that it does not know, so the rules that the analysis relies on are here.
 */
#include "engine/ir/reader-private.h"

#include <glib/gi18n.h>

#include "engine/ir/query.h"

typedef struct {
    guint results;
    /* Gets an op with the right number of operands and results, and returns what is wrong, or NULL. */
    const char *(*check)(const SsIrOp *op);
} Verifier;

static const SsType *operand_type(const SsIrOp *op, guint index)
{
    return ss_op_operand(op, index)->type;
}

static const SsType *result_type(const SsIrOp *op)
{
    return ss_op_result(op)->type;
}

static gboolean is_scalar_integer(const SsType *type)
{
    return type->kind == SS_TYPE_INTEGER && !type->is_shaped;
}

static const char *check_program_query(const SsIrOp *op)
{
    gint64 axis = ss_op_integer(op, "axis", -1);
    return axis >= 0 && axis <= 2 && is_scalar_integer(result_type(op)) && result_type(op)->bits == 32
               ? NULL
               : _("needs an axis x, y or z and an i32 result");
}

static const char *check_range(const SsIrOp *op)
{
    const SsType *type = result_type(op);
    gint64 start = ss_op_integer(op, "start", G_MININT64);
    gboolean ok = type->kind == SS_TYPE_INTEGER && type->bits >= 32 && type->rank == 1 &&
                  start >= G_MININT32 && start <= G_MAXINT32 &&
                  ss_op_integer(op, "end", G_MININT64) == start + type->shape[0];
    return ok ? NULL : _("needs a result of `end - start` integers");
}

static const char *check_same_elements(const SsIrOp *op)
{
    return operand_type(op, 0)->element == result_type(op)->element ? NULL
                                                                    : _("cannot change the element type");
}

static const char *check_splat(const SsIrOp *op)
{
    return operand_type(op, 0)->is_shaped ? _("needs a scalar operand") : check_same_elements(op);
}

static const char *check_reshape(const SsIrOp *op)
{
    gboolean ok = ss_type_element_count(operand_type(op, 0)) == ss_type_element_count(result_type(op));
    return ok ? check_same_elements(op) : _("cannot change the number of elements");
}

static const char *check_expand_dims(const SsIrOp *op)
{
    const SsType *from = operand_type(op, 0);
    const SsType *to = result_type(op);
    gint64 axis = ss_op_integer(op, "axis", -1);
    gboolean ok = to->rank == from->rank + 1 && axis >= 0 && axis < to->rank && to->shape[axis] == 1;
    for (guint i = 0; ok && i < from->rank; i++)
        ok = from->shape[i] == to->shape[i + (i >= axis)];
    return ok ? check_same_elements(op) : _("must add one axis of size 1, at `axis`");
}

static const char *check_broadcast(const SsIrOp *op)
{
    const SsType *from = operand_type(op, 0);
    const SsType *to = result_type(op);
    gboolean ok = to->rank == from->rank;
    for (guint i = 0; ok && i < from->rank; i++)
        ok = from->shape[i] == 1 || from->shape[i] == to->shape[i];
    return ok ? check_same_elements(op) : _("can only widen axes of size 1");
}

static const char *check_transpose(const SsIrOp *op)
{
    const SsType *from = operand_type(op, 0);
    const SsType *to = result_type(op);
    gint64 order[SS_MAX_RANK] = {1, 0};
    guint rank = ss_op_has_attribute(op, "order")
                     ? ss_attribute_integers(ss_op_attribute(op, "order"), order, SS_MAX_RANK)
                     : 2;
    gboolean ok = rank == from->rank && rank == to->rank;
    guint seen = 0;
    for (guint i = 0; ok && i < rank; i++) {
        ok = order[i] >= 0 && order[i] < rank && !(seen >> order[i] & 1) &&
             to->shape[i] == from->shape[order[i]];
        seen |= ok ? 1U << order[i] : 0;
    }
    return ok ? check_same_elements(op)
              : _("needs an `order` that permutes the operand's axes into the result's");
}

static const char *check_same_shape(const SsIrOp *op)
{
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        if (!ss_type_same_shape(operand_type(op, i), result_type(op)))
            return _("needs operands and a result of one shape");
    return NULL;
}

static const char *check_conversion(const SsIrOp *op)
{
    const char *fault = check_same_shape(op);
    return fault ? fault : check_same_elements(op);
}

static const char *check_addptr(const SsIrOp *op)
{
    gboolean ok = operand_type(op, 0) == result_type(op) && result_type(op)->kind == SS_TYPE_POINTER &&
                  operand_type(op, 1)->kind == SS_TYPE_INTEGER;
    return ok ? check_same_shape(op) : _("needs pointers and integer offsets");
}

static gboolean are_scalar_integers(const SsIrOp *op, guint first, guint count)
{
    gboolean ok = ss_op_operand_count(op) == first + count;
    for (guint i = first; ok && i < first + count; i++)
        ok = is_scalar_integer(operand_type(op, i));
    return ok;
}

static const char *check_make_view(const SsIrOp *op)
{
    gboolean is_descriptor = ss_op_is(op, SS_TT_MAKE_TENSOR_DESCRIPTOR);
    const SsType *view = result_type(op);
    const SsType *base = operand_type(op, 0);
    gboolean ok = view->kind == (is_descriptor ? SS_TYPE_DESCRIPTOR : SS_TYPE_BLOCK_POINTER) &&
                  base->kind == SS_TYPE_POINTER && !base->is_shaped &&
                  are_scalar_integers(op, 1, (is_descriptor ? 2 : 3) * view->pointee->rank);
    return ok ? NULL : _("needs a pointer, and in each list one integer for each axis of the block");
}

static const char *check_advance(const SsIrOp *op)
{
    const SsType *view = result_type(op);
    gboolean ok = view->kind == SS_TYPE_BLOCK_POINTER && operand_type(op, 0) == view &&
                  are_scalar_integers(op, 1, view->pointee->rank);
    return ok ? NULL : _("needs a block pointer and one integer for each of its axes");
}

static const char *check_access(const SsIrOp *op)
{
    const SsType *pointer = operand_type(op, 0);
    const SsIrValue *mask = ss_op_named_operand(op, "mask");
    const SsIrValue *written = ss_op_named_operand(op, "value");
    const SsIrValue *other = ss_op_named_operand(op, "other");
    gboolean is_atomic = !SS_OP_IS_ANY(op, SS_TT_LOAD, SS_TT_STORE);
    if (pointer->kind != SS_TYPE_POINTER && (pointer->kind != SS_TYPE_BLOCK_POINTER || mask || is_atomic))
        return _("needs pointers, or a block pointer and no mask");
    const SsType *loaded = ss_type_loaded(op->module->types, pointer);
    const SsType *moved = written ? written->type : result_type(op);
    if (!loaded || !ss_type_same_shape(loaded, moved) || loaded->element != moved->element ||
        (other && other->type != moved))
        return _("needs values of the type that its pointers point at");
    if (mask && !(ss_type_is_boolean(mask->type) && ss_type_same_shape(mask->type, pointer)))
        return _("needs a mask of i1 in the shape of its pointers");
    gint64 checked[SS_MAX_RANK];
    guint count = ss_attribute_integers(ss_op_attribute(op, "boundaryCheck"), checked, SS_MAX_RANK);
    for (guint i = 0; pointer->kind == SS_TYPE_BLOCK_POINTER && i < count; i++)
        if (i == SS_MAX_RANK || checked[i] < 0 || checked[i] >= loaded->rank)
            return _("checks the boundary of an axis that its block lacks");
    return NULL;
}

static const char *check_poll(const SsIrOp *op)
{
    const SsIrValue *timeout = ss_op_named_operand(op, "timeout");
    gboolean ok = operand_type(op, 1)->kind == SS_TYPE_INTEGER && ss_type_is_boolean(result_type(op)) &&
                  ss_type_same_shape(result_type(op), operand_type(op, 1)) &&
                  (!timeout || is_scalar_integer(timeout->type));
    return ok ? check_access(op)
              : _("needs integers to wait for, a result of i1 in their shape, and a scalar timeout");
}

static const char *check_descriptor_access(const SsIrOp *op)
{
    const SsType *descriptor = operand_type(op, 0);
    if (descriptor->kind == SS_TYPE_POINTER)
        return NULL; /* before Triton 3.3 */
    const SsType *moved = op->results.length ? result_type(op) : operand_type(op, 1);
    gboolean ok = descriptor->kind == SS_TYPE_DESCRIPTOR &&
                  are_scalar_integers(op, op->results.length ? 1 : 2, descriptor->pointee->rank) &&
                  ss_type_element_count(moved) == ss_type_element_count(descriptor->pointee) &&
                  moved->bits == descriptor->pointee->bits;
    return ok ? NULL
              : _("needs a descriptor, one index for each of its axes, and a value the size of its block");
}

// clang-format off
#define VERIFIER_NONE {0}
#define VERIFIER_CHECK(results, check) {results, check}
#define SS_OP(kind, name, role, traits, verifier, ...) [SS_##kind] = VERIFIER_##verifier,
// clang-format on

static const Verifier VERIFIERS[SS_OP_KIND_COUNT] = {
#include "model/op-table.h"
};

static gboolean has_plain_types(const SsIrOp *op)
{
    gboolean plain = op->results.length == 0 || result_type(op)->kind != SS_TYPE_OTHER;
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        plain &= operand_type(op, i)->kind != SS_TYPE_OTHER;
    return plain;
}

static const char *check_op(SsIrOp *op)
{
    const Verifier *verifier = &VERIFIERS[op->kind];
    const SsRow *row = ss_syntax_rows(op->module->syntax, op->name);
    if (!verifier->check || !row)
        return NULL;
    guint sizes[SS_MAX_OPERAND_GROUPS];
    if (op->results.length != verifier->results ||
        !ss_row_divide_operands(row, ss_op_operand_count(op), sizes))
        return _("has the wrong number of operands or results");
    /* With a type that we cannot take apart, nothing is known about the op. */
    op->is_unknown = !has_plain_types(op);
    return op->is_unknown ? NULL : verifier->check(op);
}

gboolean ss_check_triton_ops(SsModule *module, SsFault *fault)
{
    SS_EACH (op, module->ops) {
        const char *wrong = *op && !(*op)->is_upstream ? check_op(*op) : NULL;
        if (wrong)
            return ss_fault(fault, &(SsToken){.line = (*op)->line, .column = (*op)->column}, "'%s' %s",
                            (*op)->spelling, wrong);
    }
    return TRUE;
}
