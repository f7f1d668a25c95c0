#pragma once

#include <gio/gio.h>

/* Whether the capture of `ir` has a hash of the Python file `path` that `found` does not have. Blocks. */
gboolean ss_differs_from_capture(GFile *ir, const char *path, GFile *found);
