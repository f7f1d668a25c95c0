#include "engine/lower/rows.h"

#include "engine/ir/strings.h"
#include "engine/lower/picker.h"
#include "engine/lower/rules.h"
#include "engine/targets/instruction.h"

enum { LANES = SS_SUBGROUP_LANES };

static gboolean is_tile(const SsPicker *self, const SsIrValue *value)
{
    return g_hash_table_contains(self->tiles, value);
}

static gboolean has_lane_columns(const SsType *type)
{
    return type->is_vector && type->rank <= 2 && type->shape[type->rank - 1] == LANES;
}

/* A chunk for each of 16 lanes. */
static gboolean has_row_lanes(const SsIrOp *op)
{
    const SsType *mask = ss_op_operand(op, ss_op_operand_count(op) - 1)->type;
    return ss_op_integer(op, "chunk_size", 1) > 1 && mask->rank == 1 && mask->shape[0] == LANES;
}

static gboolean is_slice_of_tile(const SsPicker *self, const SsIrOp *op)
{
    gint64 offsets[SS_MAX_RANK] = {0};
    const SsType *type = ss_op_result(op)->type;
    const SsType *whole = ss_op_operand(op, 0)->type;
    ss_attribute_integers(ss_op_attribute(op, "offsets"), offsets, SS_MAX_RANK);
    /* A lane holds two columns of a block of 32 bytes a row. */
    gint64 columns = whole->bits == 8 && whole->shape[1] > LANES ? 2 * LANES : LANES;
    return is_tile(self, ss_op_operand(op, 0)) && type->rank == 2 && type->shape[1] == columns &&
           offsets[1] % columns == 0;
}

/* MLIR merges such a load and the transpose after it into one load of 32-bit elements. */
static gboolean is_transposing_load(const SsIrOp *op)
{
    return ss_op_is(op, SS_XEGPU_LOAD_ND) &&
           strstr(ss_op_operand(op, 0)->type->text, "lane_layout = [16, 1]");
}

static gboolean makes_tiles(const SsPicker *self, const SsIrOp *op)
{
    if (SS_OP_IS_ANY(op, SS_XEGPU_LOAD_ND, SS_XEGPU_DPAS) || op->dialect == SS_DIALECT_SCF)
        return TRUE;
    if (ss_op_is(op, SS_XEGPU_LOAD))
        return has_row_lanes(op);
    if (ss_op_is(op, SS_VECTOR_EXTRACT_STRIDED_SLICE))
        return is_slice_of_tile(self, op);
    if (ss_op_is(op, SS_VECTOR_TRANSPOSE))
        return is_transposing_load(ss_value_definer(ss_op_operand(op, 0)));
    gboolean takes_tile = FALSE;
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        takes_tile |= is_tile(self, ss_op_operand(op, i));
    return takes_tile && (op->traits & SS_TRAIT_ELEMENTWISE) && ss_op_result(op)->type->rank == 2;
}

static SsIrValue *as_tile(SsPicker *self, SsIrValue *value);

/* Blocking joins tiles for the right operand of a dot. */
static SsIrValue *join_tiles(SsPicker *self, SsIrOp *op)
{
    SsIrValue *part = as_tile(self, ss_op_operand(op, 0));
    return ss_build_like((SsBuilder){op, op}, op, SS_VALUES(part, as_tile(self, ss_op_operand(op, 1))),
                         ss_op_result(op)->type);
}

static SsIrValue *stack_rows(SsPicker *self, SsIrValue *value)
{
    SsBuilder at = ss_builder_after(value);
    SsIrValue *tile = ss_build_zero(at, value->type);
    for (gint64 row = 0; row < value->type->shape[0]; row++)
        tile =
            ss_build_insert_slice(at, ss_pick(self, value, (SsPick){{row, 0}, 1}), tile, (gint64[]){row, 0});
    return tile;
}

static SsIrValue *as_tile(SsPicker *self, SsIrValue *value)
{
    const SsType *type = value->type;
    SsIrOp *op = ss_value_definer(value);
    if (!type->is_vector || is_tile(self, value) || (ss_value_is_splat(value) && type->rank == 2))
        return value;
    if (!has_lane_columns(type) || !op) {
        ss_picker_refuse(self, SS_CODE_NOT_DISTRIBUTED, value->op);
        return value;
    }
    if (type->rank == 1)
        return ss_pick(self, value, (SsPick){{0}, 0});
    const char *key = ss_arena_printf(self->arena, "%u", value->id);
    SsIrValue *tile = g_hash_table_lookup(self->rows, key);
    gboolean is_joined = ss_op_is(op, SS_VECTOR_INSERT_STRIDED_SLICE) &&
                         ss_op_operand(op, 0)->type->rank == 2 &&
                         has_lane_columns(ss_op_operand(op, 0)->type) && is_tile(self, ss_op_operand(op, 0));
    if (!tile)
        g_hash_table_insert(self->rows, (char *)key,
                            tile = is_joined ? join_tiles(self, op) : stack_rows(self, value));
    return tile;
}

static void give_tiles(SsPicker *self, SsIrOp *op)
{
    for (guint i = 0; i < ss_op_operand_count(op); i++) {
        SsIrValue *operand = ss_op_operand(op, i);
        SsIrValue *tile = as_tile(self, operand);
        if (tile != operand) {
            mlirOperationSetOperand(op->handle, i, tile->handle);
            ss_op_mark_changed(op);
        }
    }
}

static void split_store(SsPicker *self, SsIrOp *store)
{
    const SsType *type = ss_op_operand(store, 0)->type;
    int last = (int)type->rank - 1;
    gint64 lanes = last >= 0 && type->shape[last] % LANES == 0 ? LANES : 1;
    for (gint64 first = 0; first < ss_type_element_count(type) && !self->obstacle.op; first += lanes) {
        SsPick pick = {.axis = lanes > 1 ? last : SS_SAME_ELEMENT};
        for (gint64 rest = first, axis = type->rank; axis-- > 0; rest /= type->shape[axis])
            pick.index[axis] = rest % type->shape[axis];
        ss_pick_access(self, store, pick);
    }
    ss_op_erase(store);
}

/* For an op that gives a scalar: a row with that scalar in every lane, or NULL. */
static SsIrValue *scalar_as_row(SsPicker *self, SsIrOp *op)
{
    SsPick pick = {.axis = SS_SAME_ELEMENT};
    if (ss_op_is(op, SS_XEGPU_LOAD))
        return ss_op_result(ss_pick_access(self, op, pick));
    if (ss_op_is(op, SS_VECTOR_REDUCTION) && ss_op_operand_count(op) == 1 && ss_reduction_combiner(op))
        return ss_pick_reduced(self, op, pick, 0);
    if (!ss_op_is(op, SS_VECTOR_EXTRACT) || ss_op_operand_count(op) > 1)
        return NULL;
    ss_attribute_integers(ss_op_attribute(op, "static_position"), pick.index, SS_MAX_RANK);
    return ss_pick(self, ss_op_operand(op, 0), pick);
}

static void split_scalar(SsPicker *self, SsIrOp *op)
{
    SsIrValue *row = scalar_as_row(self, op);
    if (!row) {
        ss_picker_refuse(self, SS_CODE_NOT_DISTRIBUTED, op);
        return;
    }
    gboolean is_spread = ss_op_is(ss_value_definer(row), SS_VECTOR_BROADCAST);
    ss_value_replace(ss_op_result(op),
                     is_spread ? ss_op_operand(row->op, 0) : ss_read_lane((SsBuilder){op, op}, row, 0));
}

static void add_tiles(SsPicker *self, const SsIrOp *op, SsIrValues values)
{
    SS_EACH (value, values) {
        if (!(*value)->type->is_vector)
            continue;
        g_hash_table_add(self->tiles, *value);
        if (op->dialect == SS_DIALECT_SCF && !has_lane_columns((*value)->type))
            ss_picker_refuse(self, SS_CODE_NOT_DISTRIBUTED, op);
    }
}

/* MLIR gives each lane two bytes of a row, and whole rows of 16 lanes. */
static gboolean fits_lanes(const SsIrOp *op)
{
    const SsType *type = op->results.length ? ss_op_result(op)->type : ss_op_operand(op, 0)->type;
    if (ss_op_is(op, SS_XEGPU_LOAD_ND))
        return type->shape[1] % LANES == 0 || is_transposing_load(op);
    return !ss_op_is(op, SS_XEGPU_STORE_ND) || (type->shape[1] == LANES && type->bits > 8);
}

static void split_op(SsPicker *self, SsIrOp *op)
{
    gboolean is_vector_op = op->dialect == SS_DIALECT_VECTOR || ss_op_is(op, SS_XEGPU_LOAD);
    if (SS_OP_IS_ANY(op, SS_XEGPU_LOAD_ND, SS_XEGPU_STORE_ND) && !fits_lanes(op)) {
        ss_picker_refuse(self, SS_CODE_NOT_DISTRIBUTED, op);
    } else if (ss_op_is(op, SS_XEGPU_STORE) && !has_row_lanes(op)) {
        split_store(self, op);
    } else if (is_vector_op && op->results.length == 1 && !ss_op_result(op)->type->is_shaped) {
        split_scalar(self, op);
    } else if (!op->results.length || makes_tiles(self, op)) {
        give_tiles(self, op);
        add_tiles(self, op, op->results);
        add_tiles(self, op, ss_op_arguments(self->arena, op));
    }
}

static gboolean is_dead(const SsIrOp *op)
{
    gboolean is_used = !op->results.length || mlirOperationGetNumRegions(op->handle);
    SS_EACH (result, op->results)
        is_used |= ss_value_is_used(*result);
    return !is_used;
}

/* Blocking leaves layouts that say nothing of lanes, and propagation would start from them. */
static void drop_layouts(SsIrOp *op)
{
    if (SS_OP_IS_ANY(op, SS_XEGPU_DPAS, SS_VECTOR_TRANSPOSE) ||
        SS_OP_IS_ANY(op, SS_XEGPU_LOAD_ND, SS_XEGPU_STORE_ND, SS_XEGPU_PREFETCH_ND))
        return;
    ss_op_drop_attributes(op, "layout_");
    if (mlirOperationRemoveAttributeByName(op->handle, ss_ref("layout")))
        ss_op_mark_changed(op);
}

SsRowObstacle ss_split_rows(SsModule *module)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsPicker picker = {.arena = arena,
                       .module = module,
                       .tiles = ss_arena_table(arena, NULL, NULL),
                       .rows = ss_arena_table(arena, g_str_hash, g_str_equal),
                       .first_new_op = module->ops.length};
    SsIrOps ops = ss_op_descendants(arena, module->root);
    for (guint i = 0; i < ops.length && !picker.obstacle.op; i++)
        split_op(&picker, ops.items[i]);
    ops = ss_op_descendants(arena, module->root);
    for (guint i = ops.length; i-- > 0 && !picker.obstacle.op;)
        (is_dead(ops.items[i]) ? ss_op_erase : drop_layouts)(ops.items[i]);
    return picker.obstacle;
}
