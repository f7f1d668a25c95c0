/* The sizes of one 2D block instruction. Each target's file has its tables. */
#pragma once

#include "engine/targets/hardware.h"

enum {
    SS_SUBGROUP_LANES = 16,
    SS_DPAS_ROWS = 8,
    SS_DPAS_DEPTH_BITS = 256, /* of one row of A */
    SS_CHANNEL_BITS = 32,     /* what a packed or transposed load moves as one */
};

/* The largest instruction that cuts `rows` by `columns` elements evenly, and how many it takes. Its kind is
 * SS_NO_INSTRUCTION if there is none. */
SsBlockInstruction ss_largest_instruction(const SsHardware *hardware, SsInstructionKind kind,
                                          guint element_bits, gint64 rows, gint64 columns);
/* The elements of a row that it covers. */
gint64 ss_instruction_columns(const SsBlockInstruction *instruction, guint element_bits);
