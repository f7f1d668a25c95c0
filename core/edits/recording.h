/* What a capture has of one compiled kernel: NAME.compile.json, and the files beside it. */
#pragma once

#include "model/trace.h"

typedef struct {
    const char *path;        /* of NAME.compile.json */
    const char *ir_path;     /* of NAME.ttir */
    const char *launch_path; /* NULL if no launch was recorded */
    const char *interpreter;
    const char *function; /* NULL if it was compiled from IR */
    SsSource source;
    SsStrings files; /* of all the functions that it is made of */
    guint num_warps;
    gboolean is_generated; /* by TorchInductor */
    gboolean is_wanted;    /* if not, it is there only because an edit must not break it */
} SsRecording;

typedef SS_LIST(SsRecording) SsRecordings;

/* Adds those in a folder and below. For a file of a cache entry it adds those of that cache, and wants the
 * ones of the same function. Fails with SS_ERROR_INPUT if there are none, or if one is malformed. */
gboolean ss_recordings_add(SsArena *arena, SsRecordings *recordings, const char *path, GError **error);

/* Whether the file at `ir_path` has a NAME.compile.json beside it. */
gboolean ss_is_recorded(const char *ir_path);
/* That one alone. Fails as above. */
gboolean ss_recording_read(SsArena *arena, const char *ir_path, SsRecording *recording, GError **error);
