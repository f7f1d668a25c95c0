#include "graph/path.h"

/* Of a long path, this many vertices are shown at each end. */
enum { KEPT_AT_EACH_END = 4 };

typedef struct {
    SsArena *arena;
    const SsRemark *blame;
    guint most_searched;
    gboolean follows_remark;
} Search;

/* The remark lists ops, but neither the joins between them nor what passes have made since. */
static gboolean may_pass(const Search *search, const SsVertex *vertex)
{
    guint op = vertex->op->place.op;
    return !search->follows_remark || vertex->is_join || vertex->is_folded_region || vertex->op->origin ||
           op == search->blame->cause.op || ss_ids_contain(&search->blame->path, op);
}

/* `users` leads from each vertex to the one that it was reached from. */
static SsVertices trace_back(SsArena *arena, GHashTable *users, SsVertex *last)
{
    guint length = 0;
    for (const SsVertex *vertex = last; vertex; vertex = g_hash_table_lookup(users, vertex))
        length++;
    SsVertices path = {SS_NEW_ARRAY(arena, SsVertex *, length), length};
    for (SsVertex *vertex = last; vertex; vertex = g_hash_table_lookup(users, vertex))
        path.items[--length] = vertex;
    return path;
}

static SsVertices search_from(const Search *search, SsVertices starts)
{
    g_autoptr(GHashTable) users = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    SS_EACH (start, starts) {
        g_hash_table_insert(users, *start, NULL);
        g_ptr_array_add(queue, *start);
    }
    /* A loop or a branch may be blamed for a value that it joins. */
    SsVertex *nearest_join = NULL;
    for (guint next = 0; next < MIN(queue->len, search->most_searched); next++) {
        SsVertex *vertex = queue->pdata[next];
        gboolean is_blamed = vertex->op->place.op == search->blame->cause.op;
        if (is_blamed && !vertex->is_join)
            return trace_back(search->arena, users, vertex);
        if (is_blamed && !nearest_join && vertex->value->incoming.length)
            nearest_join = vertex;
        SS_EACH (input, vertex->inputs) {
            SsVertex *source = input->vertex;
            if (source && !g_hash_table_contains(users, source) && may_pass(search, source)) {
                g_hash_table_insert(users, source, vertex);
                g_ptr_array_add(queue, source);
            }
        }
    }
    return trace_back(search->arena, users, nearest_join);
}

SsVertices ss_find_path(SsArena *arena, const SsFlow *flow, guint access, const SsRemark *blame,
                        guint most_searched)
{
    SsVertices starts = ss_flow_performers(flow, access);
    Search search = {arena, blame, most_searched, .follows_remark = TRUE};
    SsVertices path = search_from(&search, starts);
    search.follows_remark = FALSE;
    return path.length ? path : search_from(&search, starts);
}

SsVertices ss_path_to_address(SsArena *arena, const SsFlow *flow, guint access)
{
    SsVertices performers = ss_flow_performers(flow, access);
    SsVertices path = {0};
    if (performers.length == 0)
        return path;
    SS_APPEND(arena, path, performers.items[0]);
    SS_EACH (input, performers.items[0]->inputs)
        if (path.length == 1 && input->vertex && ss_value_is_address(input->operand))
            SS_APPEND(arena, path, input->vertex);
    return path;
}

static SsVertex *copy_vertex(SsArena *arena, const SsVertex *vertex)
{
    SsVertex *copy = ss_arena_copy(arena, vertex, sizeof *vertex);
    copy->is_shown = TRUE;
    copy->inputs.length = 0;
    SS_EACH (input, vertex->inputs)
        SS_APPEND(arena, copy->inputs, *input);
    return copy;
}

/* One vertex for the `count` from `first` on. It is fed as the last of them is. */
static SsVertex *fold_vertices(SsArena *arena, SsVertex *const *first, guint count)
{
    SsVertex *fold = copy_vertex(arena, first[count - 1]);
    fold->value = NULL;
    fold->is_folded_region = TRUE;
    fold->folded_ops = (SsIds){0};
    for (guint i = 0; i < count; i++)
        SS_APPEND(arena, fold->folded_ops, first[i]->op->place.op);
    return fold;
}

static void redirect(SsVertex *user, const SsVertex *source, SsVertex *copy)
{
    SS_EACH (input, user->inputs)
        if (input->vertex == source)
            input->vertex = copy;
}

/* How many vertices after the first few are folded. They must end with an op, for the fold to be named after.
 */
static guint count_folded(SsVertices path)
{
    guint count = path.length - MIN(path.length, 2 * KEPT_AT_EACH_END);
    while (count && path.items[KEPT_AT_EACH_END + count - 1]->is_join)
        count--;
    return count > 1 ? count : 0;
}

SsVertices ss_isolate_path(SsArena *arena, SsVertices path)
{
    guint folded = count_folded(path);
    SsVertices copies = {0};
    for (guint i = 0; i < path.length;) {
        gboolean folds = folded && i == KEPT_AT_EACH_END;
        SsVertex *copy =
            folds ? fold_vertices(arena, &path.items[i], folded) : copy_vertex(arena, path.items[i]);
        if (copies.length)
            redirect(copies.items[copies.length - 1], path.items[i], copy);
        SS_APPEND(arena, copies, copy);
        i += folds ? folded : 1;
    }
    return copies;
}
