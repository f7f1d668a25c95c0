/* What becomes of an access, in three colours. Green means fast: the compiler makes a full-size block op. */
#pragma once

#include "model/trace.h"

typedef enum {
    SS_NO_LIGHT, /* a scalar or a single row, or an eligible access whose compiler's decision is not known */
    SS_GREEN,
    SS_AMBER, /* it is or may be legal, but the compiler makes no block op of it, or a small one */
    SS_RED,   /* the hardware cannot, or the access has a fault */
} SsLight;

extern const char *const ss_light_names[];

/* The decision that the input shows, and else the prediction. */
SsPrediction ss_access_decision(const SsAccess *access);
SsLight ss_access_light(const SsAccess *access);

/* "block op", "cut small" or "no block op", translated; NULL unless the light is green or amber for that. */
const char *ss_decision_label(const SsAccess *access);
/* "block op: 32x16xi16, array length 2", translated; NULL if it is not known. */
const char *ss_describe_prediction(SsArena *arena, const SsPrediction *prediction);

typedef struct {
    guint known; /* accesses with a decision */
    guint as_written;
    guint after_raising;
    gboolean is_tma;
} SsGain;

void ss_gain_add(SsGain *gain, const SsTrace *trace);
/* "0 block ops as written, 3 after raising", translated; NULL if no decision is known. */
const char *ss_describe_gain(SsArena *arena, SsGain gain);
