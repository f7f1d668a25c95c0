/* What the engine is asked to work on. The engine is deterministic: a job decides every id and every step. */
#pragma once

#include "model/observation.h"

typedef enum {
    SS_STAGE_DEFAULT,
    SS_STAGE_INPUT,
    SS_STAGE_BLOCK_POINTERS,
    SS_STAGE_DESCRIPTORS,
    SS_STAGE_BLOCK_IO,
    SS_STAGE_XEGPU,
    SS_STAGE_XEVM,
} SsStage;

typedef enum { SS_ROUTE_DEFAULT, SS_ROUTE_BLOCK_POINTERS, SS_ROUTE_DESCRIPTORS } SsRoute;
typedef enum {
#define SS_TARGET(id, ...) SS_TARGET_##id,
#include "model/target-table.h"
#undef SS_TARGET
} SsTargetId;
typedef enum { SS_TRITON_AS_INPUT, SS_TRITON_3_6, SS_TRITON_3_8, SS_TRITON_3_9 } SsTritonVersion;

/* Spellings on the command line and in JSON, indexed by the enums above and ended by NULL. */
extern const char *const ss_stage_names[];
extern const char *const ss_route_names[];
extern const char *const ss_target_names[];
extern const char *const ss_triton_names[];

/* A launch file that nobody has asked for must show that it is meant for the kernel. */
typedef enum {
    SS_LAUNCH_FILE_GIVEN,
    SS_LAUNCH_FILE_FOUND,
    SS_LAUNCH_FILE_AMBIGUOUS, /* found beside a file of several kernels */
} SsLaunchFileOrigin;

typedef struct {
    const char *path;   /* for messages */
    const char *text;   /* UTF-8 */
    guint lines_before; /* lines of the file that come before `text` */
    SsStage stage;
    SsRoute route;
    SsTargetId target;
    gboolean is_target_chosen; /* not just the default; it then overrides a saved review's */
    SsTritonVersion triton;
    SsTritonVersion input_triton; /* the default for that, if the input's cache entry calls for one */
    SsStrings assumptions;
    SsStrings disabled_steps;
    const char *syntax; /* the user's own rows of the syntax table, or NULL */
    const char *syntax_path;
    const char *passes; /* the only steps to run, with commas between them; or NULL for all */
    SsBlockCalls block_calls;
    guint num_warps;         /* for predictions; 0 for the input's own */
    guint input_num_warps;   /* what its cache entry says, or 0 */
    const char *access;      /* the id of the one access to take to XeVM, as a kernel of its own; or NULL */
    gboolean wants_verdicts; /* even at the stage `input`, which then inlines and analyses */
    gboolean wants_code;     /* fill in SsAccess.code, which costs a print for each rewriting step */
    gboolean is_trial;       /* of what raising gains: it rewrites, and predicts and explains little */
    gboolean skims;          /* at the stage `input`: only verdicts and marks, as for a log's earlier dumps */
    gboolean is_for_snapshot; /* set by the engine, which then needs no SsAccess.code */
    const char *launch_text;  /* a launch file, or NULL */
    const char *launch_path;  /* for messages */
    guint launch;             /* the one launch to settle, from 1; or 0 for all */
    SsLaunchFileOrigin launch_origin;
} SsJob;

typedef enum {
    SS_PRINT_PLAIN = 0,
    SS_PRINT_LOCATIONS = 1 << 0,
    SS_PRINT_GENERIC = 1 << 1, /* for mlir-opt --allow-unregistered-dialect */
} SsPrintFlags;

#define SS_STEP_END G_MAXUINT

/* A moment in a run: in step `step`, after `event` of its events, or after all of it with SS_STEP_END. */
typedef struct {
    guint step;
    guint event;
} SsMoment;

#define SS_LAST_MOMENT ((SsMoment){G_MAXUINT, SS_STEP_END})
