#include "engine/dataflow/analysis-private.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

SsSlot *ss_slot_find(SsSlots slots, const SsSlot *like)
{
    SS_EACH (slot, slots)
        if (slot->kind == like->kind && slot->key == like->key)
            return slot;
    return NULL;
}

const SsExpr *ss_slot_value(SsSlots slots, const SsSlot *slot)
{
    const SsSlot *found = ss_slot_find(slots, slot);
    if (found)
        return found->value;
    /* An absent bound is one that every lane meets. */
    gint64 absent = slot->kind == SS_SLOT_BOUND ? -ss_range(slot->key).low : slot->kind == SS_SLOT_GUARD;
    return ss_constant(slot->key->pool, absent);
}

void ss_slots_unite(SsArena *arena, SsSlots *all, SsSlots more)
{
    SS_EACH (slot, more)
        if (!ss_slot_find(*all, slot))
            SS_APPEND(arena, *all, *slot);
}

static void accumulate(SsSlots *slots, SsSlot slot, const SsExpr *(*combine)(const SsExpr *, const SsExpr *))
{
    SsSlot *found = ss_slot_find(*slots, &slot);
    if (found)
        found->value = combine(found->value, slot.value);
    else
        SS_APPEND(ss_pool_arena(slot.key->pool), *slots, slot);
}

static gboolean split_polynomial(const SsExpr *fact, SsSlots *slots)
{
    const SsExpr *one = ss_constant(fact->pool, 1);
    const SsAtom *pointer = ss_pointer_atom(fact);
    if (pointer)
        accumulate(slots, (SsSlot){SS_SLOT_POINTER, one, pointer->alone}, ss_add);
    accumulate(slots, (SsSlot){SS_SLOT_COEFFICIENT, one, ss_constant(fact->pool, fact->constant)}, ss_add);
    SS_EACH (term, ss_pointer_offset(fact)->terms) {
        SsSlot slot = {.kind = SS_SLOT_COEFFICIENT};
        ss_term_factors(fact->pool, term, &slot.key, &slot.value);
        accumulate(slots, slot, ss_add);
    }
    return !pointer || !pointer->axes;
}

static gboolean is_sum_of_indices(const SsExpr *lanes)
{
    SS_EACH (term, lanes->terms)
        if (!ss_term_atom(term) || ss_term_atom(term)->kind != SS_ATOM_INDEX)
            return FALSE;
    return ss_range(lanes).low > G_MININT64;
}

static void split_mask(const SsExpr *fact, SsSlots *slots)
{
    const SsExpr *one = ss_constant(fact->pool, 1);
    SsExprs conjuncts = ss_conjuncts(fact);
    SS_EACH (conjunct, conjuncts) {
        const SsAtom *comparison = ss_as(*conjunct, SS_ATOM_NONNEGATIVE);
        const SsExpr *lanes = comparison ? ss_lane_part(comparison->arguments.items[0]) : NULL;
        if (!(*conjunct)->axes)
            accumulate(slots, (SsSlot){SS_SLOT_GUARD, one, *conjunct}, ss_and);
        else if (lanes && is_sum_of_indices(lanes))
            accumulate(slots, (SsSlot){SS_SLOT_BOUND, lanes, ss_uniform_part(comparison->arguments.items[0])},
                       ss_min);
        else
            accumulate(slots, (SsSlot){SS_SLOT_CONJUNCT, *conjunct, one}, ss_and);
    }
}

gboolean ss_slots_of(const SsExpr *fact, const SsType *type, SsSlots *slots)
{
    *slots = (SsSlots){0};
    const SsAtom *view = ss_as(fact, SS_ATOM_VIEW);
    if (fact->is_lost || (ss_type_is_view(type) && !view))
        return FALSE;
    if (ss_type_is_boolean(type)) {
        split_mask(fact, slots);
        return TRUE;
    }
    if (!view)
        return split_polynomial(fact, slots);
    for (guint i = SS_VIEW_PADDING; i < view->arguments.length; i++)
        accumulate(slots, (SsSlot){SS_SLOT_FIELD, ss_constant(fact->pool, i), view->arguments.items[i]},
                   ss_add);
    return split_polynomial(view->arguments.items[SS_VIEW_BASE], slots);
}

const SsExpr *ss_slots_compose(SsPool *pool, SsSlots slots, const SsType *type)
{
    const SsExpr *fields[SS_VIEW_AXES + 3 * SS_MAX_RANK] = {NULL};
    const SsExpr *fact = ss_constant(pool, ss_type_is_boolean(type));
    SS_EACH (slot, slots) {
        switch (slot->kind) {
        case SS_SLOT_POINTER:
        case SS_SLOT_COEFFICIENT:
            fact = ss_add(fact, ss_mul(slot->key, slot->value));
            break;
        case SS_SLOT_BOUND:
            fact = ss_and(fact, ss_nonnegative(ss_add(slot->key, slot->value)));
            break;
        case SS_SLOT_GUARD:
            fact = ss_and(fact, slot->value);
            break;
        case SS_SLOT_CONJUNCT:
            fact = ss_and(fact, ss_or(ss_not(slot->value), slot->key));
            break;
        case SS_SLOT_FIELD:
            fields[slot->key->constant] = slot->value;
            break;
        }
    }
    if (!ss_type_is_view(type))
        return fact;
    fields[SS_VIEW_BASE] = fact;
    return ss_atom(
        pool, (SsAtom){.kind = SS_ATOM_VIEW, .arguments = {fields, SS_VIEW_AXES + 3 * type->pointee->rank}});
}

const char *ss_slot_role(SsArena *arena, const SsSlot *slot, const SsType *type)
{
    static const char *const FIELDS[] = {"shape", "stride", "offset"};
    if (slot->kind == SS_SLOT_FIELD && slot->key->constant >= SS_VIEW_AXES) {
        guint field = slot->key->constant - SS_VIEW_AXES;
        return ss_arena_printf(arena, "%s%u", FIELDS[field / type->pointee->rank],
                               field % type->pointee->rank);
    }
    if (slot->kind == SS_SLOT_BOUND || (slot->kind == SS_SLOT_COEFFICIENT && slot->key->axes))
        return ss_arena_printf(arena, "%s%d", slot->kind == SS_SLOT_BOUND ? "bound" : "stride",
                               __builtin_ctz(slot->key->axes));
    static const char *const ROLES[] = {
        [SS_SLOT_POINTER] = "base", [SS_SLOT_COEFFICIENT] = "offset", [SS_SLOT_FIELD] = "padding"};
    return ROLES[slot->kind] ? ROLES[slot->kind] : "active";
}

static const SsExpr *select_boolean(const SsExpr *condition, const SsExpr *then, const SsExpr *otherwise)
{
    if (then == otherwise || ss_equals(otherwise, 0))
        return then == otherwise ? then : ss_and(condition, then);
    return ss_equals(then, 0) ? ss_and(ss_not(condition), otherwise)
                              : ss_and(ss_or(ss_not(condition), then), ss_or(condition, otherwise));
}

const SsExpr *ss_select_facts(const SsExpr *condition, const SsExpr *then, const SsExpr *otherwise,
                              const SsType *type)
{
    SsArena *arena = ss_pool_arena(condition->pool);
    if (ss_is_constant(condition) || then == otherwise)
        return ss_equals(condition, 0) ? otherwise : then;
    if (ss_type_is_boolean(type) && (condition->axes || ss_is_constant(then) || ss_is_constant(otherwise)))
        return select_boolean(condition, then, otherwise);
    if (condition->axes)
        return ss_pointer_atom(then) == ss_pointer_atom(otherwise) ? ss_select(condition, then, otherwise)
                                                                   : NULL;
    SsSlots first;
    SsSlots second;
    SsSlots all = {0};
    if (!ss_slots_of(then, type, &first) || !ss_slots_of(otherwise, type, &second))
        return NULL;
    ss_slots_unite(arena, &all, first);
    ss_slots_unite(arena, &all, second);
    SS_EACH (slot, all) {
        gboolean is_boolean = slot->kind == SS_SLOT_GUARD || slot->kind == SS_SLOT_CONJUNCT;
        slot->value = (is_boolean ? select_boolean : ss_select)(condition, ss_slot_value(first, slot),
                                                                ss_slot_value(second, slot));
    }
    return ss_slots_compose(condition->pool, all, type);
}
