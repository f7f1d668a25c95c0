/* Layouts flow backwards, from stores and dots to what computes their operands. MLIR 22 cannot move a value
 * between subgroups, so a grid under which one would have to move does not fit. */
#include "engine/lower/assign-private.h"

#include "engine/ir/channels.h"
#include "engine/lower/vectors.h"
#include "engine/targets/instruction.h"

typedef struct {
    SsIrValue *value;
    SsVectorLayout layout;
} Version;

typedef SS_LIST(Version) Versions;

void ss_assigner_set(const SsAssigner *self, SsIrOp *op, const char *name, const SsVectorLayout *layout)
{
    if (!self->is_trial)
        ss_op_set_attribute(op, name, "%s", ss_layout_text(self->arena, layout));
}

SsIrValue *ss_assigner_operand(const SsAssigner *self, const SsIrOp *op, guint index)
{
    SsIrValue *operand = ss_op_operand(op, index);
    SsIrValue *original = g_hash_table_lookup(self->original, operand);
    return original ? original : operand;
}

void ss_assigner_want(SsAssigner *self, SsIrOp *op, guint index, SsVectorLayout wanted)
{
    SsIrValue *operand = ss_assigner_operand(self, op, index);
    if (!operand->type->is_vector)
        return;
    SsIrValue *provided = ss_assigner_provide(self, operand, wanted);
    if (!self->is_trial)
        mlirOperationSetOperand(op->handle, index, provided->handle);
}

static void add_version(SsAssigner *self, Versions *versions, SsIrValue *value, SsVectorLayout layout)
{
    SS_APPEND(self->arena, *versions, ((Version){value, layout}));
    const SsType *type = value->type;
    gint64 columns = layout.data[layout.rank - 1];
    gboolean fills_lanes = self->grid.has_row_lanes ? layout.data[0] % SS_SUBGROUP_LANES == 0
                                                    : columns % SS_SUBGROUP_LANES == 0 || columns == 1;
    ss_assigner_require(
        self, type->rank <= 2 && (fills_lanes || (layout.is_slice && layout.sliced_axis == 1)), value->op);
    SsIrOp *op = ss_value_definer(value);
    if (SS_OP_IS_ANY(op, SS_XEGPU_LOAD_ND, SS_XEGPU_LOAD))
        ss_assigner_set(self, op, "layout", &layout);
    else if (!value->is_argument && op->is_upstream && !ss_op_is(op, SS_XEGPU_DPAS) &&
             !ss_op_is(op, SS_UNREALIZED_CAST))
        ss_assigner_set(self, op, ss_arena_printf(self->arena, "layout_result_%u", ss_value_index(value)),
                        &layout);
}

static Versions *versions_of(SsAssigner *self, SsIrValue *value)
{
    Versions *versions = g_hash_table_lookup(self->versions, value);
    if (!versions)
        g_hash_table_insert(self->versions, value, versions = SS_NEW(self->arena, Versions));
    return versions;
}

static void settle_channel(SsAssigner *self, const SsChannel *channel, SsVectorLayout layout)
{
    layout.is_exact = FALSE;
    SS_EACH (value, channel->values)
        add_version(self, versions_of(self, *value), *value, layout);
    const SsIrValue *first = channel->values.items[0];
    guint last_axis = layout.rank - 1 - (layout.is_slice && layout.sliced_axis + 1 == layout.rank);
    ss_assigner_require(self,
                        SS_OP_IS_ANY(first->op, SS_SCF_FOR, SS_SCF_IF) &&
                            layout.data[last_axis] % SS_SUBGROUP_LANES == 0,
                        first->op);
    SS_EACH (inlet, channel->inlets)
        ss_assigner_want(self, inlet->op, inlet->operand, layout);
}

static gboolean can_repeat(const SsIrOp *op)
{
    return op->results.length == 1 && !mlirOperationGetNumRegions(op->handle) &&
           ((op->traits & SS_TRAIT_PURE) || ss_op_has_role(op, SS_ROLE_XEGPU_LOAD));
}

static gboolean cut_alike(const SsVectorLayout *a, const SsVectorLayout *b)
{
    return a->is_slice || b->is_slice || a->rank != 2 ||
           memcmp(a->instruction, b->instruction, sizeof a->instruction) == 0;
}

/* `version` is shared as wanted; this cuts it as wanted too. */
static SsIrValue *recut(SsAssigner *self, SsIrValue *input, Version version, SsVectorLayout wanted)
{
    if (cut_alike(&version.layout, &wanted) || self->is_trial)
        return version.value;
    SsIrValue *value = version.value;
    wanted.lane_pack = version.layout.lane_pack;
    SsIrOp *op = ss_build(ss_builder_after(value), SS_XEGPU_CONVERT_LAYOUT, SS_VALUES(value), value->type,
                          input->label);
    ss_assigner_set(self, op, "input_layout", &version.layout);
    ss_assigner_set(self, op, "target_layout", &wanted);
    g_hash_table_insert(self->original, ss_op_result(op), input);
    SS_APPEND(self->arena, *versions_of(self, input), ((Version){ss_op_result(op), wanted}));
    return ss_op_result(op);
}

static gboolean serves(const SsAssigner *self, const SsVectorLayout *layout, const SsVectorLayout *wanted,
                       const SsType *type)
{
    return ss_layouts_share_alike(layout, wanted, type) &&
           (!wanted->is_exact ||
            g_str_equal(ss_layout_text(self->arena, layout), ss_layout_text(self->arena, wanted)));
}

SsIrValue *ss_assigner_provide(SsAssigner *self, SsIrValue *value, SsVectorLayout wanted)
{
    Versions *versions = versions_of(self, value);
    const SsChannel *channel = g_hash_table_lookup(self->channels, value);
    SsIrOp *op = ss_value_definer(value);
    if (channel && !versions->length)
        settle_channel(self, channel, wanted);
    const Version *found = NULL;
    SS_EACH (version, *versions)
        if (serves(self, &version->layout, &wanted, value->type) &&
            version->layout.is_transposed == wanted.is_transposed &&
            (!found || cut_alike(&version->layout, &wanted)))
            found = version;
    if (found)
        return recut(self, value, *found, wanted);
    if (versions->length && (value->is_argument || !can_repeat(op))) {
        ss_assigner_require(self, FALSE, value->op);
        return value;
    }
    Version version = {value, value->is_argument ? wanted : ss_own_layout(self, value->op, wanted)};
    ss_assigner_require(self, !value->is_argument && serves(self, &version.layout, &wanted, value->type),
                        value->op);
    version.layout.is_exact = FALSE;
    if (versions->length && !self->is_trial) {
        g_autoptr(GHashTable) mapping = g_hash_table_new(NULL, NULL);
        version.value = ss_op_result(op = ss_op_clone((SsBuilder){op, op}, op, mapping));
        g_hash_table_insert(self->original, version.value, value);
    }
    add_version(self, versions, version.value, version.layout);
    if (!value->is_argument)
        SS_APPEND(self->arena, self->tasks, ((SsLayoutTask){op, version.layout}));
    return recut(self, value, version, wanted);
}

static void run_tasks(SsAssigner *self)
{
    while (self->tasks.length && !self->obstacle)
        ss_lay_out_operands(self, self->tasks.items[--self->tasks.length]);
}

static const SsIrOp *assign(const SsIrOp *function, SsSubgroupGrid grid, gboolean is_trial)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsAssigner self = {.arena = arena,
                       .grid = grid,
                       .is_trial = is_trial,
                       .versions = ss_arena_table(arena, NULL, NULL),
                       .original = ss_arena_table(arena, NULL, NULL),
                       .channels = ss_arena_table(arena, NULL, NULL)};
    SsIrOps ops = ss_op_descendants(arena, function);
    SsChannels channels = ss_find_channels(arena, ops);
    SS_EACH (channel, channels)
        SS_EACH (value, channel->values)
            g_hash_table_insert(self.channels, *value, channel);
    for (guint i = ops.length; i-- > 0 && !self.obstacle; run_tasks(&self))
        ss_lay_out_root(&self, ops.items[i]);
    /* What no root has asked for. */
    for (guint i = ops.length; i-- > 0 && !self.obstacle; run_tasks(&self))
        SS_EACH (result, ops.items[i]->results)
            if ((*result)->type->is_vector && !versions_of(&self, *result)->length)
                ss_assigner_provide(&self, *result, ss_assigner_plain(&self, (*result)->type));
    return self.obstacle;
}

gboolean ss_grid_fits(const SsIrOp *function, SsSubgroupGrid grid, const SsIrOp **obstacle)
{
    gboolean is_helper = ss_op_is(function, SS_FUNC_FUNC) || ss_function_is_private(function);
    *obstacle = is_helper ? function : assign(function, grid, TRUE);
    return !*obstacle;
}

void ss_assign_layouts(SsIrOp *function, SsSubgroupGrid grid)
{
    assign(function, grid, FALSE);
    if (ss_op_is(function, SS_GPU_FUNC))
        ss_op_set_integers(function, "known_block_size", "i32",
                           (gint64[]){grid.rows * grid.columns * SS_SUBGROUP_LANES, 1, 1}, 3);
}
