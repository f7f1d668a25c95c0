/* A tile as a tensor descriptor, whose contract must be proved or guarded. */
#pragma once

#include "tiles/surface.h"

enum { SS_DESCRIPTOR_ALIGNMENT = 16 }; /* in bytes; from Triton's semantic.py and interpreter.py */

typedef struct {
    SsTile *tile; /* with the contract in its guard */
    SsObstacle obstacle;
    SsSurface surface;        /* with the contiguous axis last */
    guint order[SS_MAX_RANK]; /* the tile's axis for each of the surface's */
    gboolean is_transposed;
    const SsExpr *guard_of_strides; /* the guard before the contract was added */
    const SsExpr *contract;         /* what making the descriptor needs */
    const SsExpr *runs_if;          /* a store must not run where it has no lane */
} SsDescriptorPlan;

/* For a tile with no obstacle. */
SsDescriptorPlan ss_plan_descriptor(const SsTile *tile);

/* Python that makes the access through a descriptor. */
const char *ss_descriptor_source(const SsDescriptorPlan *plan);
