#include "model/launch.h"

#include "model/schemas.h"

const char *const ss_bounds_names[] = {"unknown", "inside", "outside"};

const SsLaunchResult *ss_access_chosen_launch(const SsTrace *trace, const SsAccess *access)
{
    return trace->chosen_launch && access->launches.length ? access->launches.items : NULL;
}

const SsLaunchResult *ss_access_faulting_launch(const SsAccess *access)
{
    SS_EACH (result, access->launches)
        if (result->fault)
            return result;
    return NULL;
}

const char *ss_program_text(SsArena *arena, SsNumbers program)
{
    return ss_arena_printf(arena, "(%" G_GINT64_FORMAT ", %" G_GINT64_FORMAT ", %" G_GINT64_FORMAT ")",
                           program.items[0], program.items[1], program.items[2]);
}

static gboolean is_met(SsConditions conditions, SsRemarkCode code)
{
    SS_EACH (condition, conditions)
        if (condition->code == code)
            return condition->state <= SS_ASSUMED;
    return FALSE;
}

void ss_trace_take_chosen_launch(SsTrace *trace)
{
    SS_EACH (access, trace->accesses) {
        const SsLaunchResult *result = ss_access_chosen_launch(trace, access);
        if (!result)
            continue;
        access->verdict = result->verdict;
        access->conditions = result->conditions;
        SsRemarks remarks = {0};
        SS_EACH (remark, access->remarks)
            if (!is_met(result->conditions, remark->code))
                SS_APPEND(trace->arena, remarks, *remark);
        access->remarks = remarks;
    }
}

const SsSchema ss_recorded_launch_schema =
    SS_RECORD_SCHEMA(SsRecordedLaunch, SS_STRING_FIELD(SsRecordedLaunch, name),
                     SS_LIST_FIELD(SsRecordedLaunch, grid, ss_int64_schema),
                     SS_LIST_FIELD(SsRecordedLaunch, arguments, ss_parameter_schema));

static const SsSchema witness_schema =
    SS_RECORD_SCHEMA(SsWitness, SS_LIST_FIELD(SsWitness, program, ss_int64_schema),
                     SS_UINT_FIELD(SsWitness, execution), SS_STRING_FIELD(SsWitness, address));

static const SsSchema share_schema = SS_RECORD_SCHEMA(SsGuardShare, SS_UINT_FIELD(SsGuardShare, is_known),
                                                      SS_UINT_FIELD(SsGuardShare, is_estimate),
                                                      SS_FIELD(SsGuardShare, share, ss_double_schema));

const SsSchema ss_launch_result_schema = SS_RECORD_SCHEMA(
    SsLaunchResult, SS_STRING_FIELD(SsLaunchResult, name), SS_UINT_FIELD(SsLaunchResult, number),
    SS_UINT_FIELD(SsLaunchResult, verdict), SS_LIST_FIELD(SsLaunchResult, conditions, ss_condition_schema),
    SS_FIELD(SsLaunchResult, guard, share_schema), SS_UINT_FIELD(SsLaunchResult, bounds),
    SS_UINT_FIELD(SsLaunchResult, overflow), SS_UINT_FIELD(SsLaunchResult, fault),
    SS_FIELD(SsLaunchResult, witness, witness_schema));
