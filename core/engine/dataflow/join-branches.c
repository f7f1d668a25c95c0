/* Joins without a back edge. What the edges agree on is kept; each slot that differs becomes a symbol. */
#include "engine/dataflow/analysis-private.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/axis-info.h"
#include "engine/algebra/bounds.h"

const SsExpr *ss_join_opaque(SsAnalysis *analysis, SsIrValue *value, SsExprs incoming)
{
    const SsType *type = value->type;
    SsAxisInfo runs[SS_MAX_RANK];
    for (guint axis = 0; axis < MAX(type->rank, 1); axis++) {
        runs[axis] = ss_axis_info(incoming.items[0], type, axis);
        SS_EACH (fact, incoming)
            runs[axis] =
                ss_axis_info_meet(runs[axis], ss_axis_info(*fact, type, axis), ss_contiguous_step(type));
    }
    const SsExpr *fact =
        ss_opaque(analysis, value, G_MAXUINT, ss_type_is_boolean(type) && !type->rank ? NULL : runs);
    if (!type->is_shaped && !ss_type_is_boolean(type) && !ss_type_is_view(type))
        ss_note_incoming(analysis, ss_symbol_in(fact), incoming);
    return fact;
}

static gboolean all_equal(SsExprs exprs)
{
    SS_EACH (expr, exprs)
        if (*expr != exprs.items[0])
            return FALSE;
    return TRUE;
}

/* The terms of `expr` that can be evaluated at the join. */
static const SsExpr *settled_terms(const SsAnalysis *analysis, const SsJoin *join, const SsExpr *expr)
{
    const SsExpr *settled = ss_constant(expr->pool, expr->constant);
    SS_EACH (term, expr->terms)
        if (ss_is_settled_before(analysis, join, ss_term_expr(expr->pool, term)))
            settled = ss_add(settled, ss_term_expr(expr->pool, term));
    return settled;
}

/* The symbol is known by its edges alone, so a stride and the same stride inside an offset become one. */
static const SsExpr *join_slot(SsAnalysis *analysis, SsJoin *join, SsIrValue *value, const SsSlot *slot,
                               SsExprs values)
{
    if (all_equal(values) && ss_is_settled_before(analysis, join, values.items[0]))
        return values.items[0];
    SsSymbol prototype = {.kind = SS_SYMBOL_CARRIED,
                          .join = join,
                          .is_pointer = slot->kind == SS_SLOT_POINTER,
                          .is_boolean = slot->kind == SS_SLOT_GUARD || slot->kind == SS_SLOT_CONJUNCT,
                          .incoming = values};
    const SsExpr *shared = ss_constant(analysis->pool, 0);
    const SsExpr *factor = ss_constant(analysis->pool, 1);
    if (!prototype.is_pointer && !prototype.is_boolean) {
        shared = settled_terms(analysis, join, ss_common_terms(values));
        SS_EACH (each, values)
            *each = ss_sub(*each, shared);
        factor = ss_common_factor(values);
        if (!ss_is_settled_before(analysis, join, factor))
            factor = ss_constant(analysis->pool, ss_content(factor));
        SS_EACH (each, values)
            *each = (*each)->is_lost ? *each : ss_divide_by_term(*each, factor);
    }
    prototype.range = prototype.is_boolean ? (SsRange){0, 1} : ss_range(values.items[0]);
    SS_EACH (each, values) {
        if ((*each)->is_lost)
            return *each;
        prototype.range = ss_range_union(prototype.range, ss_range(*each));
        prototype.divisor = ss_gcd(prototype.divisor, ss_divisor(*each));
    }
    SsSymbol *symbol = ss_symbol(analysis->pool, prototype);
    if (!symbol->value ||
        (symbol->value == value && slot->key->axes && g_str_equal(symbol->role, "offset"))) {
        symbol->value = value;
        symbol->role = ss_slot_role(analysis->arena, slot, value->type);
    }
    ss_note_incoming(analysis, symbol, values);
    return ss_add(shared, ss_mul(factor, ss_symbol_fact(analysis->pool, symbol)));
}

static const SsExpr *join_by_slots(SsAnalysis *analysis, SsJoin *join, SsIrValue *value, SsExprs incoming)
{
    SsSlots *edges = SS_NEW_ARRAY(analysis->arena, SsSlots, incoming.length);
    SsSlots all = {0};
    for (guint edge = 0; edge < incoming.length; edge++) {
        if (!ss_slots_of(incoming.items[edge], value->type, &edges[edge]))
            return NULL;
        ss_slots_unite(analysis->arena, &all, edges[edge]);
    }
    SsSlots kept = {0};
    guint irregular_axes = 0;
    gint64 irregular_unit = 0;
    SS_EACH (slot, all) {
        SsExprs values = {0};
        for (guint edge = 0; edge < incoming.length; edge++)
            SS_APPEND(analysis->arena, values, ss_slot_value(edges[edge], slot));
        if (ss_is_settled_before(analysis, join, slot->key)) {
            SS_APPEND(analysis->arena, kept,
                      ((SsSlot){slot->kind, slot->key, join_slot(analysis, join, value, slot, values)}));
            continue;
        }
        irregular_axes |= slot->key->axes;
        SS_EACH (each, values)
            irregular_unit = ss_gcd(irregular_unit, ss_content(*each));
    }
    if (irregular_axes && value->type->kind != SS_TYPE_POINTER)
        return NULL;
    const SsExpr *fact = ss_slots_compose(analysis->pool, kept, value->type);
    if (!irregular_axes)
        return fact;
    return ss_add(fact, ss_times(ss_irregular_rest(analysis, value, irregular_axes), irregular_unit));
}

const SsExpr *ss_join_branches(SsAnalysis *analysis, SsJoin *join, guint index)
{
    SsIrValue *value = join->values.items[index];
    SsExprs incoming = {0};
    for (guint edge = 0; edge < join->edges.length; edge++) {
        SS_APPEND(analysis->arena, incoming, ss_edge_fact(analysis, join, edge, index));
        if (!incoming.items[edge])
            return ss_opaque(analysis, value, G_MAXUINT, NULL);
    }
    g_assert(incoming.length > 0);
    if (all_equal(incoming) && ss_is_settled_before(analysis, join, incoming.items[0]))
        return incoming.items[0];
    /* A scalar needs no taking apart: the value itself is there to be used. */
    gboolean has_parts = value->type->is_shaped || ss_type_is_view(value->type);
    const SsExpr *fact = has_parts ? join_by_slots(analysis, join, value, incoming) : NULL;
    return fact && fact->size <= SS_MAX_FACT_SIZE ? fact : ss_join_opaque(analysis, value, incoming);
}
