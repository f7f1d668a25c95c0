/* What an export must not replace. */
#pragma once

#include <gtk/gtk.h>

/* Fails if `file` is an input of any window, or Python, Triton's IR or metadata, a launch file or a review.
 */
gboolean ss_check_export_target(GFile *file, GError **error);
