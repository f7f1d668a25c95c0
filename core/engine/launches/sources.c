#include "engine/launches/sources.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"
#include "engine/ir/channels.h"

enum { MOST_SOURCES = 1 << 13 };

typedef struct {
    SsBinding *binding;
    gboolean follows_lanes;
    SsSourceLanes found;
    GHashTable *seen; /* value -> SsIds, its places in `found` */
    guint followed;   /* 1 + the place of the source whose own are being added, or 0 */
} Walk;

static const SsExpr **new_lane(const Walk *walk, const SsType *type)
{
    const SsAnalysis *analysis = walk->binding->analysis;
    const SsExpr **lane = SS_NEW_ARRAY(analysis->arena, const SsExpr *, type->rank + 1);
    for (guint axis = 0; axis < type->rank; axis++)
        lane[axis] = ss_index(analysis->pool, axis, type->shape[axis]);
    return lane;
}

static SsSourceLane detached(const Walk *walk, SsSourceLane source)
{
    source.lane = walk->follows_lanes ? new_lane(walk, source.value->type) : NULL;
    source.context = ss_constant(walk->binding->analysis->pool, TRUE);
    source.is_detached = TRUE;
    return source;
}

static gboolean is_same(const SsSourceLane *a, const SsSourceLane *b)
{
    gboolean is_alike = a->user == b->user && a->use == b->use && a->context == b->context &&
                        a->is_detached == b->is_detached && a->is_control == b->is_control;
    for (guint axis = 0; is_alike && a->lane && axis < a->value->type->rank; axis++)
        is_alike = a->lane[axis] == b->lane[axis];
    return is_alike;
}

static void add(Walk *walk, SsSourceLane source)
{
    SsArena *arena = walk->binding->analysis->arena;
    if (!ss_fact(walk->binding->analysis, source.value))
        return;
    source = walk->follows_lanes ? source : detached(walk, source);
    SsIds *places = g_hash_table_lookup(walk->seen, source.value);
    if (!places)
        g_hash_table_insert(walk->seen, source.value, places = SS_NEW(arena, SsIds));
    g_assert(walk->found.lanes.items || !places->length);
    for (guint i = 0; i < places->length; i++)
        if (is_same(&walk->found.lanes.items[places->items[i]], &source))
            return;
    source.feeds = walk->followed;
    source.is_from_opaque_op = FALSE;
    SS_APPEND(arena, *places, walk->found.lanes.length);
    SS_APPEND(arena, walk->found.lanes, source);
}

static void add_control(Walk *walk, SsIrValue *value, const SsIrOp *user)
{
    add(walk, detached(walk, (SsSourceLane){
                                 .value = value, .user = user, .use = SS_USE_SIGNED, .is_control = TRUE}));
}

static SsUse use_by(const SsIrOp *op, const SsIrValue *operand)
{
    if (SS_OP_IS_ANY(op, SS_ARITH_ADDI, SS_ARITH_SUBI, SS_ARITH_MULI, SS_ARITH_SHLI, SS_ARITH_ANDI,
                     SS_ARITH_ORI, SS_ARITH_XORI, SS_ARITH_TRUNCI, SS_ARITH_SELECT, SS_ARITH_BITCAST,
                     SS_TT_BITCAST, SS_TT_JOIN, SS_TT_SPLIT, SS_TT_UNSPLAT) ||
        ss_op_has_role(op, SS_ROLE_SPREADS) || ss_op_has_role(op, SS_ROLE_REARRANGES))
        return SS_USE_BITS;
    gboolean is_wide = operand->type->bits == 64;
    if (SS_OP_IS_ANY(op, SS_ARITH_DIVUI, SS_ARITH_REMUI, SS_ARITH_SHRUI, SS_ARITH_EXTUI, SS_ARITH_MINUI,
                     SS_ARITH_MAXUI, SS_ARITH_INDEX_CASTUI))
        return is_wide ? SS_USE_UNSIGNED : SS_USE_BITS;
    if (ss_op_is(op, SS_TT_ADDPTR) && is_wide)
        return SS_USE_BITS;
    /* A signed shift to the right is how a hash, too, drops its low bits. */
    if (ss_op_is(op, SS_ARITH_SHRSI))
        return SS_USE_UNSIGNED;
    gboolean is_unsigned = ss_op_is(op, SS_ARITH_CMPI) && ss_op_integer(op, "predicate", 0) >= SS_ULT;
    return is_unsigned ? SS_USE_UNSIGNED : SS_USE_SIGNED;
}

/* The lane of `operand` that becomes `lane` of the op's result; NULL if that is not known. */
static const SsExpr *const *operand_lane(const Walk *walk, const SsIrOp *op, const SsIrValue *operand,
                                         const SsExpr *const *lane)
{
    const SsType *type = operand->type;
    if (!lane || type->rank == 0 || (op->traits & SS_TRAIT_ELEMENTWISE) ||
        SS_OP_IS_ANY(op, SS_TT_ADDPTR, SS_TT_BITCAST, SS_TTG_CONVERT_LAYOUT))
        return lane;
    const SsExpr **moved = new_lane(walk, type);
    gint64 added = ss_op_is(op, SS_TT_EXPAND_DIMS) ? ss_op_integer(op, "axis", 0) : SS_MAX_RANK;
    gint64 order[SS_MAX_RANK] = {1, 0};
    if (ss_op_is(op, SS_TT_TRANS)) {
        ss_attribute_integers(ss_op_attribute(op, "order"), order, SS_MAX_RANK);
        for (guint axis = 0; axis < type->rank; axis++)
            moved[order[axis]] = lane[axis];
        return moved;
    }
    for (guint axis = 0; axis < type->rank; axis++)
        if (type->shape[axis] > 1 && SS_OP_IS_ANY(op, SS_TT_EXPAND_DIMS, SS_TT_BROADCAST))
            moved[axis] = lane[axis + (axis >= added)];
    return SS_OP_IS_ANY(op, SS_TT_EXPAND_DIMS, SS_TT_BROADCAST) ? moved : NULL;
}

static void follow_all(Walk *walk);

static Walk new_walk(SsBinding *binding, gboolean follows_lanes)
{
    return (Walk){binding, follows_lanes, .seen = ss_arena_table(binding->analysis->arena, NULL, NULL)};
}

gboolean ss_sources_are_exact(SsBinding *binding, SsSourceLanes sources)
{
    SS_EACH (source, sources.lanes)
        if (ss_source_if_doubtful(binding, source))
            return FALSE;
    if (sources.is_cut_short)
        return FALSE;
    /* Else each access of a chain of pointers would walk back to its start. */
    SS_EACH (source, sources.lanes)
        if (source->is_from_opaque_op || !sources.has_opaque_op)
            g_hash_table_insert(binding->exact_values, source->value,
                                GINT_TO_POINTER(source->is_from_opaque_op));
    return TRUE;
}

static gboolean is_surely_exact(SsBinding *binding, SsIrValue *value, const SsIrOp *user)
{
    Walk walk = new_walk(binding, FALSE);
    add(&walk, (SsSourceLane){.value = value, .user = user});
    follow_all(&walk);
    return ss_sources_are_exact(binding, walk.found);
}

/* Where operand `index` is not overruled by another, as the second half of a mask is by a false first half.
 */
static const SsExpr *where_it_matters(const Walk *walk, const SsSourceLane *result, guint index)
{
    const SsIrOp *op = result->value->op;
    gboolean connects =
        SS_OP_IS_ANY(op, SS_ARITH_ANDI, SS_ARITH_ORI) && ss_type_is_boolean(result->value->type);
    gboolean chooses = ss_op_is(op, SS_ARITH_SELECT) && index > 0;
    if (!connects && !chooses)
        return result->context;
    SsSourceLane other = {.value = ss_op_operand(op, chooses ? 0 : 1 - index), .lane = result->lane};
    /* Two halves that both wrap must not excuse each other. */
    if (connects && !is_surely_exact(walk->binding, other.value, op))
        return result->context;
    const SsExpr *condition = ss_source_number(walk->binding, &other);
    gboolean if_true = chooses ? index == 1 : ss_op_is(op, SS_ARITH_ANDI);
    return ss_both(result->context, if_true ? condition : ss_not(condition));
}

static void follow_operands(Walk *walk, const SsSourceLane *result)
{
    const SsIrOp *op = result->value->op;
    for (guint i = 0; i < ss_op_operand_count(op); i++) {
        SsSourceLane source = *result;
        source.value = ss_op_operand(op, i);
        source.user = op;
        source.use = use_by(op, source.value);
        source.lane = walk->follows_lanes ? operand_lane(walk, op, source.value, result->lane) : NULL;
        if (source.lane)
            source.context = where_it_matters(walk, result, i);
        add(walk, source.lane ? source : detached(walk, source));
    }
}

static void follow_join(Walk *walk, const SsSourceLane *joined)
{
    const SsAnalysis *analysis = walk->binding->analysis;
    const SsIrOp *op = joined->value->op;
    gboolean is_branch = ss_op_is(op, SS_SCF_IF);
    gboolean is_for = ss_op_is(op, SS_SCF_FOR);
    if (is_branch)
        add_control(walk, ss_op_operand(op, 0), op);
    for (guint i = 0; is_for && i < SS_FOR_CONTROL_OPERANDS; i++)
        add_control(walk, ss_op_operand(op, i), op);
    SsIrValues incoming = ss_value_incoming(analysis->arena, analysis, joined->value);
    for (guint i = 0; i < incoming.length; i++) {
        SsSourceLane source = *joined;
        source.value = incoming.items[i];
        source.user = is_branch ? ss_block_last_op(op->module, ss_op_entry_block(op, i)) : op;
        source.use = is_branch ? SS_USE_UNSIGNED : SS_USE_BITS;
        /* What comes along a back edge was computed in an earlier iteration, under another mask. */
        add(walk, is_branch || (is_for && i == 0) ? source : detached(walk, source));
    }
}

static gboolean stands_for(const SsAtom *atom, const void *value)
{
    return atom->symbol && atom->symbol->kind == SS_SYMBOL_VALUE && atom->symbol->value == value;
}

static void note_opaque_op(Walk *walk)
{
    SsSourceLane *lanes = walk->found.lanes.items;
    walk->found.has_opaque_op = TRUE;
    for (guint at = walk->followed; at && !lanes[at - 1].is_from_opaque_op; at = lanes[at - 1].feeds)
        lanes[at - 1].is_from_opaque_op = TRUE;
}

static void follow(Walk *walk, const SsSourceLane *source)
{
    const SsIrValue *value = source->value;
    const SsIrOp *op = value->op;
    if (ss_binding_argument(walk->binding, value) || (op->access && !value->is_argument))
        return;
    void *is_from_opaque_op = NULL;
    if (!walk->follows_lanes &&
        g_hash_table_lookup_extended(walk->binding->exact_values, value, NULL, &is_from_opaque_op)) {
        if (is_from_opaque_op)
            note_opaque_op(walk);
        return;
    }
    gboolean is_bound = SS_OP_IS_ANY(op, SS_SCF_IF, SS_TT_PTR_TO_INT);
    if (!is_bound && ss_find_atom(ss_fact(walk->binding->analysis, value), stands_for, value))
        note_opaque_op(walk);
    else if (value->is_argument || ss_op_is_structured(op))
        follow_join(walk, source);
    else
        follow_operands(walk, source);
}

static void follow_all(Walk *walk)
{
    guint next = 0;
    for (; next < walk->found.lanes.length && next < MOST_SOURCES; next++) {
        SsSourceLane source = walk->found.lanes.items[next];
        walk->followed = next + 1;
        follow(walk, &source);
        walk->followed = source.feeds;
        if (source.use == SS_USE_BITS)
            continue;
        /* It is judged where its user runs, so what decides that must be right too. */
        const SsReach *reach = ss_reach(walk->binding, source.user);
        SS_EACH (control, reach->controls)
            add_control(walk, control->value, control->user);
    }
    walk->found.is_cut_short = next < walk->found.lanes.length;
}

static void add_operand(Walk *walk, SsSourceLane operand)
{
    if (!operand.value)
        return;
    operand.use = SS_USE_SIGNED;
    operand.lane = new_lane(walk, operand.value->type);
    add(walk, operand);
}

SsSourceLanes ss_access_sources(SsBinding *binding, const SsIrAccess *access, const SsLanes *lanes,
                                gboolean follows_lanes)
{
    Walk walk = new_walk(binding, follows_lanes);
    const SsIrOp *op = access->op;
    const SsExpr *runs = ss_reach(binding, op)->condition;
    /* The fields of a view decide its mask as well as its addresses. */
    const SsExpr *matters = ss_type_is_view(access->pointer->type) ? runs : lanes->active;
    add_operand(&walk, (SsSourceLane){access->pointer, op, .context = matters, .is_address = TRUE});
    add_operand(&walk, (SsSourceLane){access->offsets, op, .context = matters, .is_address = TRUE});
    add_operand(&walk, (SsSourceLane){access->mask, op, .context = runs});
    SS_EACH (index, access->indices)
        add_operand(&walk, (SsSourceLane){*index, op, .context = runs});
    follow_all(&walk);
    return walk.found;
}

const SsExpr *ss_source_number(SsBinding *binding, const SsSourceLane *source)
{
    const SsExpr *number = ss_bind_value(binding, source->value);
    return source->lane && source->value->type->rank ? ss_reindex(number, source->lane) : number;
}

/* Facts keep a wrap that constants alone make certain. */
static const SsExpr *without_wraps(const SsExpr *offset)
{
    const SsExpr *sum = offset;
    SS_EACH (term, offset->terms) {
        const SsAtom *atom = ss_term_atom(term);
        if (atom && atom->kind == SS_ATOM_WRAP_SIGNED && atom->number == 32) {
            const SsExpr *dropped = ss_sub(without_wraps(atom->arguments.items[0]), atom->alone);
            sum = ss_add(sum, ss_times(dropped, term->coefficient));
        }
    }
    return sum;
}

const SsExpr *ss_source_if_doubtful(SsBinding *binding, const SsSourceLane *source)
{
    const SsType *type = source->value->type;
    if (source->use == SS_USE_BITS || type->kind != SS_TYPE_INTEGER || type->bits < 32)
        return NULL;
    const SsExpr *number = ss_source_number(binding, source);
    const SsAtom *atom = ss_as_atom(number);
    if (atom && atom->symbol && ss_range_contains(ss_range_of_bits(type->bits), atom->symbol->range) &&
        atom->symbol->kind == SS_SYMBOL_VALUE)
        return NULL;
    number = ss_op_is(source->user, SS_TT_ADDPTR) ? without_wraps(number) : number;
    SsRange range = ss_range(number);
    gboolean is_bounded = range.low > G_MININT64 && range.high < G_MAXINT64;
    return is_bounded && ss_range_contains(ss_range_of_bits(type->bits), range) ? NULL : number;
}
