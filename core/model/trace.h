/* What a run of the passes found. Plain data: everything shown or exported is drawn from it or from a
 * snapshot.
 *
 * Ops and values have ids from 1 up that hold from step to step; 0 means none. Lines and columns count from
 * 1, and 0 means unknown. Strings that may be NULL say so. */
#pragma once

#include "base/phrase.h"
#include "base/shared.h"
#include "model/formula.h"
#include "model/job.h"
#include "model/remark-codes.h"

/* A place in the kernel's Python source. */
typedef struct {
    const char *file; /* NULL if unknown */
    guint line;
    guint column;
} SsSource;

typedef SS_LIST(SsSource) SsSources;

/* An op, and where it or the op that it was made from stands in the input and in Python. */
typedef struct {
    guint op;
    const char *name; /* "arith.remsi"; NULL if op is 0 */
    guint line;
    guint column;
    SsSource source;
} SsPlace;

/* A fault in the input. */
typedef struct {
    guint line;
    guint column; /* in bytes */
    const char *message;
} SsDiagnostic;

typedef struct {
    const char *name;
    SsPhrase value;
} SsRemarkArgument;

typedef struct {
    SsRemarkCode code;
    SsRemarkKind kind; /* its code's, but an obstacle that a guard rules out is only an analysis */
    guint step;
    SS_LIST(SsRemarkArgument) arguments;
    SsPlace cause;
    SsIds path;             /* the ops from the access back to the cause, as far as they are known */
    const char *assumption; /* an --assume that tries the hint out, or NULL */
} SsRemark;

typedef SS_LIST(SsRemark) SsRemarks;

/* Whether it says why its access is missed. */
static inline gboolean ss_remark_is_cause(const SsRemark *remark)
{
    return remark->kind == SS_REMARK_MISSED || remark->kind == SS_REMARK_FAILURE;
}

typedef enum { SS_PROVED, SS_ASSUMED, SS_UNKNOWN, SS_VIOLATED } SsConditionState;

/* One hardware rule, as it stands for one access. */
typedef struct {
    SsRemarkCode code;
    SsConditionState state;
    SsPhrase found;
    SsPhrase needed;
    SsPhrase witness;       /* for a violated one, the values at which it fails ("k = 32: x = 3") */
    const char *assumption; /* for an unknown one, an --assume that would settle it, or NULL */
} SsCondition;

typedef SS_LIST(SsCondition) SsConditions;

typedef enum { SS_ELIGIBLE, SS_CONDITIONAL, SS_INELIGIBLE, SS_NOT_APPLICABLE } SsVerdict;
typedef enum { SS_ORDER_UNKNOWN, SS_ROW_MAJOR, SS_COLUMN_MAJOR } SsOrder;
typedef enum { SS_FORM_POINTERS, SS_FORM_BLOCK_POINTER, SS_FORM_DESCRIPTOR, SS_FORM_SCALAR } SsForm;
typedef enum { SS_MASK_NONE, SS_MASK_BOX, SS_MASK_OTHER } SsMaskKind;
typedef enum { SS_RAISED, SS_GUARDED, SS_SKIPPED, SS_NOT_NEEDED } SsRaise;
typedef enum { SS_LOAD, SS_STORE, SS_ATOMIC, SS_UNKNOWN_DIRECTION } SsDirection;

/* Spellings in JSON, indexed by the enums above. */
extern const char *const ss_remark_kind_names[];
extern const char *const ss_condition_state_names[];
extern const char *const ss_verdict_names[];
extern const char *const ss_order_names[];
extern const char *const ss_form_names[];
extern const char *const ss_mask_kind_names[];
extern const char *const ss_raise_names[];
extern const char *const ss_direction_names[];

/* One axis of a tile, in elements. A NULL stride or offset is unknown; a NULL bound is no bound. */
typedef struct {
    gint64 size;
    const SsFormula *stride;
    const SsFormula *offset;
    const SsFormula *lower_bound;
    const SsFormula *bound;
    const SsFormula *index; /* of an indexed axis: where each row starts; else NULL */
} SsAxis;

typedef SS_LIST(SsAxis) SsAxes;

/* `member` is the offset of one of its formulas. */
static inline const SsFormula *ss_axis_member(const SsAxis *axis, glong member)
{
    return G_STRUCT_MEMBER(const SsFormula *, axis, member);
}

/* The tensor descriptor that raising makes for an access. Its names are the IR's: an argument's stands for
 * what was passed, whatever the kernel has assigned to it since. */
typedef struct {
    const SsFormula *base; /* NULL if there is no such descriptor */
    SsAxes axes;           /* with the contiguous one last; `bound` is the shape */
    gboolean is_transposed;
    const SsFormula *guard;   /* what the contract needs and is not proved, or NULL */
    const SsFormula *runs_if; /* some lane is active; NULL if one always is */
} SsDescriptor;

typedef enum {
    SS_NO_INSTRUCTION,
    SS_PLAIN_LOAD,
    SS_PACKED_LOAD,
    SS_TRANSPOSED_LOAD,
    SS_BLOCK_STORE,
    SS_BLOCK_PREFETCH,
} SsInstructionKind;

/* One 2D block instruction: `array_length` blocks side by side, measured in memory. */
typedef struct {
    SsInstructionKind kind;
    guint element_bits; /* at least 32 in a transposed load, whatever the tile holds */
    guint height;
    guint width;
    guint array_length;
    guint count; /* of such instructions for the whole tile */
    gboolean is_beyond_opencl;
} SsBlockInstruction;

/* What the input shows of Intel's own decision. A later pass may still refuse a candidate. */
typedef enum {
    SS_COMPILER_UNSEEN,
    SS_COMPILER_UNMARKED,
    SS_COMPILER_CANDIDATE,
    SS_COMPILER_BLOCK_OP,
    SS_COMPILER_NO_BLOCK_OP, /* its last stage is at hand, and has none for this access */
} SsCompilerChoice;

/* What the target's compiler makes of an access. */
typedef struct {
    gboolean is_known; /* if not, the next three are zero */
    gboolean is_block;
    gboolean is_slow;               /* a block op, but cut small */
    SsRemarkCode reason;            /* the first test that fails */
    const char *compiler;           /* and its version; NULL if none was asked */
    SsOrder mark;                   /* the ttig.block_io that it gives the access */
    SsBlockInstruction instruction; /* without a count */
    gboolean is_fallback;           /* it runs only where the guard of a block op fails */
    gboolean is_tma;                /* the block op in question is a TMA copy */
} SsPrediction;

/* model/launch.h has these. */
typedef struct SsRecordedLaunch SsRecordedLaunch;
typedef struct SsLaunchResult SsLaunchResult;

/* The ops that a step generated for an access, as printed. */
typedef struct {
    guint step;
    const char *text;
} SsGeneratedOps;

typedef struct {
    const char *id; /* "gemm#0" */
    const char *function;
    SsPlace place;
    SsSources calls; /* the calls that it was inlined through, innermost first */
    SsDirection direction;
    const char *name;    /* the variable loaded into, else the base; NULL if neither is known */
    const char *element; /* "f16" */
    SsForm form;
    const SsFormula *address;   /* "a_ptr + (64*pid_x + i0)*lda + (k + i1)" */
    const SsFormula *predicate; /* the mask, or NULL */
    const SsFormula *base;      /* NULL if unknown */
    SsAxes axes;
    SsMaskKind mask;
    const SsFormula *active_if; /* a scalar condition without which no lane is active, or NULL */
    SsRaise raise;
    const SsFormula *guard; /* where the axes and the verdict hold; NULL if they always do */
    SsVerdict verdict;
    SsOrder order;
    SsConditions conditions;
    SsRemarks remarks;
    SsDescriptor descriptor;
    const char *block_mark; /* the input's own ttig.block_io, such as "row_major"; or NULL */
    SsCompilerChoice compiler_choice;
    gboolean compiler_disagrees;    /* it missed a chance, or chose a block access that breaks a rule */
    SsBlockInstruction instruction; /* the best that the hardware allows; none if it is ineligible */
    SsNumbers instruction_shape;    /* the lanes that it moves along each axis; empty if there is none */
    SsBlockInstruction observed;    /* what the compiler made of it, as far as that shows; else none */
    SsPrediction predicted;         /* of the access as it is written */
    SsPrediction raised; /* of its descriptor; not known if it gets none, or if nothing reports it */
    SsVerdict prefetch_verdict;
    SsBlockInstruction prefetch;
    guint loop_depth;
    gboolean feeds_dot;
    gint64 bytes;
    SS_LIST(SsGeneratedOps) code;
    SS_LIST(SsLaunchResult) launches; /* for each of the trace's, or for the chosen one alone */
    /* With the job's `wants_code`: a 32-bit offset that wraps in a large tensor, or NULL; and its unit. */
    const SsFormula *narrow_offset;
    guint narrow_offset_bytes;
} SsAccess;

typedef enum { SS_EVENT_FACT, SS_EVENT_DECISION, SS_EVENT_REWRITE, SS_EVENT_REFUSAL } SsEventKind;

/* A sub-step: one fact changing, one decision, one rewrite or one refusal. Its detail is made by replay. */
typedef struct {
    SsEventKind kind;
    guint op;
    guint value;
} SsEvent;

typedef struct {
    const char *name;     /* "analyze"; unique in a trace */
    const char *pipeline; /* of one of MLIR's passes, as mlir-opt takes it; NULL for one of ours */
    guint ops_added;
    guint ops_removed;
    guint ops_changed;
    SS_LIST(SsEvent) events;
    gboolean disabled;
} SsStep;

typedef struct {
    SsArena *arena;
    SS_LIST(SsDiagnostic) errors; /* if there are any, there are no steps */
    SsStage stage;                /* what the job's stage and route came to for this input */
    SsRoute route;
    gboolean is_xegpu_input; /* there was no Triton to raise */
    gboolean is_for_tma;     /* the target's block ops are TMA copies, not 2D block instructions */
    SS_LIST(SsStep) steps;
    const char *next_pipeline; /* of the step after the last, if the run was stopped; or NULL */
    SS_LIST(SsAccess) accesses;
    SsRemarks remarks; /* about no one access: unknown ops, a failed step */
    SS_LIST(SsRecordedLaunch) launches;
    guint chosen_launch;       /* from 1; 0 if all were settled */
    SsDiagnostic launch_error; /* why the job's launch file does not fit, if it has a message */
} SsTrace;

/* Reference counted. A finished trace does not change, so threads may share it. */
SsTrace *ss_trace_new(void);
SS_DEFINE_SHARED(SsTrace, ss_trace)

/* The remark of a step that failed or crashed, or NULL. */
const SsRemark *ss_trace_failure(const SsTrace *trace);

/* Reads "raise" or "raise:3"; a step may also be given by its number. Fails with SS_ERROR_USAGE. */
gboolean ss_trace_parse_moment(const SsTrace *trace, const char *text, SsMoment *moment, GError **error);

/* The remark of a fault that the access is certain to have, or NULL. */
const SsRemark *ss_access_fault(const SsAccess *access);

/* Whether it has a fault, or is a tile of two or more axes that is skipped or not eligible. */
gboolean ss_access_is_missed(const SsAccess *access);

/* Orders the accesses that matter most first: those that feed a dot, sit deeper in loops, move more bytes. */
int ss_access_compare_weight(const SsAccess *a, const SsAccess *b);
