/* Intel's 2D block I/O. LLVM 22's IntelGpuXe2.h gives PVC and BMG the same tables. The rules' sources are:
 *
 *   CL    cl_intel_subgroup_2d_block_io 1.1.0
 *   SPV   SPV_INTEL_2d_block_io, revision 1
 *   GEN   TritonGENOps.cpp in intel-xpu-backend-for-triton at 6c1649935d
 *
 * Where they differ: CL and LLVM stop at 32-bit elements. SPV asks only 8 bytes of a pitch's alignment. CL
 * and SPV ask 64 of a base's, which compensation provides, since Triton proves 16 at most. The least pitch
 * follows from the least width. */
#include "engine/targets/rules.h"

#include "base/integers.h"
#include "engine/algebra/operators.h"
#include "engine/targets/witness.h"
#include "engine/tiles/descriptor.h"

enum { BASE_ALIGNMENT = 64, UNIT = 4, LEAST_ROW = 64, MOST = 1 << 24 };

/* Compensation reaches the instruction's own alignment, if it moves the base by whole units and elements. */
static SsQuantity base_before_compensation(SsSubject *subject, guint axis)
{
    SsQuantity base = ss_base_address(subject, axis);
    if (subject->compensation && ss_equals(subject->compensation, 0)) {
        base.least_modulus = BASE_ALIGNMENT;
    } else if (subject->compensation) {
        base.value = ss_add(base.value, subject->compensation);
        base.least_modulus = subject->tile->element_bytes;
    }
    return base;
}

/* The width that the lanes use, which is less than the surface's where we chose that. */
static SsQuantity room_after_width(SsSubject *subject, guint axis)
{
    const SsExpr *width = subject->compensation ? subject->surface.axes[axis].shape
                                                : ss_plane_shape(subject->plane, subject->plane->column_axis);
    SsQuantity room = ss_room_in_pitch(subject, width, 0);
    room.needed = ss_phrase(ss_subject_arena(subject), "pitch >= width");
    return room;
}

static gint64 known_alignment(const SsSubject *subject, const SsExpr *base)
{
    return base ? ss_gcd(ss_known_divisor(&subject->tile->knowledge, base), BASE_ALIGNMENT) : 1;
}

/* By how many bytes the base misses its alignment in some execution, for certain. */
static gint64 certain_excess(const SsSubject *subject)
{
    const SsExpr *base = subject->surface.base;
    const SsExpr *there =
        base ? ss_find_witness(subject->tile, base, ss_is_never_multiple, &(gint64){BASE_ALIGNMENT}, NULL)
             : NULL;
    if (!there)
        return 0;
    return ss_residue(there->constant, known_alignment(subject, ss_plus(there, -there->constant)));
}

/* Generated code moves the base back to an aligned one, and widens the row by as much. */
static SsQuantity room_after_compensation(SsSubject *subject, guint axis)
{
    if (subject->compensation)
        return room_after_width(subject, axis);
    gint64 certain = certain_excess(subject);
    gint64 most = BASE_ALIGNMENT - known_alignment(subject, subject->surface.base);
    SsQuantity room = ss_room_in_pitch(subject, subject->surface.axes[axis].shape, certain);
    room.worst = room.value ? ss_plus(room.value, certain - most) : NULL;
    room.needed = ss_phrase(ss_subject_arena(subject), "width + base %% %d <= pitch", BASE_ALIGNMENT);
    return room;
}

/* After that, the columns just left of 0 are real memory. With no lower bound, no lane that matters is there.
 */
static const SsExpr *has_no_left_edge(const SsSubject *subject, G_GNUC_UNUSED guint axis)
{
    if (subject->compensation)
        return ss_equal(subject->compensation, ss_constant(subject->compensation->pool, 0));
    gboolean is_aligned = known_alignment(subject, subject->surface.base) == BASE_ALIGNMENT;
    return ss_constant(subject->tile->analysis->pool,
                       is_aligned || !subject->tile->axes[subject->plane->column_axis].lower);
}

static SsQuantity first_column(SsSubject *subject, guint axis)
{
    SsQuantity x = ss_offset_bytes(subject, axis);
    /* The offset grew by whole units. */
    gint64 unit = MAX(UNIT, subject->tile->element_bytes);
    if (subject->compensation && x.value)
        x.value = ss_sub(x.value, ss_times(ss_div_by(subject->compensation, unit), unit));
    x.suspect = (SsSuspect){NULL, SS_LOWER_BOUND, subject->plane->column_axis};
    x.needed = ss_phrase(ss_subject_arena(subject), "x >= 0, or a base aligned to %d bytes", BASE_ALIGNMENT);
    return x;
}

static const guint ELEMENT_BITS[] = {8, 16, 32, 64, 0};

static const SsRule RULES[] = {
    {SS_CODE_OPERATION, .test = ss_test_operation, .source = "CL, SPV"},
    {SS_CODE_REGULAR_ADDRESS, .test = ss_test_regular_address, .source = "SPV"},
    {SS_CODE_MASK_SHAPE, .test = ss_test_mask_shape, .source = "SPV"},
    {SS_CODE_ELEMENT_SIZE, .test = ss_test_element_size, .element_bits = ELEMENT_BITS, .source = "SPV, GEN"},
    {SS_CODE_TILE_WIDTH, .test = ss_test_tile_width, .modulus = UNIT, .source = "GEN"},
    {SS_CODE_UNIT_STRIDE, .test = ss_test_unit_stride, .predicate = ss_has_unit_stride, .source = "SPV"},
    {SS_CODE_BASE_ALIGNMENT, base_before_compensation, .modulus = UNIT,
     .descriptor_modulus = SS_DESCRIPTOR_ALIGNMENT, .source = "GEN"},
    {SS_CODE_PITCH_ALIGNMENT, ss_stride_bytes, SS_ROWS, .modulus = 16, .range.high = MOST,
     .source = "CL, GEN"},
    {SS_CODE_PITCH_RANGE, ss_stride_bytes, SS_ROWS, .range = {LEAST_ROW, MOST}, .source = "GEN"},
    {SS_CODE_PITCH_COVERS_WIDTH, room_after_width, .range = SS_AT_LEAST(0), .source = "CL, GEN"},
    {SS_CODE_WIDTH_ALIGNMENT, ss_shape_bytes, SS_COLUMNS, .modulus = UNIT, .source = "CL, GEN"},
    {SS_CODE_WIDTH_RANGE, ss_shape_bytes, SS_COLUMNS, .range = {LEAST_ROW, MOST}, .is_untested = TRUE,
     .source = "CL, SPV, GEN"},
    {SS_CODE_HEIGHT_RANGE, ss_shape_elements, SS_ROWS, .range = {1, MOST}, .is_untested = TRUE,
     .source = "CL, SPV"},
    {SS_CODE_X_ALIGNMENT, ss_offset_bytes, SS_COLUMNS, .modulus = UNIT,
     .descriptor_modulus = SS_DESCRIPTOR_ALIGNMENT, .source = "CL, SPV, GEN"},
    {SS_CODE_COMPENSATED_WIDTH, room_after_compensation, .range = SS_AT_LEAST(0), .is_untested = TRUE,
     .source = "GEN"},
    {SS_CODE_LEFT_EDGE, first_column, .range = SS_AT_LEAST(0), .unless = has_no_left_edge,
     .is_untested = TRUE, .source = "GEN"},
    {SS_CODE_UNIFORM_PADDING, .test = ss_test_uniform_padding, .source = "SPV"},
    {0},
};

/* A descriptor of one axis has no rows, and becomes no block op. */
static SsQuantity row_bytes(SsSubject *subject, guint row_axis)
{
    return ss_shape_bytes(subject, row_axis + 1);
}

static SsQuantity room_after_row(SsSubject *subject, guint row_axis)
{
    SsQuantity room = ss_stride_bytes(subject, row_axis);
    room.value = ss_sub(room.value, row_bytes(subject, row_axis).value);
    return room;
}

/* Intel's compiler makes a 2D block op of a descriptor whatever the size of its surface is. */
static const SsRule DESCRIPTOR_RULES[] = {
    {SS_NO_CODE, ss_stride_bytes, SS_ROWS, .range = {LEAST_ROW, MOST}, .obstacle = SS_CODE_DESCRIPTOR_PITCH},
    {SS_NO_CODE, room_after_row, SS_ROWS, .range = SS_AT_LEAST(0), .obstacle = SS_CODE_DESCRIPTOR_PITCH},
    {SS_NO_CODE, row_bytes, SS_ROWS, .range = SS_AT_LEAST(LEAST_ROW), .obstacle = SS_CODE_DESCRIPTOR_SURFACE},
    {SS_NO_CODE, ss_shape_elements, SS_ROWS, .range = {1, MOST}, .obstacle = SS_CODE_DESCRIPTOR_SURFACE},
    {0},
};

#define FROM_TO(low, high) (2 * (high) - (low))
#define ANY_HEIGHT FROM_TO(1, 32)

/* cl_intel_subgroup_2d_block_io 1.1.0. */
static const SsInstructionSizes OPENCL[] = {
    {SS_PLAIN_LOAD, 8, 32, ANY_HEIGHT, 1 | 2},      {SS_PLAIN_LOAD, 8, 16, FROM_TO(8, 32), 4},
    {SS_PLAIN_LOAD, 16, 16, ANY_HEIGHT, 1 | 2},     {SS_PLAIN_LOAD, 32, 16, ANY_HEIGHT, 1},
    {SS_PLAIN_LOAD, 32, 8, ANY_HEIGHT, 1 | 2},      {SS_PACKED_LOAD, 8, 16, 32, 1 | 2 | 4},
    {SS_PACKED_LOAD, 16, 16, 16 | 32, 1 | 2},       {SS_TRANSPOSED_LOAD, 32, 8, 16 | 32, 1},
    {SS_BLOCK_STORE, 8, 16 | 32, FROM_TO(1, 8), 1}, {SS_BLOCK_STORE, 16, 16, FROM_TO(1, 8), 1},
    {SS_BLOCK_STORE, 32, 16, FROM_TO(1, 8), 1},     {SS_BLOCK_PREFETCH, 8, 32, ANY_HEIGHT, 1 | 2},
    {SS_BLOCK_PREFETCH, 8, 16, FROM_TO(8, 32), 4},  {SS_BLOCK_PREFETCH, 8, 16, 32, 1 | 2},
    {SS_BLOCK_PREFETCH, 16, 16, ANY_HEIGHT, 1 | 2}, {SS_BLOCK_PREFETCH, 32, 16, ANY_HEIGHT, 1},
    {SS_BLOCK_PREFETCH, 32, 8, ANY_HEIGHT, 1 | 2},  {0},
};

/* TritonGENOps.cpp of Intel's Triton, which allows more. It serves 64-bit elements, and the tiles that are
 * too small for OpenCL. */
static const SsInstructionSizes TRITON_GEN[] = {
    {SS_PLAIN_LOAD, 8, FROM_TO(4, 64), ANY_HEIGHT, 1 | 2 | 4},
    {SS_PLAIN_LOAD, 16, FROM_TO(2, 32), ANY_HEIGHT, 1 | 2 | 4},
    {SS_PLAIN_LOAD, 32, FROM_TO(1, 16), ANY_HEIGHT, 1 | 2},
    {SS_PLAIN_LOAD, 64, FROM_TO(1, 8), ANY_HEIGHT, 1},
    {SS_PACKED_LOAD, 8, FROM_TO(4, 64), FROM_TO(4, 32), 1 | 2 | 4},
    {SS_PACKED_LOAD, 16, FROM_TO(2, 32), FROM_TO(2, 32), 1 | 2 | 4},
    {SS_TRANSPOSED_LOAD, 32, FROM_TO(1, 8), ANY_HEIGHT, 1},
    {SS_TRANSPOSED_LOAD, 64, FROM_TO(1, 4), 8, 1},
    {SS_BLOCK_STORE, 8, FROM_TO(4, 64), FROM_TO(1, 8), 1},
    {SS_BLOCK_STORE, 16, FROM_TO(2, 32), FROM_TO(1, 8), 1},
    {SS_BLOCK_STORE, 32, FROM_TO(1, 16), FROM_TO(1, 8), 1},
    {SS_BLOCK_STORE, 64, FROM_TO(1, 8), FROM_TO(1, 8), 1},
    {SS_BLOCK_PREFETCH, 8, FROM_TO(4, 64), ANY_HEIGHT, 1 | 2 | 4},
    {SS_BLOCK_PREFETCH, 16, FROM_TO(2, 32), ANY_HEIGHT, 1 | 2 | 4},
    {SS_BLOCK_PREFETCH, 32, FROM_TO(1, 16), ANY_HEIGHT, 1 | 2 | 4},
    {SS_BLOCK_PREFETCH, 64, FROM_TO(1, 8), ANY_HEIGHT, 1 | 2 | 4},
    {0},
};

const SsHardware ss_xe2 = {
    .rules = RULES,
    .descriptor_rules = DESCRIPTOR_RULES,
    .instructions = OPENCL,
    .other_instructions = TRITON_GEN,
    .most_row_bytes = 64,
    .base_alignment = BASE_ALIGNMENT,
    .unit_bytes = UNIT,
    .least_row_bytes = LEAST_ROW,
    .most_rows = MOST,
};
