/* Whether an access stays inside its buffer, and whether arithmetic wraps on the way to it. */
#include "engine/launches/settle-private.h"

#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"
#include "engine/launches/sources.h"

/* Something that the interpreter has seen the access do. */
typedef struct {
    gboolean is_seen;
    gint64 program[SS_GRID_AXES];
    guint execution;
    guint64 address;
} Sighting;

typedef struct {
    const SsSettler *settler;
    const SsIrAccess *access;
    SsLanes lanes;
    Sighting outside, wrapped;
    guint crossing_axes; /* where it was seen outside */
    const SsSourceLane
        *suspect; /* the value that the closed form expects to wrap, while that is looked for */
    SsSourceLane culprit;
    gboolean has_doubt;    /* an execution had lanes that are not known */
    gboolean has_overflow; /* one had lanes from arithmetic that overflowed, harmlessly or not */
} Inquiry;

static Sighting sighting(const SsMachine *machine, guint execution, guint64 address)
{
    Sighting seen = {.is_seen = TRUE, .execution = execution, .address = address};
    memcpy(seen.program, machine->program, sizeof seen.program);
    return seen;
}

/* The buffer that the access means, where that is always the same. */
static const SsLaunchArgument *only_buffer(const Inquiry *inquiry)
{
    const SsExpr *base = inquiry->lanes.base;
    return base && ss_is_constant(base) ? ss_launch_buffer_at(inquiry->settler->launch, base->constant)
                                        : NULL;
}

static void look_at_lanes(Inquiry *inquiry, const SsMachine *machine, const SsFootprint *footprint,
                          guint execution)
{
    const SsLaunch *launch = inquiry->settler->launch;
    const SsLaunchArgument *meant = only_buffer(inquiry);
    for (guint i = 0; i < footprint->count && !inquiry->outside.is_seen; i++) {
        guint64 address = footprint->addresses[i];
        if (!footprint->active[i])
            continue;
        const SsLaunchArgument *buffer = meant ? meant : ss_launch_buffer_at(launch, address);
        /* An address that was made from an integer may be in memory that no argument tells of. */
        inquiry->has_doubt |= !buffer;
        if (!buffer || ss_launch_buffer_holds(launch, buffer, address, footprint->bytes))
            continue;
        inquiry->outside = sighting(machine, execution, address);
        inquiry->crossing_axes = ss_crossing_axes(launch, buffer, footprint);
    }
}

static gboolean has_overflowed(const SsMachine *machine, const SsIrValue *value)
{
    const SsTensor *tensor = machine->tensors[value->id];
    for (guint i = 0; i < tensor->count; i++)
        if (tensor->taints[i] == SS_TAINT_OVERFLOW)
            return TRUE;
    return FALSE;
}

static gboolean watch(const SsMachine *machine, const SsInstruction *instruction, guint execution, void *data)
{
    Inquiry *inquiry = data;
    const SsFootprint *footprint = instruction->footprint;
    const SsSourceLane *suspect = inquiry->suspect;
    inquiry->has_doubt |= !footprint || footprint->taints & SS_TAINTS_OF_DOUBT;
    if (!footprint || footprint->taints & SS_TAINTS_OF_DOUBT)
        return FALSE;
    gboolean has_overflow = (footprint->taints & SS_TAINT_OVERFLOW) != 0;
    inquiry->has_overflow |= has_overflow;
    if (!suspect) {
        look_at_lanes(inquiry, machine, footprint, execution);
        return !inquiry->outside.is_seen;
    }
    if (!(has_overflow || suspect->is_control) || !has_overflowed(machine, suspect->value))
        return TRUE;
    const guint8 *active = memchr(footprint->active, TRUE, footprint->count);
    inquiry->wrapped =
        sighting(machine, execution, footprint->addresses[active ? active - footprint->active : 0]);
    inquiry->culprit = *suspect;
    look_at_lanes(inquiry, machine, footprint, execution);
    return FALSE;
}

static gboolean confirm(const SsBox *box, void *data)
{
    Inquiry *inquiry = data;
    gint64 program[SS_GRID_AXES];
    ss_box_program(box, program);
    ss_replay_program(inquiry->settler->replayer, inquiry->access->op, program, watch, inquiry);
    return inquiry->suspect ? inquiry->wrapped.is_seen : inquiry->outside.is_seen;
}

static gboolean refuse(G_GNUC_UNUSED const SsBox *box, G_GNUC_UNUSED void *data)
{
    return FALSE;
}

static SsAnswer search_source(Inquiry *inquiry, const SsSourceLane *source)
{
    SsBinding *binding = inquiry->settler->binding;
    const SsExpr *number = ss_source_if_doubtful(binding, source);
    if (!number)
        return SS_NOWHERE;
    const SsExpr *given = ss_both(source->context, ss_reach(binding, source->user)->condition);
    /* The ends of 64 bits would stand for no bound. */
    SsRange range = ss_range_of_bits(source->value->type->bits);
    range = (SsRange){MAX(range.low, G_MININT64 + 2), MIN(range.high, G_MAXINT64 - 2)};
    gboolean can_confirm = source->use == SS_USE_SIGNED && !ss_binding_has_unknowns(binding, number) &&
                           !ss_binding_has_unknowns(binding, given);
    inquiry->suspect = source;
    SsAnswer answer =
        ss_search_outside(binding, number, range, given, can_confirm ? confirm : refuse, inquiry);
    inquiry->suspect = NULL;
    return answer;
}

/* A loop's variable is stepped once more than the loop runs, and the interpreter does not let that wrap. */
static gboolean may_step_too_far(SsBinding *binding, const SsIrOp *op)
{
    SS_EACH (control, ss_reach(binding, op)->controls) {
        const SsIrOp *loop = control->user;
        if (!ss_op_is(loop, SS_SCF_FOR) || control->value != ss_op_operand(loop, 1) ||
            control->value->type->bits > 32)
            continue;
        const SsExpr *upper = ss_bind_value(binding, control->value);
        const SsExpr *next = ss_add(upper, ss_plus(ss_bind_value(binding, ss_op_operand(loop, 2)), -1));
        SsRange fitting = {G_MININT64, ss_range_of_bits(control->value->type->bits).high};
        if (!ss_binding_has_unknowns(binding, next) &&
            ss_search_outside(binding, next, fitting, ss_reach(binding, loop)->condition, NULL, NULL))
            return TRUE;
    }
    return FALSE;
}

/* SS_NOWHERE if the closed form is what the machine computes. */
static SsAnswer search_wraps(Inquiry *inquiry, gboolean *has_opaque_op)
{
    SsBinding *binding = inquiry->settler->binding;
    SsSourceLanes sources = ss_access_sources(binding, inquiry->access, &inquiry->lanes, FALSE);
    SsAnswer worst = SS_NOWHERE;
    *has_opaque_op = sources.has_opaque_op;
    if (!ss_sources_are_exact(binding, sources)) {
        sources = ss_access_sources(binding, inquiry->access, &inquiry->lanes, TRUE);
        worst = sources.is_cut_short ? SS_PERHAPS : SS_NOWHERE;
        /* The sources furthest back come first: the others may be wrong only because of them. */
        for (guint i = sources.lanes.length; i-- > 0 && worst != SS_FOUND;) {
            SsAnswer answer = search_source(inquiry, &sources.lanes.items[i]);
            worst = MAX(worst, answer);
        }
    }
    SS_EACH (position, inquiry->lanes.positions)
        if (!worst &&
            ss_search_outside(binding, *position, ss_range_of_bits(32), inquiry->lanes.active, NULL, NULL))
            worst = SS_PERHAPS;
    return worst;
}

static SsAnswer search_outside(Inquiry *inquiry)
{
    const SsSettler *settler = inquiry->settler;
    const SsLanes *lanes = &inquiry->lanes;
    const SsExpr *is_stray = lanes->active;
    SsAnswer worst = SS_NOWHERE;
    SS_EACH (buffer, settler->launch->arguments) {
        if (!buffer->element || worst == SS_FOUND)
            continue;
        gint64 start = (gint64)ss_launch_buffer_start(settler->launch, buffer);
        gint64 size = buffer->elements * ss_type_element_bytes(buffer->element);
        const SsExpr *place = ss_plus(lanes->base, -start);
        const SsExpr *is_meant =
            ss_and(ss_nonnegative(place), ss_nonnegative(ss_plus(ss_times(place, -1), size)));
        if (ss_equals(is_meant, FALSE))
            continue;
        SsAnswer answer = ss_search_outside(settler->binding, ss_plus(lanes->address, -start),
                                            (SsRange){0, size - lanes->bytes},
                                            ss_both(lanes->active, is_meant), confirm, inquiry);
        worst = MAX(worst, answer);
        is_stray = ss_both(is_stray, ss_not(is_meant));
    }
    if (worst != SS_NOWHERE)
        return worst;
    return ss_search(settler->binding, is_stray, ss_constant(is_stray->pool, TRUE), confirm, inquiry);
}

/* The op at which the number first outgrows its type, as far as one operand leads there. */
static const SsIrOp *first_to_overflow(SsBinding *binding, SsSourceLane source)
{
    const SsIrOp *op = ss_value_definer(source.value);
    for (guint i = 0; op && !op->access && i < ss_op_operand_count(op); i++) {
        SsSourceLane operand = {.value = ss_op_operand(op, i), .user = op, .use = SS_USE_SIGNED};
        if (ss_source_if_doubtful(binding, &operand))
            return first_to_overflow(binding, operand);
    }
    return op ? op : source.user;
}

static SsLaunchFault *add_sighting(const Inquiry *inquiry, SsSettlement *access, SsRemarkCode code,
                                   const SsIrOp *cause, const Sighting *seen)
{
    const SsSettler *settler = inquiry->settler;
    SsLaunchFault *fault = ss_add_fault(settler, access, code, cause, seen->program);
    fault->witness.execution = seen->execution;
    fault->witness.address = ss_launch_address_text(settler->arena, settler->launch, seen->address);
    return fault;
}

/* An address that is outside where the arithmetic wraps is the same fault. */
static void report(const Inquiry *inquiry, SsSettlement *access)
{
    const SsSettler *settler = inquiry->settler;
    const Sighting *outside = &inquiry->outside;
    const Sighting *wrapped = &inquiry->wrapped;
    gboolean is_one = outside->is_seen && wrapped->is_seen && outside->execution == wrapped->execution &&
                      memcmp(outside->program, wrapped->program, sizeof outside->program) == 0;
    if (wrapped->is_seen) {
        const SsIrOp *cause = first_to_overflow(settler->binding, inquiry->culprit);
        guint bits = inquiry->culprit.value->type->bits;
        SsLaunchFault *fault =
            add_sighting(inquiry, access, SS_CODE_LAUNCH_OVERFLOWS, cause, is_one ? outside : wrapped);
        ss_fault_with(settler, fault, "bits", ss_arena_printf(settler->arena, "%u", bits));
        if (bits < 64)
            ss_fault_with(settler, fault, "wider", "64");
    }
    if (outside->is_seen && !is_one) {
        SsLaunchFault *fault =
            add_sighting(inquiry, access, SS_CODE_OUT_OF_BOUNDS, inquiry->access->op, outside);
        ss_explain_outside(settler, access, fault, outside->address, inquiry->crossing_axes);
    }
}

/* Where the closed form is not enough, a small grid can still be run. */
static void run_grid(Inquiry *inquiry, SsLaunchResult *result)
{
    inquiry->has_doubt = inquiry->has_overflow = FALSE;
    if (!ss_replay_grid(inquiry->settler->replayer, inquiry->access->op, watch, inquiry) ||
        inquiry->has_doubt)
        return;
    result->bounds = SS_BOUNDS_INSIDE;
    if (!inquiry->has_overflow && !inquiry->wrapped.is_seen)
        result->overflow = SS_WRAP_NEVER;
}

static void use_closed_form(Inquiry *inquiry, SsLaunchResult *result)
{
    gboolean has_opaque_op = FALSE;
    SsAnswer wraps = search_wraps(inquiry, &has_opaque_op);
    if (wraps == SS_NOWHERE && !has_opaque_op)
        result->overflow = SS_WRAP_NEVER;
    if (inquiry->outside.is_seen || !inquiry->lanes.base)
        return;
    if (search_outside(inquiry) == SS_NOWHERE && wraps == SS_NOWHERE)
        result->bounds = SS_BOUNDS_INSIDE;
}

void ss_settle_bounds(const SsSettler *settler, SsSettlement *access)
{
    SsBinding *binding = settler->binding;
    SsLaunchResult *result = &access->result;
    const SsIrOp *op = access->tile->access.op;
    Inquiry inquiry = {.settler = settler, .access = &access->tile->access};
    inquiry.lanes = ss_bind_lanes(binding, inquiry.access);
    if (inquiry.access->direction == SS_UNKNOWN_DIRECTION || ss_access_is_prefetch(inquiry.access) ||
        may_step_too_far(binding, op))
        return;
    if (binding->has_true_facts && ss_op_function(op) == binding->kernel)
        use_closed_form(&inquiry, result);
    gboolean is_open = result->bounds == SS_BOUNDS_UNKNOWN || result->overflow == SS_WRAP_UNKNOWN;
    if (is_open && !inquiry.outside.is_seen && settler->means == SS_SETTLE_FREELY)
        run_grid(&inquiry, result);
    if (inquiry.outside.is_seen)
        result->bounds = SS_BOUNDS_OUTSIDE;
    if (inquiry.wrapped.is_seen)
        result->overflow = SS_WRAP_CONFIRMED;
    report(&inquiry, access);
    if (result->bounds == SS_BOUNDS_INSIDE && result->overflow == SS_WRAP_NEVER)
        g_hash_table_add(binding->sound_loads, (void *)op);
}
