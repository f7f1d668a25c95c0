/* Removes what nothing with an effect depends on, values that control flow only passes around included. */
#include "engine/passes/passes.h"

#include "engine/ir/channels.h"
#include "engine/ir/edit.h"

typedef struct {
    SsArena *arena;
    gboolean *live_ops; /* by id */
    gboolean *live_values;
    const SsChannel **channels; /* by the id of a value that it feeds */
    GHashTable *passing;        /* op -> how many of its first operands are not merely passed on */
    SsIrValues pending;
} Liveness;

static void mark_value(Liveness *liveness, SsIrValue *value)
{
    if (!liveness->live_values[value->id])
        SS_APPEND(liveness->arena, liveness->pending, value);
    liveness->live_values[value->id] = TRUE;
}

static void mark_op(Liveness *liveness, const SsIrOp *op)
{
    if (!op || liveness->live_ops[op->id])
        return;
    liveness->live_ops[op->id] = TRUE;
    mark_op(liveness, ss_op_parent(op));
    const guint *own = g_hash_table_lookup(liveness->passing, op);
    for (guint i = 0; i < (own ? *own : ss_op_operand_count(op)); i++)
        mark_value(liveness, ss_op_operand(op, i));
    SS_EACH_REGION (region, op)
        SS_EACH_BLOCK (block, region)
            mark_op(liveness, ss_block_last_op(op->module, block));
}

static void mark_sources(Liveness *liveness)
{
    while (liveness->pending.length) {
        const SsIrValue *value = liveness->pending.items[--liveness->pending.length];
        const SsChannel *channel = liveness->channels[value->id];
        mark_op(liveness, value->op);
        for (guint i = 0; channel && i < channel->values.length; i++)
            mark_value(liveness, channel->values.items[i]);
        for (guint i = 0; channel && i < channel->inlets.length; i++)
            mark_value(liveness, ss_inlet_value(&channel->inlets.items[i]));
    }
}

/* A loop that may not end has an effect in that. */
static gboolean has_effect(const SsIrOp *op)
{
    if ((op->traits & SS_TRAIT_PURE) || ss_op_is(op, SS_SCF_FOR) || ss_op_is(op, SS_SCF_IF))
        return FALSE;
    return ss_op_next(op) || ss_block_last_op(op->module, mlirOperationGetBlock(op->handle)) != op;
}

static void find_live(Liveness *liveness, SsIrOps ops, SsChannels channels)
{
    SS_EACH (channel, channels) {
        SS_EACH (value, channel->values)
            liveness->channels[(*value)->id] = channel;
        SS_EACH (inlet, channel->inlets)
            g_hash_table_insert(liveness->passing, inlet->op, &inlet->own_operands);
    }
    SS_EACH (op, ops)
        if (has_effect(*op))
            mark_op(liveness, *op);
    mark_sources(liveness);
}

gboolean ss_pass_cleanup(SsRun *run, G_GNUC_UNUSED GError **error)
{
    SsModule *module = run->module;
    g_autoptr(SsArena) arena = ss_arena_new();
    Liveness liveness = {arena,
                         SS_NEW_ARRAY(arena, gboolean, module->ops.length),
                         SS_NEW_ARRAY(arena, gboolean, module->values.length),
                         SS_NEW_ARRAY(arena, const SsChannel *, module->values.length),
                         ss_arena_table(arena, NULL, NULL),
                         {0}};
    SsIrOps ops = ss_op_descendants(arena, module->root);
    SsChannels channels = ss_find_channels(arena, ops);
    find_live(&liveness, ops, channels);
    SsChannels dead = {0};
    SS_EACH (channel, channels)
        if (liveness.live_ops[channel->values.items[0]->op->id] &&
            !liveness.live_values[channel->values.items[0]->id])
            SS_APPEND(arena, dead, *channel);
    /* The dead may use each other in a circle, so all uses go before any definition does. */
    ss_channels_cut_inlets(dead);
    SS_EACH (op, ops)
        if (!liveness.live_ops[(*op)->id])
            ss_op_set_operands(*op, SS_NO_VALUES);
    SS_EACH (op, ops)
        if (!liveness.live_ops[(*op)->id] && !ss_op_is_erased(*op))
            ss_op_erase(*op);
    ss_channels_drop_values(dead);
    return TRUE;
}
