#include "engine/targets/hardware.h"

/* CL is cl_intel_subgroup_2d_block_io 1.1.0, and GEN is TritonGENOps.cpp of Intel's Triton. LLVM's
 * IntelGpuXe2.h gives both chips the same tables. */
#define XE2_RULES                                                                                            \
    .element_bits = {8, 16, 32, 64},  /* GEN */                                                              \
        .base_alignment = 64,         /* CL */                                                               \
        .unit_bytes = 4,              /* CL, GEN */                                                          \
        .pitch_alignment = 16,        /* CL, GEN */                                                          \
        .pitch_bytes = {64, 1 << 24}, /* at least the width; the cap is GEN's */                             \
        .width_bytes = {64, 1 << 24}, /* CL, GEN */                                                          \
        .height = {1, 1 << 24}        /* CL */

const SsHardware *ss_hardware(SsTargetId target)
{
    static const SsHardware CHIPS[] = {
        [SS_TARGET_PVC] = {"pvc", XE2_RULES},
        [SS_TARGET_BMG] = {"bmg", XE2_RULES},
    };
    return &CHIPS[target];
}
