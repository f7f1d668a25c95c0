#include "base/json.h"
#include "model/catalogue.h"
#include "model/instruction.h"
#include "model/launch.h"
#include "model/light.h"
#include "model/spelling.h"
#include "present/json-stream.h"
#include "present/report.h"

static void add_known_number(JsonBuilder *json, const char *name, guint number)
{
    if (number)
        ss_json_integer(json, name, number);
    else
        ss_json_null(json, name);
}

static void add_line(JsonBuilder *json, guint line)
{
    add_known_number(json, "line", line);
}

static void add_source_members(JsonBuilder *json, SsSource source)
{
    ss_json_path(json, "file", source.file);
    add_line(json, source.line);
}

static void add_cause(JsonBuilder *json, const SsPlace *cause)
{
    if (!cause->op) {
        ss_json_null(json, "cause");
        return;
    }
    ss_json_begin_object(json, "cause");
    add_line(json, cause->line);
    ss_json_string(json, "op", cause->name);
    ss_json_begin_object(json, "source");
    add_source_members(json, cause->source);
    json_builder_end_object(json);
    json_builder_end_object(json);
}

static void add_remark_items(JsonBuilder *json, SsRemarks remarks)
{
    SS_EACH (remark, remarks) {
        g_autofree char *message = ss_remark_message(remark, SS_UNTRANSLATED);
        g_autofree char *hint = ss_remark_hint(remark, SS_UNTRANSLATED);
        ss_json_begin_object(json, NULL);
        ss_json_string(json, "code", ss_code_name(remark->code));
        ss_json_string(json, "kind", ss_remark_kind_names[remark->kind]);
        ss_json_string(json, "message", message);
        add_cause(json, &remark->cause);
        ss_json_string(json, "hint", hint);
        ss_json_string(json, "assume", remark->assumption);
        json_builder_end_object(json);
    }
}

static void add_instruction(JsonBuilder *json, const SsBlockInstruction *instruction)
{
    if (!instruction->kind) {
        ss_json_null(json, "instruction");
        return;
    }
    ss_json_begin_object(json, "instruction");
    ss_json_string(json, "kind", ss_instruction_kind_names[instruction->kind]);
    ss_json_integer(json, "element_bits", instruction->element_bits);
    ss_json_integer(json, "height", instruction->height);
    ss_json_integer(json, "width", instruction->width);
    ss_json_integer(json, "array_length", instruction->array_length);
    ss_json_integer(json, "count", instruction->count);
    ss_json_boolean(json, "in_opencl", !instruction->is_beyond_opencl);
    json_builder_end_object(json);
}

static void add_prediction(JsonBuilder *json, const char *name, const SsPrediction *prediction)
{
    ss_json_begin_object(json, name);
    if (prediction->is_known)
        ss_json_boolean(json, "block", prediction->is_block);
    else
        ss_json_null(json, "block");
    ss_json_boolean(json, "slow", prediction->is_slow);
    ss_json_string(json, "reason", ss_code_name(prediction->reason));
    ss_json_string(json, "compiler", prediction->compiler);
    ss_json_string(json, "mark", ss_order_names[prediction->mark]);
    const SsBlockInstruction *size = &prediction->instruction;
    g_autofree char *tile = g_strdup_printf("%ux%ux%u", size->height, size->width, size->array_length);
    ss_json_string(json, "tile", size->kind ? tile : NULL);
    json_builder_end_object(json);
}

static void add_conditions(JsonBuilder *json, SsConditions conditions)
{
    ss_json_begin_array(json, "conditions");
    SS_EACH (condition, conditions) {
        ss_json_begin_object(json, NULL);
        ss_json_string(json, "name", ss_code_name(condition->code));
        ss_json_string(json, "state", ss_condition_state_names[condition->state]);
        ss_json_string(json, "found", condition->found.english);
        ss_json_string(json, "needed", condition->needed.english);
        ss_json_string(json, "witness", condition->witness.english);
        ss_json_string(json, "assume", condition->assumption);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void add_witness(JsonBuilder *json, const SsLaunchResult *result)
{
    if (!result->fault) {
        ss_json_null(json, "witness");
        return;
    }
    ss_json_begin_object(json, "witness");
    ss_json_begin_array(json, "program");
    SS_EACH (number, result->witness.program)
        ss_json_integer(json, NULL, *number);
    json_builder_end_array(json);
    ss_json_string(json, "address", result->witness.address);
    json_builder_end_object(json);
}

static void add_launch(JsonBuilder *json, const SsLaunchResult *result)
{
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "name", result->name);
    ss_json_string(json, "verdict", ss_verdict_names[result->verdict]);
    ss_json_string(json, "bounds", ss_bounds_names[result->bounds]);
    if (result->overflow == SS_WRAP_UNKNOWN)
        ss_json_null(json, "overflow");
    else
        ss_json_boolean(json, "overflow", result->overflow == SS_WRAP_CONFIRMED);
    ss_json_string(json, "fault", ss_code_name(result->fault));
    add_witness(json, result);
    if (result->guard.is_known)
        json_builder_add_double_value(json_builder_set_member_name(json, "guard_share"), result->guard.share);
    else
        ss_json_null(json, "guard_share");
    add_conditions(json, result->conditions);
    json_builder_end_object(json);
}

static void add_block_io(JsonBuilder *json, const SsAccess *access)
{
    ss_json_begin_object(json, "block_io");
    ss_json_string(json, "verdict", ss_verdict_names[access->verdict]);
    ss_json_string(json, "order", ss_order_names[access->order]);
    ss_json_string(json, "mark", access->block_mark);
    ss_json_string(json, "compiler", ss_compiler_choice_names[access->compiler_choice]);
    ss_json_boolean(json, "compiler_disagrees", access->compiler_disagrees);
    ss_json_string(json, "light", ss_light_names[ss_access_light(access)]);
    add_prediction(json, "predicted", &access->predicted);
    add_prediction(json, "raised", &access->raised);
    add_instruction(json, &access->instruction);
    ss_json_begin_object(json, "prefetch");
    ss_json_string(json, "verdict", ss_verdict_names[access->prefetch_verdict]);
    add_instruction(json, &access->prefetch);
    json_builder_end_object(json);
    add_conditions(json, access->conditions);
    json_builder_end_object(json);
}

static void add_axis_column(JsonBuilder *json, const char *name, SsAxes axes, glong member)
{
    ss_json_begin_array(json, name);
    SS_EACH (axis, axes)
        ss_json_formula(json, NULL, ss_axis_member(axis, member));
    json_builder_end_array(json);
}

static void add_shape(JsonBuilder *json, const char *name, SsAxes axes)
{
    ss_json_begin_array(json, name);
    SS_EACH (axis, axes)
        ss_json_integer(json, NULL, axis->size);
    json_builder_end_array(json);
}

static void add_descriptor(JsonBuilder *json, const SsDescriptor *descriptor)
{
    if (!descriptor->base) {
        ss_json_null(json, "descriptor");
        return;
    }
    ss_json_begin_object(json, "descriptor");
    ss_json_formula(json, "base", descriptor->base);
    add_axis_column(json, "shape", descriptor->axes, G_STRUCT_OFFSET(SsAxis, bound));
    add_axis_column(json, "strides", descriptor->axes, G_STRUCT_OFFSET(SsAxis, stride));
    add_shape(json, "block", descriptor->axes);
    add_axis_column(json, "offsets", descriptor->axes, G_STRUCT_OFFSET(SsAxis, offset));
    ss_json_boolean(json, "transposed", descriptor->is_transposed);
    ss_json_formula(json, "guard", descriptor->guard);
    ss_json_formula(json, "active_if", descriptor->runs_if);
    json_builder_end_object(json);
}

static void add_source(JsonBuilder *json, const SsAccess *access)
{
    ss_json_begin_object(json, "source");
    add_source_members(json, access->place.source);
    ss_json_begin_array(json, "calls");
    SS_EACH (call, access->calls) {
        ss_json_begin_object(json, NULL);
        add_source_members(json, *call);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    json_builder_end_object(json);
}

static void add_acceptance(JsonBuilder *json, const SsAcceptance *entry)
{
    if (!entry) {
        ss_json_null(json, "accepted");
        return;
    }
    ss_json_begin_object(json, "accepted");
    ss_json_string(json, "reason", entry->reason);
    ss_json_path(json, "file", entry->path);
    add_line(json, entry->line);
    json_builder_end_object(json);
}

static void add_access(JsonBuilder *json, const SsReport *report, const SsSurveySection *result,
                       const SsAccess *access)
{
    const SsSection *section = result->section;
    ss_json_begin_object(json, NULL);
    ss_json_string(json, "id", access->id);
    ss_json_integer(json, "section", section->number);
    ss_json_string(json, "step", section->pass);
    ss_json_string(json, "made_by", section->made_by);
    ss_json_boolean(json, "final", result->is_final);
    ss_json_string(json, "function", access->function);
    add_line(json, access->place.line);
    ss_json_string(json, "op", access->place.name);
    add_source(json, access);
    ss_json_string(json, "direction", ss_direction_names[access->direction]);
    ss_json_string(json, "name", access->name);
    ss_json_string(json, "element", access->element);
    add_shape(json, "shape", access->axes);
    ss_json_string(json, "form", ss_form_names[access->form]);
    ss_json_formula(json, "address", access->address);
    ss_json_formula(json, "base", access->base);
    add_axis_column(json, "strides", access->axes, G_STRUCT_OFFSET(SsAxis, stride));
    add_axis_column(json, "offsets", access->axes, G_STRUCT_OFFSET(SsAxis, offset));
    ss_json_string(json, "mask", ss_mask_kind_names[access->mask]);
    add_axis_column(json, "lower_bounds", access->axes, G_STRUCT_OFFSET(SsAxis, lower_bound));
    add_axis_column(json, "bounds", access->axes, G_STRUCT_OFFSET(SsAxis, bound));
    add_axis_column(json, "indices", access->axes, G_STRUCT_OFFSET(SsAxis, index));
    ss_json_string(json, "raise", ss_raise_names[access->raise]);
    ss_json_formula(json, "guard", access->guard);
    ss_json_formula(json, "active_if", access->active_if);
    ss_json_boolean(json, "missed", ss_access_is_missed(access));
    ss_json_boolean(json, "worse", g_hash_table_contains(report->survey->regressions, access));
    add_acceptance(json, g_hash_table_lookup(report->accepted, access));
    add_block_io(json, access);
    ss_json_begin_array(json, "launches");
    SS_EACH (launch, access->launches)
        add_launch(json, launch);
    json_builder_end_array(json);
    add_descriptor(json, &access->descriptor);
    ss_json_begin_array(json, "remarks");
    add_remark_items(json, access->remarks);
    json_builder_end_array(json);
    json_builder_end_object(json);
}

static void add_errors(JsonBuilder *json, const SsSurveyFile *file)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsDiagnostics errors = ss_survey_file_errors(file, arena);
    ss_json_begin_array(json, "errors");
    SS_EACH (error, errors) {
        ss_json_begin_object(json, NULL);
        ss_json_integer(json, "line", error->line);
        ss_json_integer(json, "column", error->column);
        ss_json_string(json, "message", error->message);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void add_entry(JsonBuilder *json, const SsSurveyFile *file)
{
    if (!file->entry) {
        ss_json_null(json, "cache_entry");
        return;
    }
    g_autofree char *tile =
        file->document ? ss_section_tile(file->document, ss_document_main_section(file->document)) : NULL;
    ss_json_begin_object(json, "cache_entry");
    ss_json_string(json, "name", file->entry->name);
    ss_json_string(json, "tile", tile);
    add_known_number(json, "num_warps", file->entry->num_warps);
    ss_json_string(json, "target", file->entry->target);
    ss_json_begin_array(json, "stages");
    SS_EACH (stage, file->entry->stages)
        ss_json_string(json, NULL, stage->name);
    json_builder_end_array(json);
    json_builder_end_object(json);
}

static void add_state(JsonBuilder *json, const char *name, const SsAccess *access)
{
    ss_json_begin_object(json, name);
    add_line(json, access->place.line);
    ss_json_string(json, "verdict", ss_verdict_names[access->verdict]);
    ss_json_string(json, "mark", access->block_mark);
    json_builder_end_object(json);
}

static void add_changes(JsonBuilder *json, const SsSurveyFile *file)
{
    ss_json_begin_array(json, "changes");
    SS_EACH (section, file->sections) {
        SS_EACH (change, section->changes) {
            ss_json_begin_object(json, NULL);
            ss_json_string(json, "id", change->after->id);
            ss_json_integer(json, "section", section->section->number);
            ss_json_string(json, "pass", section->section->made_by);
            add_state(json, "before", change->before);
            add_state(json, "after", change->after);
            json_builder_end_object(json);
        }
    }
    json_builder_end_array(json);
}

static void add_file(SsJsonStream *stream, JsonBuilder *json, const SsReport *report,
                     const SsSurveyFile *file)
{
    ss_json_stream_begin(stream, NULL, JSON_NODE_OBJECT);
    ss_json_path(json, "path", file->path);
    add_entry(json, file);
    add_errors(json, file);
    ss_json_stream_begin(stream, "accesses", JSON_NODE_ARRAY);
    SS_EACH (section, file->sections)
        if (section->trace)
            SS_EACH (access, section->trace->accesses) {
                add_access(json, report, section, access);
                ss_json_stream_flush(stream);
            }
    ss_json_stream_end(stream);
    add_changes(json, file);
    ss_json_stream_begin(stream, "remarks", JSON_NODE_ARRAY);
    SS_EACH (section, file->sections)
        if (section->trace) {
            add_remark_items(json, section->trace->remarks);
            ss_json_stream_flush(stream);
        }
    ss_json_stream_end(stream);
    ss_json_stream_end(stream);
}

gboolean ss_report_write_json(const SsReport *report, GOutputStream *out, GError **error)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    SsJsonStream *stream = ss_json_stream_new(json, out);
    ss_json_integer(json, "version", 1);
    ss_json_string(json, "target", ss_target_names[report->survey->options.target]);
    ss_json_strings(json, "assumptions", report->survey->options.assumptions);
    ss_json_stream_begin(stream, "files", JSON_NODE_ARRAY);
    SS_EACH (file, report->survey->files)
        add_file(stream, json, report, file);
    ss_json_stream_end(stream);
    return ss_json_stream_finish(stream, error);
}

char *ss_report_json(const SsReport *report)
{
    g_autoptr(GOutputStream) out = g_memory_output_stream_new_resizable();
    ss_report_write_json(report, out, NULL);
    g_output_stream_write(out, "", 1, NULL, NULL);
    g_output_stream_close(out, NULL, NULL);
    return g_memory_output_stream_steal_data(G_MEMORY_OUTPUT_STREAM(out));
}
