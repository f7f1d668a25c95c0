/* What running a kernel found: the outcome of a check, and the lanes of one access. Plain data.
 * Messages are translated; codes are not. */
#pragma once

#include "model/codec.h"
#include "model/trace.h"

enum { SS_GRID_AXES = 3 };

typedef enum {
    SS_PARAMETER_INTEGER,
    SS_PARAMETER_FLOAT,
    SS_PARAMETER_POINTER, /* its value is how many elements it points into an aligned buffer */
    SS_PARAMETER_OTHER,   /* a tensor or a descriptor; its value only describes it */
} SsParameterKind;

/* An argument of the kernel, as it was in one launch. */
typedef struct {
    const char *name;
    SsParameterKind kind;
    const char *value;
} SsParameter;

typedef SS_LIST(SsParameter) SsParameters;

/* Something that an op did or could not do. */
typedef struct {
    const char *code; /* NULL if there is no finding */
    const char *message;
    SsPlace place;       /* place.op is 0 if no one op is to blame */
    gboolean is_after;   /* the op is in the second kernel */
    SsNumbers program;   /* empty if it did not come from a run */
    const char *address; /* "a_ptr + 130", in elements; or NULL */
} SsFinding;

typedef enum {
    SS_LAUNCH_SAME,
    SS_LAUNCH_DIFFERENT,
    SS_LAUNCH_OUTSIDE,    /* the original faults or overflows, so nothing is promised */
    SS_LAUNCH_UNFINISHED, /* past a limit */
} SsLaunchStatus;

typedef struct {
    const char *name;
    SsLaunchStatus status;
    SsNumbers grid;
    SsParameters arguments;
    SsFinding finding; /* unless it is the same */
    guint block_ops;   /* how many 2D block loads and stores the second kernel ran */
    guint fallbacks;   /* how many gathers it ran because the guard of such an op was false */
} SsLaunchOutcome;

/* From best to worst. */
typedef enum { SS_CHECK_SAME, SS_CHECK_NOT_CHECKED, SS_CHECK_DIFFERENT } SsCheckStatus;

typedef struct {
    const char *name;
    SsCheckStatus status;
    SsFinding finding; /* why it differs or was not checked */
    guint launches_same;
    guint launches_set_aside; /* neither the same nor different */
    /* Every launch of a launch file. Of made-up ones, the one that differs and the first that was set aside
     * for each reason. */
    SS_LIST(SsLaunchOutcome) launches;
    SS_LIST(SsFinding) notes; /* what no launch exercised */
} SsKernelOutcome;

typedef enum { SS_IN_BEFORE, SS_IN_AFTER, SS_IN_LAUNCH_FILE } SsCheckInput;

typedef struct {
    SsArena *arena;
    SsDiagnostic error; /* bad input, if it has a message; then there are no kernels */
    SsCheckInput error_input;
    SsCheckStatus status; /* the worst of its kernels' */
    SS_LIST(SsKernelOutcome) kernels;
} SsOutcome;

typedef struct {
    const char *after_text; /* the second kernel; NULL for what the job's passes make of the first */
    guint after_lines_before;
    SsMoment moment;         /* how far the passes go */
    const char *launch_text; /* a launch file; NULL for made-up launches */
    guint most_programs;     /* of each of its launches, spread over the grid; 0 for all */
    guint seed;
    gboolean is_untranslated;
} SsCheckRequest;

typedef struct {
    const char *name;
    const char *value;
} SsArgument;

typedef struct {
    guint access;                  /* as SsOp.access: 1 + its index in the trace */
    const char *launch_text;       /* a launch file; NULL for made-up arguments */
    guint launch;                  /* which of the file's launches */
    SS_LIST(SsArgument) arguments; /* new values for some integer, float or pointer arguments, by name */
    SsNumbers program;             /* axes left out are 0 */
    guint execution;               /* which of the times that this program runs the access, from 0 */
} SsProbeRequest;

/* How one axis of a tile moves through memory. */
typedef struct {
    gint64 size;
    gboolean is_regular; /* all neighbouring active lanes are `stride` elements apart */
    gint64 stride;
} SsProbeAxis;

/* One execution of one access. */
typedef struct {
    SsArena *arena;
    SsDiagnostic error; /* in the launch file, if it has a message; then there is nothing else */
    SsStrings launches; /* the names of the file's launches */
    SsParameters arguments;
    SsNumbers grid; /* the launch file's, or as far as programs with made-up arguments have work to do */
    guint executions;
    SsFinding finding; /* why the program stopped early, or why there are no lanes */
    /* The rest is empty unless the execution asked for took place. Lanes are in row-major order. */
    const char *buffer; /* the argument that the first active lane points into, or NULL */
    guint element_bytes;
    SS_LIST(SsProbeAxis) axes;
    SsNumbers offsets; /* in elements from that argument */
    SsIds active;      /* 1 or 0 */
    gboolean has_ends; /* a launch file gives that argument's buffer these offsets, the second excluded */
    gint64 buffer_start, buffer_end;
} SsProbe;

/* Both are reference counted and do not change, so threads may share them. */
SsOutcome *ss_outcome_new(void);
SS_DEFINE_SHARED(SsOutcome, ss_outcome)

SsProbe *ss_probe_new(void);
SS_DEFINE_SHARED(SsProbe, ss_probe)

/* Whether that lane is active, and outside the ends of the buffer. */
gboolean ss_probe_is_outside(const SsProbe *probe, guint lane);
guint ss_probe_count_outside(const SsProbe *probe);

/* Translated. */
const char *ss_check_status_label(SsCheckStatus status);
const char *ss_launch_status_label(SsLaunchStatus status);
/* "M=70, N=50, a_ptr+3". Pointers that are aligned are left out. */
char *ss_parameters_format(SsParameters parameters);

extern const SsSchema ss_check_request_schema, ss_outcome_schema, ss_probe_request_schema, ss_probe_schema;
