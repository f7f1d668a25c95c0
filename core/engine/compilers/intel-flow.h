/* The layout that each value has before conversions are removed. Layouts spread forward from anchors, which
 * are loads and dots. Source: Intel's RemoveLayoutConversions.cpp, whose three runs are taken as one. */
#pragma once

#include "engine/compilers/intel-private.h"

/* Where layouts meet the strongest wins, and of equals the last in the text. */
typedef enum {
    SS_NO_ANCHOR,
    SS_SMALL_LOAD,  /* it has fewer elements than there are lanes, and takes any layout */
    SS_MARKED_LOAD, /* it gives way to a layout that costs no more messages */
    SS_FIXED,       /* any other load, or a dot without DPAS */
    SS_DPAS_RESULT,
} SsIntelStrength;

typedef struct {
    SsIntelStrength strength; /* of an anchor itself */
    gboolean is_marked;
    gboolean is_recomputed;       /* in the layout that a user needs */
    const SsLinearLayout *layout; /* NULL if no load or dot lies behind it */
    const SsIrValue *last_anchor; /* of those that are fixed, or dots, and that reach it */
    guint walk;                   /* the last walk back that met it */
} SsIntelHolder;

typedef struct {
    SsIntelModel *model;
    SsIntelHolder *holders; /* by value id */
    guint walk;
} SsIntelFlow;

/* Fills the holders, which start as zero. */
void ss_intel_spread_layouts(SsIntelFlow *flow);
/* A fixed load of a vector whose one use is to get a second axis is loaded again in the layout of what it is
 * combined with, and fixes that layout from then on. Returns that load, if `op` adds the axis. */
const SsIrValue *ss_intel_tied_vector(const SsIntelFlow *flow, const SsIrOp *op);

static inline SsIntelHolder *ss_intel_holder(const SsIntelFlow *flow, const SsIrValue *value)
{
    return &flow->holders[value->id];
}

static inline gboolean ss_value_is_loaded(const SsIrValue *value)
{
    return ss_value_kind(value) == SS_TT_LOAD || ss_value_kind(value) == SS_TT_DESCRIPTOR_LOAD;
}
