#include "graph/renumber.h"

#include "model/pairing.h"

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

static gboolean keeps_types(const SsPairing *pairing, const SsSnapshot *older, const SsOp *op)
{
    SS_EACH (id, op->results) {
        const SsValue *partner = ss_pairing_value(pairing, *id);
        if (!partner || !g_str_equal(partner->type, ss_snapshot_value(older, *id)->type))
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
        op.changed_step = partner && keeps_types(pairing, older, old) ? partner->changed_step : G_MAXUINT;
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
