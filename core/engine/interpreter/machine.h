/* The interpreter. A kernel is decoded once into instructions, each value with lanes of its own, and then
 * runs one program at a time. */
#pragma once

#include "engine/interpreter/incidents.h"
#include "engine/interpreter/memory.h"

/* What is wrong with a lane. Taints spread to whatever is computed from it. */
typedef enum {
    SS_TAINT_UNDEFINED = 1 << 0, /* it holds zero, as on most hardware, but nothing promises that */
    SS_TAINT_OVERFLOW = 1 << 1,
    SS_TAINT_DIVISION = 1 << 2,
    SS_TAINT_UNKNOWN = 1 << 3, /* from an op that a lenient machine skipped */
} SsTaint;

typedef struct {
    const SsType *type;
    const SsFloatFormat *format;
    guint count; /* 0 if we cannot hold the type */
    gint64 *lanes;
    guint8 *taints;
    gboolean is_shared; /* see SS_MACHINE_PARTIAL */
    /* A block's arguments are all set at once, perhaps from each other, so they are built here first. */
    gint64 *next_lanes;
    guint8 *next_taints;
} SsTensor;

typedef SS_LIST(SsTensor *) SsTensors;

/* The lanes of a block pointer or a descriptor. Its first taint stands for all of it. */
typedef struct {
    gint64 base;
    gint64 padding;
    gint64 compensation; /* the bytes by which the base of an XeGPU surface was moved back */
    gint64 shape[SS_MAX_RANK];
    gint64 strides[SS_MAX_RANK];
    gint64 offsets[SS_MAX_RANK];
} SsView;

/* What an access touched when it last ran. */
typedef struct {
    SsDirection direction;
    const SsType *tile;
    guint count;
    guint bytes; /* of a lane */
    guint64 *addresses;
    guint8 *active;
    guint8 taints; /* of the mask, and of the addresses of active lanes */
} SsFootprint;

/* What an instruction has done. */
typedef enum {
    SS_SEEN_TRUE = 1 << 0,  /* a true scalar, or an access with an active lane */
    SS_SEEN_FALSE = 1 << 1, /* a false scalar, or an access with none */
    SS_SEEN_RAGGED = 1 << 2,
    SS_SEEN_FULL = 1 << 3,
} SsSeen;

typedef struct SsOpRule SsOpRule;
typedef struct SsBlock SsBlock;

typedef struct {
    const SsIrOp *op;
    const SsOpRule *rule;
    SsTensors in;
    SsTensors out;
    SS_LIST(SsBlock *) blocks; /* its successors, the entries of its regions (NULL if empty), or its callee */
    gint64 mode;               /* an attribute, as its rule decoded it */
    void *plan;                /* anything more that its rule prepared */
    SsFootprint *footprint;    /* NULL unless it is an access */
    SsIncidentKind breach;     /* committed whenever it runs */
    gint64 cost;
    guint8 seen;    /* SsSeen, in this launch */
    guint8 covered; /* in the launches that counted */
} SsInstruction;

typedef SS_LIST(SsInstruction *) SsInstructions;

struct SsBlock {
    MlirBlock handle;
    SsTensors arguments;
    SsInstructions instructions;
};

typedef struct SsMachine SsMachine;
typedef struct SsWorkgroup SsWorkgroup;

/* Either function may be NULL. */
typedef struct {
    void (*entered)(SsMachine *machine, const SsBlock *block, void *data);
    void (*ran)(SsMachine *machine, const SsInstruction *instruction, void *data);
    void *data;
} SsObserver;

typedef enum {
    SS_MACHINE_ORIGINAL,  /* stops where it leaves what is promised */
    SS_MACHINE_REWRITTEN, /* overflow just wraps */
    SS_MACHINE_LENIENT,   /* as rewritten, and skips the ops that it cannot run */
    /* As lenient, for running only a few of the ops. The results of each type share unknown lanes, and must
     * be given their own before their op runs. */
    SS_MACHINE_PARTIAL,
} SsMachineRole;

struct SsMachine {
    SsArena *arena;
    const SsIrOp *kernel;
    SsMachineRole role;
    SsBlock *entry;
    SsInstructions instructions; /* all of them */
    SsTensor **tensors;          /* by value id */
    SsIncident refusal;          /* why the kernel cannot run at all */
    SsObserver observer;
    SsWorkgroup *workgroup; /* NULL unless the kernel is written for one lane */

    const SsLaunch *launch;
    SsMemory *memory;
    gint64 program[SS_GRID_AXES];
    gint64 work_left; /* roughly, in lanes computed */
    SsBlock *jump;
    SsTensors returned;
    SsIncident stop;
    SsIncident breaches[SS_FIRST_FAULT]; /* the first of each kind */
    guint64 active_lanes;                /* in this launch */
};

/* `kernel` is a function with a body. Its module must not change while the machine lives. */
SsMachine *ss_machine_new(const SsIrOp *kernel, SsMachineRole role);
void ss_machine_free(SsMachine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsMachine, ss_machine_free)

void ss_tensor_unshare(SsMachine *machine, SsTensor *tensor);

/* Starts `launch`, which must outlive the run, on fresh memory. */
void ss_machine_start(SsMachine *machine, const SsLaunch *launch, gint64 work_limit);
/* FALSE if it stopped early; then `stop` says why. */
gboolean ss_machine_run(SsMachine *machine, const gint64 program[SS_GRID_AXES]);

/* Counts what this launch exercised as covered. TRUE if any of it is new. */
gboolean ss_machine_keep_coverage(SsMachine *machine);

/* Records a breach, or stops the run for any other kind of incident. */
void ss_machine_report(SsMachine *machine, const SsIrOp *op, SsIncidentKind kind, gint64 found);

/* The functions of `module` that a launch can start: the public ones with a body, or failing that any. */
SsIrOps ss_module_kernels(SsArena *arena, const SsModule *module);
