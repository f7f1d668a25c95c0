#include "measure.h"

#include <gio/gio.h>
#include <string.h>
#include <sys/resource.h>

static GSubprocess *launch(const char *const *argv)
{
    g_autoptr(GError) error = NULL;
    GSubprocess *process = g_subprocess_newv(argv, G_SUBPROCESS_FLAGS_STDOUT_SILENCE, &error);
    g_assert_no_error(error);
    return process;
}

static void finish(GSubprocess *process)
{
    g_assert_true(g_subprocess_wait(process, NULL, NULL) && g_subprocess_get_if_exited(process));
    g_assert_cmpint(g_subprocess_get_exit_status(process), <=, 1);
}

/* Of all commands so far, with the workers that they have waited for. */
static double cpu_seconds_spent(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

static char *read_proc(const char *format, const char *pid, const char *thread)
{
    g_autofree char *path = g_strdup_printf(format, pid, thread);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* FALSE once the process has gone. */
static gboolean note_peaks(const char *pid, GHashTable *peaks)
{
    g_autofree char *status = read_proc("/proc/%s/status%s", pid, "");
    const char *peak = strstr(status, "VmHWM:");
    if (!peak)
        return FALSE;
    g_hash_table_insert(peaks, g_strdup(pid), g_strdup(peak + strlen("VmHWM:")));
    g_autofree char *folder = g_strdup_printf("/proc/%s/task", pid);
    g_autoptr(GDir) threads = g_dir_open(folder, 0, NULL);
    for (const char *thread = NULL; threads && (thread = g_dir_read_name(threads));) {
        g_autofree char *list = read_proc("/proc/%s/task/%s/children", pid, thread);
        g_auto(GStrv) children = g_strsplit(g_strstrip(list), " ", -1);
        for (char **child = children; *child; child++)
            note_peaks(*child, peaks);
    }
    return TRUE;
}

/* Watching costs time, so it has a run of its own. */
static double peak_megabytes(const char *const *argv)
{
    g_autoptr(GHashTable) peaks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GSubprocess) process = launch(argv);
    g_autofree char *pid = g_strdup(g_subprocess_get_identifier(process));
    /* Peaks only grow, so a long command need not be watched as closely. */
    for (gulong pause = 200; pid && note_peaks(pid, peaks); pause = MIN(pause + 10, 10000))
        g_usleep(pause);
    finish(process);
    double kilobytes = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, peaks);
    for (void *peak = NULL; g_hash_table_iter_next(&each, NULL, &peak);)
        kilobytes += g_ascii_strtod(peak, NULL);
    return kilobytes / 1024;
}

Cost benchmark_measure(const char *const *argv, guint runs)
{
    double spent = cpu_seconds_spent();
    Cost cost = {G_MAXDOUBLE, .megabytes = peak_megabytes(argv)};
    cost.cpu_seconds = cpu_seconds_spent() - spent;
    for (guint i = 0; i < runs; i++) {
        spent = cpu_seconds_spent();
        gint64 start = g_get_monotonic_time();
        g_autoptr(GSubprocess) process = launch(argv);
        finish(process);
        cost.seconds = MIN(cost.seconds, (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
        cost.cpu_seconds = MIN(cost.cpu_seconds, cpu_seconds_spent() - spent);
    }
    return cost;
}
