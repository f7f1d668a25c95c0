/* The files of IR in a folder and below it. */
#pragma once

#include "input/cache-entry.h"

typedef struct {
    const char *path;
    const SsCacheEntry *entry; /* if it stands for all the files of a cache entry; else NULL */
    gboolean is_doubtful;      /* a .log or .txt, which counts only if it turns out to be a dump log */
    const GError *error;       /* `path` is a folder that could not be listed */
} SsFolderFile;

typedef SS_LIST(SsFolderFile) SsFolderFiles;

/* In the byte order of their names. Links to folders are not followed. */
SsFolderFiles ss_folder_list(const char *folder, SsArena *arena, GCancellable *cancellable);

/* NULL with no error for a doubtful file that is seen to be no dump log. */
SsDocument *ss_folder_file_open(const SsFolderFile *file, GCancellable *cancellable, GError **error);
/* The error for a folder in which nothing opened or failed. */
GError *ss_folder_error_empty(void);
