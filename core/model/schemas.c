#include "model/schemas.h"

#include "model/launch.h"
#include "model/snapshot.h"

const SsSchema ss_job_schema = SS_RECORD_SCHEMA(
    SsJob, SS_STRING_FIELD(SsJob, path), SS_STRING_FIELD(SsJob, text), SS_UINT_FIELD(SsJob, lines_before),
    SS_UINT_FIELD(SsJob, stage), SS_UINT_FIELD(SsJob, route), SS_UINT_FIELD(SsJob, target),
    SS_UINT_FIELD(SsJob, triton), SS_LIST_FIELD(SsJob, assumptions, ss_string_schema),
    SS_LIST_FIELD(SsJob, disabled_steps, ss_string_schema), SS_STRING_FIELD(SsJob, syntax),
    SS_STRING_FIELD(SsJob, syntax_path), SS_STRING_FIELD(SsJob, passes),
    SS_FIELD(SsJob, block_calls, ss_block_calls_schema), SS_UINT_FIELD(SsJob, num_warps),
    SS_UINT_FIELD(SsJob, skims), SS_UINT_FIELD(SsJob, input_num_warps), SS_STRING_FIELD(SsJob, access),
    SS_UINT_FIELD(SsJob, wants_verdicts), SS_UINT_FIELD(SsJob, wants_code),
    SS_UINT_FIELD(SsJob, input_triton), SS_STRING_FIELD(SsJob, launch_text),
    SS_STRING_FIELD(SsJob, launch_path), SS_UINT_FIELD(SsJob, launch), SS_UINT_FIELD(SsJob, launch_origin));

const SsSchema ss_moment_schema =
    SS_RECORD_SCHEMA(SsMoment, SS_UINT_FIELD(SsMoment, step), SS_UINT_FIELD(SsMoment, event));

static const SsSchema source_schema =
    SS_RECORD_SCHEMA(SsSource, SS_STRING_FIELD(SsSource, file), SS_UINT_FIELD(SsSource, line),
                     SS_UINT_FIELD(SsSource, column));

const SsSchema ss_place_schema = SS_RECORD_SCHEMA(
    SsPlace, SS_UINT_FIELD(SsPlace, op), SS_STRING_FIELD(SsPlace, name), SS_UINT_FIELD(SsPlace, line),
    SS_UINT_FIELD(SsPlace, column), SS_FIELD(SsPlace, source, source_schema));

const SsSchema ss_diagnostic_schema =
    SS_RECORD_SCHEMA(SsDiagnostic, SS_UINT_FIELD(SsDiagnostic, line), SS_UINT_FIELD(SsDiagnostic, column),
                     SS_STRING_FIELD(SsDiagnostic, message));

static const SsSchema phrase_schema =
    SS_RECORD_SCHEMA(SsPhrase, SS_STRING_FIELD(SsPhrase, english), SS_STRING_FIELD(SsPhrase, translated));

static const SsSchema argument_schema =
    SS_RECORD_SCHEMA(SsRemarkArgument, SS_STRING_FIELD(SsRemarkArgument, name),
                     SS_FIELD(SsRemarkArgument, value, phrase_schema));

static const SsSchema remark_schema = SS_RECORD_SCHEMA(
    SsRemark, SS_UINT_FIELD(SsRemark, code), SS_UINT_FIELD(SsRemark, kind), SS_UINT_FIELD(SsRemark, step),
    SS_LIST_FIELD(SsRemark, arguments, argument_schema), SS_FIELD(SsRemark, cause, ss_place_schema),
    SS_LIST_FIELD(SsRemark, path, ss_uint_schema), SS_STRING_FIELD(SsRemark, assumption));

const SsSchema ss_condition_schema = SS_RECORD_SCHEMA(
    SsCondition, SS_UINT_FIELD(SsCondition, code), SS_UINT_FIELD(SsCondition, state),
    SS_FIELD(SsCondition, found, phrase_schema), SS_FIELD(SsCondition, needed, phrase_schema),
    SS_FIELD(SsCondition, witness, phrase_schema), SS_STRING_FIELD(SsCondition, assumption));

static const SsSchema axis_schema =
    SS_RECORD_SCHEMA(SsAxis, SS_FIELD(SsAxis, size, ss_int64_schema), SS_FORMULA_FIELD(SsAxis, stride),
                     SS_FORMULA_FIELD(SsAxis, offset), SS_FORMULA_FIELD(SsAxis, lower_bound),
                     SS_FORMULA_FIELD(SsAxis, bound), SS_FORMULA_FIELD(SsAxis, index));

static const SsSchema descriptor_schema = SS_RECORD_SCHEMA(
    SsDescriptor, SS_FORMULA_FIELD(SsDescriptor, base), SS_LIST_FIELD(SsDescriptor, axes, axis_schema),
    SS_UINT_FIELD(SsDescriptor, is_transposed), SS_FORMULA_FIELD(SsDescriptor, guard),
    SS_FORMULA_FIELD(SsDescriptor, runs_if));

static const SsSchema code_schema = SS_RECORD_SCHEMA(SsGeneratedOps, SS_UINT_FIELD(SsGeneratedOps, step),
                                                     SS_STRING_FIELD(SsGeneratedOps, text));

static const SsSchema instruction_schema = SS_RECORD_SCHEMA(
    SsBlockInstruction, SS_UINT_FIELD(SsBlockInstruction, kind),
    SS_UINT_FIELD(SsBlockInstruction, element_bits), SS_UINT_FIELD(SsBlockInstruction, height),
    SS_UINT_FIELD(SsBlockInstruction, width), SS_UINT_FIELD(SsBlockInstruction, array_length),
    SS_UINT_FIELD(SsBlockInstruction, count), SS_UINT_FIELD(SsBlockInstruction, is_beyond_opencl));

static const SsSchema prediction_schema =
    SS_RECORD_SCHEMA(SsPrediction, SS_UINT_FIELD(SsPrediction, is_known), SS_UINT_FIELD(SsPrediction, is_tma),
                     SS_UINT_FIELD(SsPrediction, is_fallback), SS_UINT_FIELD(SsPrediction, is_block),
                     SS_UINT_FIELD(SsPrediction, is_slow), SS_UINT_FIELD(SsPrediction, reason),
                     SS_STRING_FIELD(SsPrediction, compiler), SS_UINT_FIELD(SsPrediction, mark),
                     SS_FIELD(SsPrediction, instruction, instruction_schema));

static const SsSchema access_schema = SS_RECORD_SCHEMA(
    SsAccess, SS_STRING_FIELD(SsAccess, id), SS_STRING_FIELD(SsAccess, function),
    SS_FIELD(SsAccess, place, ss_place_schema), SS_LIST_FIELD(SsAccess, calls, source_schema),
    SS_UINT_FIELD(SsAccess, direction), SS_STRING_FIELD(SsAccess, name), SS_STRING_FIELD(SsAccess, element),
    SS_UINT_FIELD(SsAccess, form), SS_FORMULA_FIELD(SsAccess, address), SS_FORMULA_FIELD(SsAccess, predicate),
    SS_FORMULA_FIELD(SsAccess, base), SS_LIST_FIELD(SsAccess, axes, axis_schema),
    SS_UINT_FIELD(SsAccess, mask), SS_FORMULA_FIELD(SsAccess, active_if), SS_UINT_FIELD(SsAccess, raise),
    SS_FORMULA_FIELD(SsAccess, guard), SS_UINT_FIELD(SsAccess, verdict), SS_UINT_FIELD(SsAccess, order),
    SS_LIST_FIELD(SsAccess, conditions, ss_condition_schema), SS_LIST_FIELD(SsAccess, remarks, remark_schema),
    SS_FIELD(SsAccess, descriptor, descriptor_schema), SS_STRING_FIELD(SsAccess, block_mark),
    SS_UINT_FIELD(SsAccess, compiler_choice), SS_UINT_FIELD(SsAccess, compiler_disagrees),
    SS_FIELD(SsAccess, instruction, instruction_schema), SS_FIELD(SsAccess, observed, instruction_schema),
    SS_FIELD(SsAccess, predicted, prediction_schema), SS_FIELD(SsAccess, raised, prediction_schema),
    SS_LIST_FIELD(SsAccess, instruction_shape, ss_int64_schema), SS_UINT_FIELD(SsAccess, prefetch_verdict),
    SS_FIELD(SsAccess, prefetch, instruction_schema), SS_UINT_FIELD(SsAccess, loop_depth),
    SS_UINT_FIELD(SsAccess, feeds_dot), SS_FIELD(SsAccess, bytes, ss_int64_schema),
    SS_LIST_FIELD(SsAccess, code, code_schema), SS_LIST_FIELD(SsAccess, launches, ss_launch_result_schema),
    SS_FORMULA_FIELD(SsAccess, narrow_offset), SS_UINT_FIELD(SsAccess, narrow_offset_bytes));

static const SsSchema event_schema = SS_RECORD_SCHEMA(
    SsEvent, SS_UINT_FIELD(SsEvent, kind), SS_UINT_FIELD(SsEvent, op), SS_UINT_FIELD(SsEvent, value));

static const SsSchema step_schema = SS_RECORD_SCHEMA(
    SsStep, SS_STRING_FIELD(SsStep, name), SS_STRING_FIELD(SsStep, pipeline),
    SS_UINT_FIELD(SsStep, ops_added), SS_UINT_FIELD(SsStep, ops_removed), SS_UINT_FIELD(SsStep, ops_changed),
    SS_LIST_FIELD(SsStep, events, event_schema), SS_UINT_FIELD(SsStep, disabled));

const SsSchema ss_trace_schema = SS_RECORD_SCHEMA(
    SsTrace, SS_LIST_FIELD(SsTrace, errors, ss_diagnostic_schema), SS_UINT_FIELD(SsTrace, stage),
    SS_UINT_FIELD(SsTrace, route), SS_UINT_FIELD(SsTrace, is_xegpu_input), SS_UINT_FIELD(SsTrace, is_for_tma),
    SS_STRING_FIELD(SsTrace, next_pipeline), SS_LIST_FIELD(SsTrace, steps, step_schema),
    SS_LIST_FIELD(SsTrace, accesses, access_schema), SS_LIST_FIELD(SsTrace, remarks, remark_schema),
    SS_LIST_FIELD(SsTrace, launches, ss_recorded_launch_schema), SS_UINT_FIELD(SsTrace, chosen_launch),
    SS_FIELD(SsTrace, launch_error, ss_diagnostic_schema));

static const SsSchema runs_schema = SS_RECORD_SCHEMA(
    SsRuns, SS_LIST_FIELD(SsRuns, contiguity, ss_int64_schema),
    SS_LIST_FIELD(SsRuns, divisibility, ss_int64_schema), SS_LIST_FIELD(SsRuns, constancy, ss_int64_schema));

static const SsSchema fact_schema = SS_RECORD_SCHEMA(
    SsFact, SS_UINT_FIELD(SsFact, kind), SS_FORMULA_FIELD(SsFact, expression), SS_FORMULA_FIELD(SsFact, base),
    SS_FORMULA_FIELD(SsFact, offset), SS_LIST_FIELD(SsFact, axes, axis_schema),
    SS_UINT_FIELD(SsFact, regular), SS_FIELD(SsFact, runs, runs_schema),
    SS_FIELD(SsFact, triton_runs, runs_schema), SS_FORMULA_FIELD(SsFact, constant));

static const SsSchema value_schema = SS_RECORD_SCHEMA(
    SsValue, SS_UINT_FIELD(SsValue, id), SS_STRING_FIELD(SsValue, name), SS_STRING_FIELD(SsValue, label),
    SS_STRING_FIELD(SsValue, type), SS_UINT_FIELD(SsValue, op), SS_UINT_FIELD(SsValue, line),
    SS_UINT_FIELD(SsValue, is_argument), SS_LIST_FIELD(SsValue, incoming, ss_uint_schema),
    SS_FIELD(SsValue, fact, fact_schema), SS_STRING_FIELD(SsValue, layout));

static const SsSchema op_schema = SS_RECORD_SCHEMA(
    SsOp, SS_FIELD(SsOp, place, ss_place_schema), SS_UINT_FIELD(SsOp, kind), SS_UINT_FIELD(SsOp, parent),
    SS_UINT_FIELD(SsOp, region), SS_UINT_FIELD(SsOp, first_line), SS_UINT_FIELD(SsOp, last_line),
    SS_UINT_FIELD(SsOp, origin), SS_UINT_FIELD(SsOp, born_step), SS_UINT_FIELD(SsOp, changed_step),
    SS_UINT_FIELD(SsOp, access), SS_STRING_FIELD(SsOp, detail), SS_UINT_FIELD(SsOp, is_opaque),
    SS_LIST_FIELD(SsOp, operands, ss_uint_schema), SS_LIST_FIELD(SsOp, results, ss_uint_schema),
    SS_LIST_FIELD(SsOp, arguments, ss_uint_schema));

const SsSchema ss_snapshot_schema = SS_RECORD_SCHEMA(
    SsSnapshot, SS_STRING_FIELD(SsSnapshot, text), SS_LIST_FIELD(SsSnapshot, ops, op_schema),
    SS_LIST_FIELD(SsSnapshot, values, value_schema), SS_UINT_FIELD(SsSnapshot, changed_value),
    SS_FORMULA_FIELD(SsSnapshot, previous_expression));
