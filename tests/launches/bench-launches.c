/* Times `report` on a kernel with its launches against the same kernel without.
 *
 * Usage: bench-launches CLI KERNEL.ttir WORK-FOLDER. The kernel has its launch file beside it. */
#include <gio/gio.h>

#include "../benchmark/measure.h"

enum { RUNS = 15, TARGET = 2 };

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, ==, 4);
    g_autofree char *text = NULL;
    g_autofree char *alone = g_build_filename(argv[3], "alone.ttir", NULL);
    g_assert_true(g_file_get_contents(argv[2], &text, NULL, NULL) &&
                  g_file_set_contents(alone, text, -1, NULL));
    Cost plain = benchmark_measure((const char *const[]){argv[1], "report", alone, NULL}, RUNS);
    Cost launched = benchmark_measure((const char *const[]){argv[1], "report", argv[2], NULL}, RUNS);
    double ratio = launched.seconds / plain.seconds;
    g_print("report with launches %.4f s, without %.4f s: %.2fx, target %dx%s\n", launched.seconds,
            plain.seconds, ratio, TARGET, ratio > TARGET ? "  missed" : "");
    return 0;
}
