/* Facts with a launch's numbers put in. With x at the address 1 << 44, N = 100 and 8 programs,
 *
 *     x + 4 * N * pid + 4 * i0    becomes    (1 << 44) + 400 * pid + 4 * i0, where 0 <= pid <= 7
 *
 * What is left are coordinates (program ids, loop counters and lane indices), look-ups in recorded contents,
 * and unknowns. An unknown has the range that its type or its recorded range gives it: nothing that the
 * kernel only claims, as with tl.assume, is believed. */
#pragma once

#include "engine/dataflow/analysis.h"
#include "engine/interpreter/launch.h"
#include "engine/tiles/access.h"

typedef struct {
    SsAnalysis *analysis; /* made without --assume */
    const SsIrOp *kernel;
    const SsLaunch *launch;
    GHashTable *bound;       /* fact -> the same under the launch */
    GHashTable *tables;      /* the symbol of a look-up -> the SsLaunchArgument that it reads */
    GHashTable *sound_loads; /* the loads that are proved to stay inside their buffers */
    /* Values with no source that is misread for having wrapped -> whether one is from an opaque op. */
    GHashTable *exact_values;
    GHashTable *reach_by_block;
    gboolean has_true_facts; /* the launch keeps the tt.divisibility that they rest on */
    SsAnalysis *with_loop_bounds;
    guint depth;
} SsBinding;

/* Lives as long as the analysis. */
SsBinding *ss_binding_new(SsAnalysis *analysis, const SsIrOp *kernel, const SsLaunch *launch);

/* NULL for NULL. */
const SsExpr *ss_bind(SsBinding *binding, const SsExpr *fact);
/* Lost if the value has no fact. */
const SsExpr *ss_bind_value(SsBinding *binding, const SsIrValue *value);

/* A view of the analysis in which the bounds of loops are bound, for code that asks it for trip counts. */
SsAnalysis *ss_binding_with_loop_bounds(SsBinding *binding);

/* NULL unless `value` is an argument of the kernel. */
const SsLaunchArgument *ss_binding_argument(const SsBinding *binding, const SsIrValue *value);
/* The buffer that `atom` looks its one argument up in; NULL if it is no look-up. */
const SsLaunchArgument *ss_binding_table(const SsBinding *binding, const SsAtom *atom);
gboolean ss_atom_is_coordinate(const SsAtom *atom);
/* Whether a bound expression hangs on something that the launch does not tell. */
gboolean ss_binding_has_unknowns(const SsBinding *binding, const SsExpr *expr);

/* reach.c */

/* A value that decides whether an op runs, and the op that tests it. */
typedef struct {
    SsIrValue *value;
    const SsIrOp *user;
} SsControl;

typedef struct {
    const SsExpr *condition; /* bound; it holds whenever the op runs, if none of `controls` has wrapped */
    SS_LIST(SsControl) controls;
} SsReach;

const SsReach *ss_reach(SsBinding *binding, const SsIrOp *op);
/* Both, or as much of them as an expression can hold. */
const SsExpr *ss_both(const SsExpr *condition, const SsExpr *other);

/* lanes.c */

/* The lanes of an access, bound. */
typedef struct {
    const SsExpr *base;    /* a pointer into the buffer that it means; NULL if there is no closed form */
    const SsExpr *address; /* in bytes */
    const SsExpr *active;  /* the access runs, and its mask is true */
    SsExprs positions;     /* of a view on each axis, which the hardware holds in 32 bits */
    guint bytes;
} SsLanes;

SsLanes ss_bind_lanes(SsBinding *binding, const SsIrAccess *access);

/* contents.c: forgets the contents of every buffer that the kernel may write, since one program may then read
 * what another has written. */
void ss_forget_written_contents(const SsAnalysis *analysis, SsIrOps accesses, SsLaunch *launch);
