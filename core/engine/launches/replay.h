/* Runs single programs of a recorded launch in the interpreter, as far as one op needs them. No buffer is
 * allocated, and whatever comes from contents that were not recorded is tainted as unknown. */
#pragma once

#include "engine/dataflow/analysis.h"
#include "engine/interpreter/machine.h"

/* A lane with any of these says nothing about the real run. */
enum { SS_TAINTS_OF_DOUBT = SS_TAINT_UNKNOWN | SS_TAINT_UNDEFINED | SS_TAINT_DIVISION };

typedef struct SsReplayer SsReplayer;

/* It decodes the kernel only once it is needed. */
SsReplayer *ss_replayer_new(const SsAnalysis *analysis, const SsIrOp *kernel);
void ss_replayer_free(SsReplayer *replayer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsReplayer, ss_replayer_free)

const SsIrOp *ss_replayer_kernel(const SsReplayer *replayer);

/* The runs that follow are of `launch`, and share one limit on their work. */
void ss_replayer_start(SsReplayer *replayer, const SsLaunch *launch);

/* Is called after each execution of `op`, counted from 0 in each program. FALSE ends the run. */
typedef gboolean (*SsWatch)(const SsMachine *machine, const SsInstruction *instruction, guint execution,
                            void *data);

/* Both are TRUE if every execution was watched. The second gives up on a grid that is not small. */
gboolean ss_replay_program(SsReplayer *replayer, const SsIrOp *op, const gint64 program[SS_GRID_AXES],
                           SsWatch watch, void *data);
gboolean ss_replay_grid(SsReplayer *replayer, const SsIrOp *op, SsWatch watch, void *data);
