#include "trace/pairing.h"

struct SsPairing {
    const SsSnapshot *older, *newer;
    const SsOp **partners; /* for each op of `older` */
};

typedef enum { BY_COMPUTATION = 1 << 0, BY_SOURCE = 1 << 1, BY_VARIABLE = 1 << 2 } Likeness;

/* From the surest to the least. Ops that are equally alike are paired in the order of the text. */
static const Likeness rounds[] = {
    BY_COMPUTATION | BY_SOURCE | BY_VARIABLE,
    BY_COMPUTATION | BY_VARIABLE,
    BY_SOURCE | BY_VARIABLE,
    BY_COMPUTATION,
    BY_SOURCE,
    BY_VARIABLE,
};

static guint64 mix(guint64 hash, guint64 more)
{
    return (hash ^ more ^ hash >> 29) * G_GUINT64_CONSTANT(0x100000001b3);
}

static guint position_among(const SsIds *ids, guint id)
{
    guint position = 0;
    while (position < ids->length && ids->items[position] != id)
        position++;
    return position;
}

/* For each op, a hash of what it computes from what. Types are left out, since layouts change them all. */
static guint64 *hash_computations(SsArena *arena, const SsSnapshot *snapshot)
{
    guint64 *hashes = SS_NEW_ARRAY(arena, guint64, snapshot->ops.length);
    SS_EACH (op, snapshot->ops) {
        guint64 hash = mix(g_str_hash(op->place.name), op->detail ? g_str_hash(op->detail) : 0);
        SS_EACH (id, op->operands) {
            const SsValue *value = ss_snapshot_value(snapshot, *id);
            const SsOp *maker = value ? ss_snapshot_op(snapshot, value->op) : NULL;
            if (maker)
                hash = mix(mix(hash, hashes[maker - snapshot->ops.items] + value->is_argument),
                           position_among(value->is_argument ? &maker->arguments : &maker->results, *id));
        }
        hashes[op - snapshot->ops.items] = hash;
    }
    return hashes;
}

/* NULL if the op has nothing to be known by in this round. */
static char *key_of(SsArena *arena, const SsSnapshot *snapshot, const SsOp *op, guint64 computation,
                    Likeness likeness)
{
    const SsValue *result = op->results.length ? ss_snapshot_value(snapshot, op->results.items[0]) : NULL;
    const char *variable = likeness & BY_VARIABLE && result && result->label ? result->label : "";
    SsSource source = likeness & BY_SOURCE ? op->place.source : (SsSource){0};
    if (!(likeness & BY_COMPUTATION) && !source.line && !*variable && op->results.length)
        return NULL;
    return ss_arena_printf(arena, "%s %s %u:%u %" G_GUINT64_FORMAT, op->place.name, variable, source.line,
                           source.column, likeness & BY_COMPUTATION ? computation : 0);
}

SsPairing *ss_pairing_new(SsArena *arena, const SsSnapshot *older, const SsSnapshot *newer)
{
    SsPairing *pairing = SS_NEW(arena, SsPairing);
    *pairing = (SsPairing){older, newer, SS_NEW_ARRAY(arena, const SsOp *, older->ops.length)};
    g_autoptr(SsArena) scratch = ss_arena_new();
    const guint64 *old_hashes = hash_computations(scratch, older);
    const guint64 *new_hashes = hash_computations(scratch, newer);
    gboolean *is_taken = SS_NEW_ARRAY(scratch, gboolean, newer->ops.length);
    const SsOp **next_alike = SS_NEW_ARRAY(scratch, const SsOp *, newer->ops.length);
    for (gsize round = 0; round < G_N_ELEMENTS(rounds); round++) {
        GHashTable *first_alike = ss_arena_table(scratch, g_str_hash, g_str_equal);
        for (guint i = newer->ops.length; i-- > 0;) {
            char *key = is_taken[i]
                            ? NULL
                            : key_of(scratch, newer, &newer->ops.items[i], new_hashes[i], rounds[round]);
            if (!key)
                continue;
            next_alike[i] = g_hash_table_lookup(first_alike, key);
            g_hash_table_insert(first_alike, key, &newer->ops.items[i]);
        }
        for (guint i = 0; i < older->ops.length; i++) {
            char *key = pairing->partners[i]
                            ? NULL
                            : key_of(scratch, older, &older->ops.items[i], old_hashes[i], rounds[round]);
            const SsOp *partner = key ? g_hash_table_lookup(first_alike, key) : NULL;
            if (!partner)
                continue;
            pairing->partners[i] = partner;
            is_taken[partner - newer->ops.items] = TRUE;
            g_hash_table_insert(first_alike, key, (void *)next_alike[partner - newer->ops.items]);
        }
    }
    return pairing;
}

const SsOp *ss_pairing_op(const SsPairing *pairing, guint op)
{
    const SsOp *old = ss_snapshot_op(pairing->older, op);
    return old ? pairing->partners[old - pairing->older->ops.items] : NULL;
}

const SsValue *ss_pairing_value(const SsPairing *pairing, guint value)
{
    const SsValue *old = ss_snapshot_value(pairing->older, value);
    const SsOp *partner = old ? ss_pairing_op(pairing, old->op) : NULL;
    if (!partner)
        return NULL;
    const SsOp *maker = ss_snapshot_op(pairing->older, old->op);
    const SsIds *ids = old->is_argument ? &partner->arguments : &partner->results;
    guint position = position_among(old->is_argument ? &maker->arguments : &maker->results, value);
    return position < ids->length ? ss_snapshot_value(pairing->newer, ids->items[position]) : NULL;
}

/* What has no partner gets an id far above any that a run gives out. */
#define UNPAIRED (1U << 29)

static guint renumber_op(const SsPairing *pairing, guint op)
{
    const SsOp *partner = ss_pairing_op(pairing, op);
    if (partner)
        return partner->place.op;
    return op ? UNPAIRED + op : 0;
}

static guint renumber_value(const SsPairing *pairing, guint value)
{
    const SsValue *partner = ss_pairing_value(pairing, value);
    return partner ? partner->id : UNPAIRED + value;
}

static SsIds renumber_values(SsArena *arena, const SsPairing *pairing, const SsIds *values)
{
    SsIds renumbered = {0};
    SS_EACH (value, *values)
        SS_APPEND(arena, renumbered, renumber_value(pairing, *value));
    return renumbered;
}

static gboolean keeps_types(const SsPairing *pairing, const SsOp *op)
{
    SS_EACH (id, op->results) {
        const SsValue *partner = ss_pairing_value(pairing, *id);
        if (!partner || !g_str_equal(partner->type, ss_snapshot_value(pairing->older, *id)->type))
            return FALSE;
    }
    return TRUE;
}

SsSnapshot *ss_snapshot_renumber(SsSnapshot *older, const SsSnapshot *newer)
{
    g_autoptr(SsArena) scratch = ss_arena_new();
    const SsPairing *pairing = ss_pairing_new(scratch, older, newer);
    SsSnapshot *copy = ss_snapshot_new();
    ss_arena_adopt(copy->arena, ss_snapshot_ref(older), (GDestroyNotify)ss_snapshot_unref);
    copy->text = older->text;
    SS_EACH (old, older->ops) {
        const SsOp *partner = ss_pairing_op(pairing, old->place.op);
        SsOp op = *old;
        op.place.op = renumber_op(pairing, old->place.op);
        op.parent = renumber_op(pairing, old->parent);
        op.origin = partner ? partner->origin : 0;
        op.access = partner ? partner->access : 0;
        op.changed_step = partner && keeps_types(pairing, old) ? partner->changed_step : G_MAXUINT;
        op.operands = renumber_values(copy->arena, pairing, &old->operands);
        op.results = renumber_values(copy->arena, pairing, &old->results);
        op.arguments = renumber_values(copy->arena, pairing, &old->arguments);
        SS_APPEND(copy->arena, copy->ops, op);
    }
    SS_EACH (old, older->values) {
        SsValue value = *old;
        value.id = renumber_value(pairing, old->id);
        value.op = renumber_op(pairing, old->op);
        value.incoming = renumber_values(copy->arena, pairing, &old->incoming);
        SS_APPEND(copy->arena, copy->values, value);
    }
    ss_snapshot_index(copy);
    return copy;
}
