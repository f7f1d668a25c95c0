/* Opens kernels with 200 and with 2,000 accesses, works in each, and prints how the wait and the window's
 * memory grow. */
#include <malloc.h>
#include <stdio.h>

#include "driver.h"
#include "kernels.h"
#include "ui/graph/graph-pane.h"

static SsGraphPane *graph_pane;

static void settle(void)
{
    DRIVER_AWAIT(!driver_scene()->activity && ss_graph_pane_graph(graph_pane));
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

static void open_kernel(const char *path)
{
    driver_open(path);
    graph_pane = SS_GRAPH_PANE(driver_find("SsGraphPane"));
}

static void select_last(G_GNUC_UNUSED const char *path)
{
    ss_session_select_access(ss_pane_session(graph_pane), driver_scene()->run->trace->accesses.length - 1);
}

static void go_to_last_step(G_GNUC_UNUSED const char *path)
{
    ss_session_go_to(ss_pane_session(graph_pane),
                     (SsMoment){driver_scene()->run->trace->steps.length - 1, SS_STEP_END});
}

static void show_whole_graph(G_GNUC_UNUSED const char *path)
{
    gtk_widget_activate_action(driver_find("SsCanvas"), "graph.scope", "s", "whole");
}

static const struct {
    const char *name;
    void (*act)(const char *path);
} ACTIONS[] = {{"open", open_kernel},
               {"select", select_last},
               {"last step", go_to_last_step},
               {"whole graph", show_whole_graph}};

typedef struct {
    double seconds[G_N_ELEMENTS(ACTIONS)];
    double megabytes;
} Costs;

static Costs measure(const BenchmarkKernel *kernel, guint accesses)
{
    Costs costs = {0};
    g_autofree char *text = kernel->make(accesses);
    const char *path = driver_write("kernel.ttir", text);
    for (gsize i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        gint64 start = g_get_monotonic_time();
        ACTIONS[i].act(path);
        settle();
        costs.seconds[i] = (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_SECOND;
    }
    struct mallinfo2 heap = mallinfo2();
    costs.megabytes = (double)(heap.uordblks + heap.hblkhd) / 1e6;
    driver_close();
    return costs;
}

static void bench_scale(void)
{
    /* The first window also loads fonts and icons. */
    measure(benchmark_kernels, BENCHMARK_FEW_ACCESSES);
    for (const BenchmarkKernel *kernel = benchmark_kernels; kernel->name; kernel++) {
        Costs few = measure(kernel, BENCHMARK_FEW_ACCESSES);
        Costs many = measure(kernel, BENCHMARK_MANY_ACCESSES);
        for (gsize i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
            printf("# %-30s %-12s %6.2f s  %6.2f s  %5.1fx\n", kernel->name, ACTIONS[i].name, few.seconds[i],
                   many.seconds[i], many.seconds[i] / few.seconds[i]);
        printf("# %-30s %-12s %6.0f MB %6.0f MB %5.1fx\n", kernel->name, "heap", few.megabytes,
               many.megabytes, many.megabytes / few.megabytes);
    }
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/window/scale", bench_scale);
    return g_test_run();
}
