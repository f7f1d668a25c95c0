/* The part of the step `decide` that needs a launch, or tells what a launch must not be. */
#pragma once

#include "engine/passes/run.h"

/* Settles the job's launches, once every access is decided. `unassumed` is the analysis without --assume, or
 * NULL if there is none. */
void ss_run_settle_launches(SsRun *run, SsAnalysis *unassumed);

/* Notes the 32-bit offset that is first to wrap as the tensor grows. */
void ss_record_narrow_offset(SsRun *run, const SsTile *tile, SsAccess *access);
