#include "engine/passes/predict.h"

#include "engine/algebra/algebra.h"
#include "engine/dataflow/names.h"
#include "engine/passes/passes.h"
#include "engine/tiles/hoist.h"
#include "engine/tiles/twin.h"
#include "model/catalogue.h"
#include "model/light.h"

#define NVIDIA_COMPILER "Triton 3.6, for sm_90"

static const SsRemarkCode REASONS[SS_INTEL_TEST_COUNT] = {
    [SS_INTEL_CONTIGUITY] = SS_CODE_COMPILER_CONTIGUITY,
    [SS_INTEL_ROW_STRIDE] = SS_CODE_COMPILER_ROW_STRIDE,
    [SS_INTEL_RUN_TIME_PITCH] = SS_CODE_COMPILER_RUN_TIME_PITCH,
    [SS_INTEL_PITCH_ALIGNMENT] = SS_CODE_COMPILER_PITCH_ALIGNMENT,
    [SS_INTEL_BASE_ALIGNMENT] = SS_CODE_COMPILER_BASE_ALIGNMENT,
    [SS_INTEL_DESCRIPTOR_ORIGIN] = SS_CODE_COMPILER_DESCRIPTOR_ORIGIN,
    [SS_INTEL_DESCRIPTOR_BASE] = SS_CODE_COMPILER_DESCRIPTOR_BASE,
    [SS_INTEL_DESCRIPTOR_WIDTH] = SS_CODE_COMPILER_DESCRIPTOR_WIDTH,
    [SS_INTEL_DESCRIPTOR_INDEX] = SS_CODE_COMPILER_DESCRIPTOR_INDEX,
    [SS_INTEL_DESCRIPTOR_PITCH] = SS_CODE_COMPILER_DESCRIPTOR_PITCH,
    [SS_INTEL_STORE_RANK] = SS_CODE_COMPILER_STORE_RANK,
    [SS_INTEL_LAYOUT] = SS_CODE_COMPILER_LAYOUT,
    [SS_INTEL_MASK] = SS_CODE_COMPILER_MASK,
    [SS_INTEL_BATCH_AXIS] = SS_CODE_COMPILER_BATCH_AXIS,
    [SS_INTEL_SURFACE_SIZE] = SS_CODE_COMPILER_SURFACE_SIZE,
    [SS_INTEL_PITCH_VALUE] = SS_CODE_COMPILER_PITCH_VALUE,
    [SS_INTEL_PITCH_RANGE] = SS_CODE_COMPILER_PITCH_RANGE,
    [SS_INTEL_REPEATED_ROWS] = SS_CODE_COMPILER_REPEATED_ROWS,
    [SS_INTEL_MASK_CUTS] = SS_CODE_MASK_CUTS_TILES,
    [SS_INTEL_FEW_ROWS] = SS_CODE_COMPILER_FEW_ROWS,
    [SS_INTEL_RANK] = SS_CODE_COMPILER_RANK,
};

static SsIntelModel *model_of(const SsRun *run, SsIntelOptions options)
{
    options.num_warps = run->job->num_warps ? run->job->num_warps : run->job->input_num_warps;
    return ss_intel_model_new(run->analysis->arena, run->module, options);
}

static SsPrediction predict_intel(const SsIntelModel *model, const SsIrOp *op)
{
    static const SsOrder MARKS[] = {
        [SS_INTEL_ROW_MAJOR] = SS_ROW_MAJOR, [SS_INTEL_COLUMN_MAJOR] = SS_COLUMN_MAJOR};
    SsIntelPrediction found = ss_intel_predict(model, op);
    SsPrediction prediction = {.is_known = found.is_known,
                               .is_block = found.is_block,
                               .is_slow = found.is_small,
                               .reason = REASONS[found.failed],
                               .compiler = SS_INTEL_COMPILER,
                               .mark = MARKS[found.mark]};
    if (!found.is_block)
        return prediction;
    SsIntelInstruction size = found.instruction;
    SsInstructionKind load = size.is_transposed ? SS_TRANSPOSED_LOAD : SS_PLAIN_LOAD;
    prediction.instruction = (SsBlockInstruction){.kind = op->results.length ? load : SS_BLOCK_STORE,
                                                  .element_bits = size.element_bits,
                                                  .height = size.height,
                                                  .width = size.width,
                                                  .array_length = size.array_length};
    return prediction;
}

/* Triton makes TMA copies of every descriptor, and of nothing else. Hopper has no gathering copy. */
static SsPrediction predict_nvidia(const SsIrAccess *access, SsForm form)
{
    SsPrediction prediction = {.compiler = NVIDIA_COMPILER, .is_tma = TRUE};
    if (access->direction == SS_UNKNOWN_DIRECTION ||
        SS_OP_IS_ANY(access->op, SS_TT_DESCRIPTOR_GATHER, SS_TT_DESCRIPTOR_SCATTER))
        return prediction;
    prediction.is_known = TRUE;
    prediction.is_block = form == SS_FORM_DESCRIPTOR;
    prediction.reason = prediction.is_block ? SS_NO_CODE : SS_CODE_TMA_NEEDS_DESCRIPTOR;
    return prediction;
}

/* Layouts depend on the whole kernel, so the model is asked of the whole rewrite. */
static SsPrediction *try_raising(const SsRun *run)
{
    SsPrediction *raised = SS_NEW_ARRAY(run->analysis->arena, SsPrediction, run->accesses.length);
    SsJob job = {.path = run->job->path,
                 .text = run->job->text,
                 .stage = SS_STAGE_DESCRIPTORS,
                 .target = run->job->target,
                 .triton = SS_TRITON_3_8,
                 .assumptions = run->job->assumptions,
                 .passes = ss_run_is_disabled(run, "inline") ? "raise,cleanup" : NULL,
                 .syntax = run->job->syntax,
                 .num_warps = run->job->num_warps,
                 .input_num_warps = run->job->input_num_warps,
                 .is_trial = TRUE};
    g_autoptr(SsRun) trial = ss_run(&job, SS_LAST_MOMENT, NULL, NULL, NULL);
    if (!trial || trial->trace->accesses.length != run->accesses.length)
        return raised;
    SsIntelModel *model = model_of(trial, (SsIntelOptions){0});
    for (guint i = 0; i < run->accesses.length; i++)
        if (!ss_op_is_erased(trial->decisions[i].op))
            raised[i] = predict_intel(model, trial->decisions[i].op);
    return raised;
}

static gboolean wants_trial(const SsRun *run, const SsDecision *decision, const SsAccess *access)
{
    if (decision->descriptor.surface.rank < 2 || decision->tile->access.data->encoding)
        return FALSE;
    gboolean has_much_to_lose = access->predicted.is_block && run->trace->route == SS_ROUTE_DESCRIPTORS;
    gboolean is_reported = (run->job->wants_verdicts || run->job->wants_code) && run->stop.step == G_MAXUINT;
    return has_much_to_lose || is_reported;
}

void ss_predict(SsPredictor *predictor, const SsDecision *decision, SsAccess *access)
{
    SsRun *run = predictor->run;
    const SsIrAccess *found = &decision->tile->access;
    gboolean has_descriptor = access->descriptor.base != NULL;
    const SsIrOp *twin = ss_find_guarded_twin(decision->tile);
    if (ss_hardware(run->job->target)->is_tma) {
        access->predicted = predict_nvidia(found, found->form);
        access->predicted.is_fallback = twin != NULL;
        if (has_descriptor && !twin)
            access->raised = predict_nvidia(found, SS_FORM_DESCRIPTOR);
        return;
    }
    if (!predictor->written)
        predictor->written = model_of(run, (SsIntelOptions){0});
    access->predicted = predict_intel(predictor->written, found->op);
    access->predicted.is_fallback =
        twin && !access->predicted.is_block && predict_intel(predictor->written, twin).is_block;
    if (!has_descriptor || access->predicted.is_fallback || !wants_trial(run, decision, access))
        return;
    if (!predictor->raised)
        predictor->raised = try_raising(run);
    access->raised = predictor->raised[found->op->access - 1];
}

gboolean ss_raising_loses(const SsAccess *access)
{
    const SsPrediction *before = &access->predicted;
    const SsPrediction *after = &access->raised;
    return before->is_block && after->is_known && (!after->is_block || after->is_slow > before->is_slow);
}

static SsIntelPrediction with_constant_pitch(SsPredictor *predictor, const SsIrOp *op)
{
    if (!predictor->with_constant_pitches)
        predictor->with_constant_pitches =
            model_of(predictor->run, (SsIntelOptions){.has_constant_pitches = TRUE});
    return ss_intel_predict(predictor->with_constant_pitches, op);
}

static SsIntelPrediction with_mask_for_wrap(SsPredictor *predictor, const SsIrOp *op,
                                            const SsIntelPrediction *written)
{
    if (!predictor->without_wraps)
        predictor->without_wraps = model_of(predictor->run, (SsIntelOptions){.drops_wraps = TRUE});
    return ss_intel_predict_unwrapped(predictor->without_wraps, op, written);
}

/* `edited` is the prediction for a kernel that follows the hint with that argument. */
static void offer_hint(SsRun *run, SsRemark *remark, const char *name, const char *value,
                       SsIntelPrediction edited)
{
    if (edited.is_block)
        ss_run_remark_with(run, remark, name, value);
    if (edited.is_small)
        ss_run_remark_with(run, remark, "next", ss_code_name(REASONS[edited.failed]));
}

/* A hint is worded only with its argument, so each is given only where that hint is known to work. */
static void add_intel_arguments(SsPredictor *predictor, const SsIrOp *op, const SsAccess *access,
                                SsRemark *remark)
{
    SsRun *run = predictor->run;
    SsIntelPrediction found = ss_intel_predict(predictor->written, op);
    const SsNames *names = ss_names_of(run->analysis, ss_op_function(op));
    const char *scalar = found.scalar ? ss_value_display_name(names, found.scalar) : NULL;
    remark->cause = ss_run_place(run, found.culprit);
    ss_run_remark_with_number(run, remark, "axis", found.axis);
    ss_run_remark_with_number(run, remark, "found", found.found);
    ss_run_remark_with_number(run, remark, "needed", found.needed);
    ss_run_remark_with(run, remark, "scalar", scalar);
    gboolean may_wrap = found.failed == SS_INTEL_CONTIGUITY || found.failed == SS_INTEL_ROW_STRIDE;
    if (may_wrap && SS_OP_IS_ANY(found.culprit, SS_ARITH_REMSI, SS_ARITH_REMUI))
        offer_hint(run, remark, "operator", "%", with_mask_for_wrap(predictor, op, &found));
    gboolean is_argument = scalar && ss_is_function_argument(found.scalar);
    if (found.failed == SS_INTEL_RUN_TIME_PITCH && is_argument)
        offer_hint(run, remark, "argument", scalar, with_constant_pitch(predictor, op));
    if (access->raised.is_block && !access->raised.is_slow)
        ss_run_remark_with(run, remark, "option", "--to=descriptors");
}

static void explain_reason(SsPredictor *predictor, const SsIrOp *op, SsAccess *access)
{
    SsRun *run = predictor->run;
    SsPrediction *predicted = &access->predicted;
    /* That a scalar or a single row is no block says nothing. */
    if (access->verdict == SS_NOT_APPLICABLE && !predicted->is_block)
        predicted->reason = SS_NO_CODE;
    if (predicted->is_fallback)
        predicted->reason = SS_CODE_FALLBACK;
    if (!predicted->reason)
        return;
    SsRemark *remark = ss_run_remark(run, &access->remarks, predicted->reason, op);
    if (ss_access_light(access) != SS_AMBER)
        remark->kind = SS_REMARK_ANALYSIS;
    if (predictor->written && !predicted->is_fallback)
        add_intel_arguments(predictor, op, access, remark);
}

static void compare_with_observation(SsRun *run, SsAccess *access)
{
    gboolean is_observed =
        access->compiler_choice == SS_COMPILER_BLOCK_OP || access->compiler_choice == SS_COMPILER_NO_BLOCK_OP;
    const SsPrediction *predicted = &access->predicted;
    if (!is_observed || !predicted->is_known || predicted->is_block == ss_access_decision(access).is_block)
        return;
    SsRemarkCode code = predicted->is_block ? SS_CODE_PREDICTED_NOT_OBSERVED : SS_CODE_OBSERVED_NOT_PREDICTED;
    ss_run_remark_with(run, ss_run_remark(run, &access->remarks, code, NULL), "compiler",
                       predicted->compiler);
}

/* Making a descriptor costs a write and a fence in every program. docs/performance.md has the timings. */
static gboolean descriptor_costs_more(const SsTile *tile)
{
    enum { LEAST_PAYING_BYTES = 8192 };
    gint64 bytes = tile->element_bytes;
    for (guint axis = 0; axis < tile->rank; axis++)
        bytes *= tile->axes[axis].size;
    return bytes < LEAST_PAYING_BYTES || !ss_outermost_loop(tile->access.op);
}

static void weigh_descriptor(SsRun *run, const SsTile *tile, SsAccess *access)
{
    gboolean is_made_here =
        tile->access.form == SS_FORM_DESCRIPTOR ? tile->base != NULL : access->raised.is_block;
    if (access->predicted.is_tma && is_made_here && descriptor_costs_more(tile))
        ss_run_remark(run, &access->remarks, SS_CODE_TMA_COSTS_MORE, NULL);
}

void ss_explain_prediction(SsPredictor *predictor, const SsDecision *decision, SsAccess *access)
{
    explain_reason(predictor, decision->tile->access.op, access);
    compare_with_observation(predictor->run, access);
    weigh_descriptor(predictor->run, decision->tile, access);
}
