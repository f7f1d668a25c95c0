/* A number that is the same for two expressions of a trace if they mean the same.
 *
 * The expression is evaluated modulo 2^64 at one arbitrary point, so that sums and products may be written in
 * any way. Division, comparisons and calls scramble their operands, and are equal only if those are. */
#pragma once

#include "model/formula.h"

typedef guint64 SsFingerprint;

typedef enum {
    SS_NAME_VALUE,      /* k */
    SS_NAME_PART,       /* ids[i0], at.offset */
    SS_NAME_ITERATION,  /* iteration(k) */
    SS_NAME_ITERATIONS, /* iterations(k) */
} SsNameUse;

typedef SsFingerprint (*SsNameFunc)(void *data, const char *name, SsNameUse use);

/* `formula` may be NULL. */
SsFingerprint ss_fingerprint(const SsFormula *formula, SsNameFunc look_up, void *data);

/* The order of the two matters. */
SsFingerprint ss_fingerprint_mix(SsFingerprint first, SsFingerprint second);
/* `text` may be NULL. */
SsFingerprint ss_fingerprint_text(const char *text);
