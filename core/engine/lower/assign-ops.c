/* The layouts that each kind of op wants of its operands, and where MLIR 22 cannot share it among subgroups.
 */
#include "engine/lower/assign-private.h"

#include "engine/algebra/algebra.h"
#include "engine/lower/descriptors.h"
#include "engine/lower/vectors.h"
#include "engine/targets/instruction.h"

static gboolean is_transposed_load(const SsAssigner *self, const SsIrOp *op)
{
    return ss_op_is(op, SS_VECTOR_TRANSPOSE) && ss_op_result(op)->type->rank == 2 &&
           ss_op_is(ss_value_definer(ss_assigner_operand(self, op, 0)), SS_XEGPU_LOAD_ND);
}

/* A block load moves as much at once as the hardware allows, and its users cut that up. */
static SsVectorLayout enlarged(SsVectorLayout layout, SsInstructionKind kind, guint bits)
{
    SsBlockInstruction best = ss_largest_instruction(&ss_xe2, kind, bits, layout.data[0], layout.data[1]);
    if (!best.kind || layout.is_transposed)
        return layout;
    layout.instruction[0] = best.height;
    if (bits == 16 || kind == SS_BLOCK_PREFETCH)
        layout.instruction[1] = bits == 16 ? ss_instruction_columns(&best, bits) : best.width;
    return layout;
}

SsVectorLayout ss_own_layout(const SsAssigner *self, const SsIrOp *op, SsVectorLayout wanted)
{
    const SsType *type = ss_op_result(op)->type;
    gint64 axis = 0;
    if (ss_op_is(op, SS_XEGPU_LOAD_ND))
        return enlarged(wanted, SS_PLAIN_LOAD, type->bits);
    if (ss_op_is(op, SS_XEGPU_DPAS))
        return ss_assigner_plain(self, type);
    if (is_transposed_load(self, op) && type->bits <= SS_CHANNEL_BITS &&
        wanted.data[1] % SS_SUBGROUP_LANES == 0 && wanted.data[0] % (SS_CHANNEL_BITS / type->bits) == 0) {
        wanted.lane_pack = SS_CHANNEL_BITS / type->bits;
        wanted.instruction[0] = ss_gcd(wanted.data[0], SS_DPAS_DEPTH_BITS / type->bits);
    } else if (ss_op_is(op, SS_VECTOR_MULTI_REDUCTION) && ss_assigner_is_shared(self)) {
        ss_attribute_integers(ss_op_attribute(op, "reduction_dims"), &axis, 1);
        return ss_layout_sliced(ss_assigner_plain(self, ss_op_operand(op, 0)->type), axis);
    }
    return wanted;
}

/* A descriptor has the layout in its type, so each access gets its own. */
static void lay_out_descriptor(SsAssigner *self, SsIrOp *op, guint index, const SsVectorLayout *layout)
{
    SsIrValue *descriptor = ss_op_operand(op, index);
    if (descriptor->is_argument)
        return;
    const char *text = descriptor->type->text;
    const SsType *type = ss_type_format(op->module->types, "%.*s, %s>", (int)strcspn(text, ",>"), text,
                                        ss_layout_text(self->arena, layout));
    /* MLIR rejects a block with fewer rows or columns than there are subgroups. */
    ss_assigner_require(self, type != NULL, op);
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

static void lay_out_gather(SsAssigner *self, SsIrOp *op, SsVectorLayout layout, const SsType *type)
{
    guint mask = ss_op_operand_count(op) - 1;
    if (ss_op_has_attribute(op, "chunk_size")) {
        ss_assigner_require(self, type->rank == 2 && layout.data[1] == type->shape[1] && layout.data[0] > 1,
                            op);
        layout = ss_assigner_is_shared(self) ? ss_layout_sliced(layout, 1)
                                             : ss_assigner_plain(self, ss_op_operand(op, mask)->type);
    }
    ss_assigner_want(self, op, mask - 1, layout);
    ss_assigner_want(self, op, mask, layout);
}

static void lay_out_dot(SsAssigner *self, SsIrOp *op, SsVectorLayout result)
{
    static const char *const NAMES[] = {"layout_a", "layout_b"};
    ss_assigner_require(self, result.instruction[0] == SS_DPAS_ROWS, op);
    for (guint i = 0; i < 2; i++) {
        SsIrValue *operand = ss_assigner_operand(self, op, i);
        SsVectorLayout layout =
            ss_layout_unsplit(ss_assigner_plain(self, operand->type), operand->type, 1 - i);
        const SsIrOp *maker = ss_value_definer(operand);
        if (!ss_op_is(maker, SS_XEGPU_LOAD_ND) && !is_transposed_load(self, maker))
            ss_assigner_provide(self, operand, layout);
        layout.instruction[1 - i] = SS_DPAS_DEPTH_BITS / operand->type->bits;
        if (i == 1 && is_transposed_load(self, maker))
            layout = ss_own_layout(self, maker, layout);
        ss_assigner_want(self, op, i, layout);
        ss_assigner_set(self, op, NAMES[i], &layout);
    }
    ss_assigner_want(self, op, 2, result);
    ss_assigner_set(self, op, "layout_cd", &result);
}

/* The axis of size 1 that a cast from one axis to two adds; -1 for any other cast. */
static int added_axis(const SsType *from, const SsType *to)
{
    if (from->rank != 1 || to->rank != 2)
        return -1;
    if (to->shape[1] == 1)
        return 1;
    return to->shape[0] == 1 ? 0 : -1;
}

static gboolean feeds_only_broadcasts(const SsIrValue *value)
{
    SS_EACH_USE (use, value)
        if (!ss_op_is(ss_use_owner(value->op->module, use), SS_VECTOR_BROADCAST))
            return FALSE;
    return TRUE;
}

/* FALSE if the op has no rule, or none for several subgroups. */
static gboolean lay_out_shape_op(SsAssigner *self, SsIrOp *op, SsVectorLayout layout)
{
    const SsType *from = ss_op_operand_count(op) ? ss_op_operand(op, 0)->type : NULL;
    const SsType *to = ss_op_result(op)->type;
    if (is_transposed_load(self, op) && layout.lane_pack) {
        ss_assigner_want(self, op, 0, ss_layout_transposed(layout));
    } else if (!ss_assigner_is_shared(self) || !from) {
        return ss_op_is(op, SS_VECTOR_STEP);
    } else if (ss_op_is(op, SS_VECTOR_BROADCAST) && (!from->rank || from->rank == to->rank)) {
        ss_assigner_want(self, op, 0, ss_layout_before_broadcast(layout, from));
    } else if (ss_op_is(op, SS_VECTOR_SHAPE_CAST) && added_axis(from, to) >= 0) {
        SsVectorLayout sliced = ss_layout_sliced(layout, added_axis(from, to));
        ss_assigner_require(self, feeds_only_broadcasts(ss_op_result(op)), op);
        sliced.is_exact = TRUE;
        ss_assigner_want(self, op, 0, sliced);
    } else if (ss_op_is(op, SS_VECTOR_MULTI_REDUCTION) && from->rank == 2 &&
               layout.subgroups[layout.sliced_axis] == 1) {
        ss_assigner_want(self, op, 0, ss_assigner_plain(self, from));
        ss_assigner_want(self, op, 1, layout);
    } else {
        return FALSE;
    }
    return TRUE;
}

static void lay_out_other(SsAssigner *self, SsIrOp *op)
{
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        ss_assigner_want(self, op, i, ss_assigner_plain(self, ss_op_operand(op, i)->type));
}

/* MLIR would fold it into a constant with no layout. */
static gboolean takes_only_constants(const SsIrOp *op)
{
    gboolean only = ss_op_operand_count(op) > 0;
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        only &= ss_op_is(ss_value_definer(ss_op_operand(op, i)), SS_ARITH_CONSTANT);
    return only;
}

void ss_lay_out_operands(SsAssigner *self, SsLayoutTask task)
{
    SsIrOp *op = task.op;
    if (ss_op_is(op, SS_XEGPU_LOAD_ND)) {
        lay_out_descriptor(self, op, 0, &task.layout);
    } else if (ss_op_is(op, SS_XEGPU_LOAD)) {
        lay_out_gather(self, op, task.layout, ss_op_result(op)->type);
    } else if (ss_op_is(op, SS_XEGPU_DPAS)) {
        lay_out_dot(self, op, task.layout);
    } else if (op->traits & SS_TRAIT_ELEMENTWISE) {
        ss_assigner_require(self,
                            !ss_op_is(op, SS_ARITH_CONSTANT) ||
                                !mlirAttributeIsNull(ss_value_constant(ss_op_result(op))),
                            op);
        ss_assigner_require(self, !takes_only_constants(op), op);
        for (guint i = 0; i < ss_op_operand_count(op); i++) {
            ss_assigner_require(self, ss_op_operand(op, i)->type->is_vector, op);
            ss_assigner_want(self, op, i, task.layout);
        }
    } else if (!ss_op_is(op, SS_UNREALIZED_CAST) && !lay_out_shape_op(self, op, task.layout)) {
        ss_assigner_require(self, FALSE, op);
        lay_out_other(self, op);
    }
}

/* Were two subgroups to store one element, the second could read what the first has written. */
static void lay_out_store(SsAssigner *self, SsIrOp *op)
{
    const SsType *type = ss_op_operand(op, 0)->type;
    SsVectorLayout layout = ss_assigner_plain(self, type);
    ss_assigner_require(self, type->is_vector && ss_layout_is_partition(&layout, type), op);
    if (!type->is_vector)
        return;
    ss_assigner_set(self, op, "layout", &layout);
    ss_assigner_want(self, op, 0, layout);
    if (ss_op_is(op, SS_XEGPU_STORE_ND))
        lay_out_descriptor(self, op, 1, &layout);
    else
        lay_out_gather(self, op, layout, type);
}

/* Each subgroup fetches some rows for all. */
static void lay_out_prefetch(SsAssigner *self, SsIrOp *op)
{
    const SsType *block = ss_descriptor_block(op->module, ss_op_operand(op, 0)->type);
    SsVectorLayout layout =
        ss_layout_plain((SsSubgroupGrid){self->grid.rows * self->grid.columns, 1, FALSE}, block);
    layout = enlarged(layout, SS_BLOCK_PREFETCH, block->bits);
    ss_assigner_set(self, op, "layout", &layout);
    lay_out_descriptor(self, op, 0, &layout);
}

static gboolean consumes_vectors(const SsIrOp *op)
{
    gboolean takes = FALSE;
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        takes |= ss_op_operand(op, i)->type->is_vector;
    SS_EACH (result, op->results)
        takes &= !(*result)->type->is_vector;
    return takes && op->dialect != SS_DIALECT_SCF && op->dialect != SS_DIALECT_CF;
}

void ss_lay_out_root(SsAssigner *self, SsIrOp *op)
{
    if (ss_op_has_role(op, SS_ROLE_XEGPU_STORE)) {
        lay_out_store(self, op);
    } else if (ss_op_is(op, SS_XEGPU_PREFETCH_ND)) {
        lay_out_prefetch(self, op);
    } else if (consumes_vectors(op)) {
        ss_assigner_require(self, ss_op_is(op, SS_UNREALIZED_CAST), op);
        lay_out_other(self, op);
    }
    ss_assigner_require(self, !ss_op_is(op, SS_FUNC_CALL) && !ss_op_is(op, SS_TT_CALL), op);
}
