/* Sweeps each function in order until every loop's hypotheses hold. An op is evaluated again only if one of
 * its operands has changed. */
#include "engine/dataflow/analysis-private.h"

#include "engine/algebra/algebra.h"

typedef enum { OP_STALE, OP_SETTLED, OP_IN_CYCLE } OpState;

typedef struct {
    SsAnalysis *analysis;
    guint8 *states;           /* by op id */
    GHashTable *block_orders; /* entry block -> SsBlocks */
    SS_LIST(SsJoin *) loops;  /* of the function being swept */
    SsJoin *current_loop;
    SsFactObserver observer;
    void *observer_data;
    gboolean is_stopped;
} Solver;

static void set_fact(Solver *solver, SsIrValue *value, const SsExpr *fact)
{
    SsAnalysis *analysis = solver->analysis;
    const SsExpr *fixed = g_hash_table_lookup(analysis->fixed_values, value);
    const SsExpr *previous = analysis->facts[value->id];
    fact = fixed ? fixed : fact;
    if (solver->is_stopped || fact == previous)
        return;
    analysis->facts[value->id] = fact;
    SS_EACH_USE (use, value) {
        guint8 *state = &solver->states[ss_use_owner(analysis->module, use)->id];
        *state = *state == OP_SETTLED ? OP_STALE : *state;
    }
    solver->is_stopped = solver->observer && !solver->observer(value, previous, solver->observer_data);
}

static void evaluate(Solver *solver, SsIrOp *op)
{
    SsAnalysis *analysis = solver->analysis;
    guint8 *state = &solver->states[op->id];
    if (*state != OP_STALE)
        return;
    /* MLIR lets an op in an unknown op's region use a value before its definition. */
    gboolean is_in_cycle = FALSE;
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        is_in_cycle |=
            ss_type_has_fact(ss_op_operand(op, i)->type) && !ss_fact(analysis, ss_op_operand(op, i));
    *state = is_in_cycle ? OP_IN_CYCLE : OP_SETTLED;
    SS_EACH (result, op->results) {
        if (!ss_type_has_fact((*result)->type))
            continue;
        const SsExpr *fact = ss_transfer(analysis, *result);
        if (fact && (fact->size > SS_MAX_FACT_SIZE || fact->terms.length > SS_MAX_FACT_TERMS)) {
            SS_APPEND(analysis->arena, analysis->too_complex, op);
            fact = NULL;
        }
        set_fact(solver, *result, fact ? fact : ss_opaque_result(analysis, *result));
    }
}

static void enter_join(Solver *solver, SsJoin *join)
{
    SsAnalysis *analysis = solver->analysis;
    gboolean is_loop = join->is_loop && !join->is_opaque;
    if (is_loop && !join->counter) {
        join->outer_loop = solver->current_loop;
        SS_APPEND(analysis->arena, solver->loops, join);
    }
    if (is_loop)
        ss_loop_update_counter(analysis, join);
    for (guint i = 0; i < join->values.length && !solver->is_stopped; i++) {
        SsIrValue *value = join->values.items[i];
        if (!ss_type_has_fact(value->type))
            continue;
        if (join->is_opaque)
            set_fact(solver, value, ss_opaque(analysis, value, G_MAXUINT, NULL));
        else if (is_loop)
            set_fact(solver, value, ss_loop_hypothesis(analysis, join, i));
        else
            set_fact(solver, value, ss_join_branches(analysis, join, i));
    }
}

static void sweep_op(Solver *solver, SsIrOp *op);

static void sweep_block(Solver *solver, MlirBlock block)
{
    SS_EACH_OP (op, solver->analysis->module, block)
        if (!solver->is_stopped)
            sweep_op(solver, op);
}

static void sweep_region(Solver *solver, SsIrOp *owner, MlirRegion region)
{
    SsAnalysis *analysis = solver->analysis;
    MlirBlock entry = mlirRegionGetFirstBlock(region);
    if (mlirBlockIsNull(entry))
        return;
    for (guint i = 0; i < mlirBlockGetNumArguments(entry); i++) {
        SsIrValue *argument = ss_block_argument(analysis->module, entry, i);
        if (ss_type_has_fact(argument->type) && !ss_fact(analysis, argument))
            set_fact(solver, argument, ss_opaque_argument(analysis, argument));
    }
    sweep_block(solver, entry);
    if (mlirBlockIsNull(mlirBlockGetNextInRegion(entry)))
        return;
    SsBlocks *order = g_hash_table_lookup(solver->block_orders, entry.ptr);
    if (!order) {
        order = SS_NEW(analysis->arena, SsBlocks);
        *order = ss_order_blocks(analysis, owner, region);
        g_hash_table_insert(solver->block_orders, (void *)entry.ptr, order);
    }
    for (guint i = 1; i < order->length; i++) {
        enter_join(solver, g_hash_table_lookup(analysis->block_joins, order->items[i].ptr));
        sweep_block(solver, order->items[i]);
    }
}

static void set_induction_variable(Solver *solver, SsJoin *loop)
{
    SsAnalysis *analysis = solver->analysis;
    SsIrValue *variable = ss_block_argument(analysis->module, loop->block, 0);
    const SsExpr *lower = ss_fact(analysis, ss_op_operand(loop->op, 0));
    const SsExpr *step = ss_fact(analysis, ss_op_operand(loop->op, 2));
    gboolean is_plain =
        lower && step && !ss_type_is_boolean(variable->type) && !ss_op_has_attribute(loop->op, "unsignedCmp");
    const SsExpr *fact = is_plain ? ss_add(lower, ss_mul(step, loop->counter)) : NULL;
    if (ss_type_has_fact(variable->type))
        set_fact(solver, variable, ss_fact_or_opaque(analysis, variable, fact));
}

/* What scf.condition passes on keeps its fact: its symbols stand for their values in the last test. */
static void forward(Solver *solver, SsIrValue *to, const SsIrOp *condition)
{
    const SsExpr *fact = ss_fact(solver->analysis, ss_op_operand(condition, 1 + ss_value_index(to)));
    if (ss_type_has_fact(to->type))
        set_fact(solver, to, fact ? fact : ss_opaque(solver->analysis, to, G_MAXUINT, NULL));
}

static void sweep_loop(Solver *solver, SsJoin *loop)
{
    SsAnalysis *analysis = solver->analysis;
    SsIrOp *op = loop->op;
    enter_join(solver, loop);
    if (loop->kind == SS_JOIN_FOR)
        set_induction_variable(solver, loop);
    solver->current_loop = loop;
    sweep_block(solver, loop->block);
    const SsIrOp *condition = loop->kind == SS_JOIN_WHILE ? ss_block_last_op(op->module, loop->block) : NULL;
    if (condition) {
        MlirBlock body = ss_op_entry_block(op, 1);
        for (guint i = 0; i < mlirBlockGetNumArguments(body); i++)
            forward(solver, ss_block_argument(op->module, body, i), condition);
        sweep_block(solver, body);
    }
    solver->current_loop = loop->outer_loop;
    for (guint i = 0; i < op->results.length && !solver->is_stopped; i++) {
        if (condition)
            forward(solver, op->results.items[i], condition);
        else if (ss_type_has_fact(op->results.items[i]->type))
            set_fact(solver, op->results.items[i], ss_loop_result(analysis, loop, i));
    }
}

static void sweep_op(Solver *solver, SsIrOp *op)
{
    SsJoin *join = mlirOperationGetNumRegions(op->handle) ? ss_join_of_op(solver->analysis, op) : NULL;
    if (join && join->is_loop) {
        sweep_loop(solver, join);
        return;
    }
    SS_EACH_REGION (region, op)
        sweep_region(solver, op, region);
    if (join)
        enter_join(solver, join);
    else
        evaluate(solver, op);
}

/* An outer loop may fail only because an inner one is still wrong, so the inner ones give way first. */
static gboolean weaken_innermost_failures(Solver *solver)
{
    gboolean any = FALSE;
    SS_EACH (loop, solver->loops)
        (*loop)->holds_failing_loop = FALSE;
    SS_EACH (loop, solver->loops)
        for (SsJoin *outer = (*loop)->outer_loop; outer && (*loop)->is_failing; outer = outer->outer_loop)
            outer->holds_failing_loop = TRUE;
    SS_EACH (loop, solver->loops)
        if ((*loop)->is_failing && !(*loop)->holds_failing_loop) {
            ss_loop_weaken(solver->analysis, *loop);
            any = TRUE;
        }
    return any;
}

static void solve(Solver *solver, SsIrOp *op)
{
    solver->loops.length = 0;
    for (gboolean again = TRUE; again;) {
        sweep_op(solver, op);
        if (solver->is_stopped)
            return;
        again = FALSE;
        SS_EACH (loop, solver->loops)
            again |= ss_loop_guess(solver->analysis, *loop);
        again = again || weaken_innermost_failures(solver);
    }
}

static SsAnalysis *new_analysis(SsModule *module)
{
    SsArena *arena = ss_arena_new();
    SsAnalysis *analysis = SS_NEW(arena, SsAnalysis);
    *analysis = (SsAnalysis){.arena = arena,
                             .module = module,
                             .pool = ss_pool_new(arena),
                             .value_count = module->values.length,
                             .facts = SS_NEW_ARRAY(arena, const SsExpr *, module->values.length),
                             .before_repeats = SS_NEW_ARRAY(arena, SsIrValue *, module->values.length),
                             .joins = SS_NEW_ARRAY(arena, SsJoin *, module->values.length)};
    GHashTable **tables[] = {&analysis->block_joins, &analysis->block_ranks,  &analysis->assume_ops,
                             &analysis->assumed,     &analysis->fixed_values, &analysis->names};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = ss_arena_table(arena, NULL, NULL);
    return analysis;
}

SsAnalysis *ss_analyze(SsModule *module, SsStrings assumptions, SsFactObserver observer, void *data,
                       GError **error)
{
    g_autoptr(SsAnalysis) analysis = new_analysis(module);
    SsArena *arena = analysis->arena;
    SsIrOps ops = ss_op_descendants(arena, module->root);
    SsIrOps functions = {0};
    SS_EACH (op, ops)
        if (ss_op_is_function(*op))
            SS_APPEND(arena, functions, *op);
    SS_EACH (text, assumptions)
        if (!ss_assumption_prepare(analysis, functions, *text, error))
            return NULL;
    Solver solver = {.analysis = analysis,
                     .states = SS_NEW_ARRAY(arena, guint8, module->ops.length),
                     .block_orders = ss_arena_table(arena, NULL, NULL),
                     .observer = observer,
                     .observer_data = data};
    SS_EACH_OP (op, module, mlirModuleGetBody(module->handle))
        solve(&solver, op);
    if (!solver.is_stopped) {
        if (!ss_assumptions_state(analysis, functions, assumptions, error))
            return NULL;
        ss_refine_symbols(analysis, ops);
    }
    return g_steal_pointer(&analysis);
}

void ss_analysis_free(SsAnalysis *analysis)
{
    ss_arena_free(analysis->arena);
}
