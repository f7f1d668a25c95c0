/* XeGPU's accesses, at the level of a workgroup or a subgroup: layouts do not change what they do. */
#include "engine/interpreter/ops.h"

#include <mlir-c/BuiltinTypes.h>

/* From cl_intel_subgroup_2d_block_io. */
enum {
    BASE_ALIGNMENT = 64,
    LEAST_ROW_BYTES = 64,
    LARGEST_EXTENT = 1 << 24,
    WORD_BYTES = 4,
    PITCH_ALIGNMENT = 16,
    OFFSET_BITS = 32,
    ROWS = 0,
    COLUMNS = 1,
};

/* Each number is static, or else the next operand. */
typedef struct {
    guint count;
    gint64 numbers[SS_MAX_RANK];
    const SsTensor *operands[SS_MAX_RANK];
} Mixed;

static gboolean read_mixed(const SsInstruction *instruction, const char *name, guint *next_operand,
                           Mixed *mixed)
{
    mixed->count = ss_attribute_integers(ss_op_attribute(instruction->op, name), mixed->numbers, SS_MAX_RANK);
    for (guint i = 0; i < MIN(mixed->count, SS_MAX_RANK); i++) {
        if (!mlirShapedTypeIsDynamicSize(mixed->numbers[i]))
            continue;
        if (*next_operand == instruction->in.length)
            return FALSE;
        mixed->operands[i] = SS_IN(instruction, (*next_operand)++);
    }
    return mixed->count <= SS_MAX_RANK;
}

/* Returns the taints of its operands. */
static guint8 evaluate_mixed(const Mixed *mixed, gint64 *numbers)
{
    guint8 taints = 0;
    for (guint i = 0; i < mixed->count; i++) {
        numbers[i] = mixed->operands[i] ? mixed->operands[i]->lanes[0] : mixed->numbers[i];
        taints |= mixed->operands[i] ? mixed->operands[i]->taints[0] : 0;
    }
    return taints;
}

/* The 64x32xf16 of a descriptor's type, as a vector. */
static const SsType *block_of(const SsMachine *machine, const SsTensor *descriptor)
{
    if (descriptor->type->pointee || strstr(descriptor->type->text, "scatter_tdesc_attr"))
        return NULL;
    const char *body = strchr(descriptor->type->text, '<') + 1;
    const SsType *block =
        ss_type_format(machine->kernel->module->types, "vector<%.*s>", (int)strcspn(body, ",>"), body);
    return block && block->rank >= 1 && block->rank <= 2 ? block : NULL;
}

/* The `p & 63` of a base like `p - (p & 63)`, or NULL. The surface then starts left of its tensor. */
static const SsIrValue *find_compensation(const SsIrValue *base)
{
    enum { MAX_TERMS = 64 };
    const SsIrOp *op = ss_value_definer(base);
    for (guint i = 0; i < MAX_TERMS && SS_OP_IS_ANY(op, SS_ARITH_SUBI, SS_ARITH_ADDI); i++) {
        const SsIrOp *term = ss_value_definer(ss_op_operand(op, 1));
        const SsIrOp *mask = ss_op_is(term, SS_ARITH_ANDI) ? ss_value_definer(ss_op_operand(term, 1)) : NULL;
        if (ss_op_is(op, SS_ARITH_SUBI) && ss_op_is(mask, SS_ARITH_CONSTANT) &&
            ss_op_integer(mask, "value", 0) == BASE_ALIGNMENT - 1)
            return ss_op_result(term);
        op = ss_value_definer(ss_op_operand(op, 0));
    }
    return NULL;
}

typedef struct {
    Mixed shape, strides;
    const SsTensor *compensation;
} Surface;

gboolean ss_prepare_nd_descriptor(SsMachine *machine, SsInstruction *instruction)
{
    Surface *surface = instruction->plan = SS_NEW(machine->arena, Surface);
    const SsIrValue *compensation = find_compensation(ss_op_operand(instruction->op, 0));
    surface->compensation = compensation ? machine->tensors[compensation->id] : NULL;
    const SsType *block = block_of(machine, SS_OUT(instruction));
    guint next = 1;
    return block && !ss_attribute_integers(ss_op_attribute(instruction->op, "const_offsets"), NULL, 0) &&
           read_mixed(instruction, "const_shape", &next, &surface->shape) &&
           read_mixed(instruction, "const_strides", &next, &surface->strides) &&
           surface->shape.count == block->rank && surface->strides.count == block->rank;
}

void ss_execute_nd_descriptor(G_GNUC_UNUSED SsMachine *machine, SsInstruction *instruction)
{
    const Surface *surface = instruction->plan;
    SsView *view = ss_view(SS_OUT(instruction));
    view->base = SS_IN(instruction, 0)->lanes[0];
    view->compensation = surface->compensation ? surface->compensation->lanes[0] : 0;
    SS_OUT(instruction)->taints[0] = SS_IN(instruction, 0)->taints[0] |
                                     evaluate_mixed(&surface->shape, view->shape) |
                                     evaluate_mixed(&surface->strides, view->strides);
}

typedef struct {
    const SsTensor *descriptor;
    const SsType *block;
    Mixed offsets;
    gint64 (*positions)[2]; /* the row and column of each lane */
} BlockAccess;

/* A load gives its blocks one after another, each perhaps transposed, or with its rows packed in groups. */
static gboolean place_lanes(SsMachine *machine, SsInstruction *instruction, const SsTensor *tile)
{
    BlockAccess *access = instruction->plan;
    gint64 order[2] = {ROWS, COLUMNS};
    ss_attribute_integers(ss_op_attribute(instruction->op, "transpose"), order, 2);
    gint64 size = ss_type_element_count(access->block);
    gint64 width = access->block->shape[access->block->rank - 1];
    gint64 height = size / width;
    gint64 packed =
        ss_op_has_attribute(instruction->op, "packed") ? tile->type->shape[tile->type->rank - 1] : 1;
    if (tile->count % size || tile->type->bits != access->block->bits || height % packed ||
        (packed > 1 && order[0] != ROWS))
        return FALSE;
    access->positions = ss_arena_alloc(machine->arena, tile->count * sizeof *access->positions);
    for (gint64 i = 0; i < tile->count; i++) {
        gint64 lane = i % size;
        access->positions[i][ROWS] =
            order[0] == ROWS ? lane / (width * packed) * packed + lane % packed : lane % height;
        access->positions[i][COLUMNS] =
            i / size * width + (order[0] == ROWS ? lane / packed % width : lane / height);
    }
    ss_prepare_footprint(machine, instruction, instruction->out.length ? SS_LOAD : SS_STORE, tile);
    return TRUE;
}

gboolean ss_prepare_block_access(SsMachine *machine, SsInstruction *instruction)
{
    gboolean is_store = ss_op_is(instruction->op, SS_XEGPU_STORE_ND);
    BlockAccess *access = instruction->plan = SS_NEW(machine->arena, BlockAccess);
    access->descriptor = SS_IN(instruction, is_store);
    access->block = block_of(machine, access->descriptor);
    guint next = 1 + is_store;
    if (!access->block || !read_mixed(instruction, "const_offsets", &next, &access->offsets))
        return FALSE;
    return (!is_store && !instruction->out.length) ||
           place_lanes(machine, instruction, is_store ? SS_IN(instruction, 0) : SS_OUT(instruction));
}

/* Breaking one is undefined, whether or not a lane lies on the surface. */
static void test_conditions(SsMachine *machine, const SsIrOp *op, const SsView *view, const SsType *block)
{
    gint64 element_bytes = ss_type_element_bytes(block);
    gint64 width = CLAMP(view->shape[COLUMNS], G_MININT32, G_MAXUINT32) * element_bytes;
    gint64 pitch = CLAMP(view->strides[ROWS], G_MININT32, G_MAXUINT32) * element_bytes;
    gint64 height = view->shape[ROWS];
    gint64 column = view->offsets[COLUMNS] * element_bytes;
    gboolean covers_margin =
        column < view->compensation && column + block->shape[COLUMNS] * element_bytes > 0;
    const struct {
        SsIncidentKind kind;
        gboolean holds;
        gint64 found;
    } conditions[] = {
        {SS_BREACH_INNER_STRIDE, view->strides[COLUMNS] == 1, view->strides[COLUMNS]},
        {SS_HARDWARE_BASE_ALIGNMENT, view->base % BASE_ALIGNMENT == 0, view->base},
        {SS_HARDWARE_WIDTH_RANGE, width >= LEAST_ROW_BYTES && width <= LARGEST_EXTENT, width},
        {SS_HARDWARE_WIDTH_ALIGNMENT, width % WORD_BYTES == 0, width},
        {SS_HARDWARE_HEIGHT_RANGE, height >= 1 && height <= LARGEST_EXTENT, height},
        {SS_HARDWARE_PITCH_RANGE, pitch >= LEAST_ROW_BYTES && pitch <= LARGEST_EXTENT, pitch},
        {SS_HARDWARE_PITCH_ALIGNMENT, pitch % PITCH_ALIGNMENT == 0, pitch},
        {SS_HARDWARE_PITCH_COVERS_WIDTH, pitch >= width, pitch},
        {SS_HARDWARE_OFFSET_ALIGNMENT, column % WORD_BYTES == 0, column},
        {SS_HARDWARE_LEFT_EDGE, !view->compensation || !covers_margin,
         (column - view->compensation) / element_bytes},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(conditions); i++)
        if (!conditions[i].holds)
            ss_machine_report(machine, op, conditions[i].kind, conditions[i].found);
}

void ss_execute_block_access(SsMachine *machine, SsInstruction *instruction)
{
    const BlockAccess *access = instruction->plan;
    SsView view = *ss_view(access->descriptor);
    guint8 taints = access->descriptor->taints[0] | evaluate_mixed(&access->offsets, view.offsets);
    /* A block of one axis is a plain read of consecutive elements, with no surface to bound it. */
    gboolean has_surface = access->block->rank == 2;
    if (has_surface) {
        view.offsets[ROWS] = ss_sign_extend(view.offsets[ROWS], OFFSET_BITS);
        view.offsets[COLUMNS] = ss_sign_extend(view.offsets[COLUMNS], OFFSET_BITS);
        test_conditions(machine, instruction->op, &view, access->block);
    }
    SsFootprint *footprint = instruction->footprint;
    if (!footprint)
        return;
    footprint->taints = taints;
    for (guint i = 0; i < footprint->count; i++) {
        guint64 row = has_surface ? (guint64)view.offsets[ROWS] + access->positions[i][ROWS] : 0;
        guint64 column = (guint64)view.offsets[has_surface] + access->positions[i][COLUMNS];
        footprint->addresses[i] = view.base + (row * view.strides[ROWS] + column) * footprint->bytes;
        footprint->active[i] =
            !has_surface || (row < (guint64)view.shape[ROWS] && column < (guint64)view.shape[COLUMNS]);
    }
    if (footprint->direction == SS_LOAD)
        ss_access_load(machine, instruction, NULL, SS_FILL_ZERO);
    else
        ss_access_store(machine, instruction, SS_IN(instruction, 0));
}

/* Its last operands are a base, offsets in elements, and a mask. The mode gets the size of a chunk. */
gboolean ss_prepare_scattered(SsMachine *machine, SsInstruction *instruction)
{
    gboolean is_load = instruction->out.length > 0;
    const SsTensor *tile = is_load ? SS_OUT(instruction) : SS_IN(instruction, 0);
    SsTensor *const *address = instruction->in.items + !is_load;
    guint chunks = address[1]->count;
    instruction->mode = tile->count / chunks;
    ss_prepare_footprint(machine, instruction, is_load ? SS_LOAD : SS_STORE, tile);
    return address[2]->count == chunks && instruction->mode * chunks == tile->count;
}

void ss_execute_scattered(SsMachine *machine, SsInstruction *instruction)
{
    SsFootprint *footprint = instruction->footprint;
    SsTensor *const *address = instruction->in.items + (footprint->direction == SS_STORE);
    const SsTensor *base = address[0];
    const SsTensor *offsets = address[1];
    const SsTensor *mask = address[2];
    footprint->taints = 0;
    for (guint i = 0; i < footprint->count; i++) {
        gint64 chunk = i / instruction->mode;
        footprint->addresses[i] =
            base->lanes[0] + ((guint64)offsets->lanes[chunk] + i % instruction->mode) * footprint->bytes;
        footprint->active[i] = mask->lanes[chunk] != 0;
        footprint->taints |=
            mask->taints[chunk] | (footprint->active[i] ? base->taints[0] | offsets->taints[chunk] : 0);
    }
    if (footprint->direction == SS_LOAD)
        ss_access_load(machine, instruction, NULL, SS_FILL_ZERO);
    else
        ss_access_store(machine, instruction, SS_IN(instruction, 0));
}
