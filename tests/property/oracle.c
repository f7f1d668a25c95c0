#include "oracle.h"

#include "engine/algebra/axis-info.h"
#include "engine/algebra/bounds.h"
#include "engine/dataflow/format.h"
#include "engine/interpreter/invent.h"
#include "engine/interpreter/ops.h"
#include "symbols.h"

enum { WORK = 1 << 20 };

/* What the analysis says of one value, worked out once. */
typedef struct {
    const SsExpr *simplified; /* with what is known where the value is defined */
    gint64 divisor;
    gboolean is_proved; /* true, or not negative */
    SsAxisInfo runs[SS_MAX_RANK];
} Claims;

typedef struct {
    SsAnalysis *analysis;
    SsArena *arena;
    const SsMachine *machine;
    Symbols *symbols;
    Claims **claims;         /* by value id */
    SsKnowledge **knowledge; /* by op id */
    const char *complaint;
    OracleTally *tally;
} Oracle;

G_GNUC_PRINTF(4, 5)
static void complain(Oracle *oracle, const SsIrValue *value, const SsExpr *expr, const char *format, ...)
{
    if (oracle->complaint)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    SsFormatter formatter = ss_formatter_at(oracle->analysis, value->op);
    formatter.subject = value;
    oracle->complaint =
        ss_arena_printf(oracle->arena, "line %u: %s = %s: %s", value->line,
                        ss_value_name(oracle->arena, value), ss_format(&formatter, expr), detail);
}

static const SsKnowledge *knowledge_at(Oracle *oracle, const SsIrOp *op)
{
    SsKnowledge **knowledge = &oracle->knowledge[op->id];
    if (!*knowledge) {
        *knowledge = SS_NEW(oracle->arena, SsKnowledge);
        **knowledge = ss_knowledge_at(oracle->analysis, op);
    }
    return *knowledge;
}

static const Claims *claims_of(Oracle *oracle, const SsIrValue *value)
{
    if (oracle->claims[value->id])
        return oracle->claims[value->id];
    Claims *claims = oracle->claims[value->id] = SS_NEW(oracle->arena, Claims);
    const SsExpr *fact = ss_fact(oracle->analysis, value);
    const SsKnowledge *knowledge = knowledge_at(oracle, value->op);
    claims->simplified = ss_simplify_lanes(knowledge, fact);
    claims->divisor = ss_known_divisor(knowledge, fact);
    claims->is_proved =
        ss_type_is_boolean(value->type) ? ss_prove(knowledge, fact) : ss_prove_nonnegative(knowledge, fact);
    for (guint axis = 0; axis < MAX(value->type->rank, 1); axis++)
        claims->runs[axis] = ss_axis_info(fact, value->type, axis);
    return claims;
}

static gboolean divides(gint64 divisor, gint64 number)
{
    return divisor ? number % divisor == 0 : number == 0;
}

static gboolean check_equal(Oracle *oracle, const SsIrValue *value, const SsExpr *expr, const gint64 *index,
                            gint64 actual)
{
    gint64 expected = 0;
    gboolean is_known = symbols_evaluate(oracle->symbols, expr, index, &expected);
    if (is_known && expected != actual)
        complain(oracle, value, expr, "it is %" G_GINT64_FORMAT " at [%d, %d, %d], not %" G_GINT64_FORMAT,
                 actual, (int)index[0], (int)index[1], (int)index[2], expected);
    return is_known;
}

static void check_runs(Oracle *oracle, const SsIrValue *value, const gint64 *index, guint lane)
{
    const SsTensor *tensor = oracle->machine->tensors[value->id];
    const SsExpr *fact = ss_fact(oracle->analysis, value);
    gint64 steps[SS_MAX_RANK] = {0};
    ss_type_steps(value->type, steps);
    gint64 number = lane_number(tensor, lane);
    for (guint axis = 0; axis < MAX(value->type->rank, 1); axis++) {
        SsAxisInfo runs = claims_of(oracle, value)->runs[axis];
        if (index[axis] % runs.contiguity == 0 && !divides(runs.divisibility, number))
            complain(oracle, value, fact, "lane %u breaks divisibility %d of axis %u", lane,
                     (int)runs.divisibility, axis);
        if (index[axis] == 0 || tensor->taints[lane - steps[axis]])
            continue;
        gint64 rise = (gint64)((guint64)number - lane_number(tensor, lane - steps[axis]));
        if (index[axis] % runs.contiguity && rise != ss_contiguous_step(value->type))
            complain(oracle, value, fact, "lane %u breaks contiguity %d of axis %u", lane,
                     (int)runs.contiguity, axis);
        if (index[axis] % runs.constancy && rise)
            complain(oracle, value, fact, "lane %u breaks constancy %d of axis %u", lane, (int)runs.constancy,
                     axis);
    }
}

static void check_lanes(Oracle *oracle, const SsIrValue *value)
{
    const SsTensor *tensor = oracle->machine->tensors[value->id];
    const SsExpr *fact = ss_fact(oracle->analysis, value);
    const Claims *claims = claims_of(oracle, value);
    SsRange range = ss_range(fact);
    gint64 index[SS_MAX_RANK] = {0};
    for (guint i = 0; i < tensor->count;
         i++, ss_index_advance(index, value->type->shape, value->type->rank)) {
        gint64 number = lane_number(tensor, i);
        if (tensor->taints[i] || !check_equal(oracle, value, fact, index, number)) {
            oracle->tally->skipped++;
            continue;
        }
        oracle->tally->checked++;
        if (claims->simplified != fact)
            check_equal(oracle, value, claims->simplified, index, number);
        if (number < range.low || number > range.high ||
            (claims->is_proved && number < ss_type_is_boolean(value->type)))
            complain(oracle, value, fact, "%" G_GINT64_FORMAT " is out of its range", number);
        if (!divides(claims->divisor, number))
            complain(oracle, value, fact, "%" G_GINT64_FORMAT " is no multiple of %" G_GINT64_FORMAT, number,
                     claims->divisor);
        check_runs(oracle, value, index, i);
    }
}

static void check_view(Oracle *oracle, const SsIrValue *value)
{
    const SsTensor *tensor = oracle->machine->tensors[value->id];
    const SsAtom *atom = ss_as(ss_fact(oracle->analysis, value), SS_ATOM_VIEW);
    if (!atom || tensor->taints[0])
        return;
    const SsView *view = ss_view(tensor);
    const gint64 *fields[] = {view->shape, view->strides, view->offsets};
    const gint64 origin[SS_MAX_RANK] = {0};
    guint rank = value->type->pointee->rank;
    check_equal(oracle, value, atom->arguments.items[SS_VIEW_BASE], origin, view->base);
    if (value->type->kind == SS_TYPE_DESCRIPTOR)
        check_equal(oracle, value, atom->arguments.items[SS_VIEW_PADDING], origin, view->padding);
    for (guint field = 0; field < G_N_ELEMENTS(fields); field++)
        for (guint axis = 0; axis < rank; axis++)
            check_equal(oracle, value, atom->arguments.items[SS_VIEW_AXES + field * rank + axis], origin,
                        fields[field][axis]);
}

static void check_value(Oracle *oracle, const SsIrValue *value)
{
    if (ss_fact(oracle->analysis, value) && !oracle->complaint)
        (ss_type_is_view(value->type) ? check_view : check_lanes)(oracle, value);
}

static void on_entered(G_GNUC_UNUSED SsMachine *machine, const SsBlock *block, void *data)
{
    Oracle *oracle = data;
    symbols_enter_block(oracle->symbols, block);
    for (guint i = 0; i < block->arguments.length; i++)
        check_value(oracle, ss_block_argument(oracle->analysis->module, block->handle, i));
}

static void on_ran(G_GNUC_UNUSED SsMachine *machine, const SsInstruction *instruction, void *data)
{
    Oracle *oracle = data;
    symbols_finish_op(oracle->symbols, instruction->op);
    SS_EACH (result, instruction->op->results)
        check_value(oracle, *result);
    if (instruction->footprint) {
        SS_EACH (known, knowledge_at(oracle, instruction->op)->others)
            check_equal(oracle, ss_op_operand(instruction->op, 0), *known, (gint64[SS_MAX_RANK]){0}, TRUE);
        /* A fact must still hold where it is used, after the loops between have moved on. */
        for (guint i = 0; i < instruction->in.length; i++)
            check_value(oracle, ss_op_operand(instruction->op, i));
    }
}

char *find_false_fact(SsAnalysis *analysis, const SsIrOp *kernel, guint seed, guint launches,
                      OracleTally *tally)
{
    g_autoptr(SsMachine) machine = ss_machine_new(kernel, SS_MACHINE_ORIGINAL);
    SsArena *arena = machine->arena;
    if (machine->refusal.kind)
        return g_strdup_printf("line %u cannot be run", machine->refusal.op->line);
    Oracle oracle = {.analysis = analysis,
                     .arena = arena,
                     .machine = machine,
                     .claims = SS_NEW_ARRAY(arena, Claims *, analysis->module->values.length),
                     .knowledge = SS_NEW_ARRAY(arena, SsKnowledge *, analysis->module->ops.length),
                     .tally = tally};
    machine->observer = (SsObserver){on_entered, on_ran, &oracle};
    SsInventor *inventor = ss_inventor_new(arena, machine, NULL, (SsPremises){0}, seed);
    for (guint i = 0; i < launches; i++) {
        g_autoptr(SsArena) scratch = ss_arena_new();
        SsLaunch *launch = ss_inventor_next(inventor);
        oracle.symbols = symbols_new(scratch, analysis, machine);
        oracle.complaint = NULL;
        ss_machine_start(machine, launch, WORK);
        if (!ss_machine_run(machine, launch->program)) {
            ss_inventor_stopped(inventor, launch, machine, WORK - machine->work_left);
            continue;
        }
        ss_inventor_succeeded(inventor, launch, ss_machine_keep_coverage(machine));
        tally->launches++;
        if (oracle.complaint) {
            g_autofree char *arguments = ss_parameters_format(ss_launch_describe(arena, launch));
            return g_strdup_printf("%s\n  with %s, program (%d, %d)", oracle.complaint, arguments,
                                   (int)launch->program[0], (int)launch->program[1]);
        }
    }
    return NULL;
}
