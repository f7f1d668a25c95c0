/* NVIDIA's Tensor Memory Accelerator, as Triton drives it on Hopper. CUDA is the driver API's reference for
 * cuTensorMapEncodeTiled, and TRITON is the contract of tl.make_tensor_descriptor. What is "measured" was
 * seen on an H100. */
#include "engine/targets/rules.h"

enum { ALIGNMENT = 16, MOST_BOX = 256 };

#define MOST_SHAPE (G_GINT64_CONSTANT(1) << 31) /* a shape is an i32, though TMA takes 2^32 */
#define MOST_PITCH (G_GINT64_CONSTANT(1) << 40)

static const guint ELEMENT_BITS[] = {8, 16, 32, 64, 0};

/* A store writes on to the next 16 bytes at a row's end. With no bound, it never meets one. */
static const SsExpr *has_no_row_end(const SsSubject *subject, G_GNUC_UNUSED guint axis)
{
    const SsTile *tile = subject->tile;
    return ss_constant(tile->analysis->pool, !tile->axes[subject->plane->column_axis].upper);
}

static const SsRule RULES[] = {
    {SS_CODE_OPERATION, .test = ss_test_operation, .source = "TRITON"},
    {SS_CODE_REGULAR_ADDRESS, .test = ss_test_regular_address, .source = "CUDA"},
    {SS_CODE_MASK_SHAPE, .test = ss_test_mask_shape, .source = "CUDA"},
    {SS_CODE_ELEMENT_SIZE, .test = ss_test_element_size, .element_bits = ELEMENT_BITS, .source = "CUDA"},
    {SS_CODE_TILE_WIDTH, .test = ss_test_tile_width, .modulus = ALIGNMENT, .source = "CUDA"},
    {SS_CODE_UNIT_STRIDE, .test = ss_test_unit_stride, .source = "CUDA"},
    {SS_CODE_BASE_ALIGNMENT, ss_base_address, .modulus = ALIGNMENT, .source = "CUDA"},
    {SS_CODE_PITCH_ALIGNMENT, ss_stride_bytes, SS_ROWS, .modulus = ALIGNMENT, .range.high = MOST_PITCH,
     .source = "CUDA"},
    {SS_CODE_PITCH_RANGE, ss_stride_bytes, SS_ROWS, .range = {0, MOST_PITCH}, .source = "CUDA"},
    {SS_CODE_WIDTH_ALIGNMENT, ss_shape_bytes, SS_COLUMNS, .modulus = ALIGNMENT, .unless = has_no_row_end,
     .is_for_stores = TRUE, .source = "measured"},
    {SS_CODE_HEIGHT_RANGE, ss_shape_elements, SS_ROWS, .range = {1, MOST_SHAPE}, .source = "CUDA, TRITON"},
    {SS_CODE_X_ALIGNMENT, ss_offset_bytes, SS_COLUMNS, .modulus = ALIGNMENT, .source = "TRITON"},
    {SS_CODE_UNIFORM_PADDING, .test = ss_test_uniform_padding, .source = "CUDA"},
    {0},
};

static const SsRule NO_RULES[] = {{0}};

#define UP_TO_BOX(low) (2 * MOST_BOX - (low))
#define BOXES(bits)                                                                                          \
    {SS_PLAIN_LOAD, bits, UP_TO_BOX(8 * ALIGNMENT / (bits)), UP_TO_BOX(1), 1},                               \
    {                                                                                                        \
        SS_BLOCK_STORE, bits, UP_TO_BOX(8 * ALIGNMENT / (bits)), UP_TO_BOX(1), 1                             \
    }

static const SsInstructionSizes COPIES[] = {BOXES(8), BOXES(16), BOXES(32), BOXES(64), {0}};

const SsHardware ss_hopper = {
    .rules = RULES,
    .descriptor_rules = NO_RULES,
    .instructions = COPIES,
    .most_row_bytes = 128, /* the widest swizzle of shared memory */
    .base_alignment = ALIGNMENT,
    .unit_bytes = ALIGNMENT,
    .least_row_bytes = ALIGNMENT,
    .most_rows = G_MAXINT32,
    .is_tma = TRUE,
};
