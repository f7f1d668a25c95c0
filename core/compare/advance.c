#include "compare/advance.h"

enum { MOST_ADVANCES = 8 };

static const SsValue *operand_of(const SsMatch *match, guint side, const SsOp *op, guint position)
{
    if (position >= op->operands.length)
        return NULL;
    return ss_snapshot_value(match->indexes[side]->snapshot, op->operands.items[position]);
}

/* Either may be NULL. */
static gboolean mean_the_same(const SsMatch *match, const SsValue *first, const SsValue *second)
{
    if (!first || !second)
        return first == second;
    return ss_meaning_of_value(match->meanings[0], first) == ss_meaning_of_value(match->meanings[1], second);
}

static const SsValue *mask_of(const SsMatch *match, const SsAccessPair *pair, guint side)
{
    for (guint i = 1; i < pair->ops[side]->operands.length; i++) {
        const SsValue *operand = operand_of(match, side, pair->ops[side], i);
        if (operand && operand->fact.kind == SS_FACT_MASK)
            return operand;
    }
    return NULL;
}

static gboolean masks_agree(const SsMatch *match, const SsAccessPair *pair)
{
    return mean_the_same(match, mask_of(match, pair, 0), mask_of(match, pair, 1));
}

/* Otherwise a mask may be where one of the two pairs departs, and not the other. */
static gboolean masks_add_nothing(const SsMatch *match, const SsAccessPair *pair, const SsAccessPair *earlier)
{
    gboolean are_kept = mask_of(match, pair, 0) == mask_of(match, earlier, 0) &&
                        mask_of(match, pair, 1) == mask_of(match, earlier, 1);
    return are_kept || (masks_agree(match, pair) && masks_agree(match, earlier));
}

/* Takes both addresses back over one advance, if it is the same in both. */
static gboolean step_back(const SsMatch *match, const SsValue *addresses[2])
{
    const SsValue *steps[2];
    for (guint side = 0; side < 2; side++) {
        const SsOp *op = ss_snapshot_op(match->indexes[side]->snapshot, addresses[side]->op);
        if (op->kind != SS_TT_ADDPTR)
            return FALSE;
        addresses[side] = operand_of(match, side, op, 0);
        steps[side] = operand_of(match, side, op, 1);
    }
    return addresses[0] && addresses[1] && mean_the_same(match, steps[0], steps[1]);
}

/* Loads and stores meet different obstacles, so each follows its own kind. */
static void *key_of(const SsAccessPair *pair, const SsValue *address)
{
    return GUINT_TO_POINTER(2 * address->id + (pair->accesses[0]->direction == SS_LOAD));
}

const SsAccessPair *ss_pair_advanced_by(const SsMatch *match, GHashTable *earlier, const SsAccessPair *pair)
{
    const SsValue *addresses[] = {operand_of(match, 0, pair->ops[0], 0),
                                  operand_of(match, 1, pair->ops[1], 0)};
    gboolean has_pointers =
        pair->accesses[0]->form == SS_FORM_POINTERS && pair->accesses[1]->form == SS_FORM_POINTERS;
    if (!has_pointers || !addresses[0] || !addresses[1])
        return NULL;
    void *own_key = key_of(pair, addresses[0]);
    const SsAccessPair *found = g_hash_table_lookup(earlier, own_key);
    for (guint i = 0; !found && i < MOST_ADVANCES && step_back(match, addresses); i++)
        found = g_hash_table_lookup(earlier, key_of(pair, addresses[0]));
    g_hash_table_insert(earlier, own_key, (void *)pair);
    gboolean is_advanced = found && operand_of(match, 1, found->ops[1], 0) == addresses[1];
    return is_advanced && masks_add_nothing(match, pair, found) ? found : NULL;
}
