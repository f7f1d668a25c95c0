/* Where the lanes of one execution of an access fall in its tensor. The rows of the tensor are worked out
 * from the addresses themselves, so that wraps and gathers have a picture too. */
#pragma once

#include "model/outcome.h"

typedef struct {
    gint64 row, column;
} SsCell;

typedef struct {
    SsCell tile;   /* its size, with the last axis across and the others down */
    SsCell *cells; /* for each lane */
    guint *pieces; /* for each lane: how many jumps lie between it and the first lane */
    guint active_lanes;
    guint jumps;        /* places where an axis does not go on by its usual stride */
    gint64 pitch;       /* elements from one row to the next */
    gboolean is_folded; /* the addresses show no rows, so memory is cut into rows of a convenient length */
    gboolean is_transposed; /* the last axis of the tile runs down the tensor */
    SsCell shape;           /* of the tensor; 0 where the mask does not tell */
    SsCell least, most;     /* the corners of all cells */
} SsLaneMap;

/* `probe` must have lanes. */
SsLaneMap *ss_lane_map_new(SsArena *arena, const SsProbe *probe, const SsAccess *access);
