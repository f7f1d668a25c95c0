/* Which lane and which register of a warp hold each element of a tensor, as Triton's linear layouts say it:
 * each bit of a lane's or a register's number moves a power of two along one axis.
 *
 * With 4 elements a lane and 16 lanes along a row, the register bits move 1 and 2 columns, and the lane bits
 * 4, 8, 16 and 32. */
#pragma once

#include "engine/compilers/value-graph.h"

enum { SS_MAX_BASES = 40 };

typedef struct {
    guint axis;
    gint64 step; /* 0 if both values of the bit hold the same element */
} SsBasis;

typedef struct {
    guint count;
    SsBasis items[SS_MAX_BASES];
} SsBases;

typedef enum { SS_PLAIN_LAYOUT, SS_DOT_RESULT_LAYOUT, SS_DOT_OPERAND_LAYOUT } SsLinearLayoutKind;

/* It has no shape of its own: a larger tensor repeats it in further registers. */
typedef struct SsLinearLayout SsLinearLayout;
struct SsLinearLayout {
    SsLinearLayoutKind kind;
    const SsIrOp *origin; /* the op that chose it */
    guint rank;
    SsBases registers;
    SsBases lanes;
    gint64 extent[SS_MAX_RANK]; /* what all warps cover at once */
    guint order[SS_MAX_RANK];   /* the axes, as they are repeated */
    /* For a slice: the layout that it is cut from, and the axis that it lacks. */
    const SsLinearLayout *parent;
    guint missing_axis;
};

typedef struct {
    guint warps;
    guint lanes; /* of a warp */
} SsThreads;

/* One element in one lane, repeated from the last axis to the first. The next three add to it. */
SsLinearLayout *ss_linear_layout_new(SsArena *arena, const SsIrOp *origin, guint rank);
void ss_linear_layout_add_registers(SsLinearLayout *layout, guint axis, gint64 count);
void ss_linear_layout_add_lanes(SsLinearLayout *layout, guint axis, gint64 count);
void ss_linear_layout_add_warps(SsLinearLayout *layout, guint axis, gint64 count);
/* Makes a new layout `#blocked`: lanes and then warps fill its axes in its order. */
void ss_linear_layout_block(SsLinearLayout *layout, const gint64 *shape, const gint64 *per_lane,
                            SsThreads threads);

/* Repeated and trimmed to a tensor of that shape. */
SsLinearLayout ss_linear_layout_fit(const SsLinearLayout *layout, const gint64 *shape);
gboolean ss_linear_layouts_agree(const SsLinearLayout *a, const SsLinearLayout *b, const gint64 *shape);

/* The layout of an op's result from its operand's, and the reverse. NULL if the op passes none on. */
const SsLinearLayout *ss_linear_layout_after(SsArena *arena, const SsIrOp *op, const SsLinearLayout *layout);
const SsLinearLayout *ss_linear_layout_before(SsArena *arena, const SsIrOp *op, const SsLinearLayout *layout);
