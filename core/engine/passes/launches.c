/* Writes what the job's launches mean for each access into the trace. Changes no IR, and no decision. */
#include "engine/passes/launches.h"

#include <glib/gi18n.h>

#include "engine/algebra/bounds.h"
#include "engine/dataflow/format.h"
#include "engine/interpreter/incidents.h"
#include "engine/launches/settle.h"
#include "engine/passes/passes.h"
#include "model/catalogue.h"

static void refuse_file(SsRun *run, SsDiagnostic why)
{
    why.message = ss_run_keep(run, why.message);
    run->trace->launch_error = why;
    SsRemark *remark = ss_run_remark(run, &run->trace->remarks, SS_CODE_LAUNCH_FILE_UNUSED, NULL);
    const char *path = run->job->launch_path ? run->job->launch_path : "?";
    ss_run_remark_with(run, remark, "place",
                       ss_arena_printf(run->trace->arena, "%s:%u:%u", path, why.line, why.column));
    ss_run_remark_with(run, remark, "reason", why.message);
}

static SsWitness keep_witness(const SsRun *run, SsWitness witness)
{
    if (witness.program.length)
        witness.program = ss_grid_numbers(run->trace->arena, witness.program.items);
    witness.address = ss_run_keep(run, witness.address);
    return witness;
}

static void keep_result(const SsRun *run, SsAccess *access, SsLaunchResult result)
{
    SsArena *arena = run->trace->arena;
    SsConditions conditions = {0};
    SS_EACH (condition, result.conditions)
        SS_APPEND(arena, conditions,
                  ((SsCondition){.code = condition->code,
                                 .state = condition->state,
                                 .found = ss_phrase_copy(arena, condition->found),
                                 .needed = ss_phrase_copy(arena, condition->needed),
                                 .witness = ss_phrase_copy(arena, condition->witness)}));
    result.name = ss_run_keep(run, result.name);
    result.conditions = conditions;
    result.witness = keep_witness(run, result.witness);
    SS_APPEND(arena, access->launches, result);
}

/* The same fault in a later launch needs no second remark, unless its likely cause is another. */
static gboolean is_told(const SsAccess *access, const SsLaunchFault *fault)
{
    SS_EACH (remark, access->remarks) {
        gboolean is_alike = remark->code == fault->code && remark->cause.op == fault->cause->id;
        SS_EACH (argument, fault->arguments)
            is_alike = is_alike && ss_remark_argument(remark, argument->name);
        if (is_alike)
            return TRUE;
    }
    return FALSE;
}

static void explain_fault(SsRun *run, SsAccess *access, const char *launch, const SsLaunchFault *fault)
{
    SsRemark *remark = ss_run_remark(run, &access->remarks, fault->code, fault->cause);
    ss_run_remark_with(run, remark, "launch", launch);
    ss_run_remark_with(run, remark, "program", ss_program_text(run->trace->arena, fault->witness.program));
    ss_run_remark_with(run, remark, "address", fault->witness.address);
    SS_EACH (argument, fault->arguments)
        ss_run_remark_with_phrase(run, remark, argument->name, argument->value);
    /* Faults come first. */
    SsRemark added = *remark;
    for (; remark > access->remarks.items && remark[-1].kind != SS_REMARK_FAILURE; remark--)
        remark[0] = remark[-1];
    *remark = added;
}

/* The guard that the access shows. */
static const SsExpr *guard_of(const SsRun *run, guint index)
{
    const SsAccess *access = &run->trace->accesses.items[index];
    const SsDecision *decision = &run->decisions[index];
    gboolean is_descriptor = access->raise == SS_GUARDED && run->trace->route == SS_ROUTE_DESCRIPTORS;
    if (!access->guard)
        return NULL;
    return is_descriptor ? decision->descriptor.tile->guard : decision->tile->guard;
}

static SsSettlements questions_about(const SsRun *run, const SsIrOp *kernel, SsAnalysis *unassumed)
{
    SsSettlements questions = {0};
    for (guint i = 0; i < run->accesses.length; i++) {
        SsSettlement question = {.tile = run->decisions[i].tile, .guard = guard_of(run, i)};
        const SsIrOp *function = ss_op_function(question.tile->access.op);
        if (function != kernel && !(function && ss_function_is_private(function)))
            continue;
        /* A launch tells how things are, whatever the user would like to assume. */
        if (unassumed) {
            question.tile = ss_plan_tile(unassumed, &question.tile->access);
            question.guard = ss_equals(question.tile->guard, TRUE) ? NULL : question.tile->guard;
        }
        SS_APPEND(run->analysis->arena, questions, question);
    }
    return questions;
}

static void settle(SsRun *run, SsReplayer *replayer, const SsLaunch *launch, SsSettlements questions)
{
    SsSettlements answers = questions;
    answers.items =
        ss_arena_copy(run->analysis->arena, questions.items, questions.length * sizeof(SsSettlement));
    ss_settle(replayer, launch, ss_hardware(run->job->target), SS_SETTLE_FREELY, answers);
    SS_EACH (answer, answers) {
        SsAccess *access = &run->trace->accesses.items[answer->tile->access.op->access - 1];
        answer->result.number = run->trace->launches.length - 1;
        keep_result(run, access, answer->result);
        SS_EACH (fault, answer->faults)
            if (!is_told(access, fault))
                explain_fault(run, access, launch->name, fault);
    }
}

/* Triton renames an argument after a variable that it is assigned to, so a few names may differ. */
static SsDiagnostic naming_mismatch(const SsLaunch *launch)
{
    SsDiagnostic first = {0};
    int agreement = 0;
    SS_EACH (argument, launch->arguments) {
        agreement += argument->is_named_alike - (argument->misnamed.message != NULL);
        if (!first.message)
            first = argument->misnamed;
    }
    return agreement > 0 ? (SsDiagnostic){0} : first;
}

/* Has a message if the file does not fit the first of `kernels`. */
static SsDiagnostic read_launches(const SsJob *job, SsArena *arena, SsIrOps kernels, SsLaunches *launches)
{
    SsDiagnostic why = {0};
    gboolean is_given = job->launch_origin == SS_LAUNCH_FILE_GIVEN;
    if (!kernels.length)
        return (SsDiagnostic){1, 1, _("there is no kernel to launch")};
    if (job->launch_origin == SS_LAUNCH_FILE_AMBIGUOUS)
        return (SsDiagnostic){1, 1, _("it is for one kernel, and the input has several")};
    if (!ss_launches_read(arena, kernels.items[0], job->launch_text, launches, &why))
        return why;
    SS_EACH (launch, *launches)
        if (!is_given && naming_mismatch(*launch).message)
            return naming_mismatch(*launch);
    return (SsDiagnostic){0};
}

void ss_run_settle_launches(SsRun *run, SsAnalysis *unassumed)
{
    const SsJob *job = run->job;
    SsArena *arena = run->trace->arena;
    /* A run to an earlier moment is for a snapshot, which shows none of this. */
    if (!job->launch_text || run->is_stopped || run->stop.step != SS_LAST_MOMENT.step)
        return;
    SsAnalysis *analysis = unassumed ? unassumed : run->analysis;
    SsIrOps kernels = ss_module_kernels(analysis->arena, run->module);
    SsLaunches launches = {0};
    SsDiagnostic why = read_launches(job, analysis->arena, kernels, &launches);
    if (why.message) {
        refuse_file(run, why);
        return;
    }
    g_autoptr(SsReplayer) replayer = ss_replayer_new(analysis, kernels.items[0]);
    SsSettlements questions = questions_about(run, kernels.items[0], unassumed);
    run->trace->chosen_launch = job->launch <= launches.length ? job->launch : 0;
    for (guint i = 0; i < launches.length; i++) {
        const SsLaunch *launch = launches.items[i];
        SS_APPEND(arena, run->trace->launches,
                  ((SsRecordedLaunch){ss_run_keep(run, launch->name), ss_grid_numbers(arena, launch->grid),
                                      ss_launch_describe(arena, launch)}));
        if (!run->trace->chosen_launch || run->trace->chosen_launch == i + 1)
            settle(run, replayer, launch, questions);
    }
}

/* The 32-bit number that `op` adds to a pointer, if it is a sum or product that can outgrow them. */
static const SsExpr *narrow_offset_of(const SsAnalysis *analysis, const SsIrOp *op)
{
    const SsIrValue *offset = ss_op_is(op, SS_TT_ADDPTR) ? ss_op_operand(op, 1) : NULL;
    if (offset && ss_op_is(ss_value_definer(offset), SS_ARITH_EXTSI))
        offset = ss_op_operand(offset->op, 0);
    const SsExpr *fact = offset && offset->type->bits == 32 ? ss_fact(analysis, offset) : NULL;
    return fact && !ss_range_contains(ss_range_of_bits(32), ss_range(fact)) ? fact : NULL;
}

/* A product of more factors, such as a program id and a stride, grows faster. */
static guint degree_of(const SsExpr *expr)
{
    guint degree = 0;
    SS_EACH (term, expr->terms)
        degree = MAX(degree, term->monomial->atoms.length);
    return degree;
}

void ss_record_narrow_offset(SsRun *run, const SsTile *tile, SsAccess *access)
{
    const SsExpr *fastest = NULL;
    SS_EACH (value, tile->address_slice) {
        const SsExpr *offset = narrow_offset_of(tile->analysis, ss_value_definer(*value));
        if (offset && (!fastest || degree_of(offset) > degree_of(fastest) ||
                       (degree_of(offset) == degree_of(fastest) && offset->size > fastest->size))) {
            fastest = offset;
            access->narrow_offset_bytes = ss_type_element_bytes((*value)->type->pointee);
        }
    }
    SsFormatter formatter = ss_formatter_at(tile->analysis, tile->access.op);
    access->narrow_offset = ss_formula_of(run->trace->arena, &formatter, fastest);
}
