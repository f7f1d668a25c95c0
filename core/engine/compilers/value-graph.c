#include "engine/compilers/value-graph.h"

#include <mlir-c/BuiltinAttributes.h>

enum { FOR_CONTROLS = 3 }; /* the bounds and the step, which come before the starts */

static void link_values(SsValueGraph *graph, SsIrValue *from, SsIrValue *to)
{
    SS_APPEND(graph->arena, graph->nodes[to->id].inputs, from);
    SS_APPEND(graph->arena, graph->nodes[from->id].users, to);
}

/* The operands of `op`, from `first` on, flow into `targets`. */
static void merge(SsValueGraph *graph, const SsIrOp *op, guint first, SsIrValues targets)
{
    for (guint i = 0; i < targets.length && first + i < ss_op_operand_count(op); i++) {
        link_values(graph, ss_op_operand(op, first + i), targets.items[i]);
        graph->nodes[targets.items[i]->id].is_merge = TRUE;
    }
}

static SsIrValues arguments_of(SsValueGraph *graph, MlirBlock block, guint first)
{
    SsIrValues arguments = {0};
    if (mlirBlockIsNull(block))
        return arguments;
    for (guint i = first; i < mlirBlockGetNumArguments(block); i++)
        SS_APPEND(graph->arena, arguments, ss_block_argument(graph->module, block, i));
    return arguments;
}

static void link_for(SsValueGraph *graph, const SsIrOp *loop)
{
    MlirBlock body = ss_op_entry_block(loop, 0);
    for (guint i = 0; i < FOR_CONTROLS; i++)
        link_values(graph, ss_op_operand(loop, i), ss_block_argument(graph->module, body, 0));
    merge(graph, loop, FOR_CONTROLS, arguments_of(graph, body, 1));
    merge(graph, loop, FOR_CONTROLS, loop->results);
}

static void link_yield(SsValueGraph *graph, const SsIrOp *yield)
{
    const SsIrOp *parent = ss_op_parent(yield);
    if (ss_op_is(parent, SS_SCF_WHILE)) {
        merge(graph, yield, 0, arguments_of(graph, ss_op_entry_block(parent, 0), 0));
        return;
    }
    if (ss_op_is(parent, SS_SCF_FOR))
        merge(graph, yield, 0, arguments_of(graph, ss_op_entry_block(parent, 0), 1));
    merge(graph, yield, 0, parent->results);
}

static void link_condition(SsValueGraph *graph, const SsIrOp *condition)
{
    const SsIrOp *loop = ss_op_parent(condition);
    merge(graph, condition, 1, arguments_of(graph, ss_op_entry_block(loop, 1), 0));
    merge(graph, condition, 1, loop->results);
}

static void link_branch(SsValueGraph *graph, const SsIrOp *branch, guint first)
{
    for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(branch->handle); i++) {
        SsIrValues arguments = arguments_of(graph, mlirOperationGetSuccessor(branch->handle, i), 0);
        merge(graph, branch, first, arguments);
        first += arguments.length;
    }
}

static void link_call(SsValueGraph *graph, const SsIrOp *call)
{
    const SsIrOp *callee = ss_op_callee(call);
    if (callee)
        merge(graph, call, 0, arguments_of(graph, ss_op_entry_block(callee, 0), 0));
}

static void link_operands(SsValueGraph *graph, const SsIrOp *op)
{
    guint count = ss_op_operand_count(op);
    if (op->results.length == 1) {
        for (guint i = 0; i < count; i++)
            link_values(graph, ss_op_operand(op, i), ss_op_result(op));
    } else if (ss_op_has_role(op, SS_ROLE_COMBINES)) {
        for (guint i = 0; i < MIN(count, op->results.length); i++)
            link_values(graph, ss_op_operand(op, i), op->results.items[i]);
    }
}

static void link_op(SsValueGraph *graph, const SsIrOp *op)
{
    switch (op->kind) {
    case SS_SCF_FOR:
        link_for(graph, op);
        break;
    case SS_SCF_WHILE:
        merge(graph, op, 0, arguments_of(graph, ss_op_entry_block(op, 0), 0));
        break;
    case SS_SCF_IF:
        break;
    case SS_SCF_YIELD:
        link_yield(graph, op);
        break;
    case SS_SCF_CONDITION:
        link_condition(graph, op);
        break;
    case SS_CF_BR:
        link_branch(graph, op, 0);
        break;
    case SS_CF_COND_BR:
        link_branch(graph, op, 1);
        break;
    case SS_TT_CALL:
        link_call(graph, op);
        break;
    default:
        link_operands(graph, op);
    }
}

static void add_op(SsValueGraph *graph, SsIrOp *op)
{
    SS_APPEND(graph->arena, graph->ops, op);
    link_op(graph, op);
    SS_EACH_REGION (region, op) {
        SS_EACH_BLOCK (block, region) {
            for (guint i = 0; i < mlirBlockGetNumArguments(block); i++)
                SS_APPEND(graph->arena, graph->values, ss_block_argument(graph->module, block, i));
            SS_EACH_OP (inner, graph->module, block)
                add_op(graph, inner);
        }
    }
    SS_EACH (result, op->results)
        SS_APPEND(graph->arena, graph->values, *result);
}

SsValueGraph *ss_value_graph_new(SsArena *arena, const SsModule *module)
{
    SsValueGraph *graph = SS_NEW(arena, SsValueGraph);
    graph->arena = arena;
    graph->module = module;
    graph->nodes = SS_NEW_ARRAY(arena, SsValueNode, module->values.length);
    add_op(graph, module->root);
    return graph;
}

void ss_value_graph_solve(const SsValueGraph *graph, SsUpdateFunc update, void *analysis)
{
    g_autofree gboolean *is_waiting = g_new0(gboolean, graph->module->values.length);
    GQueue waiting = G_QUEUE_INIT;
    SS_EACH (value, graph->values) {
        is_waiting[(*value)->id] = TRUE;
        g_queue_push_tail(&waiting, *value);
    }
    while (!g_queue_is_empty(&waiting)) {
        const SsIrValue *value = g_queue_pop_head(&waiting);
        is_waiting[value->id] = FALSE;
        if (!update(analysis, value))
            continue;
        SS_EACH (user, ss_value_node(graph, value)->users) {
            if (!is_waiting[(*user)->id])
                g_queue_push_tail(&waiting, *user);
            is_waiting[(*user)->id] = TRUE;
        }
    }
}

gboolean ss_value_literal(const SsIrValue *value, gint64 *number)
{
    return value->type->kind == SS_TYPE_INTEGER &&
           ss_attribute_integers(ss_value_constant(value), number, 1) == 1;
}

SsIrOp *ss_value_only_user(const SsIrValue *value)
{
    MlirOpOperand use = mlirValueGetFirstUse(value->handle);
    if (mlirOpOperandIsNull(use) || !mlirOpOperandIsNull(mlirOpOperandGetNextUse(use)))
        return NULL;
    return ss_use_owner(value->op->module, use);
}

static int transposed_axis(const SsIrOp *op, guint axis)
{
    guint rank = ss_op_result(op)->type->rank;
    gint64 order[SS_MAX_RANK];
    if (axis >= rank)
        return -1;
    /* Before Triton 3.0 there is no order, and the axes are reversed. */
    if (ss_attribute_integers(ss_op_attribute(op, "order"), order, SS_MAX_RANK) != rank)
        return (int)(rank - 1 - axis);
    return (int)CLAMP(order[axis], 0, rank - 1);
}

int ss_op_source_axis(const SsIrOp *op, guint axis)
{
    if (ss_op_is(op, SS_TT_SPLAT))
        return -1;
    if (ss_op_is(op, SS_TT_TRANS))
        return transposed_axis(op, axis);
    if (ss_op_is(op, SS_TT_REDUCE))
        return (int)axis + (axis >= ss_op_integer(op, "axis", 0));
    if (!ss_op_is(op, SS_TT_EXPAND_DIMS))
        return (int)axis;
    gint64 added = ss_op_integer(op, "axis", 0);
    if (axis == added)
        return -1;
    return (int)axis - (axis > added);
}

const SsIrOp *ss_op_outermost(const SsIrOp *op, SsOpKind kind)
{
    const SsIrOp *outermost = NULL;
    for (const SsIrOp *around = ss_op_parent(op); around; around = ss_op_parent(around))
        if (ss_op_is(around, kind))
            outermost = around;
    return outermost;
}
