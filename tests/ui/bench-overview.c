/* What the overview of a large folder costs the thread that draws. Usage: bench-overview [FILES] */
#include "driver.h"

#include <sys/resource.h>

#include "ui/session/library.h"

/* Each file is a kernel of its own, with a cause on a line of its own: the most rows that there can be. */
#define KERNEL                                                                                               \
    "tt.func @kernel_%u(%%p: tensor<16x16x!tt.ptr<f32>>) {\n"                                                \
    "  %%x = tt.load %%p : tensor<16x16x!tt.ptr<f32>> loc(\"ops/file_%u.py\":%u:4)\n  tt.return\n}\n"

static double own_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void measure_keys(const char *what, const char *keys, guint times)
{
    double start = own_milliseconds();
    for (guint i = 0; i < times; i++)
        driver_press(keys);
    g_print("# %-28s %8.1f ms\n", what, (own_milliseconds() - start) / times);
}

static void measure_click(const char *what, const char *label)
{
    double start = own_milliseconds();
    driver_click("SsOverviewPage", label);
    g_print("# %-28s %8.1f ms\n", what, own_milliseconds() - start);
}

static void measure_filling(guint files)
{
    double start = own_milliseconds();
    gint64 opened = g_get_monotonic_time();
    g_autofree char *folder = g_build_filename(g_get_home_dir(), "cache", NULL);
    driver_open(folder);
    SsLibrary *library = ss_session_library(ss_window_session(SS_WINDOW(driver_find("SsWindow"))));
    DRIVER_AWAIT(ss_library_overview(library)->modules > 0);
    g_print("# %-28s %8.1f s\n", "first rows, by the clock", (double)(g_get_monotonic_time() - opened) / 1e6);
    driver_expect("SsTable", "kernel_");
    double longest = 0;
    while (ss_library_overview(library)->modules < files) {
        double before = own_milliseconds();
        g_main_context_iteration(NULL, TRUE);
        longest = MAX(longest, own_milliseconds() - before);
    }
    g_print("# %-28s %8.1f s\n", "all rows, by the clock", (double)(g_get_monotonic_time() - opened) / 1e6);
    g_print("# %-28s %8.1f ms\n", "filling, in all", own_milliseconds() - start);
    g_print("# %-28s %8.1f ms\n", "filling, the longest pause", longest);
    start = own_milliseconds();
    ss_library_reconsider(library);
    g_print("# %-28s %8.1f ms\n", "accepting", own_milliseconds() - start);
}

static void measure(const void *data)
{
    guint files = GPOINTER_TO_UINT(data);
    for (guint i = 0; i < files; i++) {
        g_autofree char *name = g_strdup_printf("cache/%u.ttir", i);
        g_autofree char *text = g_strdup_printf(KERNEL, i * 7919 % files, i / 10, i + 1);
        driver_write_at_home(name, text);
    }
    measure_filling(files);
    measure_keys("a key that does nothing", "Shift_L", 5);
    measure_keys("a row down", "Down", 10);
    measure_keys("a page down", "Page_Down", 10);
    measure_keys("to the end", "End", 1);
    measure_click("a filter", "Red");
    measure_click("to the causes, at first", "Causes");
    measure_click("to the kernels", "Kernels");
    measure_click("to the causes again", "Causes");
    measure_click("to the kernels", "Kernels");
    double start = own_milliseconds();
    gtk_widget_activate_action(driver_find("SsOverviewPage"), "overview.sort", "i", 1);
    driver_press("Shift_L");
    g_print("# %-28s %8.1f ms\n", "sorting by source", own_milliseconds() - start);
    measure_keys("a search", "7 7 Down", 1);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    g_print("# %-28s %8ld MB\n", "memory", usage.ru_maxrss / 1024);
    driver_close();
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    guint files = argc > 1 ? g_ascii_strtoull(argv[1], NULL, 10) : 10000;
    g_test_add_data_func("/overview", GUINT_TO_POINTER(files), measure);
    return g_test_run();
}
