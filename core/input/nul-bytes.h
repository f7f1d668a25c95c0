/* A log may have stray NUL bytes: from a C string that was written with its end, or a hole left by a crash.
 */
#pragma once

#include <gio/gio.h>

/* As ss_input_read_bytes(), but text with a few NUL bytes is read whole, with SS_STAND_IN_FOR_NUL for each.
 */
GString *ss_read_past_nul_bytes(GInputStream *stream, GCancellable *cancellable, GError **error);
