#include "compare/match.h"

typedef enum { PLACE, BASE, TILE, USE, DEPTH, KERNEL, POSITION, VARIABLE, RANK, TRAIT_COUNT } Trait;

#define BY(trait) (1U << (trait))

/* From the surest to the least. Accesses that are equally alike are paired in the order of the text. */
static const guint rounds[] = {
    BY(PLACE) | BY(TILE) | BY(USE) | BY(KERNEL) | BY(POSITION),
    BY(PLACE) | BY(TILE) | BY(USE) | BY(POSITION),
    BY(PLACE) | BY(TILE) | BY(USE),
    BY(PLACE) | BY(TILE) | BY(BASE),
    BY(BASE) | BY(TILE) | BY(USE),
    BY(BASE) | BY(TILE) | BY(DEPTH),
    BY(BASE) | BY(VARIABLE) | BY(RANK),
    BY(BASE) | BY(USE),
    BY(BASE) | BY(TILE),
    BY(BASE),
    BY(TILE) | BY(USE) | BY(POSITION),
    BY(TILE) | BY(USE),
    BY(VARIABLE) | BY(RANK),
    BY(USE) | BY(RANK),
    BY(TILE),
};

/* A trait of 0 is unknown, and keeps the access out of the rounds that ask for it. */
typedef struct {
    SsFingerprint traits[TRAIT_COUNT];
    SsDirection direction;
    gboolean is_taken;
    SsFingerprint key; /* in this round */
    guint next_alike;  /* 1 + an index, or 0 */
} Candidate;

enum { MAX_OPS_PASSED = 16 };

/* The first op that computes with what is loaded, and for which operand; or the last before a store. */
static SsFingerprint use_of(const SsKernelIndex *index, const SsOp *op)
{
    const SsSnapshot *snapshot = index->snapshot;
    if (!op->results.length) {
        const SsValue *stored =
            op->operands.length > 1 ? ss_snapshot_value(snapshot, op->operands.items[1]) : NULL;
        const SsOp *maker = stored ? ss_snapshot_op(snapshot, stored->op) : NULL;
        for (guint i = 0; maker && ss_op_passes_on(maker) && maker->operands.length && i < MAX_OPS_PASSED;
             i++)
            maker = ss_snapshot_op(snapshot, ss_snapshot_value(snapshot, maker->operands.items[0])->op);
        return ss_fingerprint_text(maker ? maker->place.name : NULL);
    }
    guint value = 0;
    guint passed = 0;
    do {
        value = op->results.items[0];
        op = index->first_users[ss_snapshot_value(snapshot, value) - snapshot->values.items];
    } while (op && op->results.length && ss_op_passes_on(op) && ++passed < MAX_OPS_PASSED);
    return op ? ss_fingerprint_mix(ss_fingerprint_text(op->place.name), op->operands.items[0] == value) : 1;
}

/* NULL unless the address starts with a plain name. */
static const char *pointer_name(const SsFormula *address)
{
    while (address && (address->kind == SS_FORMULA_SUM || address->kind == SS_FORMULA_VIEW))
        address++;
    return address && address->kind == SS_FORMULA_NAME ? address->name : NULL;
}

static void describe_base(const SsMatch *match, guint side, const SsAccess *access, const SsOp *op,
                          Candidate *candidate)
{
    const SsKernelIndex *index = match->indexes[side];
    const char *name = pointer_name(access->base ? access->base : access->address);
    const SsValue *pointer = name && op ? ss_kernel_index_look_up(index, op, name) : NULL;
    candidate->traits[POSITION] = 1;
    if (pointer && ss_kernel_index_is_argument(index, pointer)) {
        const SsOp *function = ss_snapshot_op(index->snapshot, pointer->op);
        candidate->traits[POSITION] =
            2 + (pointer - ss_snapshot_value(index->snapshot, function->arguments.items[0]));
        if (!g_hash_table_contains(match->identities[side], name))
            return;
    }
    if (pointer)
        candidate->traits[BASE] = ss_meaning_of_value(match->meanings[side], pointer);
}

static Candidate describe(const SsMatch *match, guint side, guint number)
{
    const SsKernelIndex *index = match->indexes[side];
    SsMeaning *meaning = match->meanings[side];
    const SsAccess *access = &index->side->trace->accesses.items[number];
    const SsOp *op = index->access_ops[number];
    Candidate candidate = {.direction = access->direction};
    SsFingerprint *traits = candidate.traits;
    traits[PLACE] = ss_meaning_of(meaning, op, access->base);
    traits[TILE] = ss_fingerprint_text(access->element);
    SS_EACH (axis, access->axes) {
        const SsFormula *parts[] = {axis->stride, axis->offset, axis->bound};
        for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
            traits[PLACE] = ss_fingerprint_mix(traits[PLACE], ss_meaning_of(meaning, op, parts[i]));
        traits[TILE] = ss_fingerprint_mix(traits[TILE], axis->size);
    }
    traits[USE] = ss_fingerprint_mix(access->loop_depth, op ? use_of(index, op) : 0);
    traits[DEPTH] = 1 + access->loop_depth;
    traits[KERNEL] = ss_fingerprint_text(access->function);
    traits[VARIABLE] = access->name ? ss_fingerprint_text(access->name) : 0;
    traits[RANK] = 1 + access->axes.length;
    describe_base(match, side, access, op, &candidate);
    return candidate;
}

static gboolean enters_round(Candidate *candidate, guint round)
{
    candidate->key = candidate->direction;
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        if (!(round & BY(trait)))
            continue;
        if (!candidate->traits[trait])
            return FALSE;
        candidate->key = ss_fingerprint_mix(candidate->key, candidate->traits[trait]);
    }
    return !candidate->is_taken;
}

void ss_match_accesses(SsArena *arena, SsMatch *match)
{
    Candidate *candidates[2];
    guint counts[2];
    for (guint side = 0; side < 2; side++) {
        match->meanings[side] = ss_meaning_new(arena, match->indexes[side], match->identities[side]);
        counts[side] = match->indexes[side]->side->trace->accesses.length;
        candidates[side] = SS_NEW_ARRAY(arena, Candidate, counts[side]);
        for (guint i = 0; i < counts[side]; i++)
            candidates[side][i] = describe(match, side, i);
    }
    match->partners = SS_NEW_ARRAY(arena, guint, counts[0]);
    for (gsize round = 0; round < G_N_ELEMENTS(rounds); round++) {
        g_autoptr(GHashTable) first_alike = g_hash_table_new(g_int64_hash, g_int64_equal);
        for (guint i = counts[1]; i-- > 0;) {
            Candidate *theirs = &candidates[1][i];
            if (!enters_round(theirs, rounds[round]))
                continue;
            theirs->next_alike = GPOINTER_TO_UINT(g_hash_table_lookup(first_alike, &theirs->key));
            g_hash_table_insert(first_alike, &theirs->key, GUINT_TO_POINTER(i + 1));
        }
        for (guint i = 0; i < counts[0]; i++) {
            Candidate *ours = &candidates[0][i];
            guint partner = enters_round(ours, rounds[round])
                                ? GPOINTER_TO_UINT(g_hash_table_lookup(first_alike, &ours->key))
                                : 0;
            if (!partner)
                continue;
            Candidate *theirs = &candidates[1][partner - 1];
            match->partners[i] = partner;
            ours->is_taken = theirs->is_taken = TRUE;
            g_hash_table_insert(first_alike, &ours->key, GUINT_TO_POINTER(theirs->next_alike));
        }
    }
}
