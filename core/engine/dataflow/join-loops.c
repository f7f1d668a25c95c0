/* Joins with a back edge, by induction. Each coefficient of a carried value is supposed to be start + n *
 * step, with the step read off the first iteration. If the back edge then gives the same at n + 1, that is a
 * proof; if not, the coefficient becomes a symbol, and failing that the whole value does. */
#include "engine/dataflow/analysis-private.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/axis-info.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

/* Steps change only as the loops around settle, so this is never reached by a kernel that converges. */
enum { MAX_GUESSES = 1000 };

struct SsLoopState {
    SsSlots steps;
    SsSlots carried; /* each with its symbol as value */
    guint unit;      /* the bytes that a pointer's carried coefficients count in */
    guint irregular_axes;
    guint guesses;
    gboolean is_opaque;
    SsAxisInfo runs[SS_MAX_RANK]; /* if opaque */
};

static SsLoopState *state_of(SsAnalysis *analysis, SsJoin *loop, guint index)
{
    if (!loop->states) {
        loop->states = SS_NEW_ARRAY(analysis->arena, SsLoopState, loop->values.length);
        for (guint i = 0; i < loop->values.length; i++) {
            const SsType *pointee = loop->values.items[i]->type->pointee;
            loop->states[i].unit = pointee ? ss_type_element_bytes(pointee) : 1;
        }
    }
    return &loop->states[index];
}

void ss_loop_update_counter(SsAnalysis *analysis, SsJoin *loop)
{
    SsSymbol counter = {.kind = SS_SYMBOL_COUNTER, .join = loop, .range = {0, G_MAXINT64}, .divisor = 1};
    const SsExpr *trips = loop->kind == SS_JOIN_FOR ? ss_trip_count(analysis, loop->op) : NULL;
    if (trips && ss_range(trips).high < G_MAXINT64)
        counter.range.high = MAX(ss_range(trips).high - 1, 0);
    loop->counter = ss_scalar_symbol(analysis->pool, ss_symbol(analysis->pool, counter));
}

/* Whether its key is a product of indices alone. */
static gboolean is_regular(const SsSlot *slot)
{
    SS_EACH (term, slot->key->terms)
        SS_EACH (atom, term->monomial->atoms)
            if ((*atom)->kind != SS_ATOM_INDEX)
                return FALSE;
    return TRUE;
}

/* Whether it is part of the one symbol that stands for a pointer's irregular lanes. */
static gboolean is_in_rest(const SsLoopState *state, const SsSlot *slot)
{
    return state->irregular_axes && !is_regular(slot);
}

static gboolean is_additive(const SsSlot *slot)
{
    return slot->kind == SS_SLOT_COEFFICIENT || slot->kind == SS_SLOT_BOUND || slot->kind == SS_SLOT_FIELD;
}

static guint unit_of(const SsLoopState *state, const SsSlot *slot)
{
    return slot->kind == SS_SLOT_COEFFICIENT ? state->unit : 1;
}

/* The value of `slot` at iteration `n`, given its value at the start. */
static const SsExpr *supposed(const SsLoopState *state, const SsSlot *slot, const SsExpr *start,
                              const SsExpr *n)
{
    const SsSlot *carried = ss_slot_find(state->carried, slot);
    if (carried)
        return is_additive(slot) ? ss_add(start, ss_times(carried->value, unit_of(state, slot)))
                                 : carried->value;
    const SsSlot *step = ss_slot_find(state->steps, slot);
    return step ? ss_add(start, ss_mul(n, step->value)) : start;
}

static const SsExpr *supposed_fact(SsAnalysis *analysis, SsJoin *loop, guint index, const SsExpr *n)
{
    const SsLoopState *state = state_of(analysis, loop, index);
    SsIrValue *value = loop->values.items[index];
    const SsExpr *entry = ss_edge_fact(analysis, loop, 0, index);
    if (state->is_opaque || !entry)
        return ss_opaque(analysis, value, G_MAXUINT,
                         state->is_opaque && value->type->rank ? state->runs : NULL);
    SsSlots start;
    if (!ss_slots_of(entry, value->type, &start) ||
        (!state->steps.length && !state->carried.length && !state->irregular_axes))
        return entry;
    SsSlots all = {0};
    ss_slots_unite(analysis->arena, &all, start);
    ss_slots_unite(analysis->arena, &all, state->steps);
    ss_slots_unite(analysis->arena, &all, state->carried);
    const SsExpr *zero = ss_constant(analysis->pool, 0);
    SS_EACH (slot, all)
        slot->value = is_in_rest(state, slot) ? zero : supposed(state, slot, ss_slot_value(start, slot), n);
    const SsExpr *fact = ss_slots_compose(analysis->pool, all, value->type);
    if (!state->irregular_axes)
        return fact;
    return ss_add(fact, ss_times(ss_irregular_rest(analysis, value, state->irregular_axes), state->unit));
}

const SsExpr *ss_loop_hypothesis(SsAnalysis *analysis, SsJoin *loop, guint index)
{
    const SsExpr *fact = supposed_fact(analysis, loop, index, loop->counter);
    /* A symbol for the value itself is true whatever the loop does. */
    return ss_fact_or_opaque(analysis, loop->values.items[index], fact);
}

const SsExpr *ss_loop_result(SsAnalysis *analysis, SsJoin *loop, guint index)
{
    const SsExpr *trips = ss_trip_count(analysis, loop->op);
    SsSymbol symbol = {.kind = SS_SYMBOL_TRIPS, .join = loop, .range = {0, G_MAXINT64}, .divisor = 1};
    SsIrValue *result = loop->op->results.items[index];
    if (state_of(analysis, loop, index)->is_opaque) {
        /* From the edges: what is assumed of the value in the body need not hold of the last one yielded. */
        const SsExpr *start = ss_edge_fact(analysis, loop, 0, index);
        const SsExpr *yielded = ss_edge_fact(analysis, loop, 1, index);
        return start && yielded ? ss_join_opaque(analysis, result, SS_EXPRS(start, yielded))
                                : ss_opaque(analysis, result, G_MAXUINT, NULL);
    }
    if (!trips)
        trips = ss_scalar_symbol(analysis->pool, ss_symbol(analysis->pool, symbol));
    return ss_fact_or_opaque(analysis, result, supposed_fact(analysis, loop, index, trips));
}

static const SsExpr *at_first_iteration(const SsAtom *atom, void *loop)
{
    const SsSymbol *symbol = atom->symbol;
    gboolean starts_at_zero = symbol && symbol->join == loop && !symbol->is_pointer && !symbol->is_boolean &&
                              symbol->kind != SS_SYMBOL_TRIPS;
    return starts_at_zero ? ss_constant(atom->alone->pool, 0) : NULL;
}

/* One carried value, taken apart on each edge. */
typedef struct {
    SsAnalysis *analysis;
    SsJoin *loop;
    SsIrValue *value;
    SsLoopState *state;
    SsExprs facts;
    SsSlots *edges;
    SsSlots all;
    gboolean has_slots;
} Carried;

static gboolean take_apart(SsAnalysis *analysis, SsJoin *loop, guint index, Carried *carried)
{
    *carried =
        (Carried){.analysis = analysis, .loop = loop, .value = loop->values.items[index], .has_slots = TRUE};
    carried->state = state_of(analysis, loop, index);
    carried->edges = SS_NEW_ARRAY(analysis->arena, SsSlots, loop->edges.length);
    if (!ss_type_has_fact(carried->value->type) || !ss_edge_fact(analysis, loop, 0, index))
        return FALSE;
    for (guint edge = 0; edge < loop->edges.length; edge++) {
        const SsExpr *fact = ss_edge_fact(analysis, loop, edge, index);
        SS_APPEND(analysis->arena, carried->facts, fact ? fact : ss_lost(analysis->pool));
        carried->has_slots &=
            ss_slots_of(carried->facts.items[edge], carried->value->type, &carried->edges[edge]);
        ss_slots_unite(analysis->arena, &carried->all, carried->edges[edge]);
    }
    ss_slots_unite(analysis->arena, &carried->all, carried->state->steps);
    ss_slots_unite(analysis->arena, &carried->all, carried->state->carried);
    return TRUE;
}

static gboolean guess_steps(const Carried *carried)
{
    SsLoopState *state = carried->state;
    if (state->is_opaque || !carried->has_slots || state->guesses > MAX_GUESSES)
        return FALSE;
    SsSlots steps = {0};
    gboolean changed = FALSE;
    SS_EACH (slot, carried->all) {
        if (!is_additive(slot) || ss_slot_find(state->carried, slot) || is_in_rest(state, slot))
            continue;
        const SsExpr *next =
            ss_rewrite(ss_slot_value(carried->edges[1], slot), at_first_iteration, carried->loop);
        const SsExpr *step = ss_sub(next, ss_slot_value(carried->edges[0], slot));
        if (ss_equals(step, 0) ||
            !ss_is_settled_before(carried->analysis, carried->loop, ss_mul(step, slot->key)))
            continue;
        const SsSlot *previous = ss_slot_find(state->steps, slot);
        changed |= !previous || previous->value != step;
        SS_APPEND(carried->analysis->arena, steps, ((SsSlot){slot->kind, slot->key, step}));
    }
    changed |= steps.length != state->steps.length;
    state->steps = steps;
    state->guesses += changed;
    return changed;
}

/* A carried symbol is whatever its edges say, so long as that is a whole number of units. */
static gboolean define_symbol(const Carried *carried, const SsSlot *slot, const SsExpr *symbol)
{
    SsExprs incoming = {0};
    const SsExpr *start = ss_slot_value(carried->edges[0], slot);
    for (guint edge = 0; edge < carried->facts.length; edge++) {
        const SsExpr *value = ss_slot_value(carried->edges[edge], slot);
        if (is_additive(slot))
            value = ss_divide_content(ss_sub(value, start), unit_of(carried->state, slot));
        if (!value || value->is_lost)
            return FALSE;
        SS_APPEND(carried->analysis->arena, incoming, value);
    }
    ss_note_incoming(carried->analysis, ss_symbol_in(symbol), incoming);
    return TRUE;
}

static gboolean is_confirmed(const Carried *carried, const SsSlot *slot)
{
    const SsLoopState *state = carried->state;
    const SsSlot *symbol = ss_slot_find(state->carried, slot);
    if (symbol)
        return define_symbol(carried, slot, symbol->value);
    if (is_in_rest(state, slot)) {
        gboolean is_absorbed = (slot->key->axes & ~state->irregular_axes) == 0;
        for (guint edge = 0; edge < carried->facts.length; edge++)
            is_absorbed &= ss_content(ss_slot_value(carried->edges[edge], slot)) % state->unit == 0;
        return is_absorbed;
    }
    const SsExpr *expected =
        supposed(state, slot, ss_slot_value(carried->edges[0], slot), ss_plus(carried->loop->counter, 1));
    for (guint edge = 1; edge < carried->facts.length; edge++)
        if (expected->is_lost || ss_slot_value(carried->edges[edge], slot) != expected)
            return FALSE;
    return TRUE;
}

static gboolean meet_runs(const Carried *carried, gboolean commit)
{
    const SsType *type = carried->value->type;
    gboolean is_stable = TRUE;
    for (guint axis = 0; axis < type->rank; axis++) {
        SsAxisInfo *held = &carried->state->runs[axis];
        SsAxisInfo runs =
            carried->state->is_opaque ? *held : ss_axis_info(carried->facts.items[0], type, axis);
        SS_EACH (fact, carried->facts)
            runs = ss_axis_info_meet(runs, ss_axis_info(*fact, type, axis), ss_contiguous_step(type));
        is_stable &= memcmp(held, &runs, sizeof runs) == 0;
        if (commit)
            *held = runs;
    }
    return is_stable;
}

static gboolean holds(const Carried *carried, guint index)
{
    const SsType *type = carried->value->type;
    if (carried->state->is_opaque) {
        if (!type->is_shaped && !ss_type_is_boolean(type) && !ss_type_is_view(type))
            ss_note_incoming(carried->analysis, ss_symbol_in(ss_fact(carried->analysis, carried->value)),
                             carried->facts);
        return meet_runs(carried, FALSE);
    }
    /* The whole fact may agree where its slots do not: a bound that simplifies away on one edge. */
    const SsExpr *next =
        supposed_fact(carried->analysis, carried->loop, index, ss_plus(carried->loop->counter, 1));
    gboolean agrees = !carried->state->carried.length && !carried->state->irregular_axes && !next->is_lost;
    for (guint edge = 1; edge < carried->facts.length; edge++)
        agrees &= carried->facts.items[edge] == next;
    if (agrees || !carried->has_slots)
        return agrees;
    gboolean all_confirmed = TRUE;
    SS_EACH (slot, carried->all)
        all_confirmed &= is_confirmed(carried, slot);
    return all_confirmed;
}

gboolean ss_loop_guess(SsAnalysis *analysis, SsJoin *loop)
{
    gboolean changed = FALSE;
    loop->is_failing = FALSE;
    for (guint index = 0; index < loop->values.length; index++) {
        Carried carried;
        if (take_apart(analysis, loop, index, &carried)) {
            changed |= guess_steps(&carried);
            loop->is_failing |= !holds(&carried, index);
        }
    }
    return changed;
}

static void carry_slot(const Carried *carried, const SsSlot *slot)
{
    SsAnalysis *analysis = carried->analysis;
    gboolean is_boolean = slot->kind == SS_SLOT_GUARD;
    SsSymbol *symbol =
        ss_symbol(analysis->pool, (SsSymbol){.kind = SS_SYMBOL_CARRIED,
                                             .axis = carried->state->carried.length,
                                             .value = carried->value,
                                             .join = carried->loop,
                                             .is_pointer = slot->kind == SS_SLOT_POINTER,
                                             .is_boolean = is_boolean,
                                             .range = is_boolean ? (SsRange){0, 1} : SS_ANY_RANGE,
                                             .divisor = 1});
    symbol->role = ss_slot_role(analysis->arena, slot, carried->value->type);
    SS_APPEND(analysis->arena, carried->state->carried,
              ((SsSlot){slot->kind, slot->key, ss_symbol_fact(analysis->pool, symbol)}));
}

/* FALSE if nothing short of the whole value will do. */
static gboolean weaken_slots(const Carried *carried)
{
    SsLoopState *state = carried->state;
    const SsType *type = carried->value->type;
    if (state->is_opaque || !carried->has_slots || (!type->is_shaped && !ss_type_is_view(type)))
        return FALSE;
    SsLoopState before = *state;
    Carried tested = *carried;
    tested.state = &before;
    SS_EACH (slot, carried->all) {
        if (is_confirmed(&tested, slot))
            continue;
        gboolean is_irregular = !is_regular(slot);
        if (is_irregular && type->kind != SS_TYPE_POINTER)
            return FALSE;
        if (is_irregular && (slot->key->axes & ~before.irregular_axes))
            state->irregular_axes |= slot->key->axes;
        else if (!is_irregular && !ss_slot_find(before.carried, slot))
            carry_slot(carried, slot);
        else if (before.unit > 1)
            state->unit = 1;
        else
            return FALSE;
    }
    return TRUE;
}

void ss_loop_weaken(SsAnalysis *analysis, SsJoin *loop)
{
    for (guint index = 0; index < loop->values.length; index++) {
        Carried carried;
        if (take_apart(analysis, loop, index, &carried) && !holds(&carried, index) &&
            !weaken_slots(&carried)) {
            meet_runs(&carried, TRUE);
            carried.state->is_opaque = TRUE;
        }
    }
}
