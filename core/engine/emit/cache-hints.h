/* Triton's `cache` and `evict`, as XeGPU's hints for the first and the last cache. */
#pragma once

#include "engine/ir/edit.h"

/* Gives an XeGPU load, prefetch or store the hints of the access that it is made from. */
void ss_set_cache_hints(SsIrOp *made, const SsIrOp *original, gboolean is_store);
