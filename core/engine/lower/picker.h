/* A pick names 16 elements of a vector, a lane for each. The picker computes them as one vector of 16 from
 * picks of the operands: {index {3, 16}, axis 1} of a + b is a[3, 16:32] + b[3, 16:32]. */
#pragma once

#include "engine/lower/rows.h"
#include "engine/lower/vectors.h"

enum { SS_SAME_ELEMENT = -1 };

/* Lane l has the element at `index`, moved by l along `axis`; or every lane has that one element. */
typedef struct {
    gint64 index[SS_MAX_RANK + 1];
    int axis;
} SsPick;

typedef struct {
    SsArena *arena;
    SsModule *module;
    GHashTable *tiles; /* the SsIrValues that stay whole, since MLIR distributes them */
    GHashTable *rows;  /* a description of a pick, or the id of a value made a tile -> its SsIrValue */
    guint first_new_op;
    SsRowObstacle obstacle;
} SsPicker;

/* After an obstacle it gives zeros. */
SsIrValue *ss_pick(SsPicker *picker, SsIrValue *value, SsPick pick);
/* The same lanes of an xegpu.load or xegpu.store, as an op of its own before it. */
SsIrOp *ss_pick_access(SsPicker *picker, SsIrOp *access, SsPick pick);
/* Combines, along `axis`, the picks of the first operand of a reduction. */
SsIrValue *ss_pick_reduced(SsPicker *picker, const SsIrOp *reduction, SsPick pick, guint axis);

/* Keeps the first obstacle. */
void ss_picker_refuse(SsPicker *picker, SsRemarkCode code, const SsIrOp *op);
