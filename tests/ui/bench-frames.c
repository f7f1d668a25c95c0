/* Usage: bench-frames [SMALL LARGE]
 * Steps, selects, pans and zooms in two kernels, and prints what a frame costs the main thread in each. Then
 * opens and closes a kernel many times, and prints how memory has grown. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "driver.h"
#include "ui/graph/graph-pane.h"

enum {
    ROUNDS = 60,
    REST_MILLISECONDS = 60,
    LARGE_KERNEL_ACCESSES = 300,
    OPENINGS = 100,
    OPENINGS_TO_WARM_UP = 10
};

typedef void (*Gesture)(guint round);

static double thread_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static double frame_start;

/* All that the main thread has done since the frame before counts, handlers included. */
static void end_frame(GArray *costs)
{
    double cost = thread_milliseconds() - frame_start;
    g_array_append_val(costs, cost);
    frame_start = thread_milliseconds();
}

static SsSession *session;
static SsGraphPane *graph_pane;
static SsCanvas *canvas;

static void step(guint round)
{
    guint steps = driver_scene()->run->trace->steps.length;
    ss_session_go_to(session, (SsMoment){round % steps, SS_STEP_END});
}

static void select_access(guint round)
{
    ss_session_select_access(session, 1 + round * 7 % driver_scene()->run->trace->accesses.length);
}

static void pan(guint round)
{
    ss_canvas_pan_by(canvas, round % 20 < 10 ? 40 : -40, round % 30 < 15 ? -40 : 40);
}

static void zoom(guint round)
{
    ss_canvas_zoom_by(canvas, round % 30 < 15 ? 0.8 : 1.25);
}

static void settle(void)
{
    DRIVER_AWAIT(!driver_scene()->activity && ss_graph_pane_graph(graph_pane));
}

static int compare_costs(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Some panes spread their work over several frames, and all of those must be counted. */
static void await_rest(const GArray *costs)
{
    guint painted = 0;
    while (painted < costs->len) {
        painted = costs->len;
        gint64 rested = g_get_monotonic_time() + REST_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
        DRIVER_AWAIT(costs->len > painted || g_get_monotonic_time() > rested);
    }
}

/* Of each gesture, its dearest frame counts: so cheap frames that follow it do not flatter the result. */
static double measure(Gesture gesture)
{
    double dearest[ROUNDS];
    g_autoptr(GArray) costs = g_array_new(FALSE, FALSE, sizeof(double));
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(canvas));
    gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(end_frame), costs);
    for (guint round = 0; round < ROUNDS; round++) {
        frame_start = thread_milliseconds();
        gesture(round);
        settle();
        guint painted = costs->len;
        gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
        DRIVER_AWAIT(costs->len > painted);
        await_rest(costs);
        g_array_sort(costs, compare_costs);
        dearest[round] = g_array_index(costs, double, costs->len - 1);
        g_array_set_size(costs, 0);
    }
    g_signal_handler_disconnect(clock, handler);
    qsort(dearest, ROUNDS, sizeof *dearest, compare_costs);
    return dearest[ROUNDS * 95 / 100];
}

static void open_kernel(const char *path)
{
    driver_open(path);
    graph_pane = SS_GRAPH_PANE(driver_find("SsGraphPane"));
    canvas = SS_CANVAS(driver_find("SsCanvas"));
    session = ss_pane_session(graph_pane);
    settle();
}

static char *large_kernel(void)
{
    GString *text =
        g_string_new("tt.func @large(%p: !tt.ptr<f32>, %n: i32) {\n"
                     "%lanes = tt.make_range {end = 256 : i32, start = 0 : i32} : tensor<256xi32>\n"
                     "%ns = tt.splat %n : i32 -> tensor<256xi32>\n"
                     "%ps = tt.splat %p : !tt.ptr<f32> -> tensor<256x!tt.ptr<f32>>\n"
                     "%sum0 = arith.constant dense<0.0> : tensor<256xf32>\n");
    for (int i = 1; i <= LARGE_KERNEL_ACCESSES; i++) {
        g_autofree char *now = g_strdup_printf("%d", i);
        g_autofree char *before = g_strdup_printf("%d", i - 1);
        g_autoptr(GString) ops =
            g_string_new("%c@ = arith.constant dense<@> : tensor<256xi32>\n"
                         "%row@ = arith.muli %ns, %c@ : tensor<256xi32>\n"
                         "%index@ = arith.addi %row@, %lanes : tensor<256xi32>\n"
                         "%mask@ = arith.cmpi slt, %index@, %ns : tensor<256xi32>\n"
                         "%at@ = tt.addptr %ps, %index@ : tensor<256x!tt.ptr<f32>>, tensor<256xi32>\n"
                         "%x@ = tt.load %at@, %mask@ : tensor<256x!tt.ptr<f32>>\n"
                         "%square@ = arith.mulf %x@, %x@ : tensor<256xf32>\n"
                         "%less@ = arith.subf %square@, %x@ : tensor<256xf32>\n"
                         "%more@ = arith.maxnumf %less@, %x@ : tensor<256xf32>\n"
                         "%sum@ = arith.addf %sum^, %more@ : tensor<256xf32>\n");
        g_string_replace(ops, "@", now, 0);
        g_string_replace(ops, "^", before, 0);
        g_string_append(text, ops->str);
    }
    g_string_append_printf(text, "tt.store %%ps, %%sum%d : tensor<256x!tt.ptr<f32>>\ntt.return\n}\n",
                           LARGE_KERNEL_ACCESSES);
    return g_string_free(text, FALSE);
}

static const char *paths[2];

static void bench_frames(void)
{
    static const struct {
        const char *name;
        Gesture gesture;
        const char *scope;
    } rows[] = {{"select", select_access, "slice"},
                {"step", step, "slice"},
                {"pan", pan, "whole"},
                {"zoom", zoom, "whole"}};
    g_autofree char *text = large_kernel();
    const char *files[] = {paths[0], paths[1] ? paths[1] : driver_write("large.ttir", text)};
    double costs[G_N_ELEMENTS(rows)][2];
    for (int file = 0; file < 2; file++) {
        open_kernel(files[file]);
        for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
            ss_session_go_to(session, ss_timeline_opening(driver_scene()->run->trace));
            gtk_widget_activate_action(GTK_WIDGET(canvas), "graph.scope", "s", rows[i].scope);
            settle();
            /* Highlighting goes on after a step, and is counted with the steps. */
            while (g_main_context_iteration(NULL, FALSE))
                continue;
            costs[i][file] = measure(rows[i].gesture);
        }
        driver_close();
    }
    printf("# for 95%% of gestures, no frame takes the main thread more than:\n");
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        printf("# %-7s small %5.1f ms   large %5.1f ms   ratio %.2f\n", rows[i].name, costs[i][0],
               costs[i][1], costs[i][1] / costs[i][0]);
}

static void bench_memory(void)
{
    double warm = 0;
    for (int i = 0; i < OPENINGS_TO_WARM_UP + OPENINGS; i++) {
        if (i == OPENINGS_TO_WARM_UP)
            warm = (double)mallinfo2().uordblks;
        open_kernel(paths[0]);
        driver_close();
    }
    double now = (double)mallinfo2().uordblks;
    printf("# heap in use %.1f MB, and %.1f MB after %d more files: ratio %.2f\n", warm / 1e6, now / 1e6,
           OPENINGS, now / warm);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    paths[0] = argc > 2 ? argv[1] : EXAMPLES "/matmul_grouped.ttir";
    paths[1] = argc > 2 ? argv[2] : NULL;
    g_test_add_func("/window/frames", bench_frames);
    g_test_add_func("/window/memory", bench_memory);
    return g_test_run();
}
