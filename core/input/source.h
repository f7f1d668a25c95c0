/* The Python files that an IR file's locations name. */
#pragma once

#include <glib.h>

/* The text of `source_file`: where the location says, else beside the IR file at `ir_path`. NULL if neither
 * is a readable text file. */
char *ss_source_read(const char *ir_path, const char *source_file);
