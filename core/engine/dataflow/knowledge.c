/* What is known to hold at an op, from the control flow around it. */
#include "engine/dataflow/analysis-private.h"

#include "engine/algebra/operators.h"

static void add_value(const SsAnalysis *analysis, SsKnowledge *knowledge, const SsIrValue *condition,
                      gboolean is_true)
{
    const SsExpr *fact = ss_fact(analysis, condition);
    if (fact)
        ss_knowledge_add(knowledge, is_true ? fact : ss_not(fact));
}

static void add_loop_bound(const SsAnalysis *analysis, SsKnowledge *knowledge, const SsIrOp *loop)
{
    const SsIrValue *variable = ss_block_argument(loop->module, ss_op_entry_block(loop, 0), 0);
    const SsExpr *position = ss_fact(analysis, variable);
    const SsExpr *upper = ss_fact(analysis, ss_op_operand(loop, 1));
    if (position && upper && !ss_type_is_boolean(variable->type) && !ss_op_has_attribute(loop, "unsignedCmp"))
        ss_knowledge_add(knowledge, ss_less(position, upper));
}

/* A block with one way in is reached only if that branch went its way. */
static void add_branches(const SsAnalysis *analysis, SsKnowledge *knowledge, MlirBlock block)
{
    const SsJoin *join = NULL;
    while ((join = g_hash_table_lookup(analysis->block_joins, block.ptr)) && join->kind == SS_JOIN_BLOCK &&
           !join->is_opaque && join->edges.length == 1) {
        const SsEdge *edge = join->edges.items;
        if (ss_op_is(edge->op, SS_CF_COND_BR))
            add_value(analysis, knowledge, ss_op_operand(edge->op, 0), edge->successor == 0);
        block = mlirOperationGetBlock(edge->op->handle);
    }
}

static gboolean all_dominate(SsIrValues values, const SsIrOp *op)
{
    SS_EACH (value, values)
        if (!ss_value_dominates(*value, op))
            return FALSE;
    return TRUE;
}

SsKnowledge ss_knowledge_at(const SsAnalysis *analysis, const SsIrOp *op)
{
    SsKnowledge knowledge = {0};
    const SsIrOp *function = ss_op_function(op);
    const SsAssumptions *assumed = g_hash_table_lookup(analysis->assumed, function);
    for (guint i = 0; assumed && i < assumed->length; i++)
        if (all_dominate(assumed->items[i].named, op))
            ss_knowledge_add(&knowledge, assumed->items[i].condition);
    const SsIrOps *assumes = g_hash_table_lookup(analysis->assume_ops, function);
    for (guint i = 0; assumes && i < assumes->length; i++)
        if (ss_op_dominates(assumes->items[i], op))
            add_value(analysis, &knowledge, ss_op_operand(assumes->items[i], 0), TRUE);
    for (const SsIrOp *outer = ss_op_parent(op); outer && op != function;
         op = outer, outer = ss_op_parent(op)) {
        MlirBlock block = mlirOperationGetBlock(op->handle);
        gboolean in_first_block = mlirBlockEqual(block, ss_op_entry_block(outer, 0));
        if (ss_op_is(outer, SS_SCF_FOR))
            add_loop_bound(analysis, &knowledge, outer);
        else if (ss_op_is(outer, SS_SCF_IF))
            add_value(analysis, &knowledge, ss_op_operand(outer, 0), in_first_block);
        else if (ss_op_is(outer, SS_SCF_WHILE) && !in_first_block)
            add_value(analysis, &knowledge,
                      ss_op_operand(ss_block_last_op(op->module, ss_op_entry_block(outer, 0)), 0), TRUE);
        else
            add_branches(analysis, &knowledge, block);
    }
    return knowledge;
}
