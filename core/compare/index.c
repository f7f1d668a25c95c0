#include "compare/index.h"

static gsize place_of(const SsKernelIndex *index, const SsOp *op)
{
    return op - index->snapshot->ops.items;
}

static gboolean is_function(const SsOp *op)
{
    return g_str_has_suffix(op->place.name, "func");
}

gboolean ss_op_passes_on(const SsOp *op)
{
    SsOpRole role = ss_op_kind_role(op->kind);
    return role == SS_ROLE_SPREADS || role == SS_ROLE_REARRANGES || role == SS_ROLE_CONVERTS;
}

gboolean ss_kernel_index_is_argument(const SsKernelIndex *index, const SsValue *value)
{
    return value->is_argument && !value->incoming.length &&
           is_function(ss_snapshot_op(index->snapshot, value->op));
}

const char *ss_argument_name(const SsValue *argument)
{
    return argument->label ? argument->label : argument->name + !g_ascii_isdigit(argument->name[1]);
}

static void index_op(SsKernelIndex *index, const SsOp *op)
{
    const SsSnapshot *snapshot = index->snapshot;
    const SsOp *parent = ss_snapshot_op(snapshot, op->parent);
    const SsOp *outer = parent ? index->functions[place_of(index, parent)] : NULL;
    index->functions[place_of(index, op)] = is_function(op) || !outer ? op : outer;
    if (parent)
        index->loop_depths[place_of(index, op)] =
            index->loop_depths[place_of(index, parent)] +
            (parent->kind == SS_SCF_FOR || parent->kind == SS_SCF_WHILE);
    if (op->access && op->access <= index->side->trace->accesses.length)
        index->access_ops[op->access - 1] = op;
    SS_EACH (id, op->operands) {
        const SsValue *operand = ss_snapshot_value(snapshot, *id);
        if (operand && !index->first_users[operand - snapshot->values.items])
            index->first_users[operand - snapshot->values.items] = op;
    }
}

static char *key_of(const SsKernelIndex *index, const SsOp *op, const char *name)
{
    return g_strdup_printf("%u %s", index->functions[place_of(index, op)]->place.op, name);
}

static void add_name(SsKernelIndex *index, SsArena *arena, const SsValue *value, const char *name)
{
    g_autofree char *key = key_of(index, ss_snapshot_op(index->snapshot, value->op), name);
    SsValueList *holders = g_hash_table_lookup(index->names, key);
    if (!holders)
        g_hash_table_insert(index->names, ss_arena_strdup(arena, key), holders = SS_NEW(arena, SsValueList));
    /* A kernel's argument keeps its name, whatever is assigned to it later. */
    if (!holders->length || !ss_kernel_index_is_argument(index, holders->items[0]))
        SS_APPEND(arena, *holders, value);
}

static const SsFormula *first_leaf(const SsFormula *formula)
{
    while (formula->size > 1)
        formula++;
    return formula;
}

/* Every op of a Python statement bears its variable's name. Expressions mean by that name the scalar that the
 * statement leaves, or a tensor that is not seen into. */
static gboolean goes_by_label(const SsKernelIndex *index, const SsValue *value)
{
    if (!value->label || !value->fact.expression)
        return FALSE;
    const SsOp *maker = ss_snapshot_op(index->snapshot, value->op);
    if (value->fact.axes.length)
        return value->is_argument || value->incoming.length ||
               (ss_formula_is_name(first_leaf(value->fact.expression), value->label) &&
                !ss_op_passes_on(maker));
    if (value->is_argument)
        return TRUE;
    const SsOp *user = index->first_users[value - index->snapshot->values.items];
    const SsValue *next = user && user->results.length && !user->arguments.length
                              ? ss_snapshot_value(index->snapshot, user->results.items[0])
                              : NULL;
    gboolean is_intermediate = next && g_strcmp0(next->label, value->label) == 0 &&
                               user->place.source.line == maker->place.source.line;
    return !is_intermediate && maker->kind != SS_ARITH_CONSTANT;
}

SsKernelIndex *ss_kernel_index_new(SsArena *arena, const SsSide *side)
{
    const SsSnapshot *snapshot = side->snapshot;
    SsKernelIndex *index = SS_NEW(arena, SsKernelIndex);
    *index = (SsKernelIndex){
        .side = side,
        .snapshot = snapshot,
        .access_ops = SS_NEW_ARRAY(arena, const SsOp *, side->trace->accesses.length),
        .first_users = SS_NEW_ARRAY(arena, const SsOp *, snapshot->values.length),
        .functions = SS_NEW_ARRAY(arena, const SsOp *, snapshot->ops.length),
        .loop_depths = SS_NEW_ARRAY(arena, guint, snapshot->ops.length),
        .names = ss_arena_table(arena, g_str_hash, g_str_equal),
    };
    SS_EACH (op, snapshot->ops)
        index_op(index, op);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    SS_EACH (value, snapshot->values) {
        add_name(index, arena, value, value->name);
        if (ss_kernel_index_is_argument(index, value)) {
            add_name(index, arena, value, ss_argument_name(value));
            if (g_hash_table_add(listed, (char *)ss_argument_name(value)))
                SS_APPEND(arena, index->arguments, value);
        } else if (goes_by_label(index, value)) {
            add_name(index, arena, value, value->label);
        }
    }
    return index;
}

/* Loops one after another use the same names, so the last value up to `op` is meant. */
const SsValue *ss_kernel_index_look_up(const SsKernelIndex *index, const SsOp *op, const char *name)
{
    g_autofree char *key = key_of(index, op, name);
    const SsValueList *holders = g_hash_table_lookup(index->names, key);
    if (!holders)
        return NULL;
    guint low = 0;
    for (guint high = holders->length; high - low > 1;) {
        guint middle = low + (high - low) / 2;
        if (ss_snapshot_op(index->snapshot, holders->items[middle]->op) <= op)
            low = middle;
        else
            high = middle;
    }
    return holders->items[low];
}
