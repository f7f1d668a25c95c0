#include "engine/launches/replay.h"

#include "engine/interpreter/ops.h"
#include "engine/launches/slice.h"

/* In lanes computed. Whole grids have a limit of their own, so that they leave witnesses theirs. */
enum { PROGRAM_WORK = 1 << 28, WITNESS_WORK = 1 << 29, GRID_WORK = 1 << 23, ALL_GRIDS_WORK = 1 << 25 };

enum { LEAST_PROGRAM_WORK = 32 };

/* An instruction, and where it belongs. */
typedef struct {
    SsInstruction *instruction;
    SsBlock *block;
    guint position;
} Part;

/* The machine's blocks hold only what the watched op needs, so a run costs no more than that. */
struct SsReplayer {
    const SsAnalysis *analysis;
    const SsIrOp *kernel;
    SsMachine *machine;
    Part *parts;        /* by op id */
    GPtrArray *running; /* the parts that are in their blocks */
    SsIrOps roots;      /* the watched op, then those that steer */
    const SsLaunch *launch;
    gint64 witness_work_left, grid_work_left;
    /* The values outside loops and branches that `program` has computed. Without them, each access of a chain
     * of pointers would run the chain from its start. */
    GHashTable *at_hand;
    gint64 program[SS_GRID_AXES];
    gboolean keeps_values;
    SsWatch watch;
    void *data;
    guint executions;
};

static const SsOpRule SKIPPED = {.execute = ss_execute_nothing};

SsReplayer *ss_replayer_new(const SsAnalysis *analysis, const SsIrOp *kernel)
{
    SsReplayer *replayer = g_new(SsReplayer, 1);
    *replayer = (SsReplayer){.analysis = analysis,
                             .kernel = kernel,
                             .running = g_ptr_array_new(),
                             .at_hand = g_hash_table_new(NULL, NULL)};
    return replayer;
}

void ss_replayer_free(SsReplayer *replayer)
{
    g_clear_pointer(&replayer->machine, ss_machine_free);
    g_ptr_array_unref(replayer->running);
    g_hash_table_unref(replayer->at_hand);
    g_free(replayer);
}

const SsIrOp *ss_replayer_kernel(const SsReplayer *replayer)
{
    return replayer->kernel;
}

/* Constants keep the lanes that they were decoded with. */
static void taint_results(const SsInstruction *instruction, guint8 taint)
{
    if (instruction->rule->execute != ss_execute_nothing)
        SS_EACH (result, instruction->out)
            if (!(*result)->is_shared)
                memset((*result)->taints, taint, (*result)->count);
}

static void forget_values(SsReplayer *replayer)
{
    GHashTableIter values;
    g_hash_table_iter_init(&values, replayer->at_hand);
    for (const SsIrValue *value = NULL; g_hash_table_iter_next(&values, (void **)&value, NULL);)
        taint_results(replayer->parts[value->op->id].instruction, SS_TAINT_UNKNOWN);
    g_hash_table_remove_all(replayer->at_hand);
}

void ss_replayer_start(SsReplayer *replayer, const SsLaunch *launch)
{
    forget_values(replayer);
    replayer->launch = launch;
    replayer->witness_work_left = WITNESS_WORK;
    replayer->grid_work_left = ALL_GRIDS_WORK;
}

/* A failed assertion ends a program before it can do harm. */
static gboolean steers(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_TT_ASSERT, SS_CF_ASSERT) || mlirOperationGetNumSuccessors(op->handle) ||
           ss_op_has_role(op, SS_ROLE_CALL) || ss_op_has_role(op, SS_ROLE_RETURN);
}

/* Leaves only a stand-in for its terminator, whose operands are what the block yields. */
static void empty_block(SsBlock *block)
{
    block->instructions.items[0] = block->instructions.items[block->instructions.length - 1];
    block->instructions.length = 1;
}

static void take_apart(SsReplayer *replayer, SsBlock *block)
{
    /* Several jumps or calls may lead to one block, and its first op is then a part already. */
    if (!block || !block->instructions.length || replayer->parts[block->instructions.items[0]->op->id].block)
        return;
    const SsInstruction *last = NULL;
    for (guint i = 0; i < block->instructions.length; i++) {
        SsInstruction *instruction = block->instructions.items[i];
        replayer->parts[instruction->op->id] = (Part){instruction, block, i};
        taint_results(instruction, SS_TAINT_UNKNOWN);
        if (ss_op_is(instruction->op, SS_LLVM_ASSUME))
            instruction->rule = &SKIPPED;
        if (steers(instruction->op))
            SS_APPEND(replayer->machine->arena, replayer->roots, (SsIrOp *)instruction->op);
        last = instruction;
    }
    SsInstruction *end = SS_NEW(replayer->machine->arena, SsInstruction);
    *end = (SsInstruction){.op = last->op, .rule = &SKIPPED, .in = last->in, .cost = 1};
    SS_APPEND(replayer->machine->arena, block->instructions, end);
    empty_block(block);
}

static int compare_positions(const void *a, const void *b)
{
    return (int)(*(const Part *const *)a)->position - (int)(*(const Part *const *)b)->position;
}

static void put_back(SsMachine *machine, const Part *part)
{
    SsInstructions *instructions = &part->block->instructions;
    instructions->items[instructions->length] = instructions->items[instructions->length - 1];
    instructions->items[instructions->length++ - 1] = part->instruction;
    SS_EACH (result, part->instruction->out)
        if ((*result)->is_shared)
            ss_tensor_unshare(machine, *result);
    taint_results(part->instruction, 0);
}

static gboolean is_at_hand(const SsReplayer *replayer, const SsInstruction *instruction)
{
    return instruction->out.length && g_hash_table_contains(replayer->at_hand, ss_op_result(instruction->op));
}

/* Fills the blocks with what the watched op needs. The results of all else are unknown, so too little is
 * never wrong. */
static void assemble(SsReplayer *replayer)
{
    GPtrArray *running = replayer->running;
    for (guint i = 0; i < running->len; i++) {
        const Part *part = running->pdata[i];
        empty_block(part->block);
        if (!is_at_hand(replayer, part->instruction))
            taint_results(part->instruction, SS_TAINT_UNKNOWN);
    }
    g_ptr_array_set_size(running, 0);
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps ops = ss_ops_needed_by(arena, replayer->analysis, replayer->roots, replayer->at_hand);
    SS_EACH (op, ops)
        if (replayer->parts[(*op)->id].instruction)
            g_ptr_array_add(running, &replayer->parts[(*op)->id]);
    g_ptr_array_sort(running, compare_positions);
    for (guint i = 0; i < running->len; i++)
        put_back(replayer->machine, running->pdata[i]);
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
    if (instruction->op == replayer->roots.items[0]) {
        /* What follows may read what it has stored. */
        replayer->keeps_values = FALSE;
        if (!replayer->watch(machine, instruction, replayer->executions++, replayer->data))
            ss_machine_report(machine, instruction->op, SS_LIMIT_OP, 0);
    }
    if (replayer->keeps_values && instruction->out.length == 1 && !instruction->blocks.length &&
        replayer->parts[instruction->op->id].block == machine->entry)
        g_hash_table_add(replayer->at_hand, ss_op_result(instruction->op));
}

static void decode(SsReplayer *replayer)
{
    SsMachine *machine = replayer->machine = ss_machine_new(replayer->kernel, SS_MACHINE_PARTIAL);
    machine->observer = (SsObserver){.ran = observe, .data = replayer};
    replayer->parts = SS_NEW_ARRAY(machine->arena, Part, replayer->kernel->module->ops.length);
    SS_APPEND(machine->arena, replayer->roots, NULL);
    take_apart(replayer, machine->entry);
    SS_EACH (instruction, machine->instructions)
        SS_EACH (block, (*instruction)->blocks)
            take_apart(replayer, *block);
    /* Each start would visit them all, to count what a launch covers. */
    machine->instructions.length = 0;
}

static void prepare(SsReplayer *replayer, const SsIrOp *op, SsWatch watch, void *data)
{
    if (!replayer->machine)
        decode(replayer);
    replayer->roots.items[0] = (SsIrOp *)op;
    replayer->watch = watch;
    replayer->data = data;
    assemble(replayer);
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
    if (memcmp(program, replayer->program, sizeof replayer->program) != 0)
        forget_values(replayer);
    memcpy(replayer->program, program, sizeof replayer->program);
    replayer->keeps_values = TRUE;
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
    forget_values(replayer);
    replayer->keeps_values = FALSE;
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
