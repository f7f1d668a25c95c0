#include "engine/targets/instruction.h"

#include "base/integers.h"

/* The largest of `sizes` that divides `extent`, or 0. */
static guint largest_dividing(guint sizes, gint64 extent)
{
    for (guint size = 1U << g_bit_storage(sizes); size; size /= 2)
        if ((sizes & size) && extent % size == 0)
            return size;
    return 0;
}

/* `columns` counts elements of `wanted.element_bits`. */
static SsBlockInstruction best_of(const SsInstructionSizes *table, SsBlockInstruction wanted, gint64 rows,
                                  gint64 columns, gint64 most_row_bytes)
{
    SsBlockInstruction best = {0};
    gint64 widest = ss_gcd(columns, most_row_bytes * 8 / wanted.element_bits);
    for (const SsInstructionSizes *sizes = table; sizes && sizes->kind; sizes++) {
        if (sizes->kind != wanted.kind || sizes->bits != wanted.element_bits)
            continue;
        wanted.height = largest_dividing(sizes->heights, rows);
        wanted.width = largest_dividing(sizes->widths, widest);
        wanted.array_length =
            wanted.width ? largest_dividing(sizes->array_lengths, widest / wanted.width) : 0;
        guint elements = wanted.height * wanted.width * wanted.array_length;
        if (elements > best.height * best.width * best.array_length) {
            best = wanted;
            best.count = rows * columns / elements;
        }
    }
    return best;
}

SsBlockInstruction ss_largest_instruction(const SsHardware *hardware, SsInstructionKind kind,
                                          guint element_bits, gint64 rows, gint64 columns)
{
    guint bits = kind == SS_TRANSPOSED_LOAD ? MAX(SS_CHANNEL_BITS, element_bits) : element_bits;
    if (!element_bits || columns * element_bits % bits)
        return (SsBlockInstruction){0};
    columns = columns * element_bits / bits;
    SsBlockInstruction wanted = {.kind = kind, .element_bits = bits};
    SsBlockInstruction best =
        best_of(hardware->instructions, wanted, rows, columns, hardware->most_row_bytes);
    if (best.kind)
        return best;
    wanted.is_beyond_opencl = TRUE;
    return best_of(hardware->other_instructions, wanted, rows, columns, hardware->most_row_bytes);
}

gint64 ss_instruction_columns(const SsBlockInstruction *instruction, guint element_bits)
{
    return (gint64)instruction->width * instruction->array_length * instruction->element_bits / element_bits;
}
