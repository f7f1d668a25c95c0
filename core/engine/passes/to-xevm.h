/* Between the passes that lead from the workgroup level to XeVM. */
#pragma once

#include "engine/passes/run.h"

gboolean ss_pass_distribute(SsRun *run, GError **error);
gboolean ss_pass_drop_layouts(SsRun *run, GError **error);

/* plan.c: adds the steps to XeVM once the kernel is at the workgroup level, since they depend on what it has.
 */
void ss_run_plan_way_to_xevm(SsRun *run);

/* xevm.c: ends the run if some function is still Triton's. */
gboolean ss_run_fails_for_lack_of_lowering(SsRun *run);

/* block-loads.c */

/* An access has many instructions by now, and one remark stands for all. NULL if it is there already. */
SsRemark *ss_remark_on_block_op(SsRun *run, const SsIrOp *op, SsRemarkCode code);
/* "32x16xf16" */
const char *ss_block_text(const SsRun *run, const SsType *block);
