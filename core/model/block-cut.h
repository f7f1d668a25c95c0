/* How XeVM's instructions cut the tile of an access, and which lane gets which element. */
#pragma once

#include "model/codec.h"
#include "model/trace.h"

typedef struct {
    const char *failure;            /* why there are no instructions; the rest is unset then. Or NULL */
    const char *code;               /* the XeVM op, as printed */
    SsBlockInstruction instruction; /* read from that op; `count` is for all planes */
    guint element_bits;             /* of the tile */
    gint64 planes;
    gint64 rows; /* of a plane, as it lies in memory */
    gint64 columns;
} SsBlockCut;

typedef SS_LIST(SsBlockCut) SsBlockCuts;

extern const SsSchema ss_block_cuts_schema;

/* Whether there is an instruction of Intel's to ask the engine about. */
static inline gboolean ss_access_has_cut(const SsAccess *access, const SsJob *job)
{
    return access->verdict <= SS_CONDITIONAL && job->target != SS_TARGET_HOPPER;
}

typedef struct {
    guint lane;
    guint slot; /* among the lane's elements */
} SsHolder;

/* As SPV_INTEL_2d_block_io maps block data to invocations. `column` counts the instruction's elements, on
 * through its blocks. Its sizes and `lanes` are powers of two. */
SsHolder ss_block_holder(const SsBlockInstruction *instruction, guint lanes, guint row, guint column);
