#include "graph/flow.h"

enum { LOOP_CONTROL_OPERANDS = 3, LONGEST_FOLDED_CHAIN = 16 };

typedef struct {
    SsArena *arena;
    SsFlow *flow;
    const SsGraphOptions *options;
    GHashTable *pinned;
    GHashTable *hosts; /* op -> the outermost folded op that holds it, or is it */
    GHashTable *used_values;
} Builder;

static gboolean has_role(const SsOp *op, SsOpRole role)
{
    return ss_op_kind_role(op->kind) == role;
}

static const SsOp *host_of(const Builder *builder, guint op)
{
    return g_hash_table_lookup(builder->hosts, &op);
}

static gboolean is_boxed(const SsFlow *flow, guint op)
{
    return g_hash_table_contains(flow->boxed_ops, &op);
}

guint ss_flow_region_of(const SsFlow *flow, const SsOp *op)
{
    while (op && !is_boxed(flow, op->parent))
        op = ss_snapshot_op(flow->snapshot, op->parent);
    return op ? op->parent : 0;
}

static void survey(Builder *builder)
{
    const SsSnapshot *snapshot = builder->flow->snapshot;
    guint functions = 0;
    SS_EACH (op, snapshot->ops)
        functions += has_role(op, SS_ROLE_FUNCTION);
    SS_EACH (op, snapshot->ops) {
        const SsOp *host = host_of(builder, op->parent);
        if (!host &&
            (has_role(op, SS_ROLE_COMBINES) || ss_ids_contain(&builder->options->folded_ops, op->place.op)))
            host = op;
        if (host)
            g_hash_table_insert(builder->hosts, &op->place.op, (void *)host);
        const SsOp *parent = ss_snapshot_op(snapshot, op->parent);
        /* A box around everything would say nothing. */
        if (parent && !host_of(builder, op->parent) && !has_role(parent, SS_ROLE_MODULE) &&
            (functions > 1 || !has_role(parent, SS_ROLE_FUNCTION)))
            g_hash_table_add(builder->flow->boxed_ops, &op->parent);
        SS_EACH (operand, op->operands)
            g_hash_table_add(builder->used_values, operand);
    }
}

static gboolean folds_into_users(const Builder *builder, const SsValue *value)
{
    const SsOp *op = ss_snapshot_op(builder->flow->snapshot, value->op);
    if (builder->options->shows_every_op || !g_hash_table_contains(builder->used_values, &value->id) ||
        value->id == builder->options->focus_value ||
        g_hash_table_contains(builder->pinned, &(guint){ss_value_key(value->id)}))
        return FALSE;
    if (value->is_argument)
        return has_role(op, SS_ROLE_FUNCTION) && value->incoming.length == 0 && !strchr(value->type, '<');
    if (g_hash_table_contains(builder->pinned, &(guint){ss_op_key(op->place.op)}) ||
        op->place.op == builder->options->focus_op)
        return FALSE;
    return op->kind == SS_ARITH_CONSTANT || (has_role(op, SS_ROLE_SPREADS) && op->operands.length == 1);
}

static gboolean is_induction_variable(const SsOp *op, const SsValue *value)
{
    return op->kind == SS_SCF_FOR && op->arguments.length > 0 && op->arguments.items[0] == value->id;
}

gboolean ss_value_has_own_node(const SsOp *op, const SsValue *value)
{
    return value->is_argument ? !is_induction_variable(op, value) : value->incoming.length > 0;
}

static guint key_of_value(const Builder *builder, const SsValue *value)
{
    const SsOp *host = host_of(builder, value->op);
    if (host)
        return ss_op_key(host->place.op);
    gboolean joins = ss_value_has_own_node(ss_snapshot_op(builder->flow->snapshot, value->op), value) &&
                     (value->is_argument || is_boxed(builder->flow, value->op));
    return joins ? ss_value_key(value->id) : ss_op_key(value->op);
}

static SsVertex *add_vertex(Builder *builder, guint key, const SsOp *op, const SsValue *value, guint region)
{
    SsVertex *vertex = SS_NEW(builder->arena, SsVertex);
    *vertex = (SsVertex){.key = key,
                         .order = builder->flow->vertices.length,
                         .op = op,
                         .value = value,
                         .region = region,
                         .is_join = key != ss_op_key(op->place.op)};
    SS_APPEND(builder->arena, builder->flow->vertices, vertex);
    g_hash_table_insert(builder->flow->by_key, &vertex->key, vertex);
    return vertex;
}

static void add_joins(Builder *builder, const SsOp *op, const SsIds *values, guint region)
{
    SS_EACH (id, *values) {
        const SsValue *value = ss_snapshot_value(builder->flow->snapshot, *id);
        if (key_of_value(builder, value) == ss_value_key(*id) && !folds_into_users(builder, value))
            add_vertex(builder, ss_value_key(*id), op, value, region);
    }
}

static gboolean needs_own_vertex(const Builder *builder, const SsOp *op, const SsValue *value)
{
    if (value)
        return !folds_into_users(builder, value);
    if (op->kind == SS_SCF_YIELD || op->kind == SS_SCF_WHILE || has_role(op, SS_ROLE_FUNCTION) ||
        has_role(op, SS_ROLE_MODULE))
        return FALSE;
    return op->operands.length > 0 || !has_role(op, SS_ROLE_RETURN);
}

static const SsValue *own_value(const Builder *builder, const SsOp *op)
{
    const SsIds *values = op->kind == SS_SCF_FOR ? &op->arguments : &op->results;
    const SsValue *value =
        values->length ? ss_snapshot_value(builder->flow->snapshot, values->items[0]) : NULL;
    return value && key_of_value(builder, value) == ss_op_key(op->place.op) ? value : NULL;
}

static void add_vertices_of(Builder *builder, const SsOp *op)
{
    const SsSnapshot *snapshot = builder->flow->snapshot;
    guint id = op->place.op;
    guint outside = ss_flow_region_of(builder->flow, op);
    const SsOp *host = host_of(builder, id);
    if (host == op) {
        const SsValue *result = op->results.length ? ss_snapshot_value(snapshot, op->results.items[0]) : NULL;
        add_vertex(builder, ss_op_key(id), op, result, outside)->is_folded_region =
            !has_role(op, SS_ROLE_COMBINES);
    } else if (host) {
        SsVertex *vertex = g_hash_table_lookup(builder->flow->by_key, &(guint){ss_op_key(host->place.op)});
        SS_APPEND(builder->arena, vertex->folded_ops, id);
    } else {
        guint inside = is_boxed(builder->flow, id) ? id : outside;
        const SsValue *value = own_value(builder, op);
        if (needs_own_vertex(builder, op, value))
            add_vertex(builder, ss_op_key(id), op, value, inside);
        add_joins(builder, op, &op->arguments, inside);
    }
}

static gboolean is_within(const SsSnapshot *snapshot, const SsOp *op, guint ancestor)
{
    while (op && op->parent != ancestor)
        op = ss_snapshot_op(snapshot, op->parent);
    return op != NULL;
}

/* The results of an op with regions come after what the regions hold. */
static void close_regions(Builder *builder, const SsOp *last, const SsOp *next)
{
    const SsSnapshot *snapshot = builder->flow->snapshot;
    for (const SsOp *op = last; op && !(next && is_within(snapshot, next, op->place.op));
         op = ss_snapshot_op(snapshot, op->parent))
        add_joins(builder, op, &op->results, ss_flow_region_of(builder->flow, op));
}

static void add_input(Builder *builder, SsVertex *vertex, guint operand)
{
    const SsSnapshot *snapshot = builder->flow->snapshot;
    SsInput input = {.operand = ss_snapshot_value(snapshot, operand)};
    input.source = input.operand;
    /* The limit is for cycles, which MLIR lets through inside unknown ops. */
    while (input.source && input.folded_ops.length < LONGEST_FOLDED_CHAIN && !input.source->is_argument &&
           folds_into_users(builder, input.source)) {
        const SsOp *op = ss_snapshot_op(snapshot, input.source->op);
        SS_APPEND(builder->arena, input.folded_ops, op->place.op);
        if (op->operands.length == 0)
            break;
        input.source = ss_snapshot_value(snapshot, op->operands.items[0]);
    }
    if (!input.source)
        return;
    input.vertex = g_hash_table_lookup(builder->flow->by_key, &(guint){key_of_value(builder, input.source)});
    if (input.vertex != vertex)
        SS_APPEND(builder->arena, vertex->inputs, input);
}

/* The other operands only pass through to a join, which shows them. */
static guint own_operand_count(const SsVertex *vertex)
{
    const SsOp *op = vertex->op;
    guint count = op->operands.length;
    if (vertex->is_folded_region)
        return count;
    if (op->kind == SS_SCF_FOR)
        return MIN(count, LOOP_CONTROL_OPERANDS);
    if (op->kind == SS_SCF_CONDITION || op->kind == SS_CF_COND_BR)
        return MIN(count, 1);
    return op->kind == SS_CF_BR ? 0 : count;
}

static void add_inputs(Builder *builder, SsVertex *vertex)
{
    if (vertex->is_join) {
        const SsIds *incoming = &vertex->value->incoming;
        /* A loop that never runs gives back its first values, but an edge for that is only clutter. */
        gboolean ends_loop = !vertex->value->is_argument && vertex->op->kind == SS_SCF_FOR;
        SS_EACH (id, *incoming)
            if (!ends_loop || incoming->length == 1 || !ss_ids_contain(&vertex->op->operands, *id))
                add_input(builder, vertex, *id);
        return;
    }
    for (guint i = 0; i < own_operand_count(vertex); i++)
        add_input(builder, vertex, vertex->op->operands.items[i]);
    SS_EACH (inner, vertex->folded_ops)
        SS_EACH (operand, ss_snapshot_op(builder->flow->snapshot, *inner)->operands)
            add_input(builder, vertex, *operand);
}

static void note_access(Builder *builder, SsVertex *vertex, guint access)
{
    if (!access)
        return;
    SsVertices *performers = g_hash_table_lookup(builder->flow->by_access, GUINT_TO_POINTER(access));
    if (!performers) {
        performers = SS_NEW(builder->arena, SsVertices);
        g_hash_table_insert(builder->flow->by_access, GUINT_TO_POINTER(access), performers);
    }
    SS_APPEND(builder->arena, *performers, vertex);
}

static void note_accesses(Builder *builder, SsVertex *vertex)
{
    if (!vertex->is_join)
        note_access(builder, vertex, vertex->op->access);
    SS_EACH (inner, vertex->folded_ops)
        note_access(builder, vertex, ss_snapshot_op(builder->flow->snapshot, *inner)->access);
}

SsVertices ss_flow_performers(const SsFlow *flow, guint access)
{
    const SsVertices *performers = g_hash_table_lookup(flow->by_access, GUINT_TO_POINTER(access));
    return performers ? *performers : (SsVertices){0};
}

SsFlow *ss_flow_new(SsArena *arena, const SsSnapshot *snapshot, const SsGraphOptions *options,
                    GHashTable *pinned)
{
    SsFlow *flow = SS_NEW(arena, SsFlow);
    flow->snapshot = snapshot;
    flow->by_key = ss_arena_table(arena, g_int_hash, g_int_equal);
    flow->by_access = ss_arena_table(arena, NULL, NULL);
    flow->boxed_ops = ss_arena_table(arena, g_int_hash, g_int_equal);
    Builder builder = {
        .arena = arena,
        .flow = flow,
        .options = options,
        .pinned = pinned,
        .hosts = ss_arena_table(arena, g_int_hash, g_int_equal),
        .used_values = ss_arena_table(arena, g_int_hash, g_int_equal),
    };
    survey(&builder);
    const SsOp *last = NULL;
    SS_EACH (op, snapshot->ops) {
        close_regions(&builder, last, op);
        add_vertices_of(&builder, op);
        last = op;
    }
    close_regions(&builder, last, NULL);
    SS_EACH (vertex, flow->vertices) {
        add_inputs(&builder, *vertex);
        note_accesses(&builder, *vertex);
    }
    return flow;
}
