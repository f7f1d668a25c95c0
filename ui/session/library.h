/* The overview of an input's kernels. It fills in the background, with an engine for each core.
 *
 * Signals: "changed", a few times a second at most, and "reconsidered" when accepted misses are read anew. */
#pragma once

#include "present/overview.h"
#include "ui/session/session.h"

#define SS_TYPE_LIBRARY (ss_library_get_type())
G_DECLARE_FINAL_TYPE(SsLibrary, ss_library, SS, LIBRARY, GObject)

/* Starts afresh, unless the input, the target and the route are those of the last call. */
void ss_library_survey(SsLibrary *self, SsOutline *outline, const SsJob *options);
/* Reads the files of accepted misses again, as it does itself when one changes. */
void ss_library_reconsider(SsLibrary *self);

/* It is replaced by each of those. A digest's number is that of its kernel in the collection. */
SsOverview *ss_library_overview(SsLibrary *self);
/* How many modules the overview will have. */
guint ss_library_size(SsLibrary *self);
SsTargetId ss_library_target(SsLibrary *self);

/* The session's side. Only an input with several kernels has an overview. */
SsLibrary *ss_session_library(SsSession *self);
gboolean ss_session_has_overview(SsSession *self);
gboolean ss_session_shows_overview(SsSession *self);
void ss_session_show_overview(SsSession *self);
/* Leaves the overview once that kernel is loaded, at 1 + the index of an access; with 0, at any. */
void ss_session_enter_kernel(SsSession *self, guint kernel, guint access);
/* Call after changing a file of accepted misses, with a sentence for the user. */
void ss_session_take_acceptances(SsSession *self, const char *notice);
