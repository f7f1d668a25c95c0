#include "compare/match.h"

/* The evidence that two arguments, one of each kernel, are the same. */
typedef struct {
    const SsValue *arguments[2];
    guint weight;
} Vote;

typedef struct {
    SsArena *arena;
    SsMatch *match;
    GHashTable *votes_by_names;
    GPtrArray *votes;
} Ballot;

static SsMatch start_match(SsArena *arena, const SsKernelIndex *first, const SsKernelIndex *second)
{
    return (SsMatch){.indexes = {first, second},
                     .identities = {ss_arena_table(arena, g_str_hash, g_str_equal),
                                    ss_arena_table(arena, g_str_hash, g_str_equal)}};
}

static gboolean is_paired(const SsMatch *match, guint side, const SsValue *argument)
{
    return g_hash_table_contains(match->identities[side], ss_argument_name(argument));
}

static void pair(SsMatch *match, const SsValue *first, const SsValue *second)
{
    char *name = (char *)ss_argument_name(first);
    if (is_paired(match, 0, first) || is_paired(match, 1, second))
        return;
    g_hash_table_insert(match->identities[0], name, name);
    g_hash_table_insert(match->identities[1], (char *)ss_argument_name(second), name);
}

/* `arg3` and `%3` say only where an argument stands. */
static gboolean has_own_name(const SsValue *argument)
{
    return !g_regex_match_simple("^(arg|%)[0-9]+$", ss_argument_name(argument), 0, 0);
}

static void pair_namesakes(SsMatch *match)
{
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    SS_EACH (argument, match->indexes[0]->arguments)
        if (has_own_name(*argument))
            g_hash_table_insert(named, (char *)ss_argument_name(*argument), (void *)*argument);
    SS_EACH (argument, match->indexes[1]->arguments) {
        const SsValue *namesake = g_hash_table_lookup(named, ss_argument_name(*argument));
        if (namesake)
            pair(match, namesake, *argument);
    }
}

/* The arguments without a partner that an expression at `op` names. Of a view, only the base counts. */
static SsValueList unpaired_in(const Ballot *ballot, guint side, const SsOp *op, const SsFormula *formula)
{
    const SsKernelIndex *index = ballot->match->indexes[side];
    SsValueList unpaired = {0};
    if (formula && formula->kind == SS_FORMULA_VIEW)
        formula++;
    for (guint i = 0; op && formula && i < formula->size; i++) {
        gboolean names_field = i >= 2 && formula[i - 2].kind == SS_FORMULA_FIELD;
        if (formula[i].kind != SS_FORMULA_NAME || names_field)
            continue;
        const SsValue *value = ss_kernel_index_look_up(index, op, formula[i].name);
        if (value && ss_kernel_index_is_argument(index, value) && !is_paired(ballot->match, side, value))
            SS_APPEND(ballot->arena, unpaired, value);
    }
    return unpaired;
}

static void add_vote(Ballot *ballot, const SsValue *first, const SsValue *second, guint weight)
{
    if (first->fact.kind != second->fact.kind)
        return;
    char *names = ss_arena_printf(ballot->arena, "%s\n%s", ss_argument_name(first), ss_argument_name(second));
    Vote *vote = g_hash_table_lookup(ballot->votes_by_names, names);
    if (!vote) {
        vote = ss_arena_copy(ballot->arena, &(Vote){{first, second}, 0}, sizeof(Vote));
        g_hash_table_insert(ballot->votes_by_names, names, vote);
        g_ptr_array_add(ballot->votes, vote);
    }
    vote->weight += weight;
}

/* Two expressions that play one part vote for pairing their arguments, the more so the fewer these are. */
static void vote_on(Ballot *ballot, const SsOp *const ops[2], const SsFormula *first, const SsFormula *second)
{
    enum { FULL_WEIGHT = 12 };
    SsValueList ours = unpaired_in(ballot, 0, ops[0], first);
    SsValueList theirs = unpaired_in(ballot, 1, ops[1], second);
    guint most = MAX(ours.length, theirs.length);
    for (guint i = 0; i < MIN(ours.length, theirs.length); i++)
        add_vote(ballot, ours.items[i], theirs.items[i], MAX(FULL_WEIGHT / most, 1));
}

/* Where the loop that `op` is directly in ends, or NULL. */
static const SsFormula *loop_end(const SsSnapshot *snapshot, const SsOp *op)
{
    const SsOp *loop = op ? ss_snapshot_op(snapshot, op->parent) : NULL;
    if (!loop || loop->kind != SS_SCF_FOR)
        return NULL;
    return ss_snapshot_value(snapshot, loop->operands.items[1])->fact.expression;
}

static void vote_on_accesses(Ballot *ballot, guint first, guint second)
{
    const SsKernelIndex *const *indexes = ballot->match->indexes;
    const SsAccess *ours = &indexes[0]->side->trace->accesses.items[first];
    const SsAccess *theirs = &indexes[1]->side->trace->accesses.items[second];
    const SsOp *ops[] = {indexes[0]->access_ops[first], indexes[1]->access_ops[second]};
    vote_on(ballot, ops, ours->base, theirs->base);
    vote_on(ballot, ops, ours->active_if, theirs->active_if);
    vote_on(ballot, ops, loop_end(indexes[0]->snapshot, ops[0]), loop_end(indexes[1]->snapshot, ops[1]));
    if (ours->form == theirs->form)
        vote_on(ballot, ops, ours->address, theirs->address);
    if (ours->mask == SS_MASK_OTHER && theirs->mask == SS_MASK_OTHER)
        vote_on(ballot, ops, ours->predicate, theirs->predicate);
    for (guint i = 0; ours->axes.length == theirs->axes.length && i < ours->axes.length; i++) {
        const SsAxis *a = &ours->axes.items[i];
        const SsAxis *b = &theirs->axes.items[i];
        vote_on(ballot, ops, a->stride, b->stride);
        vote_on(ballot, ops, a->lower_bound, b->lower_bound);
        vote_on(ballot, ops, a->bound, b->bound);
    }
}

static int compare_votes(const void *first, const void *second)
{
    guint a = (*(const Vote *const *)first)->weight;
    guint b = (*(const Vote *const *)second)->weight;
    return (a < b) - (a > b);
}

static void pair_by_part(SsArena *arena, SsMatch *match)
{
    ss_match_accesses(arena, match);
    g_autoptr(GPtrArray) votes = g_ptr_array_new();
    Ballot ballot = {arena, match, ss_arena_table(arena, g_str_hash, g_str_equal), votes};
    for (guint i = 0; i < match->indexes[0]->side->trace->accesses.length; i++)
        if (match->partners[i])
            vote_on_accesses(&ballot, i, match->partners[i] - 1);
    g_ptr_array_sort(votes, compare_votes);
    for (guint i = 0; i < votes->len; i++) {
        const Vote *vote = votes->pdata[i];
        pair(match, vote->arguments[0], vote->arguments[1]);
    }
}

static SsValueList unpaired_of(SsArena *arena, const SsMatch *match, guint side)
{
    SsValueList unpaired = {0};
    SS_EACH (argument, match->indexes[side]->arguments)
        if (!is_paired(match, side, *argument))
            SS_APPEND(arena, unpaired, *argument);
    return unpaired;
}

static gboolean pair_the_rest_in_order(SsArena *arena, SsMatch *match)
{
    SsValueList ours = unpaired_of(arena, match, 0);
    SsValueList theirs = unpaired_of(arena, match, 1);
    gboolean fits = ours.length == theirs.length;
    for (guint i = 0; fits && i < ours.length; i++)
        fits = g_str_equal(ours.items[i]->type, theirs.items[i]->type);
    for (guint i = 0; fits && i < ours.length; i++)
        pair(match, ours.items[i], theirs.items[i]);
    return fits;
}

SsMatch ss_match_by_name(SsArena *arena, const SsKernelIndex *first, const SsKernelIndex *second)
{
    SsMatch match = start_match(arena, first, second);
    pair_namesakes(&match);
    if (unpaired_of(arena, &match, 0).length && unpaired_of(arena, &match, 1).length)
        pair_by_part(arena, &match);
    pair_the_rest_in_order(arena, &match);
    for (guint side = 0; side < 2; side++) {
        /* Each gets a name that no argument of the other kernel can have. */
        SsValueList alone = unpaired_of(arena, &match, side);
        SS_EACH (argument, alone)
            g_hash_table_insert(match.identities[side], (char *)ss_argument_name(*argument),
                                ss_arena_printf(arena, "\n%u%s", side, ss_argument_name(*argument)));
    }
    ss_match_accesses(arena, &match);
    return match;
}

gboolean ss_match_by_position(SsArena *arena, const SsKernelIndex *first, const SsKernelIndex *second,
                              SsMatch *match)
{
    *match = start_match(arena, first, second);
    if (!pair_the_rest_in_order(arena, match))
        return FALSE;
    ss_match_accesses(arena, match);
    return TRUE;
}
