#include "engine/lower/rules.h"

#include "engine/ir/strings.h"
#include "engine/targets/instruction.h"

enum { ROUND_TO_NEAREST_EVEN = 1 }; /* as Triton numbers it */

static SsIrValue *operand(const SsLowering *self, guint index)
{
    return ss_op_operand(self->op, index);
}

static SsIrValue *unary(const SsLowering *self, SsOpKind kind, SsIrValue *x, const SsType *type)
{
    return x->type == type ? x : ss_build_value(self->at, kind, SS_VALUES(x), type, NULL);
}

static void lower_by_renaming(SsLowering *self)
{
    ss_op_become(self->op, self->target);
}

static void lower_to_cast(SsLowering *self)
{
    ss_lowering_give(self, unary(self, self->target, operand(self, 0), self->type));
}

static gboolean keeps_lowered_type(const SsIrOp *op)
{
    return ss_op_operand_count(op) == 1 && op->results.length == 1 &&
           ss_lowered_type(op->module, ss_op_operand(op, 0)->type) ==
               ss_lowered_type(op->module, ss_op_result(op)->type);
}

static void lower_to_operand(SsLowering *self)
{
    ss_lowering_give(self, operand(self, 0));
}

static gboolean has_grid_axis(const SsIrOp *op)
{
    return (guint64)ss_op_integer(op, "axis", -1) < 3;
}

static void lower_grid(SsLowering *self)
{
    SsIrOp *op = ss_build(self->at, self->target, SS_NO_VALUES, ss_index_type(self->module), NULL);
    ss_op_set_attribute(op, "dimension", "#gpu<dim %c>", (char)('x' + ss_op_integer(self->op, "axis", 0)));
    ss_lowering_give(self, unary(self, SS_ARITH_INDEX_CAST, ss_op_result(op), self->type));
}

static void lower_range(SsLowering *self)
{
    const SsType *indices = ss_vector_like(self->module, self->type, ss_index_type(self->module));
    SsIrValue *range =
        unary(self, SS_ARITH_INDEX_CAST,
              ss_build_value(self->at, SS_VECTOR_STEP, SS_NO_VALUES, indices, NULL), self->type);
    gint64 start = ss_op_integer(self->op, "start", 0);
    ss_lowering_give(self, start ? ss_build_binary(self->at, SS_ARITH_ADDI, range,
                                                   ss_build_integer(self->at, self->type, start))
                                 : range);
}

static SsIrValue *flattened(const SsLowering *self, SsIrValue *value)
{
    gint64 count = ss_type_element_count(value->type);
    return ss_build_shape_cast(self->at, value,
                               ss_vector_type(self->module, 1, &count, value->type->element));
}

static void lower_unsplat(SsLowering *self)
{
    ss_lowering_give(self, ss_build_extract(self->at, flattened(self, operand(self, 0)), NULL, 0));
}

static void lower_transpose(SsLowering *self)
{
    gint64 order[SS_MAX_RANK] = {1, 0}; /* before Triton 3.0 there was no other */
    ss_attribute_integers(ss_op_attribute(self->op, "order"), order, SS_MAX_RANK);
    ss_lowering_give(self, ss_build_transpose(self->at, operand(self, 0), order, operand(self, 0)->label));
}

static gboolean has_shaped_operands(const SsIrOp *op)
{
    return ss_op_operand(op, 0)->type->is_shaped && ss_op_result(op)->type->is_shaped;
}

static void lower_join(SsLowering *self)
{
    gint64 count = ss_type_element_count(self->type);
    SsIrValue *first = flattened(self, operand(self, 0));
    SsIrValue *joined =
        ss_build_value(self->at, SS_VECTOR_INTERLEAVE, SS_VALUES(first, flattened(self, operand(self, 1))),
                       ss_vector_type(self->module, 1, &count, self->type->element), NULL);
    ss_lowering_give(self, ss_build_shape_cast(self->at, joined, self->type));
}

static void lower_split(SsLowering *self)
{
    SsIrValue *pairs = operand(self, 0);
    gint64 shape[SS_MAX_RANK];
    memcpy(shape, pairs->type->shape, sizeof shape);
    shape[self->type->rank] = 1;
    const SsType *half = ss_vector_type(self->module, pairs->type->rank, shape, self->type->element);
    for (gint64 side = 0; side < 2; side++) {
        gint64 offsets[SS_MAX_RANK] = {0};
        offsets[self->type->rank] = side;
        ss_lowering_give(
            self, ss_build_shape_cast(self->at, ss_build_slice(self->at, pairs, offsets, half), self->type));
    }
}

static gboolean is_flat(const SsIrOp *op)
{
    return ss_op_result(op)->type->rank == 1 && ss_op_operand(op, 0)->type->rank == 1;
}

static void lower_concatenation(SsLowering *self)
{
    SsIrValue *half =
        ss_build_insert_slice(self->at, operand(self, 0), ss_build_zero(self->at, self->type), (gint64[]){0});
    ss_lowering_give(self,
                     ss_build_insert_slice(self->at, operand(self, 1), half, operand(self, 0)->type->shape));
}

static void lower_pointer_sum(SsLowering *self)
{
    SsIrValue *bytes = unary(self, SS_ARITH_EXTSI, operand(self, 1), self->type);
    guint size = ss_type_element_bytes(self->was->pointee);
    if (size > 1)
        bytes = ss_build_binary(self->at, SS_ARITH_MULI, bytes, ss_build_integer(self->at, self->type, size));
    ss_lowering_give(self, ss_build_binary(self->at, SS_ARITH_ADDI, operand(self, 0), bytes));
}

/* Triton saturates on the way to 8 bits, and arith does not. */
static gboolean is_plain_float_cast(const SsIrOp *op)
{
    const SsType *from = ss_op_operand(op, 0)->type;
    const SsType *to = ss_op_result(op)->type;
    return from->kind == SS_TYPE_FLOAT && to->kind == SS_TYPE_FLOAT &&
           (to->bits > from->bits ||
            (to->bits < from->bits && to->bits >= 16 &&
             ss_op_integer(op, "rounding", ROUND_TO_NEAREST_EVEN) == ROUND_TO_NEAREST_EVEN));
}

static void lower_float_cast(SsLowering *self)
{
    ss_op_become(self->op, self->type->bits > operand(self, 0)->type->bits ? SS_ARITH_EXTF : SS_ARITH_TRUNCF);
}

static void lower_clamp(SsLowering *self)
{
    gboolean keeps_nan = ss_op_integer(self->op, "propagateNan", 0) != 0;
    SsIrValue *raised = ss_build_binary(self->at, keeps_nan ? SS_ARITH_MAXIMUMF : SS_ARITH_MAXNUMF,
                                        operand(self, 0), operand(self, 1));
    ss_lowering_give(self, ss_build_binary(self->at, keeps_nan ? SS_ARITH_MINIMUMF : SS_ARITH_MINNUMF, raised,
                                           operand(self, 2)));
}

static gboolean is_at_most_32_bits(const SsIrOp *op)
{
    return ss_op_result(op)->type->bits <= 32;
}

static void lower_high_product(SsLowering *self)
{
    const SsType *wide = ss_vector_like(self->module, self->type, ss_type_parse(self->module->types, "i64"));
    SsIrValue *first = unary(self, SS_ARITH_EXTUI, operand(self, 0), wide);
    SsIrValue *product =
        ss_build_binary(self->at, SS_ARITH_MULI, first, unary(self, SS_ARITH_EXTUI, operand(self, 1), wide));
    SsIrValue *high = ss_build_binary(self->at, SS_ARITH_SHRUI, product,
                                      ss_build_integer(self->at, wide, self->type->bits));
    ss_lowering_give(self, unary(self, SS_ARITH_TRUNCI, high, self->type));
}

static gboolean is_in_math(const SsIrOp *op)
{
    return ss_library_op(op) != SS_OTHER_OP;
}

static void lower_library_call(SsLowering *self)
{
    ss_op_become(self->op, ss_library_op(self->op));
}

static gboolean fits_dpas(const SsType *a, const SsType *b, const SsType *c)
{
    gboolean is_half = g_str_equal(a->element->text, "f16") || g_str_equal(a->element->text, "bf16");
    gboolean has_types = is_half
                             ? g_str_equal(c->element->text, "f32") || c->element == a->element
                             : g_str_equal(a->element->text, "i8") && g_str_equal(c->element->text, "i32");
    return has_types && a->element == b->element && c->rank == 2 && c->shape[0] % SS_DPAS_ROWS == 0 &&
           c->shape[1] % SS_SUBGROUP_LANES == 0 && a->shape[1] * a->bits % SS_DPAS_DEPTH_BITS == 0;
}

static gboolean is_plain_dot(const SsIrOp *op)
{
    const SsType *a = ss_op_operand(op, 0)->type;
    const SsType *c = ss_op_result(op)->type;
    return ss_op_operand_count(op) == 3 && (c->rank == 2 || c->rank == 3) && a->rank == c->rank &&
           a->element == ss_op_operand(op, 1)->type->element && a->kind == c->kind && a->bits <= c->bits;
}

static void lower_dot(SsLowering *self)
{
    if (fits_dpas(operand(self, 0)->type, operand(self, 1)->type, self->type)) {
        ss_op_become(self->op, SS_XEGPU_DPAS);
        return;
    }
    const char *batch = self->type->rank == 3 ? "b, " : "";
    const char *parallel = "#vector.iterator_type<parallel>, ";
    ss_op_become(self->op, SS_VECTOR_CONTRACT);
    ss_op_set_attribute(self->op, "indexing_maps",
                        "[affine_map<(%sm, n, k) -> (%sm, k)>, affine_map<(%sm, n, k) -> (%sk, n)>, "
                        "affine_map<(%sm, n, k) -> (%sm, n)>]",
                        batch, batch, batch, batch, batch, batch);
    ss_op_set_attribute(self->op, "iterator_types", "[%s%s%s#vector.iterator_type<reduction>]",
                        *batch ? parallel : "", parallel, parallel);
}

static gboolean has_callee(const SsIrOp *op)
{
    return ss_op_callee(op) != NULL;
}

static void lower_call(SsLowering *self)
{
    MlirAttribute callee = ss_op_attribute(self->op, "callee");
    ss_op_become(self->op, SS_FUNC_CALL);
    mlirOperationSetAttributeByName(self->op->handle, ss_ref("callee"), callee);
}

static gboolean asserts_booleans(const SsIrOp *op)
{
    return ss_op_operand_count(op) == 1 && ss_type_is_boolean(ss_op_operand(op, 0)->type) &&
           ss_op_string(op, "message");
}

static void lower_assertion(SsLowering *self)
{
    SsIrValue *holds = operand(self, 0);
    if (holds->type->is_shaped) {
        holds = ss_build_value(self->at, SS_VECTOR_REDUCTION, SS_VALUES(flattened(self, holds)),
                               holds->type->element, NULL);
        ss_op_set_attribute(holds->op, "kind", "#vector.kind<and>");
    }
    SsIrOp *op = ss_build(self->at, SS_CF_ASSERT, SS_VALUES(holds), NULL, NULL);
    mlirOperationSetAttributeByName(op->handle, ss_ref("msg"), ss_op_attribute(self->op, "message"));
}

// clang-format off
#define LOWERING_NONE {0}
#define LOWERING_LIBM(...) {0}
#define LOWERING_LOWER(exact, ...) {.is_exact = exact, __VA_ARGS__}
#define SS_OP(kind, name, role, traits, verifier, transfer, interpreter, lowering) [SS_##kind] = LOWERING_##lowering,
// clang-format on

static const SsLoweringRule RULES[SS_OP_KIND_COUNT] = {
#include "model/op-table.h"
};

const SsLoweringRule *ss_lowering_rule(const SsIrOp *op)
{
    return RULES[op->kind].lower ? &RULES[op->kind] : NULL;
}
