#include "engine/targets/instruction.h"

/* Every size is a power of two, so a set of them is their sum. */
#define FROM_TO(low, high) (2 * (high) - (low))
#define ANY_HEIGHT FROM_TO(1, 32)

enum { MAX_ROW_BYTES = 64 };

typedef struct {
    SsInstructionKind kind;
    guint bits;
    guint widths, heights, array_lengths;
} Sizes;

/* cl_intel_subgroup_2d_block_io 1.1.0. LLVM's IntelGpuXe2.h gives both chips the same tables. */
static const Sizes OPENCL[] = {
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
static const Sizes TRITON_GEN[] = {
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

/* 0 if none of `sizes` divides `extent`. */
static guint largest_dividing(guint sizes, gint64 extent)
{
    guint dividing = sizes & (guint)(extent ^ (extent - 1));
    while (dividing & (dividing - 1))
        dividing &= dividing - 1;
    return dividing;
}

static SsBlockInstruction best_of(const Sizes *table, SsInstructionKind kind, guint bits, gint64 rows,
                                  gint64 columns)
{
    SsBlockInstruction best = {0};
    gint64 reach = MIN(columns & -columns, MAX_ROW_BYTES * 8 / bits);
    for (; table->kind; table++) {
        if (table->kind != kind || table->bits != bits)
            continue;
        guint height = largest_dividing(table->heights, rows);
        guint width = largest_dividing(table->widths, reach);
        guint length = width ? largest_dividing(table->array_lengths, reach / width) : 0;
        if (height * width * length > best.height * best.width * best.array_length)
            best = (SsBlockInstruction){
                kind, bits, height, width, length, rows / height * (columns / width / length), FALSE};
    }
    return best;
}

SsBlockInstruction ss_best_instruction(SsInstructionKind kind, guint element_bits, gint64 rows,
                                       gint64 columns)
{
    guint bits = kind == SS_TRANSPOSED_LOAD ? MAX(SS_CHANNEL_BITS, element_bits) : element_bits;
    if (!element_bits || columns * element_bits % bits)
        return (SsBlockInstruction){0};
    columns = columns * element_bits / bits;
    SsBlockInstruction best = best_of(OPENCL, kind, bits, rows, columns);
    if (best.kind)
        return best;
    best = best_of(TRITON_GEN, kind, bits, rows, columns);
    best.is_beyond_opencl = best.kind != SS_NO_INSTRUCTION;
    return best;
}

gint64 ss_instruction_columns(const SsBlockInstruction *instruction, guint element_bits)
{
    return (gint64)instruction->width * instruction->array_length * instruction->element_bits / element_bits;
}
