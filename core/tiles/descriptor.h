/* A tile as a tensor descriptor, whose contract must be proved or guarded. */
#pragma once

#include "tiles/surface.h"

typedef struct {
    SsTile *tile; /* with the contract in its guard */
    SsObstacle obstacle;
    SsSurface surface;        /* with the contiguous axis last */
    guint order[SS_MAX_RANK]; /* the tile's axis for each of the surface's */
    gboolean is_transposed;
    const SsExpr *contract; /* what making the descriptor needs */
    const SsExpr *runs_if;  /* a store must not run where it has no lane */
} SsDescriptorPlan;

/* For a tile with no obstacle. */
SsDescriptorPlan ss_plan_descriptor(const SsTile *tile);

/* Python that makes the access through a descriptor; NULL if the kernel has no names for it. */
const char *ss_descriptor_source(const SsDescriptorPlan *plan);
