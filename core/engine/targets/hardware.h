/* What a GPU asks of a 2D block instruction. docs/hardware.md has the rules with their sources. */
#pragma once

#include "engine/algebra/expr.h"

typedef struct {
    const char *chip;
    guint element_bits[5]; /* ended by 0 */
    gint64 base_alignment; /* of the instruction, which generated code reaches by moving the base back */
    gint64 unit_bytes;     /* of the base before that, the width and the first column */
    gint64 pitch_alignment;
    SsRange pitch_bytes;
    SsRange width_bytes;
    SsRange height;
} SsHardware;

const SsHardware *ss_hardware(SsTargetId target);
