/* What recorded launches mean for a kernel's accesses. Plain data, which a trace holds. */
#pragma once

#include "model/outcome.h"

typedef enum { SS_BOUNDS_UNKNOWN, SS_BOUNDS_INSIDE, SS_BOUNDS_OUTSIDE } SsBounds;
typedef enum { SS_WRAP_UNKNOWN, SS_WRAP_NEVER, SS_WRAP_CONFIRMED } SsWrap;

/* Spellings in JSON. */
extern const char *const ss_bounds_names[];

/* One launch of a launch file. */
struct SsRecordedLaunch {
    const char *name;
    SsNumbers grid;
    SsParameters arguments;
};

/* Where the interpreter saw a fault happen. */
typedef struct {
    SsNumbers program;   /* empty if there is no fault */
    guint execution;     /* which of the times that this program runs the access, from 0 */
    const char *address; /* "x_ptr + 4096", in elements; NULL if the fault is about no address */
} SsWitness;

/* How often a run-time guard lets the block access run. */
typedef struct {
    gboolean is_known; /* there is a guard, it is reached, and it needs no data that was not recorded */
    gboolean is_estimate;
    double share; /* of the tiles, from 0 to 1 */
} SsGuardShare;

/* One access under one launch. */
struct SsLaunchResult {
    const char *name;
    guint number; /* its index among the trace's launches */
    SsVerdict verdict;
    SsConditions conditions; /* with the launch's numbers */
    SsGuardShare guard;
    SsBounds bounds;
    SsWrap overflow;
    SsRemarkCode fault; /* of the remark that explains the witness, or SS_NO_CODE */
    SsWitness witness;
};

/* Each is NULL if there is none. The second is the first with a fault. */
const SsLaunchResult *ss_access_chosen_launch(const SsTrace *trace, const SsAccess *access);
const SsLaunchResult *ss_access_faulting_launch(const SsAccess *access);

/* Gives each access the verdict and the conditions that it has in the chosen launch. Only for a trace that is
 * not shared yet. */
void ss_trace_take_chosen_launch(SsTrace *trace);

/* "(3, 0, 0)". */
const char *ss_program_text(SsArena *arena, SsNumbers program);

extern const SsSchema ss_recorded_launch_schema, ss_launch_result_schema;
