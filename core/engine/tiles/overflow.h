/* Offsets that outgrow 32 bits whatever the arguments are. */
#pragma once

#include "engine/tiles/tile.h"

typedef struct {
    const SsIrOp *op;         /* where the 32 bits are first outgrown; NULL if no overflow is certain */
    gint64 lane[SS_MAX_RANK]; /* an active lane that has it, with each index as low as it can be */
    gboolean in_last_iteration;
    gint64 offset;
} SsOverflow;

/* Tries the corners of the first program's tile, in the first and the last iteration of the loops. */
SsOverflow ss_find_overflow(const SsTile *tile);
