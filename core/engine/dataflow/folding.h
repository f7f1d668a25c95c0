/* Facts are fully expanded. Folding puts existing values back in: 64*(top + pid % height) becomes 64*tile_m.
 * It makes facts readable, and lets generated code use what the kernel has computed already. */
#pragma once

#include "engine/dataflow/analysis.h"

typedef struct SsFolder SsFolder;

SsFolder *ss_folder_new(const SsAnalysis *analysis);
/* Makes it worth some length to be rid of `value`, as when it has no name. Before anything is added. */
void ss_folder_avoid(SsFolder *folder, const SsIrValue *value);
gboolean ss_folder_avoids(const SsFolder *folder, const SsAtom *atom);
/* `value` is a scalar with a fact. */
void ss_folder_add(SsFolder *folder, SsIrValue *value);
/* An equal expression with SS_SYMBOL_VALUE atoms for the values found in it. Arguments of atoms are left
 * alone. */
const SsExpr *ss_fold(const SsFolder *folder, const SsExpr *expr);
