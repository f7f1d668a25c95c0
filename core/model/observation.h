/* What the later stages of a kernel, where they are at hand, show of its compiler's decisions. */
#pragma once

#include "model/codec.h"

/* The 2D block calls in the LLVM IR that lies beside an input. */
typedef struct {
    const char *file; /* NULL if there is none */
    gboolean is_spir; /* it is compiled for Intel's GPUs */
    guint loads;
    guint stores;
    guint prefetches;
} SsBlockCalls;

extern const SsSchema ss_block_calls_schema;
