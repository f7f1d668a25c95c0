/* Runs the commands on kernels with 200 and with 2,000 accesses, and prints how their cost grows.
 *
 * Usage: scale CLI WORK-FOLDER [RUNS]. Each figure is the least of RUNS runs, by default 3. */
#include <glib/gstdio.h>

#include "kernels.h"
#include "measure.h"

enum { MOST_GROWTH = 12, MOST_WORDS = 3 };

/* The kernel is given after the first word. */
static const char *const COMMANDS[][MOST_WORDS] = {
    {"report"},
    {"report", "--launch=faults.json"},
    {"accept", "--reason=Known", "--accepted=accepted"},
    {"facts"},
    {"steps", "--to=xegpu"},
    {"opt", "--to=xevm"},
    {"check"},
    {"review"},
    {"graph"},
    {"compare", "--format=html", "edited.ttir"},
};

/* Nearly every access leaves its buffer. */
static const char FAULTS[] =
    "{\"launches\": [{\"name\": \"short\", \"grid\": [4], \"args\": "
    "[{\"elements\": 100}, {\"elements\": 100}, {\"value\": 128}, {\"value\": 128}]}]}";

static Cost measure(const char *cli, const char *const *command, const char *kernel, guint runs)
{
    g_autofree char *edited = benchmark_edited(kernel);
    g_assert_true(g_file_set_contents("kernel.ttir", kernel, -1, NULL));
    g_assert_true(g_file_set_contents("edited.ttir", edited, -1, NULL));
    g_assert_true(g_file_set_contents("faults.json", FAULTS, -1, NULL));
    g_assert_true(g_file_set_contents("accepted", "", -1, NULL));
    const char *argv[] = {cli, command[0], "kernel.ttir", command[1], command[2], NULL};
    /* The run that watches the memory is one of them. */
    return benchmark_measure(argv, runs - 1);
}

static void print_growth(const char *const *command, const char *kernel, Cost few, Cost many)
{
    double time = many.cpu_seconds / few.cpu_seconds;
    double memory = many.megabytes / few.megabytes;
    g_print("%-8s %-21s %-30s %7.2f %7.2f %5.1fx %7.0f %7.0f %5.1fx%s\n", command[0],
            command[1] ? command[1] : "", kernel, few.cpu_seconds, many.cpu_seconds, time, few.megabytes,
            many.megabytes, memory, MAX(time, memory) > MOST_GROWTH ? "  missed" : "");
}

int main(int argc, char **argv)
{
    guint64 runs = 3;
    g_assert_true(argc == 3 || (argc == 4 && g_ascii_string_to_unsigned(argv[3], 10, 1, 100, &runs, NULL)));
    g_autofree char *cli = g_canonicalize_filename(argv[1], NULL);
    g_assert_true(g_mkdir_with_parents(argv[2], 0755) == 0 && g_chdir(argv[2]) == 0);

    g_print("%-61s %22s %22s\n", "", "CPU seconds", "peak MB");
    g_print("%-61s %7d %7d %6s %7d %7d %6s\n", "accesses", BENCHMARK_FEW_ACCESSES, BENCHMARK_MANY_ACCESSES,
            "ratio", BENCHMARK_FEW_ACCESSES, BENCHMARK_MANY_ACCESSES, "ratio");
    for (const BenchmarkKernel *kernel = benchmark_kernels; kernel->name; kernel++) {
        g_autofree char *small = kernel->make(BENCHMARK_FEW_ACCESSES);
        g_autofree char *large = kernel->make(BENCHMARK_MANY_ACCESSES);
        for (gsize command = 0; command < G_N_ELEMENTS(COMMANDS); command++) {
            Cost few = measure(cli, COMMANDS[command], small, runs);
            Cost many = measure(cli, COMMANDS[command], large, runs);
            print_growth(COMMANDS[command], kernel->name, few, many);
        }
    }
    return 0;
}
