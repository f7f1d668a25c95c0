/* A log with a prefix on each line is cut into the same sections as the clean one. */
#include "base/error.h"
#include "input/section-text.h"

#define HEADER(pass) "// -----// IR Dump Before Pass (" pass ") ('builtin.module' operation) //----- //\n"
#define BODY(name)                                                                                           \
    "module {\n"                                                                                             \
    "  tt.func public @" name "(%p: !tt.ptr<f32> loc(#loc)) {\n"                                             \
    "    %0 = tt.load %p : !tt.ptr<f32> loc(#loc1)\n"                                                        \
    "    cf.br ^bb1\n"                                                                                       \
    "  ^bb1:\n"                                                                                              \
    "    gpu.barrier\n"                                                                                      \
    "    tt.store %p, %0 : !tt.ptr<f32> loc(#loc1)\n"                                                        \
    "    tt.return\n"                                                                                        \
    "  }\n"                                                                                                  \
    "}\n"
#define MODULE(name) "#loc = loc(\"k.py\":1:0)\n" BODY(name) "#loc1 = loc(\"k.py\":2:4)\n\n"
#define LOG(name) HEADER("inline") MODULE(name) HEADER("cse") MODULE(name) HEADER("dce") MODULE(name)

/* In these, $R is the rank, $N a number that grows, and $L a level of varying width. */
static const char *const RANKED[] = {
    "[rank$R]:",
    "$R: ",
    "[1,$R]<stderr>:",
    "Fri Jan  2 03:04:$N 2026[1,$R]<stderr>:",
    "\033[36m(Worker pid=7$R, ip=10.0.0.2)\033[0m ",
    "\033[33mtrainer-$R  | \033[0m2026-01-02T03:04:05.$NZ ",
    "I20260102 03:04:05.$N 14$R k.cc:63] ",
    "2026-01-02 03:04:05,$N - $L - rank $R - ",
    "$N.5 [$L] host$R: ",
};

static const char *const UNRANKED[] = {
    "$L:root:",
    "$L ",
    "torch.inductor ",
    "test (3.12, cuda, ...\tRun python -c \"import x\"\t2026-01-02T03:04:05.$NZ ",
    "[2026-01-02, 03:04:05 UTC] {task.py:$N} $L - ",
    "#12 $N.3 ",
    "E       ",
    "\033[1m\033[31mE   ",
    "> ",
    ">\u00a0>\u00a0",
    "+",
    "     $N\t",
};

/* As editors and mail programs do, it drops the blanks at the end of a line. */
static void add_line(GString *log, const char *prefix, guint rank, const char *line, const char *ending)
{
    static const char *const levels[] = {"INFO", "WARNING", "DEBUG"};
    g_autoptr(GString) text = g_string_new(prefix);
    g_autofree char *rank_text = g_strdup_printf("%u", rank);
    g_autofree char *number = g_strdup_printf("%zu", log->len);
    g_string_replace(text, "$R", rank_text, 0);
    g_string_replace(text, "$N", number, 0);
    g_string_replace(text, "$L", levels[g_str_hash(number) % G_N_ELEMENTS(levels)], 0);
    g_string_append(text, line);
    g_string_append_printf(log, "%s%s", g_strchomp(text->str), ending);
}

static char *prefixed(const char *text, const char *prefix, const char *ending)
{
    GString *log = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; line[1]; line++)
        add_line(log, prefix, 0, *line, ending);
    return g_string_free(log, FALSE);
}

/* The ranks take turns of `turn` lines. */
static char *interleaved(const char *const *texts, const char *const *prefixes, guint count, guint turn)
{
    GString *log = g_string_new(NULL);
    for (gsize first = 0, before = G_MAXSIZE; log->len != before; first += turn) {
        before = log->len;
        for (guint rank = 0; rank < count; rank++) {
            g_auto(GStrv) lines = g_strsplit(texts[rank], "\n", -1);
            for (gsize i = first; i < MIN(first + turn, g_strv_length(lines) - 1); i++)
                add_line(log, prefixes[rank], rank, lines[i], "\n");
        }
    }
    return g_string_free(log, FALSE);
}

static SsDocument *document_of(const char *text)
{
    g_autoptr(GError) error = NULL;
    SsDocument *document = ss_document_new("input", g_strdup(text), &error);
    g_assert_no_error(error);
    return document;
}

/* Its sections with all their lines, each of which must stand in `text` where it is said to. */
static char *describe(const char *text)
{
    g_autoptr(SsDocument) document = document_of(text);
    g_auto(GStrv) file = g_strsplit(text, "\n", -1);
    GString *out = g_string_new(NULL);
    SS_EACH (section, document->sections) {
        g_string_append_printf(out, "%u run %u %s %s unchanged %d cut %d stray %d\n", section->number,
                               section->run, section->function, section->pass ? section->pass : "",
                               section->is_unchanged, section->is_cut, section->stray_line != 0);
        g_auto(GStrv) sent = g_strsplit(ss_section_text(document, section, document->arena), "\n", -1);
        for (SsSectionLines at = ss_section_lines(document, section); ss_section_lines_next(&at);) {
            g_autofree char *line = g_strndup(at.line.start, at.line.end - at.line.start);
            g_assert_true(g_str_has_prefix(file[at.number - 1] + at.column - 1, line));
            g_assert_true(
                g_str_has_prefix(sent[at.number - 1 - section->lines_before] + at.column - 1, line));
            g_string_append_printf(out, "%s\n", line);
        }
    }
    return g_string_free(out, FALSE);
}

static void assert_same(const char *text, const char *clean)
{
    g_test_message("%.120s", text);
    g_autofree char *found = describe(text);
    g_autofree char *expected = describe(clean);
    g_assert_cmpstr(found, ==, expected);
}

static void assert_prefix_is_found(const char *prefix)
{
    const char *texts[] = {"compiling\n" LOG("a") "done (in 3 s\n" LOG("b"), MODULE("a"),
                           "IR:\n" BODY("a") "ok\n"};
    const char *endings[] = {"\n", "\r\n", "\033[0m\n"};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *log = prefixed(texts[i], prefix, endings[i]);
        g_autofree char *among_others = g_strconcat("$ python x.py\n", log, "exit 0\n", NULL);
        assert_same(among_others, texts[i]);
    }
}

static void test_every_line(void)
{
    for (guint i = 0; i < G_N_ELEMENTS(RANKED); i++)
        assert_prefix_is_found(RANKED[i]);
    for (guint i = 0; i < G_N_ELEMENTS(UNRANKED); i++)
        assert_prefix_is_found(UNRANKED[i]);
}

static void test_first_line(void)
{
    assert_same("INFO:root:" MODULE("a") "INFO:root:ttir: " BODY("b"), MODULE("a") "and\n" BODY("b"));
    g_autofree char *rest = prefixed(strchr(MODULE("a"), '\n') + 1, "E     ", "\n");
    g_autofree char *failure = g_strconcat("E   AssertionError: #loc = loc(\"k.py\":1:0)\n", rest, NULL);
    assert_same(failure, MODULE("a"));
    assert_same("12:00:01 module { tt.func @a() { tt.return } }\n",
                "module { tt.func @a() { tt.return } }\n");
}

static void test_prefixes_in_turn(void)
{
    g_autofree char *quoted = prefixed(MODULE("a"), "> ", "\n");
    g_autofree char *failed = prefixed(MODULE("c"), "E ", "\n");
    g_autofree char *mail = g_strconcat(quoted, MODULE("b"), failed, MODULE("d"), NULL);
    assert_same(mail, MODULE("a") MODULE("b") MODULE("c") MODULE("d"));
}

static void test_clean_text_is_left_alone(void)
{
    const char *texts[] = {
        "// CHECK: module {\n// CHECK: tt.func @a() {\n// CHECK: %0 = a.b\n// CHECK: }\n" BODY("a"),
        "module { tt.func @a() {\n  tt.return\n} tt.func @b() {\n  tt.return\n} }\n",
        "gpu.module @module {\n  gpu.func @a() {\n gpu.barrier // tt.func @b() {\n  gpu.return\n}\n}\n",
        "module attributes {\n  a = \"module {\",\n  b = \"tt.func @b() {\"\n} {\n}\n",
        "note: #a = #b.c<1>\nnote: #a = #b.c<1>\n#a = #b.c<1>\n" BODY("a"),
        "compiling tt.func @a() {\ncompiling tt.func @b() {\nimporting module\n" BODY("a"),
        "error: %0 = a.b\nerror: %1 = a.b\n" BODY("a"),
    };
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(SsDocument) document = document_of(texts[i]);
        g_assert_cmpstr(document->text, ==, texts[i]);
    }
}

static void test_ranks(void)
{
    const char *texts[] = {LOG("a"), LOG("a"), LOG("b")};
    const guint turns[] = {1, 5, 14};
    for (guint i = 0; i < G_N_ELEMENTS(RANKED); i++) {
        for (guint j = 0; j < G_N_ELEMENTS(turns); j++) {
            g_autofree char *log =
                interleaved(texts, (const char *[]){RANKED[i], RANKED[i], RANKED[i]}, 3, turns[j]);
            assert_same(log, LOG("a") LOG("a") LOG("b"));
        }
    }
    g_autofree char *hosts = interleaved(texts, (const char *[]){"a 0: ", "a 1: ", "b 0: "}, 3, 2);
    assert_same(hosts, LOG("a") LOG("a") LOG("b"));
    g_autofree char *services = interleaved(texts, (const char *[]){"web | ", "db-main-1 | ", " 9: "}, 3, 2);
    assert_same(services, LOG("a") LOG("a") LOG("b"));
    g_autofree char *printed =
        interleaved((const char *[]){MODULE("a"), MODULE("b")}, (const char *[]){"$R: ", "$R: "}, 2, 1);
    assert_same(printed, MODULE("a") MODULE("b"));
}

static void test_output_of_others(void)
{
    const char *texts[] = {LOG("a"), "step 1 (of 3\nstep 2\nstep 3\n", "srun: warning\nsrun: 50% done\n"};
    g_autofree char *log = interleaved(texts, (const char *[]){"$R: ", "$R: ", ""}, 3, 4);
    assert_same(log, LOG("a"));
}

/* Dropping it would lose an access without a word. */
static void test_ir_under_a_torn_prefix_is_kept(void)
{
    g_autofree char *log = prefixed(LOG("a"), "[rank0]: ", "\n");
    strstr(log, "[rank0]:     tt.store")[0] = '?';
    g_autoptr(SsDocument) document = document_of(log);
    g_assert_nonnull(strstr(ss_section_text(document, document->sections.items, document->arena), "?rank0"));
}

static void test_ranks_without_labels(void)
{
    const char *prefixes[] = {"", "03:04:05.$N "};
    for (guint i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        const char *both[] = {prefixes[i], prefixes[i]};
        for (guint turn = 1; turn < 12; turn++) {
            const char *text = turn == 1 ? MODULE("a") : HEADER("cse") MODULE("a");
            g_autoptr(GError) error = NULL;
            g_test_message("'%s' in turns of %u", prefixes[i], turn);
            g_assert_null(
                ss_document_new("input", interleaved((const char *[]){text, text}, both, 2, turn), &error));
            g_assert_error(error, SS_ERROR, SS_ERROR_INPUT);
            g_assert_nonnull(strstr(error->message, "interleaved"));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/prefixes/every-line", test_every_line);
    g_test_add_func("/prefixes/first-line", test_first_line);
    g_test_add_func("/prefixes/in-turn", test_prefixes_in_turn);
    g_test_add_func("/prefixes/clean-text", test_clean_text_is_left_alone);
    g_test_add_func("/prefixes/ranks", test_ranks);
    g_test_add_func("/prefixes/output-of-others", test_output_of_others);
    g_test_add_func("/prefixes/torn-prefix", test_ir_under_a_torn_prefix_is_kept);
    g_test_add_func("/prefixes/ranks-without-labels", test_ranks_without_labels);
    return g_test_run();
}
