/* The launch file that lies beside an input. */
#pragma once

#include "input/document.h"

/* NAME.launch.json for NAME.ttir, whether it exists or not. NULL if `input` is in no folder. */
GFile *ss_launch_file_beside(GFile *input);

SsLaunchFileOrigin ss_launch_file_origin_beside(const SsDocument *document);

/* Its text, or NULL. With no such file, `error` is not set. */
char *ss_launch_file_read(GFile *file, GCancellable *cancellable, GError **error);
