/* Moving among the moments of a trace. Inside a step, the moment with event n is just after its nth event. */
#pragma once

#include "model/note.h"

typedef enum { SS_GO_FIRST, SS_GO_BACK, SS_GO_FORWARD, SS_GO_LAST, SS_GO_INTO, SS_GO_OUT } SsMove;

int ss_moment_compare(SsMoment a, SsMoment b);

/* What the changes at `moment` are measured from. Not for the end of the first step. */
SsMoment ss_moment_before(SsMoment moment);

/* Whether a step neither found nor changed anything. */
gboolean ss_step_is_idle(const SsStep *step);

/* Where the kernel is still as it was written, and everything about it is known. */
SsMoment ss_timeline_opening(const SsTrace *trace);

/* Gives `from` if the move leads nowhere. */
SsMoment ss_timeline_move(const SsTrace *trace, SsMoment from, SsMove move, gboolean skips_idle_steps);

/* The event that has just happened, or NULL at the end of a step. */
const SsEvent *ss_timeline_event(const SsTrace *trace, SsMoment moment);

/* The moment in `old_trace` carried over to `trace`, by the name of its step. */
SsMoment ss_timeline_carry_over(const SsTrace *old_trace, SsMoment moment, const SsTrace *trace);

/* The next missed access after `access`, going round; both are 1 + an index, and 0 is none. `moment` becomes
 * the one at which it was given up. */
guint ss_timeline_next_missed(const SsTrace *trace, guint access, int direction, SsMoment *moment);

gboolean ss_event_concerns(const SsTrace *trace, const SsEvent *event, const SsSubject *subject);

/* Finds the nearest event in `direction` that concerns one of the subjects, going round. */
gboolean ss_timeline_find(const SsTrace *trace, const SsSubject *subjects, guint count, int direction,
                          SsMoment *moment);
