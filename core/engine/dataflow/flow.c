/* The shape of control flow: joins, their edges, and what is in scope at them. */
#include "engine/dataflow/analysis-private.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"
#include "engine/ir/channels.h"

enum { MAX_SLICE = 512 };

static SsJoin *new_join(SsAnalysis *analysis, SsJoinKind kind, SsIrOp *op, MlirBlock block)
{
    SsJoin *join = SS_NEW(analysis->arena, SsJoin);
    *join = (SsJoin){.kind = kind, .op = op, .block = block};
    if (kind == SS_JOIN_IF)
        SS_EACH (result, op->results)
            SS_APPEND(analysis->arena, join->values, *result);
    else
        for (guint i = kind == SS_JOIN_FOR; i < mlirBlockGetNumArguments(block); i++)
            SS_APPEND(analysis->arena, join->values, ss_block_argument(op->module, block, i));
    SS_EACH (value, join->values)
        analysis->joins[(*value)->id] = join;
    g_hash_table_insert(analysis->block_joins, (void *)block.ptr, join);
    return join;
}

static void add_edge(SsAnalysis *analysis, SsJoin *join, SsEdge edge)
{
    SS_APPEND(analysis->arena, join->edges, edge);
    join->is_loop |= edge.is_back;
}

static SsIrOp *terminator_of(const SsIrOp *op, guint region)
{
    return ss_block_last_op(op->module, ss_op_entry_block(op, region));
}

SsJoin *ss_join_of_op(SsAnalysis *analysis, SsIrOp *op)
{
    if (!ss_op_is_loop(op) && !(ss_op_is(op, SS_SCF_IF) && op->results.length))
        return NULL;
    MlirBlock block = ss_op_entry_block(op, 0);
    SsJoin *join = g_hash_table_lookup(analysis->block_joins, block.ptr);
    if (join)
        return join;
    SsJoinKind loop_kind = ss_op_is(op, SS_SCF_FOR) ? SS_JOIN_FOR : SS_JOIN_WHILE;
    SsJoinKind kind = ss_op_is(op, SS_SCF_IF) ? SS_JOIN_IF : loop_kind;
    join = new_join(analysis, kind, op, block);
    add_edge(analysis, join, (SsEdge){kind == SS_JOIN_IF ? terminator_of(op, 0) : op, 0, FALSE});
    add_edge(analysis, join, (SsEdge){terminator_of(op, kind != SS_JOIN_FOR), 0, kind != SS_JOIN_IF});
    return join;
}

guint ss_edge_operand_index(const SsJoin *join, const SsEdge *edge, guint index)
{
    if (join->kind == SS_JOIN_FOR && !edge->is_back)
        return SS_FOR_CONTROL_OPERANDS + index;
    if (!ss_op_is(edge->op, SS_CF_COND_BR))
        return index;
    gint64 sizes[3] = {0};
    ss_attribute_integers(ss_op_attribute(edge->op, "operandSegmentSizes"), sizes, G_N_ELEMENTS(sizes));
    return 1 + (edge->successor ? sizes[1] : 0) + index;
}

static SsIrValue *edge_value(const SsJoin *join, guint edge, guint index)
{
    const SsEdge *way = &join->edges.items[edge];
    return ss_op_operand(way->op, ss_edge_operand_index(join, way, index));
}

const SsExpr *ss_edge_fact(const SsAnalysis *analysis, const SsJoin *join, guint edge, guint index)
{
    return ss_fact(analysis, edge_value(join, edge, index));
}

typedef struct BlockRank BlockRank;
struct BlockRank {
    guint rank; /* in reverse post-order */
    const BlockRank *dominator;
    gboolean is_reachable;
};

static BlockRank *rank_of(const SsAnalysis *analysis, MlirBlock block)
{
    return g_hash_table_lookup(analysis->block_ranks, block.ptr);
}

typedef struct {
    MlirBlock block;
    intptr_t next_successor;
} Visit;

static SsBlocks reverse_post_order(SsAnalysis *analysis, MlirBlock entry)
{
    SsBlocks order = {0};
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_array_append_vals(stack, &(Visit){entry, 0}, 1);
    rank_of(analysis, entry)->is_reachable = TRUE;
    while (stack->len) {
        Visit *top = &g_array_index(stack, Visit, stack->len - 1);
        if (top->next_successor == mlirBlockGetNumSuccessors(top->block)) {
            SS_APPEND(analysis->arena, order, top->block);
            g_array_set_size(stack, stack->len - 1);
            continue;
        }
        MlirBlock successor =
            mlirBlockGetSuccessor(top->block, mlirBlockGetNumSuccessors(top->block) - ++top->next_successor);
        if (!rank_of(analysis, successor)->is_reachable)
            g_array_append_vals(stack, &(Visit){successor, 0}, 1);
        rank_of(analysis, successor)->is_reachable = TRUE;
    }
    for (guint i = 0; i < order.length / 2; i++) {
        MlirBlock last = order.items[order.length - 1 - i];
        order.items[order.length - 1 - i] = order.items[i];
        order.items[i] = last;
    }
    return order;
}

/* Over forward edges alone, which is exact when every other edge leads back to a dominator. */
static const BlockRank *common_dominator(const BlockRank *a, const BlockRank *b)
{
    while (a != b) {
        const BlockRank **later = a->rank > b->rank ? &a : &b;
        *later = (*later)->dominator;
    }
    return a;
}

/* FALSE if the region has a loop that can be entered in two places. */
static gboolean connect_blocks(SsAnalysis *analysis, SsBlocks order)
{
    gboolean is_reducible = TRUE;
    for (guint from = 0; from < order.length; from++) {
        SsIrOp *branch = ss_block_last_op(analysis->module, order.items[from]);
        const BlockRank *source = rank_of(analysis, order.items[from]);
        for (guint i = 0; i < mlirBlockGetNumSuccessors(order.items[from]); i++) {
            MlirBlock target = mlirBlockGetSuccessor(order.items[from], i);
            BlockRank *to = rank_of(analysis, target);
            SsJoin *join = g_hash_table_lookup(analysis->block_joins, target.ptr);
            join->is_opaque |=
                !source->is_reachable || !(ss_op_is(branch, SS_CF_BR) || ss_op_is(branch, SS_CF_COND_BR));
            if (!source->is_reachable)
                continue;
            gboolean is_back = to->rank <= from;
            if (is_back)
                is_reducible &= common_dominator(source, to) == to;
            else
                to->dominator = to->dominator ? common_dominator(source, to->dominator) : source;
            add_edge(analysis, join, (SsEdge){branch, i, is_back});
        }
    }
    return is_reducible;
}

SsBlocks ss_order_blocks(SsAnalysis *analysis, SsIrOp *owner, MlirRegion region)
{
    MlirBlock entry = mlirRegionGetFirstBlock(region);
    SS_EACH_BLOCK (block, region) {
        g_hash_table_insert(analysis->block_ranks, (void *)block.ptr, SS_NEW(analysis->arena, BlockRank));
        if (!mlirBlockEqual(block, entry))
            new_join(analysis, SS_JOIN_BLOCK, owner, block);
    }
    SsBlocks order = reverse_post_order(analysis, entry);
    SS_EACH_BLOCK (block, region)
        if (!rank_of(analysis, block)->is_reachable)
            SS_APPEND(analysis->arena, order, block);
    for (guint i = 0; i < order.length; i++)
        rank_of(analysis, order.items[i])->rank = i;
    gboolean is_reducible = connect_blocks(analysis, order);
    for (guint i = 1; i < order.length; i++) {
        SsJoin *join = g_hash_table_lookup(analysis->block_joins, order.items[i].ptr);
        join->is_opaque |=
            !is_reducible || join->edges.length == 0 || (join->is_loop && !join->edges.items[1].is_back);
    }
    return order;
}

/* The block at whose start, or in which, a symbol gets its value. Null for one that never changes. */
static MlirBlock home_of(const SsSymbol *symbol)
{
    if (symbol->kind == SS_SYMBOL_TRIPS || (symbol->join && symbol->join->kind == SS_JOIN_IF))
        return mlirOperationGetBlock(symbol->join->op->handle);
    if (symbol->join)
        return symbol->join->block;
    return symbol->value ? ss_value_block(symbol->value) : (MlirBlock){NULL};
}

static gboolean is_made_inside(const SsAtom *atom, const void *op)
{
    MlirBlock home = atom->symbol ? home_of(atom->symbol) : (MlirBlock){NULL};
    if (mlirBlockIsNull(home))
        return FALSE;
    const SsIrOp *holder = ss_module_op(((const SsIrOp *)op)->module, mlirBlockGetParentOperation(home));
    return holder == op || ss_op_is_inside(holder, op);
}

gboolean ss_is_invariant_in(const SsExpr *expr, const SsIrOp *op)
{
    return !expr->is_lost && !ss_find_atom(expr, is_made_inside, op);
}

typedef struct {
    const SsAnalysis *analysis;
    const SsJoin *join;
} Scope;

static gboolean is_made_too_late(const SsAtom *atom, const void *data)
{
    const Scope *scope = data;
    MlirBlock home = atom->symbol ? home_of(atom->symbol) : (MlirBlock){NULL};
    while (!mlirBlockIsNull(home) &&
           !mlirRegionEqual(mlirBlockGetParentRegion(home), mlirBlockGetParentRegion(scope->join->block)))
        home = mlirOperationGetBlock(mlirBlockGetParentOperation(home));
    if (mlirBlockIsNull(home))
        return FALSE;
    const BlockRank *made = rank_of(scope->analysis, home);
    const BlockRank *joined = rank_of(scope->analysis, scope->join->block);
    return made == joined || !made->is_reachable || common_dominator(made, joined) != made;
}

gboolean ss_is_settled_before(const SsAnalysis *analysis, const SsJoin *join, const SsExpr *expr)
{
    if (join->kind != SS_JOIN_BLOCK)
        return ss_is_invariant_in(expr, join->op);
    return !expr->is_lost && !ss_find_atom(expr, is_made_too_late, &(Scope){analysis, join});
}

const SsExpr *ss_trip_count(const SsAnalysis *analysis, const SsIrOp *loop)
{
    const SsExpr *lower = ss_fact(analysis, ss_op_operand(loop, 0));
    const SsExpr *upper = ss_fact(analysis, ss_op_operand(loop, 1));
    const SsExpr *step = ss_fact(analysis, ss_op_operand(loop, 2));
    if (!lower || !upper || !step || !ss_is_constant(step) || step->constant < 1 ||
        ss_op_has_attribute(loop, "unsignedCmp"))
        return NULL;
    return ss_div(ss_plus(ss_at_least(ss_sub(upper, lower), 0), step->constant - 1), step);
}

SsIrValues ss_value_incoming(SsArena *arena, const SsAnalysis *analysis, const SsIrValue *value)
{
    SsIrValues incoming = {0};
    const SsIrOp *op = value->op;
    const SsJoin *join = value->id < analysis->value_count ? analysis->joins[value->id] : NULL;
    if (join && !join->is_opaque) {
        for (guint edge = 0; edge < join->edges.length; edge++)
            SS_APPEND(arena, incoming,
                      edge_value(join, edge, ss_value_index(value) - (join->kind == SS_JOIN_FOR)));
    } else if (ss_op_is(op, SS_SCF_FOR) && !value->is_argument) {
        SS_APPEND(arena, incoming, ss_op_operand(op, SS_FOR_CONTROL_OPERANDS + ss_value_index(value)));
        SS_APPEND(arena, incoming, ss_op_operand(terminator_of(op, 0), ss_value_index(value)));
    } else if (ss_op_is(op, SS_SCF_FOR) && ss_value_index(value) == 0) {
        for (guint i = 0; i < SS_FOR_CONTROL_OPERANDS; i++)
            SS_APPEND(arena, incoming, ss_op_operand(op, i));
    } else if (ss_op_is(op, SS_SCF_WHILE) &&
               !(value->is_argument && mlirBlockEqual(ss_value_block(value), ss_op_entry_block(op, 0)))) {
        SS_APPEND(arena, incoming, ss_op_operand(terminator_of(op, 0), 1 + ss_value_index(value)));
    }
    return incoming;
}

SsIrValues ss_value_sources(const SsAnalysis *analysis, const SsIrValue *value)
{
    SsIrValues sources = ss_value_incoming(analysis->arena, analysis, value);
    const SsIrOp *op = ss_value_definer(value);
    for (guint i = 0; op && (op->traits & SS_TRAIT_PURE) && i < ss_op_operand_count(op); i++)
        SS_APPEND(analysis->arena, sources, ss_op_operand(op, i));
    return sources;
}

/* Whether it advances a tensor of pointers by a constant, or as the one before it did, and states nothing. */
static gboolean repeats_advance(const SsIrValue *value)
{
    const SsIrOp *op = ss_value_definer(value);
    if (!value->type->is_shaped || !ss_op_is(op, SS_TT_ADDPTR) || mlirOperationGetNumAttributes(op->handle))
        return FALSE;
    const SsIrValue *before = ss_op_operand(op, 0);
    const SsIrValue *step = ss_op_operand(op, 1);
    /* Ids rule out a circle, which the region of an unknown op may hold. */
    if (before->id >= value->id || !ss_op_is(ss_value_definer(before), SS_TT_ADDPTR))
        return FALSE;
    const SsIrOp *maker = ss_value_definer(step);
    return step == ss_op_operand(before->op, 1) ||
           (ss_op_is(maker, SS_ARITH_CONSTANT) && mlirOperationGetNumAttributes(maker->handle) == 1);
}

/* Such repeats add nothing to a slice, and an unrolled loop has one for each of its accesses. */
static SsIrValue *before_repeats(const SsAnalysis *analysis, SsIrValue *value)
{
    SsIrValue **known = analysis->before_repeats;
    SsIrValue *stop = value;
    while (!known[stop->id] && repeats_advance(stop))
        stop = ss_op_operand(stop->op, 0);
    SsIrValue *first = known[stop->id] ? known[stop->id] : stop;
    for (; value != stop; value = ss_op_operand(value->op, 0))
        known[value->id] = first;
    return first;
}

SsIrValues ss_value_slice(const SsAnalysis *analysis, SsIrValue *root)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    SsIrValues slice = {0};
    SS_APPEND(analysis->arena, slice, root);
    for (guint next = 0; next < slice.length && slice.length < MAX_SLICE; next++) {
        SsIrValues sources = ss_value_sources(analysis, slice.items[next]);
        SS_EACH (each, sources) {
            SsIrValue *source = ss_fact(analysis, *each) ? before_repeats(analysis, *each) : NULL;
            if (source && g_hash_table_add(seen, source))
                SS_APPEND(analysis->arena, slice, source);
        }
    }
    return slice;
}
