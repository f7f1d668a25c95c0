/* Makes graphs: chooses the vertices, has nodes built for them, and marks causes and changes. */
#include "graph/marks.h"
#include "graph/path.h"
#include "model/light.h"

/* In a graph of all accesses, a cause that is further away would lie in another part anyway. */
enum { MOST_SEARCHED_FOR_EACH = 128 };

struct SsGrapher {
    SsTrace *trace;
    SsSnapshot *snapshot;
    SsGraphOptions options;
    const SsFlow *flow;
    const SsRemark **blames; /* for each access; NULL if it has none */
    GHashTable *notes;       /* the key of a vertex -> SsStrings */
};

typedef SS_LIST(SsBlame) Blames;

/* The id that the op of each access had at first -> the op that performs it now. */
static GHashTable *find_successors(SsArena *arena, const SsGrapher *self)
{
    GHashTable *successors = ss_arena_table(arena, g_int_hash, g_int_equal);
    SS_EACH (op, self->snapshot->ops) {
        if (!op->access || op->access > self->trace->accesses.length)
            continue;
        guint *first_id = &self->trace->accesses.items[op->access - 1].place.op;
        if (!g_hash_table_contains(successors, first_id))
            g_hash_table_insert(successors, first_id, op);
    }
    return successors;
}

/* A cause that is a load may have been rewritten by now. Its successor then takes the blame. */
static void find_blames(SsArena *arena, SsGrapher *self)
{
    GHashTable *successors = find_successors(arena, self);
    self->blames = SS_NEW_ARRAY(arena, const SsRemark *, self->trace->accesses.length);
    for (guint i = 0; i < self->trace->accesses.length; i++) {
        const SsRemark *blame = ss_access_blame(&self->trace->accesses.items[i]);
        gboolean is_gone = blame && !ss_snapshot_op(self->snapshot, blame->cause.op);
        const SsOp *successor = is_gone ? g_hash_table_lookup(successors, &blame->cause.op) : NULL;
        self->blames[i] = blame;
        if (successor) {
            SsRemark *moved = ss_arena_copy(arena, blame, sizeof *blame);
            moved->cause.op = successor->place.op;
            self->blames[i] = moved;
        }
    }
}

/* The numbers of the accesses whose causes a graph of `access` shows. */
static SsIds blamed_accesses(SsArena *arena, const SsGrapher *self, guint access)
{
    SsIds numbers = {0};
    guint count = self->trace->accesses.length;
    if (access && access <= count && self->blames[access - 1])
        SS_APPEND(arena, numbers, access);
    for (guint i = 0; !access && i < count; i++)
        if (self->blames[i] && self->trace->accesses.items[i].verdict != SS_NOT_APPLICABLE)
            SS_APPEND(arena, numbers, i + 1);
    return numbers;
}

static GHashTable *attach_notes(SsArena *arena, const SsGrapher *self, GHashTable *pinned)
{
    const SsSnapshot *snapshot = self->snapshot;
    GHashTable *notes = ss_arena_table(arena, g_int_hash, g_int_equal);
    SS_EACH (note, self->options.notes) {
        SsSubject subject = ss_anchor_find(&note->anchor, self->trace, snapshot);
        const SsOp *op = ss_snapshot_op(snapshot, subject.op);
        const SsValue *value = ss_snapshot_value(snapshot, subject.value);
        if (!op)
            continue;
        guint key =
            value && ss_value_has_own_node(op, value) ? ss_value_key(value->id) : ss_op_key(subject.op);
        guint *kept_key = ss_arena_copy(arena, &key, sizeof key);
        if (!g_hash_table_contains(notes, kept_key))
            g_hash_table_insert(notes, kept_key, SS_NEW(arena, SsStrings));
        SsStrings *texts = g_hash_table_lookup(notes, kept_key);
        SS_APPEND(arena, *texts, note->text);
        g_hash_table_add(pinned, kept_key);
    }
    return notes;
}

SsGrapher *ss_grapher_new(SsArena *arena, SsTrace *trace, SsSnapshot *snapshot, const SsGraphOptions *options)
{
    SsGrapher *self = SS_NEW(arena, SsGrapher);
    *self = (SsGrapher){trace, snapshot, .options = *options};
    find_blames(arena, self);
    GHashTable *pinned = ss_arena_table(arena, g_int_hash, g_int_equal);
    SsIds blamed = blamed_accesses(arena, self, options->access);
    SS_EACH (access, blamed) {
        guint key = ss_op_key(self->blames[*access - 1]->cause.op);
        g_hash_table_add(pinned, ss_arena_copy(arena, &key, sizeof key));
    }
    self->notes = attach_notes(arena, self, pinned);
    self->flow = ss_flow_new(arena, snapshot, options, pinned);
    return self;
}

static Blames trace_blames(SsArena *arena, const SsGrapher *self, guint access)
{
    SsIds numbers = blamed_accesses(arena, self, access);
    guint most_searched = access ? G_MAXUINT : MOST_SEARCHED_FOR_EACH;
    Blames blames = {0};
    SS_EACH (number, numbers) {
        const SsRemark *remark = self->blames[*number - 1];
        gboolean is_red = ss_access_light(&self->trace->accesses.items[*number - 1]) == SS_RED;
        SS_APPEND(arena, blames,
                  ((SsBlame){remark, is_red ? SS_INK_BAD : SS_INK_DOUBT,
                             ss_find_path(arena, self->flow, *number, remark, most_searched)}));
    }
    return blames;
}

/* An op that is to blame for several accesses tells of the first red one, or else of the first. */
static GHashTable *index_blames(SsArena *arena, Blames blames)
{
    GHashTable *by_cause = ss_arena_table(arena, NULL, NULL);
    SS_EACH (blame, blames) {
        const SsVertices *path = &blame->path;
        guint key = path->length ? path->items[path->length - 1]->key : ss_op_key(blame->remark->cause.op);
        const SsBlame *earlier = g_hash_table_lookup(by_cause, GUINT_TO_POINTER(key));
        if (!earlier || (earlier->ink != SS_INK_BAD && blame->ink == SS_INK_BAD))
            g_hash_table_insert(by_cause, GUINT_TO_POINTER(key), blame);
    }
    return by_cause;
}

/* `blame` may be NULL. Its path is replaced by the one that is shown. */
static SsVertices choose_path(SsArena *arena, const SsGrapher *self, guint access, SsBlame *blame)
{
    if (!blame || blame->path.length < 2)
        return ss_isolate_path(arena, ss_path_to_address(arena, self->flow, access));
    blame->path = ss_isolate_path(arena, blame->path);
    SsVertices shown = {0};
    SS_EACH (vertex, blame->path)
        SS_APPEND(arena, shown, *vertex);
    return shown;
}

/* None if the whole kernel is to be shown. */
static SsVertices choose_slice(SsArena *arena, const SsGrapher *self, guint access, SsScope scope)
{
    SsGraphOptions options = self->options;
    options.access = access;
    options.scope = scope;
    return scope == SS_SCOPE_WHOLE ? (SsVertices){0} : ss_flow_slice(arena, self->flow, &options);
}

static void set_shown(SsVertices vertices, gboolean is_shown)
{
    SS_EACH (vertex, vertices)
        (*vertex)->is_shown = is_shown;
}

static int compare_order(const void *first, const void *second)
{
    guint a = (*(SsVertex *const *)first)->order;
    guint b = (*(SsVertex *const *)second)->order;
    return (a > b) - (a < b);
}

static void compare_with_previous(const SsGrapher *self, SsGraph *graph, guint access, SsScope scope)
{
    SsGraphOptions plain = self->options;
    plain.access = access;
    plain.scope = scope;
    plain.previous = NULL;
    plain.notes = (SsNotes){0};
    SsGraph *before = ss_graph_new(self->trace, self->options.previous, &plain);
    ss_arena_adopt(graph->arena, before, (GDestroyNotify)ss_graph_unref);
    ss_graph_mark_changes(graph, self->snapshot, before, self->options.previous);
    ss_index_nodes(graph);
}

SsGraph *ss_grapher_make(SsGrapher *self, guint access, SsScope scope)
{
    SsGraph *graph = ss_shared_new(sizeof(SsGraph));
    graph->nodes_by_key = ss_arena_table(graph->arena, g_int_hash, g_int_equal);
    ss_arena_adopt(graph->arena, ss_trace_ref(self->trace), (GDestroyNotify)ss_trace_unref);
    ss_arena_adopt(graph->arena, ss_snapshot_ref(self->snapshot), (GDestroyNotify)ss_snapshot_unref);

    g_autoptr(SsArena) scratch = ss_arena_new();
    Blames blames = trace_blames(scratch, self, access);
    gboolean is_path = scope == SS_SCOPE_PATH && access;
    SsVertices shown = is_path ? choose_path(scratch, self, access, blames.items)
                               : choose_slice(scratch, self, access, scope);
    graph->is_slice = shown.length > 0;
    graph->path_to = is_path && graph->is_slice ? &self->trace->accesses.items[access - 1] : NULL;
    if (graph->is_slice)
        qsort((void *)shown.items, shown.length, sizeof(void *), compare_order);
    else
        shown = self->flow->vertices;

    set_shown(shown, TRUE);
    ss_build_nodes(&(SsNodeBuilder){graph, self->trace, self->flow, self->options.sized_like, shown,
                                    index_blames(scratch, blames), self->notes});
    SS_EACH (blame, blames)
        ss_graph_mark_path(graph, blame);
    set_shown(shown, FALSE);
    if (self->options.previous)
        compare_with_previous(self, graph, access, scope);
    return graph;
}

guint ss_grapher_count(SsGrapher *self, guint access, SsScope scope)
{
    g_autoptr(SsArena) scratch = ss_arena_new();
    SsVertices shown = scope == SS_SCOPE_PATH && access
                           ? choose_path(scratch, self, access, trace_blames(scratch, self, access).items)
                           : choose_slice(scratch, self, access, scope);
    set_shown(shown, FALSE);
    return shown.length ? shown.length : self->flow->vertices.length;
}

SsGraph *ss_graph_new(SsTrace *trace, SsSnapshot *snapshot, const SsGraphOptions *options)
{
    g_autoptr(SsArena) scratch = ss_arena_new();
    return ss_grapher_make(ss_grapher_new(scratch, trace, snapshot, options), options->access,
                           options->scope);
}
