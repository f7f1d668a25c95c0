/* The module at one moment of a run, with what is known about each value. Plain data, made on demand. */
#pragma once

#include "model/op-kind.h"
#include "model/trace.h"

typedef enum {
    SS_FACT_NONE, /* a float, or the solver has not come to it yet */
    SS_FACT_INTEGER,
    SS_FACT_POINTER,
    SS_FACT_MASK,
    SS_FACT_VIEW, /* a block pointer or a descriptor */
} SsFactKind;

/* As Triton counts them; one item for each axis, and one for a scalar. */
typedef struct {
    SsNumbers contiguity;
    SsNumbers divisibility;
    SsNumbers constancy;
} SsRuns;

typedef struct {
    SsFactKind kind;
    const SsFormula *expression; /* "64*pid_x + i0"; NULL with SS_FACT_NONE */
    const SsFormula *base;       /* of a pointer or view, or NULL */
    const SsFormula *offset; /* of an integer or pointer: what is left without base and strides, or NULL */
    /* None for a scalar. Integers and pointers have strides; masks have bounds on the tile's own indices;
     * views have strides, offsets and, as bounds, their shape. */
    SsAxes axes;
    gboolean regular; /* every stride is known, or the mask is a box */
    SsRuns runs;
    SsRuns triton_runs;        /* what Triton's own analysis finds; a list is empty where it equals ours */
    const SsFormula *constant; /* a number, or NULL */
} SsFact;

typedef struct {
    guint id;
    const char *name;  /* as printed: "%rows_5", "%acc#2" */
    const char *label; /* the Python variable, or NULL */
    const char *type;
    guint op;   /* the op that has it as a result, or as an argument of one of its blocks */
    guint line; /* of its definition, in the input */
    gboolean is_argument;
    SsIds incoming; /* where control flow joins: the values that flow into it */
    SsFact fact;
    const char *layout; /* "#xegpu.layout<...>", or NULL; model/layout.h reads it */
} SsValue;

typedef struct {
    SsPlace place; /* place.op is its id */
    SsOpKind kind;
    guint parent;     /* the op whose region holds it; 0 at the top */
    guint region;     /* which of the parent's regions */
    guint first_line; /* in SsSnapshot.text; 0 for a terminator that is not printed */
    guint last_line;
    guint origin;       /* the op that it was made from; 0 for an op of the input */
    guint born_step;    /* 0 for an op of the input */
    guint changed_step; /* the last step that changed it in place, or 0 */
    guint access;       /* 1 + the index of the access that it performs, or 0 */
    const char *detail; /* what its name does not say: a constant's value, a predicate, a symbol; or NULL */
    gboolean is_opaque; /* its syntax is unknown */
    SsIds operands;
    SsIds results;
    SsIds arguments; /* of all its blocks */
} SsOp;

typedef struct {
    SsArena *arena;
    const char *text;
    SS_LIST(SsOp) ops;       /* in the order of the text, without the module itself */
    SS_LIST(SsValue) values; /* in the order of their ops */
    /* Just after an SS_EVENT_FACT: the value that changed, and its expression before (NULL for a first fact).
     */
    guint changed_value;
    const SsFormula *previous_expression;
    GHashTable *ops_by_id;
    GHashTable *values_by_id;
} SsSnapshot;

/* Reference counted. Once indexed, a snapshot does not change, so threads may share it. */
SsSnapshot *ss_snapshot_new(void);
SS_DEFINE_SHARED(SsSnapshot, ss_snapshot)

/* Prepares the look-ups below, which give NULL for an id that is not in the module at this moment. */
void ss_snapshot_index(SsSnapshot *snapshot);
const SsOp *ss_snapshot_op(const SsSnapshot *snapshot, guint id);
const SsValue *ss_snapshot_value(const SsSnapshot *snapshot, guint id);
