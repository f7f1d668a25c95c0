/* The operands of an access's 2D block ops, and the guard under which they keep every rule of the target.
 * Planning changes no IR, so what is guarded is exactly what is emitted. */
#pragma once

#include "engine/targets/plane.h"

/* One plane of the tile, as the instruction's operands. All but the base count elements. */
typedef struct {
    const SsExpr *base, *width, *height, *pitch, *x, *y;
    const SsExpr *compensation; /* the bytes by which the base was moved back to align it */
} SsBlockView;

typedef struct {
    gint64 position[SS_MAX_RANK]; /* along each batch axis of the tile */
    SsBlockView view;
    SsBlockView next;          /* in the next iteration of the loop around it */
    const SsExpr *prefetch_if; /* NULL if `next` is not prefetched */
} SsBlockPlane;

typedef struct {
    SsPlane plane;                /* the guard of its tile includes the rules that are not proved */
    SS_LIST(SsBlockPlane) planes; /* with the last batch axis moving fastest */
    SsRemarkCode refusal;         /* the condition that no launch meets, or too-complex */
} SsBlockOpPlan;

/* For a plane whose tile has no obstacle. Lives as long as the analysis. */
SsBlockOpPlan ss_plan_block_op(const SsPlane *plane, const SsHardware *hardware);
