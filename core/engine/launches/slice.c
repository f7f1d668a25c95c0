#include "engine/launches/slice.h"

#include "engine/ir/channels.h"
#include "engine/tiles/access.h"

typedef struct {
    const SsAnalysis *analysis;
    SsArena *arena;
    GHashTable *at_hand;
    GHashTable *needed; /* ops and values */
    SsIrOps ops;
    SsIrValues pending;
} Slice;

static void need_value(Slice *slice, SsIrValue *value)
{
    if (!g_hash_table_contains(slice->at_hand, value) && g_hash_table_add(slice->needed, value))
        SS_APPEND(slice->arena, slice->pending, value);
}

/* A GPU's results may differ from ours in the last bits, and an index made from them by one. */
static gboolean is_approximate(const SsIrOp *op)
{
    if (!op->results.length || ss_op_result(op)->type->kind != SS_TYPE_FLOAT)
        return FALSE;
    if (op->dialect == SS_DIALECT_MATH)
        return !SS_OP_IS_ANY(op, SS_MATH_FLOOR, SS_MATH_CEIL, SS_MATH_TRUNC, SS_MATH_ABSF);
    return SS_OP_IS_ANY(op, SS_ARITH_DIVF, SS_TT_DOT, SS_TT_EXTERN_ELEMENTWISE, SS_TT_REDUCE, SS_TT_SCAN);
}

static void need_op(Slice *slice, const SsIrOp *op)
{
    if (!op || ss_op_is_function(op) || !g_hash_table_add(slice->needed, (void *)op))
        return;
    SS_APPEND(slice->arena, slice->ops, (SsIrOp *)op);
    need_op(slice, ss_op_parent(op));
    SsIrAccess access = {0};
    ss_op_as_access((SsIrOp *)op, &access);
    guint count = ss_op_is(op, SS_SCF_FOR) ? SS_FOR_CONTROL_OPERANDS : ss_op_operand_count(op);
    if (ss_op_is(op, SS_SCF_WHILE)) {
        need_value(slice, ss_op_operand(ss_block_last_op(op->module, ss_op_entry_block(op, 0)), 0));
        return;
    }
    for (guint i = 0; i < count; i++) {
        SsIrValue *operand = ss_op_operand(op, i);
        if (operand != access.stored || operand == access.mask)
            need_value(slice, operand);
    }
    if (ss_op_has_role(op, SS_ROLE_COMBINES)) {
        SsIrOps inner = ss_op_descendants(slice->arena, op);
        SS_EACH (each, inner)
            need_op(slice, *each);
    }
}

static void need_sources(Slice *slice)
{
    for (guint next = 0; next < slice->pending.length; next++) {
        const SsIrValue *value = slice->pending.items[next];
        if (value->is_argument || !is_approximate(value->op))
            need_op(slice, value->op);
        SsIrValues incoming = ss_value_incoming(slice->arena, slice->analysis, value);
        SS_EACH (source, incoming)
            need_value(slice, *source);
    }
}

SsIrOps ss_ops_needed_by(SsArena *arena, const SsAnalysis *analysis, SsIrOps roots, GHashTable *at_hand)
{
    Slice slice = {analysis, arena, at_hand, ss_arena_table(arena, NULL, NULL), {0}, {0}};
    SS_EACH (root, roots)
        need_op(&slice, *root);
    need_sources(&slice);
    return slice.ops;
}
