#pragma once

#include "ui/session/library.h"
#include "ui/session/load.h"
#include "ui/session/session.h"

struct _SsSession {
    GObject parent_instance;
    SsScene scene;
    SsWorker *engine;
    GFileMonitor *monitor;
    SsReplay *options;        /* holds the latest, which the scene may not show yet */
    GCancellable *loading;    /* NULL unless a run is being made */
    SsLoadReason load_reason; /* of that run, like the spot */
    SsSpot load_spot;
    GCancellable *reading_launch;
    GFile *launch_file; /* the last that was read, or NULL */
    gboolean is_launch_file_chosen;

    SsMoment destination;
    gboolean follows_compiler; /* as the frame will, once it has come */
    guint wanted_stage;
    GCancellable *fetching; /* NULL unless a frame is being made */

    SsSubject picked;    /* as the user chose it; the scene has what that has become */
    SsSubject visited;   /* of the current event; it takes the place of what is picked while it lasts */
    GHashTable *origins; /* op -> the op that it was made from, for all ops seen in this run */

    GHashTable *notebooks; /* by the key of a spot, like the tallies */
    SsNotebook *notebook;
    GHashTable *tallies;
    GCancellable *tallying;

    SsLibrary *library;
    gboolean is_on_overview;
    guint access_to_enter_at; /* of the kernel that is being loaded, or 0 */
};

void ss_session_announce(SsSession *self, SsNews news);
void ss_session_notify(SsSession *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ss_session_set_status(SsSession *self, const char *activity, const char *problem);

/* Makes a run with the latest options. */
void ss_session_load(SsSession *self, SsLoadReason reason, SsSpot spot);
void ss_session_keep_options(SsSession *self, const SsJob *job);
void ss_session_head_for(SsSession *self, SsMoment moment, gboolean follows_compiler);

/* Surveys the input's kernels if the overview is on show, and is not of this input and these options. */
void ss_session_update_library(SsSession *self);

/* Call the first before the scene takes a new run, and the second when the library has changed. */
void ss_session_find_acceptances(SsSession *self, const SsReplay *run);
void ss_session_reconsider_acceptances(SsSession *self);

/* Finds the tallies of the outline's stages. With `afresh`, the earlier ones are dropped first. */
void ss_session_start_tallying(SsSession *self, gboolean afresh);
void ss_tally_free(void *data);

/* An empty one if the module has none yet. */
SsNotebook *ss_session_notebook(SsSession *self, const char *key);
/* Makes the scene's notes those of the module that was loaded. */
void ss_session_turn_to_notes(SsSession *self, const SsLoad *load);
/* Call after changing a notebook, with the text that its new anchors hold in. */
void ss_session_take_changed_notes(SsSession *self, SsNotebook *notebook, const SsJob *written_in);
/* Writes or deletes the notebook's recovery copy. */
void ss_session_keep_recovery(SsSession *self, SsNotebook *notebook);
void ss_session_apply_review(SsSession *self, const SsReview *review);

void ss_session_set_launch(SsSession *self, const char *name, const char *text);

/* Call before the scene takes a new run, and after it takes a new frame. */
void ss_session_carry_selection(SsSession *self, const SsReplay *run, const SsSnapshot *snapshot,
                                gboolean is_same_kernel);
void ss_session_follow_selection(SsSession *self);
