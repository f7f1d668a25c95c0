#include "kernels.h"

#include <string.h>

enum { OPS_FOR_EACH_LOAD = 7, LOADS_FOR_EACH_MASK = 16 };

/* @I, @B, @F and @P stand for the tile of integers, booleans, floats and pointers. */
static char *finish(GString *text, const char *value)
{
    g_string_append_printf(text,
                           "    %%outs = tt.splat %%out : !tt.ptr<f32> -> @P\n"
                           "    %%to = tt.addptr %%outs, %%at : @P, @I\n"
                           "    tt.store %%to, %s, %%inside : @P\n"
                           "    tt.return\n  }\n}\n",
                           value);
    static const char *const TYPES[][2] = {{"@I", "tensor<16x32xi32>"},
                                           {"@B", "tensor<16x32xi1>"},
                                           {"@F", "tensor<16x32xf32>"},
                                           {"@P", "tensor<16x32x!tt.ptr<f32>>"}};
    char *whole = g_string_free(text, FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        g_auto(GStrv) parts = g_strsplit(whole, TYPES[i][0], -1);
        g_free(whole);
        whole = g_strjoinv(TYPES[i][1], parts);
    }
    return whole;
}

static GString *start(void)
{
    return g_string_new(
        "module {\n"
        "  tt.func public @kernel(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %out: !tt.ptr<f32> "
        "{tt.divisibility = 16 : i32}, %M: i32, %pitch: i32 {tt.divisibility = 16 : i32}) {\n"
        "    %c0 = arith.constant 0 : i32\n"
        "    %c1 = arith.constant 1 : i32\n"
        "    %c16 = arith.constant 16 : i32\n"
        "    %sum0 = arith.constant dense<0.0> : @F\n"
        "    %pid = tt.get_program_id x : i32\n"
        "    %top = arith.muli %pid, %c16 : i32\n"
        "    %tops = tt.splat %top : i32 -> @I\n"
        "    %r = tt.make_range {end = 16 : i32, start = 0 : i32} : tensor<16xi32>\n"
        "    %r1 = tt.expand_dims %r {axis = 1 : i32} : tensor<16xi32> -> tensor<16x1xi32>\n"
        "    %r2 = tt.broadcast %r1 : tensor<16x1xi32> -> @I\n"
        "    %rows = arith.addi %tops, %r2 : @I\n"
        "    %c = tt.make_range {end = 32 : i32, start = 0 : i32} : tensor<32xi32>\n"
        "    %cc = tt.expand_dims %c {axis = 0 : i32} : tensor<32xi32> -> tensor<1x32xi32>\n"
        "    %cols = tt.broadcast %cc : tensor<1x32xi32> -> @I\n"
        "    %pitches = tt.splat %pitch : i32 -> @I\n"
        "    %starts = arith.muli %rows, %pitches : @I\n"
        "    %at = arith.addi %starts, %cols : @I\n"
        "    %Ms = tt.splat %M : i32 -> @I\n"
        "    %inside = arith.cmpi slt, %rows, %Ms : @I\n"
        "    %xs = tt.splat %x : !tt.ptr<f32> -> @P\n"
        "    %p0 = tt.addptr %xs, %at : @P, @I\n");
}

char *benchmark_fused_kernel(guint ops)
{
    GString *text = start();
    guint loads = ops / OPS_FOR_EACH_LOAD;
    for (guint i = 1; i <= loads; i++) {
        g_string_append_printf(text, "    %%shift%u = arith.constant dense<%u> : @I\n", i, 4 * i);
        if (i % LOADS_FOR_EACH_MASK == 1)
            g_string_append_printf(text, "    %%edge%u = arith.cmpi slt, %%rows, %%shift%u : @I\n",
                                   i / LOADS_FOR_EACH_MASK, i);
        g_string_append_printf(text,
                               "    %%at%1$u = arith.addi %%at, %%shift%1$u : @I\n"
                               "    %%mask%1$u = arith.andi %%inside, %%edge%3$u : @B\n"
                               "    %%from%1$u = tt.addptr %%xs, %%at%1$u : @P, @I\n"
                               "    %%tmp%1$u = tt.load %%from%1$u, %%mask%1$u, %%sum0 : @P\n"
                               "    %%square%1$u = arith.mulf %%tmp%1$u, %%tmp%1$u : @F\n"
                               "    %%sum%1$u = arith.addf %%sum%2$u, %%square%1$u : @F\n",
                               i, i - 1, (i - 1) / LOADS_FOR_EACH_MASK);
    }
    g_autofree char *last = g_strdup_printf("%%sum%u", loads);
    return finish(text, last);
}

/* Loads and stores through one tensor of pointers, which starts at `offsets` and is advanced between them. */
static char *chained_kernel(guint accesses, const char *offsets)
{
    GString *text = start();
    g_string_append(text, "    %first = tt.load %p0, %inside, %sum0 : @P\n"
                          "    %picked = arith.fptosi %first : @F to @I\n"
                          "    %squared = arith.muli %at, %at : @I\n");
    g_string_append_printf(text, "    %%q0 = tt.addptr %%xs, %s : @P, @I\n", offsets);
    for (guint i = 1; i <= accesses / 2; i++)
        g_string_append_printf(text,
                               "    %%q%1$u = tt.addptr %%q%2$u, %%pitches : @P, @I\n"
                               "    %%tmp%1$u = tt.load %%q%1$u : @P\n"
                               "    %%twice%1$u = arith.addf %%tmp%1$u, %%tmp%1$u : @F\n"
                               "    tt.store %%q%1$u, %%twice%1$u : @P\n",
                               i, i - 1);
    return finish(text, "%first");
}

char *benchmark_edited(const char *kernel)
{
    GString *text = g_string_new(kernel);
    g_string_replace(text, "%top = arith.muli", "%top = arith.addi", 1);
    return g_string_free(text, FALSE);
}

char *benchmark_nested_kernel(guint depth)
{
    GString *text = start();
    for (guint i = 1; i <= depth; i++)
        g_string_append_printf(
            text,
            "    %%loop%1$u:2 = scf.for %%k%1$u = %%c0 to %%M step %%c1 iter_args(%%p%1$u = %%p%2$u, "
            "%%in%1$u = %%sum%2$u) -> (@P, @F) : i32 {\n"
            "    %%tmp%1$u = tt.load %%p%1$u, %%inside, %%sum0 : @P\n"
            "    %%sum%1$u = arith.addf %%in%1$u, %%tmp%1$u : @F\n",
            i, i - 1);
    g_string_append_printf(text,
                           "    %%next = tt.addptr %%p%1$u, %%pitches : @P, @I\n    scf.yield %%next, "
                           "%%sum%1$u : @P, @F\n    }\n",
                           depth);
    for (guint i = depth; i > 1; i--)
        g_string_append_printf(text,
                               "    %%next%1$u = tt.addptr %%loop%1$u#0, %%pitches : @P, @I\n"
                               "    scf.yield %%next%1$u, %%loop%1$u#1 : @P, @F\n    }\n",
                               i);
    return finish(text, "%loop1#1");
}

char *benchmark_product_kernel(guint products)
{
    GString *text = start();
    g_string_append(text, "    %v0 = arith.addi %at, %Ms : @I\n");
    for (guint i = 1; i <= products; i++)
        g_string_append_printf(text,
                               "    %%s%1$u = arith.addi %%v%2$u, %%pitches : @I\n"
                               "    %%t%1$u = arith.addi %%v%2$u, %%Ms : @I\n"
                               "    %%v%1$u = arith.muli %%s%1$u, %%t%1$u : @I\n",
                               i, i - 1);
    g_string_append_printf(
        text, "    %%from = tt.addptr %%xs, %%v%u : @P, @I\n    %%tmp = tt.load %%from : @P\n", products);
    return finish(text, "%tmp");
}

static char *separate_loads(guint accesses)
{
    return benchmark_fused_kernel(OPS_FOR_EACH_LOAD * accesses);
}

static char *chained_tiles(guint accesses)
{
    return chained_kernel(accesses, "%at");
}

static char *chained_gathers(guint accesses)
{
    return chained_kernel(accesses, "%picked");
}

static char *chained_squares(guint accesses)
{
    return chained_kernel(accesses, "%squared");
}

const BenchmarkKernel benchmark_kernels[] = {
    {"separate loads", separate_loads},
    {"tiles, one advanced pointer", chained_tiles},
    {"gathers, one advanced pointer", chained_gathers},
    {"squares, one advanced pointer", chained_squares},
    {NULL, NULL},
};
