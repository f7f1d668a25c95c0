/* The user's own Python, running python/recompile.py. It compiles their kernels, and writes edits for us to
 * judge. To start it runs code that a capture names, so only an explicit command may.
 *
 * Positions in the IR that it gives are those before any edit. Each call blocks, and fails with
 * SS_ERROR_UNREACHED or G_IO_ERROR_CANCELLED. What it returns lives in the arena. */
#pragma once

#include <gio/gio.h>

#include "edits/changes.h"
#include "edits/recording.h"

typedef struct SsRecompiler SsRecompiler;

/* The recordings have one interpreter and a source each, and outlive it. */
SsRecompiler *ss_recompiler_new(SsArena *arena, SsRecordings recordings, GCancellable *cancellable,
                                GError **error);
void ss_recompiler_free(SsRecompiler *recompiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsRecompiler, ss_recompiler_free)

/* One specialisation of a kernel, as TTIR. */
typedef struct {
    const SsRecording *recording;
    gboolean is_varied;   /* it has other block sizes than the recording, whose launches do not fit it */
    const char *error;    /* why it did not compile; or NULL */
    const char *current;  /* with the edits accepted so far */
    const char *original; /* these two only in a trial */
    const char *trial;
} SsVersion;

typedef SS_LIST(SsVersion) SsVersions;

/* An access in the source, and what the engine has against it. */
typedef struct {
    SsSource source;
    SsRemarkCode reason;
    const char *scalar; /* that is to blame, or NULL */
    guint cause_line;
} SsComplaint;

typedef SS_LIST(SsComplaint) SsComplaints;

/* An edit, a refusal, or neither if there is no such variant. */
typedef struct {
    gboolean has_edit;
    guint edit;
    const char *refusal; /* a code of reasons.c */
    guint last_line;     /* of the access in the source */
} SsProposal;

/* A kernel is all the recordings of one function, and is named by the index of the first. */
gboolean ss_recompiler_compile(SsRecompiler *recompiler, guint kernel, SsVersions *versions, GError **error);
/* One proposal for each complaint. `variant` counts the alternatives from 0, the smallest first. */
const SsProposal *ss_recompiler_propose(SsRecompiler *recompiler, guint kernel, const char *kind,
                                        guint variant, SsComplaints complaints, GError **error);
/* Gives every version, of any kernel, that the edits change together; or else a refusal. */
gboolean ss_recompiler_try(SsRecompiler *recompiler, SsIds edits, SsVersions *versions, const char **refusal,
                           GError **error);
/* Of a list that was tried. Edits that were proposed before are void from then on. */
gboolean ss_recompiler_accept(SsRecompiler *recompiler, SsIds edits, GError **error);
gboolean ss_recompiler_list_changes(SsRecompiler *recompiler, SsFileChanges *changes, GError **error);
