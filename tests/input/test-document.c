#include "base/error.h"
#include "input/collection.h"

#define FUNCTION(name) "tt.func public @" name "() {\n  tt.return\n}\n"
#define MODULE(name) "module {\n" FUNCTION(name) "}\n"
#define GPU_MODULE(name) "module attributes {\"ttg.num-warps\" = 4 : i32} {\n" FUNCTION(name) "}\n"
#define LLVM_MODULE(name)                                                                                    \
    "module attributes {\"ttg.num-warps\" = 4 : i32} {\nllvm.func @exp(f32)\nllvm.func @" name               \
    "() attributes {nvvm.kernel = 1 : ui1} {\nllvm.return\n}\n}\n"
#define BEFORE(pass) "// -----// IR Dump Before Pass (" pass ") ('builtin.module' operation) //----- //\n"
#define AFTER(pass) "// -----// IR Dump After Pass (" pass ") //----- //\n"

static SsDocument *document_of(const char *text)
{
    g_autoptr(GError) error = NULL;
    SsDocument *document = ss_document_new("input", g_strdup(text), &error);
    g_assert_no_error(error);
    return document;
}

static const char *text_of(const SsDocument *document, const SsSection *section)
{
    return ss_document_job(document, section, &(SsJob){0}, document->arena).text;
}

/* Each section as "NUMBER FUNCTION:LINE", and in a log its run, title and marks. */
static void assert_outline(const char *text, const char *expected)
{
    g_autoptr(SsDocument) document = document_of(text);
    g_autoptr(GString) outline = g_string_new(NULL);
    SS_EACH (section, document->sections) {
        g_string_append_printf(outline, "%s%u %s:%u", outline->len ? "; " : "", section->number,
                               section->function, section->lines_before + 1);
        g_autofree char *title = ss_section_title(section);
        if (section->pass)
            g_string_append_printf(
                outline, " run %u %s%s%s", section->run, title, section->is_unchanged ? " unchanged" : "",
                section == ss_document_run_result(document, section->run) ? " result" : "");
        g_string_append(outline, section->is_cut ? " cut" : "");
        if (section->stray_line)
            g_string_append_printf(outline, " stray %u", section->stray_line);
    }
    g_assert_cmpstr(outline->str, ==, expected);
}

static void test_test_file(void)
{
    assert_outline("// RUN: opt %s\n" FUNCTION("a") "// -----\n// nothing\n// -----\r\n" MODULE("b"),
                   "0 a:2; 2 b:8");
    assert_outline("tt.func @open() {\n// -----\n" FUNCTION("b"), "0 open:1 cut; 1 b:3");
    assert_outline(FUNCTION("a") "// -------- a ruler\n// CHECK: // -----// IR Dump After X\n" FUNCTION("b"),
                   "0 a:1");
    assert_outline("#l = #a.b\n" MODULE("a") MODULE("b"), "0 a:1");
    assert_outline("tt.func private @helper() {\n}\n" FUNCTION("\"a b\""), "0 a b:1");
}

static void test_other_output(void)
{
    const char *noises[] = {
        "Compiling kernel...\n",
        "torch.compile took 50% longer (see kernel.py:12\n",
        "{'BLOCK': 64,\n 'warps': 4}\n",
        "{\n  \"a\": 1\n}\n",
        "```mlir\n",
        "$ python x.py\nmodule loaded\n# note = 1\n",
        "ld.global.u32 %r1, [%rd1];\n",
    };
    for (guint i = 0; i < G_N_ELEMENTS(noises); i++) {
        g_autofree char *text = g_strconcat(noises[i], MODULE("a"), "done\n", noises[i], NULL);
        g_autoptr(SsDocument) document = document_of(text);
        g_assert_cmpuint(document->sections.length, ==, 1);
        g_assert_cmpstr(text_of(document, document->sections.items), ==, MODULE("a"));
    }
    g_autoptr(SsDocument) interrupted = document_of(MODULE("a") "oops\n#loc1 = loc(unknown)\n");
    g_assert_cmpstr(text_of(interrupted, interrupted->sections.items), ==,
                    MODULE("a") "\n#loc1 = loc(unknown)\n");
}

static void test_printed_modules(void)
{
    assert_outline("ttir:\n" MODULE("a") "ttgir:\n" MODULE("b"), "0 a:2; 1 b:8");
    assert_outline("#loc = loc(unknown)\n" MODULE("a") "#loc = loc(unknown)\n" MODULE("b"), "0 a:1; 1 b:7");
    assert_outline(MODULE("a") "#loc1 = loc(unknown)\n#blocked = #a.b\n" MODULE("b"), "0 a:1; 1 b:7");
}

static void test_headers(void)
{
    const char *headers[][2] = {
        {"// -----// IR Dump Before CSE (cse) ('tt.func' operation: @f__(0, 1)) //----- //", "cse"},
        {"// -----// IR Dump After CSEPass: cse //----- //", "cse"},
        {"// -----// IR Dump After Canon: canonicalize{top-down=true} ('builtin.module' operation) //----- "
         "//",
         "canonicalize"},
        {"// -----// IR Dump After Coalesce Failed (coalesce) //----- //", "coalesce"},
        {"// -----// IR Dump After CSE //----- //", "CSE"},
        {"// *** IR Dump After CSE ***", "CSE"},
        {"// -----// SoftwarePipeliner internal IR Dump After: LowerLoops", "LowerLoops"},
        {"//\u00a0-----//\u00a0IR\u00a0Dump\u00a0After\u00a0CSE\u00a0(cse)\u00a0//-----\u00a0//", "cse"},
        {"// -----// \033[1mIR Dump\033[m Before CSE (cse) //----- //", "cse"},
        {"compiling...// -----// IR Dump Before CSE (cse) //----- //", "cse"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autofree char *text = g_strconcat(headers[i][0], "\r\n", MODULE("a"), NULL);
        g_autoptr(SsDocument) document = document_of(text);
        g_assert_cmpint(document->kind, ==, SS_DOCUMENT_DUMP_LOG);
        g_assert_cmpstr(document->sections.items[0].pass, ==, headers[i][1]);
    }
}

static void test_styling_in_strings(void)
{
    g_autoptr(SsDocument) document =
        document_of("module\u00a0attributes {a = \"\\\"\u00a0\\\\\",\u00a0b} {}\n");
    g_assert_cmpstr(document->text, ==, "module attributes {a = \"\\\"\u00a0\\\\\", b} {}  \n");
}

static void test_later_steps_of_a_review(void)
{
    const struct {
        SsStage stage, kept_stage;
        const char *passes, *kept_passes;
    } cases[] = {
        {SS_STAGE_XEGPU, SS_STAGE_DEFAULT, NULL, NULL},
        {SS_STAGE_XEVM, SS_STAGE_XEVM, NULL, NULL},
        {SS_STAGE_XEGPU, SS_STAGE_XEGPU, "cse, xegpu-blocking{a=b}", "cse, xegpu-blocking{a=b}"},
        {SS_STAGE_XEVM, SS_STAGE_XEVM, "gpu-module-to-binary{toolkit=here}", NULL},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        SsReview review = {.job = {.text = MODULE("a"), .stage = cases[i].stage, .passes = cases[i].passes}};
        g_autofree char *json = ss_review_to_json(&review);
        g_autoptr(SsDocument) document = document_of(json);
        g_assert_cmpint(document->review->job.stage, ==, cases[i].kept_stage);
        g_assert_cmpstr(document->review->job.passes, ==, cases[i].kept_passes);
    }
}

static void test_runs(void)
{
    assert_outline(
        "starting\n" BEFORE("inline") MODULE("a") BEFORE("convert") MODULE("a") BEFORE("lower")
            GPU_MODULE("a") BEFORE("cse") LLVM_MODULE("a") BEFORE("inline") MODULE("a"),
        "0 a:3 run 0 before inline; 1 a:9 run 0 after inline unchanged; 2 a:15 run 0 after convert result; "
        "3 a:21 run 0 after lower; 4 a:28 run 1 before inline result");
    assert_outline(
        AFTER("cse") FUNCTION("a") AFTER("cse") FUNCTION("b") AFTER("dce") FUNCTION("a")
            AFTER("dce") "tt.func @b() {\n",
        "0 a:2 run 0 after cse; 1 b:6 run 1 after cse result; 2 a:10 run 0 after dce unchanged result; "
        "3 b:14 run 1 after dce cut");
}

static void test_stray_lines(void)
{
    assert_outline(AFTER("cse") FUNCTION("a") AFTER("dce") "tt.func @a() {\n  tt.return\nDone (in 3 s\n}\n",
                   "0 a:2 run 0 after cse result; 1 a:6 run 0 after dce stray 8");
    assert_outline(AFTER("cse") FUNCTION("a") AFTER("dce") "tt.func @a() {\n^bb0:\ngpu.barrier\n}\n",
                   "0 a:2 run 0 after cse; 1 a:6 run 0 after dce result");
}

static void test_collection(void)
{
    g_autoptr(SsDocument) document = document_of(
        AFTER("one") "tt.func @mm() {\n%c = tt.dot %a, %b, %z : tensor<64x32xf16> * tensor<32x16xf16> -> "
                     "x\n}\n" AFTER("one") "tt.func @add() {\ntt.store %p, %v : "
                                           "tensor<128x!tt.ptr<f32>>\n}\n" AFTER("two") FUNCTION("add"));
    g_autoptr(SsCollection) collection = ss_collection_new(document);
    g_assert_cmpuint(collection->kernels.length, ==, 2);
    g_assert_cmpstr(collection->kernels.items[0].details, ==, "64x16x32");
    const SsKernel *add = &collection->kernels.items[1];
    g_assert_cmpstr(add->name, ==, "add");
    g_assert_cmpuint(add->stages.length, ==, 2);
    g_assert_cmpstr(add->stages.items[add->main_stage].name, ==, "after two");
    const SsSection *section = NULL;
    g_autoptr(SsDocument) loaded = ss_kernel_stage_load(&add->stages.items[1], &section, NULL, NULL);
    g_assert_cmpstr(text_of(loaded, section), ==, FUNCTION("add"));
}

static void test_foreign(void)
{
#define BYTES(text) text, sizeof(text) - 1
    const struct {
        const char *data;
        gssize size;
        const char *message;
    } files[] = {
        {BYTES(""), "the file is empty; *capture*"},
        {BYTES("import triton\n@triton.jit\ndef k(p):\n    tl.store(p, 0)\n"),
         "this is Python source; *capture*"},
        {BYTES("//\n.version 8.7\n.target sm_90a\n{\n\tmov.u32 %r1, %tid.x;\n}\n"), "this is PTX; *.ttir*"},
        {BYTES("; ModuleID = 'k'\ndefine void @k() {\n  %1 = add i32 1, 2\n}\n!0 = !{}\n"),
         "this is LLVM IR; *"},
        {BYTES("\177ELF\0\0"), "this is compiled machine code; *"},
        {BYTES("\xff\xfem\0o\0"), "this is UTF-16 text; save it as UTF-8"},
        {BYTES("\1\2\0"), "this is a binary *"},
        {BYTES("// only a comment\n"), "no line here starts a module or a function; *"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GInputStream) stream =
            g_memory_input_stream_new_from_data(files[i].data, files[i].size, NULL);
        g_autoptr(GError) error = NULL;
        g_assert_null(ss_document_read("input", stream, NULL, &error));
        g_assert_error(error, SS_ERROR, SS_ERROR_INPUT);
        if (!g_pattern_match_simple(files[i].message, error->message))
            g_error("'%s' does not match '%s'", error->message, files[i].message);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/document/test-file", test_test_file);
    g_test_add_func("/document/other-output", test_other_output);
    g_test_add_func("/document/printed-modules", test_printed_modules);
    g_test_add_func("/document/headers", test_headers);
    g_test_add_func("/document/styling-in-strings", test_styling_in_strings);
    g_test_add_func("/document/later-steps-of-a-review", test_later_steps_of_a_review);
    g_test_add_func("/document/runs", test_runs);
    g_test_add_func("/document/stray-lines", test_stray_lines);
    g_test_add_func("/document/collection", test_collection);
    g_test_add_func("/document/foreign", test_foreign);
    return g_test_run();
}
