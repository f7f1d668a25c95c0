/* Says of a descriptor's fields what we know, in the few ways that Intel's compiler can read. */
#pragma once

#include "engine/emit/emit.h"

/* `value`, which `multiple` divides wherever it matters, as `value / multiple * multiple` unless that shows
 * already. With `forces_positive`, the quotient is at least 1. */
SsIrValue *ss_spell_multiple(SsSite site, SsIrValue *value, gint64 multiple, gboolean forces_positive);

/* `base`, which keeps the contract at `at`, with a hint that says so where the compiler would doubt it. */
SsIrValue *ss_spell_alignment(SsBuilder at, SsIrValue *base);
