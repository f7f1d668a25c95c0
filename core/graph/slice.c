/* Chooses the vertices that feed an access or an op. */
#include "graph/flow.h"

static void show(GPtrArray *pending, SsVertex *vertex)
{
    if (vertex && !vertex->is_shown) {
        vertex->is_shown = TRUE;
        g_ptr_array_add(pending, vertex);
    }
}

/* What an access stores, or reads where it is masked off, is neither its address nor its mask. */
static gboolean is_in_scope(const SsValue *operand, SsScope scope)
{
    if (ss_value_is_mask(operand))
        return scope != SS_SCOPE_ADDRESS;
    gboolean is_index = operand->type[0] == 'i';
    return scope != SS_SCOPE_MASK && (is_index || ss_value_is_address(operand));
}

static gboolean performs_access(const SsFlow *flow, const SsVertex *vertex, guint access)
{
    SS_EACH (inner, vertex->folded_ops)
        if (ss_snapshot_op(flow->snapshot, *inner)->access == access)
            return TRUE;
    return !vertex->is_join && vertex->op->access == access;
}

/* A guard decides which of two accesses runs, so it is part of their story. */
static void show_conditions(SsFlow *flow, GPtrArray *pending, const SsVertex *vertex)
{
    for (const SsOp *op = ss_snapshot_op(flow->snapshot, vertex->op->parent); op;
         op = ss_snapshot_op(flow->snapshot, op->parent))
        if (op->kind == SS_SCF_IF)
            show(pending, g_hash_table_lookup(flow->by_key, &(guint){ss_op_key(op->place.op)}));
}

static gboolean start_at_access(SsFlow *flow, GPtrArray *pending, const SsGraphOptions *options)
{
    gboolean found = FALSE;
    SS_EACH (each, flow->vertices) {
        SsVertex *vertex = *each;
        if (!performs_access(flow, vertex, options->access))
            continue;
        found = vertex->is_shown = TRUE;
        SS_EACH (input, vertex->inputs)
            if (is_in_scope(input->operand, options->scope))
                show(pending, input->vertex);
        if (options->scope == SS_SCOPE_SLICE)
            show_conditions(flow, pending, vertex);
    }
    return found;
}

static gboolean start_at_op(SsFlow *flow, GPtrArray *pending, const SsGraphOptions *options)
{
    show(pending, g_hash_table_lookup(flow->by_key, &(guint){ss_value_key(options->focus_value)}));
    if (pending->len > 0)
        return TRUE;
    SS_EACH (vertex, flow->vertices)
        if ((*vertex)->op->place.op == options->focus_op ||
            ss_ids_contain(&(*vertex)->folded_ops, options->focus_op))
            show(pending, *vertex);
    return pending->len > 0;
}

static void widen(SsFlow *flow)
{
    g_autoptr(GPtrArray) neighbours = g_ptr_array_new();
    SS_EACH (vertex, flow->vertices)
        SS_EACH (input, (*vertex)->inputs)
            if (input->vertex && input->vertex->is_shown != (*vertex)->is_shown)
                g_ptr_array_add(neighbours, (*vertex)->is_shown ? input->vertex : *vertex);
    for (guint i = 0; i < neighbours->len; i++)
        ((SsVertex *)neighbours->pdata[i])->is_shown = TRUE;
}

gboolean ss_flow_slice(SsFlow *flow, const SsGraphOptions *options)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    gboolean is_slice =
        options->scope != SS_SCOPE_WHOLE && ((options->focus_op && start_at_op(flow, pending, options)) ||
                                             (options->access && start_at_access(flow, pending, options)));
    if (!is_slice) {
        SS_EACH (vertex, flow->vertices)
            (*vertex)->is_shown = TRUE;
        return FALSE;
    }
    while (pending->len > 0) {
        const SsVertex *vertex = g_ptr_array_steal_index_fast(pending, pending->len - 1);
        SS_EACH (input, vertex->inputs)
            show(pending, input->vertex);
    }
    for (guint round = 0; round < options->widening; round++)
        widen(flow);
    return TRUE;
}
