#include "engine/interpreter/compare.h"

#include <glib/gi18n.h>
#include <math.h>

#include "engine/interpreter/workgroup.h"

/* A rewrite may do more work than its original, as when it computes both sides of a guard. */
enum { REWRITE_WORK_FACTOR = 2, REWRITE_WORK_ALLOWANCE = 1 << 20, LEAST_WORK_OF_A_PROGRAM = 8 };
/* Each lane computes the scalars and its own addresses. */
enum { LANES_WORK_FACTOR = 32 };

typedef struct {
    SsArena *arena;
    const SsPair *pair;
    const SsLaunch *launch;
    gint64 work_limit;
    gint64 programs_run;
    SsLaunchComparison result;
} Run;

static gint64 grid_size(const SsLaunch *launch)
{
    __int128 count = (__int128)launch->grid[0] * launch->grid[1] * launch->grid[2];
    return (gint64)MIN(count, G_MAXINT64);
}

static gint64 program_count(const SsLaunch *launch)
{
    if (launch->is_made_up)
        return 1;
    return launch->most_programs ? MIN(grid_size(launch), launch->most_programs) : grid_size(launch);
}

static gboolean run_program(SsMachine *machine, gint64 number)
{
    const SsLaunch *launch = machine->launch;
    const gint64 *grid = launch->grid;
    if (launch->most_programs && number > 0)
        number = (gint64)((__int128)number * (grid_size(launch) - 1) / MAX(program_count(launch) - 1, 1));
    gint64 program[] = {number % grid[0], number / grid[0] % grid[1], number / grid[0] / grid[1]};
    return ss_machine_run(machine, launch->is_made_up ? launch->program : program);
}

static gint64 limit_for(const Run *run, const SsMachine *machine)
{
    if (machine->workgroup)
        return LANES_WORK_FACTOR * (run->work_limit + REWRITE_WORK_ALLOWANCE);
    return machine == run->pair->after ? REWRITE_WORK_FACTOR * run->work_limit + REWRITE_WORK_ALLOWANCE
                                       : run->work_limit;
}

static void replay(const Run *run, SsMachine *machine, gint64 programs)
{
    ss_machine_start(machine, run->launch, limit_for(run, machine));
    for (gint64 number = 0; number < programs && run_program(machine, number); number++)
        continue;
}

typedef struct {
    guint64 address;
    SsDirection other_direction;
    SsIncident last;
} Watch;

static void watch_access(SsMachine *machine, const SsInstruction *instruction, void *data)
{
    Watch *watch = data;
    const SsFootprint *footprint = instruction->footprint;
    for (guint i = 0; footprint && footprint->direction != watch->other_direction && i < footprint->count;
         i++)
        if (footprint->active[i] && watch->address - footprint->addresses[i] < footprint->bytes) {
            watch->last.op = instruction->op;
            memcpy(watch->last.program, machine->program, sizeof machine->program);
        }
}

static char *element_text(const Run *run, SsMachine *machine, const SsLaunchArgument *buffer, guint64 address)
{
    guint bytes = buffer ? MIN(ss_type_element_bytes(buffer->element), sizeof(gint64)) : 1;
    guint64 bits = ss_memory_peek(machine->memory, address - address % bytes, bytes).bits;
    return buffer ? ss_lane_text(run->arena, buffer->element, ss_sign_extend(bits, 8 * bytes))
                  : ss_arena_printf(run->arena, "%u", (guint)bits);
}

/* Memory does not remember who touched it, so the op is found by running again. */
static SsFinding explain(const Run *run, SsMismatch mismatch, guint64 address)
{
    static const char *const WORDING[][2] = {
        [SS_MISMATCH_EXTRA_WRITE] = {"extra-write", N_("writes an address that the original does not")},
        [SS_MISMATCH_EXTRA_READ] = {"extra-read", N_("reads an address that the original does not")},
        [SS_MISMATCH_MISSING_WRITE] = {"missing-write", N_("only the original writes this address")},
        [SS_MISMATCH_MISSING_READ] = {"missing-read", N_("only the original reads this address")},
        [SS_MISMATCH_VALUE] = {"different-value", NULL},
        [SS_MISMATCH_UNDEFINED] =
            {"undefined-value",
             N_("writes a value that depends on undefined lanes, and the original does not")},
    };
    const SsPair *pair = run->pair;
    const SsLaunchArgument *buffer = ss_launch_buffer_at(run->launch, address);
    const char *message = mismatch != SS_MISMATCH_VALUE
                              ? _(WORDING[mismatch][1])
                              : ss_arena_printf(run->arena, _("writes %s where the original writes %s"),
                                                element_text(run, pair->after, buffer, address),
                                                element_text(run, pair->before, buffer, address));
    gboolean is_read = mismatch == SS_MISMATCH_EXTRA_READ || mismatch == SS_MISMATCH_MISSING_READ;
    gboolean is_missing = mismatch == SS_MISMATCH_MISSING_READ || mismatch == SS_MISMATCH_MISSING_WRITE;
    SsMachine *machine = is_missing ? pair->before : pair->after;
    Watch watch = {.address = address, .other_direction = is_read ? SS_STORE : SS_LOAD};
    SsObserver usual = machine->observer;
    machine->observer = (SsObserver){.ran = watch_access, .data = &watch};
    replay(run, machine, run->programs_run);
    machine->observer = usual;

    SsFinding finding = ss_finding_at(run->arena, watch.last.op, WORDING[mismatch][0], message);
    if (buffer && mismatch == SS_MISMATCH_VALUE)
        address -= address % ss_type_element_bytes(buffer->element);
    finding.is_after = !is_missing;
    finding.program = ss_grid_numbers(run->arena, watch.last.program);
    finding.address = ss_launch_address_text(run->arena, run->launch, address);
    return finding;
}

static gboolean conclude(Run *run, SsLaunchStatus status, const SsMachine *machine,
                         const SsIncident *incident)
{
    run->result.status = status;
    run->result.stopped = status == SS_LAUNCH_DIFFERENT ? NULL : machine;
    run->result.finding = ss_incident_describe(run->arena, incident, run->launch);
    run->result.finding.is_after = machine == run->pair->after;
    return FALSE;
}

static gboolean conclude_from_stop(Run *run, const SsMachine *machine)
{
    SsIncidentKind kind = machine->stop.kind;
    SsLaunchStatus status = SS_LAUNCH_OUTSIDE;
    if (kind >= SS_FIRST_LIMIT)
        status = SS_LAUNCH_UNFINISHED;
    else if (machine == run->pair->after)
        status = SS_LAUNCH_DIFFERENT;
    return conclude(run, status, machine, &machine->stop);
}

static gboolean conclude_different(Run *run, SsFinding finding)
{
    run->result.status = SS_LAUNCH_DIFFERENT;
    run->result.finding = finding;
    return FALSE;
}

static gboolean have_same_effects(Run *run)
{
    SsMachine *before = run->pair->before;
    SsMachine *after = run->pair->after;
    ss_workgroup_forgive_rounding(before, after);
    /* On the way to lanes, MLIR removes loads that nothing uses. */
    gboolean needs_every_read = run->pair->is_rewrite && !after->workgroup;
    guint64 address;
    SsMismatch mismatch = ss_memory_compare(before->memory, after->memory, needs_every_read, &address);
    if (mismatch)
        return conclude_different(run, explain(run, mismatch, address));
    for (guint kind = 0; kind < SS_FIRST_FAULT; kind++)
        if (after->breaches[kind].kind && !before->breaches[kind].kind)
            return conclude(run, SS_LAUNCH_DIFFERENT, after, &after->breaches[kind]);
    ss_memory_forget_accesses(before->memory);
    ss_memory_forget_accesses(after->memory);
    memset(before->breaches, 0, sizeof before->breaches);
    memset(after->breaches, 0, sizeof after->breaches);
    return TRUE;
}

static gboolean is_same_lane(const SsTensor *before, const SsTensor *after, guint i)
{
    const guint8 undefined = SS_TAINT_UNDEFINED | SS_TAINT_DIVISION;
    if (after->taints[i] & undefined && !(before->taints[i] & undefined))
        return FALSE;
    return before->lanes[i] == after->lanes[i] ||
           (before->format && isnan(ss_float_decode(before->format, before->lanes[i])) &&
            isnan(ss_float_decode(before->format, after->lanes[i])));
}

static gboolean return_the_same(Run *run)
{
    const SsMachine *after = run->pair->after;
    SsTensors expected = run->pair->before->returned;
    const char *message = NULL;
    if (expected.length != after->returned.length)
        message = _("returns another number of values");
    for (guint k = 0; !message && k < expected.length; k++) {
        const SsTensor *old = expected.items[k];
        const SsTensor *new = after->returned.items[k];
        if (old->count != new->count || old->format != new->format)
            message = _("returns a value of another type");
        for (guint i = 0; !message && i < old->count; i++)
            if (!is_same_lane(old, new, i))
                message = ss_arena_printf(
                    run->arena, _("lane %u of result %u is %s where the original's is %s"), i, k,
                    new->taints[i] & SS_TAINT_UNDEFINED ? _("undefined")
                                                        : ss_lane_text(run->arena, new->type, new->lanes[i]),
                    ss_lane_text(run->arena, old->type, old->lanes[i]));
    }
    if (!message)
        return TRUE;
    SsFinding finding = ss_finding_at(run->arena, after->kernel, "different-result", message);
    finding.is_after = TRUE;
    finding.program = ss_grid_numbers(run->arena, after->program);
    return conclude_different(run, finding);
}

static gboolean compare_program(Run *run, gint64 number, gboolean is_last)
{
    SsMachine *before = run->pair->before;
    SsMachine *after = run->pair->after;
    run->programs_run = number + 1;
    if (!run_program(before, number))
        return conclude_from_stop(run, before);
    if (!run_program(after, number))
        return conclude_from_stop(run, after);
    run->result.did_something = before->active_lanes || before->returned.length;
    return return_the_same(run) && ((!run->pair->is_rewrite && !is_last) || have_same_effects(run));
}

/* A difference counts only if the whole launch is within what is promised. */
static void confirm_difference(Run *run)
{
    SsMachine *before = run->pair->before;
    replay(run, before, program_count(run->launch));
    const SsIncident *meaningless = &before->breaches[SS_BREACH_DESCRIPTOR_LAST_STRIDE];
    const SsIncident *race = &before->breaches[SS_BREACH_RACE];
    if (before->stop.kind && before->stop.kind < SS_FIRST_LIMIT)
        conclude_from_stop(run, before);
    else if (meaningless->kind)
        conclude(run, SS_LAUNCH_OUTSIDE, before, meaningless);
    else if (race->kind && g_str_has_prefix(run->result.finding.code, "different-"))
        conclude(run, SS_LAUNCH_OUTSIDE, before, race);
}

static gboolean is_block_op(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_XEGPU_LOAD_ND, SS_XEGPU_STORE_ND);
}

static gboolean is_fallback(const SsIrOp *op)
{
    if (!SS_OP_IS_ANY(op, SS_XEGPU_LOAD, SS_XEGPU_STORE))
        return FALSE;
    const SsIrOp *guard = ss_op_parent(op);
    if (!ss_op_is(guard, SS_SCF_IF) ||
        mlirBlockEqual(mlirOperationGetBlock(op->handle), ss_op_entry_block(guard, 0)))
        return FALSE;
    SS_EACH_OP (other, op->module, ss_op_entry_block(guard, 0))
        if (is_block_op(other))
            return TRUE;
    return FALSE;
}

static void count_access(G_GNUC_UNUSED SsMachine *machine, const SsInstruction *instruction, void *data)
{
    SsLaunchComparison *result = data;
    if (!instruction->footprint)
        return;
    result->block_ops += is_block_op(instruction->op);
    result->fallbacks += is_fallback(instruction->op);
}

SsLaunchComparison ss_compare_launch(SsArena *arena, const SsPair *pair, const SsLaunch *launch,
                                     gint64 work_limit)
{
    Run run = {.arena = arena, .pair = pair, .launch = launch, .work_limit = work_limit};
    gint64 programs = program_count(launch);
    gint64 after_limit = limit_for(&run, pair->after);
    ss_machine_start(pair->before, launch, limit_for(&run, pair->before));
    ss_machine_start(pair->after, launch, after_limit);
    if (programs > work_limit / LEAST_WORK_OF_A_PROGRAM)
        pair->before->stop = (SsIncident){.kind = SS_LIMIT_WORK, .op = pair->before->kernel};
    gboolean is_same = !pair->before->stop.kind || conclude_from_stop(&run, pair->before);
    pair->after->observer = (SsObserver){.ran = count_access, .data = &run.result};
    for (gint64 number = 0; is_same && number < programs; number++)
        is_same = compare_program(&run, number, number == programs - 1);
    pair->after->observer = (SsObserver){0};
    run.result.work =
        limit_for(&run, pair->before) - pair->before->work_left + after_limit - pair->after->work_left;
    if (run.result.status == SS_LAUNCH_DIFFERENT)
        confirm_difference(&run);
    return run.result;
}
