/* The launch file that lies beside an input. */
#pragma once

#include <gio/gio.h>

/* NAME.launch.json for NAME.ttir, whether it exists or not. NULL if `input` is in no folder. */
GFile *ss_launch_file_beside(GFile *input);

/* Its text, or NULL. With no such file, `error` is not set. */
char *ss_launch_file_read(GFile *file, GCancellable *cancellable, GError **error);
