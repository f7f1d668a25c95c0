#include "engine/interpreter/check.h"

#include <glib/gi18n.h>

#include "engine/interpreter/compare.h"
#include "engine/interpreter/invent.h"

/* Work is counted in lanes, not time, so that an outcome is the same on every machine. */
enum {
    GIVEN_WORK = 1 << 30,
    SAMPLED_WORK = 1 << 28,
    MADE_UP_WORK = 1 << 29,
    SHARES_OF_WORK = 32,
    USUAL_LAUNCHES = 100,
    ATTEMPTS_FOR_A_LAUNCH = 10,
};

typedef struct {
    SsArena *arena; /* of the outcome */
    SsArena *scratch;
    const SsCheckOptions *options;
    SsPair pair;
    SsKernelOutcome *outcome;
    gboolean did_something;
} Checker;

static void settle(Checker *checker, SsCheckStatus status, SsFinding finding)
{
    if (status > checker->outcome->status) {
        checker->outcome->status = status;
        checker->outcome->finding = finding;
    }
}

static void list_launch(Checker *checker, const SsLaunch *launch, const SsLaunchComparison *comparison)
{
    SsArena *arena = checker->arena;
    SS_APPEND(arena, checker->outcome->launches,
              ((SsLaunchOutcome){ss_arena_strdup(arena, launch->name), comparison->status,
                                 ss_grid_numbers(arena, launch->grid), ss_launch_describe(arena, launch),
                                 comparison->finding, comparison->block_ops, comparison->fallbacks}));
}

/* TRUE if the launch agreed and took a new path. */
static gboolean count_launch(Checker *checker, const SsLaunchComparison *comparison)
{
    if (comparison->status == SS_LAUNCH_DIFFERENT) {
        settle(checker, SS_CHECK_DIFFERENT, comparison->finding);
        return FALSE;
    }
    if (comparison->status != SS_LAUNCH_SAME) {
        checker->outcome->launches_set_aside++;
        return FALSE;
    }
    checker->outcome->launches_same++;
    checker->did_something |= comparison->did_something;
    gboolean is_new = ss_machine_keep_coverage(checker->pair.before);
    return ss_machine_keep_coverage(checker->pair.after) || is_new;
}

static void run_given(Checker *checker, SsLaunches launches)
{
    gint64 work_left = checker->options->most_programs ? SAMPLED_WORK : GIVEN_WORK;
    SS_EACH (launch, launches) {
        (*launch)->most_programs = checker->options->most_programs;
        SsLaunchComparison comparison =
            ss_compare_launch(checker->arena, &checker->pair, *launch, MAX(work_left, 0));
        work_left -= comparison.work;
        count_launch(checker, &comparison);
        list_launch(checker, *launch, &comparison);
        if (comparison.stopped)
            settle(checker, SS_CHECK_NOT_CHECKED, comparison.finding);
    }
}

static gboolean is_unexercised(const SsInstruction *instruction)
{
    return instruction->footprint && !(instruction->covered & SS_SEEN_TRUE);
}

static gboolean exercises_all(const SsMachine *machine)
{
    SS_EACH (instruction, machine->instructions)
        if (is_unexercised(*instruction))
            return FALSE;
    return TRUE;
}

static gboolean is_listed(const Checker *checker, const char *code)
{
    SS_EACH (launch, checker->outcome->launches)
        if (g_str_equal(launch->finding.code, code))
            return TRUE;
    return FALSE;
}

static void run_made_up(Checker *checker, gint64 work)
{
    const SsCheckOptions *options = checker->options;
    const SsPair *pair = &checker->pair;
    SsInventor *inventor =
        ss_inventor_new(checker->scratch, pair->before, pair->after, options->premises, options->seed);
    guint wanted = options->launches ? options->launches : USUAL_LAUNCHES;
    work = work / USUAL_LAUNCHES * wanted;
    gint64 share = work / SHARES_OF_WORK;
    gint64 least_work = work; /* of a launch that did something */
    for (guint attempt = 0; attempt < wanted * ATTEMPTS_FOR_A_LAUNCH && work > share; attempt++) {
        SsLaunch *launch = ss_inventor_next(inventor);
        gint64 limit = MIN(work / 4, MAX(share, least_work));
        SsLaunchComparison comparison = ss_compare_launch(checker->arena, pair, launch, limit);
        work -= comparison.work;
        gboolean took_new_path = count_launch(checker, &comparison);
        if (comparison.status == SS_LAUNCH_DIFFERENT ||
            (comparison.stopped && !is_listed(checker, comparison.finding.code)))
            list_launch(checker, launch, &comparison);
        /* A second kernel that does not end where the first does may never end. */
        if (comparison.status == SS_LAUNCH_UNFINISHED &&
            (comparison.finding.is_after || pair->before->stop.kind == SS_LIMIT_OP))
            settle(checker, SS_CHECK_NOT_CHECKED, comparison.finding);
        if (checker->outcome->status != SS_CHECK_SAME)
            return;
        if (comparison.stopped) {
            ss_inventor_stopped(inventor, launch, comparison.stopped, comparison.work);
            continue;
        }
        ss_inventor_succeeded(inventor, launch, took_new_path);
        if (comparison.did_something)
            least_work = MIN(least_work, comparison.work);
        if (checker->outcome->launches_same >= wanted && exercises_all(pair->before) &&
            exercises_all(pair->after))
            return;
    }
}

static void note_unexercised(Checker *checker, const SsMachine *machine)
{
    SS_EACH (instruction, machine->instructions) {
        if (!is_unexercised(*instruction))
            continue;
        SsFinding note = ss_finding_at(checker->arena, (*instruction)->op, "not-exercised",
                                       _("no launch that was compared gave this access an active lane"));
        note.is_after = machine == checker->pair.after;
        SS_APPEND(checker->arena, checker->outcome->notes, note);
    }
}

/* A lowered kernel takes a pointer as an i64, perhaps an integer as an index, and a tensor as a vector. */
static gboolean takes_the_same(const SsTensor *before, const SsTensor *after)
{
    const SsType *was = before->type;
    const SsType *now = after->type;
    if (was->pointee && now->pointee)
        return was->kind == now->kind && was->pointee->element->bits == now->pointee->element->bits &&
               ss_type_same_shape(was->pointee, now->pointee) && before->count == after->count;
    return before->count == after->count && before->format == after->format &&
           (was->bits == now->bits || g_str_equal(now->text, "index")) && !now->pointee;
}

static gboolean can_run(Checker *checker, const SsMachine *machine)
{
    SsIncident refusal = machine->refusal;
    SS_EACH (argument, machine->entry->arguments)
        if (!refusal.kind && (!(*argument)->count || (*argument)->type->kind == SS_TYPE_OTHER))
            refusal = (SsIncident){.kind = SS_LIMIT_OP, .op = machine->kernel};
    if (!refusal.kind)
        return TRUE;
    SsFinding finding = ss_incident_describe(checker->arena, &refusal, NULL);
    finding.is_after = machine == checker->pair.after;
    settle(checker, SS_CHECK_NOT_CHECKED, finding);
    return FALSE;
}

static gboolean take_same_arguments(Checker *checker)
{
    SsTensors before = checker->pair.before->entry->arguments;
    SsTensors after = checker->pair.after->entry->arguments;
    gboolean are_same = before.length == after.length;
    for (guint i = 0; are_same && i < before.length; i++)
        are_same = takes_the_same(before.items[i], after.items[i]);
    if (are_same)
        return TRUE;
    SsFinding finding = ss_finding_at(checker->arena, checker->pair.after->kernel, "different-arguments",
                                      _("takes other arguments than the original"));
    finding.is_after = TRUE;
    settle(checker, SS_CHECK_DIFFERENT, finding);
    return FALSE;
}

static void check_kernel(Checker checker, const SsIrOp *kernel, const SsIrOp *counterpart, SsLaunches given,
                         gint64 work)
{
    checker.outcome->name = ss_arena_strdup(checker.arena, ss_function_name(kernel));
    if (!counterpart) {
        settle(&checker, SS_CHECK_NOT_CHECKED,
               ss_finding_at(checker.arena, kernel, "no-counterpart",
                             _("the second file has no kernel of this name")));
        return;
    }
    g_autoptr(SsMachine) before = ss_machine_new(kernel, SS_MACHINE_ORIGINAL);
    g_autoptr(SsMachine) after = ss_machine_new(counterpart, SS_MACHINE_REWRITTEN);
    checker.pair = (SsPair){before, after, checker.options->is_rewrite};
    if (checker.options->premises.length)
        ss_premises_enforce(checker.options->premises, before);
    if (!can_run(&checker, before) || !can_run(&checker, after) || !take_same_arguments(&checker))
        return;
    if (given.length)
        run_given(&checker, given);
    else
        run_made_up(&checker, work);
    if (!checker.did_something)
        settle(&checker, SS_CHECK_NOT_CHECKED,
               ss_finding_at(checker.arena, kernel, "nothing-ran",
                             _("no launch that was compared touched memory or returned a value")));
    if (checker.outcome->status == SS_CHECK_SAME) {
        note_unexercised(&checker, before);
        note_unexercised(&checker, after);
    }
}

static const SsIrOp *counterpart_of(const SsIrOp *kernel, SsIrOps kernels, SsIrOps candidates)
{
    if (kernels.length == 1 && candidates.length == 1)
        return candidates.items[0];
    /* Modules side by side may use one name. */
    guint namesakes_before = 0;
    for (guint i = 0; kernels.items[i] != kernel; i++)
        namesakes_before += g_str_equal(ss_function_name(kernels.items[i]), ss_function_name(kernel));
    SS_EACH (candidate, candidates)
        if (g_str_equal(ss_function_name(*candidate), ss_function_name(kernel)) && namesakes_before-- == 0)
            return *candidate;
    return NULL;
}

SsOutcome *ss_check_modules(const SsModule *before, const SsModule *after, const SsCheckOptions *options)
{
    enum { KERNELS_WITH_FULL_WORK = 4 };
    g_autoptr(SsArena) scratch = ss_arena_new();
    SsOutcome *outcome = ss_outcome_new();
    SsArena *arena = outcome->arena;
    SsIrOps kernels = ss_module_kernels(scratch, before);
    SsIrOps candidates = ss_module_kernels(scratch, after);
    outcome->status = kernels.length ? SS_CHECK_SAME : SS_CHECK_NOT_CHECKED;
    SsLaunches given = {0};
    if (kernels.length && options->launch_text &&
        !ss_launches_read(scratch, kernels.items[0], options->launch_text, &given, &outcome->error)) {
        outcome->error.message = ss_arena_strdup(arena, outcome->error.message);
        outcome->error_input = SS_IN_LAUNCH_FILE;
        outcome->status = SS_CHECK_NOT_CHECKED;
        return outcome;
    }
    gint64 work = (gint64)MADE_UP_WORK * KERNELS_WITH_FULL_WORK / MAX(kernels.length, KERNELS_WITH_FULL_WORK);
    /* A launch file is for the first kernel alone. */
    for (guint i = 0; i < (given.length ? 1 : kernels.length); i++) {
        SsKernelOutcome *kernel = SS_PUSH(arena, outcome->kernels);
        Checker checker = {.arena = arena, .scratch = scratch, .options = options, .outcome = kernel};
        check_kernel(checker, kernels.items[i], counterpart_of(kernels.items[i], kernels, candidates), given,
                     work);
        outcome->status = MAX(outcome->status, kernel->status);
    }
    return outcome;
}
