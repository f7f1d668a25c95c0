/* A premise is one --assume of the user's, as a test on the values of a launch. "Assumption" in this folder
 * means the kernel's own llvm.intr.assume. */
#pragma once

#include "engine/dataflow/analysis.h"
#include "engine/interpreter/machine.h"

typedef struct {
    const SsIrOp *function;
    const SsExpr *condition; /* its symbols are the values that it names, and program ids */
    SsIrValues values;
} SsPremise;

typedef SS_LIST(SsPremise) SsPremises;

/* They live as long as `analysis`, which has accepted `assumptions` already. */
SsPremises ss_premises_read(SsAnalysis *analysis, SsStrings assumptions);

/* Makes `machine` stop with SS_FAULT_PREMISE, and the premise's index, where one is false. */
void ss_premises_enforce(SsPremises premises, SsMachine *machine);

/* Changes arguments so that the premises about arguments alone hold, where one change for each can do it. */
void ss_premises_impose(SsPremises premises, SsLaunch *launch);
