#include "compare/meaning.h"

/* What flows into a join is taken from the sweep before, which ends the circle that a loop makes. */
enum { SWEEPS = 3 };

typedef enum { UNSEEN, STARTED, KNOWN } Progress;

typedef struct {
    SsFingerprint print;
    SsFingerprint earlier;
    Progress progress;
} Entry;

struct SsMeaning {
    const SsKernelIndex *index;
    GHashTable *identities;
    Entry *entries;        /* for each value */
    SsFingerprint *bodies; /* for each op, of the names of the ops in it */
};

typedef struct {
    SsMeaning *meaning;
    const SsOp *op;
} Site;

static Entry *entry_of(const SsMeaning *meaning, const SsValue *value)
{
    return &meaning->entries[value - meaning->index->snapshot->values.items];
}

static SsFingerprint operand_of(SsMeaning *meaning, const SsOp *op, guint position)
{
    const SsValue *value = position < op->operands.length
                               ? ss_snapshot_value(meaning->index->snapshot, op->operands.items[position])
                               : NULL;
    return value ? ss_meaning_of_value(meaning, value) : 0;
}

static SsFingerprint iteration_of(const SsMeaning *meaning, const SsOp *loop)
{
    return ss_fingerprint_mix(ss_fingerprint_text("iteration"),
                              meaning->index->loop_depths[loop - meaning->index->snapshot->ops.items]);
}

static SsFingerprint range_of(SsMeaning *meaning, const SsOp *loop)
{
    return ss_fingerprint_mix(operand_of(meaning, loop, 1) - operand_of(meaning, loop, 0),
                              operand_of(meaning, loop, 2));
}

static SsFingerprint join_of(SsMeaning *meaning, const SsValue *value, const SsOp *op)
{
    SsFingerprint print = value->is_argument;
    if (op->kind == SS_SCF_IF)
        print = operand_of(meaning, op, 0);
    else if (op->kind == SS_SCF_FOR && !value->is_argument)
        print = range_of(meaning, op);
    SS_EACH (id, value->incoming) {
        const SsValue *incoming = ss_snapshot_value(meaning->index->snapshot, *id);
        print = ss_fingerprint_mix(print, incoming ? entry_of(meaning, incoming)->earlier : 0);
    }
    return print;
}

/* For a value whose fact is just its own name, or that has none. */
static SsFingerprint origin_of(SsMeaning *meaning, const SsValue *value)
{
    const SsSnapshot *snapshot = meaning->index->snapshot;
    const SsOp *op = ss_snapshot_op(snapshot, value->op);
    if (ss_kernel_index_is_argument(meaning->index, value))
        return ss_fingerprint_mix(
            1, ss_fingerprint_text(g_hash_table_lookup(meaning->identities, ss_argument_name(value))));
    if (value->is_argument && op->kind == SS_SCF_FOR && value->id == op->arguments.items[0])
        return operand_of(meaning, op, 0) + operand_of(meaning, op, 2) * iteration_of(meaning, op);
    if (value->incoming.length)
        return join_of(meaning, value, op);
    SsFingerprint print =
        ss_fingerprint_mix(ss_fingerprint_text(op->place.name) + meaning->bodies[op - snapshot->ops.items],
                           ss_fingerprint_text(op->detail));
    for (guint i = 0; i < op->operands.length; i++)
        print = ss_fingerprint_mix(print, operand_of(meaning, op, i));
    const SsIds *siblings = value->is_argument ? &op->arguments : &op->results;
    return ss_fingerprint_mix(print, value - ss_snapshot_value(snapshot, siblings->items[0]));
}

static SsFingerprint look_up(void *data, const char *name, SsNameUse use)
{
    const Site *site = data;
    SsMeaning *meaning = site->meaning;
    const SsValue *value = site->op ? ss_kernel_index_look_up(meaning->index, site->op, name) : NULL;
    const SsOp *op = value ? ss_snapshot_op(meaning->index->snapshot, value->op) : NULL;
    /* A `while` loop is named by its line, which is no part of the meaning. */
    if (use == SS_NAME_ITERATION)
        return op ? iteration_of(meaning, op) : ss_fingerprint_text("while");
    if (use == SS_NAME_ITERATIONS)
        return op ? range_of(meaning, op) : ss_fingerprint_text("while iterations");
    if (!value)
        return ss_fingerprint_text(name);
    if (use == SS_NAME_PART || entry_of(meaning, value)->progress == STARTED)
        return origin_of(meaning, value);
    return ss_meaning_of_value(meaning, value);
}

SsFingerprint ss_meaning_of(SsMeaning *meaning, const SsOp *op, const SsFormula *expression)
{
    return ss_fingerprint(expression, look_up, &(Site){meaning, op});
}

SsFingerprint ss_meaning_of_axes(SsMeaning *meaning, const SsOp *op, SsAxes axes, glong member)
{
    SsFingerprint print = 0;
    SS_EACH (axis, axes)
        print = ss_fingerprint_mix(print, ss_meaning_of(meaning, op, ss_axis_member(axis, member)));
    return print;
}

static SsFingerprint work_out(SsMeaning *meaning, const SsValue *value)
{
    const SsFact *fact = &value->fact;
    const SsOp *op = ss_snapshot_op(meaning->index->snapshot, value->op);
    if (!fact->expression || (fact->kind == SS_FACT_VIEW && !fact->regular))
        return origin_of(meaning, value);
    if (fact->kind != SS_FACT_VIEW)
        return ss_meaning_of(meaning, op, fact->expression);
    static const glong members[] = {G_STRUCT_OFFSET(SsAxis, stride), G_STRUCT_OFFSET(SsAxis, offset),
                                    G_STRUCT_OFFSET(SsAxis, bound)};
    SsFingerprint print = ss_meaning_of(meaning, op, fact->base);
    for (gsize i = 0; i < G_N_ELEMENTS(members); i++)
        print = ss_fingerprint_mix(print, ss_meaning_of_axes(meaning, op, fact->axes, members[i]));
    return print;
}

SsFingerprint ss_meaning_of_value(SsMeaning *meaning, const SsValue *value)
{
    Entry *entry = entry_of(meaning, value);
    if (entry->progress == UNSEEN) {
        entry->progress = STARTED;
        entry->print = work_out(meaning, value);
        entry->progress = KNOWN;
    }
    return entry->print;
}

SsMeaning *ss_meaning_new(SsArena *arena, const SsKernelIndex *index, GHashTable *identities)
{
    const SsSnapshot *snapshot = index->snapshot;
    SsMeaning *meaning = SS_NEW(arena, SsMeaning);
    *meaning = (SsMeaning){index, identities, SS_NEW_ARRAY(arena, Entry, snapshot->values.length),
                           SS_NEW_ARRAY(arena, SsFingerprint, snapshot->ops.length)};
    SS_EACH (op, snapshot->ops) {
        const SsOp *parent = ss_snapshot_op(snapshot, op->parent);
        if (parent)
            meaning->bodies[parent - snapshot->ops.items] += ss_fingerprint_text(op->place.name);
    }
    for (guint sweep = 0; sweep < SWEEPS; sweep++) {
        SS_EACH (value, snapshot->values) {
            Entry *entry = entry_of(meaning, value);
            *entry = (Entry){entry->print, entry->print, UNSEEN};
        }
        SS_EACH (value, snapshot->values)
            ss_meaning_of_value(meaning, value);
    }
    return meaning;
}
