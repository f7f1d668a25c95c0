#include "engine/ir/channels.h"

#include "engine/ir/edit.h"

enum { COND_BR_SEGMENTS = 3 };

void ss_branch_count_operands(SsIrOp *op, guint successor, int change)
{
    gint64 sizes[COND_BR_SEGMENTS] = {0};
    if (!ss_op_is(op, SS_CF_COND_BR))
        return;
    ss_attribute_integers(ss_op_attribute(op, "operandSegmentSizes"), sizes, COND_BR_SEGMENTS);
    sizes[1 + successor] += change;
    ss_op_set_integers(op, "operandSegmentSizes", "i32", sizes, COND_BR_SEGMENTS);
}

static void add_channel(SsArena *arena, SsChannels *channels, SsIrValues values, const SsInlet *inlets,
                        guint count)
{
    SsChannel *channel = SS_PUSH(arena, *channels);
    SS_EACH (value, values)
        SS_APPEND(arena, channel->values, *value);
    for (guint i = 0; i < count; i++)
        SS_APPEND(arena, channel->inlets, inlets[i]);
}

static SsIrOp *end_of(const SsIrOp *op, guint region)
{
    return ss_block_last_op(op->module, ss_op_entry_block(op, region));
}

static SsIrValue *argument_of(const SsIrOp *op, guint region, guint index)
{
    return ss_block_argument(op->module, ss_op_entry_block(op, region), index);
}

static void add_structured(SsArena *arena, SsChannels *channels, SsIrOp *op)
{
    for (guint i = 0; i < op->results.length; i++) {
        SsIrValue *result = op->results.items[i];
        if (ss_op_is(op, SS_SCF_IF))
            add_channel(arena, channels, SS_VALUES(result),
                        (SsInlet[]){{end_of(op, 0), i, 0, 0}, {end_of(op, 1), i, 0, 0}}, 2);
        else if (ss_op_is(op, SS_SCF_FOR))
            add_channel(arena, channels, SS_VALUES(result, argument_of(op, 0, i + 1)),
                        (SsInlet[]){{op, SS_FOR_CONTROL_OPERANDS + i, 0, SS_FOR_CONTROL_OPERANDS},
                                    {end_of(op, 0), i, 0, 0}},
                        2);
        else if (ss_op_is(op, SS_SCF_WHILE))
            add_channel(arena, channels, SS_VALUES(result, argument_of(op, 1, i)),
                        &(SsInlet){end_of(op, 0), 1 + i, 0, 1}, 1);
    }
    for (guint i = 0; ss_op_is(op, SS_SCF_WHILE) && i < ss_op_operand_count(op); i++)
        add_channel(arena, channels, SS_VALUES(argument_of(op, 0, i)),
                    (SsInlet[]){{op, i, 0, 0}, {end_of(op, 1), i, 0, 0}}, 2);
}

static gboolean has_only_plain_branches(const SsModule *module, MlirRegion region)
{
    SS_EACH_BLOCK (block, region) {
        const SsIrOp *end = ss_block_last_op(module, block);
        if (mlirBlockGetNumSuccessors(block) && !ss_op_is(end, SS_CF_BR) && !ss_op_is(end, SS_CF_COND_BR))
            return FALSE;
    }
    return TRUE;
}

static void add_blocks(SsArena *arena, SsChannels *channels, const SsModule *module, MlirRegion region)
{
    g_autoptr(GHashTable) starts = g_hash_table_new(NULL, NULL); /* block -> its first channel */
    SS_EACH_BLOCK (block, region) {
        if (mlirBlockEqual(block, mlirRegionGetFirstBlock(region)))
            continue;
        g_hash_table_insert(starts, (void *)block.ptr,
                            ss_arena_copy(arena, &channels->length, sizeof(guint)));
        for (guint i = 0; i < mlirBlockGetNumArguments(block); i++)
            add_channel(arena, channels, SS_VALUES(ss_block_argument(module, block, i)), NULL, 0);
    }
    SS_EACH_BLOCK (block, region) {
        SsIrOp *branch = ss_block_last_op(module, block);
        guint own = ss_op_is(branch, SS_CF_COND_BR);
        guint operand = own;
        for (guint successor = 0; successor < mlirBlockGetNumSuccessors(block); successor++) {
            MlirBlock target = mlirBlockGetSuccessor(block, successor);
            guint first = *(const guint *)g_hash_table_lookup(starts, target.ptr);
            for (guint i = 0; first + i < channels->length && i < mlirBlockGetNumArguments(target); i++)
                SS_APPEND(arena, channels->items[first + i].inlets,
                          ((SsInlet){branch, operand++, successor, own}));
        }
    }
}

SsChannels ss_find_channels(SsArena *arena, SsIrOps ops)
{
    SsChannels channels = {0};
    SS_EACH (op, ops) {
        add_structured(arena, &channels, *op);
        SS_EACH_REGION (region, *op) {
            MlirBlock entry = mlirRegionGetFirstBlock(region);
            if (!mlirBlockIsNull(entry) && !mlirBlockIsNull(mlirBlockGetNextInRegion(entry)) &&
                has_only_plain_branches((*op)->module, region))
                add_blocks(arena, &channels, (*op)->module, region);
        }
    }
    return channels;
}

static int later_operands_first(const void *a, const void *b)
{
    return (int)((const SsInlet *)b)->operand - (int)((const SsInlet *)a)->operand;
}

void ss_channels_cut_inlets(SsChannels channels)
{
    g_autoptr(GArray) inlets = g_array_new(FALSE, FALSE, sizeof(SsInlet));
    SS_EACH (channel, channels)
        g_array_append_vals(inlets, channel->inlets.items, channel->inlets.length);
    g_array_sort(inlets, later_operands_first);
    for (guint i = 0; i < inlets->len; i++) {
        const SsInlet *inlet = &g_array_index(inlets, SsInlet, i);
        ss_op_remove_operand(inlet->op, inlet->operand);
        ss_branch_count_operands(inlet->op, inlet->successor, -1);
    }
}

void ss_channels_drop_values(SsChannels channels)
{
    SS_EACH (channel, channels)
        SS_EACH (each, channel->values) {
            SsIrValue *value = *each;
            if (value->is_argument) {
                mlirBlockEraseArgument(ss_value_block(value), ss_value_index(value));
                ss_op_mark_changed(value->op);
            } else {
                ss_op_drop_result(value->op, ss_value_index(value));
            }
        }
}
