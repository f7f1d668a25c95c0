/* A value of one kernel has a twin if the other computes the same on its way to the access. A value with no
 * twin is a stranger. The search goes back from the access and stops at twins, so a detour that ends in the
 * same value is no departure. */
#include "compare/departure.h"

#include "compare/aspects.h"
#include "model/catalogue.h"

/* Keeps a long unrolled chain from costing its length for each of its accesses. */
enum { MAX_VALUES_WALKED = 1024 };

typedef struct {
    SsArena *arena;
    const SsMatch *match;
    const SsAccessPair *pair;
    guint side;
    GHashTable *twins; /* a key -> the other kernel's first value with it */
} Search;

static const SsSnapshot *snapshot_of(const Search *search, guint side)
{
    return search->match->indexes[side]->snapshot;
}

static SsFingerprint key_of(const Search *search, guint side, const SsValue *value)
{
    SsFingerprint key = ss_meaning_of_value(search->match->meanings[side], value);
    SS_EACH (axis, value->fact.axes)
        if (!ss_formula_is_number(axis->stride, 0))
            key = ss_fingerprint_mix(key, axis->size);
    return key;
}

static const SsValue *twin_of(const Search *search, const SsValue *value)
{
    return g_hash_table_lookup(search->twins, &(SsFingerprint){key_of(search, search->side, value)});
}

static SsValueList values_of(const Search *search, guint side, const SsIds *ids)
{
    SsValueList values = {0};
    SS_EACH (id, *ids)
        if (ss_snapshot_value(snapshot_of(search, side), *id))
            SS_APPEND(search->arena, values, ss_snapshot_value(snapshot_of(search, side), *id));
    return values;
}

static SsValueList inputs_of(const Search *search, guint side, const SsValue *value)
{
    if (value->incoming.length || value->is_argument)
        return values_of(search, side, &value->incoming);
    return values_of(search, side, &ss_snapshot_op(snapshot_of(search, side), value->op)->operands);
}

/* Its address and mask, without what it stores or reads where it is masked off. */
static SsValueList addressing_of(const Search *search, guint side)
{
    SsValueList operands = values_of(search, side, &search->pair->ops[side]->operands);
    SsValueList addressing = {0};
    gboolean takes_offsets = search->pair->accesses[side]->form == SS_FORM_DESCRIPTOR;
    SS_EACH (operand, operands) {
        const SsFact *fact = &(*operand)->fact;
        if (operand == operands.items || fact->kind == SS_FACT_MASK ||
            (takes_offsets && fact->kind == SS_FACT_INTEGER && !fact->axes.length))
            SS_APPEND(search->arena, addressing, *operand);
    }
    return addressing;
}

static int compare_addresses(const void *first, const void *second)
{
    const SsValue *a = *(const SsValue *const *)first;
    const SsValue *b = *(const SsValue *const *)second;
    return (a > b) - (a < b);
}

/* `starts` and what they are made from, in the order of the text. */
static SsValueList walk_back(const Search *search, guint side, SsValueList starts, gboolean stops_at_twins)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    SsValueList found = {0};
    for (guint next = 0; found.length < MAX_VALUES_WALKED; next++) {
        SS_EACH (value, starts)
            if (!(stops_at_twins && twin_of(search, *value)) && g_hash_table_add(seen, (void *)*value))
                SS_APPEND(search->arena, found, *value);
        if (next == found.length)
            break;
        starts = inputs_of(search, side, found.items[next]);
    }
    if (found.length)
        qsort((void *)found.items, found.length, sizeof(void *), compare_addresses);
    return found;
}

static void collect_twins(Search *search)
{
    guint other = !search->side;
    SsValueList values = walk_back(search, other, addressing_of(search, other), FALSE);
    SS_EACH (value, values) {
        SsFingerprint key = key_of(search, other, *value);
        if (!g_hash_table_contains(search->twins, &key))
            g_hash_table_insert(search->twins, ss_arena_copy(search->arena, &key, sizeof key),
                                (void *)*value);
    }
}

/* How little it says when an op of shared values has no twin: sums and products can be regrouped. */
typedef enum { TELLING, PRODUCT, SUM, EXCUSE_COUNT } Excuse;

static Excuse excuse_of(const SsOp *op)
{
    if (ss_op_kind_role(op->kind) == SS_ROLE_SUMS)
        return SUM;
    return op->kind == SS_ARITH_MULI ? PRODUCT : TELLING;
}

/* Constants, arguments, joins and changes of shape are blamed through the op that uses them. */
static gboolean computes(const SsValue *value, const SsOp *op)
{
    if (value->is_argument)
        return op->kind == SS_SCF_FOR && !value->incoming.length;
    return !value->incoming.length && !ss_op_passes_on(op) && op->kind != SS_ARITH_CONSTANT;
}

/* The first value without a twin. One that may only regroup shared terms is the last resort. */
static const SsValue *first_stranger(const Search *search, SsValueList starts)
{
    SsValueList strangers = walk_back(search, search->side, starts, TRUE);
    g_autoptr(GHashTable) familiar = g_hash_table_new(NULL, NULL);
    const SsValue *firsts[EXCUSE_COUNT] = {NULL};
    SS_EACH (each, strangers) {
        const SsValue *value = *each;
        const SsOp *op = ss_snapshot_op(snapshot_of(search, search->side), value->op);
        SsValueList inputs = inputs_of(search, search->side, value);
        gboolean has_shared_inputs = inputs.length > 0;
        SS_EACH (input, inputs)
            has_shared_inputs &=
                value->incoming.length || twin_of(search, *input) || g_hash_table_contains(familiar, *input);
        Excuse excuse = has_shared_inputs ? excuse_of(op) : TELLING;
        if (computes(value, op) && !firsts[excuse])
            firsts[excuse] = value;
        if (has_shared_inputs)
            g_hash_table_add(familiar, (void *)value);
    }
    Excuse least = TELLING;
    while (least < SUM && !firsts[least])
        least++;
    return firsts[least];
}

static gboolean has_remark(const SsAccess *access, SsRemarkCode code)
{
    SS_EACH (remark, access->remarks)
        if (remark->code == code)
            return TRUE;
    return FALSE;
}

/* The earliest obstacle that only the worse access meets. */
static const SsRemark *new_obstacle(const Search *search)
{
    const SsAccess *access = search->pair->accesses[search->side];
    const SsRemark *first = NULL;
    SS_EACH (remark, access->remarks) {
        if (remark->kind == SS_REMARK_PASSED ||
            has_remark(search->pair->accesses[!search->side], remark->code) ||
            (remark->kind != SS_REMARK_MISSED && access->raise != SS_GUARDED) ||
            !ss_snapshot_op(snapshot_of(search, search->side), remark->cause.op))
            continue;
        if (!first || remark->cause.line < first->cause.line)
            first = remark;
    }
    return first;
}

/* One whose twin is known to be a multiple of more; with `name`, only that one. */
static const SsValue *weaker_argument(const Search *search, const char *name)
{
    SsValueList values = walk_back(search, search->side, addressing_of(search, search->side), FALSE);
    SS_EACH (each, values) {
        const SsValue *value = *each;
        const SsValue *twin = twin_of(search, value);
        if (twin && ss_kernel_index_is_argument(search->match->indexes[search->side], value) &&
            ss_kernel_index_is_argument(search->match->indexes[!search->side], twin) &&
            (!name || g_str_equal(name, ss_argument_name(value))) && value->fact.runs.divisibility.length &&
            twin->fact.runs.divisibility.length &&
            value->fact.runs.divisibility.items[0] < twin->fact.runs.divisibility.items[0])
            return value;
    }
    return NULL;
}

static gboolean is_uniform(const SsValue *value)
{
    SS_EACH (axis, value->fact.axes)
        if (!ss_formula_is_number(axis->stride, 0))
            return FALSE;
    return TRUE;
}

/* A broken hardware rule names the op that brings a scalar into the address, and that may have strayed
 * before. Any other obstacle is the op itself. */
static const SsValue *stranger_behind(const Search *search, const SsRemark *remark)
{
    const SsOp *cause = ss_snapshot_op(snapshot_of(search, search->side), remark->cause.op);
    SsValueList operands = values_of(search, search->side, &cause->operands);
    gboolean breaks_rule = ss_condition_with_code(search->pair->accesses[search->side], remark->code) != NULL;
    SsValueList scalars = {0};
    SS_EACH (operand, operands)
        if (breaks_rule && is_uniform(*operand))
            SS_APPEND(search->arena, scalars, *operand);
    const SsValue *stranger = first_stranger(search, scalars);
    if (stranger || !cause->results.length)
        return stranger;
    return ss_snapshot_value(snapshot_of(search, search->side), cause->results.items[0]);
}

/* Of the twins that a value is made from, the one that varies over the tile says most. */
static const SsValue *last_agreement(const Search *search, const SsValue *value)
{
    SsValueList inputs = inputs_of(search, search->side, value);
    const SsValue *agreed = NULL;
    SS_EACH (input, inputs) {
        const SsValue *twin = twin_of(search, *input);
        if (twin && !twin->fact.constant && (!twin->is_argument || twin->incoming.length) &&
            (!agreed || !is_uniform(twin)))
            agreed = twin;
    }
    return agreed;
}

static SsDeparture depart_at(const Search *search, SsDepartureKind kind, const SsValue *value,
                             const SsRemark *remark)
{
    guint side = search->side;
    SsDeparture departure = {
        side, SS_DEPARTS_AT_ACCESS, {search->pair->ops[0], search->pair->ops[1]}, .remark = remark};
    if (!value)
        return departure;
    departure.kind = kind;
    departure.values[side] = value;
    departure.values[!side] = twin_of(search, value) ? twin_of(search, value) : last_agreement(search, value);
    for (guint each = 0; each < 2; each++)
        if (departure.values[each])
            departure.ops[each] = ss_snapshot_op(snapshot_of(search, each), departure.values[each]->op);
    return departure;
}

/* Whether a pair that meets `remark` departs as an earlier one does. Either may be NULL. */
static gboolean departs_like(const SsAccessPair *pair, const SsRemark *remark, const SsAccessPair *earlier)
{
    if (!earlier || earlier->worse != pair->worse || earlier->departure->kind == SS_DEPARTS_AT_ACCESS)
        return FALSE;
    const SsRemark *theirs = earlier->departure->remark;
    if (!remark || !theirs)
        return remark == theirs;
    return remark->code == theirs->code && remark->cause.op == theirs->cause.op;
}

static SsDeparture inherit(const SsAccessPair *pair, const SsRemark *remark, SsDeparture departure)
{
    departure.remark = remark;
    for (guint side = 0; side < 2; side++)
        if (!departure.values[side])
            departure.ops[side] = pair->ops[side];
    return departure;
}

SsDeparture ss_find_departure(const SsMatch *match, const SsAccessPair *pair, const SsAccessPair *advanced)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Search search = {arena, match, pair, pair->worse != 0,
                     ss_arena_table(arena, g_int64_hash, g_int64_equal)};
    const SsRemark *remark = pair->worse == SS_NEITHER_SIDE ? NULL : new_obstacle(&search);
    if (departs_like(pair, remark, advanced))
        return inherit(pair, remark, *advanced->departure);
    collect_twins(&search);
    const char *hinted = remark ? ss_remark_argument(remark, "argument") : NULL;
    const SsValue *argument = hinted ? weaker_argument(&search, hinted) : NULL;
    if (argument)
        return depart_at(&search, SS_DEPARTS_AT_ARGUMENT, argument, remark);
    const SsValue *stranger = NULL;
    if (remark && remark->cause.op != pair->ops[search.side]->place.op)
        stranger = stranger_behind(&search, remark);
    /* Pointers and views are built by different ops from the start. */
    else if (pair->accesses[0]->form == pair->accesses[1]->form)
        stranger = first_stranger(&search, addressing_of(&search, search.side));
    argument = !stranger || twin_of(&search, stranger) ? weaker_argument(&search, NULL) : NULL;
    if (argument && pair->worse != SS_NEITHER_SIDE)
        return depart_at(&search, SS_DEPARTS_AT_ARGUMENT, argument, remark);
    return depart_at(&search, SS_DEPARTS_AT_OP, stranger, remark);
}
