/* The lanes of one execution of one access, for the memory view. */
#include "engine/interpreter/check.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "engine/interpreter/invent.h"
#include "engine/interpreter/ops.h"

enum {
    PROGRAM_WORK = 1 << 28,
    SEARCH_WORK = 1 << 26,
    SEARCH_ATTEMPTS = 100,
    LARGEST_GRID = 1 << 16,
    ENDLESS_GRID = 8
};

typedef struct {
    SsProbe *probe;
    const SsProbeRequest *request;
    SsMachine *machine;
    gint64 search_work_left;
} Prober;

static gboolean performs(const SsInstruction *instruction, guint access)
{
    return instruction->footprint && instruction->op->access == access;
}

static SsProbeAxis measure_axis(const SsProbe *probe, gint64 size, gint64 step, gboolean only_active)
{
    SsProbeAxis axis = {.size = size};
    for (gint64 i = 0; i < probe->offsets.length; i++) {
        if (i / step % size == size - 1 ||
            (only_active && !(probe->active.items[i] && probe->active.items[i + step])))
            continue;
        gint64 stride = (gint64)((guint64)probe->offsets.items[i + step] - probe->offsets.items[i]);
        if (axis.is_regular && stride != axis.stride)
            return (SsProbeAxis){.size = size};
        axis = (SsProbeAxis){size, TRUE, stride};
    }
    /* With no active neighbours, the others may still show it. */
    return axis.is_regular || !only_active ? axis : measure_axis(probe, size, step, FALSE);
}

static void record_lanes(SsProbe *probe, const SsLaunch *launch, const SsFootprint *footprint)
{
    SsArena *arena = probe->arena;
    const guint8 *first_active = memchr(footprint->active, TRUE, footprint->count);
    const SsLaunchArgument *buffer = ss_launch_buffer_at(
        launch, footprint->addresses[first_active ? first_active - footprint->active : 0]);
    guint64 origin = buffer ? ss_launch_pointer(launch, buffer) : 0;
    probe->buffer = buffer ? ss_arena_strdup(arena, ss_parameter_name(buffer->parameter)) : NULL;
    probe->element_bytes = footprint->bytes;
    if (buffer && buffer->elements != SS_UNBOUNDED) {
        gint64 bytes = ss_type_element_bytes(buffer->element);
        probe->has_ends = TRUE;
        probe->buffer_start = -buffer->value * bytes / footprint->bytes;
        probe->buffer_end = (buffer->elements - buffer->value) * bytes / footprint->bytes;
    }
    for (guint i = 0; i < footprint->count; i++) {
        SS_APPEND(arena, probe->offsets,
                  (gint64)(footprint->addresses[i] - origin) / (gint64)footprint->bytes);
        SS_APPEND(arena, probe->active, footprint->active[i]);
    }
    gint64 steps[SS_MAX_RANK];
    ss_type_steps(footprint->tile, steps);
    for (guint axis = 0; axis < footprint->tile->rank; axis++)
        SS_APPEND(arena, probe->axes, measure_axis(probe, footprint->tile->shape[axis], steps[axis], TRUE));
}

static void watch(SsMachine *machine, const SsInstruction *instruction, void *data)
{
    Prober *prober = data;
    SsProbe *probe = prober->probe;
    if (!performs(instruction, prober->request->access) || probe->executions++ != prober->request->execution)
        return;
    if (instruction->footprint->taints & SS_TAINT_UNKNOWN)
        probe->finding =
            ss_finding_at(probe->arena, instruction->op, "unknown-address",
                          _("its addresses or its mask come from an op that the interpreter cannot run"));
    else
        record_lanes(probe, machine->launch, instruction->footprint);
}

/* Whether a program runs to its end, and with an active lane in `access`, or with 0 in any store. */
static gboolean has_work(Prober *prober, const SsLaunch *launch, const gint64 *program, guint access)
{
    SsMachine *machine = prober->machine;
    ss_machine_start(machine, launch, prober->search_work_left / 2);
    gboolean ends = ss_machine_run(machine, program);
    prober->search_work_left = prober->search_work_left / 2 + MAX(machine->work_left, 0);
    SS_EACH (item, machine->instructions)
        if ((*item)->seen & SS_SEEN_TRUE &&
            (access ? performs(*item, access)
                    : (*item)->footprint && (*item)->footprint->direction != SS_LOAD))
            return ends;
    return FALSE;
}

static gint64 measure_grid(Prober *prober, SsLaunch *launch, guint axis)
{
    gint64 program[SS_GRID_AXES] = {0};
    gint64 busy = 0;
    gint64 idle = LARGEST_GRID;
    launch->grid[axis] = LARGEST_GRID + 1;
    program[axis] = LARGEST_GRID;
    if (has_work(prober, launch, program, 0))
        return ENDLESS_GRID;
    while (idle - busy > 1) {
        program[axis] = MIN(2 * busy + 1, (busy + idle) / 2);
        *(has_work(prober, launch, program, 0) ? &busy : &idle) = program[axis];
    }
    return idle;
}

static SsLaunch *make_up(Prober *prober, SsInventor *inventor)
{
    SsLaunch *typical = ss_inventor_typical(inventor);
    SsLaunch *launch = typical;
    for (guint attempt = 0; attempt < SEARCH_ATTEMPTS; attempt++, launch = ss_inventor_next(inventor)) {
        if (has_work(prober, launch, typical->program, prober->request->access))
            return launch;
        if (prober->machine->stop.kind)
            ss_inventor_stopped(inventor, launch, prober->machine, 0);
        else
            ss_inventor_succeeded(inventor, launch, FALSE);
    }
    return typical;
}

static gboolean set_argument(SsLaunch *launch, const SsArgument *given, GError **error)
{
    SS_EACH (argument, launch->arguments) {
        const SsType *type = argument->parameter->type;
        if (!g_str_equal(ss_parameter_name(argument->parameter), given->name) || type->is_shaped ||
            ss_type_is_view(type))
            continue;
        char *end = NULL;
        gint64 number = 0;
        gboolean fits;
        if (type->kind == SS_TYPE_FLOAT && argument->format) {
            number = ss_float_encode(argument->format, g_ascii_strtod(given->value, &end));
            fits = end != given->value && !*end;
        } else {
            guint bits = argument->element ? SS_BUFFER_BITS - 4 : CLAMP(type->bits, 2, 64);
            fits = g_ascii_string_to_signed(given->value, 10, G_MININT64, G_MAXINT64, &number, NULL) &&
                   number == ss_sign_extend(number, bits);
        }
        argument->value = type->bits == 1 ? -(number != 0) : number;
        if (!fits)
            g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("'%s' is not a valid value for '%s'"),
                        given->value, given->name);
        return fits;
    }
    g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("the kernel has no scalar argument '%s'"), given->name);
    return FALSE;
}

static SsMachine *machine_for(SsArena *arena, const SsModule *module, guint access)
{
    SsIrOps kernels = ss_module_kernels(arena, module);
    SS_EACH (kernel, kernels) {
        g_autoptr(SsMachine) machine = ss_machine_new(*kernel, SS_MACHINE_LENIENT);
        SS_EACH (instruction, machine->instructions)
            if (access && (*instruction)->op->access == access)
                return g_steal_pointer(&machine);
    }
    return NULL;
}

/* Buffers get no ends, so that arguments can be changed and a stray access can be seen. */
static SsLaunch *read_launch(SsArena *scratch, Prober *prober)
{
    SsProbe *probe = prober->probe;
    SsLaunches launches = {0};
    SsDiagnostic error;
    if (!ss_launches_read(scratch, prober->machine->kernel, prober->request->launch_text, &launches,
                          &error)) {
        probe->error = (SsDiagnostic){error.line, error.column, ss_arena_strdup(probe->arena, error.message)};
        return NULL;
    }
    SS_EACH (launch, launches)
        SS_APPEND(probe->arena, probe->launches, ss_arena_strdup(probe->arena, (*launch)->name));
    SsLaunch *launch = launches.items[MIN(prober->request->launch, launches.length - 1)];
    launch->is_made_up = TRUE;
    return launch;
}

static void run_watched(Prober *prober, SsLaunch *launch)
{
    SsProbe *probe = prober->probe;
    SsMachine *machine = prober->machine;
    const SsNumbers *asked = &prober->request->program;
    probe->arguments = ss_launch_describe(probe->arena, launch);
    probe->grid = ss_grid_numbers(probe->arena, launch->grid);
    for (guint axis = 0; axis < SS_GRID_AXES; axis++)
        launch->program[axis] = axis < asked->length ? CLAMP(asked->items[axis], 0, G_MAXINT32) : 0;
    machine->observer = (SsObserver){.ran = watch, .data = prober};
    ss_machine_start(machine, launch, PROGRAM_WORK);
    if (!ss_machine_run(machine, launch->program) && !probe->finding.code)
        probe->finding = ss_incident_describe(probe->arena, &machine->stop, launch);
    SS_EACH (instruction, machine->instructions)
        if ((*instruction)->op->access == prober->request->access && !(*instruction)->footprint)
            probe->finding = ss_incident_describe(
                probe->arena, &(SsIncident){.kind = SS_LIMIT_OP, .op = (*instruction)->op}, launch);
    if (!probe->finding.code && !probe->offsets.length)
        probe->finding = ss_finding_at(probe->arena, NULL, "not-reached",
                                       probe->executions ? _("this program runs the access fewer times")
                                                         : _("this program does not reach the access"));
}

SsProbe *ss_probe_module(const SsModule *module, SsPremises premises, const SsProbeRequest *request,
                         GError **error)
{
    g_autoptr(SsArena) scratch = ss_arena_new();
    g_autoptr(SsMachine) machine = machine_for(scratch, module, request->access);
    if (!machine) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_USAGE, _("no kernel performs this access"));
        return NULL;
    }
    g_autoptr(SsProbe) probe = ss_probe_new();
    if (machine->refusal.kind) {
        probe->finding = ss_incident_describe(probe->arena, &machine->refusal, NULL);
        return g_steal_pointer(&probe);
    }
    Prober prober = {probe, request, machine, SEARCH_WORK};
    SsInventor *inventor = ss_inventor_new(scratch, machine, NULL, premises, 0);
    SsLaunch *launch = request->launch_text ? read_launch(scratch, &prober) : make_up(&prober, inventor);
    if (!launch)
        return g_steal_pointer(&probe);
    SS_EACH (argument, request->arguments)
        if (!set_argument(launch, argument, error))
            return NULL;
    prober.search_work_left = SEARCH_WORK;
    for (guint axis = 0; !request->launch_text && axis < SS_GRID_AXES; axis++)
        launch->grid[axis] =
            ss_inventor_heuristics(inventor)->uses_axis[axis] ? measure_grid(&prober, launch, axis) : 1;
    run_watched(&prober, launch);
    return g_steal_pointer(&probe);
}
