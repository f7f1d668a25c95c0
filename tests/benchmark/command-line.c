/* Runs stridescope-cli beside mlir-opt, which merely parses and prints the same kernel, and prints the
 * ratios.
 *
 * Usage: command-line CLI MLIR-OPT TYPICAL.ttir WORK-FOLDER. $STRIDESCOPE_HUGE_KERNEL names a kernel to use
 * in the place of the generated huge one. */
#include <gio/gio.h>
#include <glib/gstdio.h>

#include "kernels.h"
#include "measure.h"

enum { HUGE_OPS = 3200, FOLDER_KERNELS = 1000, LOG_MEGABYTES = 200, QUICK_RUNS = 15, SLOW_RUNS = 2 };

#define NO_TARGET 0
#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *cli;
static const char *mlir_opt;

static const char *written(const char *name, char *text)
{
    g_assert_true(g_file_set_contents_full(name, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
    g_free(text);
    return name;
}

static char *contents(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static Cost floor_of(const char *kernel)
{
    benchmark_measure(
        ARGV(cli, "opt", "--to=input", "--generic", "--no-locations", kernel, "-o", "generic.mlir"), 0);
    return benchmark_measure(ARGV(mlir_opt, "--allow-unregistered-dialect", "generic.mlir"), QUICK_RUNS);
}

static Cost report_on(const char *path, guint runs)
{
    return benchmark_measure(ARGV(cli, "report", path), runs);
}

static void print_row(const char *work, const char *unit, double ours, double theirs, double target)
{
    g_print("%-52s %9.3f %9.3f %-2s %7.2fx", work, ours, theirs, unit, ours / theirs);
    if (target != NO_TARGET)
        g_print(" %6.2fx%s", target, ours / theirs > target ? "  missed" : "");
    g_print("\n");
}

static void print_growth(const char *work, const char *small, const char *large, double factor)
{
    Cost before = report_on(small, QUICK_RUNS);
    Cost after = report_on(large, SLOW_RUNS);
    g_autofree char *memory = g_strconcat(work, ": memory", NULL);
    print_row(work, "s", after.seconds, before.seconds, factor);
    print_row(memory, "MB", after.megabytes, before.megabytes, factor);
}

static const char *first_load(const char *kernel)
{
    static char number[16];
    g_autofree char *text = contents(kernel);
    guint line = 1;
    for (const char *at = text, *load = strstr(text, "tt.load"); at < load; at++)
        line += *at == '\n';
    g_snprintf(number, sizeof number, "%u", line);
    return number;
}

static void measure_huge(const char *huge)
{
    Cost floor = floor_of(huge);
    Cost report = report_on(huge, QUICK_RUNS);
    print_row("report, huge kernel", "s", report.seconds, floor.seconds, 2);
    print_row("report, huge kernel: memory", "MB", report.megabytes, floor.megabytes, 2);
    Cost slice = benchmark_measure(ARGV(cli, "graph", huge, "--focus", first_load(huge), "-o", "slice.svg"),
                                   QUICK_RUNS);
    print_row("graph, one access of the huge kernel", "s", slice.seconds, floor.seconds, 5);
    Cost whole = benchmark_measure(ARGV(cli, "graph", huge, "-o", "whole.svg"), SLOW_RUNS);
    print_row("graph, all of the huge kernel", "s", whole.seconds, floor.seconds, 30);
}

static void measure_folder(const char *typical, Cost floor)
{
    g_autofree char *text = contents(typical);
    g_mkdir("folder", 0755);
    for (guint i = 0; i < FOLDER_KERNELS; i++) {
        g_autofree char *name = g_strdup_printf("folder/%u.ttir", i);
        written(name, g_strdup_printf("%s// %u\n", text, i));
    }
    print_row("report, 1,000 kernels; the floor on each", "s", report_on("folder", SLOW_RUNS).seconds,
              floor.seconds * FOLDER_KERNELS, 0.25);
}

static void measure_log(const char *typical, Cost floor)
{
    g_autofree char *text = contents(typical);
    GString *log = g_string_new(NULL);
    for (guint pass = 0; log->len < (gsize)LOG_MEGABYTES << 20; pass++)
        g_string_append_printf(
            log,
            "// -----// IR Dump Before Pass%1$u (pass-%1$u) ('builtin.module' operation) //----- //\n%2$s\n",
            pass, text);
    written("dump.log", g_string_free(log, FALSE));
    Cost first = benchmark_measure(ARGV(cli, "facts", "dump.log", "--section=0"), QUICK_RUNS);
    print_row("facts, first step of a 200 MB dump log", "s", first.seconds, floor.seconds, 10);
    Cost last = benchmark_measure(ARGV(cli, "facts", "dump.log"), SLOW_RUNS);
    print_row("facts, its last step", "s", last.seconds, floor.seconds, NO_TARGET);
    g_remove("dump.log");
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, ==, 5);
    const char *chosen = g_getenv("STRIDESCOPE_HUGE_KERNEL");
    g_autofree char *given_huge = chosen ? g_canonicalize_filename(chosen, NULL) : NULL;
    g_autofree char *program = g_canonicalize_filename(argv[1], NULL);
    g_autofree char *typical = g_canonicalize_filename(argv[3], NULL);
    cli = program;
    mlir_opt = argv[2];
    g_assert_true(g_mkdir_with_parents(argv[4], 0755) == 0 && g_chdir(argv[4]) == 0);

    g_print("%-52s %9s %9s %11s %7s\n", "", "ours", "against", "ratio", "target");
    Cost floor = floor_of(typical);
    print_row("report, typical kernel", "s", report_on(typical, QUICK_RUNS).seconds, floor.seconds, 1.1);
    const char *huge = written("huge.ttir", benchmark_fused_kernel(HUGE_OPS));
    measure_huge(given_huge ? given_huge : huge);
    print_growth("report, 32,000 ops against 3,200", huge,
                 written("huger.ttir", benchmark_fused_kernel(10 * HUGE_OPS)), 12);
    print_growth("report, loops 12 deep against 2", written("shallow.ttir", benchmark_nested_kernel(2)),
                 written("deep.ttir", benchmark_nested_kernel(12)), 12);
    print_growth("report, 200 products of sums against 20", written("few.ttir", benchmark_product_kernel(20)),
                 written("many.ttir", benchmark_product_kernel(200)), 12);
    measure_folder(typical, floor);
    measure_log(typical, floor);
    return 0;
}
