#include "engine/launches/settle-private.h"

#include "engine/interpreter/incidents.h"

SsLaunchFault *ss_add_fault(const SsSettler *settler, SsSettlement *access, SsRemarkCode code,
                            const SsIrOp *cause, const gint64 program[SS_GRID_AXES])
{
    SsLaunchFault *fault = SS_PUSH(settler->arena, access->faults);
    *fault = (SsLaunchFault){
        .code = code, .cause = cause, .witness.program = ss_grid_numbers(settler->arena, program)};
    return fault;
}

void ss_fault_with(const SsSettler *settler, SsLaunchFault *fault, const char *name, const char *value)
{
    SS_APPEND(settler->arena, fault->arguments, ((SsRemarkArgument){name, ss_verbatim(value)}));
}

static SsLaunch *as_recorded(const SsAnalysis *analysis, const SsLaunch *given, SsSettlements accesses)
{
    SsLaunch *launch = ss_launch_copy(analysis->arena, given);
    SsIrOps ops = {0};
    SS_EACH (access, accesses)
        SS_APPEND(analysis->arena, ops, access->tile->access.op);
    launch->is_recorded = TRUE;
    ss_forget_written_contents(analysis, ops, launch);
    return launch;
}

void ss_settle(SsReplayer *replayer, const SsLaunch *given, const SsHardware *hardware, SsSettleMeans means,
               SsSettlements accesses)
{
    if (!accesses.length)
        return;
    SsAnalysis *analysis = accesses.items[0].tile->analysis;
    SsLaunch *launch = as_recorded(analysis, given, accesses);
    SsBinding *binding = ss_binding_new(analysis, ss_replayer_kernel(replayer), launch);
    SsSettler settler = {analysis->arena, binding, replayer, launch, means};
    g_autoptr(GHashTable) hinted = g_hash_table_new(NULL, NULL);
    ss_replayer_start(replayer, launch);
    binding->has_true_facts = ss_settle_divisibility(&settler, accesses);
    /* In order, since the contents that one access loads may be the indices of the next. */
    SS_EACH (access, accesses)
        ss_settle_bounds(&settler, access);
    ss_settle_assumptions(&settler, accesses);
    SS_EACH (access, accesses) {
        ss_settle_hints(&settler, access, hinted);
        ss_settle_verdict(&settler, access, hardware);
        access->result.name = launch->name;
        SS_EACH (fault, access->faults)
            if (!access->result.fault || fault->witness.address) {
                access->result.fault = fault->code;
                access->result.witness = fault->witness;
            }
    }
}
