/* What the target's compiler will make of each access: as it is written, and as a descriptor. */
#pragma once

#include "engine/compilers/intel.h"
#include "engine/passes/run.h"

/* Each model is made when it is first asked. */
typedef struct {
    SsRun *run;
    SsIntelModel *written;
    SsIntelModel *with_constant_pitches;
    SsIntelModel *without_wraps;
    SsPrediction *raised; /* for each access, from a trial run to descriptors */
} SsPredictor;

/* Fills in both predictions. It must come before the decision to raise. */
void ss_predict(SsPredictor *predictor, const SsDecision *decision, SsAccess *access);
/* Whether its descriptor would be a smaller block op than it is as written, or none. */
gboolean ss_raising_loses(const SsAccess *access);
/* The remarks of the prediction, once the access has its verdict. */
void ss_explain_prediction(SsPredictor *predictor, const SsDecision *decision, SsAccess *access);
