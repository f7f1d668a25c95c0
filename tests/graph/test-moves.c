/* An anchor follows its op through an edit of the input. */
#include "client/client.h"
#include "model/note.h"

enum { SWAPS = 4000 };

static SsWorker *engine;

static char *keep(char *text)
{
    g_test_queue_free(text);
    return text;
}

static SsSnapshot *read_input(const char *text)
{
    SsJob job = {.path = "kernel.ttir", .text = text};
    g_autoptr(GError) error = NULL;
    SsSnapshot *snapshot = ss_engine_snapshot(engine, &job, (SsMoment){0, SS_STEP_END}, NULL, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)ss_snapshot_unref, snapshot);
    return snapshot;
}

static const SsOp *op_on(const SsSnapshot *snapshot, guint line)
{
    SS_EACH (op, snapshot->ops)
        if (op->place.line == line)
            return op;
    return NULL;
}

static guint line_after_edit(const SsSnapshot *older, const SsPairing *pairing, guint line)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsAnchor anchor = {line, .op = op_on(older, line)->place.name};
    ss_anchor_carry_over(arena, &anchor, older, pairing);
    return anchor.line;
}

static gboolean replace_name(const GMatchInfo *match, GString *out, void *names)
{
    char *name = g_match_info_fetch(match, 0);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(names, name));
    if (!number)
        number = g_hash_table_size(names) + 1;
    g_hash_table_insert(names, name, GUINT_TO_POINTER(number));
    g_string_append_printf(out, "%%%u", number);
    return FALSE;
}

/* As an old Triton prints it: no locations, and values numbered in the order of the text. */
static char *made_anonymous(const char *text)
{
    g_autoptr(GRegex) location =
        g_regex_new("^#loc.*| loc(\\((?:[^()]|(?1))*\\))", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GRegex) name = g_regex_new("%\\w+", 0, 0, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *bare = g_regex_replace(location, text, -1, 0, "", 0, NULL);
    return keep(g_regex_replace_eval(name, bare, -1, 0, 0, replace_name, names, NULL));
}

static gboolean is_movable(const SsOp *op)
{
    return op && op->first_line == op->last_line && op->results.length == 1;
}

static gboolean may_swap(const SsOp *first, const SsOp *second)
{
    if (!is_movable(first) || !is_movable(second))
        return FALSE;
    SS_EACH (operand, second->operands)
        if (*operand == first->results.items[0])
            return FALSE;
    return TRUE;
}

/* Fills `origins` with the line that each line of the result had in `text`. */
static char *reordered(const char *text, guint *origins)
{
    const SsSnapshot *snapshot = read_input(text);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int count = (int)g_strv_length(lines);
    for (int i = 0; i < count; i++)
        origins[i] = i + 1;
    for (int swap = 0; swap < SWAPS; swap++) {
        int at = g_rand_int_range(random, 0, count - 1);
        guint upper = origins[at];
        if (!may_swap(op_on(snapshot, upper), op_on(snapshot, origins[at + 1])))
            continue;
        origins[at] = origins[at + 1];
        origins[at + 1] = upper;
    }
    GString *result = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(result, "%s\n", lines[origins[i] - 1]);
    return keep(g_string_free(result, FALSE));
}

static void expect_lines(const char *before, const char *after, const guint *origins)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    const SsSnapshot *older = read_input(before);
    const SsSnapshot *newer = read_input(after);
    const SsPairing *pairing = ss_pairing_new(arena, older, newer);
    SS_EACH (op, newer->ops)
        g_assert_cmpuint(line_after_edit(older, pairing, origins[op->place.line - 1]), ==, op->place.line);
}

static void test_reordering(const void *name)
{
    g_autofree char *path = g_strdup_printf("%s/%s.ttir", EXAMPLES, (const char *)name);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autofree guint *origins = g_new(guint, strlen(text));
    const char *moved = reordered(text, origins);
    g_assert_false(g_str_has_prefix(moved, text));
    expect_lines(text, moved, origins);
    expect_lines(made_anonymous(text), made_anonymous(moved), origins);
}

/* `lines` has the new line of each old one, or 0. */
static void expect_moves(const char *before, const char *after, const char *lines)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(GString) found = g_string_new(NULL);
    const SsSnapshot *older = read_input(before);
    const SsPairing *pairing = ss_pairing_new(arena, older, read_input(after));
    SS_EACH (op, older->ops)
        g_string_append_printf(found, "%u ", line_after_edit(older, pairing, op->place.line));
    g_assert_cmpstr(g_strchomp(found->str), ==, lines);
}

static void test_into_and_out_of_a_loop(void)
{
    static const char outside[] =
        "tt.func @f(%0: !tt.ptr<i32>, %1: i32, %2: i32) {\n"
        "  %3 = tt.load %0 : !tt.ptr<i32>\n"
        "  %4 = scf.for %5 = %1 to %2 step %1 iter_args(%6 = %0) -> (!tt.ptr<i32>) : i32 {\n"
        "    %7 = arith.muli %5, %3 : i32\n"
        "    tt.store %6, %7 : !tt.ptr<i32>\n"
        "    scf.yield %6 : !tt.ptr<i32>\n"
        "  }\n"
        "  tt.return\n"
        "}\n";
    /* In the loop, the load takes the pointer that is carried. */
    static const char inside[] =
        "tt.func @f(%0: !tt.ptr<i32>, %1: i32, %2: i32) {\n"
        "  %3 = scf.for %4 = %1 to %2 step %1 iter_args(%5 = %0) -> (!tt.ptr<i32>) : i32 {\n"
        "    %6 = tt.load %5 : !tt.ptr<i32>\n"
        "    %7 = arith.muli %4, %6 : i32\n"
        "    tt.store %5, %7 : !tt.ptr<i32>\n"
        "    scf.yield %5 : !tt.ptr<i32>\n"
        "  }\n"
        "  tt.return\n"
        "}\n";
    expect_moves(outside, inside, "1 3 2 4 5 6 8");
    expect_moves(inside, outside, "1 3 2 4 5 6 8");
}

/* Each store now stands on the line of Python that the other had, and what they store has changed. */
static void test_shifted_python(void)
{
    expect_moves("tt.func @f(%0: !tt.ptr<i32>, %1: !tt.ptr<i32>) {\n"
                 "  %2 = arith.constant 1 : i32\n"
                 "  tt.store %0, %2 : !tt.ptr<i32> loc(\"f.py\":3:4)\n"
                 "  tt.store %1, %2 : !tt.ptr<i32> loc(\"f.py\":4:4)\n"
                 "  tt.return\n}\n",
                 "tt.func @f(%0: !tt.ptr<i32>, %1: !tt.ptr<i32>) {\n"
                 "  %2 = arith.constant 2 : i32\n"
                 "  tt.store %1, %2 : !tt.ptr<i32> loc(\"f.py\":3:4)\n"
                 "  tt.store %0, %2 : !tt.ptr<i32> loc(\"f.py\":4:4)\n"
                 "  tt.return\n}\n",
                 "1 2 4 3 5");
}

static void test_equal_ops_are_told_by_their_uses(void)
{
    expect_moves("tt.func @f(%0: !tt.ptr<i32>, %1: !tt.ptr<i32>, %2: i32) {\n"
                 "  %3 = arith.muli %2, %2 : i32\n"
                 "  %4 = arith.muli %2, %2 : i32\n"
                 "  tt.store %0, %3 : !tt.ptr<i32>\n"
                 "  tt.store %1, %4 : !tt.ptr<i32>\n"
                 "  tt.return\n}\n",
                 "tt.func @f(%0: !tt.ptr<i32>, %1: !tt.ptr<i32>, %2: i32) {\n"
                 "  %3 = arith.muli %2, %2 : i32\n"
                 "  tt.store %1, %3 : !tt.ptr<i32>\n"
                 "  %4 = arith.muli %2, %2 : i32\n"
                 "  tt.store %0, %4 : !tt.ptr<i32>\n"
                 "  tt.return\n}\n",
                 "1 4 2 5 3 6");
}

static void test_a_stranger_is_no_partner(void)
{
    expect_moves("tt.func @f(%0: i32, %1: i32) {\n  %2 = arith.muli %0, %0 : i32\n  tt.return\n}\n",
                 "tt.func @f(%0: i32, %1: i32) {\n  %2 = arith.muli %0, %1 : i32\n  tt.return\n}\n", "1 0 3");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(SsWorker) worker = ss_engine_new();
    engine = worker;
    g_test_add_data_func("/moves/reordering/attention", "attention_causal", test_reordering);
    g_test_add_data_func("/moves/reordering/gemm", "gemm_aligned", test_reordering);
    g_test_add_data_func("/moves/reordering/matmul", "matmul_grouped", test_reordering);
    g_test_add_func("/moves/into-and-out-of-a-loop", test_into_and_out_of_a_loop);
    g_test_add_func("/moves/shifted-python", test_shifted_python);
    g_test_add_func("/moves/equal-ops-are-told-by-their-uses", test_equal_ops_are_told_by_their_uses);
    g_test_add_func("/moves/a-stranger-is-no-partner", test_a_stranger_is_no_partner);
    return g_test_run();
}
