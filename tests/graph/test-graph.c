/* Graphs of real runs, from the engine's snapshot to the exported bytes. */
#include "client/client.h"
#include "graph/export.h"
#include "graph/layout.h"

static SsWorker *engine;

typedef struct {
    SsArena *arena;
    SsJob job;
    SsTrace *trace;
} Kernel;

static Kernel kernel_from_text(const char *text)
{
    Kernel kernel = {ss_arena_new(), .job = {.path = "kernel.ttir", .stage = SS_STAGE_BLOCK_POINTERS}};
    g_test_queue_destroy((GDestroyNotify)ss_arena_free, kernel.arena);
    kernel.job.text = ss_arena_strdup(kernel.arena, text);
    kernel.trace = ss_engine_trace(engine, &kernel.job, NULL, NULL, NULL, NULL);
    g_assert_nonnull(kernel.trace);
    g_assert_cmpuint(kernel.trace->errors.length, ==, 0);
    ss_arena_adopt(kernel.arena, kernel.trace, (GDestroyNotify)ss_trace_unref);
    return kernel;
}

static Kernel example(const char *name)
{
    g_autofree char *path = g_strdup_printf("%s/%s.ttir", EXAMPLES, name);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return kernel_from_text(text);
}

static SsSnapshot *snapshot_at(const Kernel *kernel, const char *step)
{
    SsMoment moment;
    g_assert_true(ss_trace_parse_moment(kernel->trace, step, &moment, NULL));
    SsSnapshot *snapshot = ss_engine_snapshot(engine, &kernel->job, moment, NULL, NULL);
    g_assert_nonnull(snapshot);
    return ss_arena_adopt(kernel->arena, snapshot, (GDestroyNotify)ss_snapshot_unref);
}

static SsGraph *graph_at(const Kernel *kernel, const char *step, SsGraphOptions options, const SsGraph *shown)
{
    g_autoptr(SsLayouter) layouter = ss_layouter_new();
    g_autoptr(GError) error = NULL;
    SsGraph *graph = ss_graph_new(kernel->trace, snapshot_at(kernel, step), &options);
    ss_graph_lay_out(graph, layouter, shown, NULL, &error);
    g_assert_no_error(error);
    return ss_arena_adopt(kernel->arena, graph, (GDestroyNotify)ss_graph_unref);
}

static const SsNode *node_named(const SsGraph *graph, const char *name)
{
    SS_EACH (node, graph->nodes)
        if (g_str_equal(node->name, name))
            return node;
    return NULL;
}

static const SsEdge *edge_between(const SsGraph *graph, const char *from, const char *to)
{
    SS_EACH (edge, graph->edges)
        if (g_str_equal(graph->nodes.items[edge->from].name, from) &&
            g_str_equal(graph->nodes.items[edge->to].name, to))
            return edge;
    return NULL;
}

static const char *row_in(const SsGraph *graph, const char *name, SsInk ink)
{
    SS_EACH (row, node_named(graph, name)->rows)
        if (row->ink == ink)
            return row->text;
    return NULL;
}

static void assert_tidy(const SsGraph *graph)
{
    SS_EACH (node, graph->nodes) {
        for (const SsNode *other = graph->nodes.items; other < node; other++)
            g_assert_false(ss_rects_meet(&node->rect, &other->rect));
        SS_EACH (box, graph->boxes)
            if (box->op == node->region && box->part == node->part)
                g_assert_true(ss_rects_meet(&node->rect, &box->rect));
    }
}

static void test_folds_and_facts(void)
{
    Kernel kernel = example("gemm_aligned");
    SsGraph *graph = graph_at(&kernel, "analyze", (SsGraphOptions){.access = 1}, NULL);
    g_assert_cmpstr(node_named(graph, "%rows_2")->operation, ==, "muli •, 64");
    g_assert_cmpstr(node_named(graph, "%a_tile_10")->operation, ==, "muli •, %lda");
    g_assert_null(node_named(graph, "%a_tile_9"));
    g_assert_nonnull(edge_between(graph, "%rows_5", "%a_tile_10"));
    g_assert_true(edge_between(graph, "%a_tile_45", "%a_tile_26")->is_carried);
    g_assert_cmpint(edge_between(graph, "%a_35", "%a_36")->kind, ==, SS_EDGE_MASK);
    g_assert_cmpstr(row_in(graph, "%a_tile_16", SS_INK_STRIDE), ==, "[lda, 1]");
    g_assert_cmpstr(row_in(graph, "%a_36", SS_INK_OFFSET), ==, "[64*pid_x, k]");
    g_assert_cmpstr(row_in(graph, "%a_36", SS_INK_MASK), ==, "[< M, < K]");
    g_assert_cmpuint(graph->boxes.length, ==, 1);
    g_assert_cmpuint(node_named(graph, "%a_36")->box, ==, 1);
    g_assert_cmpuint(node_named(graph, "%a_tile_16")->box, ==, 0);
    assert_tidy(graph);

    graph = graph_at(&kernel, "analyze", (SsGraphOptions){.access = 1, .shows_every_op = TRUE}, NULL);
    g_assert_nonnull(edge_between(graph, "%lda", "%a_tile_9"));
    g_assert_nonnull(edge_between(graph, "%c64_i32", "%rows_2"));
}

static void test_labels_tell_ops_apart(void)
{
    Kernel kernel = kernel_from_text(
        "tt.func @kernel(%row: tensor<32xf32>, %tile: tensor<4x8xf32>) {\n"
        "%twice = arith.addf %row, %row : tensor<32xf32>\n"
        "%most = \"tt.reduce\"(%twice) ({^bb0(%a: f32, %b: f32):\n"
        "%m = arith.maxnumf %a, %b : f32\n"
        "tt.reduce.return %m : f32}) {axis = 0 : i32} : (tensor<32xf32>) -> f32\n"
        "%kept = tt.call @a_long_module_name.keep(%most) : (f32) -> f32\n"
        "tt.return\n}\n"
        "tt.func private @a_long_module_name.keep(%x: f32) -> f32 attributes {noinline = true} {\n"
        "tt.return %x : f32\n}\n");
    SsGraph *graph = graph_at(&kernel, "analyze", (SsGraphOptions){0}, NULL);
    g_assert_cmpstr(node_named(graph, "%twice")->shape, ==, "×32");
    g_assert_cmpstr(node_named(graph, "%tile")->shape, ==, "4×8");
    g_assert_cmpstr(node_named(graph, "%most")->operation, ==, "reduce maxnumf");
    g_assert_cmpstr(node_named(graph, "%kept")->operation, ==, "call @keep");
}

static void test_scopes(void)
{
    static const struct {
        SsGraphOptions options;
        const char *shown, *hidden;
    } cases[] = {
        {{SS_SCOPE_SLICE, .access = 1}, "%a_35", "%acc_44"},
        {{SS_SCOPE_ADDRESS, .access = 1}, "%a_ptr", "%a_35"},
        {{SS_SCOPE_MASK, .access = 1}, "%a_35", "%a_ptr"},
        {{SS_SCOPE_SLICE, .access = 1, .widening = 1}, "%acc_44", "%b_43"},
        {{SS_SCOPE_SLICE, .access = 3}, "%c_ptr", "%acc_44"},
        {{SS_SCOPE_WHOLE, .access = 1}, "%b_43", "%cst"},
    };
    Kernel kernel = example("gemm_aligned");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        SsGraph *graph = graph_at(&kernel, "analyze", cases[i].options, NULL);
        g_assert_nonnull(node_named(graph, cases[i].shown));
        g_assert_null(node_named(graph, cases[i].hidden));
    }
}

static void test_folded_loop(void)
{
    Kernel kernel = example("gemm_aligned");
    guint loop = graph_at(&kernel, "analyze", (SsGraphOptions){0}, NULL)->boxes.items[0].op;
    SsGraph *graph = graph_at(&kernel, "analyze", (SsGraphOptions){.folded_ops = {&loop, 1}}, NULL);
    const SsNode *folded = ss_graph_find(graph, kernel.trace->accesses.items[0].place.op, 0);
    g_assert_true(folded->is_folded_region);
    g_assert_cmpuint(graph->boxes.length, ==, 0);
    g_assert_nonnull(edge_between(graph, "%a_tile_16", folded->name));
    g_assert_nonnull(edge_between(graph, "%rows_5", folded->name));
}

static void test_cause(void)
{
    Kernel kernel = example("trap_mask_or");
    SsGraph *graph = graph_at(&kernel, "analyze", (SsGraphOptions){.access = 1}, NULL);
    guint marked = 0;
    SS_EACH (edge, graph->edges) {
        if (!edge->leads_to_cause)
            continue;
        marked++;
        g_assert_cmpstr(graph->nodes.items[edge->from].operation, ==, "ori");
        g_assert_true(graph->nodes.items[edge->from].is_cause);
        g_assert_nonnull(graph->nodes.items[edge->to].access);
    }
    g_assert_cmpuint(marked, ==, 1);
}

static void test_cause_that_was_rewritten(void)
{
    Kernel kernel = example("embedding");
    SsGraph *graph = graph_at(&kernel, "cleanup", (SsGraphOptions){.access = 2}, NULL);
    guint from_cause = 0;
    SS_EACH (edge, graph->edges) {
        const SsNode *from = &graph->nodes.items[edge->from];
        if (!edge->leads_to_cause || !from->is_cause)
            continue;
        from_cause++;
        g_assert_true(from->access == &kernel.trace->accesses.items[0]);
        g_assert_cmpint(from->access->raise, ==, SS_RAISED);
    }
    g_assert_cmpuint(from_cause, ==, 1);
}

static void test_path(void)
{
    static const char *const operations[] = {"remsi", "muli", "addi", "addptr", "carried", "load"};
    Kernel kernel = example("matmul_grouped");
    SsGraph *graph = graph_at(&kernel, "analyze", (SsGraphOptions){SS_SCOPE_PATH, .access = 1}, NULL);
    g_assert_cmpuint(graph->nodes.length, ==, G_N_ELEMENTS(operations));
    for (guint i = 0; i < graph->nodes.length; i++) {
        g_assert_true(g_str_has_prefix(graph->nodes.items[i].operation, operations[i]));
        g_assert_cmpint(graph->nodes.items[i].is_cause, ==, i == 0);
    }
    g_assert_cmpstr(graph->nodes.items[0].shape, ==, "×64 · matmul_grouped.py:23");
    g_assert_cmpuint(graph->edges.length, ==, graph->nodes.length - 1);
    SS_EACH (edge, graph->edges) {
        g_assert_cmpuint(edge->to, ==, edge->from + 1);
        g_assert_true(edge->leads_to_cause);
        g_assert_cmpint(edge->cause_ink, ==, ss_access_badge(graph->path_to).ink);
    }
    assert_tidy(graph);
}

static void test_grapher_forgets_each_graph(void)
{
    static const SsScope scopes[] = {SS_SCOPE_WHOLE, SS_SCOPE_PATH, SS_SCOPE_SLICE, SS_SCOPE_MASK};
    Kernel kernel = example("matmul_grouped");
    SsSnapshot *snapshot = snapshot_at(&kernel, "analyze");
    SsGrapher *grapher = ss_grapher_new(kernel.arena, kernel.trace, snapshot, &(SsGraphOptions){0});
    for (guint access = 1; access <= kernel.trace->accesses.length; access++) {
        for (gsize i = 0; i < G_N_ELEMENTS(scopes); i++) {
            g_autoptr(SsGraph) alone =
                ss_graph_new(kernel.trace, snapshot, &(SsGraphOptions){scopes[i], .access = access});
            g_assert_cmpuint(ss_grapher_count(grapher, access, scopes[i]), ==, alone->nodes.length);
            g_autoptr(SsGraph) one_of_many = ss_grapher_make(grapher, access, scopes[i]);
            g_autofree char *expected = ss_graph_to_dot(alone, "");
            g_autofree char *found = ss_graph_to_dot(one_of_many, "");
            g_assert_cmpstr(found, ==, expected);
        }
    }
}

static void test_changes(void)
{
    Kernel kernel = example("gemm_aligned");
    SsGraph *graph = graph_at(
        &kernel, "raise", (SsGraphOptions){.access = 1, .previous = snapshot_at(&kernel, "analyze")}, NULL);
    guint loads[SS_REMOVED + 1] = {0};
    SS_EACH (node, graph->nodes)
        loads[node->change] += node->access != NULL;
    g_assert_cmpuint(loads[SS_ADDED], ==, 1);
    g_assert_cmpuint(loads[SS_REMOVED], ==, 1);
    g_assert_cmpint(node_named(graph, "%a_ptr")->change, ==, SS_UNCHANGED);
    assert_tidy(graph);
}

static void test_holds_still_while_facts_arrive(void)
{
    Kernel kernel = example("gemm_aligned");
    SsGraphOptions options = {SS_SCOPE_WHOLE, .sized_like = snapshot_at(&kernel, "analyze")};
    SsGraph *early = graph_at(&kernel, "analyze:3", options, NULL);
    SsGraph *late = graph_at(&kernel, "analyze", options, NULL);
    g_assert_null(row_in(early, "%a_tile_16", SS_INK_STRIDE));
    SS_EACH (node, late->nodes)
        g_assert_cmpmem(&node->rect, sizeof(SsRect), &ss_graph_node(early, node->key)->rect, sizeof(SsRect));
}

static void test_keeps_order(void)
{
    Kernel kernel = example("gemm_aligned");
    SsGraph *mirrored = graph_at(&kernel, "analyze", (SsGraphOptions){.access = 3}, NULL);
    SS_EACH (node, mirrored->nodes)
        node->rect.x = mirrored->width - node->rect.x - node->rect.width;
    SsGraph *graph = graph_at(&kernel, "analyze", (SsGraphOptions){.access = 3}, mirrored);
    guint pairs = 0;
    SS_EACH (left, graph->nodes) {
        SS_EACH (right, graph->nodes) {
            if (ABS(ss_rect_centre(&left->rect).y - ss_rect_centre(&right->rect).y) > 1 ||
                left->rect.x >= right->rect.x)
                continue;
            g_assert_cmpfloat(ss_graph_node(mirrored, left->key)->rect.x, <,
                              ss_graph_node(mirrored, right->key)->rect.x);
            pairs++;
        }
    }
    g_assert_cmpuint(pairs, >, 3);
}

static void test_large_graph_leaves_nothing_out(void)
{
    enum { SUMS = 600 };
    g_autoptr(GString) text =
        g_string_new("tt.func @sums(%p: !tt.ptr<f32>) {\n%s0 = tt.load %p : !tt.ptr<f32>\n");
    for (int i = 1; i <= SUMS; i++)
        g_string_append_printf(text, "%%s%d = arith.addf %%s%d, %%s0 : f32\n", i, i - 1);
    g_string_append_printf(text, "tt.store %%p, %%s%d : !tt.ptr<f32>\ntt.return\n}\n", SUMS);
    Kernel kernel = kernel_from_text(text->str);
    SsGraph *graph = graph_at(&kernel, "analyze", (SsGraphOptions){.scope = SS_SCOPE_WHOLE}, NULL);
    g_assert_cmpuint(graph->part_count, >, 1);
    g_assert_cmpuint(graph->nodes.length, ==, SUMS + 3);
    g_assert_cmpstr(node_named(graph, "%s500")->operation, ==, "addf •, %s0");
    assert_tidy(graph);
}

/* What another program prints when it reads the export. */
static char *read_export(const SsGraph *graph, SsPictureFormat format, const char *title,
                         const char *const *reader)
{
    g_autoptr(GBytes) picture = ss_graph_export(graph, format, title, NULL);
    g_autoptr(GSubprocess) process =
        g_subprocess_newv(reader, G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL);
    g_autoptr(GBytes) output = NULL;
    g_assert_nonnull(process);
    g_assert_true(g_subprocess_communicate(process, picture, NULL, &output, NULL, NULL));
    g_assert_true(g_subprocess_get_successful(process));
    return g_strndup(g_bytes_get_data(output, NULL), g_bytes_get_size(output));
}

static void test_exports_are_read_by_others(void)
{
    static const char title[] = "<script>\"a\" & 'b' \\N | ]";
    Kernel kernel = example("gemm_aligned");
    SsGraph *graph = graph_at(&kernel, "analyze", (SsGraphOptions){.access = 1}, NULL);
    g_autofree char *svg = read_export(graph, SS_PICTURE_SVG, title,
                                       (const char *[]){"xmllint", "--xpath", "string(/)", "-", NULL});
    g_autofree char *pdf =
        read_export(graph, SS_PICTURE_PDF, title, (const char *[]){"pdftotext", "-", "-", NULL});
    g_autofree char *dot =
        read_export(graph, SS_PICTURE_DOT, title,
                    (const char *[]){"sh", "-c", "dot -Tsvg | xmllint --nonet --xpath 'string(/)' -", NULL});
    const char *texts[] = {svg, pdf, dot};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_assert_nonnull(strstr(texts[i], title));
        g_assert_nonnull(strstr(texts[i], "%a_tile_16"));
        g_assert_nonnull(strstr(texts[i], "[lda, 1]"));
    }
    g_autoptr(GBytes) png = ss_graph_export(graph, SS_PICTURE_PNG, title, NULL);
    g_assert_cmpmem(g_bytes_get_data(png, NULL), 4, "\x89PNG", 4);
}

static void test_exports_repeat(void)
{
    Kernel first = example("attention_causal");
    Kernel second = example("attention_causal");
    SsGraph *graphs[] = {graph_at(&first, "raise", (SsGraphOptions){0}, NULL),
                         graph_at(&second, "raise", (SsGraphOptions){0}, NULL)};
    const SsPictureFormat formats[] = {SS_PICTURE_SVG, SS_PICTURE_DOT};
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(GBytes) one = ss_graph_export(graphs[0], formats[i], "title", NULL);
        g_autoptr(GBytes) other = ss_graph_export(graphs[1], formats[i], "title", NULL);
        g_assert_true(g_bytes_equal(one, other));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    engine = ss_engine_new();
    g_test_add_func("/graph/folds-and-facts", test_folds_and_facts);
    g_test_add_func("/graph/labels", test_labels_tell_ops_apart);
    g_test_add_func("/graph/scopes", test_scopes);
    g_test_add_func("/graph/folded-loop", test_folded_loop);
    g_test_add_func("/graph/cause", test_cause);
    g_test_add_func("/graph/cause-that-was-rewritten", test_cause_that_was_rewritten);
    g_test_add_func("/graph/path", test_path);
    g_test_add_func("/graph/grapher-forgets-each-graph", test_grapher_forgets_each_graph);
    g_test_add_func("/graph/changes", test_changes);
    g_test_add_func("/graph/holds-still-while-facts-arrive", test_holds_still_while_facts_arrive);
    g_test_add_func("/graph/keeps-order", test_keeps_order);
    g_test_add_func("/graph/large", test_large_graph_leaves_nothing_out);
    g_test_add_func("/graph/exports-are-read-by-others", test_exports_are_read_by_others);
    g_test_add_func("/graph/exports-repeat", test_exports_repeat);
    int status = g_test_run();
    ss_worker_free(engine);
    return status;
}
