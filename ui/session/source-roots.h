/* Where the user has found Python files that were not where the IR says. One such file tells where the others
 * of its tree are. They are kept in the settings. */
#pragma once

#include <gio/gio.h>

/* `folder` is the IR's, and `source_file` is as the IR spells it. */
void ss_source_roots_learn(GFile *folder, const char *source_file, GFile *found);
/* Adds the GFiles that `source_file` may be: first any that the user chose for it, and last those that follow
 * from other files. */
void ss_source_roots_add_candidates(GPtrArray *candidates, GFile *folder, const char *source_file);
