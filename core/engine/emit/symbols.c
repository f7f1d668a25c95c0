/* Gives symbols values. A coefficient that a join carries inside a tensor is added to that join as a scalar.
 */
#include "engine/emit/emit.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"
#include "engine/ir/channels.h"

static gboolean region_holds(MlirRegion region, const SsIrOp *op)
{
    for (MlirOperation inner = op->handle; !mlirBlockIsNull(mlirOperationGetBlock(inner));
         inner = mlirOperationGetParentOperation(inner))
        if (mlirRegionEqual(mlirBlockGetParentRegion(mlirOperationGetBlock(inner)), region))
            return TRUE;
    return FALSE;
}

static SsIrValue *export_from_test(SsEmitter *emitter, SsIrOp *loop, SsIrValue *value)
{
    SsIrValue *result = g_hash_table_lookup(emitter->exported, value);
    if (!result) {
        SsIrOp *condition = ss_block_last_op(loop->module, ss_op_entry_block(loop, 0));
        ss_op_insert_operand(condition, ss_op_operand_count(condition), value);
        ss_block_add_argument(loop, ss_op_entry_block(loop, 1), value->type, value->name + 1);
        result = ss_op_add_result(loop, value->type, NULL);
        g_hash_table_insert(emitter->exported, value, result);
    }
    return result;
}

/* What holds the latest of `value` at the site, which may lie outside the loop that defines it. */
static SsIrValue *latest(SsSite site, SsIrValue *value)
{
    const SsIrOp *user = site.at.before;
    while (!region_holds(mlirBlockGetParentRegion(ss_value_block(value)), user)) {
        SsIrOp *loop = ss_module_op(user->module, mlirBlockGetParentOperation(ss_value_block(value)));
        if (ss_op_is(loop, SS_SCF_FOR)) {
            g_assert(value->is_argument && ss_value_index(value) > 0);
            value = loop->results.items[ss_value_index(value) - 1];
            continue;
        }
        g_assert(ss_op_is(loop, SS_SCF_WHILE) &&
                 mlirBlockEqual(ss_value_block(value), ss_op_entry_block(loop, 0)));
        value = export_from_test(site.emitter, loop, value);
        if (ss_op_is_inside(user, loop))
            value = ss_block_argument(user->module, ss_op_entry_block(loop, 1), ss_value_index(value));
    }
    return value;
}

static guint place_among_joined(const SsJoin *join, const SsIrValue *value)
{
    return ss_value_index(value) - (join->kind == SS_JOIN_FOR);
}

/* The new value is its own operand on every edge until the real ones are made, which may need it. */
static SsIrValue *add_to_join(SsJoin *join, const SsType *type, const char *stem)
{
    SsIrValue *value = join->kind == SS_JOIN_IF ? ss_op_add_result(join->op, type, stem)
                                                : ss_block_add_argument(join->op, join->block, type, stem);
    if (join->kind == SS_JOIN_FOR)
        ss_op_add_result(join->op, type, stem);
    SS_EACH (edge, join->edges) {
        ss_op_insert_operand(edge->op, ss_edge_operand_index(join, edge, place_among_joined(join, value)),
                             value);
        ss_branch_count_operands(edge->op, edge->successor, 1);
    }
    return value;
}

static SsIrValue *carry(SsSite site, SsJoin *join, const void *key, const SsType *type, const char *stem,
                        SsExprs incoming)
{
    SsIrValue *value = add_to_join(join, type, stem);
    g_hash_table_insert(site.emitter->carried, (void *)key, value);
    for (guint i = 0; i < incoming.length; i++) {
        const SsEdge *edge = &join->edges.items[i];
        SsSite there =
            ss_site_new(site.emitter, (SsBuilder){edge->op, site.at.origin}, SS_NO_VALUES, SS_NO_VALUES);
        const SsExpr *expr = incoming.items[i];
        const SsIrValue *passed;
        if (type->pointee)
            passed = ss_emit_pointer(there, expr, type->pointee);
        else if (ss_type_is_boolean(type))
            passed = ss_emit_boolean(there, expr);
        else
            passed = ss_emit_integer(there, expr, type->bits);
        mlirOperationSetOperand(edge->op->handle,
                                ss_edge_operand_index(join, edge, place_among_joined(join, value)),
                                passed->handle);
    }
    return value;
}

static SsIrValue *carry_counter(SsSite site, SsJoin *loop)
{
    SsExprs incoming = {0};
    SS_EACH (edge, loop->edges)
        SS_APPEND(site.emitter->analysis->arena, incoming,
                  edge->is_back ? ss_plus(loop->counter, 1) : ss_constant(loop->counter->pool, 0));
    return carry(site, loop, loop, ss_integer_type(loop->op->module, 64), "iteration", incoming);
}

static SsIrValue *carry_coefficient(SsSite site, SsSymbol *symbol)
{
    SsModule *module = site.at.before->module;
    const SsIrValue *whole = symbol->value;
    const SsType *type = ss_integer_type(module, symbol->is_boolean ? 1 : 64);
    if (symbol->is_pointer) {
        const SsType *pointee = ss_signless_type(module, whole->type->pointee->element);
        type = ss_type_pointer_like(module->types, whole->type, pointee);
    }
    g_autofree char *stem = g_strjoin("_", whole->label ? whole->label : "carried", symbol->role, NULL);
    return carry(site, symbol->join, symbol, type, stem, symbol->incoming);
}

static SsIrValue *kernel_value(SsSite site, SsIrValue *value)
{
    SsIrValue *replacement = g_hash_table_lookup(site.emitter->replaced, value);
    value = latest(site, replacement ? replacement : value);
    return value->type->is_shaped
               ? ss_emit_op(site, SS_TT_UNSPLAT, SS_VALUES(value), value->type->element, value->label)
               : value;
}

SsIrValue *ss_emit_symbol(SsSite site, SsSymbol *symbol)
{
    if (symbol->kind == SS_SYMBOL_VALUE)
        return kernel_value(site, symbol->value);
    if (symbol->kind == SS_SYMBOL_PROGRAM_ID || symbol->kind == SS_SYMBOL_PROGRAM_COUNT) {
        gboolean is_id = symbol->kind == SS_SYMBOL_PROGRAM_ID;
        g_autofree char *axis = g_strdup_printf("%u : i32", symbol->axis);
        return ss_emit_op_with(site, is_id ? SS_TT_GET_PROGRAM_ID : SS_TT_GET_NUM_PROGRAMS, SS_NO_VALUES,
                               ss_integer_type(site.at.before->module, 32), is_id ? "pid" : "programs",
                               "axis", axis);
    }
    gboolean is_coefficient = symbol->kind == SS_SYMBOL_CARRIED;
    SsIrValue *value =
        g_hash_table_lookup(site.emitter->carried, is_coefficient ? (void *)symbol : (void *)symbol->join);
    if (!value)
        value = is_coefficient ? carry_coefficient(site, symbol) : carry_counter(site, symbol->join);
    return latest(site, value);
}

/* Triton cannot take one element out of a tensor. It is loaded again beside the tensor, where no store can
 * have come between. */
static SsIrValue *load_lane(SsEmitter *emitter, const SsAtom *atom)
{
    const SsSymbol *symbol = atom->symbol;
    const SsIrValue *tensor = symbol->value;
    const SsIrValue *replacement = g_hash_table_lookup(emitter->replaced, tensor);
    SsIrOp *place = replacement ? replacement->op : tensor->op;
    SsSite site = ss_site_new(emitter, (SsBuilder){place, place}, SS_NO_VALUES, SS_NO_VALUES);
    const SsType *type = tensor->type->element;
    const SsExpr *const *lane = atom->arguments.items;
    const SsExpr *mask = ss_reindex(symbol->mask, lane);
    SsIrValue *operands[] = {ss_emit_pointer(site, ss_reindex(symbol->address, lane), type), NULL, NULL};
    guint count = 1;
    if (!ss_equals(mask, TRUE)) {
        operands[count++] = ss_emit_boolean(site, mask);
        SsIrValue *other = ss_emit_integer(site, ss_reindex(symbol->other, lane), 64);
        operands[count++] =
            other->type == type ? other : ss_emit_op(site, SS_ARITH_TRUNCI, SS_VALUES(other), type, NULL);
    }
    SsIrOp *load = ss_build(site.at, SS_TT_LOAD, (SsIrValues){operands, count}, type, tensor->label);
    load->access = tensor->op->access;
    return ss_op_result(load);
}

SsIrValue *ss_emit_symbol_atom(SsSite site, const SsAtom *atom)
{
    if (!atom->symbol->address || ss_type_element_count(atom->symbol->value->type) == 1)
        return ss_emit_symbol(site, atom->symbol);
    SsIrValue *lane = g_hash_table_lookup(site.emitter->carried, atom);
    if (!lane) {
        lane = load_lane(site.emitter, atom);
        g_hash_table_insert(site.emitter->carried, (void *)atom, lane);
    }
    return latest(site, lane);
}
