/* Our own way from the workgroup level to lanes, for the kernels that MLIR does not distribute. */
#include "engine/passes/passes.h"

#include "engine/ir/checkpoint.h"
#include "engine/lower/distribute.h"
#include "engine/passes/to-xevm.h"
#include "engine/targets/instruction.h"

static void explain_note(SsRun *run, const SsDistributionNote *note)
{
    SsRemark *remark = ss_remark_on_block_op(run, note->op, note->code);
    if (!remark)
        return;
    ss_run_remark_with(run, remark, "block", ss_block_text(run, note->block));
    if (note->code == SS_CODE_ARRAY_LENGTH) {
        ss_run_remark_with(run, remark, "part", ss_block_text(run, note->part));
        ss_run_remark_with_number(run, remark, "count", note->count);
    }
}

/* The step `layouts` has said what MLIR could share, which no longer holds. */
static void drop_grid_remarks(SsTrace *trace)
{
    guint kept = 0;
    SS_EACH (remark, trace->remarks)
        if (!SS_CODE_IS_ANY(remark->code, SS_CODE_ONE_SUBGROUP, SS_CODE_SUBGROUP_GRID))
            trace->remarks.items[kept++] = *remark;
    trace->remarks.length = kept;
}

static void explain(SsRun *run, const SsIrOp *function, const SsDistribution *distribution)
{
    SS_EACH (note, distribution->notes)
        explain_note(run, note);
    SsRemark *remark = ss_run_remark(run, &run->trace->remarks, SS_CODE_SUBGROUP_GRID, function);
    ss_run_remark_with(run, remark, "function", ss_function_name(function));
    ss_run_remark_with_number(run, remark, "grid", distribution->subgroups);
}

typedef struct {
    const SsIrOp *function;
    SsDistribution distribution;
} Done;

gboolean ss_pass_distribute(SsRun *run, G_GNUC_UNUSED GError **error)
{
    if (ss_run_fails_for_lack_of_lowering(run))
        return TRUE;
    g_autoptr(SsArena) arena = ss_arena_new();
    g_autoptr(SsCheckpoint) checkpoint = ss_checkpoint_new(run->module);
    const SsIrOp *cause = ss_find_beyond_stock(run->module);
    SsIrOps ops = ss_op_descendants(arena, run->module->root);
    SS_LIST(Done) done = {0};
    SS_EACH (op, ops) {
        if (!ss_op_is_function(*op) || mlirBlockIsNull(ss_op_entry_block(*op, 0)))
            continue;
        SsDistribution distribution = ss_distribute(arena, *op);
        if (distribution.obstacle) {
            ss_checkpoint_restore(checkpoint);
            ss_run_remark_with(run, ss_run_fail(run, SS_CODE_NOT_DISTRIBUTED, distribution.obstacle), "op",
                               distribution.obstacle->spelling);
            return TRUE;
        }
        SS_APPEND(arena, done, ((Done){*op, distribution}));
    }
    drop_grid_remarks(run->trace);
    if (cause)
        ss_run_remark_with(run, ss_run_remark(run, &run->trace->remarks, SS_CODE_OWN_DISTRIBUTION, cause),
                           "op", cause->spelling);
    SS_EACH (each, done)
        explain(run, each->function, &each->distribution);
    return TRUE;
}
