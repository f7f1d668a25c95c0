/* What a window shows: one input, the moment that it is at, and the one selection that all panes share. The
 * engine is asked on threads, so no call here blocks.
 *
 * Signals: "changed" (SsNews), "notice" (a sentence for the user) and "cancelled". */
#pragma once

#include "graph/palette.h"
#include "model/timeline.h"
#include "present/overview.h"
#include "present/summary.h"
#include "ui/session/outline.h"
#include "ui/session/recovery.h"
#include "ui/session/replay.h"

#define SS_TYPE_SESSION (ss_session_get_type())
G_DECLARE_FINAL_TYPE(SsSession, ss_session, SS, SESSION, GObject)

/* Which parts of the scene have changed. */
typedef enum {
    SS_NEWS_STATUS = 1 << 0, /* activity or problem */
    SS_NEWS_RUN = 1 << 1,
    SS_NEWS_FRAME = 1 << 2,
    SS_NEWS_SELECTION = 1 << 3,
    SS_NEWS_BREAKPOINTS = 1 << 4,
    SS_NEWS_THEME = 1 << 5,
    SS_NEWS_LAUNCH = 1 << 6,
    SS_NEWS_NOTES = 1 << 7,
    SS_NEWS_OUTLINE = 1 << 8,
    SS_NEWS_TALLY = 1 << 9,
    SS_NEWS_TEXT = 1 << 10,   /* the run is of another text, so ids do not hold */
    SS_NEWS_KERNEL = 1 << 11, /* and that is not even a version of the same kernel */
    SS_NEWS_NAME = 1 << 12,
    SS_NEWS_ACCEPTANCES = 1 << 13,
} SsNews;

/* The scene is all the state that the panes draw from. Only the session changes it. */
typedef struct {
    GFile *file;        /* the file or folder that was opened; NULL for pasted text */
    char *name;         /* NULL until something is opened */
    char *activity;     /* what is being waited for, or NULL */
    char *problem;      /* why the last attempt failed, or NULL; what was shown before is kept */
    SsOutline *outline; /* NULL until the input has been read */
    gboolean is_void;   /* the chosen module has a problem; any run is of another, and must not be shown */
    SsReplay *run;      /* NULL until there is something to show, and so are the rest */
    SsFrame frame;
    /* The op and value are in frame.now, or 0. The access stays while its operands are explored. */
    SsSubject selection;
    gboolean selection_is_gone; /* what was picked does not exist at this moment */
    GArray *breakpoints;        /* of SsSubject */
    char *launch_name;          /* NULL, like the text, where arguments are made up */
    char *launch_text;
    SsNotes notes;
    SsOverview *misses; /* of this run alone */
    GHashTable *cases;  /* an access that is missed or amber -> its first SsCase there */
} SsScene;

const SsScene *ss_session_scene(SsSession *self);

/* Whether there is a run, and it is of the chosen module. */
gboolean ss_scene_has_run(const SsScene *scene);
/* Each of these is NULL if there is none. */
const SsAccess *ss_scene_access(const SsScene *scene);
const SsOp *ss_scene_op(const SsScene *scene);
const SsValue *ss_scene_value(const SsScene *scene);
/* The selection as something to follow: with an access only if the op performs it. */
SsSubject ss_scene_subject(const SsScene *scene);

/* Both are NULL unless the access, which may be NULL, is missed or amber. */
SsCase *ss_scene_miss(const SsScene *scene, const SsAccess *access);
const SsAcceptance *ss_scene_acceptance(const SsScene *scene, const SsAccess *access);
/* As they are listed: the worst first, and the accepted last. */
SsAccessOrder ss_scene_order_accesses(const SsScene *scene, const SsTrace *trace, SsArena *arena);
/* 1 + the index of the next miss in that order that is not accepted, going round; or 0. */
guint ss_scene_next_miss(const SsScene *scene, int direction);

void ss_session_open_file(SsSession *self, GFile *file);
void ss_session_open_text(SsSession *self, const char *name, const char *text);
void ss_session_reload(SsSession *self);
void ss_session_cancel(SsSession *self);
/* Whether `file` is the input, a part of it, the launch file or the syntax table. */
gboolean ss_session_reads(SsSession *self, GFile *file);

/* Each runs the passes again and keeps the place. An option that is refused is dropped, with a notice. */
void ss_session_set_assumed(SsSession *self, const char *assumption, gboolean assumed);
void ss_session_set_step_disabled(SsSession *self, const char *step, gboolean disabled);
void ss_session_set_route(SsSession *self, SsRoute route);
/* The steps after the layouts: the standard ones to XeVM, or `passes` if that is not NULL. */
void ss_session_set_later_steps(SsSession *self, gboolean goes_to_xevm, const char *passes);
void ss_session_set_target(SsSession *self, SsTargetId target);
/* For predictions; 0 for the input's own number. */
void ss_session_set_warps(SsSession *self, guint warps);

/* Go to another module of the input: one of the outline's kernels, or one of its stages. */
void ss_session_visit_kernel(SsSession *self, SsSpot spot);
void ss_session_visit_stage(SsSession *self, guint stage);
/* Later than the outline's chosen stage while that is being loaded. */
guint ss_session_wanted_stage(SsSession *self);

/* A tally is the count of another module's missed accesses, for a list of modules. It is made in the
 * background. */
typedef struct {
    SsInk ink;
    char *summary; /* "2 of 3 missed" */
    char *changes; /* of a stage: a line for each access that differs from the stage before; or NULL */
} SsTally;

/* `key` is that of a choice. NULL until it is known. */
const SsTally *ss_session_tally(SsSession *self, const char *key);

/* With NULL, arguments are made up. */
void ss_session_use_launch_file(SsSession *self, GFile *file);
/* One of the trace's launches, from 1, whose numbers the verdicts then have; or 0 for all of them. */
void ss_session_choose_launch(SsSession *self, guint launch);

/* Where the session is going: later than frame.moment while snapshots are on their way. */
SsMoment ss_session_destination(SsSession *self);
/* Inside a step, the subject of the event gets selected. */
void ss_session_go_to(SsSession *self, SsMoment moment);

/* Whether the steps are the compiler's passes, rather than ours for one of its dumps. */
gboolean ss_session_follows_compiler(SsSession *self);
gboolean ss_session_can_move(SsSession *self, SsMove move, gboolean skips_idle);
void ss_session_move(SsSession *self, SsMove move, gboolean skips_idle);

/* For a second moment to compare with. Cancelling drops the answer and spares the engine. */
void ss_session_snapshot_async(SsSession *self, SsMoment moment, GCancellable *cancellable,
                               GAsyncReadyCallback callback, void *data);
SsSnapshot *ss_session_snapshot_finish(GAsyncResult *result, GError **error);

/* With no value, the op's first result is taken. */
void ss_session_select(SsSession *self, guint op, guint value);
void ss_session_select_access(SsSession *self, guint access);
/* The next one in the list of accesses, or with -1 the one before. */
void ss_session_select_neighbour(SsSession *self, int direction);
/* Selects an op of the input, going back to a moment at which it exists if need be. */
void ss_session_show_cause(SsSession *self, guint op);

void ss_session_toggle_breakpoint(SsSession *self);

gboolean ss_scene_selects_note(const SsScene *scene, const SsNote *note);
/* The first note on the selection, or NULL. */
const SsNote *ss_scene_note(const SsScene *scene);
/* "load a" or "%rows". An op must be selected. */
const char *ss_scene_subject_title(SsArena *arena, const SsScene *scene);

/* A note that is being written. It keeps to its op, whatever is read or selected meanwhile. */
typedef struct SsNoteDraft SsNoteDraft;
/* Of one of the scene's notes; with NULL, of a new one on the selection. */
SsNoteDraft *ss_session_draft_note(SsSession *self, const SsNote *note);
void ss_note_draft_free(SsNoteDraft *draft);
/* Puts what has been typed so far into the recovery copy; an empty text takes it out. */
void ss_session_keep_draft(SsSession *self, const SsNoteDraft *draft, const char *text);
/* An empty text deletes the note. */
void ss_session_write_note(SsSession *self, const SsNoteDraft *draft, const char *text);

gboolean ss_session_has_unsaved_notes(SsSession *self);
/* For closing: deletes their recovery copies. */
void ss_session_discard_notes(SsSession *self);
/* Takes over the copy and shows its notes, unless the input lacks their module. */
gboolean ss_session_restore(SsSession *self, SsRecovery *recovery);

/* Saves the module on show, with its options, notes and place. Notes that the file already has are kept. */
void ss_session_save_review_async(SsSession *self, GFile *file, GAsyncReadyCallback callback, void *data);
gboolean ss_session_save_review_finish(SsSession *self, GAsyncResult *result, guint *notes_gained,
                                       GError **error);
