/* The block instructions that a compiler emitted, found in the text of its late stages. */
#pragma once

#include <gio/gio.h>

#include "input/lines.h"
#include "model/job.h"

/* In LLVM IR, or in a dump of MLIR from after Intel's second gate. `text` is many lines. */
SsBlockCalls ss_block_calls_in(SsLine text, SsArena *arena);
/* In NAME.llir beside NAME.ttgir or another stage. Its `file` is NULL if there is none to read. */
SsBlockCalls ss_block_calls_beside(GFile *stage, SsArena *arena, GCancellable *cancellable);
