/* A guarded access as it is written in a kernel: `desc.load(...) if fits else tl.load(...)`. */
#pragma once

#include "engine/tiles/tile.h"

/* The descriptor access in the other branch of the `if` around `tile`, which moves as much of the same buffer
 * in the same direction; or NULL. */
const SsIrOp *ss_find_guarded_twin(const SsTile *tile);
