/* One access, taken to XeVM as a kernel of its own and run there. */
#include "engine/interpreter/check.h"
#include "engine/ir/printer.h"
#include "engine/ir/reader.h"
#include "engine/passes/outline.h"

typedef enum { ROW_MAJOR = 0, COLUMN_MAJOR = 1, NAN_PADDED = 2, RIGHT_OPERAND = 4, BATCHED = 8 } Traits;

typedef struct {
    const char *element;
    int rows, columns;
    Traits traits;
    SsBlockInstruction load; /* that is expected */
} Tile;

/* A load of the tile, which is @copy#0, and a store of it, which is @copy#1. */
static char *copy_kernel(const Tile *tile)
{
    gboolean is_batched = (tile->traits & BATCHED) != 0;
    gboolean is_integer = *tile->element == 'i';
    GString *text = g_string_new("tt.func public @copy(%a: !tt.ptr<$E> {tt.divisibility = 16 : i32}, %m: "
                                 "i64, %ld: i64, %plane: i64) {\n"
                                 "%one = arith.constant 1 : i64\n%z = arith.constant 0 : i32\n");
    const char *strides = tile->traits & COLUMN_MAJOR ? "%one, %ld" : "%ld, %one";
    if (is_batched)
        g_string_append_printf(
            text,
            "%%p = tt.make_tensor_ptr %%a, [%%m, %%m, %%m], [%%plane, %s], [%%z, %%z, %%z] "
            "{order = array<i32: 2, 1, 0>} : <$T>\n",
            strides);
    else
        g_string_append_printf(text,
                               "%%p = tt.make_tensor_ptr %%a, [%%m, %%m], [%s], [%%z, %%z] "
                               "{order = array<i32: 1, 0>} : <$T>\n",
                               strides);
    g_string_append_printf(
        text, "%%v = tt.load %%p {boundaryCheck = array<i32: 0, 1>, padding = %d : i32} : !tt.ptr<$T>\n",
        tile->traits & NAN_PADDED ? 2 : 1);
    if (tile->traits & RIGHT_OPERAND) {
        g_autofree char *left = g_strdup_printf("tensor<16x%dx$E>", tile->rows);
        g_autofree char *sum = g_strdup_printf("tensor<16x%dx%s>", tile->columns, is_integer ? "i32" : "f32");
        g_string_append_printf(
            text, "%%x = ub.poison : %s\n%%c = ub.poison : %s\n%%d = tt.dot %%x, %%v, %%c : %s * $T -> %s\n",
            left, sum, left, sum);
    }
    g_string_append(text, "tt.store %p, %v {boundaryCheck = array<i32: 0, 1>} : !tt.ptr<$T>\ntt.return\n}\n");
    g_autofree char *type =
        g_strdup_printf("tensor<%s%dx%dx$E>", is_batched ? "2x" : "", tile->rows, tile->columns);
    g_string_replace(text, "$T", type, 0);
    g_string_replace(text, "$E", tile->element, 0);
    return g_string_free(text, FALSE);
}

static SsModule *read_module(const char *text)
{
    SsModule *module = ss_module_new();
    SsDiagnostic diagnostic = {0};
    ss_module_read(module, text, 0, &diagnostic);
    g_assert_cmpstr(diagnostic.message, ==, NULL);
    return module;
}

/* With `from` in its XeVM replaced by `to`, unless that is NULL. */
static SsCheckStatus check_access(const char *kernel, const char *id, const char *from, const char *to)
{
    SsJob job = {.path = "copy", .text = kernel, .stage = SS_STAGE_XEVM, .access = id};
    g_autoptr(GError) error = NULL;
    g_autoptr(SsRun) run = ss_run(&job, SS_LAST_MOMENT, NULL, NULL, &error);
    g_assert_no_error(error);
    g_assert_false(run->has_failed);
    g_autofree char *printed = ss_module_print(run->module, (SsPrintOptions){0}, NULL);
    g_autoptr(GString) xevm = g_string_new(printed);
    if (from)
        g_assert_cmpuint(g_string_replace(xevm, from, to, 1), ==, 1);
    g_autoptr(SsModule) before = read_module(ss_outline_reference(run->arena, run->outline));
    g_autoptr(SsModule) after = read_module(xevm->str);
    SsCheckOptions options = {.launch_text = ss_outline_launches(run->arena, run->outline),
                              .is_rewrite = TRUE};
    g_autoptr(SsOutcome) outcome = ss_check_modules(before, after, &options);
    return outcome->status;
}

static const Tile TILES[] = {
    {"f16", 64, 32, ROW_MAJOR, {SS_PLAIN_LOAD, 16, 32, 16, 2, 2, FALSE}},
    {"bf16", 32, 64, RIGHT_OPERAND, {SS_PACKED_LOAD, 16, 32, 16, 2, 2, FALSE}},
    {"f16", 32, 32, COLUMN_MAJOR | RIGHT_OPERAND, {SS_TRANSPOSED_LOAD, 32, 16, 8, 1, 4, FALSE}},
    {"f16", 32, 32, COLUMN_MAJOR | NAN_PADDED, {SS_TRANSPOSED_LOAD, 32, 16, 8, 1, 4, FALSE}},
    {"f32", 8, 4, COLUMN_MAJOR, {SS_TRANSPOSED_LOAD, 32, 16, 8, 1, 1, FALSE}},
    {"f32", 32, 8, NAN_PADDED, {SS_PLAIN_LOAD, 32, 32, 8, 1, 1, FALSE}},
    {"f32", 2, 4, ROW_MAJOR, {SS_PLAIN_LOAD, 32, 4, 4, 1, 1, FALSE}},
    {"f32", 16, 16, BATCHED, {SS_PLAIN_LOAD, 32, 16, 16, 1, 2, FALSE}},
    {"i8", 16, 64, ROW_MAJOR, {SS_PLAIN_LOAD, 8, 16, 32, 2, 1, FALSE}},
    {"i8", 32, 64, RIGHT_OPERAND, {SS_PACKED_LOAD, 8, 32, 16, 4, 1, FALSE}},
    {"f8E4M3FN", 8, 32, NAN_PADDED, {SS_PLAIN_LOAD, 8, 8, 16, 1, 2, FALSE}},
    {"f64", 8, 16, NAN_PADDED, {SS_PLAIN_LOAD, 32, 8, 16, 1, 2, FALSE}},
};

static void test_tile(const void *data)
{
    const Tile *tile = data;
    g_autofree char *kernel = copy_kernel(tile);
    g_assert_cmpint(check_access(kernel, "copy#0", NULL, NULL), ==, SS_CHECK_SAME);
    g_assert_cmpint(check_access(kernel, "copy#1", NULL, NULL), ==, SS_CHECK_SAME);
    g_autoptr(SsRun) run = ss_run_to_verdicts(&(SsJob){.path = "copy", .text = kernel}, NULL);
    const SsBlockCut *cut = ss_cut_accesses(run->arena, run, (SsStrings){&(const char *){"copy#0"}, 1}).items;
    g_assert_cmpstr(cut->failure, ==, NULL);
    g_assert_nonnull(strstr(cut->code, "xevm.blockload2d"));
    g_assert_cmpmem(&cut->instruction, sizeof tile->load, &tile->load, sizeof tile->load);
}

static void test_wrong_instructions_are_caught(void)
{
    static const struct {
        guint tile;
        const char *id, *from, *to;
    } PLANTED[] = {
        /* The same memory, in other lanes. */
        {2, "copy#0", "transpose = true", "transpose = false"},
        {0, "copy#0", "tile_width = 16 : i32, transpose = false, v_blocks = 2",
         "tile_width = 32 : i32, transpose = false, v_blocks = 1"},
        /* Other memory. */
        {7, "copy#0", "tile_height = 16 : i32, tile_width = 16", "tile_height = 32 : i32, tile_width = 8"},
        {5, "copy#0", "0x7FC00000", "0.0"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(PLANTED); i++) {
        g_autofree char *kernel = copy_kernel(&TILES[PLANTED[i].tile]);
        g_assert_cmpint(check_access(kernel, PLANTED[i].id, PLANTED[i].from, PLANTED[i].to), ==,
                        SS_CHECK_DIFFERENT);
    }
}

/* The six examples of SPV_INTEL_2d_block_io, on four lanes: each lane's elements, as row and column. */
static void test_examples_of_the_extension(void)
{
    static const struct {
        SsInstructionKind kind;
        guint bits, height, width;
        const char *lanes[4];
    } EXAMPLES[] = {
        {SS_PLAIN_LOAD, 32, 2, 4, {"0010", "0111", "0212", "0313"}},
        {SS_PLAIN_LOAD, 32, 4, 2, {"0020", "0121", "1030", "1131"}},
        {SS_PLAIN_LOAD, 32, 2, 8, {"00011011", "02031213", "04051415", "06071617"}},
        {SS_TRANSPOSED_LOAD, 32, 4, 2, {"0001", "1011", "2021", "3031"}},
        {SS_PACKED_LOAD, 16, 2, 4, {"0010", "0111", "0212", "0313"}},
        {SS_PACKED_LOAD, 8, 4, 4, {"00102030", "01112131", "02122232", "03132333"}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(EXAMPLES); i++) {
        SsBlockInstruction instruction = {
            EXAMPLES[i].kind, EXAMPLES[i].bits, EXAMPLES[i].height, EXAMPLES[i].width, 1, 1, FALSE};
        for (guint lane = 0; lane < 4; lane++)
            for (gsize slot = 0; EXAMPLES[i].lanes[lane][2 * slot]; slot++) {
                const char *place = &EXAMPLES[i].lanes[lane][2 * slot];
                SsHolder holder = ss_block_holder(&instruction, 4, place[0] - '0', place[1] - '0');
                g_assert_cmpuint(holder.lane, ==, lane);
                g_assert_cmpuint(holder.slot, ==, slot);
            }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(TILES); i++) {
        g_autofree char *name = g_strdup_printf("/outline/%dx%dx%s-%u", TILES[i].rows, TILES[i].columns,
                                                TILES[i].element, TILES[i].traits);
        g_test_add_data_func(name, &TILES[i], test_tile);
    }
    g_test_add_func("/outline/wrong-instructions-are-caught", test_wrong_instructions_are_caught);
    g_test_add_func("/outline/examples-of-the-extension", test_examples_of_the_extension);
    return g_test_run();
}
