/* A fault in the input, shown at its line. */
#pragma once

#include "model/trace.h"

/* Line `line` of `text`, and under it a caret at byte `column`: two lines, without a final newline.
 * A long line is cut around the caret. NULL if there is no such line. */
char *ss_input_excerpt(const char *text, guint line, guint column);

/* A file that is not IR is wrong from its first character; other failures have no place. */
SsDiagnostic ss_diagnostic_from_error(const GError *error);
/* "FILE:LINE:COLUMN: error: MESSAGE", then the excerpt. */
char *ss_diagnostic_format(const SsDiagnostic *diagnostic, const char *path, const char *text);
