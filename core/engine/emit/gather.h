/* An access as xegpu.load or xegpu.store, between casts from and to Triton's tensors. */
#pragma once

#include "engine/emit/replace.h"

/* Lane i moves `chunk` consecutive elements, `offsets[i]` elements after `base`. */
typedef struct {
    SsIrValue *base;    /* an i64 */
    SsIrValue *offsets; /* a vector of index; a scalar for a scalar access */
    SsIrValue *mask;
    gint64 chunk;
    SsCaching caching;
} SsGather;

/* Moves `data`, a type of Triton's. A store if `stored` is given; a load gives its result in `loaded`. */
SsIrOp *ss_build_gather(SsBuilder at, SsGather gather, const SsType *data, SsIrValue *stored,
                        SsIrValue **loaded);

/* XeGPU pads with zero. Gives the loaded tile NaN there instead, if that is its padding. */
SsIrValue *ss_build_padded(SsSites sites, const SsTile *tile, SsIrValue *loaded);

/* An SsAccessBuilder for a tile with no obstacle. It needs no plan. */
SsIrOp *ss_build_tile_gather(SsSites sites, const SsTile *tile, const void *unused, SsIrValue **loaded);

/* gather-pointers.c: replaces an access through pointers, whatever their pattern, and returns the new one.
 * NULL if they may not be whole elements apart. */
SsIrOp *ss_replace_by_gather(SsEmitter *emitter, const SsTile *planned);
