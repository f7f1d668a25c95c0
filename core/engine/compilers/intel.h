/* What Intel's Triton compiler makes of each load and store of a TTIR module, from what that compiler can
 * see: AxisInfo, constant strides and the layouts that it picks. Our own facts play no part.
 *
 * A first gate marks an access as a candidate, and a second cuts it into 2D block instructions. For the left
 * operand of a dot, `a + rows[:, None] * PITCH + depth[None, :]`, 64 x 32 of f16 on 4 warps:
 *
 *     PITCH            mask         mark       instruction  failed
 *     256              none         row major  16 x 16 x 2
 *     256              rows < M     row major  1 x 16 x 1   SS_INTEL_MASK_CUTS, blaming the comparison
 *     argument `lda`   any          none       none         SS_INTEL_RUN_TIME_PITCH, with the scalar `lda` */
#pragma once

#include "engine/ir/module.h"

/* The compiler that the model was held against. */
#define SS_INTEL_COMPILER "intel-xpu-backend-for-triton 6c1649935d (Triton 3.8)"

/* In the order in which they are made. After each: what `found` and `needed` count. */
typedef enum {
    SS_INTEL_PASSED,
    /* The first gate. */
    SS_INTEL_RANK,              /* axes */
    SS_INTEL_CONTIGUITY,        /* elements in a run along `axis` */
    SS_INTEL_ROW_STRIDE,        /* nothing: the rows along `axis` are not seen to be evenly spaced */
    SS_INTEL_RUN_TIME_PITCH,    /* nothing: the pitch has the factor `scalar` */
    SS_INTEL_PITCH_ALIGNMENT,   /* the pitch, and what must divide it, in bytes */
    SS_INTEL_BASE_ALIGNMENT,    /* what divides the start of each row, in bytes */
    SS_INTEL_DESCRIPTOR_ORIGIN, /* nothing */
    SS_INTEL_DESCRIPTOR_BASE,   /* what divides the base, in bytes */
    SS_INTEL_DESCRIPTOR_WIDTH,  /* what is seen to divide the last shape, in elements */
    SS_INTEL_DESCRIPTOR_INDEX,  /* what is seen to divide the last index, in elements */
    SS_INTEL_DESCRIPTOR_PITCH,  /* what divides the pitch, in bytes */
    /* The second gate. */
    SS_INTEL_STORE_RANK,    /* axes */
    SS_INTEL_LAYOUT,        /* nothing: the culprit is the op that chose the layout */
    SS_INTEL_MASK,          /* lanes along `axis` over which the mask is constant */
    SS_INTEL_BATCH_AXIS,    /* nothing: a tile would lie along `axis` */
    SS_INTEL_SURFACE_SIZE,  /* the width or pitch, and its limit, in bytes */
    SS_INTEL_PITCH_VALUE,   /* nothing: the pitch along `axis` is no constant, and cannot be passed on */
    SS_INTEL_PITCH_RANGE,   /* the pitch, and the limit that it passes, in bytes */
    SS_INTEL_REPEATED_ROWS, /* nothing: all rows have one address */
    /* An access that fails one of these is still a block op, but a small one. */
    SS_INTEL_MASK_CUTS, /* as for SS_INTEL_MASK */
    SS_INTEL_FEW_ROWS,  /* rows in an instruction */
    SS_INTEL_TEST_COUNT,
} SsIntelTest;

/* `ttig.block_io` at the end of TTGIR. */
typedef enum { SS_INTEL_UNMARKED, SS_INTEL_ROW_MAJOR, SS_INTEL_COLUMN_MAJOR } SsIntelMark;

typedef struct {
    guint height;
    guint width; /* in elements of `element_bits`, into which narrower ones may be packed */
    guint array_length;
    guint element_bits;
    gboolean is_transposed;
} SsIntelInstruction;

typedef struct {
    gboolean is_known; /* if not, all else is zero */
    SsIntelMark mark;
    gboolean is_block;
    gboolean is_small;
    SsIntelInstruction instruction; /* if it is a block op */
    /* Only in a copy of its loop, for launches on which the mask is all true or the width divides. */
    gboolean is_versioned;
    /* A descriptor argument whose width has no `tt.shape.N.divisibility` is taken to have a good one. */
    gboolean assumes_width;

    SsIntelTest failed;      /* the first */
    const SsIrOp *culprit;   /* never NULL after a failure: at worst the access itself */
    const SsIrValue *scalar; /* the one to name in a message or a hint, or NULL */
    guint axis;
    gint64 found;
    gint64 needed;
} SsIntelPrediction;

typedef struct {
    guint num_warps; /* a power of two; 0 for Triton's 4 */
    /* As if each run-time pitch were a constexpr of a good size. It tells whether that hint would help. */
    gboolean has_constant_pitches;
    /* Likewise, as if no tensor of indices were taken modulo anything. */
    gboolean drops_wraps;
} SsIntelOptions;

typedef struct SsIntelModel SsIntelModel;

/* It lives in `arena`, and holds until the module changes. Its cost is linear in the module. */
SsIntelModel *ss_intel_model_new(SsArena *arena, const SsModule *module, SsIntelOptions options);

/* Not known for a block pointer, for an op that has a layout already or is neither a load nor a store, for
 * code that the compiler removes, and for a candidate beside a `tt.dot_scaled`. */
SsIntelPrediction ss_intel_predict(const SsIntelModel *model, const SsIrOp *op);

/* For a model that drops wraps: with a mask in the place of the `%` that `written` blames. */
SsIntelPrediction ss_intel_predict_unwrapped(const SsIntelModel *model, const SsIrOp *op,
                                             const SsIntelPrediction *written);

/* "run-time-pitch" and "MaterializeBlockPointer.cpp"; NULL for SS_INTEL_PASSED. */
const char *ss_intel_test_name(SsIntelTest test);
const char *ss_intel_test_source(SsIntelTest test);
