/* The wording of 2D block instructions, and of what Intel's compiler made of an access. All translated. */
#pragma once

#include "model/trace.h"

/* Spellings in JSON, indexed by their enums. The first of each is NULL. */
extern const char *const ss_instruction_kind_names[];
extern const char *const ss_compiler_choice_names[];

/* "32x16xi16, array length 2". */
const char *ss_describe_size(SsArena *arena, const SsBlockInstruction *instruction);
/* "2 packed loads of 32x16xi16, array length 2"; NULL if there is no instruction. */
const char *ss_describe_instruction(SsArena *arena, const SsBlockInstruction *instruction);
/* "1 TMA copy of 64x32xf16"; NULL if there is none. */
const char *ss_describe_copies(SsArena *arena, const SsAccess *access);
/* Why the access's instruction has other elements than its tile; NULL if it has not, or there is none. */
const char *ss_explain_element(SsArena *arena, const SsAccess *access);
/* The prefetch, after the verdict of prefetching the tile; NULL unless it is a load that has one. */
const char *ss_describe_prefetch(SsArena *arena, const SsAccess *access);
/* "candidate, row_major"; NULL unless the input comes from Intel's compiler. */
const char *ss_describe_compiler_choice(SsArena *arena, const SsAccess *access);
