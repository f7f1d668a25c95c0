/* The steps from the workgroup level to XeVM. MLIR's passes can succeed and leave work undone, so what they
 * leave is checked. */
#include "engine/passes/passes.h"

#include <glib/gi18n.h>

#include "engine/ir/checkpoint.h"
#include "engine/lower/lanes.h"
#include "engine/lower/upstream.h"
#include "engine/lower/vectors.h"
#include "engine/passes/to-xevm.h"

static const SsIrOp *find_op(SsModule *module, gboolean (*test)(const SsIrOp *op))
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps ops = ss_op_descendants(arena, module->root);
    SS_EACH (op, ops)
        if (test(*op))
            return *op;
    return NULL;
}

static gboolean fail_at(SsRun *run, SsRemarkCode code, const SsIrOp *op)
{
    if (op)
        ss_run_remark_with(run, ss_run_fail(run, code, op), "op", op->spelling);
    return op != NULL;
}

static gboolean is_not_lowered(const SsIrOp *op)
{
    return !op->is_upstream;
}

gboolean ss_run_fails_for_lack_of_lowering(SsRun *run)
{
    SS_EACH (remark, run->trace->remarks)
        if (SS_CODE_IS_ANY(remark->code, SS_CODE_OP_NOT_LOWERED, SS_CODE_SIGNATURE_NOT_LOWERED))
            return fail_at(run, SS_CODE_XEVM_NEEDS_LOWERING, run->module->ops.items[remark->cause.op]);
    return fail_at(run, SS_CODE_XEVM_NEEDS_LOWERING, find_op(run->module, is_not_lowered));
}

/* The last op that the distribution could not move out of the region that runs on lane 0. */
static gboolean is_undistributed(const SsIrOp *op)
{
    return ss_op_is(ss_op_parent(op), SS_GPU_WARP_EXECUTE_ON_LANE_0) &&
           (!ss_op_next(op) || !ss_op_next(ss_op_next(op)));
}

gboolean ss_pass_upstream(SsRun *run, GError **error)
{
    SsModule *module = run->module;
    const SsPlannedStep *step = &run->plan.items[module->step];
    gboolean transposes = g_str_equal(step->pass_name, "xegpu-optimize-block-loads");
    if (step->leads_to_xevm && !step[-1].leads_to_xevm && !run->trace->is_xegpu_input &&
        ss_run_fails_for_lack_of_lowering(run))
        return TRUE;
    if (step->leads_to_xevm && g_str_equal(step->pass_name, "xegpu-vector-linearize") &&
        fail_at(run, SS_CODE_NOT_DISTRIBUTED, find_op(module, is_undistributed)))
        return TRUE;
    SsTransposedLoads loads = {0};
    if (transposes && !ss_check_transposed_loads(run, &loads, error))
        return run->has_failed;
    gboolean has_succeeded = ss_run_upstream(module, step->pipeline);
    if (!has_succeeded && step->leads_to_xevm && !run->trace->is_xegpu_input &&
        g_str_equal(step->pass_name, "xegpu-propagate-layout")) {
        ss_run_remark(run, &run->trace->remarks, SS_CODE_LAYOUTS_NOT_PROPAGATED,
                      module->error ? ss_module_op_at(module, module->error_location) : NULL);
    } else if (!has_succeeded) {
        SsRemark *remark = ss_run_fail(
            run, SS_CODE_STEP_FAILED, module->error ? ss_module_op_at(module, module->error_location) : NULL);
        ss_run_remark_with(run, remark, "reason", module->error ? module->error : _("MLIR gave no reason"));
        ss_run_remark_with(run, remark, "pipeline", step->pipeline);
        return TRUE;
    }
    ss_explain_transposed_loads(run, loads);
    return TRUE;
}

gboolean ss_pass_drop_layouts(SsRun *run, G_GNUC_UNUSED GError **error)
{
    ss_drop_stale_layouts(run->module);
    return TRUE;
}

gboolean ss_pass_fill_layouts(SsRun *run, G_GNUC_UNUSED GError **error)
{
    ss_fill_lane_layouts(run->module);
    return TRUE;
}

/* The conversion leaves one for a gather's offset that is a scalar. */
static gboolean is_cast_of_index(const SsIrOp *op)
{
    return ss_op_is(op, SS_UNREALIZED_CAST) && ss_op_operand_count(op) == 1 && op->results.length == 1 &&
           ss_op_operand(op, 0)->type == ss_index_type(op->module) &&
           g_str_equal(ss_op_result(op)->type->text, "i64");
}

static gboolean is_leftover(const SsIrOp *op)
{
    if (is_cast_of_index(op))
        return FALSE;
    gboolean has_tile = FALSE;
    SS_EACH (result, op->results)
        has_tile |= (*result)->type->rank > 1;
    return has_tile || !op->is_upstream || g_str_has_prefix(op->name, "xegpu.") ||
           ss_op_is(op, SS_UNREALIZED_CAST) || ss_op_is(op, SS_GPU_WARP_EXECUTE_ON_LANE_0);
}

gboolean ss_pass_finish_xevm(SsRun *run, G_GNUC_UNUSED GError **error)
{
    if (fail_at(run, SS_CODE_XEVM_LEFTOVER, find_op(run->module, is_leftover)))
        return TRUE;
    SsIrOps ops = ss_op_descendants(run->module->arena, run->module->root);
    for (guint i = ops.length; i-- > 0;) {
        ss_op_drop_attributes(ops.items[i], "layout_");
        if (is_cast_of_index(ops.items[i]))
            ss_op_become(ops.items[i], SS_ARITH_INDEX_CAST);
        if (ops.items[i]->access)
            run->decisions[ops.items[i]->access - 1].op = ops.items[i];
    }
    guint kept = 0;
    SS_EACH (alias, run->module->aliases)
        if (!alias->expansion || !strstr(alias->expansion, "xegpu."))
            run->module->aliases.items[kept++] = *alias;
    run->module->aliases.length = kept;
    ss_run_keep_code_since(run, 0);
    return TRUE;
}
