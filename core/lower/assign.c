/* Layouts flow backwards, from stores and dots to what computes their operands. MLIR 22 cannot move a value
 * between subgroups, so a grid under which one would have to move does not fit. */
#include "lower/assign.h"

#include "analysis/algebra.h"
#include "ir/channels.h"
#include "lower/descriptors.h"
#include "lower/vectors.h"
#include "target/instruction.h"

typedef struct {
    SsIrValue *value;
    SsVectorLayout layout;
} Version;

typedef SS_LIST(Version) Versions;

/* An op that has its layout, and whose operands have yet to get theirs. */
typedef struct {
    SsIrOp *op;
    SsVectorLayout layout;
} Task;

typedef struct {
    SsArena *arena;
    SsSubgroupGrid grid;
    gboolean is_trial;    /* nothing is changed */
    GHashTable *versions; /* a value of the input -> Versions */
    GHashTable *original; /* a repeated or converted value -> that of the input */
    GHashTable *channels; /* SsIrValue -> SsChannel */
    SS_LIST(Task) tasks;
    const SsIrOp *obstacle;
} Assigner;

static gboolean is_shared(const Assigner *self)
{
    return self->grid.rows * self->grid.columns > 1;
}

static void require(Assigner *self, gboolean holds, const SsIrOp *op)
{
    if (!holds && is_shared(self) && !self->obstacle)
        self->obstacle = op;
}

static SsVectorLayout plain(const Assigner *self, const SsType *type)
{
    return ss_layout_plain(self->grid, type);
}

static void set_layout(const Assigner *self, SsIrOp *op, const char *name, const SsVectorLayout *layout)
{
    if (!self->is_trial)
        ss_op_set_attribute(op, name, "%s", ss_layout_text(self->arena, layout));
}

static SsIrValue *input_operand(const Assigner *self, const SsIrOp *op, guint index)
{
    SsIrValue *operand = ss_op_operand(op, index);
    SsIrValue *original = g_hash_table_lookup(self->original, operand);
    return original ? original : operand;
}

static gboolean is_transposed_load(const Assigner *self, const SsIrOp *op)
{
    return ss_op_is(op, "vector.transpose") && ss_op_result(op)->type->rank == 2 &&
           ss_op_is(ss_value_definer(input_operand(self, op, 0)), "xegpu.load_nd");
}

/* A block load moves as much at once as the hardware allows, and its users cut that up. */
static SsVectorLayout enlarged(SsVectorLayout layout, SsInstructionKind kind, guint bits)
{
    SsBlockInstruction best = ss_best_instruction(kind, bits, layout.data[0], layout.data[1]);
    if (!best.kind || layout.is_transposed)
        return layout;
    layout.instruction[0] = best.height;
    if (bits == 16 || kind == SS_BLOCK_PREFETCH)
        layout.instruction[1] = bits == 16 ? ss_instruction_columns(&best, bits) : best.width;
    return layout;
}

/* The layout that `op` computes in, if its result is wanted in `wanted`. */
static SsVectorLayout own_layout(const Assigner *self, const SsIrOp *op, SsVectorLayout wanted)
{
    const SsType *type = ss_op_result(op)->type;
    gint64 axis = 0;
    if (ss_op_is(op, "xegpu.load_nd"))
        return enlarged(wanted, SS_PLAIN_LOAD, type->bits);
    if (ss_op_is(op, "xegpu.dpas"))
        return plain(self, type);
    if (is_transposed_load(self, op) && type->bits <= SS_CHANNEL_BITS &&
        wanted.data[1] % SS_SUBGROUP_LANES == 0 && wanted.data[0] % (SS_CHANNEL_BITS / type->bits) == 0) {
        wanted.lane_pack = SS_CHANNEL_BITS / type->bits;
        wanted.instruction[0] = ss_gcd(wanted.data[0], SS_DPAS_DEPTH_BITS / type->bits);
    } else if (ss_op_is(op, "vector.multi_reduction") && is_shared(self)) {
        ss_attribute_integers(ss_op_attribute(op, "reduction_dims"), &axis, 1);
        return ss_layout_sliced(plain(self, ss_op_operand(op, 0)->type), axis);
    }
    return wanted;
}

static SsIrValue *provide(Assigner *self, SsIrValue *value, SsVectorLayout wanted);

static void want_operand(Assigner *self, SsIrOp *op, guint index, SsVectorLayout wanted)
{
    SsIrValue *operand = input_operand(self, op, index);
    if (!operand->type->is_vector)
        return;
    SsIrValue *provided = provide(self, operand, wanted);
    if (!self->is_trial)
        mlirOperationSetOperand(op->handle, index, provided->handle);
}

static void add_version(Assigner *self, Versions *versions, SsIrValue *value, SsVectorLayout layout)
{
    SS_APPEND(self->arena, *versions, ((Version){value, layout}));
    const SsType *type = value->type;
    gint64 columns = layout.data[layout.rank - 1];
    gboolean fills_lanes = self->grid.has_row_lanes ? layout.data[0] % SS_SUBGROUP_LANES == 0
                                                    : columns % SS_SUBGROUP_LANES == 0 || columns == 1;
    require(self, type->rank <= 2 && (fills_lanes || (layout.is_slice && layout.sliced_axis == 1)),
            value->op);
    SsIrOp *op = ss_value_definer(value);
    if (ss_op_is(op, "xegpu.load_nd") || ss_op_is(op, "xegpu.load"))
        set_layout(self, op, "layout", &layout);
    else if (!value->is_argument && op->is_upstream && !ss_op_is(op, "xegpu.dpas") &&
             !ss_op_is(op, "builtin.unrealized_conversion_cast"))
        set_layout(self, op, ss_arena_printf(self->arena, "layout_result_%u", ss_value_index(value)),
                   &layout);
}

static Versions *versions_of(Assigner *self, SsIrValue *value)
{
    Versions *versions = g_hash_table_lookup(self->versions, value);
    if (!versions)
        g_hash_table_insert(self->versions, value, versions = SS_NEW(self->arena, Versions));
    return versions;
}

static void settle_channel(Assigner *self, const SsChannel *channel, SsVectorLayout layout)
{
    layout.is_exact = FALSE;
    SS_EACH (value, channel->values)
        add_version(self, versions_of(self, *value), *value, layout);
    const SsIrValue *first = channel->values.items[0];
    guint last_axis = layout.rank - 1 - (layout.is_slice && layout.sliced_axis + 1 == layout.rank);
    require(self,
            (ss_op_is(first->op, "scf.for") || ss_op_is(first->op, "scf.if")) &&
                layout.data[last_axis] % SS_SUBGROUP_LANES == 0,
            first->op);
    SS_EACH (inlet, channel->inlets)
        want_operand(self, inlet->op, inlet->operand, layout);
}

static gboolean can_repeat(const SsIrOp *op)
{
    return op->results.length == 1 && !mlirOperationGetNumRegions(op->handle) &&
           ((op->traits & SS_TRAIT_PURE) || g_str_has_prefix(op->name, "xegpu.load"));
}

static gboolean cut_alike(const SsVectorLayout *a, const SsVectorLayout *b)
{
    return a->is_slice || b->is_slice || a->rank != 2 ||
           memcmp(a->instruction, b->instruction, sizeof a->instruction) == 0;
}

/* `version` is shared as wanted; this cuts it as wanted too. */
static SsIrValue *recut(Assigner *self, SsIrValue *input, Version version, SsVectorLayout wanted)
{
    if (cut_alike(&version.layout, &wanted) || self->is_trial)
        return version.value;
    SsIrValue *value = version.value;
    wanted.lane_pack = version.layout.lane_pack;
    SsIrOp *next = value->is_argument
                       ? ss_module_op(value->op->module, mlirBlockGetFirstOperation(ss_value_block(value)))
                       : ss_op_next(value->op);
    SsIrOp *op = ss_build((SsBuilder){next, value->op}, "xegpu.convert_layout", SS_VALUES(value), value->type,
                          input->label);
    set_layout(self, op, "input_layout", &version.layout);
    set_layout(self, op, "target_layout", &wanted);
    g_hash_table_insert(self->original, ss_op_result(op), input);
    SS_APPEND(self->arena, *versions_of(self, input), ((Version){ss_op_result(op), wanted}));
    return ss_op_result(op);
}

static gboolean is_same(const Assigner *self, const SsVectorLayout *a, const SsVectorLayout *b)
{
    return g_str_equal(ss_layout_text(self->arena, a), ss_layout_text(self->arena, b));
}

static SsIrValue *provide(Assigner *self, SsIrValue *value, SsVectorLayout wanted)
{
    Versions *versions = versions_of(self, value);
    const SsChannel *channel = g_hash_table_lookup(self->channels, value);
    SsIrOp *op = ss_value_definer(value);
    if (channel && !versions->length)
        settle_channel(self, channel, wanted);
    const Version *found = NULL;
    SS_EACH (version, *versions)
        if (ss_layouts_share_alike(&version->layout, &wanted, value->type) &&
            version->layout.is_transposed == wanted.is_transposed &&
            (!found || cut_alike(&version->layout, &wanted)) &&
            (!wanted.is_exact || is_same(self, &version->layout, &wanted)))
            found = version;
    if (found)
        return recut(self, value, *found, wanted);
    if (versions->length && (value->is_argument || !can_repeat(op))) {
        require(self, FALSE, value->op);
        return value;
    }
    Version version = {value, value->is_argument ? wanted : own_layout(self, value->op, wanted)};
    require(self,
            !value->is_argument && ss_layouts_share_alike(&version.layout, &wanted, value->type) &&
                (!wanted.is_exact || is_same(self, &version.layout, &wanted)),
            value->op);
    version.layout.is_exact = FALSE;
    if (versions->length && !self->is_trial) {
        g_autoptr(GHashTable) mapping = g_hash_table_new(NULL, NULL);
        version.value = ss_op_result(op = ss_op_clone((SsBuilder){op, op}, op, mapping));
        g_hash_table_insert(self->original, version.value, value);
    }
    add_version(self, versions, version.value, version.layout);
    if (!value->is_argument)
        SS_APPEND(self->arena, self->tasks, ((Task){op, version.layout}));
    return recut(self, value, version, wanted);
}

/* A descriptor has the layout in its type, so each access gets its own. */
static void lay_out_descriptor(Assigner *self, SsIrOp *op, guint index, const SsVectorLayout *layout)
{
    SsIrValue *descriptor = ss_op_operand(op, index);
    if (descriptor->is_argument)
        return;
    const char *text = descriptor->type->text;
    const SsType *type = ss_type_format(op->module->types, "%.*s, %s>", (int)strcspn(text, ",>"), text,
                                        ss_layout_text(self->arena, layout));
    /* MLIR rejects a block with fewer rows or columns than there are subgroups. */
    require(self, type != NULL, op);
    if (!type)
        ss_module_clear_error(op->module);
    if (!type || self->is_trial)
        return;
    if (strchr(text, ',') && descriptor->type != type)
        descriptor = ss_build_like((SsBuilder){ss_op_next(descriptor->op), op}, descriptor->op,
                                   ss_op_operands(self->arena, descriptor->op), type);
    ss_value_set_type(descriptor, type);
    mlirOperationSetOperand(op->handle, index, descriptor->handle);
}

static void lay_out_gather(Assigner *self, SsIrOp *op, SsVectorLayout layout, const SsType *type)
{
    guint mask = ss_op_operand_count(op) - 1;
    if (ss_op_has_attribute(op, "chunk_size")) {
        require(self, type->rank == 2 && layout.data[1] == type->shape[1] && layout.data[0] > 1, op);
        layout = is_shared(self) ? ss_layout_sliced(layout, 1) : plain(self, ss_op_operand(op, mask)->type);
    }
    want_operand(self, op, mask - 1, layout);
    want_operand(self, op, mask, layout);
}

static void lay_out_dot(Assigner *self, SsIrOp *op, SsVectorLayout result)
{
    static const char *const NAMES[] = {"layout_a", "layout_b"};
    require(self, result.instruction[0] == SS_DPAS_ROWS, op);
    for (guint i = 0; i < 2; i++) {
        SsIrValue *operand = input_operand(self, op, i);
        SsVectorLayout layout = ss_layout_unsplit(plain(self, operand->type), operand->type, 1 - i);
        const SsIrOp *maker = ss_value_definer(operand);
        if (!ss_op_is(maker, "xegpu.load_nd") && !is_transposed_load(self, maker))
            provide(self, operand, layout);
        layout.instruction[1 - i] = SS_DPAS_DEPTH_BITS / operand->type->bits;
        if (i == 1 && is_transposed_load(self, maker))
            layout = own_layout(self, maker, layout);
        want_operand(self, op, i, layout);
        set_layout(self, op, NAMES[i], &layout);
    }
    want_operand(self, op, 2, result);
    set_layout(self, op, "layout_cd", &result);
}

/* The axis of size 1 that a cast from one axis to two adds; -1 for any other cast. */
static int added_axis(const SsType *from, const SsType *to)
{
    return from->rank != 1 || to->rank != 2 ? -1 : to->shape[1] == 1 ? 1 : to->shape[0] == 1 ? 0 : -1;
}

static gboolean feeds_only_broadcasts(const SsIrValue *value)
{
    SS_EACH_USE (use, value)
        if (!ss_op_is(ss_use_owner(value->op->module, use), "vector.broadcast"))
            return FALSE;
    return TRUE;
}

/* FALSE if the op has no rule, or none for several subgroups. */
static gboolean lay_out_shape_op(Assigner *self, SsIrOp *op, SsVectorLayout layout)
{
    const SsType *from = ss_op_operand_count(op) ? ss_op_operand(op, 0)->type : NULL;
    const SsType *to = ss_op_result(op)->type;
    if (is_transposed_load(self, op) && layout.lane_pack) {
        want_operand(self, op, 0, ss_layout_transposed(layout));
    } else if (!is_shared(self) || !from) {
        return ss_op_is(op, "vector.step");
    } else if (ss_op_is(op, "vector.broadcast") && (!from->rank || from->rank == to->rank)) {
        want_operand(self, op, 0, ss_layout_before_broadcast(layout, from));
    } else if (ss_op_is(op, "vector.shape_cast") && added_axis(from, to) >= 0) {
        SsVectorLayout sliced = ss_layout_sliced(layout, added_axis(from, to));
        require(self, feeds_only_broadcasts(ss_op_result(op)), op);
        sliced.is_exact = TRUE;
        want_operand(self, op, 0, sliced);
    } else if (ss_op_is(op, "vector.multi_reduction") && from->rank == 2 &&
               layout.subgroups[layout.sliced_axis] == 1) {
        want_operand(self, op, 0, plain(self, from));
        want_operand(self, op, 1, layout);
    } else {
        return FALSE;
    }
    return TRUE;
}

static void lay_out_other(Assigner *self, SsIrOp *op)
{
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        want_operand(self, op, i, plain(self, ss_op_operand(op, i)->type));
}

/* MLIR would fold it into a constant with no layout. */
static gboolean takes_only_constants(const SsIrOp *op)
{
    gboolean only = ss_op_operand_count(op) > 0;
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        only &= ss_op_is(ss_value_definer(ss_op_operand(op, i)), "arith.constant");
    return only;
}

static void run_task(Assigner *self, Task task)
{
    SsIrOp *op = task.op;
    if (ss_op_is(op, "xegpu.load_nd")) {
        lay_out_descriptor(self, op, 0, &task.layout);
    } else if (ss_op_is(op, "xegpu.load")) {
        lay_out_gather(self, op, task.layout, ss_op_result(op)->type);
    } else if (ss_op_is(op, "xegpu.dpas")) {
        lay_out_dot(self, op, task.layout);
    } else if (op->traits & SS_TRAIT_ELEMENTWISE) {
        require(self,
                !ss_op_is(op, "arith.constant") || !mlirAttributeIsNull(ss_value_constant(ss_op_result(op))),
                op);
        require(self, !takes_only_constants(op), op);
        for (guint i = 0; i < ss_op_operand_count(op); i++) {
            require(self, ss_op_operand(op, i)->type->is_vector, op);
            want_operand(self, op, i, task.layout);
        }
    } else if (!ss_op_is(op, "builtin.unrealized_conversion_cast") &&
               !lay_out_shape_op(self, op, task.layout)) {
        require(self, FALSE, op);
        lay_out_other(self, op);
    }
}

/* Were two subgroups to store one element, the second could read what the first has written. */
static void lay_out_store(Assigner *self, SsIrOp *op)
{
    const SsType *type = ss_op_operand(op, 0)->type;
    SsVectorLayout layout = plain(self, type);
    require(self, type->is_vector && ss_layout_is_partition(&layout, type), op);
    if (!type->is_vector)
        return;
    set_layout(self, op, "layout", &layout);
    want_operand(self, op, 0, layout);
    if (ss_op_is(op, "xegpu.store_nd"))
        lay_out_descriptor(self, op, 1, &layout);
    else
        lay_out_gather(self, op, layout, type);
}

/* Each subgroup fetches some rows for all. */
static void lay_out_prefetch(Assigner *self, SsIrOp *op)
{
    const SsType *block = ss_descriptor_block(op->module, ss_op_operand(op, 0)->type);
    SsVectorLayout layout =
        ss_layout_plain((SsSubgroupGrid){self->grid.rows * self->grid.columns, 1, FALSE}, block);
    layout = enlarged(layout, SS_BLOCK_PREFETCH, block->bits);
    set_layout(self, op, "layout", &layout);
    lay_out_descriptor(self, op, 0, &layout);
}

static gboolean consumes_vectors(const SsIrOp *op)
{
    gboolean takes = FALSE;
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        takes |= ss_op_operand(op, i)->type->is_vector;
    SS_EACH (result, op->results)
        takes &= !(*result)->type->is_vector;
    return takes && !g_str_has_prefix(op->name, "scf.") && !g_str_has_prefix(op->name, "cf.");
}

static void lay_out_root(Assigner *self, SsIrOp *op)
{
    if (g_str_has_prefix(op->name, "xegpu.store")) {
        lay_out_store(self, op);
    } else if (ss_op_is(op, "xegpu.prefetch_nd")) {
        lay_out_prefetch(self, op);
    } else if (consumes_vectors(op)) {
        require(self, ss_op_is(op, "builtin.unrealized_conversion_cast"), op);
        lay_out_other(self, op);
    }
    require(self, !ss_op_is(op, "func.call") && !ss_op_is(op, "tt.call"), op);
}

static void run_tasks(Assigner *self)
{
    while (self->tasks.length && !self->obstacle)
        run_task(self, self->tasks.items[--self->tasks.length]);
}

static const SsIrOp *assign(const SsIrOp *function, SsSubgroupGrid grid, gboolean is_trial)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    Assigner self = {arena,
                     grid,
                     is_trial,
                     ss_arena_table(arena, NULL, NULL),
                     ss_arena_table(arena, NULL, NULL),
                     ss_arena_table(arena, NULL, NULL),
                     {0},
                     NULL};
    SsIrOps ops = ss_op_descendants(arena, function);
    SsChannels channels = ss_find_channels(arena, ops);
    SS_EACH (channel, channels)
        SS_EACH (value, channel->values)
            g_hash_table_insert(self.channels, *value, channel);
    for (guint i = ops.length; i-- > 0 && !self.obstacle; run_tasks(&self))
        lay_out_root(&self, ops.items[i]);
    for (guint i = ops.length; i-- > 0 && !self.obstacle; run_tasks(&self))
        SS_EACH (result, ops.items[i]->results)
            if ((*result)->type->is_vector && !versions_of(&self, *result)->length)
                provide(&self, *result, plain(&self, (*result)->type));
    return self.obstacle;
}

gboolean ss_grid_fits(const SsIrOp *function, SsSubgroupGrid grid, const SsIrOp **obstacle)
{
    gboolean is_helper = ss_op_is(function, "func.func") || ss_function_is_private(function);
    *obstacle = is_helper ? function : assign(function, grid, TRUE);
    return !*obstacle;
}

void ss_assign_layouts(SsIrOp *function, SsSubgroupGrid grid)
{
    assign(function, grid, FALSE);
    if (ss_op_is(function, "gpu.func"))
        ss_op_set_integers(function, "known_block_size", "i32",
                           (gint64[]){grid.rows * grid.columns * SS_SUBGROUP_LANES, 1, 1}, 3);
}
