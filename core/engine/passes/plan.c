/* The pipeline as a plain list, and the steps of it that a job takes. */
#include "engine/passes/passes.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "engine/lower/distribute.h"
#include "engine/lower/upstream.h"
#include "engine/passes/to-xevm.h"

#define STAGE(name) (1U << SS_STAGE_##name)
#define LOWERING (STAGE(XEGPU) | STAGE(XEVM))
#define MARKING (STAGE(BLOCK_IO) | LOWERING)
#define RAISING (STAGE(BLOCK_POINTERS) | STAGE(DESCRIPTORS) | MARKING)
#define JUDGING (STAGE(INPUT) | RAISING)

/* From Triton to the workgroup level of XeGPU, always in this order. */
static const struct {
    const char *name;
    SsPass run;
    guint stages;
    gboolean is_essential; /* cannot be switched off */
} OWN_STEPS[] = {
    {"inline", ss_pass_inline, JUDGING, FALSE},          {"analyze", ss_pass_analyze, JUDGING, TRUE},
    {"decide", ss_pass_decide, JUDGING, TRUE},           {"raise", ss_pass_raise, RAISING, FALSE},
    {"cleanup", ss_pass_cleanup, RAISING, FALSE},        {"block-io", ss_pass_block_io, MARKING, FALSE},
    {"xegpu", ss_pass_xegpu, LOWERING, FALSE},           {"gathers", ss_pass_gathers, LOWERING, FALSE},
    {"cleanup-xegpu", ss_pass_cleanup, LOWERING, FALSE}, {"lower", ss_pass_lower, LOWERING, FALSE},
    {"layouts", ss_pass_layouts, LOWERING, FALSE},
};

/* Ours that work on XeGPU, and so may stand anywhere among MLIR's. */
static const struct {
    const char *name;
    SsPass run;
} XEGPU_STEPS[] = {
    {"drop-layouts", ss_pass_drop_layouts},
    {"array-length", ss_pass_array_length},
    {"fill-layouts", ss_pass_fill_layouts},
    {"finish-xevm", ss_pass_finish_xevm},
};

static const char TO_XEVM[] =
    "gpu.module(xegpu-wg-to-sg-distribute, cse, xegpu-blocking, canonicalize, cse), drop-layouts,"
    "array-length,"
    "gpu.module(xegpu-propagate-layout{layout-kind=lane}, xegpu-optimize-block-loads, canonicalize, cse),"
    "fill-layouts, gpu.module(xegpu-subgroup-distribute, canonicalize, cse,"
    "           xegpu-vector-linearize, convert-xegpu-to-xevm, canonicalize, cse), finish-xevm";

/* For the kernels that those passes do not get right. */
static const char OWN_WAY_TO_XEVM[] =
    "distribute, gpu.module(canonicalize, cse, convert-xegpu-to-xevm, canonicalize, cse), finish-xevm";

static int own_step_index(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(OWN_STEPS); i++)
        if (g_str_equal(OWN_STEPS[i].name, name))
            return (int)i;
    return -1;
}

static SsPass xegpu_step(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(XEGPU_STEPS); i++)
        if (g_str_equal(XEGPU_STEPS[i].name, name))
            return XEGPU_STEPS[i].run;
    return NULL;
}

static gboolean lists(SsListedPasses passes, const char *name)
{
    SS_EACH (pass, passes)
        if (g_str_equal(pass->name, name))
            return TRUE;
    return FALSE;
}

static gboolean is_switched_off(const SsJob *job, const char *name)
{
    SS_EACH (each, job->disabled_steps)
        if (g_str_equal(*each, name))
            return TRUE;
    return FALSE;
}

gboolean ss_run_is_disabled(const SsRun *run, const char *step_name)
{
    SS_EACH (step, run->plan)
        if (g_str_equal(step->name, step_name))
            return step->is_disabled;
    return is_switched_off(run->job, step_name);
}

static gboolean is_xegpu_input(SsModule *module)
{
    gboolean has_xegpu = FALSE;
    SS_EACH (op, module->ops) {
        if (*op && g_str_has_prefix((*op)->name, "tt."))
            return FALSE;
        has_xegpu |= *op && (ss_op_is(*op, SS_GPU_MODULE) || g_str_has_prefix((*op)->name, "xegpu."));
    }
    return has_xegpu;
}

static SsRoute route_of(const SsRun *run)
{
    const SsJob *job = run->job;
    if (job->stage == SS_STAGE_BLOCK_POINTERS)
        return SS_ROUTE_BLOCK_POINTERS;
    if (job->stage == SS_STAGE_DESCRIPTORS)
        return SS_ROUTE_DESCRIPTORS;
    if (job->route)
        return job->route;
    gboolean lacks_block_pointers =
        job->triton ? job->triton >= SS_TRITON_3_8 : run->module->has_short_descriptors;
    return lacks_block_pointers || ss_hardware(job->target)->is_tma ? SS_ROUTE_DESCRIPTORS
                                                                    : SS_ROUTE_BLOCK_POINTERS;
}

/* The first stage that has every listed step. */
static SsStage default_stage(const SsTrace *trace, SsListedPasses listed)
{
    guint stages = RAISING;
    SS_EACH (pass, listed)
        if (own_step_index(pass->name) >= 0)
            stages &= OWN_STEPS[own_step_index(pass->name)].stages;
    if (stages == LOWERING || trace->is_xegpu_input)
        return SS_STAGE_XEGPU;
    if (stages == MARKING)
        return SS_STAGE_BLOCK_IO;
    return trace->route == SS_ROUTE_DESCRIPTORS ? SS_STAGE_DESCRIPTORS : SS_STAGE_BLOCK_POINTERS;
}

static gboolean choose_stage(SsRun *run, SsListedPasses listed, GError **error)
{
    const SsJob *job = run->job;
    SsTrace *trace = run->trace;
    trace->route = route_of(run);
    trace->stage = job->stage ? job->stage : default_stage(trace, listed);
    if (trace->stage >= SS_STAGE_BLOCK_IO && ss_hardware(job->target)->is_tma) {
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE,
                    _("the stage %s is for Intel's GPUs, and the target is %s"), ss_stage_names[trace->stage],
                    ss_target_names[job->target]);
        return FALSE;
    }
    /* The input's Triton need not be able to read XeGPU, so either route may lead there. */
    SsTritonVersion triton = job->triton || trace->stage >= SS_STAGE_XEGPU ? job->triton : job->input_triton;
    if (trace->stage != SS_STAGE_INPUT && trace->route == SS_ROUTE_BLOCK_POINTERS &&
        triton >= SS_TRITON_3_8) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_USAGE,
                            _("Triton 3.8 has no block pointers; raise to descriptors instead"));
        return FALSE;
    }
    return TRUE;
}

/* A pass that runs again is "cse-2". */
static void add_step(SsRun *run, SsPlannedStep step)
{
    guint earlier = 0;
    SS_EACH (other, run->plan)
        earlier += g_str_equal(other->pass_name, step.pass_name);
    step.name =
        earlier ? ss_arena_printf(run->trace->arena, "%s-%u", step.pass_name, earlier + 1) : step.pass_name;
    step.is_disabled |= !step.is_essential && is_switched_off(run->job, step.name);
    SS_APPEND(run->trace->arena, run->plan, step);
}

static gboolean refuse_pass(const char *name, const char *why, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(OWN_STEPS); i++)
        g_string_append_printf(known, "%s, ", OWN_STEPS[i].name);
    for (gsize i = 0; i < G_N_ELEMENTS(XEGPU_STEPS); i++)
        g_string_append_printf(known, "%s, ", XEGPU_STEPS[i].name);
    if (strstr(why, "does not refer to a registered pass"))
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE,
                    _("there is no pass '%s'; the passes are: %sand those of mlir-opt"), name, known->str);
    else
        g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("MLIR rejects the pass '%s': %s"), name, why);
    return FALSE;
}

static gboolean is_own_step(const SsListedPass *pass)
{
    return pass->is_bare && own_step_index(pass->name) >= 0;
}

static gboolean add_listed(SsRun *run, SsListedPasses passes, gboolean is_standard, GError **error)
{
    SS_EACH (pass, passes) {
        /* It takes only what our own lowering leaves, so users cannot list it. */
        gboolean distributes = is_standard && g_str_equal(pass->name, "distribute");
        SsPass own = distributes ? ss_pass_distribute : xegpu_step(pass->name);
        /* A file of the user's is written for MLIR's passes as they are. */
        if (is_own_step(pass) || (is_standard && run->trace->is_xegpu_input &&
                                  (own == ss_pass_drop_layouts || own == ss_pass_fill_layouts)))
            continue;
        const char *why = own || is_standard ? NULL : ss_resolve_pass(run->module, run->trace->arena, pass);
        if (why)
            return refuse_pass(pass->name, why, error);
        add_step(run, (SsPlannedStep){.pass_name = pass->name,
                                      .run = own ? own : ss_pass_upstream,
                                      .pipeline = own ? NULL : pass->pipeline,
                                      .leads_to_xevm = is_standard});
    }
    return TRUE;
}

gboolean ss_run_plan(SsRun *run, GError **error)
{
    const SsJob *job = run->job;
    SsTrace *trace = run->trace;
    SsListedPasses listed = {0};
    trace->is_xegpu_input = is_xegpu_input(run->module);
    if (!ss_split_pipeline(trace->arena, job->passes ? job->passes : "", &listed, error) ||
        !choose_stage(run, listed, error))
        return FALSE;
    gboolean lists_own = FALSE;
    gboolean lists_others = FALSE;
    SS_EACH (pass, listed) {
        lists_own |= is_own_step(pass);
        lists_others |= !is_own_step(pass);
    }
    /* With a stage given, MLIR's passes alone mean: go there, then run these. */
    gboolean takes_all = !job->passes || (job->stage && lists_others && !lists_own);
    add_step(run, (SsPlannedStep){.pass_name = "input", .is_essential = TRUE});
    gboolean only_reads = trace->stage == SS_STAGE_INPUT && !job->wants_verdicts;
    for (gsize i = 0; i < G_N_ELEMENTS(OWN_STEPS) && !only_reads; i++) {
        SsPlannedStep step = {.pass_name = OWN_STEPS[i].name,
                              .run = OWN_STEPS[i].run,
                              .is_essential = OWN_STEPS[i].is_essential};
        step.is_disabled = !step.is_essential && !takes_all && !lists(listed, step.pass_name);
        gboolean is_in_stage = (OWN_STEPS[i].stages & (1U << trace->stage)) != 0;
        if (is_in_stage && (step.is_essential || !trace->is_xegpu_input))
            add_step(run, step);
    }
    if (trace->stage != SS_STAGE_XEVM)
        return add_listed(run, listed, FALSE, error);
    run->lacks_way_to_xevm = !lists_others;
    if (run->lacks_way_to_xevm)
        return TRUE;
    if (!add_listed(run, listed, FALSE, error))
        return FALSE;
    /* The user's passes stand in for the standard ones, and must get as far. */
    if (!lists(listed, "finish-xevm"))
        add_step(run, (SsPlannedStep){.pass_name = "finish-xevm", .run = ss_pass_finish_xevm});
    return TRUE;
}

void ss_run_plan_way_to_xevm(SsRun *run)
{
    gboolean is_stock = run->trace->is_xegpu_input || !ss_find_beyond_stock(run->module);
    SsListedPasses way = {0};
    ss_split_pipeline(run->trace->arena, is_stock ? TO_XEVM : OWN_WAY_TO_XEVM, &way, NULL);
    add_listed(run, way, TRUE, NULL);
    run->lacks_way_to_xevm = FALSE;
}
