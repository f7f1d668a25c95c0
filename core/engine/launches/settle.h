/* All that one launch means for the accesses of a kernel. The closed form proves that there is no fault, or
 * points at a program. Only what the interpreter then sees in that program is reported. */
#pragma once

#include "engine/launches/replay.h"
#include "engine/targets/hardware.h"
#include "engine/tiles/tile.h"
#include "model/launch.h"

typedef struct {
    SsRemarkCode code;
    const SsIrOp *cause;
    SsWitness witness;
    SS_LIST(SsRemarkArgument) arguments; /* of its remark, beside the witness */
} SsLaunchFault;

/* One access: what is asked, and the answer. */
typedef struct {
    const SsTile *tile;
    const SsExpr *guard;   /* whose share is wanted, or NULL */
    SsLaunchResult result; /* its fault is the last of these with an address, or else the first */
    SS_LIST(SsLaunchFault) faults;
} SsSettlement;

typedef SS_LIST(SsSettlement) SsSettlements;

typedef enum {
    SS_SETTLE_FREELY,
    SS_SETTLE_BY_CLOSED_FORM, /* without running a small grid where that is not enough */
} SsSettleMeans;

/* Fills in `accesses`, which are those of the kernel and its callees in the order of the text. Their tiles'
 * analysis has no --assume, and the answers live as long as it does. */
void ss_settle(SsReplayer *replayer, const SsLaunch *given, const SsHardware *hardware, SsSettleMeans means,
               SsSettlements accesses);
