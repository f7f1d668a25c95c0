/* Runs a program with empty Triton caches, so that they end up holding just what it compiles, and with the
 * recorder of python/, which adds its launches. */
#pragma once

#include <gio/gio.h>

/* Where python/ is installed. */
char *ss_python_folder(void);

/* There, the user's Python and its packages are out of reach. */
gboolean ss_is_in_flatpak(void);

/* A new empty folder: the first free run-N in `parent`, or a temporary one if that is NULL. */
char *ss_capture_make_folder(const char *parent, GError **error);

/* `contents` is what to record of small integer tensors: "none", "ranges" or "values".
 * The program's standard output joins standard error, which leaves ours for the report. It gets SIGTERM if
 * this process ends first. Fails with SS_ERROR_USAGE if it cannot be started, and with SS_ERROR_UNREACHED if
 * it does not succeed. */
gboolean ss_capture_run(const char *folder, const char *contents, const char *const *command, GError **error);
