/* A tile as a tensor descriptor. */
#pragma once

#include "engine/tiles/surface.h"

enum {
    SS_DESCRIPTOR_ALIGNMENT = 16, /* in bytes; both from Triton's semantic.py and interpreter.py */
    SS_DESCRIPTOR_MAX_RANK = 5,
};

typedef struct {
    SsTile *tile; /* with the contract in its guard; it may have gained or lost axes of one lane */
    SsObstacle obstacle;
    SsSurface surface;        /* with the contiguous axis last */
    guint order[SS_MAX_RANK]; /* the tile's axis for each of the surface's */
    gboolean is_transposed;
    SsIrOp *loop; /* the outermost loop around the access, before which the descriptor is made; or NULL */
    /* Some lane is active. The access must not run otherwise: a shape may then be empty, and NVIDIA's GPUs
     * fault on a block that is all padding if the base lies outside the tensor. */
    const SsExpr *runs_if;
    /* What divides the last shape and index, and must be spelled for the compiler to see it; or 0. */
    gint64 column_multiple;
} SsDescriptorPlan;

/* For a tile with no obstacle. `most_rows` is the height to take where no other is known. The contract is
 * left to targets/contract.h. */
SsDescriptorPlan ss_plan_descriptor(const SsTile *tile, gint64 most_rows);
