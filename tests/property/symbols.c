#include "symbols.h"

#include "engine/algebra/algebra.h"
#include "engine/interpreter/evaluate.h"
#include "engine/interpreter/ops.h"

typedef struct {
    gint64 number;
    gboolean is_known;
} Number;

struct Symbols {
    SsArena *arena;
    const SsAnalysis *analysis;
    const SsMachine *machine;
    /* By value id. Copies, since an edge is evaluated after the machine has overwritten the block's
     * arguments. */
    Number **values;
    Number **rests;
    GHashTable *scalars; /* a carried SsSymbol, or the SsJoin of a counter -> Number */
    const SsIrOp *last_op;
};

Symbols *symbols_new(SsArena *arena, const SsAnalysis *analysis, const SsMachine *machine)
{
    Symbols *symbols = SS_NEW(arena, Symbols);
    *symbols = (Symbols){.arena = arena,
                         .analysis = analysis,
                         .machine = machine,
                         .values = SS_NEW_ARRAY(arena, Number *, analysis->value_count),
                         .rests = SS_NEW_ARRAY(arena, Number *, analysis->value_count),
                         .scalars = ss_arena_table(arena, NULL, NULL)};
    return symbols;
}

static Number *scalar(Symbols *symbols, const void *key)
{
    Number *number = g_hash_table_lookup(symbols->scalars, key);
    if (!number)
        g_hash_table_insert(symbols->scalars, (void *)key, number = SS_NEW(symbols->arena, Number));
    return number;
}

static Number *element(Symbols *symbols, Number **tensors, const SsIrValue *value, const gint64 *index)
{
    if (!tensors[value->id])
        tensors[value->id] = SS_NEW_ARRAY(symbols->arena, Number, ss_type_element_count(value->type));
    gint64 lane = 0;
    for (guint axis = 0; axis < value->type->rank; axis++) {
        g_assert_true(index[axis] >= 0 && index[axis] < value->type->shape[axis]);
        lane = lane * value->type->shape[axis] + index[axis];
    }
    return &tensors[value->id][lane];
}

static gboolean look_up(const SsValuation *valuation, const SsSymbol *symbol, const gint64 *index,
                        gint64 *number)
{
    Symbols *symbols = valuation->data;
    const Number *found;
    switch (symbol->kind) {
    case SS_SYMBOL_PROGRAM_ID:
        *number = symbols->machine->program[symbol->axis];
        return TRUE;
    case SS_SYMBOL_PROGRAM_COUNT:
        *number = symbols->machine->launch->grid[symbol->axis];
        return TRUE;
    case SS_SYMBOL_VALUE:
    case SS_SYMBOL_REST:
        found = element(symbols, symbol->kind == SS_SYMBOL_REST ? symbols->rests : symbols->values,
                        symbol->value, index);
        break;
    default:
        found = scalar(symbols, symbol->kind == SS_SYMBOL_CARRIED ? (const void *)symbol : symbol->join);
        break;
    }
    *number = found->number;
    return found->is_known;
}

gboolean symbols_evaluate(Symbols *symbols, const SsExpr *expr, const gint64 *index, gint64 *number)
{
    SsValuation valuation = {.symbol = look_up, .data = symbols};
    memcpy(valuation.indices, index, sizeof valuation.indices);
    return ss_evaluate(expr, &valuation, number);
}

static void record_value(Symbols *symbols, const SsIrValue *value)
{
    const SsTensor *tensor = symbols->machine->tensors[value->id];
    if (!ss_fact(symbols->analysis, value) || ss_type_is_view(value->type))
        return;
    Number *lanes = element(symbols, symbols->values, value, (gint64[SS_MAX_RANK]){0});
    for (guint i = 0; i < tensor->count; i++)
        lanes[i] = (Number){lane_number(tensor, i), !tensor->taints[i]};
}

/* The irregular part of `joined` is whatever `value` has beyond the rest of its fact. */
static void solve_rest(Symbols *symbols, const SsIrValue *value, const SsIrValue *joined)
{
    const SsExpr *fact = ss_fact(symbols->analysis, value);
    for (guint k = 0; fact && k < fact->terms.length; k++) {
        const SsTerm *term = &fact->terms.items[k];
        const SsAtom *atom = ss_term_atom(term);
        if (!atom || !atom->symbol || atom->symbol->kind != SS_SYMBOL_REST || atom->symbol->value != joined)
            continue;
        const SsExpr *regular = ss_sub(fact, ss_term_expr(fact->pool, term));
        const SsTensor *tensor = symbols->machine->tensors[value->id];
        gint64 index[SS_MAX_RANK] = {0};
        for (guint i = 0; i < tensor->count;
             i++, ss_index_advance(index, value->type->shape, value->type->rank)) {
            gint64 part = 0;
            gboolean is_known = !tensor->taints[i] && symbols_evaluate(symbols, regular, index, &part) &&
                                !__builtin_sub_overflow(tensor->lanes[i], part, &part);
            *element(symbols, symbols->rests, joined, index) = (Number){part / term->coefficient, is_known};
        }
    }
}

/* The edge that the op which ran last takes; a loop's way in is no op that has run. */
static guint edge_taken(const Symbols *symbols, const SsJoin *join)
{
    for (guint edge = join->kind != SS_JOIN_BLOCK; edge < join->edges.length; edge++)
        if (join->edges.items[edge].op == symbols->last_op)
            return edge;
    return 0;
}

static void cross_edge(Symbols *symbols, const SsJoin *join)
{
    guint edge = edge_taken(symbols, join);
    const gint64 origin[SS_MAX_RANK] = {0};
    guint count = symbols->analysis->joined_symbols.length;
    g_autofree Number *next = g_new0(Number, count);
    for (guint i = 0; i < count; i++) {
        const SsSymbol *symbol = symbols->analysis->joined_symbols.items[i];
        if (symbol->join == join)
            next[i].is_known =
                symbols_evaluate(symbols, symbol->incoming.items[edge], origin, &next[i].number);
    }
    for (guint i = 0; i < count; i++)
        if (symbols->analysis->joined_symbols.items[i]->join == join)
            *scalar(symbols, symbols->analysis->joined_symbols.items[i]) = next[i];
    Number *counter = scalar(symbols, join);
    *counter = (Number){join->edges.items[edge].is_back ? counter->number + 1 : 0, TRUE};
}

void symbols_enter_block(Symbols *symbols, const SsBlock *block)
{
    const SsModule *module = symbols->analysis->module;
    const SsJoin *join = g_hash_table_lookup(symbols->analysis->block_joins, block->handle.ptr);
    if (join && join->kind != SS_JOIN_IF && !join->is_opaque)
        cross_edge(symbols, join);
    for (guint i = 0; i < block->arguments.length; i++)
        record_value(symbols, ss_block_argument(module, block->handle, i));
    for (guint i = 0; join && join->kind != SS_JOIN_IF && i < join->values.length; i++)
        solve_rest(symbols, join->values.items[i], join->values.items[i]);
}

void symbols_finish_op(Symbols *symbols, const SsIrOp *op)
{
    const SsJoin *join =
        ss_op_is(op, SS_SCF_IF) || ss_op_is(op, SS_SCF_FOR)
            ? g_hash_table_lookup(symbols->analysis->block_joins, ss_op_entry_block(op, 0).ptr)
            : NULL;
    if (join)
        cross_edge(symbols, join);
    SS_EACH (result, op->results)
        record_value(symbols, *result);
    for (guint i = 0; join && i < join->values.length; i++)
        solve_rest(symbols, op->results.items[i], join->values.items[i]);
    symbols->last_op = op;
}
