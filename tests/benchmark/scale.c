/* Runs review, graph and compare on kernels with 200 and with 2,000 accesses, and prints how their cost
 * grows.
 *
 * Usage: scale CLI WORK-FOLDER [RUNS]. Each figure is the least of RUNS runs, by default 3. */
#include <glib/gstdio.h>

#include "kernels.h"
#include "measure.h"

enum { FEW_ACCESSES = 200, MANY_ACCESSES = 2000, MOST_GROWTH = 12, OPS_FOR_EACH_LOAD = 7 };

static char *separate_loads(guint accesses)
{
    return benchmark_fused_kernel(OPS_FOR_EACH_LOAD * accesses);
}

static char *chained_tiles(guint accesses)
{
    return benchmark_chained_kernel(accesses, FALSE);
}

static char *chained_gathers(guint accesses)
{
    return benchmark_chained_kernel(accesses, TRUE);
}

static const struct {
    const char *name;
    char *(*make)(guint accesses);
} KERNELS[] = {
    {"separate loads", separate_loads},
    {"tiles, one advanced pointer", chained_tiles},
    {"gathers, one advanced pointer", chained_gathers},
};

/* The kernel is given after the first word. */
static const char *const COMMANDS[][3] = {
    {"review"},
    {"graph"},
    {"compare", "--format=html", "edited.ttir"},
};

static Cost measure(const char *cli, const char *const *command, const char *kernel, guint runs)
{
    g_autofree char *edited = benchmark_edited(kernel);
    g_assert_true(g_file_set_contents("kernel.ttir", kernel, -1, NULL));
    g_assert_true(g_file_set_contents("edited.ttir", edited, -1, NULL));
    const char *argv[] = {cli, command[0], "kernel.ttir", command[1], command[2], NULL};
    /* The run that watches the memory is one of them. */
    return benchmark_measure(argv, runs - 1);
}

static void print_growth(const char *command, const char *kernel, Cost few, Cost many)
{
    double time = many.cpu_seconds / few.cpu_seconds;
    double memory = many.megabytes / few.megabytes;
    g_print("%-8s %-30s %7.2f %7.2f %5.1fx %7.0f %7.0f %5.1fx%s\n", command, kernel, few.cpu_seconds,
            many.cpu_seconds, time, few.megabytes, many.megabytes, memory,
            MAX(time, memory) > MOST_GROWTH ? "  missed" : "");
}

int main(int argc, char **argv)
{
    guint64 runs = 3;
    g_assert_true(argc == 3 || (argc == 4 && g_ascii_string_to_unsigned(argv[3], 10, 1, 100, &runs, NULL)));
    g_autofree char *cli = g_canonicalize_filename(argv[1], NULL);
    g_assert_true(g_mkdir_with_parents(argv[2], 0755) == 0 && g_chdir(argv[2]) == 0);

    g_print("%-39s %22s %22s\n", "", "CPU seconds", "peak MB");
    g_print("%-39s %7d %7d %6s %7d %7d %6s\n", "accesses", FEW_ACCESSES, MANY_ACCESSES, "ratio", FEW_ACCESSES,
            MANY_ACCESSES, "ratio");
    for (gsize kernel = 0; kernel < G_N_ELEMENTS(KERNELS); kernel++) {
        g_autofree char *small = KERNELS[kernel].make(FEW_ACCESSES);
        g_autofree char *large = KERNELS[kernel].make(MANY_ACCESSES);
        for (gsize command = 0; command < G_N_ELEMENTS(COMMANDS); command++) {
            Cost few = measure(cli, COMMANDS[command], small, runs);
            Cost many = measure(cli, COMMANDS[command], large, runs);
            print_growth(COMMANDS[command][0], KERNELS[kernel].name, few, many);
        }
    }
    return 0;
}
