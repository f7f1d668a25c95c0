/* Pairs the ops of two snapshots that share no ids: two dumps of a log, or a file before and after an edit.
 */
#pragma once

#include "model/snapshot.h"

typedef struct SsPairing SsPairing;

/* Both snapshots must outlive it. */
SsPairing *ss_pairing_new(SsArena *arena, const SsSnapshot *older, const SsSnapshot *newer);

/* What an op or a value of the older snapshot is in the newer, or NULL. */
const SsOp *ss_pairing_op(const SsPairing *pairing, guint op);
const SsValue *ss_pairing_value(const SsPairing *pairing, guint value);
