#include "compare/comparison.h"

#include "compare/advance.h"
#include "compare/aspects.h"
#include "compare/departure.h"

/* Each number is 1 + the index of an access, or 0. */
static void add_pair(SsArena *arena, SsComparison *comparison, const SsMatch *match, guint first,
                     guint second)
{
    SsAccessPair *pair = SS_PUSH(arena, comparison->pairs);
    const guint numbers[] = {first, second};
    for (guint side = 0; side < 2; side++) {
        if (!numbers[side])
            continue;
        pair->accesses[side] = &comparison->sides[side]->trace->accesses.items[numbers[side] - 1];
        pair->ops[side] = match->indexes[side]->access_ops[numbers[side] - 1];
    }
    ss_compare_aspects(arena, match, pair);
    comparison->differing += pair->differs;
}

static SsComparison *pair_up(SsArena *arena, const SsMatch *match)
{
    SsComparison *comparison = SS_NEW(arena, SsComparison);
    *comparison = (SsComparison){.sides = {match->indexes[0]->side, match->indexes[1]->side}};
    guint their_count = comparison->sides[1]->trace->accesses.length;
    gboolean *is_paired = SS_NEW_ARRAY(arena, gboolean, 1 + their_count);
    for (guint i = 0; i < comparison->sides[0]->trace->accesses.length; i++) {
        add_pair(arena, comparison, match, 1 + i, match->partners[i]);
        is_paired[match->partners[i]] = TRUE;
    }
    for (guint number = 1; number <= their_count; number++)
        if (!is_paired[number])
            add_pair(arena, comparison, match, 0, number);
    return comparison;
}

static void list_renamings(SsArena *arena, SsComparison *comparison, const SsMatch *match)
{
    SS_EACH (argument, match->indexes[1]->arguments) {
        const char *name = ss_argument_name(*argument);
        const char *shared = g_hash_table_lookup(match->identities[1], name);
        if (g_hash_table_contains(match->identities[0], shared) && !g_str_equal(shared, name))
            SS_APPEND(arena, comparison->renamings, ((SsRenaming){{shared, name}}));
    }
}

static guint worse_side(const SsComparison *comparison)
{
    guint counts[SS_NEITHER_SIDE + 1] = {0};
    SS_EACH (pair, comparison->pairs)
        counts[pair->worse]++;
    return counts[0] == counts[1] ? SS_NEITHER_SIDE : counts[1] > counts[0];
}

/* A departure that costs the worse kernel a block access comes before any other. */
static int weight_of(const SsComparison *comparison, const SsAccessPair *pair)
{
    if (pair->worse == SS_NEITHER_SIDE)
        return 0;
    return pair->worse == comparison->worse ? 2 : 1;
}

static gboolean departs_sooner(const SsComparison *comparison, const SsAccessPair *pair,
                               const SsAccessPair *best)
{
    if (weight_of(comparison, pair) != weight_of(comparison, best))
        return weight_of(comparison, pair) > weight_of(comparison, best);
    guint side = pair->departure->side;
    return side == best->departure->side && pair->departure->ops[side] < best->departure->ops[side];
}

static void find_departures(SsArena *arena, SsComparison *comparison, const SsMatch *match)
{
    g_autoptr(GHashTable) earlier = g_hash_table_new(NULL, NULL);
    SS_EACH (pair, comparison->pairs) {
        if (!pair->differs || !pair->ops[0] || !pair->ops[1])
            continue;
        SsDeparture departure = ss_find_departure(match, pair, ss_pair_advanced_by(match, earlier, pair));
        pair->departure = ss_arena_copy(arena, &departure, sizeof departure);
        if (!comparison->first_departure || departs_sooner(comparison, pair, comparison->first_departure))
            comparison->first_departure = pair;
    }
}

SsComparison *ss_compare(SsArena *arena, const SsSide *first, const SsSide *second)
{
    const SsKernelIndex *indexes[] = {ss_kernel_index_new(arena, first), ss_kernel_index_new(arena, second)};
    SsMatch match = ss_match_by_name(arena, indexes[0], indexes[1]);
    SsComparison *comparison = pair_up(arena, &match);
    /* Names can mislead, as when two have been swapped. */
    SsMatch positional;
    if (comparison->differing && ss_match_by_position(arena, indexes[0], indexes[1], &positional)) {
        SsComparison *alternative = pair_up(arena, &positional);
        if (alternative->differing < comparison->differing) {
            comparison = alternative;
            match = positional;
        }
    }
    list_renamings(arena, comparison, &match);
    comparison->worse = worse_side(comparison);
    find_departures(arena, comparison, &match);
    return comparison;
}
