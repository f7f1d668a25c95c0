#include "model/snapshot.h"

SsSnapshot *ss_snapshot_new(void)
{
    return ss_shared_new(sizeof(SsSnapshot));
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
