/* From a file's bytes to text or JSON, within limits. */
#pragma once

#include <json-glib/json-glib.h>

#include "model/diagnostic.h"

enum { SS_MAX_INPUT_BYTES = 1 << 30 };

gboolean ss_input_is_bytecode(const void *data, gsize size);
/* Stops early in a binary file that is not MLIR's bytecode. Fails with SS_ERROR_INPUT if there is too much.
 */
GString *ss_input_read_bytes(GInputStream *stream, GCancellable *cancellable, GError **error);
/* As UTF-8 without a byte order mark; may take `*bytes` over. Fails with SS_ERROR_INPUT, and leaves them, if
 * they are empty or not text. */
char *ss_input_decode(GString **bytes, GError **error);
/* Both of the above. */
char *ss_input_read_file(GFile *file, GCancellable *cancellable, GError **error);
char *ss_input_read_path(const char *path, GError **error);

/* Whether it is nested past the limit that keeps the parser within its stack. */
gboolean ss_json_is_too_deep(const char *json);
/* Fails with SS_ERROR_INPUT, also for such nesting. */
JsonNode *ss_input_parse_json(const char *text, GError **error);
