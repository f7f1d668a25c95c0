/* The Python files that an IR file's locations name. */
#pragma once

#include <gio/gio.h>

/* The GFiles that `source_file` may be, best first: where the location says, then ever shorter ends of that
 * path under `folder`, which is the IR's, then under a folder above it that the path names. */
GPtrArray *ss_source_candidates(GFile *folder, const char *source_file);

/* The path of the first of those that exists, for the IR file at `ir_path`; or NULL. */
char *ss_source_find(const char *ir_path, const char *source_file);
/* Its text. NULL if there is none, or if a capture shows that the IR was compiled from another text. */
char *ss_source_read(const char *ir_path, const char *source_file);
/* Whether the capture of the IR has a hash of `source_file` that the file at `path` does not have. */
gboolean ss_source_has_changed(const char *ir_path, const char *source_file, const char *path);

#define SS_COMPILE_RECORD_SUFFIX ".compile.json"

/* Where `capture` notes how the IR was compiled. */
char *ss_compile_record_path(const char *ir_path);
