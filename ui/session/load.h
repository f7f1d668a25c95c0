/* The slow part of showing a module: reading it, running the passes and making the first frame. It touches no
 * session, so that it can be done on a thread. */
#pragma once

#include "ui/session/notebook.h"
#include "ui/session/outline.h"
#include "ui/session/replay.h"

/* From the least change to the most. */
typedef enum { SS_LOAD_OPTIONS, SS_LOAD_READ, SS_LOAD_STAGE, SS_LOAD_KERNEL } SsLoadReason;

typedef struct {
    SsArena *arena; /* holds the rest, but for the frame */

    /* What is asked for: */
    SsLoadReason reason;
    SsSpot spot; /* to visit */
    SsJob options;
    GFile *input; /* NULL for pasted text */
    gboolean follows_compiler;
    gboolean is_on_overview;
    GHashTable *notebooks; /* copies, by the key of their module */
    SsReplay *old_run;     /* may be NULL, and so may the outline */
    SsOutline *old_outline;
    SsMoment old_moment;
    const char *launch_name; /* NULL, like the text, for no launch file */
    const char *launch_text;
    gboolean is_launch_file_chosen; /* by the user, not just found */

    /* What is made: */
    SsOutline *outline;     /* also after a failure */
    gboolean is_other_file; /* than the old outline's; the launch file above is then the one beside it */
    GFile *launch_file;     /* that one, or NULL */
    SsReplay *run;          /* NULL if the load stops at the overview */
    SsFrame frame;
    SsReadings *readings; /* to place the module's notes; or NULL */
} SsLoad;

/* Blocks. `on_step` is called with `data` as each step starts. */
gboolean ss_load_perform(SsLoad *load, SsWorker *engine, SsStepFunc on_step, void *data,
                         GCancellable *cancellable, GError **error);
/* The saved review that is being opened, or NULL. */
const SsReview *ss_load_review(const SsLoad *load);
void ss_load_free(SsLoad *load);
