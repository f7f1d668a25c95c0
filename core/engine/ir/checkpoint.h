/* Lets something other than edit.h change a module, such as one of MLIR's passes, and takes a change back. */
#pragma once

#include "engine/ir/query.h"

typedef struct SsCheckpoint SsCheckpoint;

SsCheckpoint *ss_checkpoint_new(SsModule *module);
void ss_checkpoint_free(SsCheckpoint *checkpoint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SsCheckpoint, ss_checkpoint_free)

/* Makes the records true of the module as it is now. An op that is still there keeps its record, and a new
 * one has as its origin the op whose location it was given. */
void ss_checkpoint_catch_up(SsCheckpoint *checkpoint);
/* Puts the module back as it was. The checkpoint is then spent. */
void ss_checkpoint_restore(SsCheckpoint *checkpoint);

/* The op that a location, which may be fused from several, stands for or belongs to; or NULL. */
SsIrOp *ss_module_op_at(const SsModule *module, MlirLocation location);
