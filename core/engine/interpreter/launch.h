/* A launch: a grid, and a value for each argument of a kernel. */
#pragma once

#include "engine/interpreter/numbers.h"
#include "engine/ir/query.h"
#include "model/outcome.h"

enum { SS_BUFFER_BITS = 44, SS_UNBOUNDED = -1, SS_FULL_ALIGNMENT = 256 };

/* The tensor that a pointer was taken from, in elements. Both are empty if it was not recorded. */
typedef struct {
    SsNumbers shape, strides;
} SsTensorLayout;

typedef struct {
    const SsIrValue *parameter;
    /* The lane of a scalar; for a pointer or a view, how many elements into its buffer it points. */
    gint64 value;
    const SsType *element; /* of its buffer; NULL if it has none */
    const SsFloatFormat *format;
    gint64 elements;                                 /* or SS_UNBOUNDED */
    gint64 low, high;                                /* seeded integers are in [low, high) */
    SsNumbers data;                                  /* lanes, in place of seeded ones */
    gint64 shape[SS_MAX_RANK], strides[SS_MAX_RANK]; /* of a view */
    gboolean has_range;                              /* `low` and `high` are the file's, not just ours */
    gint64 alignment; /* of the buffer's start, in bytes, and no better unless it is SS_FULL_ALIGNMENT */
    SsTensorLayout tensor;
    gboolean is_named_alike;
    SsDiagnostic misnamed; /* has a message if the file gives it another name than the kernel does */
} SsLaunchArgument;

typedef struct {
    const char *name;
    gint64 grid[SS_GRID_AXES];
    /* A made-up launch runs this one program of its grid, and its buffers have no ends. */
    gboolean is_made_up;
    gint64 program[SS_GRID_AXES];
    guint most_programs; /* if not 0, no more of the grid run: the first, the last and some between */
    /* The memory of a recorded launch has no ends, keeps no store, and leaves undefined what has no data. */
    gboolean is_recorded;
    guint64 seed;
    SS_LIST(SsLaunchArgument) arguments;
} SsLaunch;

typedef SS_LIST(SsLaunch *) SsLaunches;

/* One program, with every argument zero or at the start of an endless buffer. */
SsLaunch *ss_launch_new(SsArena *arena, const SsIrOp *kernel);
SsLaunch *ss_launch_copy(SsArena *arena, const SsLaunch *launch);

/* Reads a launch file for `kernel`. On failure the diagnostic lives in `arena`. */
gboolean ss_launches_read(SsArena *arena, const SsIrOp *kernel, const char *text, SsLaunches *launches,
                          SsDiagnostic *diagnostic);

/* The Python name, or else the IR's without its `%`. */
const char *ss_parameter_name(const SsIrValue *parameter);
/* What tt.divisibility promises of SsLaunchArgument.value. */
gint64 ss_parameter_multiple(const SsIrValue *parameter);
SsParameters ss_launch_describe(SsArena *arena, const SsLaunch *launch);

/* The address that a pointer argument holds, and where its buffer starts. */
guint64 ss_launch_pointer(const SsLaunch *launch, const SsLaunchArgument *argument);
guint64 ss_launch_buffer_start(const SsLaunch *launch, const SsLaunchArgument *argument);
/* The argument whose buffer is nearest to `address`, or NULL if none is near. */
const SsLaunchArgument *ss_launch_buffer_at(const SsLaunch *launch, guint64 address);
gboolean ss_launch_buffer_holds(const SsLaunch *launch, const SsLaunchArgument *buffer, guint64 address,
                                guint bytes);
/* The power of two modulo which the addresses of all buffers are the real ones. */
gint64 ss_launch_known_modulus(const SsLaunch *launch);
/* In its whole grid, which may be more than 64 bits hold. */
double ss_launch_programs(const SsLaunch *launch);
/* "a_ptr + 130". */
char *ss_launch_address_text(SsArena *arena, const SsLaunch *launch, guint64 address);

/* The seeded element `key` of `type`: a float in [-1, 1], or an integer in the argument's range. */
gint64 ss_launch_seeded_lane(const SsLaunch *launch, const SsLaunchArgument *argument, const SsType *type,
                             guint64 key);
/* Fills the lanes of a tensor argument, honouring the hints on it. */
void ss_launch_fill_tensor(const SsLaunch *launch, const SsLaunchArgument *argument, gint64 *lanes);
