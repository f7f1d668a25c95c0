/* The new text of the user's files. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *path;        /* absolute, with no link in it */
    const char *sha256;      /* of the file that was edited */
    gboolean is_as_captured; /* that was the one that the capture had compiled */
    GBytes *contents;
    GBytes *hunks; /* a unified diff without the file's names, in the file's encoding */
} SsFileChange;

typedef SS_LIST(SsFileChange) SsFileChanges;

/* For `patch -p1` in `folder`. */
GString *ss_changes_diff(SsFileChanges changes, const char *folder);
/* Whether `patch` and `git apply` would refuse that, since a file lies outside the folder. */
gboolean ss_changes_leave_folder(SsFileChanges changes, const char *folder);

/* The line of that diff which stands for this line of a file as it was, from 1; or 0 if there is none. */
guint ss_changes_diff_line(SsFileChanges changes, const char *path, guint line);

/* Replaces each file in one move. If one has changed since the capture it writes none, and fails with
 * SS_ERROR_INPUT. */
gboolean ss_changes_write(SsFileChanges changes, GError **error);
