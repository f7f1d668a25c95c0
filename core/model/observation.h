/* What the later stages of a kernel, where they are at hand, show of its compiler's decisions. */
#pragma once

#include "model/codec.h"

typedef enum { SS_VENDOR_UNKNOWN, SS_VENDOR_INTEL, SS_VENDOR_NVIDIA } SsVendor;
typedef enum { SS_CALL_LOAD, SS_CALL_STORE, SS_CALL_PREFETCH, SS_CALL_REDUCE, SS_CALL_KIND_COUNT } SsCallKind;

/* One of Intel's 2D block instructions, or one of NVIDIA's TMA copies. */
typedef struct {
    /* Its line and column in Python, then those of the calls around it, as locations write them:
     * " 5:23 13:22". The outermost decides the files. Empty if it is unknown. */
    const char *position;
    SsCallKind kind;
    gboolean is_transposed;
    gboolean is_packed;
    guint element_bits; /* these four are 0 where the call does not show them */
    guint width;
    guint height;
    guint array_length;
} SsBlockCall;

/* The block calls in the LLVM IR that lies beside an input, or in a late dump of its log. */
typedef struct {
    const char *file; /* NULL unless they are from a file beside the input */
    SsVendor vendor;
    SsStrings functions;     /* those that the stage holds whole */
    gboolean has_only_loads; /* the stage is too early to show the others */
    SS_LIST(SsBlockCall) calls;
} SsBlockCalls;

extern const SsSchema ss_block_calls_schema;

/* Adds the next outer place to a position. */
void ss_position_append(GString *position, guint line, guint column);
