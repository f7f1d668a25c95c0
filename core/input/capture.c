#include "config.h"

#include "input/capture.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

char *ss_capture_make_folder(const char *parent, GError **error)
{
    if (!parent)
        return g_dir_make_tmp("stridescope-capture-XXXXXX", error);
    gboolean has_parent = g_mkdir_with_parents(parent, ACCESSPERMS) == 0;
    for (guint run = 1; has_parent; run++) {
        g_autofree char *name = g_strdup_printf("run-%u", run);
        g_autofree char *folder = g_build_filename(parent, name, NULL);
        if (mkdir(folder, ACCESSPERMS) == 0)
            return g_steal_pointer(&folder);
        if (errno != EEXIST)
            break;
    }
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(errno), g_strerror(errno));
    return NULL;
}

/* To `name` in `folder`, or to `folder` itself if that is NULL. */
static void set_folder(GSubprocessLauncher *launcher, const char *variable, const char *folder,
                       const char *name)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *path = g_build_filename(absolute, name, NULL);
    g_subprocess_launcher_setenv(launcher, variable, path, TRUE);
}

/* A build tree has the recorder beside the program's folder. */
char *ss_python_folder(void)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : "/");
    const char *workers = g_getenv("STRIDESCOPE_WORKER_DIR");
    g_autofree char *programs = g_canonicalize_filename(workers ? workers : folder, NULL);
    g_autofree char *beside = g_canonicalize_filename("../python", programs);
    g_autofree char *module = g_build_filename(beside, "stridescope", "recorder.py", NULL);
    return g_strdup(g_file_test(module, G_FILE_TEST_IS_REGULAR) ? beside : SS_PYTHON_DIR);
}

gboolean ss_is_in_flatpak(void)
{
    return g_file_test("/.flatpak-info", G_FILE_TEST_EXISTS);
}

/* Every Python imports the first sitecustomize on its path, and ours starts the recorder. */
static void set_python_path(GSubprocessLauncher *launcher)
{
    g_autofree char *recorder = ss_python_folder();
    const char *own = g_getenv("PYTHONPATH");
    /* An empty item would mean the current folder. */
    g_autofree char *path = own && *own ? g_strconcat(recorder, ":", own, NULL) : g_strdup(recorder);
    g_subprocess_launcher_setenv(launcher, "PYTHONPATH", path, TRUE);
}

/* python/record sets the same variables. */
static void set_environment(GSubprocessLauncher *launcher, const char *folder, const char *contents)
{
    set_folder(launcher, "STRIDESCOPE_CAPTURE", folder, NULL);
    set_folder(launcher, "TRITON_CACHE_DIR", folder, "triton");
    set_folder(launcher, "TORCHINDUCTOR_CACHE_DIR", folder, "inductor");
    g_subprocess_launcher_setenv(launcher, "STRIDESCOPE_CONTENTS", contents, TRUE);
    set_python_path(launcher);
    /* TorchInductor would send whole cache entries there, launches included. */
    g_subprocess_launcher_setenv(launcher, "TORCHINDUCTOR_FX_GRAPH_REMOTE_CACHE", "0", TRUE);
    g_subprocess_launcher_setenv(launcher, "TORCHINDUCTOR_AUTOGRAD_REMOTE_CACHE", "0", TRUE);
    /* With this set, Triton would keep no IR. */
    g_subprocess_launcher_unsetenv(launcher, "TRITON_STORE_BINARY_ONLY");
}

/* Runs in the child. The signal comes when the thread that started it ends, and that thread waits for it. */
static void end_with_parent(void *parent)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != *(pid_t *)parent)
        _exit(EXIT_FAILURE);
}

gboolean ss_capture_run(const char *folder, const char *contents, const char *const *command, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_INHERIT);
    set_environment(launcher, folder, contents);
    g_subprocess_launcher_take_stdout_fd(launcher, dup(STDERR_FILENO));
    pid_t self = getpid();
    g_subprocess_launcher_set_child_setup(launcher, end_with_parent, &self, NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GSubprocess) process = g_subprocess_launcher_spawnv(launcher, command, &cause);
    if (process && g_subprocess_wait_check(process, NULL, &cause))
        return TRUE;
    g_set_error_literal(error, SS_ERROR, process ? SS_ERROR_UNREACHED : SS_ERROR_USAGE, cause->message);
    return FALSE;
}
