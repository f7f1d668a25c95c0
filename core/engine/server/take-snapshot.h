/* A run's module, with its facts, as the plain data of model/snapshot.h. */
#pragma once

#include "engine/compilers/axis-info.h"
#include "engine/passes/run.h"
#include "model/snapshot.h"

/* Returns a floating reference. */
GVariant *ss_encode_snapshot(const SsRun *run);

/* describe-fact.c. The formulas and lists live as long as the analysis. */
SsFact ss_describe_fact(SsAnalysis *analysis, const SsIrValue *value);
void ss_add_triton_runs(SsArena *arena, const SsTritonInfo *info, SsFact *fact);
const SsFormula *ss_formula_of_fact(SsAnalysis *analysis, const SsIrValue *value, const SsExpr *fact);
