/* The 2D block instructions that Intel's compiler emitted, counted in the text of its LLVM IR. */
#pragma once

#include <gio/gio.h>

#include "model/job.h"

/* In NAME.llir beside NAME.ttgir or another stage. Its `file` is NULL if there is none to read. */
SsBlockCalls ss_block_calls_beside(GFile *stage, SsArena *arena, GCancellable *cancellable);
