#include "engine/interpreter/premise.h"

#include "engine/algebra/algebra.h"
#include "engine/interpreter/evaluate.h"

enum { NEARBY_VALUES = 128 };

static gboolean collect_value(const SsAtom *atom, const void *data)
{
    SsPremise *premise = (SsPremise *)data;
    if (atom->kind == SS_ATOM_SYMBOL && atom->symbol->kind == SS_SYMBOL_VALUE)
        SS_APPEND(ss_pool_arena(premise->condition->pool), premise->values, atom->symbol->value);
    return FALSE;
}

SsPremises ss_premises_read(SsAnalysis *analysis, SsStrings assumptions)
{
    SsPremises premises = {0};
    SsIrOps ops = ss_op_descendants(analysis->arena, analysis->module->root);
    SS_EACH (op, ops)
        for (guint i = 0; ss_op_is_function(*op) && i < assumptions.length; i++) {
            SsPremise premise = {.function = *op,
                                 .condition = ss_assumption_over_values(analysis, *op, assumptions.items[i])};
            if (!premise.condition)
                continue;
            ss_find_atom(premise.condition, collect_value, &premise);
            SS_APPEND(analysis->arena, premises, premise);
        }
    return premises;
}

static gboolean program_symbol(const SsLaunch *launch, const gint64 *program, const SsSymbol *symbol,
                               gint64 *number)
{
    *number = (symbol->kind == SS_SYMBOL_PROGRAM_ID ? program : launch->grid)[symbol->axis];
    return TRUE;
}

static gboolean symbol_in_machine(const SsValuation *valuation, const SsSymbol *symbol,
                                  G_GNUC_UNUSED const gint64 *indices, gint64 *number)
{
    const SsMachine *machine = valuation->data;
    if (symbol->kind != SS_SYMBOL_VALUE)
        return program_symbol(machine->launch, machine->program, symbol, number);
    const SsTensor *tensor = machine->tensors[symbol->value->id];
    if (tensor && tensor->count)
        *number = symbol->is_boolean ? tensor->lanes[0] != 0 : tensor->lanes[0];
    return tensor && tensor->count;
}

typedef struct {
    SsPremises premises;
    const SsTensor **triggers; /* for each, the last of its values to be set; NULL for the function's start */
} Enforcer;

static void test(SsMachine *machine, const Enforcer *enforcer, const SsIrOp *op, SsTensors set,
                 gboolean is_start)
{
    for (guint i = 0; i < enforcer->premises.length; i++) {
        const SsPremise *premise = &enforcer->premises.items[i];
        gboolean is_due = is_start && !enforcer->triggers[i] && premise->function == op;
        SS_EACH (tensor, set)
            is_due |= *tensor == enforcer->triggers[i];
        gint64 holds = 0;
        if (is_due &&
            ss_evaluate(premise->condition, &(SsValuation){.symbol = symbol_in_machine, .data = machine},
                        &holds) &&
            !holds)
            ss_machine_report(machine, op, SS_FAULT_PREMISE, i);
    }
}

static void test_arguments(SsMachine *machine, const SsBlock *block, void *enforcer)
{
    const SsIrOp *owner = ss_module_op(machine->kernel->module, mlirBlockGetParentOperation(block->handle));
    test(machine, enforcer, owner, block->arguments, TRUE);
}

static void test_results(SsMachine *machine, const SsInstruction *instruction, void *enforcer)
{
    test(machine, enforcer, instruction->op, instruction->out, FALSE);
}

static const SsIrValue *last_to_be_set(SsIrValues values)
{
    const SsIrValue *last = NULL;
    SS_EACH (value, values) {
        const SsIrOp *first_user =
            (*value)->is_argument
                ? ss_module_op((*value)->op->module, mlirBlockGetFirstOperation(ss_value_block(*value)))
                : ss_op_next((*value)->op);
        if (!last || (first_user && ss_value_dominates(last, first_user)))
            last = *value;
    }
    return last;
}

void ss_premises_enforce(SsPremises premises, SsMachine *machine)
{
    Enforcer *enforcer = SS_NEW(machine->arena, Enforcer);
    *enforcer = (Enforcer){premises, SS_NEW_ARRAY(machine->arena, const SsTensor *, premises.length)};
    for (guint i = 0; i < premises.length; i++) {
        const SsIrValue *last = last_to_be_set(premises.items[i].values);
        enforcer->triggers[i] = last ? machine->tensors[last->id] : NULL;
    }
    machine->observer = (SsObserver){test_arguments, test_results, enforcer};
}

static SsLaunchArgument *argument_for(const SsLaunch *launch, const SsIrValue *value)
{
    SS_EACH (argument, launch->arguments)
        if (argument->parameter == value)
            return argument;
    return NULL;
}

static gboolean symbol_in_launch(const SsValuation *valuation, const SsSymbol *symbol,
                                 G_GNUC_UNUSED const gint64 *indices, gint64 *number)
{
    const SsLaunch *launch = valuation->data;
    if (symbol->kind != SS_SYMBOL_VALUE)
        return program_symbol(launch, launch->program, symbol, number);
    const SsLaunchArgument *argument = argument_for(launch, symbol->value);
    if (argument && argument->element)
        *number = (gint64)ss_launch_pointer(launch, argument);
    else if (argument)
        *number = symbol->is_boolean ? argument->value != 0 : argument->value;
    return argument != NULL;
}

/* Tries the next few values, then those that are as far off as the comparison's sides are apart. */
static gboolean satisfy(const SsExpr *condition, const SsValuation *valuation, SsLaunchArgument *argument)
{
    const SsAtom *comparison = ss_as_atom(condition);
    gint64 gap = 0;
    if (comparison && comparison->arguments.length)
        ss_evaluate(comparison->arguments.items[0], valuation, &gap);
    guint64 old = argument->value;
    gint64 multiple = ss_parameter_multiple(argument->parameter);
    for (guint64 k = 1; k <= NEARBY_VALUES + 2; k++) {
        guint64 leap = k % 2 ? (guint64)gap : -(guint64)gap;
        guint64 change = k <= NEARBY_VALUES ? k * multiple : leap;
        argument->value = ss_sign_extend(old + change, argument->parameter->type->bits);
        argument->value -= argument->value % multiple;
        gint64 holds = 0;
        if (ss_evaluate(condition, valuation, &holds) && holds)
            return TRUE;
    }
    argument->value = (gint64)old;
    return FALSE;
}

void ss_premises_impose(SsPremises premises, SsLaunch *launch)
{
    SsValuation valuation = {.symbol = symbol_in_launch, .data = launch};
    SS_EACH (premise, premises) {
        gint64 holds = 0;
        if (!ss_evaluate(premise->condition, &valuation, &holds) || holds)
            continue;
        /* Which argument gives way changes from launch to launch. */
        for (guint i = 0; !holds && i < premise->values.length; i++) {
            SsLaunchArgument *argument =
                argument_for(launch, premise->values.items[(launch->seed + i) % premise->values.length]);
            holds = argument && satisfy(premise->condition, &valuation, argument);
        }
    }
}
