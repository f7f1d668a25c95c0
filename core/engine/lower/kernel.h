/* Triton's functions as gpu.func, vector, arith, math and xegpu.dpas. Their accesses are XeGPU ops by now.
 *
 * Every value gets its lowered type first, and then each of Triton's ops gets its rule (rules.h):
 *
 *     %r = tt.make_range {start = 0, end = 16} : tensor<16xi32>
 * becomes
 *     %0 = vector.step : vector<16xindex>
 *     %r = arith.index_cast %0 : vector<16xindex> to vector<16xi32> */
#pragma once

#include "engine/ir/query.h"

/* The first op that has no exact lowering, which may be the function itself; NULL if there is none. */
SsIrOp *ss_find_unlowerable(const SsIrOp *function);
/* Moves it into a gpu.module for `chip`. A function that is called or returns values is no kernel. */
void ss_lower_function(SsIrOp *function, gboolean is_called, const char *chip);
