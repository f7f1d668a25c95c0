/* Where in Python a line of a late stage comes from, read from the text of LLVM IR or of MLIR. */
#pragma once

#include "base/arena.h"
#include "input/lines.h"

typedef struct SsPositions SsPositions;

/* Takes the definitions of locations from `text`, which is many lines and must outlive the result. */
SsPositions *ss_positions_new(SsArena *arena, SsLine text);
/* As SsBlockCall.position has it, by the line's `!dbg !7` or `loc(#loc7)`. It lives in `arena`. */
const char *ss_position_of(const SsPositions *positions, SsLine line, SsArena *arena);
