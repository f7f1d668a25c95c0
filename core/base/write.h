/* Output files. */
#pragma once

#include <glib.h>

/* Replaces the file in one move, so that a failure leaves the earlier one whole. A link is followed; a pipe
 * or a device is written to directly. Fails with a G_FILE_ERROR. */
gboolean ss_write_file(const char *path, const void *data, gsize size, GError **error);
