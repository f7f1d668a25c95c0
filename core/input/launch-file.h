/* The launch file that lies beside an input. */
#pragma once

#include "input/document.h"

typedef struct {
    const char *path;    /* NULL if there is none */
    const char *text;    /* NULL if it cannot be read */
    const char *failure; /* why not */
} SsLaunchFile;

/* That of a saved review, or else the one beside `path`, from which the document was read. */
SsLaunchFile ss_launch_file_of(const SsDocument *document, const char *path, SsArena *arena);
void ss_job_use_launch_file(SsJob *job, const SsDocument *document, SsLaunchFile file, SsArena *arena);

/* NAME.launch.json for NAME.ttir, whether it exists or not. NULL if `input` is in no folder. */
GFile *ss_launch_file_beside(GFile *input);

SsLaunchFileOrigin ss_launch_file_origin_beside(const SsDocument *document);

/* Its text, or NULL. With no such file, `error` is not set. */
char *ss_launch_file_read(GFile *file, GCancellable *cancellable, GError **error);
