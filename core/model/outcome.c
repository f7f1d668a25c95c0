#include "model/outcome.h"

#include <glib/gi18n.h>

#include "model/schemas.h"

const SsSchema ss_parameter_schema =
    SS_RECORD_SCHEMA(SsParameter, SS_STRING_FIELD(SsParameter, name), SS_UINT_FIELD(SsParameter, kind),
                     SS_STRING_FIELD(SsParameter, value));

static const SsSchema finding_schema =
    SS_RECORD_SCHEMA(SsFinding, SS_STRING_FIELD(SsFinding, code), SS_STRING_FIELD(SsFinding, message),
                     SS_FIELD(SsFinding, place, ss_place_schema), SS_UINT_FIELD(SsFinding, is_after),
                     SS_LIST_FIELD(SsFinding, program, ss_int64_schema), SS_STRING_FIELD(SsFinding, address));

static const SsSchema launch_schema = SS_RECORD_SCHEMA(
    SsLaunchOutcome, SS_STRING_FIELD(SsLaunchOutcome, name), SS_UINT_FIELD(SsLaunchOutcome, status),
    SS_LIST_FIELD(SsLaunchOutcome, grid, ss_int64_schema),
    SS_LIST_FIELD(SsLaunchOutcome, arguments, ss_parameter_schema),
    SS_FIELD(SsLaunchOutcome, finding, finding_schema), SS_UINT_FIELD(SsLaunchOutcome, block_ops),
    SS_UINT_FIELD(SsLaunchOutcome, fallbacks));

static const SsSchema kernel_schema = SS_RECORD_SCHEMA(
    SsKernelOutcome, SS_STRING_FIELD(SsKernelOutcome, name), SS_UINT_FIELD(SsKernelOutcome, status),
    SS_FIELD(SsKernelOutcome, finding, finding_schema), SS_UINT_FIELD(SsKernelOutcome, launches_same),
    SS_UINT_FIELD(SsKernelOutcome, launches_set_aside),
    SS_LIST_FIELD(SsKernelOutcome, launches, launch_schema),
    SS_LIST_FIELD(SsKernelOutcome, notes, finding_schema));

const SsSchema ss_outcome_schema = SS_RECORD_SCHEMA(
    SsOutcome, SS_FIELD(SsOutcome, error, ss_diagnostic_schema), SS_UINT_FIELD(SsOutcome, error_input),
    SS_UINT_FIELD(SsOutcome, status), SS_LIST_FIELD(SsOutcome, kernels, kernel_schema));

const SsSchema ss_check_request_schema = SS_RECORD_SCHEMA(
    SsCheckRequest, SS_STRING_FIELD(SsCheckRequest, after_text), SS_STRING_FIELD(SsCheckRequest, launch_text),
    SS_UINT_FIELD(SsCheckRequest, seed), SS_UINT_FIELD(SsCheckRequest, after_lines_before),
    SS_FIELD(SsCheckRequest, moment, ss_moment_schema), SS_UINT_FIELD(SsCheckRequest, is_untranslated),
    SS_UINT_FIELD(SsCheckRequest, most_programs));

static const SsSchema argument_schema =
    SS_RECORD_SCHEMA(SsArgument, SS_STRING_FIELD(SsArgument, name), SS_STRING_FIELD(SsArgument, value));

const SsSchema ss_probe_request_schema = SS_RECORD_SCHEMA(
    SsProbeRequest, SS_UINT_FIELD(SsProbeRequest, access), SS_STRING_FIELD(SsProbeRequest, launch_text),
    SS_UINT_FIELD(SsProbeRequest, launch), SS_LIST_FIELD(SsProbeRequest, arguments, argument_schema),
    SS_LIST_FIELD(SsProbeRequest, program, ss_int64_schema), SS_UINT_FIELD(SsProbeRequest, execution));

static const SsSchema probe_axis_schema =
    SS_RECORD_SCHEMA(SsProbeAxis, SS_FIELD(SsProbeAxis, size, ss_int64_schema),
                     SS_UINT_FIELD(SsProbeAxis, is_regular), SS_FIELD(SsProbeAxis, stride, ss_int64_schema));

const SsSchema ss_probe_schema = SS_RECORD_SCHEMA(
    SsProbe, SS_FIELD(SsProbe, error, ss_diagnostic_schema),
    SS_LIST_FIELD(SsProbe, launches, ss_string_schema),
    SS_LIST_FIELD(SsProbe, arguments, ss_parameter_schema), SS_LIST_FIELD(SsProbe, grid, ss_int64_schema),
    SS_UINT_FIELD(SsProbe, executions), SS_FIELD(SsProbe, finding, finding_schema),
    SS_STRING_FIELD(SsProbe, buffer), SS_UINT_FIELD(SsProbe, element_bytes),
    SS_LIST_FIELD(SsProbe, axes, probe_axis_schema), SS_LIST_FIELD(SsProbe, offsets, ss_int64_schema),
    SS_LIST_FIELD(SsProbe, active, ss_uint_schema), SS_UINT_FIELD(SsProbe, has_ends),
    SS_FIELD(SsProbe, buffer_start, ss_int64_schema), SS_FIELD(SsProbe, buffer_end, ss_int64_schema));

SsOutcome *ss_outcome_new(void)
{
    return ss_shared_new(sizeof(SsOutcome));
}

SsProbe *ss_probe_new(void)
{
    return ss_shared_new(sizeof(SsProbe));
}

gboolean ss_probe_is_outside(const SsProbe *probe, guint lane)
{
    gint64 offset = probe->offsets.items[lane];
    return probe->has_ends && probe->active.items[lane] &&
           (offset < probe->buffer_start || offset >= probe->buffer_end);
}

guint ss_probe_count_outside(const SsProbe *probe)
{
    guint count = 0;
    for (guint lane = 0; lane < probe->offsets.length; lane++)
        count += ss_probe_is_outside(probe, lane);
    return count;
}

const char *ss_check_status_label(SsCheckStatus status)
{
    static const char *const LABELS[] = {N_("same"), N_("not checked"), N_("different")};
    return _(LABELS[status]);
}

const char *ss_launch_status_label(SsLaunchStatus status)
{
    static const char *const LABELS[] = {N_("same"), N_("different"), N_("outside what is promised"),
                                         N_("not finished")};
    return _(LABELS[status]);
}

char *ss_parameters_format(SsParameters parameters)
{
    GString *text = g_string_new(NULL);
    SS_EACH (parameter, parameters) {
        gboolean is_pointer = parameter->kind == SS_PARAMETER_POINTER;
        if (!is_pointer || !g_str_equal(parameter->value, "0"))
            g_string_append_printf(text, "%s%s%c%s", text->len ? ", " : "", parameter->name,
                                   is_pointer ? '+' : '=', parameter->value);
    }
    return g_string_free(text, FALSE);
}
