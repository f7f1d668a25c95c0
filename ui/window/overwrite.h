/* What an export must not replace. */
#pragma once

#include <gtk/gtk.h>

/* Fails for an input of any window, and for Python, Triton's IR or metadata, a launch file or a review. */
gboolean ss_check_export_target(GFile *file, GError **error);
