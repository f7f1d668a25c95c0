/* Ranges and divisors of symbols, from assumptions and from what flows into joins and calls. */
#include "engine/dataflow/analysis-private.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"

void ss_note_incoming(SsAnalysis *analysis, SsSymbol *symbol, SsExprs incoming)
{
    if (!symbol || symbol->rank)
        return;
    if (!symbol->is_joined)
        SS_APPEND(analysis->arena, analysis->joined_symbols, symbol);
    symbol->is_joined = TRUE;
    symbol->incoming = (SsExprs){
        ss_arena_copy(analysis->arena, (const void *)incoming.items, incoming.length * sizeof(SsExpr *)),
        incoming.length};
}

static SsSymbol *scalar_symbol_of(const SsAtom *atom)
{
    SsSymbol *symbol = atom ? atom->symbol : NULL;
    return symbol && symbol->rank == 0 && symbol->kind == SS_SYMBOL_VALUE ? symbol : NULL;
}

static SsSymbol *symbol_made_in(const SsAtom *atom, MlirBlock block)
{
    SsSymbol *symbol = scalar_symbol_of(atom);
    return symbol && mlirBlockEqual(ss_value_block(symbol->value), block) ? symbol : NULL;
}

/* For a condition that holds each time `block` runs, and so of every value that a symbol of that block takes.
 * It says less of others: of one from the test of an scf.while, it knows only the last value. */
static void tighten(const SsExpr *condition, MlirBlock block)
{
    SsKnowledge knowledge = {0};
    ss_knowledge_add(&knowledge, condition);
    SS_EACH (multiple, knowledge.multiples) {
        SsSymbol *symbol = symbol_made_in(ss_as_atom(multiple->expr), block);
        if (symbol && multiple->modulus)
            symbol->divisor = ss_divisor_of_both(symbol->divisor, multiple->modulus);
    }
    SS_EACH (bound, knowledge.nonnegative) {
        const SsTerm *term = (*bound)->terms.length == 1 ? (*bound)->terms.items : NULL;
        SsSymbol *symbol = term ? symbol_made_in(ss_term_atom(term), block) : NULL;
        if (symbol && term->coefficient == 1)
            symbol->range.low = CLAMP(-(*bound)->constant, symbol->range.low, symbol->range.high);
        else if (symbol && term->coefficient == -1)
            symbol->range.high = CLAMP((*bound)->constant, symbol->range.low, symbol->range.high);
    }
    ss_pool_symbols_changed(condition->pool);
}

static void note_assume_op(SsAnalysis *analysis, SsIrOp *op)
{
    SsIrOp *function = ss_op_function(op);
    const SsExpr *condition = ss_fact(analysis, ss_op_operand(op, 0));
    if (!function || !condition)
        return;
    SsIrOps *ops = g_hash_table_lookup(analysis->assume_ops, function);
    if (!ops)
        g_hash_table_insert(analysis->assume_ops, function, ops = SS_NEW(analysis->arena, SsIrOps));
    SS_APPEND(analysis->arena, *ops, op);
    tighten(condition, mlirOperationGetBlock(op->handle));
}

static void note_assumption(const SsAssumption *assumption)
{
    if (!assumption->named.length)
        return;
    MlirBlock block = ss_value_block(assumption->named.items[0]);
    SS_EACH (value, assumption->named)
        if (!mlirBlockEqual(ss_value_block(*value), block))
            return;
    tighten(assumption->condition, block);
}

/* A private function's arguments are whatever its calls pass. */
static void note_calls(SsAnalysis *analysis, SsIrOps ops)
{
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    SsIrValues arguments = {0};
    SS_EACH (op, ops) {
        const SsIrOp *callee = ss_op_callee(*op);
        MlirBlock entry =
            callee && ss_function_is_private(callee) ? ss_op_entry_block(callee, 0) : (MlirBlock){NULL};
        for (guint i = 0; !mlirBlockIsNull(entry) && i < mlirBlockGetNumArguments(entry); i++) {
            SsIrValue *argument = ss_block_argument(analysis->module, entry, i);
            const SsExpr *fact =
                i < ss_op_operand_count(*op) ? ss_fact(analysis, ss_op_operand(*op, i)) : NULL;
            SsExprs *facts = g_hash_table_lookup(passed, argument);
            if (!facts) {
                g_hash_table_insert(passed, argument, facts = SS_NEW(analysis->arena, SsExprs));
                SS_APPEND(analysis->arena, arguments, argument);
            }
            SS_APPEND(analysis->arena, *facts, fact ? fact : ss_lost(analysis->pool));
        }
    }
    SS_EACH (argument, arguments)
        if (ss_fact(analysis, *argument) && !ss_type_is_view((*argument)->type))
            ss_note_incoming(analysis, scalar_symbol_of(ss_as_atom(ss_fact(analysis, *argument))),
                             *(SsExprs *)g_hash_table_lookup(passed, *argument));
}

/* Loosens the symbol until it covers its edges, but never past `given`, which is known to hold. */
static gboolean cover_incoming(SsSymbol *symbol, const SsSymbol *given)
{
    SsRange range = symbol->range;
    gint64 divisor = symbol->divisor;
    SS_EACH (incoming, symbol->incoming) {
        range = ss_range_union(range, ss_range(*incoming));
        divisor = ss_gcd(divisor, ss_divisor(*incoming));
    }
    /* A bound that moves once gives way to zero if it can, and then to what is given. */
    if (range.low < symbol->range.low)
        range.low = MAX(range.low >= 0 ? 0 : G_MININT64, given->range.low);
    if (range.high > symbol->range.high)
        range.high = given->range.high;
    divisor = ss_divisor_of_both(divisor, given->divisor);
    gboolean changed =
        range.low != symbol->range.low || range.high != symbol->range.high || divisor != symbol->divisor;
    symbol->range = range;
    symbol->divisor = divisor;
    return changed;
}

/* Starts from the best that could be true of each symbol, and loosens until all cover their edges. */
static void solve_joined_symbols(SsAnalysis *analysis)
{
    SsSymbol *given = SS_NEW_ARRAY(analysis->arena, SsSymbol, analysis->joined_symbols.length);
    for (guint i = 0; i < analysis->joined_symbols.length; i++) {
        SsSymbol *symbol = analysis->joined_symbols.items[i];
        given[i] = *symbol;
        if (symbol->is_boolean)
            continue;
        SsRange first = ss_range(symbol->incoming.items[0]);
        symbol->range = (SsRange){CLAMP(first.low, given[i].range.low, given[i].range.high),
                                  CLAMP(first.high, given[i].range.low, given[i].range.high)};
        symbol->divisor = 0;
        ss_pool_symbols_changed(analysis->pool);
    }
    for (gboolean changed = TRUE; changed;) {
        changed = FALSE;
        for (guint i = 0; i < analysis->joined_symbols.length; i++)
            if (!given[i].is_boolean && cover_incoming(analysis->joined_symbols.items[i], &given[i])) {
                changed = TRUE;
                ss_pool_symbols_changed(analysis->pool);
            }
    }
}

void ss_refine_symbols(SsAnalysis *analysis, SsIrOps ops)
{
    SS_EACH (op, ops) {
        const SsAssumptions *assumed = g_hash_table_lookup(analysis->assumed, *op);
        for (guint i = 0; assumed && i < assumed->length; i++)
            note_assumption(&assumed->items[i]);
        if (ss_op_is(*op, SS_LLVM_ASSUME))
            note_assume_op(analysis, *op);
    }
    note_calls(analysis, ops);
    solve_joined_symbols(analysis);
}
