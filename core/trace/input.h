/* From a file's bytes to the text of a job, and from a diagnostic back to its line. */
#pragma once

#include <gio/gio.h>

#include "trace/trace.h"

/* Reads all of `stream` as text. Fails with SS_ERROR_INPUT if it is too large, empty or not text. */
char *ss_input_read(GInputStream *stream, GCancellable *cancellable, GError **error);
char *ss_input_read_file(GFile *file, GCancellable *cancellable, GError **error);

/* Line `line` of `text`, and under it a caret at byte `column`: two lines, without a final newline.
 * A long line is cut around the caret. NULL if there is no such line. */
char *ss_input_excerpt(const char *text, guint line, guint column);

/* "FILE:LINE:COLUMN: error: MESSAGE", then the excerpt. */
char *ss_diagnostic_format(const SsDiagnostic *diagnostic, const char *path, const char *text);
