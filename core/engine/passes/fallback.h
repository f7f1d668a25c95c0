/* What the passes that generate XeGPU share. */
#pragma once

#include "engine/passes/run.h"

/* Puts the original access back in the place of the branch that raising made of it, if there is one. XeGPU
 * has a guard of its own, and one gather for all that it rules out. */
void ss_drop_raising_guard(SsRun *run, guint access);
/* What performs an access by now, with the cache hints of the original, which a descriptor may have lost. */
gboolean ss_read_raised_access(const SsRun *run, SsIrOp *op, SsIrAccess *access);
/* The facts of the module as it is now, under every --assume if their names still mean what they did, and
 * else under those about arguments. */
SsAnalysis *ss_analyze_raised(const SsRun *run, GError **error);
