#include "engine/launches/replay.h"

#include "engine/interpreter/ops.h"
#include "engine/tiles/access.h"

/* In lanes computed. Whole grids have a limit of their own, so that they leave witnesses theirs. */
enum { PROGRAM_WORK = 1 << 28, WITNESS_WORK = 1 << 29, GRID_WORK = 1 << 23, ALL_GRIDS_WORK = 1 << 25 };

enum { LEAST_PROGRAM_WORK = 32 };

struct SsReplayer {
    const SsAnalysis *analysis;
    const SsIrOp *kernel;
    SsMachine *machine;
    SsInstruction *decoded; /* the machine's instructions, before any was skipped */
    const SsLaunch *launch;
    gint64 witness_work_left, grid_work_left;
    const SsIrOp *watched;
    SsWatch watch;
    void *data;
    guint executions;
};

static const SsOpRule SKIPPED = {.execute = ss_execute_nothing};

SsReplayer *ss_replayer_new(const SsAnalysis *analysis, const SsIrOp *kernel)
{
    SsReplayer *replayer = g_new(SsReplayer, 1);
    *replayer = (SsReplayer){.analysis = analysis, .kernel = kernel};
    return replayer;
}

void ss_replayer_free(SsReplayer *replayer)
{
    g_clear_pointer(&replayer->machine, ss_machine_free);
    g_free(replayer);
}

const SsIrOp *ss_replayer_kernel(const SsReplayer *replayer)
{
    return replayer->kernel;
}

void ss_replayer_start(SsReplayer *replayer, const SsLaunch *launch)
{
    replayer->launch = launch;
    replayer->witness_work_left = WITNESS_WORK;
    replayer->grid_work_left = ALL_GRIDS_WORK;
}

/* The ops that the watched one needs. The results of all others are unknown, so too few is never wrong. */
typedef struct {
    const SsAnalysis *analysis;
    SsArena *arena;
    GHashTable *needed; /* ops and values */
    SsIrValues pending;
} Slice;

static void need_value(Slice *slice, SsIrValue *value)
{
    if (g_hash_table_add(slice->needed, value))
        SS_APPEND(slice->arena, slice->pending, value);
}

/* A GPU's results may differ from ours in the last bits, and an index made from them by one. */
static gboolean is_approximate(const SsIrOp *op)
{
    if (!op->results.length || ss_op_result(op)->type->kind != SS_TYPE_FLOAT)
        return FALSE;
    if (op->dialect == SS_DIALECT_MATH)
        return !SS_OP_IS_ANY(op, SS_MATH_FLOOR, SS_MATH_CEIL, SS_MATH_TRUNC, SS_MATH_ABSF);
    return SS_OP_IS_ANY(op, SS_ARITH_DIVF, SS_TT_DOT, SS_TT_EXTERN_ELEMENTWISE, SS_TT_REDUCE, SS_TT_SCAN);
}

static void need_op(Slice *slice, const SsIrOp *op)
{
    if (!op || ss_op_is_function(op) || !g_hash_table_add(slice->needed, (void *)op))
        return;
    need_op(slice, ss_op_parent(op));
    SsIrAccess access = {0};
    ss_op_as_access((SsIrOp *)op, &access);
    guint count = ss_op_is(op, SS_SCF_FOR) ? SS_LOOP_BOUNDS : ss_op_operand_count(op);
    if (ss_op_is(op, SS_SCF_WHILE)) {
        need_value(slice, ss_op_operand(ss_block_last_op(op->module, ss_op_entry_block(op, 0)), 0));
        return;
    }
    for (guint i = 0; i < count; i++) {
        SsIrValue *operand = ss_op_operand(op, i);
        if (operand != access.stored || operand == access.mask)
            need_value(slice, operand);
    }
    if (ss_op_has_role(op, SS_ROLE_COMBINES)) {
        SsIrOps inner = ss_op_descendants(slice->arena, op);
        SS_EACH (each, inner)
            need_op(slice, *each);
    }
}

static void need_sources(Slice *slice)
{
    for (guint next = 0; next < slice->pending.length; next++) {
        const SsIrValue *value = slice->pending.items[next];
        if (value->is_argument || !is_approximate(value->op))
            need_op(slice, value->op);
        SsIrValues incoming = ss_value_incoming(slice->arena, slice->analysis, value);
        SS_EACH (source, incoming)
            need_value(slice, *source);
    }
}

/* A failed assertion ends a program before it can do harm. */
static gboolean steers(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_CF_BR, SS_CF_COND_BR, SS_TT_ASSERT, SS_CF_ASSERT) ||
           ss_op_has_role(op, SS_ROLE_CALL) || ss_op_has_role(op, SS_ROLE_RETURN);
}

static void skip_what_is_not_needed(SsReplayer *replayer)
{
    SsInstructions instructions = replayer->machine->instructions;
    g_autoptr(SsArena) arena = ss_arena_new();
    Slice slice = {replayer->analysis, arena, ss_arena_table(arena, NULL, NULL), {0}};
    need_op(&slice, replayer->watched);
    SS_EACH (instruction, instructions)
        if (steers((*instruction)->op))
            need_op(&slice, (*instruction)->op);
    need_sources(&slice);
    for (guint i = 0; i < instructions.length; i++) {
        SsInstruction *instruction = instructions.items[i];
        *instruction = replayer->decoded[i];
        if (instruction->rule->execute == ss_execute_nothing) {
            instruction->cost = 1;
            continue;
        }
        gboolean is_skipped = !g_hash_table_contains(slice.needed, instruction->op) ||
                              ss_op_is(instruction->op, SS_LLVM_ASSUME);
        SS_EACH (result, instruction->out)
            memset((*result)->taints, is_skipped ? SS_TAINT_UNKNOWN : 0, (*result)->count);
        if (is_skipped) {
            instruction->rule = &SKIPPED;
            instruction->footprint = NULL;
            instruction->cost = 1;
        }
    }
}

/* The memory calls what was not recorded undefined. */
static void doubt_what_was_read(const SsInstruction *access)
{
    gboolean is_astray = (access->footprint->taints & SS_TAINTS_OF_DOUBT) != 0;
    SS_EACH (result, access->out)
        for (guint i = 0; i < (*result)->count; i++)
            if (is_astray || (*result)->taints[i] & SS_TAINTS_OF_DOUBT)
                (*result)->taints[i] = SS_TAINT_UNKNOWN;
}

static void observe(SsMachine *machine, const SsInstruction *instruction, void *data)
{
    SsReplayer *replayer = data;
    /* Only on unknown lanes does the machine refuse to branch; it takes undefined ones to be zero. */
    if (instruction->footprint)
        doubt_what_was_read(instruction);
    else if (instruction->out.length && SS_OUT(instruction)->count == 1 &&
             SS_OUT(instruction)->taints[0] & SS_TAINTS_OF_DOUBT)
        SS_OUT(instruction)->taints[0] |= SS_TAINT_UNKNOWN;
    if (instruction->op == replayer->watched &&
        !replayer->watch(machine, instruction, replayer->executions++, replayer->data))
        ss_machine_report(machine, instruction->op, SS_LIMIT_OP, 0);
}

static void prepare(SsReplayer *replayer, const SsIrOp *op, SsWatch watch, void *data)
{
    if (!replayer->machine) {
        SsMachine *machine = replayer->machine = ss_machine_new(replayer->kernel, SS_MACHINE_LENIENT);
        machine->observer = (SsObserver){.ran = observe, .data = replayer};
        replayer->decoded = SS_NEW_ARRAY(machine->arena, SsInstruction, machine->instructions.length);
        for (guint i = 0; i < machine->instructions.length; i++)
            replayer->decoded[i] = *machine->instructions.items[i];
    }
    replayer->watch = watch;
    replayer->data = data;
    if (replayer->watched != op) {
        replayer->watched = op;
        skip_what_is_not_needed(replayer);
    }
}

static void start(SsReplayer *replayer, gint64 work)
{
    SsMachine *machine = replayer->machine;
    ss_machine_start(machine, replayer->launch, work);
    SS_EACH (argument, replayer->launch->arguments) {
        SsTensor *tensor = machine->tensors[argument->parameter->id];
        if (argument->parameter->type->is_shaped && (argument->element || !argument->data.length))
            memset(tensor->taints, SS_TAINT_UNKNOWN, tensor->count);
    }
}

gboolean ss_replay_program(SsReplayer *replayer, const SsIrOp *op, const gint64 program[SS_GRID_AXES],
                           SsWatch watch, void *data)
{
    prepare(replayer, op, watch, data);
    gint64 work = MIN(PROGRAM_WORK, replayer->witness_work_left);
    start(replayer, work);
    replayer->executions = 0;
    gboolean ends = ss_machine_run(replayer->machine, program);
    replayer->witness_work_left -= work - MAX(replayer->machine->work_left, 0);
    return ends;
}

gboolean ss_replay_grid(SsReplayer *replayer, const SsIrOp *op, SsWatch watch, void *data)
{
    const gint64 *grid = replayer->launch->grid;
    double programs = ss_launch_programs(replayer->launch);
    gint64 work = MIN(GRID_WORK, replayer->grid_work_left);
    if (programs * LEAST_PROGRAM_WORK > (double)work)
        return FALSE;
    prepare(replayer, op, watch, data);
    SsMachine *machine = replayer->machine;
    start(replayer, work);
    gboolean goes_on = TRUE;
    for (gint64 done = 0; goes_on && (double)done < programs; done++) {
        gint64 program[] = {done % grid[0], done / grid[0] % grid[1], done / grid[0] / grid[1]};
        replayer->executions = 0;
        goes_on = ss_machine_run(machine, program);
        double expected = (double)(work - machine->work_left) / (double)(done + 1) * programs;
        goes_on &= expected <= 2.0 * (double)work;
    }
    replayer->grid_work_left -= work - MAX(machine->work_left, 0);
    return goes_on;
}
