/* A target: its rules and its instructions. Each has one file, which names their sources. */
#pragma once

#include "engine/algebra/expr.h"

/* The sizes of one kind of instruction. Every size is a power of two, so a set of them is their sum. */
typedef struct {
    SsInstructionKind kind;
    guint bits;
    guint widths, heights, array_lengths;
} SsInstructionSizes;

typedef struct {
    const struct SsRule *rules;                   /* that a verdict lists */
    const struct SsRule *descriptor_rules;        /* that a new descriptor must keep, beside its contract */
    const SsInstructionSizes *instructions;       /* ended by one of no kind */
    const SsInstructionSizes *other_instructions; /* beyond OpenCL's, for where none of those fits */
    gint64 most_row_bytes;                        /* of an instruction */
    gint64 base_alignment;  /* of an instruction, which generated code reaches by moving the base back */
    gint64 unit_bytes;      /* of the base before that, the width and the first column */
    gint64 least_row_bytes; /* of a surface's width, and so of its pitch */
    gint64 most_rows;
    gboolean
        is_tma; /* its instructions are copies of TMA, for descriptors alone; XeGPU cannot express them */
} SsHardware;

#define SS_TARGET(id, name, title, hardware) extern const SsHardware hardware;
#include "model/target-table.h"
#undef SS_TARGET

const SsHardware *ss_hardware(SsTargetId target);
