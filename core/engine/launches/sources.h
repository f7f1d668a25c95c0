/* The values that an address or a mask is computed from, and which of their lanes matter to it.
 *
 * Facts count in whole numbers, and the machine modulo 2^32. Sums and products keep the two congruent, so
 * they part only where a value is read as a number: by a comparison, a division, an extension or tt.addptr.
 */
#pragma once

#include "engine/launches/binding.h"

typedef enum {
    SS_USE_BITS,     /* only its low bits matter */
    SS_USE_UNSIGNED, /* the closed form needs it to fit as signed, but the kernel may not mean it to */
    SS_USE_SIGNED,
} SsUse;

typedef struct {
    SsIrValue *value;
    const SsIrOp *user;
    SsUse use;
    const SsExpr *const *lane; /* its indices, in terms of the access's */
    const SsExpr *context;     /* bound: where that lane matters */
    gboolean is_detached;      /* the lanes could not be followed, and those two are in terms of its own */
    gboolean is_control;       /* it decides whether the access runs */
    gboolean is_address;
    guint feeds;                /* 1 + the place of a source that is computed from it, or 0 */
    gboolean is_from_opaque_op; /* FALSE may also mean not known */
} SsSourceLane;

typedef struct {
    SS_LIST(SsSourceLane) lanes;
    gboolean is_cut_short;
    gboolean has_opaque_op; /* behind which nothing was followed */
} SsSourceLanes;

/* Without `follows_lanes`, all are detached, which is cheaper. */
SsSourceLanes ss_access_sources(SsBinding *binding, const SsIrAccess *access, const SsLanes *lanes,
                                gboolean follows_lanes);
/* Whether none of these detached sources is doubtful. If so, later detached walks stop at them. */
gboolean ss_sources_are_exact(SsBinding *binding, SsSourceLanes sources);

/* The bound fact of that lane. */
const SsExpr *ss_source_number(SsBinding *binding, const SsSourceLane *source);
/* The number that the kernel meant, if it is read as one that its type may not hold; else NULL. */
const SsExpr *ss_source_if_doubtful(SsBinding *binding, const SsSourceLane *source);
