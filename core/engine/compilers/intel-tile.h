/* The largest 2D block instruction that delivers elements to the very lanes and registers of a layout. */
#pragma once

#include "engine/compilers/axis-info.h"
#include "engine/compilers/intel.h"
#include "engine/compilers/linear-layout.h"

typedef struct {
    const SsLinearLayout *layout;
    const gint64 *shape;
    guint element_bits;
    guint contiguous_axis; /* in memory */
    gboolean is_store;
    gboolean is_one_matrix;   /* a transposed load is kept to one operand of a DPAS */
    const SsTritonInfo *mask; /* or NULL */
} SsIntelTileRequest;

typedef struct {
    gboolean exists;
    SsIntelInstruction instruction;
    guint lane_axis;          /* that along which the first lanes lie */
    guint other_axis;         /* the second axis of the tile */
    gint64 size[SS_MAX_RANK]; /* what one instruction covers of the tensor */
} SsIntelTile;

SsIntelTile ss_intel_tile(const SsIntelTileRequest *request);
/* How many messages the compiler reckons that a load takes, as a block op or not. */
gint64 ss_intel_load_cost(const SsIntelTileRequest *request);
/* Whether the hardware has rows of that many elements. */
gboolean ss_intel_row_fits(gint64 width, guint element_bits);
