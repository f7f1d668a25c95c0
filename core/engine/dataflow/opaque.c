/* Facts for values that the analysis cannot see into. */
#include "engine/dataflow/analysis-private.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/axis-info.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

static const SsAxisInfo NO_RUNS = {1, 1, 1};

gboolean ss_type_has_fact(const SsType *type)
{
    return type->kind != SS_TYPE_OTHER && type->kind != SS_TYPE_FLOAT;
}

static const SsExpr *tested_if_boolean(const SsExpr *symbol, gboolean is_boolean)
{
    return is_boolean ? ss_nonnegative(ss_plus(symbol, -1)) : symbol;
}

const SsExpr *ss_symbol_fact(SsPool *pool, SsSymbol *symbol)
{
    return tested_if_boolean(ss_scalar_symbol(pool, symbol), symbol->is_boolean);
}

static const SsExpr *shaped_symbol(SsAnalysis *analysis, SsSymbol prototype, guint axes,
                                   const SsAxisInfo *runs)
{
    const SsType *type = prototype.value->type;
    SsAxisInfo own[SS_MAX_RANK];
    const SsExpr *indices[SS_MAX_RANK];
    prototype.divisor = runs && type->rank == 0 ? runs->divisibility : 1;
    for (guint axis = 0; axis < type->rank; axis++) {
        own[axis] = runs ? runs[axis] : NO_RUNS;
        gboolean varies = (axes >> axis & 1) && own[axis].constancy < type->shape[axis];
        indices[axis] = ss_index(analysis->pool, axis, varies ? type->shape[axis] : 1);
    }
    prototype.rank = type->rank;
    prototype.runs = own;
    SsAtom atom = {.kind = SS_ATOM_SYMBOL,
                   .symbol = ss_symbol(analysis->pool, prototype),
                   .arguments = {indices, type->rank}};
    return tested_if_boolean(ss_atom(analysis->pool, atom), prototype.is_boolean);
}

static SsSymbol value_symbol(SsIrValue *value)
{
    const SsType *type = value->type;
    return (SsSymbol){.kind = SS_SYMBOL_VALUE,
                      .value = value,
                      .is_pointer = type->kind == SS_TYPE_POINTER,
                      .is_boolean = ss_type_is_boolean(type),
                      .range = ss_range_of_bits(type->bits),
                      .step = ss_contiguous_step(type)};
}

const SsExpr *ss_opaque(SsAnalysis *analysis, SsIrValue *value, guint axes, const SsAxisInfo *runs)
{
    return shaped_symbol(analysis, value_symbol(value), axes, runs);
}

const SsExpr *ss_irregular_rest(SsAnalysis *analysis, SsIrValue *pointers, guint axes)
{
    SsSymbol rest = {.kind = SS_SYMBOL_REST, .value = pointers, .range = SS_ANY_RANGE, .step = 1};
    return shaped_symbol(analysis, rest, axes, NULL);
}

const SsExpr *ss_fact_or_opaque(SsAnalysis *analysis, SsIrValue *value, const SsExpr *fact)
{
    return fact && fact->size <= SS_MAX_FACT_SIZE ? fact : ss_opaque(analysis, value, G_MAXUINT, NULL);
}

const SsExpr *ss_opaque_argument(SsAnalysis *analysis, SsIrValue *argument)
{
    const SsType *type = argument->type;
    SsAxisInfo runs[SS_MAX_RANK];
    for (guint axis = 0; axis < MAX(type->rank, 1); axis++) {
        gint64 size = type->rank ? type->shape[axis] : 1;
        gint64 stated = ss_stated_along(ss_argument_attribute(argument, "tt.contiguity"), type, axis);
        gint64 divisibility = ss_stated_along(ss_argument_attribute(argument, "tt.divisibility"), type, axis);
        gint64 constancy = ss_stated_along(ss_argument_attribute(argument, "tt.constancy"), type, axis);
        runs[axis] = (SsAxisInfo){ss_gcd(stated, size), divisibility, ss_gcd(constancy, size)};
        if (ss_type_is_boolean(type) || runs[axis].contiguity < MIN(stated, size))
            runs[axis].divisibility = 1;
        if (runs[axis].contiguity > 1)
            runs[axis].constancy = 1;
    }
    return ss_opaque(analysis, argument, G_MAXUINT, runs);
}

static gboolean is_lane_by_lane(const SsIrOp *op)
{
    /* The region of a tt.map_elementwise may take several lanes at once. */
    if (op->is_unknown || ss_op_operand_count(op) == 0 || mlirOperationGetNumRegions(op->handle))
        return FALSE;
    gboolean is_plain_load = ss_op_is(op, SS_TT_LOAD) &&
                             ss_op_operand(op, 0)->type->kind == SS_TYPE_POINTER &&
                             !ss_op_integer(op, "isVolatile", 0);
    return is_plain_load || (op->traits & SS_TRAIT_ELEMENTWISE) || ss_op_is(op, SS_TTG_CONVERT_LAYOUT);
}

static const SsExpr *fact_or(const SsAnalysis *analysis, const SsIrValue *value, gint64 if_absent)
{
    return value ? ss_fact(analysis, value) : ss_constant(analysis->pool, if_absent);
}

/* With this, one lane can be loaded by itself. */
static void note_source(const SsAnalysis *analysis, const SsIrOp *load, SsSymbol *symbol)
{
    const SsIrValue *pointers = ss_op_operand(load, 0);
    const SsType *type = ss_op_result(load)->type;
    symbol->mask = fact_or(analysis, ss_op_named_operand(load, "mask"), TRUE);
    symbol->other = fact_or(analysis, ss_op_named_operand(load, "other"), 0);
    gboolean is_plain =
        type->kind == SS_TYPE_INTEGER && type->bits >= 8 && !pointers->type->has_address_space;
    symbol->address = is_plain && symbol->mask && symbol->other ? ss_fact(analysis, pointers) : NULL;
}

const SsExpr *ss_opaque_result(SsAnalysis *analysis, SsIrValue *result)
{
    const SsIrOp *op = result->op;
    const SsType *type = result->type;
    if (!is_lane_by_lane(op) || type->rank == 0)
        return ss_opaque(analysis, result, G_MAXUINT, NULL);
    SsAxisInfo runs[SS_MAX_RANK];
    for (guint axis = 0; axis < type->rank; axis++) {
        runs[axis] = (SsAxisInfo){1, 1, type->shape[axis]};
        for (guint i = 0; i < ss_op_operand_count(op); i++) {
            const SsIrValue *operand = ss_op_operand(op, i);
            const SsExpr *fact = ss_fact(analysis, operand);
            if (!operand->type->is_shaped || !mlirAttributeIsNull(ss_value_constant(operand)))
                continue;
            gboolean is_alike = fact && ss_type_same_shape(operand->type, type);
            gint64 constancy = is_alike ? ss_axis_info(fact, operand->type, axis).constancy : 1;
            runs[axis].constancy = ss_gcd(runs[axis].constancy, constancy);
        }
    }
    const SsExpr *fact = ss_opaque(analysis, result, G_MAXUINT, runs);
    const SsAtom *loaded = ss_op_is(op, SS_TT_LOAD) ? ss_as(fact, SS_ATOM_SYMBOL) : NULL;
    if (loaded)
        note_source(analysis, op, loaded->symbol);
    return fact;
}

const SsExpr *ss_program_symbol(SsPool *pool, gboolean is_id, guint axis)
{
    SsSymbol symbol = {.kind = is_id ? SS_SYMBOL_PROGRAM_ID : SS_SYMBOL_PROGRAM_COUNT,
                       .axis = axis,
                       .range = {!is_id, G_MAXINT32 - is_id},
                       .divisor = 1};
    return ss_scalar_symbol(pool, ss_symbol(pool, symbol));
}

static gboolean is_symbol(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    return atom->kind == SS_ATOM_SYMBOL;
}

SsSymbol *ss_symbol_in(const SsExpr *fact)
{
    const SsAtom *atom = ss_find_atom(fact, is_symbol, NULL);
    return atom ? atom->symbol : NULL;
}
