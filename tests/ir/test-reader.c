#include "engine/ir/query.h"
#include "input/document.h"
#include "round-trip.h"

static SsDocument *open_fixture(const char *path)
{
    g_autoptr(GError) error = NULL;
    SsDocument *document = ss_document_open(path, NULL, &error);
    g_assert_no_error(error);
    return document;
}

static SsModule *read_or_fail(const char *text, const char *table)
{
    g_autofree char *fault = NULL;
    SsModule *module = read_module(text, 0, table, &fault);
    g_assert_cmpstr(fault, ==, NULL);
    return module;
}

static char *print_text(const char *text, SsPrintOptions options)
{
    g_autoptr(SsModule) module = read_or_fail(text, NULL);
    return ss_module_print(module, options, NULL);
}

static const SsIrOp *first_op(const SsModule *module, const char *name)
{
    SS_EACH (op, module->ops)
        if (*op && g_str_equal((*op)->name, name))
            return *op;
    g_error("there is no %s", name);
}

static void assert_rejected(const char *text, const char *pattern)
{
    g_autofree char *fault = NULL;
    g_autoptr(SsModule) module = read_module(text, 0, NULL, &fault);
    g_assert_null(module);
    if (!g_pattern_match_simple(pattern, fault))
        g_error("'%s' does not match '%s'", fault, pattern);
}

static void test_spellings(void)
{
    g_autoptr(SsDocument) document = open_fixture(g_test_get_filename(G_TEST_DIST, "spellings.mlir", NULL));
    g_assert_cmpuint(document->sections.length, ==, 7);
    SS_EACH (section, document->sections) {
        SsJob job = ss_document_job(document, section, &(SsJob){0}, document->arena);
        g_autofree char *printed = print_text(job.text, (SsPrintOptions){0});
        g_assert_cmpstr(printed, ==, job.text);
        g_autofree char *fault = round_trip_fault(job.text, 0, NULL);
        g_assert_cmpstr(fault, ==, NULL);
    }
}

static void test_faults(void)
{
    g_autoptr(SsDocument) document = open_fixture(g_test_get_filename(G_TEST_DIST, "faults.mlir", NULL));
    g_auto(GStrv) lines = g_strsplit(document->text, "\n", -1);
    guint next_section = 0;
    for (guint i = 0; lines[i]; i++) {
        const char *line = g_strchug(lines[i]);
        if (!g_str_has_prefix(line, "// ") || !g_ascii_isdigit(line[3]))
            continue;
        SsJob job = ss_document_job(document, ss_document_section(document, next_section++), &(SsJob){0},
                                    document->arena);
        g_autofree char *fault = NULL;
        g_assert_null(read_module(job.text, job.lines_before, NULL, &fault));
        g_autofree char *expected = g_strdup_printf("%u:%s", i + 2, line + 3);
        g_assert_cmpstr(fault, ==, expected);
    }
    g_assert_cmpuint(next_section, ==, document->sections.length);
}

/* What a compiler printed comes back byte for byte, with or without our rows for its GPU dialects. */
static void test_compiler_output(const void *path)
{
    g_autoptr(SsDocument) document = open_fixture(path);
    SsJob job = ss_document_job(document, document->sections.items, &(SsJob){0}, document->arena);
    g_autofree char *reduced = table_without_gpu_dialects();
    const char *tables[] = {NULL, reduced};
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(SsModule) module = read_or_fail(job.text, tables[i]);
        g_autofree char *printed = ss_module_print(module, (SsPrintOptions){.with_locations = TRUE}, NULL);
        g_assert_cmpstr(printed, ==, job.text);
    }
}

static void test_round_trip(const void *path)
{
    g_autoptr(SsDocument) document = open_fixture(path);
    g_autofree char *fault = round_trip_fault(document->text, 0, NULL);
    g_assert_cmpstr(fault, ==, NULL);
}

static void test_respelling(void)
{
    const char *old = "tt.func @k(%p: !tt.ptr<f32, 1>, %d: !tt.tensordesc<tensor<8xf32>>) {\n"
                      "  %0 = tt.splat %p : (!tt.ptr<f32, 1>) -> tensor<8x!tt.ptr<f32, 1>>\n"
                      "  %1 = tt.load %0 : tensor<8xf32>\n"
                      "  tt.return\n"
                      "}";
    g_autofree char *printed = print_text(old, (SsPrintOptions){.triton = SS_TRITON_3_8});
    g_assert_cmpstr(printed, ==,
                    "module {\n"
                    "  tt.func @k(%p: !tt.ptr<f32>, %d: !tt.tensordesc<8xf32>) {\n"
                    "    %0 = tt.splat %p : !tt.ptr<f32> -> tensor<8x!tt.ptr<f32>>\n"
                    "    %1 = tt.load %0 : tensor<8x!tt.ptr<f32>>\n"
                    "    tt.return\n"
                    "  }\n"
                    "}\n");
}

static void test_layout_does_not_matter(void)
{
    g_autofree char *usual =
        print_text("tt.func @k(%x: i32) {\n  %0 = tt.splat %x : i32 -> tensor<4xi32>\n  tt.return\n}\n",
                   (SsPrintOptions){0});
    const char *others[] = {
        "tt.func @k(%x: i32) { %0 = tt.splat %x : i32 -> tensor<4xi32> tt.return }",
        "tt.func @k(\r\n\t%x: i32\r\n)\r\n{\r\n\t%0 = tt.splat %x // é\r\n\t\t: i32\r\n\t\t-> "
        "tensor<4xi32>\r\n\ttt.return\r\n}",
    };
    for (guint i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autofree char *printed = print_text(others[i], (SsPrintOptions){0});
        g_assert_cmpstr(printed, ==, usual);
    }
}

static void test_locations(void)
{
    g_autoptr(SsModule) module =
        read_or_fail("tt.func @k() {\n"
                     "  %0 = tt.get_program_id x : i32 loc(callsite(#library at #call))\n"
                     "  tt.return\n"
                     "}\n"
                     "#library = loc(\"triton/language/standard.py\":40:2)\n"
                     "#call = loc(\"größe\"(\"k\\C3\\A9.py\":7:11))\n",
                     NULL);
    const SsIrOp *op = first_op(module, "tt.get_program_id");
    SsPlace place = ss_op_place(op);
    g_assert_cmpuint(place.line, ==, 2);
    g_assert_cmpuint(place.column, ==, 8);
    g_assert_cmpstr(place.source.file, ==, "ké.py");
    g_assert_cmpuint(place.source.line, ==, 7);
    g_assert_cmpstr(ss_op_result(op)->label, ==, "größe");
}

static void test_unknown_op(void)
{
    g_autoptr(SsModule) module = read_or_fail("tt.func @k(%p: tensor<8x!tt.ptr<f32>>, %a: tensor<8xi32>) {\n"
                                              "  %m = my.less %a, %a {limit = 3 : i32} : tensor<8xi32>\n"
                                              "  %v = tt.load %p, %m : tensor<8x!tt.ptr<f32>>\n"
                                              "  tt.return\n"
                                              "}",
                                              NULL);
    const SsIrOp *unknown = first_op(module, "my.less");
    g_assert_true(unknown->is_unknown);
    g_assert_cmpuint(ss_op_operand_count(unknown), ==, 2);
    g_assert_cmpint(ss_op_integer(unknown, "limit", 0), ==, 3);
    g_assert_cmpstr(ss_op_result(unknown)->type->text, ==, "tensor<8xi1>");
    g_assert_false(first_op(module, "tt.load")->is_unknown);
}

static void test_user_table(void)
{
    const char *text = "module {\n"
                       "  tt.func @k(%a: i32, %b: i64) {\n"
                       "    %0 = my.mix fast %a with %b : i32, i64\n"
                       "    tt.return\n"
                       "  }\n"
                       "}\n";
    g_autofree char *table = g_strconcat(
        ss_syntax_builtin_table(), "enum Speed slow=0 fast=1\r\n",
        "my.mix(x, y) | type(y) | pure | $speed:Speed %x with %y attrs : type(x) , type(y)", NULL);
    g_autoptr(SsModule) module = read_or_fail(text, table);
    const SsIrOp *op = first_op(module, "my.mix");
    g_assert_false(op->is_unknown);
    g_assert_true(op->traits & SS_TRAIT_PURE);
    g_assert_cmpint(ss_op_integer(op, "speed", -1), ==, 1);
    g_assert_cmpstr(ss_op_result(op)->type->text, ==, "i64");
    g_autofree char *printed = ss_module_print(module, (SsPrintOptions){0}, NULL);
    g_assert_cmpstr(printed, ==, text);

    g_autofree char *fault = NULL;
    g_assert_null(read_module(text, 0, "\nmy.mix(x) | none | | %y", &fault));
    g_assert_cmpstr(fault, ==, "table:2: the syntax table cannot have '%y' here");
}

static void test_limits(void)
{
    g_autofree char *brackets = g_strnfill(100000, '[');
    g_autofree char *nested = g_strconcat("module attributes {a.b = ", brackets, NULL);
    assert_rejected(nested, "1:225: brackets are nested deeper than the limit of 200");

    g_autoptr(GString) doubling = g_string_new("#a0 = [0, 0]\n");
    for (int i = 1; i < 60; i++)
        g_string_append_printf(doubling, "#a%d = [#a%d, #a%d]\n", i, i - 1, i - 1);
    assert_rejected(g_string_append(doubling, "module {}")->str, "*this alias expands past the limit*");

    g_autofree char *huge = g_strnfill((64 << 20) + 1, ' ');
    assert_rejected(huge, "1:1: this module is larger than the limit of 64 MB");
}

static void add_files(const char *group, const char *folder, const char *pattern, GTestDataFunc test)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, folder, NULL);
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    g_assert_nonnull(listing);
    for (const char *name = NULL; (name = g_dir_read_name(listing));) {
        g_autofree char *test_path = g_strconcat("/reader/", group, "/", name, NULL);
        if (g_regex_match_simple(pattern, name, 0, 0))
            g_test_add_data_func_full(test_path, g_build_filename(path, name, NULL), test, g_free);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reader/spellings", test_spellings);
    g_test_add_func("/reader/faults", test_faults);
    g_test_add_func("/reader/respelling", test_respelling);
    g_test_add_func("/reader/layout-does-not-matter", test_layout_does_not_matter);
    g_test_add_func("/reader/locations", test_locations);
    g_test_add_func("/reader/unknown-op", test_unknown_op);
    g_test_add_func("/reader/user-table", test_user_table);
    g_test_add_func("/reader/limits", test_limits);
    add_files("exact", "../../data/examples", "\\.ttir$", test_compiler_output);
    add_files("exact", "../data", "^\\w+\\.(source|\\w+\\.ttgir)$", test_compiler_output);
    add_files("round-trip", "../data", "\\.(ttir|ttgir|source|mlir)$", test_round_trip);
    return g_test_run();
}
