/* Runs a kernel that is written for one lane, as XeVM is. All invocations of a workgroup go in step, and each
 * tensor has the values of all of them, one after another. */
#pragma once

#include "engine/interpreter/machine.h"

enum { SS_LANES = 16 }; /* of a subgroup */

struct SsWorkgroup {
    guint invocations;
    guint8 *active;      /* those that took the branches around the current op */
    SsTensors arguments; /* of all invocations; the entry block keeps those of one */
    GArray *written;     /* addresses, since they were last compared */
};

/* NULL if `kernel` has no op of one lane's. */
SsWorkgroup *ss_workgroup_new(SsArena *arena, const SsIrOp *kernel);
/* After the kernel is decoded as for one invocation. */
void ss_workgroup_widen(SsMachine *machine);
/* Gives every invocation the arguments that the first has. */
void ss_workgroup_start(SsMachine *machine);

/* Lanes sum in another order than the original, and round on the way. If that has a dot, a reduction or a
 * scan, floats that `after` has stored take the original's value where they are that close. */
void ss_workgroup_forgive_rounding(SsMachine *before, SsMachine *after);

/* Stores, and notes where. */
void ss_workgroup_store(SsMachine *machine, SsInstruction *instruction, const SsTensor *value);
