/* From a file's bytes to the text of a job, and from a diagnostic back to its line. */
#pragma once

#include <json-glib/json-glib.h>

#include "trace/trace.h"

gboolean ss_input_is_bytecode(const void *data, gsize size);
/* Stops early in a binary file that is not MLIR's bytecode. Fails with SS_ERROR_INPUT if there is too much.
 */
GString *ss_input_read_bytes(GInputStream *stream, GCancellable *cancellable, GError **error);
/* As UTF-8 without a byte order mark; may take `*bytes` over. Fails with SS_ERROR_INPUT, and leaves them, if
 * they are empty or not text. */
char *ss_input_decode(GString **bytes, GError **error);
/* Both of the above. */
char *ss_input_read(GInputStream *stream, GCancellable *cancellable, GError **error);
char *ss_input_read_file(GFile *file, GCancellable *cancellable, GError **error);

/* Fails with SS_ERROR_INPUT, also for nesting that would overflow the parser's stack. */
JsonNode *ss_input_parse_json(const char *text, GError **error);

/* Line `line` of `text`, and under it a caret at byte `column`: two lines, without a final newline.
 * A long line is cut around the caret. NULL if there is no such line. */
char *ss_input_excerpt(const char *text, guint line, guint column);

/* A file that is not IR is wrong from its first character; other failures have no place. */
SsDiagnostic ss_diagnostic_from_error(const GError *error);
/* "FILE:LINE:COLUMN: error: MESSAGE", then the excerpt. */
char *ss_diagnostic_format(const SsDiagnostic *diagnostic, const char *path, const char *text);
