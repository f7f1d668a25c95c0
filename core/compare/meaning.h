/* Fingerprints of a kernel's values and expressions that do not depend on its names. A variable stands for
 * its fact, a loop's variable for start + step * iteration, and any other value for how it is computed. */
#pragma once

#include "compare/fingerprint.h"
#include "compare/index.h"

typedef struct SsMeaning SsMeaning;

/* `identities` gives for the name of an argument the name that both kernels know it by. Arguments that it
 * lacks are all alike. */
SsMeaning *ss_meaning_new(SsArena *arena, const SsKernelIndex *index, GHashTable *identities);

SsFingerprint ss_meaning_of_value(SsMeaning *meaning, const SsValue *value);
/* `expression` is as shown at `op`. Either may be NULL. */
SsFingerprint ss_meaning_of(SsMeaning *meaning, const SsOp *op, const SsFormula *expression);
/* Of one member of SsAxis, given by its offset. */
SsFingerprint ss_meaning_of_axes(SsMeaning *meaning, const SsOp *op, SsAxes axes, glong member);
