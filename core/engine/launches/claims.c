/* What a kernel tells the compiler, and a launch may make false: tt.divisibility on arguments, and tl.assume.
 */
#include "engine/launches/settle-private.h"

#include "engine/algebra/axis-info.h"
#include "engine/algebra/operators.h"

/* A fault is told of an access: the first that is computed from the argument. */
static SsSettlement *first_to_use(SsSettlements accesses, const SsIrValue *argument)
{
    SS_EACH (access, accesses) {
        SsIrValues slices[] = {access->tile->address_slice, access->tile->mask_slice};
        for (gsize i = 0; i < G_N_ELEMENTS(slices); i++)
            SS_EACH (value, slices[i])
                if (*value == argument)
                    return access;
    }
    return accesses.items;
}

gboolean ss_settle_divisibility(const SsSettler *settler, SsSettlements accesses)
{
    const SsLaunch *launch = settler->launch;
    gboolean holds = TRUE;
    SS_EACH (argument, launch->arguments) {
        const SsIrValue *parameter = argument->parameter;
        const SsType *type = parameter->type;
        if (type->is_shaped || (type->kind != SS_TYPE_INTEGER && type->kind != SS_TYPE_POINTER))
            continue;
        gint64 modulus = ss_stated_along(ss_argument_attribute(parameter, "tt.divisibility"), type, 0);
        gint64 number = argument->element ? (gint64)ss_launch_pointer(launch, argument) : argument->value;
        gint64 known = argument->element ? MIN(modulus, ss_launch_known_modulus(launch)) : modulus;
        if (number % known == 0 || ss_type_is_boolean(type) || ss_launch_programs(launch) == 0)
            continue;
        holds = FALSE;
        SsLaunchFault *fault =
            ss_add_fault(settler, first_to_use(accesses, parameter), SS_CODE_FALSE_DIVISIBILITY,
                         settler->binding->kernel, (gint64[SS_GRID_AXES]){0});
        ss_fault_with(settler, fault, "argument", ss_parameter_name(parameter));
        ss_fault_with(settler, fault, "multiple",
                      ss_arena_printf(settler->arena, "%" G_GINT64_FORMAT, modulus));
    }
    return holds;
}

typedef struct {
    const SsSettler *settler;
    const SsIrOp *op;
    gboolean is_false;
    gint64 program[SS_GRID_AXES];
} Assumption;

static gboolean watch(const SsMachine *machine, const SsInstruction *instruction,
                      G_GNUC_UNUSED guint execution, void *data)
{
    Assumption *assumption = data;
    const SsTensor *condition = instruction->in.items[0];
    if (!condition->count || condition->taints[0] & SS_TAINTS_OF_DOUBT)
        return FALSE;
    assumption->is_false = !condition->lanes[0];
    memcpy(assumption->program, machine->program, sizeof assumption->program);
    return !assumption->is_false;
}

static gboolean confirm(const SsBox *box, void *data)
{
    Assumption *assumption = data;
    gint64 program[SS_GRID_AXES];
    ss_box_program(box, program);
    ss_replay_program(assumption->settler->replayer, assumption->op, program, watch, assumption);
    return assumption->is_false;
}

static SsSettlement *first_after(SsSettlements accesses, const SsIrOp *op)
{
    SS_EACH (access, accesses)
        if (ss_op_dominates(op, access->tile->access.op))
            return access;
    return accesses.items;
}

void ss_settle_assumptions(const SsSettler *settler, SsSettlements accesses)
{
    SsBinding *binding = settler->binding;
    const SsIrOps *assumes = g_hash_table_lookup(binding->analysis->assume_ops, binding->kernel);
    for (guint i = 0; assumes && i < assumes->length; i++) {
        const SsIrOp *op = assumes->items[i];
        Assumption assumption = {.settler = settler, .op = op};
        const SsExpr *is_false = ss_not(ss_bind_value(binding, ss_op_operand(op, 0)));
        SsAnswer answer =
            ss_search(binding, is_false, ss_reach(binding, op)->condition, confirm, &assumption);
        if (answer == SS_PERHAPS && settler->means == SS_SETTLE_FREELY)
            ss_replay_grid(settler->replayer, op, watch, &assumption);
        if (assumption.is_false)
            ss_add_fault(settler, first_after(accesses, op), SS_CODE_FALSE_ASSUME, op, assumption.program);
    }
}
