/* What the parts of ss_settle() ask of each other. */
#pragma once

#include "engine/launches/search.h"
#include "engine/launches/settle.h"

typedef struct {
    SsArena *arena;
    SsBinding *binding;
    SsReplayer *replayer;
    const SsLaunch *launch;
    SsSettleMeans means;
} SsSettler;

/* settle.c */

/* The address holds until the access's next fault. */
SsLaunchFault *ss_add_fault(const SsSettler *settler, SsSettlement *access, SsRemarkCode code,
                            const SsIrOp *cause, const gint64 program[SS_GRID_AXES]);
void ss_fault_with(const SsSettler *settler, SsLaunchFault *fault, const char *name, const char *value);

/* bounds.c: whether the access stays inside its buffer, and whether its arithmetic wraps. */
void ss_settle_bounds(const SsSettler *settler, SsSettlement *access);

/* causes.c */

/* A bit for each axis along which the active lanes cross an end of the buffer. */
guint ss_crossing_axes(const SsLaunch *launch, const SsLaunchArgument *buffer, const SsFootprint *footprint);
/* Adds what most likely has put `address` outside its buffer. */
void ss_explain_outside(const SsSettler *settler, const SsSettlement *access, SsLaunchFault *fault,
                        guint64 address, guint crossing_axes);

/* claims.c */

/* FALSE if an argument breaks its tt.divisibility, on which the facts rest. */
gboolean ss_settle_divisibility(const SsSettler *settler, SsSettlements accesses);
void ss_settle_assumptions(const SsSettler *settler, SsSettlements accesses);

/* hints.c: after the bounds. `refuted` has the values whose hints an earlier access has shown to be false. */
void ss_settle_hints(const SsSettler *settler, SsSettlement *access, GHashTable *refuted);

/* verdict.c */
void ss_settle_verdict(const SsSettler *settler, SsSettlement *access, const SsHardware *hardware);
