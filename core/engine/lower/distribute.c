/* Subgroups cut only the axes that every store, dot and reduction has and that none of them looks along.
 * Nothing keeps a large tile within the register file. */
#include "engine/lower/distribute-private.h"

static gboolean is_tile_type(const SsType *type)
{
    return type->is_vector || g_str_has_prefix(type->text, "!xegpu.");
}

/* Then a guarded load, which is the if's first branch, can do the transposing. */
static void sink_transposition(SsIrOp *transposition)
{
    SsIrValue *result = ss_op_operand(transposition, 0);
    if (!ss_op_is(ss_value_definer(result), SS_SCF_IF) || result->type->rank != 2 ||
        !mlirOpOperandIsNull(mlirOpOperandGetNextUse(mlirValueGetFirstUse(result->handle))))
        return;
    const SsType *type = ss_op_result(transposition)->type;
    guint index = ss_value_index(result);
    for (guint branch = 0; branch < 2; branch++) {
        SsIrOp *yield = ss_block_last_op(result->op->module, ss_op_entry_block(result->op, branch));
        SsIrValue *turned = ss_build_like((SsBuilder){yield, transposition}, transposition,
                                          SS_VALUES(ss_op_operand(yield, index)), type);
        mlirOperationSetOperand(yield->handle, index, turned->handle);
        sink_transposition(turned->op);
    }
    ss_value_set_type(result, type);
    ss_value_replace(ss_op_result(transposition), result);
    ss_op_erase(transposition);
}

/* The layouts were chosen for MLIR's distribution. */
static void prepare(SsArena *arena, SsIrOp *function)
{
    SsIrOps ops = ss_op_descendants(arena, function);
    SS_EACH (op, ops) {
        ss_op_drop_attributes(*op, "layout_");
        if (ss_op_is(*op, SS_XEGPU_CONVERT_LAYOUT)) {
            ss_value_replace(ss_op_result(*op), ss_op_operand(*op, 0));
            ss_op_erase(*op);
        } else if (ss_op_is(*op, SS_VECTOR_TRANSPOSE)) {
            sink_transposition(*op);
        }
    }
}

static SsIrValue *build_id(SsDistributor *self, SsOpKind kind, const char *name)
{
    SsIrValue *id = ss_build_value(self->top, kind, SS_NO_VALUES, ss_index_type(self->module), NULL);
    return ss_build_value(self->top, SS_ARITH_INDEX_CAST, SS_VALUES(id),
                          ss_type_parse(self->module->types, "i32"), name);
}

/* What loops and branches pass on becomes registers in place. */
static void retype_channels(SsDistributor *self)
{
    SS_EACH (channel, self->channels)
        SS_EACH (value, channel->values) {
            SsSpread *spread = ss_spread_of(self, *value);
            if (!spread)
                continue;
            ss_value_set_type(*value,
                              ss_registers_type(self, ss_part_of(spread).registers, spread->type->element));
            spread->registers = *value;
        }
}

static void fill_inlets(SsDistributor *self)
{
    SS_EACH (channel, self->channels) {
        const SsSpread *spread = ss_spread_of(self, channel->values.items[0]);
        for (guint i = 0; spread && i < channel->inlets.length; i++) {
            const SsInlet *inlet = &channel->inlets.items[i];
            self->at = (SsBuilder){inlet->op, inlet->op};
            mlirOperationSetOperand(inlet->op->handle, inlet->operand,
                                    ss_hold(self, ss_inlet_value(inlet), spread)->handle);
        }
    }
}

/* Vectors of them cannot be held. */
static gboolean takes_indices(const SsIrOp *op)
{
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        if (ss_op_operand(op, i)->type->element == ss_index_type(op->module))
            return TRUE;
    return FALSE;
}

/* NULL if there is no way. */
static SsIrValue *build_registers(SsDistributor *self, SsIrOp *op, const SsSpread *spread)
{
    if (ss_op_is(op, SS_XEGPU_DPAS))
        return ss_distribute_dpas(self, op);
    if (ss_op_is(op, SS_VECTOR_SCAN))
        return ss_distribute_scan(self, op);
    if (!(op->traits & SS_TRAIT_ELEMENTWISE) || op->results.length > 1 || takes_indices(op))
        return ss_hold(self, ss_op_result(op), spread);
    SsIrValues operands = ss_op_operands(self->arena, op);
    SS_EACH (operand, operands)
        *operand = ss_hold(self, *operand, spread);
    return ss_build_like(self->at, op, operands,
                         ss_registers_type(self, ss_part_of(spread).registers, spread->type->element));
}

static gboolean touches_tiles(const SsDistributor *self, const SsIrOp *op)
{
    gboolean touches = FALSE;
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        touches |= is_tile_type(ss_whole_type(self, ss_op_operand(op, i)));
    SS_EACH (result, op->results)
        touches |= is_tile_type((*result)->type);
    return touches && op->dialect != SS_DIALECT_SCF && op->dialect != SS_DIALECT_CF;
}

static void distribute_op(SsDistributor *self, SsIrOp *op)
{
    self->at = (SsBuilder){op, op};
    g_hash_table_remove_all(self->elements);
    SsIrValue *result = op->results.length ? ss_op_result(op) : NULL;
    SsSpread *spread = ss_spread_of(self, result);
    if (ss_op_has_role(op, SS_ROLE_XEGPU_STORE)) {
        ss_distribute_store(self, op);
    } else if (ss_op_is(op, SS_XEGPU_PREFETCH_ND)) {
        ss_distribute_prefetch(self, op);
    } else if (!result || ss_op_is(op, SS_FUNC_CALL)) {
        ss_distributor_refuse(self, op);
    } else if (ss_op_has_role(op, SS_ROLE_XEGPU_LOAD)) {
        ss_distribute_load(self, op);
    } else if (!is_tile_type(result->type)) {
        ss_value_replace(result, ss_compute_result(self, result, &(SsElement){0}));
    } else if (spread && spread->is_held && !spread->registers) {
        spread->registers = build_registers(self, op, spread);
        if (!spread->registers)
            ss_distributor_refuse(self, op);
    }
}

/* Ops are taken in the order of the text, which need not be that of their blocks. */
static void refuse_early_uses(SsDistributor *self, SsIrOps ops)
{
    GHashTable *seen = ss_arena_table(self->arena, NULL, NULL);
    SS_EACH (op, ops) {
        for (guint i = 0; i < ss_op_operand_count(*op); i++) {
            const SsIrValue *operand = ss_op_operand(*op, i);
            if (is_tile_type(operand->type) && !operand->is_argument &&
                !g_hash_table_contains(seen, operand->op))
                ss_distributor_refuse(self, *op);
        }
        g_hash_table_add(seen, *op);
    }
}

/* With those between the function's own blocks. */
static SsChannels find_channels(SsArena *arena, SsIrOp *function)
{
    SsIrOps ops = ss_op_descendants(arena, function);
    SS_APPEND(arena, ops, function);
    return ss_find_channels(arena, ops);
}

SsDistribution ss_distribute(SsArena *arena, SsIrOp *function)
{
    prepare(arena, function);
    SsIrOps ops = ss_op_descendants(arena, function);
    SsDistributor self = {.arena = arena,
                          .module = function->module,
                          .result = {.subgroups = 1},
                          .spreads = ss_arena_table(arena, NULL, NULL),
                          .depths = ss_arena_table(arena, NULL, NULL),
                          .channels = find_channels(arena, function),
                          .top = {ops.items[0], function},
                          .numbers = ss_arena_table(arena, NULL, NULL),
                          .elements = ss_arena_table(arena, g_str_hash, g_str_equal)};
    self.at = self.top;
    self.lane = build_id(&self, SS_GPU_LANE_ID, "lane");
    self.subgroup = build_id(&self, SS_GPU_SUBGROUP_ID, "subgroup");
    self.top.before = self.lane->op;
    refuse_early_uses(&self, ops);
    ss_spread_function(&self, function, ops);
    if (self.result.obstacle)
        return self.result;
    retype_channels(&self);
    SsIrOps replaced = {0};
    for (guint i = 0; i < ops.length && !self.result.obstacle; i++)
        if (touches_tiles(&self, ops.items[i])) {
            distribute_op(&self, ops.items[i]);
            SS_APPEND(arena, replaced, ops.items[i]);
        }
    if (!self.result.obstacle)
        fill_inlets(&self);
    if (self.result.obstacle)
        return self.result;
    SS_EACH (op, replaced)
        ss_op_set_operands(*op, SS_NO_VALUES);
    SS_EACH (op, replaced)
        ss_op_erase(*op);
    if (ss_op_is(function, SS_GPU_FUNC))
        ss_op_set_integers(function, "known_block_size", "i32",
                           (gint64[]){self.result.subgroups * SS_SUBGROUP_LANES, 1, 1}, 3);
    return self.result;
}
