/* Where the files of accepted misses are, and changing one safely. */
#pragma once

#include "model/accepted.h"

#define SS_ACCEPTED_NAME "stridescope.accepted"

/* The files that one run goes by. Each is read when it is first needed. */
typedef struct {
    SsArena *arena;
    gboolean is_given;      /* `common` was named by the user, and no other file counts */
    SsAcceptedFile *common; /* for all kernels: that one, else the nearest to the current folder, or NULL */
    SS_LIST(SsAcceptedFile *) all;
    GHashTable *nearest; /* a folder -> its file, or NULL */
} SsAcceptedFiles;

/* `given` may be NULL. If it does not exist, it has no entries. */
SsAcceptedFiles *ss_accepted_files_new(SsArena *arena, const char *given);

/* The entries about a kernel. `python` is where its file is on this machine, or NULL; the nearest file in its
 * folder or above counts too. No search leaves a Git repository. */
SsAcceptances ss_accepted_files_for_kernel(SsAcceptedFiles *files, SsArena *arena, const char *python,
                                           const SsAccessName *access);

/* The absolute path of the file that takes that kernel's new entries, and need not exist. */
const char *ss_accepted_files_home(SsAcceptedFiles *files, const char *python);

/* For the end of a run: the entries that have matched nothing, or have met a fault. Each starts with its
 * place, and is translated. */
SsStrings ss_accepted_files_notices(const SsAcceptedFiles *files, SsArena *arena);

/* Both edit the file at each entry's path, as it is now; other writers wait meanwhile. A file that cannot be
 * parsed is left as it is. The error's message names the file. */
gboolean ss_acceptances_add(SsAcceptances entries, GError **error);
gboolean ss_acceptances_remove(SsAcceptances entries, GError **error);
