/* Plans each access as a tile, decides whether to raise it, and gives it its verdict. Changes no IR. */
#include "engine/passes/passes.h"

#include "engine/dataflow/format.h"
#include "engine/passes/launches.h"
#include "engine/passes/predict.h"

static SsForm form_to_reach(const SsRun *run)
{
    return run->trace->route == SS_ROUTE_DESCRIPTORS ? SS_FORM_DESCRIPTOR : SS_FORM_BLOCK_POINTER;
}

/* What is in the way of any block, apart from the address and the mask. */
static SsRemarkCode refusal_of(const SsTile *tile)
{
    const SsIrAccess *access = &tile->access;
    const SsType *element = access->data->element;
    gboolean is_number = element->kind == SS_TYPE_FLOAT || element->kind == SS_TYPE_INTEGER;
    if (access->refusal)
        return access->refusal;
    if (access->pointer->type->has_address_space)
        return SS_CODE_ADDRESS_SPACE;
    if (!is_number || element->bits % 8 || !access->data->is_shaped || access->data->is_vector)
        return SS_CODE_ELEMENT_UNSUPPORTED;
    return access->data->encoding && tile->rank != access->data->rank ? SS_CODE_LAYOUT_FIXED : SS_NO_CODE;
}

static SsObstacle obstacle_to_raising(const SsRun *run, const SsDecision *decision)
{
    const SsTile *tile = decision->tile;
    const SsDescriptorPlan *descriptor = &decision->descriptor;
    gboolean to_descriptor = form_to_reach(run) == SS_FORM_DESCRIPTOR;
    if (ss_tile_obstacle(tile) && !tile->access.refusal)
        return *ss_tile_obstacle(tile);
    if (refusal_of(tile))
        return (SsObstacle){.code = refusal_of(tile)};
    if (to_descriptor && descriptor->obstacle.code)
        return descriptor->obstacle;
    if (to_descriptor && descriptor->is_transposed && tile->access.data->encoding)
        return (SsObstacle){.code = SS_CODE_LAYOUT_FIXED};
    return (SsObstacle){.code = ss_run_is_disabled(run, "raise") ? SS_CODE_RAISE_OFF : SS_NO_CODE};
}

static void explain_guard(SsRun *run, SsAccess *access, const SsTile *tile)
{
    SsFormatter formatter = ss_formatter_at(tile->analysis, tile->access.op);
    access->guard = ss_formula_of(run->trace->arena, &formatter, tile->guard);
    if (access->raise == SS_GUARDED)
        ss_run_remark_with(run, ss_run_remark(run, &access->remarks, SS_CODE_GUARDED, NULL), "guard",
                           ss_formula_text(run->trace->arena, access->guard));
    SS_EACH (obstacle, tile->guarded)
        ss_explain_obstacle(run, access, tile, obstacle, SS_REMARK_ANALYSIS);
}

static gboolean needs_raising(const SsRun *run, const SsTile *tile, const SsAccess *access)
{
    if (run->trace->stage == SS_STAGE_INPUT)
        return FALSE;
    if (access->direction == SS_UNKNOWN_DIRECTION)
        return TRUE;
    return access->form != SS_FORM_SCALAR && access->form != form_to_reach(run) && !tile->access.is_lowered &&
           !ss_op_is_intel_block_load(tile->access.op);
}

static void decide_raising(SsRun *run, const SsDecision *decision, SsAccess *access)
{
    const SsTile *tile = decision->tile;
    gboolean loses = ss_raising_loses(access);
    gboolean is_kept = loses && form_to_reach(run) == SS_FORM_DESCRIPTOR && needs_raising(run, tile, access);
    if (loses)
        access->raised = access->predicted;
    if (is_kept)
        ss_run_remark(run, &access->remarks, SS_CODE_KEPT_AS_BLOCK_OP, NULL);
    if (is_kept || !needs_raising(run, tile, access)) {
        access->raise = SS_NOT_NEEDED;
        /* Its strides and its verdict hold only there. */
        if (!ss_equals(tile->guard, TRUE) && !ss_tile_obstacle(tile))
            explain_guard(run, access, tile);
        return;
    }
    SsObstacle obstacle = obstacle_to_raising(run, decision);
    gboolean to_descriptor = form_to_reach(run) == SS_FORM_DESCRIPTOR;
    if (obstacle.code) {
        access->raise = SS_SKIPPED;
        ss_explain_obstacle(run, access, tile, &obstacle, SS_REMARK_MISSED);
        if (tile->address_obstacle.code && tile->mask_obstacle.code)
            ss_explain_obstacle(run, access, tile, &tile->mask_obstacle, SS_REMARK_MISSED);
        ss_record_tile(run, ss_tile_without_guard(tile), access);
    } else {
        tile = to_descriptor ? decision->descriptor.tile : tile;
        g_assert(tile);
        access->raise = ss_equals(tile->guard, TRUE) ? SS_RAISED : SS_GUARDED;
        ss_run_remark(run, &access->remarks,
                      to_descriptor ? SS_CODE_RAISED_TO_DESCRIPTOR : SS_CODE_RAISED_TO_BLOCK_POINTER, NULL);
        if (access->raise == SS_GUARDED)
            explain_guard(run, access, tile);
    }
    SS_EACH (remark, access->remarks)
        if (remark->kind != SS_REMARK_FAILURE)
            remark->step = ss_run_step_index(run, "raise");
}

static SsJudgement judge(const SsRun *run, const SsTile *tile, const SsHints *hints, SsAnalysis *unassumed)
{
    const SsHardware *hardware = ss_hardware(run->job->target);
    SsJudgement judgement = ss_judge_tile(tile, hints, hardware);
    if (unassumed) {
        const SsTile *bare = ss_plan_tile(unassumed, &tile->access);
        SsHints bare_hints = ss_read_hints(bare);
        SsJudgement without_them = ss_judge_tile(bare, &bare_hints, hardware);
        ss_judgement_rest_on_assumptions(&judgement, &without_them);
    }
    return judgement;
}

static void record_verdict(SsRun *run, const SsTile *tile, const SsJudgement *judgement, SsAccess *access)
{
    access->verdict = ss_judgement_verdict(judgement, ss_access_is_prefetch(&tile->access));
    access->order = judgement->order;
    SS_EACH (finding, judgement->findings) {
        SsCondition *kept = SS_PUSH(run->trace->arena, access->conditions);
        *kept = finding->condition;
        kept->found = ss_phrase_copy(run->trace->arena, kept->found);
        kept->needed = ss_phrase_copy(run->trace->arena, kept->needed);
        kept->witness = ss_phrase_copy(run->trace->arena, kept->witness);
        kept->assumption = ss_run_keep(run, kept->assumption);
    }
}

static void decide(SsRun *run, SsDecision *decision, SsAnalysis *unassumed, SsPredictor *predictor)
{
    SsIrAccess found;
    ss_op_as_access(decision->op, &found);
    SsTile *tile = decision->tile = ss_plan_tile(run->analysis, &found);
    SsHints hints = ss_read_hints(tile);
    SsJudgement judgement = judge(run, tile, &hints, unassumed);
    SsAccess *access = SS_PUSH(run->trace->arena, run->trace->accesses);
    ss_record_access(run, tile, access);
    if (run->job->skims) {
        access->verdict = ss_judgement_verdict(&judgement, ss_access_is_prefetch(&found));
        return;
    }
    if (found.form != SS_FORM_SCALAR && found.form != SS_FORM_DESCRIPTOR && !ss_tile_obstacle(tile) &&
        !refusal_of(tile) && !found.is_lowered)
        decision->descriptor = ss_plan_target_descriptor(tile, &judgement, ss_hardware(run->job->target));
    if (run->job->is_trial) {
        decide_raising(run, decision, access);
        return;
    }
    if (decision->descriptor.tile && !decision->descriptor.obstacle.code)
        access->descriptor = ss_record_descriptor(run, &decision->descriptor);
    if (run->job->wants_code)
        ss_record_narrow_offset(run, tile, access);
    ss_explain_faults(run, access, tile);
    ss_predict(predictor, decision, access);
    decide_raising(run, decision, access);
    record_verdict(run, tile, &judgement, access);
    ss_explain_judgement(run, access, tile, &judgement);
    ss_explain_hints(run, access, tile, &hints);
    ss_explain_order(run, access, tile);
    ss_choose_instructions(run, access, tile, &judgement);
    ss_explain_prediction(predictor, decision, access);
    ss_compare_compiler_choice(run, access, &judgement);
}

gboolean ss_pass_decide(SsRun *run, G_GNUC_UNUSED GError **error)
{
    SsIrOps accesses = run->accesses;
    g_autoptr(SsAnalysis) unassumed =
        run->job->assumptions.length ? ss_analyze(run->module, (SsStrings){0}, NULL, NULL, NULL) : NULL;
    SsPredictor predictor = {.run = run};
    run->trace->is_for_tma = ss_hardware(run->job->target)->is_tma;
    run->decisions = SS_NEW_ARRAY(run->analysis->arena, SsDecision, accesses.length + 1);
    for (guint i = 0; i < accesses.length && !run->is_stopped; i++) {
        run->decisions[i].op = run->decisions[i].fallback = accesses.items[i];
        decide(run, &run->decisions[i], unassumed, &predictor);
        ss_run_event(run, SS_EVENT_DECISION, accesses.items[i]->id, 0);
    }
    if (run->job->skims)
        return TRUE;
    ss_note_compiler_output(run);
    ss_run_settle_launches(run, unassumed);
    return TRUE;
}
