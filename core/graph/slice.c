/* Chooses the vertices that feed an access or an op. */
#include "graph/flow.h"

typedef struct {
    SsArena *arena;
    const SsFlow *flow;
    const SsGraphOptions *options;
    SsVertices shown;
} Slicer;

static void show(Slicer *self, SsVertex *vertex)
{
    if (vertex && !vertex->is_shown) {
        vertex->is_shown = TRUE;
        SS_APPEND(self->arena, self->shown, vertex);
    }
}

/* Adds all that feeds the vertices from the `first`th on. */
static void show_sources(Slicer *self, guint first)
{
    for (guint next = first; next < self->shown.length; next++) {
        const SsVertex *vertex = self->shown.items[next];
        SS_EACH (input, vertex->inputs)
            show(self, input->vertex);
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

/* A guard decides which of two accesses runs, so it is part of their story. */
static void show_conditions(Slicer *self, const SsVertex *vertex)
{
    const SsFlow *flow = self->flow;
    for (const SsOp *op = ss_snapshot_op(flow->snapshot, vertex->op->parent); op;
         op = ss_snapshot_op(flow->snapshot, op->parent))
        if (op->kind == SS_SCF_IF)
            show(self, g_hash_table_lookup(flow->by_key, &(guint){ss_op_key(op->place.op)}));
}

static void slice_access(Slicer *self)
{
    SsVertices performers = ss_flow_performers(self->flow, self->options->access);
    for (guint i = 0; i < performers.length; i++)
        show(self, performers.items[i]);
    guint first_source = self->shown.length;
    for (guint i = 0; i < first_source; i++) {
        const SsVertex *performer = self->shown.items[i];
        SS_EACH (input, performer->inputs)
            if (is_in_scope(input->operand, self->options->scope))
                show(self, input->vertex);
        if (self->options->scope == SS_SCOPE_SLICE)
            show_conditions(self, performer);
    }
    show_sources(self, first_source);
}

static void slice_op(Slicer *self)
{
    guint op = self->options->focus_op;
    show(self, g_hash_table_lookup(self->flow->by_key, &(guint){ss_value_key(self->options->focus_value)}));
    if (self->shown.length == 0)
        SS_EACH (vertex, self->flow->vertices)
            if ((*vertex)->op->place.op == op || ss_ids_contain(&(*vertex)->folded_ops, op))
                show(self, *vertex);
    show_sources(self, 0);
}

static void widen(Slicer *self)
{
    SsVertices neighbours = {0};
    SS_EACH (vertex, self->flow->vertices)
        SS_EACH (input, (*vertex)->inputs)
            if (input->vertex && input->vertex->is_shown != (*vertex)->is_shown)
                SS_APPEND(self->arena, neighbours, (*vertex)->is_shown ? input->vertex : *vertex);
    SS_EACH (neighbour, neighbours)
        show(self, *neighbour);
}

SsVertices ss_flow_slice(SsArena *arena, const SsFlow *flow, const SsGraphOptions *options)
{
    Slicer self = {arena, flow, options, {0}};
    if (options->focus_op)
        slice_op(&self);
    if (self.shown.length == 0)
        slice_access(&self);
    for (guint round = 0; self.shown.length && round < options->widening; round++)
        widen(&self);
    return self.shown;
}
