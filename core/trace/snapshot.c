#include "trace/snapshot.h"

SsSnapshot *ss_snapshot_new(void)
{
    SsSnapshot *snapshot = g_atomic_rc_box_new0(SsSnapshot);
    snapshot->arena = ss_arena_new();
    return snapshot;
}

SsSnapshot *ss_snapshot_ref(SsSnapshot *snapshot)
{
    return g_atomic_rc_box_acquire(snapshot);
}

static void clear_snapshot(void *snapshot)
{
    ss_arena_free(((SsSnapshot *)snapshot)->arena);
}

void ss_snapshot_unref(SsSnapshot *snapshot)
{
    g_atomic_rc_box_release_full(snapshot, clear_snapshot);
}

void ss_snapshot_index(SsSnapshot *snapshot)
{
    snapshot->ops_by_id = ss_arena_table(snapshot->arena, g_int_hash, g_int_equal);
    snapshot->values_by_id = ss_arena_table(snapshot->arena, g_int_hash, g_int_equal);
    SS_EACH (op, snapshot->ops)
        g_hash_table_insert(snapshot->ops_by_id, &op->place.op, op);
    SS_EACH (value, snapshot->values)
        g_hash_table_insert(snapshot->values_by_id, &value->id, value);
}

const SsOp *ss_snapshot_op(const SsSnapshot *snapshot, guint id)
{
    return g_hash_table_lookup(snapshot->ops_by_id, &id);
}

const SsValue *ss_snapshot_value(const SsSnapshot *snapshot, guint id)
{
    return g_hash_table_lookup(snapshot->values_by_id, &id);
}
