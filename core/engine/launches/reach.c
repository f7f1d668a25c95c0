/* When an op runs: the loops and branches around it. Unlike ss_knowledge_at(), this believes no tl.assume. */
#include "engine/launches/binding.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"
#include "engine/ir/channels.h"

const SsExpr *ss_both(const SsExpr *condition, const SsExpr *other)
{
    const SsExpr *both = ss_and(condition, other);
    return both->is_lost ? condition : both;
}

static void add_test(SsBinding *binding, SsReach *reach, const SsIrOp *user, gboolean is_true)
{
    SsIrValue *tested = ss_op_operand(user, 0);
    const SsExpr *condition = ss_bind_value(binding, tested);
    reach->condition = ss_both(reach->condition, is_true ? condition : ss_not(condition));
    SS_APPEND(binding->analysis->arena, reach->controls, ((SsControl){tested, user}));
}

static void add_for(SsBinding *binding, SsReach *reach, const SsIrOp *loop)
{
    const SsIrValue *variable = ss_block_argument(loop->module, ss_op_entry_block(loop, 0), 0);
    if (ss_type_is_boolean(variable->type) || ss_op_has_attribute(loop, "unsignedCmp"))
        return;
    const SsExpr *upper = ss_bind_value(binding, ss_op_operand(loop, 1));
    reach->condition = ss_both(reach->condition, ss_less(ss_bind_value(binding, variable), upper));
    for (guint i = 0; i < SS_FOR_CONTROL_OPERANDS; i++)
        SS_APPEND(binding->analysis->arena, reach->controls, ((SsControl){ss_op_operand(loop, i), loop}));
}

/* The test of an scf.while runs once more than its body: for the first time, or after it was true. */
static void add_earlier_test(SsBinding *binding, SsReach *reach, const SsIrOp *loop, const SsIrOp *test)
{
    const SsAnalysis *analysis = binding->analysis;
    const SsJoin *join = g_hash_table_lookup(analysis->block_joins, ss_op_entry_block(loop, 0).ptr);
    const SsExpr *fact = ss_fact(analysis, ss_op_operand(test, 0));
    if (!join || !join->counter || !fact)
        return;
    const SsAtom *counter = ss_as_atom(join->counter);
    const SsExpr *zero = ss_constant(analysis->pool, 0);
    if (!ss_is_invariant_in(ss_substitute(fact, counter, zero), loop))
        return;
    const SsExpr *earlier = ss_substitute(fact, counter, ss_plus(join->counter, -1));
    const SsExpr *runs = ss_or(ss_equal(join->counter, zero), earlier);
    reach->condition = ss_both(reach->condition, ss_bind(binding, runs));
    SS_APPEND(analysis->arena, reach->controls, ((SsControl){ss_op_operand(test, 0), test}));
}

static void add_while(SsBinding *binding, SsReach *reach, const SsIrOp *loop, gboolean in_test)
{
    const SsIrOp *test = ss_block_last_op(loop->module, ss_op_entry_block(loop, 0));
    if (in_test)
        add_earlier_test(binding, reach, loop, test);
    else
        add_test(binding, reach, test, TRUE);
}

/* A block with one way in is reached only if that branch went its way. */
static void add_branches(SsBinding *binding, SsReach *reach, MlirBlock block)
{
    const SsJoin *join = NULL;
    while ((join = g_hash_table_lookup(binding->analysis->block_joins, block.ptr)) &&
           join->kind == SS_JOIN_BLOCK && !join->is_opaque && join->edges.length == 1) {
        const SsEdge *edge = join->edges.items;
        if (ss_op_is(edge->op, SS_CF_COND_BR))
            add_test(binding, reach, edge->op, edge->successor == 0);
        block = mlirOperationGetBlock(edge->op->handle);
    }
}

const SsReach *ss_reach(SsBinding *binding, const SsIrOp *op)
{
    const void *key = mlirOperationGetBlock(op->handle).ptr;
    SsReach *reach = g_hash_table_lookup(binding->reach_by_block, key);
    if (reach)
        return reach;
    reach = SS_NEW(binding->analysis->arena, SsReach);
    reach->condition = ss_constant(binding->analysis->pool, ss_launch_programs(binding->launch) > 0);
    for (const SsIrOp *outer = ss_op_parent(op); outer && !ss_op_is_function(op);
         op = outer, outer = ss_op_parent(op)) {
        MlirBlock block = mlirOperationGetBlock(op->handle);
        gboolean in_first_block = mlirBlockEqual(block, ss_op_entry_block(outer, 0));
        if (ss_op_is(outer, SS_SCF_FOR))
            add_for(binding, reach, outer);
        else if (ss_op_is(outer, SS_SCF_IF))
            add_test(binding, reach, outer, in_first_block);
        else if (ss_op_is(outer, SS_SCF_WHILE))
            add_while(binding, reach, outer, in_first_block);
        else
            add_branches(binding, reach, block);
    }
    g_hash_table_insert(binding->reach_by_block, (void *)key, reach);
    return reach;
}
