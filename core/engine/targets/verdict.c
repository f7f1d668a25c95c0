#include "engine/targets/verdict.h"

const SsHardware *ss_hardware(SsTargetId target)
{
    static const SsHardware *const TARGETS[] = {
#define SS_TARGET(id, name, title, hardware) &(hardware),
#include "model/target-table.h"
#undef SS_TARGET
    };
    return TARGETS[target];
}

static SsOrder order_of_one_row(const SsTile *tile)
{
    for (guint i = 0; i < tile->rank; i++)
        if (tile->axes[i].size > 1 && tile->axes[i].stride && ss_equals(tile->axes[i].stride, 1))
            return i + 1 == tile->rank ? SS_ROW_MAJOR : SS_COLUMN_MAJOR;
    return SS_ORDER_UNKNOWN;
}

const SsRuleFinding *ss_judgement_finding(const SsJudgement *judgement, SsRemarkCode code)
{
    SS_EACH (finding, judgement->findings)
        if (finding->condition.code == code)
            return finding;
    return NULL;
}

SsJudgement ss_judge_tile(const SsTile *tile, const SsHints *hints, const SsHardware *hardware)
{
    /* Of an op that is not understood, nothing else can be asked. */
    static const SsRule OPERATION[] = {{SS_CODE_OPERATION, .test = ss_test_operation}, {0}};
    if (tile->access.direction == SS_UNKNOWN_DIRECTION)
        return (SsJudgement){.findings =
                                 ss_evaluate_rules(&(SsSubject){.tile = ss_tile_copy(tile)}, OPERATION)};
    SsPlane plane;
    if (!ss_tile_plane(tile, &plane))
        return (SsJudgement){.order = order_of_one_row(tile)};
    SsSubject subject = {plane.tile,
                         ss_plane_surface(&plane, hardware),
                         &plane,
                         hints,
                         ss_formatter_at(tile->analysis, tile->access.op),
                         NULL};
    /* Nothing moves the base of an op that is an instruction already. */
    if (ss_op_is_xegpu_block(tile->access.op))
        subject.compensation = ss_constant(tile->analysis->pool, 0);
    SsJudgement judgement = {.findings = ss_evaluate_rules(&subject, hardware->rules)};
    if (ss_judgement_finding(&judgement, SS_CODE_UNIT_STRIDE)->condition.state <= SS_ASSUMED)
        judgement.order = plane.column_axis > plane.row_axis ? SS_ROW_MAJOR : SS_COLUMN_MAJOR;
    return judgement;
}

void ss_judgement_rest_on_assumptions(SsJudgement *judgement, const SsJudgement *without_them)
{
    SS_EACH (finding, judgement->findings) {
        const SsRuleFinding *before = ss_judgement_finding(without_them, finding->condition.code);
        gboolean was_proved = before && before->condition.state == SS_PROVED;
        if (finding->condition.state == SS_PROVED && !was_proved)
            finding->condition.state = SS_ASSUMED;
    }
}

SsVerdict ss_judgement_verdict(const SsJudgement *judgement, gboolean is_prefetch)
{
    static const SsVerdict VERDICTS[] = {[SS_PROVED] = SS_ELIGIBLE,
                                         [SS_ASSUMED] = SS_ELIGIBLE,
                                         [SS_UNKNOWN] = SS_CONDITIONAL,
                                         [SS_VIOLATED] = SS_INELIGIBLE};
    SsConditionState worst = SS_PROVED;
    SS_EACH (finding, judgement->findings)
        if (!is_prefetch || finding->condition.code != SS_CODE_UNIFORM_PADDING)
            worst = MAX(worst, finding->condition.state);
    return judgement->findings.length ? VERDICTS[worst] : SS_NOT_APPLICABLE;
}
