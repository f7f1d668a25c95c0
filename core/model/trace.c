#include "model/trace.h"

#include <glib/gi18n.h>

#include "base/error.h"

const char *const ss_stage_names[] = {"",         "input", "block-pointers", "descriptors",
                                      "block-io", "xegpu", "xevm",           NULL};
const char *const ss_route_names[] = {"", "block-pointers", "descriptors", NULL};
const char *const ss_target_names[] = {
#define SS_TARGET(id, name, title, hardware) name,
#include "model/target-table.h"
#undef SS_TARGET
    NULL};
const char *const ss_triton_names[] = {"", "3.6", "3.8", NULL};
const char *const ss_remark_kind_names[] = {"passed", "missed", "analysis", "failure"};
const char *const ss_condition_state_names[] = {"proved", "assumed", "unknown", "violated"};
const char *const ss_verdict_names[] = {"eligible", "conditional", "ineligible", "not-applicable"};
const char *const ss_order_names[] = {NULL, "row_major", "column_major"};
const char *const ss_form_names[] = {"pointers", "block-pointer", "descriptor", "scalar"};
const char *const ss_mask_kind_names[] = {"none", "box", "other"};
const char *const ss_raise_names[] = {"raised", "guarded", "skipped", "not-needed"};
const char *const ss_direction_names[] = {"load", "store", "atomic", "unknown"};

SsTrace *ss_trace_new(void)
{
    return ss_shared_new(sizeof(SsTrace));
}

static const SsRemark *first_failure(SsRemarks remarks)
{
    SS_EACH (remark, remarks)
        if (remark->kind == SS_REMARK_FAILURE)
            return remark;
    return NULL;
}

const SsRemark *ss_trace_failure(const SsTrace *trace)
{
    return first_failure(trace->remarks);
}

const SsRemark *ss_access_fault(const SsAccess *access)
{
    return first_failure(access->remarks);
}

static const SsStep *find_step(const SsTrace *trace, const char *name)
{
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(name, 10, 1, G_MAXUINT, &number, NULL))
        return number <= trace->steps.length ? &trace->steps.items[number - 1] : NULL;
    SS_EACH (step, trace->steps)
        if (g_str_equal(step->name, name))
            return step;
    return NULL;
}

gboolean ss_trace_parse_moment(const SsTrace *trace, const char *text, SsMoment *moment, GError **error)
{
    const char *colon = strrchr(text, ':');
    g_autofree char *name = colon ? g_strndup(text, colon - text) : g_strdup(text);
    const SsStep *step = find_step(trace, name);
    if (!step) {
        g_autoptr(GString) names = g_string_new(NULL);
        SS_EACH (known, trace->steps)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", known->name);
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("there is no step '%s'; the steps are: %s"), name,
                    names->str);
        return FALSE;
    }
    guint64 event = SS_STEP_END;
    if (colon && !g_ascii_string_to_unsigned(colon + 1, 10, 0, step->events.length, &event, NULL)) {
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("the sub-steps of '%s' run from 0 to %u"), step->name,
                    step->events.length);
        return FALSE;
    }
    *moment = (SsMoment){step - trace->steps.items, event};
    return TRUE;
}

gboolean ss_access_is_missed(const SsAccess *access)
{
    if (ss_access_fault(access))
        return TRUE;
    return access->verdict != SS_NOT_APPLICABLE &&
           (access->raise == SS_SKIPPED || access->verdict != SS_ELIGIBLE);
}

int ss_access_compare_weight(const SsAccess *a, const SsAccess *b)
{
    if (a->feeds_dot != b->feeds_dot)
        return a->feeds_dot ? -1 : 1;
    if (a->loop_depth != b->loop_depth)
        return a->loop_depth > b->loop_depth ? -1 : 1;
    return (a->bytes < b->bytes) - (a->bytes > b->bytes);
}
