/* The values of a module, each with the values that it is made from, and the solver of the analyses here. */
#pragma once

#include "engine/ir/query.h"

typedef struct {
    /* Its op's operands; a loop counter's bounds and step; or, for a merge, each value that may flow in. */
    SsIrValues inputs;
    SsIrValues users;  /* the values that have it as an input */
    gboolean is_merge; /* a block argument or the result of a loop or branch; a start comes first */
} SsValueNode;

typedef struct {
    SsArena *arena;
    const SsModule *module;
    SsIrOps ops;        /* in the order of the text */
    SsIrValues values;  /* each after its inputs, but for those that come round a loop */
    SsValueNode *nodes; /* by value id */
} SsValueGraph;

SsValueGraph *ss_value_graph_new(SsArena *arena, const SsModule *module);

/* Brings the fact of one value up to date, and says whether it changed. */
typedef gboolean (*SsUpdateFunc)(void *analysis, const SsIrValue *value);
/* Updates every value, and again whenever an input has changed. Facts must only ever get weaker. */
void ss_value_graph_solve(const SsValueGraph *graph, SsUpdateFunc update, void *analysis);

static inline const SsValueNode *ss_value_node(const SsValueGraph *graph, const SsIrValue *value)
{
    return &graph->nodes[value->id];
}

/* The kind of the op that computes it; SS_OTHER_OP for a block argument. */
static inline SsOpKind ss_value_kind(const SsIrValue *value)
{
    return value->is_argument ? SS_OTHER_OP : value->op->kind;
}

static inline gboolean ss_value_is_wrap(const SsIrValue *value)
{
    SsOpKind kind = ss_value_kind(value);
    return value->type->is_shaped && (kind == SS_ARITH_REMSI || kind == SS_ARITH_REMUI);
}

static inline gboolean ss_value_is_loop_counter(const SsIrValue *value)
{
    return value->is_argument && ss_op_is(value->op, SS_SCF_FOR) && ss_value_index(value) == 0;
}

static inline gboolean ss_value_is_parameter(const SsIrValue *value)
{
    return value->is_argument && ss_op_is_function(value->op) &&
           mlirBlockEqual(ss_value_block(value), ss_op_entry_block(value->op, 0));
}

/* 1 for a scalar, and for an axis that the value lacks. */
static inline gint64 ss_value_extent(const SsIrValue *value, guint axis)
{
    return axis < value->type->rank ? value->type->shape[axis] : 1;
}

/* Whether `value` is a constant integer, or a tensor of one. */
gboolean ss_value_literal(const SsIrValue *value, gint64 *number);
/* The only op that uses `value`, and does so once; else NULL. */
SsIrOp *ss_value_only_user(const SsIrValue *value);
/* The axis of the operand of `op` that becomes `axis` of its result; -1 for a new axis. */
int ss_op_source_axis(const SsIrOp *op, guint axis);
/* The outermost op of that kind around `op`, or NULL. */
const SsIrOp *ss_op_outermost(const SsIrOp *op, SsOpKind kind);
