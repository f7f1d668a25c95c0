/* The descriptor that an access can be for the target, and its fields as plain data. */
#include "engine/passes/passes.h"

#include "engine/dataflow/format.h"

/* Intel's compiler makes a 2D block op of a descriptor without testing these conditions. */
static const SsRuleFinding *untested_violation(const SsJudgement *judgement)
{
    SS_EACH (finding, judgement->findings)
        if (finding->condition.state == SS_VIOLATED &&
            SS_CODE_IS_ANY(finding->condition.code, SS_CODE_WIDTH_RANGE, SS_CODE_HEIGHT_RANGE,
                           SS_CODE_COMPENSATED_WIDTH, SS_CODE_LEFT_EDGE))
            return finding;
    return NULL;
}

SsDescriptorPlan ss_plan_target_descriptor(const SsRun *run, const SsTile *tile, const SsJudgement *judgement)
{
    const SsHardware *hardware = ss_hardware(run->job->target);
    SsPlaneLimits limits = {hardware->pitch_bytes.low, hardware->height.high};
    /* The plane's parent is the one that the verdict is for. */
    SsPlane plane;
    SsDescriptorPlan plan = ss_plan_descriptor(ss_tile_plane(tile, &plane) ? plane.tile : tile, limits);
    if (!plan.obstacle.code && untested_violation(judgement))
        plan.obstacle = (SsObstacle){SS_CODE_DESCRIPTOR_SURFACE, NULL, FALSE};
    return plan;
}

static const char *unless_always(SsRun *run, SsFormatter *formatter, const SsExpr *condition)
{
    return ss_equals(condition, TRUE) ? NULL : ss_run_keep(run, ss_format(formatter, condition));
}

SsDescriptor ss_describe_descriptor_plan(SsRun *run, const SsDescriptorPlan *plan)
{
    const SsTile *tile = plan->tile;
    SsFormatter formatter = ss_formatter_at(tile->analysis, tile->access.op);
    SsDescriptor descriptor = {
        .base = ss_run_keep(run, ss_format_address(&formatter, plan->surface.base, tile->element_bytes)),
        .is_transposed = plan->is_transposed,
        .guard = unless_always(run, &formatter, tile->guard),
        .runs_if = unless_always(run, &formatter, plan->runs_if),
    };
    for (guint i = 0; i < plan->surface.rank; i++) {
        const SsSurfaceAxis *axis = &plan->surface.axes[i];
        SS_APPEND(run->trace->arena, descriptor.axes,
                  ((SsAxis){.size = axis->size,
                            .stride = ss_run_keep(run, ss_format(&formatter, axis->stride)),
                            .offset = ss_run_keep(run, ss_format(&formatter, axis->offset)),
                            .bound = ss_run_keep(run, ss_format(&formatter, axis->shape))}));
    }
    return descriptor;
}
