/* The Python files that an IR file's locations name. */
#pragma once

#include <glib.h>

/* The path of `source_file`: where the location says, else beside the IR file at `ir_path`; or NULL. */
char *ss_source_find(const char *ir_path, const char *source_file);
/* Its text, or NULL. */
char *ss_source_read(const char *ir_path, const char *source_file);
