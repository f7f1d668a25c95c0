#include "engine/lower/rules.h"

#include <math.h>

#include "engine/ir/strings.h"

typedef enum { ZERO, ONE, ALL_BITS, LEAST, GREATEST, NOT_A_NUMBER } Neutral;

typedef struct {
    SsOpKind op;
    const char *kind; /* as #vector.kind spells it */
    Neutral neutral;
    SsTypeKind type;
} Combiner;

static const Combiner COMBINERS[] = {
    {SS_ARITH_ADDF, "add", ZERO, SS_TYPE_FLOAT},
    {SS_ARITH_ADDI, "add", ZERO, SS_TYPE_INTEGER},
    {SS_ARITH_MULF, "mul", ONE, SS_TYPE_FLOAT},
    {SS_ARITH_MULI, "mul", ONE, SS_TYPE_INTEGER},
    {SS_ARITH_ANDI, "and", ALL_BITS, SS_TYPE_INTEGER},
    {SS_ARITH_ORI, "or", ZERO, SS_TYPE_INTEGER},
    {SS_ARITH_XORI, "xor", ZERO, SS_TYPE_INTEGER},
    {SS_ARITH_MAXSI, "maxsi", LEAST, SS_TYPE_INTEGER},
    {SS_ARITH_MINSI, "minsi", GREATEST, SS_TYPE_INTEGER},
    {SS_ARITH_MAXUI, "maxui", ZERO, SS_TYPE_INTEGER},
    {SS_ARITH_MINUI, "minui", ALL_BITS, SS_TYPE_INTEGER},
    {SS_ARITH_MAXIMUMF, "maximumf", LEAST, SS_TYPE_FLOAT},
    {SS_ARITH_MINIMUMF, "minimumf", GREATEST, SS_TYPE_FLOAT},
    {SS_ARITH_MAXNUMF, "maxnumf", NOT_A_NUMBER, SS_TYPE_FLOAT},
    {SS_ARITH_MINNUMF, "minnumf", NOT_A_NUMBER, SS_TYPE_FLOAT},
};

static SsIrValue *build_neutral(SsBuilder at, const SsType *type, Neutral neutral)
{
    if (type->kind == SS_TYPE_FLOAT)
        return ss_build_float(at, type, (double[]){-0.0, 1, 0, -INFINITY, INFINITY, NAN}[neutral]);
    gint64 greatest = (gint64)((G_GUINT64_CONSTANT(1) << (type->bits - 1)) - 1);
    return ss_build_integer(at, type, (gint64[]){0, 1, -1, -greatest - 1, greatest}[neutral]);
}

/* MLIR does not know that Triton's op there is a terminator. */
static const SsIrOp *last_of(const SsModule *module, MlirBlock body)
{
    const SsIrOp *last = NULL;
    SS_EACH_OP (op, module, body)
        last = op;
    return last;
}

/* NULL unless the body is one op on its two arguments. */
static const Combiner *combiner_of(const SsIrOp *fold)
{
    MlirBlock body = ss_op_entry_block(fold, 0);
    const SsIrOp *op = ss_module_op(fold->module, mlirBlockGetFirstOperation(body));
    const SsIrOp *last = last_of(fold->module, body);
    const SsType *type = ss_op_result(fold)->type;
    /* Floats of 8 bits may have no infinity. */
    if (fold->results.length != 1 || ss_op_next(op) != last || ss_op_operand_count(op) != 2 ||
        ss_op_operand(last, 0)->op != op || ss_op_operand(op, 0) == ss_op_operand(op, 1) ||
        ss_op_operand(op, 0)->op != fold || ss_op_operand(op, 1)->op != fold || type->bits > 64 ||
        (type->kind == SS_TYPE_FLOAT && type->bits < 16))
        return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(COMBINERS); i++)
        if (ss_op_is(op, COMBINERS[i].op))
            return &COMBINERS[i];
    return NULL;
}

SsOpKind ss_reduction_combiner(const SsIrOp *reduction)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const char *kind = ss_attribute_text(arena, ss_op_attribute(reduction, "kind"));
    gboolean is_float = ss_op_result(reduction)->type->kind == SS_TYPE_FLOAT;
    for (gsize i = 0; i < G_N_ELEMENTS(COMBINERS); i++)
        if ((COMBINERS[i].type == SS_TYPE_FLOAT) == is_float &&
            g_str_has_suffix(kind, ss_arena_printf(arena, "<%s>", COMBINERS[i].kind)))
            return COMBINERS[i].op;
    return SS_OTHER_OP;
}

static gboolean fits_combiner(const SsIrOp *fold, MlirBlock body)
{
    guint width = ss_op_operand_count(fold);
    const SsIrOp *last = last_of(fold->module, body);
    gboolean fits = last && ss_op_operand_count(last) == width && mlirBlockGetNumArguments(body) == 2 * width;
    for (guint i = 0; fits && i < width; i++) {
        const SsType *type = ss_op_operand(fold, i)->type;
        fits = ss_type_same_shape(type, ss_op_operand(fold, 0)->type) &&
               ss_op_operand(last, i)->type == type->element &&
               ss_block_argument(fold->module, body, i)->type == type->element &&
               ss_block_argument(fold->module, body, width + i)->type == type->element &&
               fold->results.items[i]->type->rank == type->rank - ss_op_is(fold, SS_TT_REDUCE);
    }
    return fits;
}

gboolean ss_fold_is_exact(const SsIrOp *op)
{
    if (!op->results.length || op->results.length != ss_op_operand_count(op) ||
        mlirOperationGetNumRegions(op->handle) != 1 ||
        (guint64)ss_op_integer(op, "axis", -1) >= ss_op_operand(op, 0)->type->rank)
        return FALSE;
    MlirBlock body = ss_op_entry_block(op, 0);
    if (mlirBlockIsNull(body) || !mlirBlockIsNull(mlirBlockGetNextInRegion(body)) || !fits_combiner(op, body))
        return FALSE;
    SS_EACH_OP (inner, op->module, body) {
        gboolean is_elementwise =
            (inner->traits & SS_TRAIT_ELEMENTWISE) || ss_op_is(inner, SS_TT_EXTERN_ELEMENTWISE);
        if (ss_op_next(inner) &&
            (!is_elementwise || inner->results.length != 1 || ss_op_result(inner)->type->is_shaped))
            return FALSE;
    }
    return TRUE;
}

static void lower_reduction(SsLowering *self, const Combiner *combiner, gint64 axis)
{
    SsIrValues operands = SS_VALUES(ss_op_operand(self->op, 0), NULL);
    if (self->type->is_shaped)
        operands.items[1] = build_neutral(self->at, self->type, combiner->neutral);
    operands.length = 1 + self->type->is_shaped;
    SsIrOp *op = ss_build(self->at, self->type->is_shaped ? SS_VECTOR_MULTI_REDUCTION : SS_VECTOR_REDUCTION,
                          operands, self->type, NULL);
    ss_op_set_attribute(op, "kind", "#vector.kind<%s>", combiner->kind);
    if (self->type->is_shaped)
        ss_op_set_integers(op, "reduction_dims", "i64", &axis, 1);
    ss_lowering_give(self, ss_op_result(op));
}

/* A flat scan gets a leading axis, so that its initial value has one. */
static void lower_scan(SsLowering *self, const Combiner *combiner, gint64 axis)
{
    SsIrValue *source = ss_op_operand(self->op, 0);
    const SsType *element = self->type->element;
    if (self->type->rank == 1)
        source = ss_build_shape_cast(
            self->at, source,
            ss_vector_type(self->module, 2, (gint64[]){1, self->type->shape[axis++]}, element));
    gint64 shape[SS_MAX_RANK];
    for (guint i = 0; i + 1 < source->type->rank; i++)
        shape[i] = source->type->shape[i + (i >= axis)];
    const SsType *slice = ss_vector_type(self->module, source->type->rank - 1, shape, element);
    SsIrOp *op =
        ss_build(self->at, SS_VECTOR_SCAN,
                 SS_VALUES(source, build_neutral(self->at, slice, combiner->neutral)), source->type, "scan");
    ss_op_add_result(op, slice, NULL);
    ss_op_set_attribute(op, "kind", "#vector.kind<%s>", combiner->kind);
    ss_op_set_attribute(op, "reduction_dim", "%" G_GINT64_FORMAT " : i64", axis);
    ss_op_set_attribute(op, "inclusive", "true");
    ss_lowering_give(self, ss_build_shape_cast(self->at, ss_op_result(op), self->type));
}

/* What is not computed in the combiner is the same for every lane. */
static SsIrValue *widened(SsBuilder at, GHashTable *mapping, SsIrValue *scalar, const SsType *slice)
{
    SsIrValue *known = g_hash_table_lookup(mapping, scalar);
    return known ? known
                 : ss_build_broadcast(at, scalar, ss_vector_like(at.before->module, slice, scalar->type));
}

/* Runs the combiner on whole slices. `arguments` are the running values, then the next ones. */
static SsIrValues combine_slices(const SsLowering *self, SsBuilder at, SsIrValues arguments)
{
    g_autoptr(GHashTable) mapping = g_hash_table_new(NULL, NULL);
    MlirBlock body = ss_op_entry_block(self->op, 0);
    const SsType *slice = arguments.items[0]->type;
    for (guint i = 0; i < arguments.length; i++)
        g_hash_table_insert(mapping, ss_block_argument(self->module, body, i), arguments.items[i]);
    SsIrValues operands = {0};
    SS_EACH_OP (op, self->module, body) {
        operands = (SsIrValues){0};
        for (guint i = 0; i < ss_op_operand_count(op); i++)
            SS_APPEND(self->module->arena, operands, widened(at, mapping, ss_op_operand(op, i), slice));
        if (!ss_op_next(op))
            break;
        const SsType *type = ss_vector_like(self->module, slice, ss_op_result(op)->type);
        g_hash_table_insert(mapping, ss_op_result(op),
                            operands.length ? ss_build_like(at, op, operands, type)
                                            : ss_build_uniform(at, type, ss_op_attribute(op, "value")));
    }
    return operands;
}

/* The loop carries the running slices and, for a scan, the results so far. The axis comes first in it. */
static void lower_as_loop(SsLowering *self, gint64 axis)
{
    SsArena *arena = self->module->arena;
    const SsType *shape = ss_op_operand(self->op, 0)->type;
    const SsType *index = ss_index_type(self->module);
    guint width = self->op->results.length;
    gboolean is_scan = ss_op_is(self->op, SS_TT_SCAN);
    gint64 first = ss_op_integer(self->op, "reverse", 0) ? shape->shape[axis] - 1 : 0;
    gint64 order[SS_MAX_RANK] = {axis};
    gint64 inverse[SS_MAX_RANK] = {0};
    for (guint i = 1; i < shape->rank; i++)
        inverse[order[i] = i - (i <= axis)] = i;
    SsIrValue *one = ss_build_integer(self->at, index, 1);
    SsIrValues sources = {0};
    SsIrValues operands = {0};
    SS_APPEND(arena, operands, one);
    SS_APPEND(arena, operands, ss_build_integer(self->at, index, shape->shape[axis]));
    SS_APPEND(arena, operands, one);
    for (guint i = 0; i < width; i++) {
        SsIrValue *source = ss_op_operand(self->op, i);
        SS_APPEND(arena, sources, ss_build_transpose(self->at, source, order, source->label));
        SS_APPEND(arena, operands, ss_build_extract(self->at, sources.items[i], NULL, first));
    }
    for (guint i = 0; is_scan && i < width; i++)
        SS_APPEND(arena, operands, sources.items[i]);
    SsBuilder inside = self->at;
    SsIrOp *loop = ss_build_with_body(self->at, SS_SCF_FOR, operands, SS_SCF_YIELD, &inside.before);
    MlirBlock body = ss_op_entry_block(loop, 0);
    SsIrValue *position = ss_block_add_argument(loop, body, index, "position");
    SsIrValues carried = {0};
    for (guint i = 3; i < operands.length; i++) {
        SS_APPEND(arena, carried, ss_block_add_argument(loop, body, operands.items[i]->type, "running"));
        ss_op_add_result(loop, operands.items[i]->type, "fold");
    }
    if (first)
        position = ss_build_binary(inside, SS_ARITH_SUBI, ss_build_integer(inside, index, first), position);
    SsIrValues arguments = {0};
    for (guint i = 0; i < 2 * width; i++)
        SS_APPEND(arena, arguments,
                  i < width ? carried.items[i]
                            : ss_build_extract(inside, sources.items[i - width], position, 0));
    SsIrValues yielded = combine_slices(self, inside, arguments);
    for (guint i = 0; is_scan && i < width; i++)
        SS_APPEND(arena, yielded,
                  ss_build_insert(inside, yielded.items[i], carried.items[width + i], position, 0));
    ss_op_set_operands(inside.before, yielded);
    for (guint i = 0; i < width; i++) {
        SsIrValue *result = loop->results.items[is_scan ? width + i : i];
        ss_lowering_give(self,
                         is_scan ? ss_build_transpose(self->at, result, inverse, result->label) : result);
    }
}

void ss_lower_fold(SsLowering *lowering)
{
    const Combiner *combiner = combiner_of(lowering->op);
    gint64 axis = ss_op_integer(lowering->op, "axis", 0);
    if (!combiner || ss_op_integer(lowering->op, "reverse", 0))
        lower_as_loop(lowering, axis);
    else if (ss_op_is(lowering->op, SS_TT_SCAN))
        lower_scan(lowering, combiner, axis);
    else
        lower_reduction(lowering, combiner, axis);
}
