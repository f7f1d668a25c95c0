/* Loads and stores in one lane's view: 2D instructions of 16 columns, or a loop over the lane's own elements.
 */
#include "engine/lower/distribute-private.h"

#include "engine/lower/descriptors.h"

enum { LANES = SS_SUBGROUP_LANES };

static void take_identity(SsIrOp *made, const SsIrOp *access)
{
    static const char *const HINTS[] = {"l1_hint", "l2_hint", "l3_hint"};
    for (gsize i = 0; i < G_N_ELEMENTS(HINTS); i++)
        ss_op_copy_attribute(made, access, HINTS[i]);
    made->access = access->access;
}

static SsIrValue *index_constant(SsDistributor *self, gint64 number)
{
    return ss_build_integer(self->at, ss_index_type(self->module), number);
}

static SsIrValue *index_sum(SsDistributor *self, SsIrValue *index, SsIrValue *more)
{
    return ss_sum(self, index, ss_as_index(self, more));
}

/* An offset is an i32 to the instruction. */
static SsIrValue *narrowed(SsDistributor *self, SsIrValue *index)
{
    return ss_build_value(self->at, SS_ARITH_INDEX_CAST, SS_VALUES(index), self->lane->type, NULL);
}

typedef struct {
    SsIrValue *base, *offset, *mask;
} Address;

static Address block_address(SsDistributor *self, const SsIrOp *op, const SsElement *element)
{
    SsBlockOperands block = ss_block_operands(self->at, op);
    SsIrValue *row = ss_as_index(self, ss_sum(self, narrowed(self, block.y), element->indices[0]));
    SsIrValue *column = ss_as_index(self, ss_sum(self, narrowed(self, block.x), element->indices[1]));
    SsIrValue *has_row = ss_test(self, SS_ULT, row, block.height);
    SsIrValue *mask =
        ss_build_binary(self->at, SS_ARITH_ANDI, has_row, ss_test(self, SS_ULT, column, block.width));
    return (Address){block.base,
                     ss_sum(self, ss_build_binary(self->at, SS_ARITH_MULI, row, block.pitch), column), mask};
}

static Address address_of(SsDistributor *self, const SsIrOp *op, const SsElement *element)
{
    if (SS_OP_IS_ANY(op, SS_XEGPU_LOAD_ND, SS_XEGPU_STORE_ND))
        return block_address(self, op, element);
    guint base = ss_op_is(op, SS_XEGPU_STORE);
    SsIrValue *offsets = ss_op_operand(op, base + 1);
    SsIrValue *offset = ss_compute(self, offsets, element);
    if (ss_op_has_attribute(op, "chunk_size"))
        offset = index_sum(self, offset, element->indices[ss_whole_type(self, offsets)->rank]);
    return (Address){ss_op_operand(op, base), offset, ss_compute(self, ss_op_operand(op, base + 2), element)};
}

static void note_by_lanes(SsDistributor *self, SsIrOp *op)
{
    if (SS_OP_IS_ANY(op, SS_XEGPU_LOAD_ND, SS_XEGPU_STORE_ND))
        SS_APPEND(self->arena, self->result.notes,
                  ((SsDistributionNote){SS_CODE_BLOCK_BY_LANES, op, ss_block_type(op), NULL, 0}));
}

SsIrValue *ss_compute_load(SsDistributor *self, SsIrOp *op, const SsElement *element)
{
    Address address = address_of(self, op, element);
    SsIrOp *load = ss_build(self->at, SS_XEGPU_LOAD, SS_VALUES(address.base, address.offset, address.mask),
                            ss_op_result(op)->type->element, ss_op_result(op)->label);
    take_identity(load, op);
    note_by_lanes(self, op);
    return ss_op_result(load);
}

static void store_by_lanes(SsDistributor *self, SsIrOp *op, const SsSpread *spread)
{
    SsPart part = ss_part_of(spread);
    SsIrValue *stored = ss_op_operand(op, 0);
    const SsType *type = ss_whole_type(self, stored);
    SsLaneLoop loop = ss_loop_begin(self, 0, part.registers, NULL);
    SsElement in_tile = ss_element_in(self, spread, loop.counter);
    SsElement element = ss_reshape_element(self, &in_tile, spread->type, type);
    SsIrValue *value = type == spread->type ? ss_compute(self, stored, &in_tile)
                                            : ss_compute(self, ss_op_operand(stored->op, 0), &in_tile);
    Address address = address_of(self, op, &element);
    if (part.columns < LANES)
        address.mask = ss_build_binary(self->at, SS_ARITH_ANDI, address.mask,
                                       ss_test(self, SS_ULT, self->lane, ss_number(self, part.columns)));
    take_identity(ss_build(self->at, SS_XEGPU_STORE,
                           SS_VALUES(value, address.base, address.offset, address.mask), NULL, NULL),
                  op);
    ss_loop_end(self, &loop, NULL);
    note_by_lanes(self, op);
}

/* The instructions for a subgroup's part of a block, which has `rows` and `columns` in memory. */
typedef struct {
    const SsIrOp *access;
    SsBlockInstruction instruction;
    gint64 rows, columns;
    SsBlockOperands block;
    SsIrValue *descriptor;
} Cut;

/* FALSE unless an instruction gives each lane a column, or for a transposed load a row. */
static gboolean choose_instruction(Cut *cut, SsInstructionKind kind, guint bits)
{
    gboolean is_transposed = kind == SS_TRANSPOSED_LOAD;
    if (bits > SS_CHANNEL_BITS || (is_transposed ? cut->rows : cut->columns) % LANES)
        return FALSE;
    /* Left to choose, 8-bit instructions would take 32 columns and transposed ones 32 rows. */
    cut->instruction = ss_largest_instruction(&ss_xe2, kind, bits, is_transposed ? LANES : cut->rows,
                                              bits == 8 && !is_transposed ? LANES : cut->columns);
    if (kind == SS_PLAIN_LOAD && bits == 8 && cut->columns % (4 * LANES) == 0)
        cut->instruction.array_length = 4;
    return cut->instruction.kind && (is_transposed || cut->instruction.width == LANES);
}

/* `first_row` and `first_column` may be NULL for 0. */
static void build_descriptor(SsDistributor *self, Cut *cut, SsIrValue *first_row, SsIrValue *first_column)
{
    const SsBlockInstruction *instruction = &cut->instruction;
    const SsType *element = ss_block_type(cut->access)->element;
    SsBlockOperands *block = &cut->block;
    *block = ss_block_operands(self->at, cut->access);
    block->y = first_row ? index_sum(self, block->y, first_row) : block->y;
    block->x = first_column ? index_sum(self, block->x, first_column) : block->x;
    /* The rules make all three multiples of 4 bytes. */
    if (instruction->element_bits > element->bits) {
        SsIrValue *pack = index_constant(self, instruction->element_bits / element->bits);
        block->width = ss_build_binary(self->at, SS_ARITH_DIVSI, block->width, pack);
        block->pitch = ss_build_binary(self->at, SS_ARITH_DIVSI, block->pitch, pack);
        block->x = ss_build_binary(self->at, SS_ARITH_DIVSI, block->x, pack);
        element = self->lane->type;
    }
    const SsType *type = ss_type_format(
        self->module->types, "!xegpu.tensor_desc<%ux%ux%s, #xegpu.block_tdesc_attr<array_length = %u>>",
        instruction->height, instruction->width, element->text, instruction->array_length);
    cut->descriptor = ss_build_descriptor(self->at, block, type);
}

/* `column` counts the instruction's elements. A store takes `stored`; a load gives `type`. */
static SsIrOp *build_instruction(SsDistributor *self, const Cut *cut, gint64 row, gint64 column,
                                 SsIrValue *stored, const SsType *type)
{
    SsIrValue *y = ss_sum(self, cut->block.y, index_constant(self, row));
    SsIrValue *x = ss_sum(self, cut->block.x, index_constant(self, column));
    SsIrOp *op =
        ss_build(self->at, cut->access->kind,
                 stored ? SS_VALUES(stored, cut->descriptor, y, x) : SS_VALUES(cut->descriptor, y, x), type,
                 type ? ss_op_result(cut->access)->label : NULL);
    ss_op_set_integers(op, "const_offsets", "i64", (gint64[]){G_MININT64, G_MININT64}, 2);
    if (cut->instruction.kind == SS_PACKED_LOAD)
        ss_op_set_attribute(op, "packed", "unit");
    if (cut->instruction.kind == SS_TRANSPOSED_LOAD)
        ss_op_set_integers(op, "transpose", "i64", (gint64[]){1, 0}, 2);
    take_identity(op, cut->access);
    return op;
}

static const SsType *flat_vector(const SsDistributor *self, gint64 count, const SsType *element)
{
    return ss_vector_type(self->module, 1, &count, element);
}

static SsIrValue *load_columns(SsDistributor *self, const Cut *cut, SsIrValue *all)
{
    gint64 height = cut->instruction.height;
    gint64 blocks = cut->instruction.array_length;
    const SsType *element = all->type->element;
    for (gint64 column = 0; column < cut->columns; column += blocks * LANES)
        for (gint64 row = 0; row < cut->rows; row += height) {
            SsIrOp *load =
                build_instruction(self, cut, row, column, NULL, flat_vector(self, blocks * height, element));
            for (gint64 block = 0; block < blocks; block++) {
                SsIrValue *part = ss_build_slice(self->at, ss_op_result(load), (gint64[]){block * height},
                                                 flat_vector(self, height, element));
                all = ss_build_insert_slice(self->at, part, all,
                                            (gint64[]){(column / LANES + block) * cut->rows + row});
            }
        }
    return all;
}

static SsIrValue *load_rows(SsDistributor *self, const Cut *cut, SsIrValue *all)
{
    const SsType *element = all->type->element;
    gint64 pack = SS_CHANNEL_BITS / element->bits;
    gint64 width = cut->instruction.width;
    const SsType *words = flat_vector(self, width, pack > 1 ? self->lane->type : element);
    for (gint64 row = 0; row < cut->rows; row += LANES)
        for (gint64 column = 0; column < cut->columns; column += width * pack) {
            SsIrValue *part = ss_op_result(build_instruction(self, cut, row, column / pack, NULL, words));
            if (pack > 1)
                part = ss_build_value(self->at, SS_VECTOR_BITCAST, SS_VALUES(part),
                                      flat_vector(self, width * pack, element), NULL);
            all = ss_build_insert_slice(self->at, part, all, (gint64[]){row / LANES * cut->columns + column});
        }
    return all;
}

/* Whether it is the right operand of a dpas, perhaps after the branches of guards have met. */
static gboolean is_right_operand(const SsIrValue *value)
{
    SS_EACH_USE (use, value) {
        const SsIrOp *user = ss_use_owner(value->op->module, use);
        guint number = mlirOpOperandGetOperandNumber(use);
        if (ss_op_is(user, SS_XEGPU_DPAS) && number == 1)
            return TRUE;
        if (ss_op_is(user, SS_SCF_YIELD) && ss_op_is(ss_op_parent(user), SS_SCF_IF) &&
            is_right_operand(ss_op_parent(user)->results.items[number]))
            return TRUE;
    }
    return FALSE;
}

static void note_instruction(SsDistributor *self, const Cut *cut, const SsType *element)
{
    const SsBlockInstruction *instruction = &cut->instruction;
    gint64 columns = ss_instruction_columns(instruction, element->bits);
    SsDistributionNote note = {
        instruction->array_length > 1 ? SS_CODE_ARRAY_LENGTH : SS_CODE_TRANSPOSED_LOAD, cut->access,
        ss_vector_type(self->module, 2, (gint64[]){instruction->height, columns}, element),
        ss_vector_type(self->module, 2, (gint64[]){instruction->height, instruction->width}, element),
        instruction->array_length};
    if (instruction->array_length > 1 || instruction->element_bits > element->bits)
        SS_APPEND(self->arena, self->result.notes, note);
}

/* NULL if no instruction fits. */
static SsIrValue *load_blocks(SsDistributor *self, const SsIrOp *op, const SsIrValue *form,
                              gboolean is_transposed)
{
    const SsSpread *spread = ss_spread_of(self, form);
    SsPart part = ss_part_of(spread);
    guint bits = form->type->bits;
    Cut cut = {.access = op,
               .rows = is_transposed ? part.columns : part.rows,
               .columns = is_transposed ? part.rows : part.columns};
    gboolean is_packed =
        !is_transposed && is_right_operand(form) && choose_instruction(&cut, SS_PACKED_LOAD, bits);
    if (part.registers == 1 ||
        (!is_packed && !choose_instruction(&cut, is_transposed ? SS_TRANSPOSED_LOAD : SS_PLAIN_LOAD, bits)))
        return NULL;
    build_descriptor(self, &cut, ss_axis_class(spread, is_transposed)->start,
                     ss_axis_class(spread, !is_transposed)->start);
    note_instruction(self, &cut, form->type->element);
    SsIrValue *zeros = ss_build_zero(self->at, flat_vector(self, part.registers, form->type->element));
    return (is_transposed ? load_rows : load_columns)(self, &cut, zeros);
}

void ss_distribute_load(SsDistributor *self, SsIrOp *op)
{
    gboolean is_transposed = FALSE;
    SsIrValue *form = ss_held_form(op, &is_transposed);
    SsSpread *spread = ss_spread_of(self, form);
    SsIrValue *blocks = ss_op_is(op, SS_XEGPU_LOAD_ND) ? load_blocks(self, op, form, is_transposed) : NULL;
    spread->registers = blocks ? blocks : ss_hold(self, form, spread);
}

void ss_distribute_store(SsDistributor *self, SsIrOp *op)
{
    const SsSpread *spread = ss_spread_of(self, op);
    SsPart part = ss_part_of(spread);
    /* Where subgroups read each other's parts, none may store in place before all have loaded. */
    if (self->needs_barriers && self->result.subgroups > 1)
        ss_build(self->at, SS_GPU_BARRIER, SS_NO_VALUES, NULL, NULL);
    Cut cut = {.access = op, .rows = part.rows, .columns = part.columns};
    if (ss_op_is(op, SS_XEGPU_STORE) || part.registers == 1 ||
        !choose_instruction(&cut, SS_BLOCK_STORE, spread->type->bits)) {
        store_by_lanes(self, op, spread);
        return;
    }
    SsIrValue *all = ss_hold(self, ss_op_operand(op, 0), spread);
    build_descriptor(self, &cut, ss_axis_class(spread, 0)->start, ss_axis_class(spread, 1)->start);
    const SsType *type = flat_vector(self, cut.instruction.height, spread->type->element);
    for (gint64 first = 0; first < part.registers; first += cut.instruction.height)
        build_instruction(self, &cut, first % part.rows, first / part.rows * LANES,
                          ss_build_slice(self->at, all, &first, type), NULL);
}

/* Each subgroup fetches some rows for all. A block that no instruction fits goes without. */
void ss_distribute_prefetch(SsDistributor *self, SsIrOp *op)
{
    const SsType *block = ss_block_type(op);
    gint64 shares = block->shape[0] % self->result.subgroups ? 1 : self->result.subgroups;
    Cut cut = {.access = op, .rows = block->shape[0] / shares, .columns = block->shape[1]};
    cut.instruction = ss_largest_instruction(&ss_xe2, SS_BLOCK_PREFETCH, block->bits, cut.rows, cut.columns);
    if (!cut.instruction.kind || cut.instruction.is_beyond_opencl)
        return;
    build_descriptor(self, &cut, ss_scaled(self, ss_digit(self, self->subgroup, 1, shares), cut.rows), NULL);
    for (gint64 row = 0; row < cut.rows; row += cut.instruction.height)
        for (gint64 column = 0; column < cut.columns;
             column += ss_instruction_columns(&cut.instruction, block->bits))
            build_instruction(self, &cut, row, column, NULL, NULL);
}
