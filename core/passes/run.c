#include "config.h"

#include "passes/passes.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "ir/reader.h"

#define STAGE(name) (1U << SS_STAGE_##name)
#define LOWERING (STAGE(XEGPU) | STAGE(XEVM))
#define MARKING (STAGE(BLOCK_IO) | LOWERING)
#define RAISING (STAGE(BLOCK_POINTERS) | STAGE(DESCRIPTORS) | MARKING)
#define JUDGING (STAGE(INPUT) | RAISING)

static const struct {
    const char *name;
    gboolean (*run)(SsRun *run, GError **error);
    guint stages;
    gboolean is_essential; /* cannot be switched off */
} PIPELINE[] = {
    {"inline", ss_pass_inline, JUDGING, FALSE},   {"analyze", ss_pass_analyze, JUDGING, TRUE},
    {"decide", ss_pass_decide, JUDGING, TRUE},    {"raise", ss_pass_raise, RAISING, FALSE},
    {"cleanup", ss_pass_cleanup, RAISING, FALSE}, {"block-io", ss_pass_block_io, MARKING, FALSE},
    {"xegpu", ss_pass_xegpu, LOWERING, FALSE},    {"cleanup-xegpu", ss_pass_cleanup, LOWERING, FALSE},
};

static gboolean has_step(const SsRun *run, gsize index)
{
    SsStage stage = run->trace->stage;
    return (PIPELINE[index].stages >> stage & 1) && (stage != SS_STAGE_INPUT || run->job->wants_verdicts);
}

static gboolean lists(const char *list, const char *name)
{
    g_auto(GStrv) names = g_strsplit_set(list, ", ", -1);
    return g_strv_contains((const char *const *)names, name);
}

gboolean ss_run_is_disabled(const SsRun *run, const char *step_name)
{
    gboolean is_off = run->job->passes && !lists(run->job->passes, step_name);
    SS_EACH (name, run->job->disabled_steps)
        is_off |= g_str_equal(*name, step_name);
    for (gsize i = 0; i < G_N_ELEMENTS(PIPELINE); i++)
        if (g_str_equal(PIPELINE[i].name, step_name))
            return is_off && !PIPELINE[i].is_essential;
    return FALSE;
}

static gboolean check_pass_names(const char *list, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(PIPELINE); i++)
        g_string_append_printf(known, "%s%s", i ? ", " : "", PIPELINE[i].name);
    g_auto(GStrv) names = g_strsplit_set(list, ", ", -1);
    for (char **name = names; *name; name++)
        if (**name && !lists(known->str, *name)) {
            g_set_error(error, SS_ERROR, SS_ERROR_USAGE, _("there is no pass '%s'; the passes are: %s"),
                        *name, known->str);
            return FALSE;
        }
    return TRUE;
}

static gboolean choose_stage(SsRun *run, GError **error)
{
    const SsJob *job = run->job;
    SsTrace *trace = run->trace;
    gboolean lacks_block_pointers =
        job->triton ? job->triton == SS_TRITON_3_8 : run->module->has_short_descriptors;
    trace->route = job->stage == SS_STAGE_BLOCK_POINTERS ? SS_ROUTE_BLOCK_POINTERS
                   : job->stage == SS_STAGE_DESCRIPTORS  ? SS_ROUTE_DESCRIPTORS
                   : job->route                          ? job->route
                   : lacks_block_pointers                ? SS_ROUTE_DESCRIPTORS
                                                         : SS_ROUTE_BLOCK_POINTERS;
    const char *passes = job->passes ? job->passes : "";
    trace->stage = job->stage                             ? job->stage
                   : lists(passes, "xegpu")               ? SS_STAGE_XEGPU
                   : lists(passes, "block-io")            ? SS_STAGE_BLOCK_IO
                   : trace->route == SS_ROUTE_DESCRIPTORS ? SS_STAGE_DESCRIPTORS
                                                          : SS_STAGE_BLOCK_POINTERS;
    if (trace->stage != SS_STAGE_INPUT && trace->route == SS_ROUTE_BLOCK_POINTERS &&
        job->triton == SS_TRITON_3_8) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_USAGE,
                            _("Triton 3.8 has no block pointers; raise to descriptors instead"));
        return FALSE;
    }
    SS_APPEND(trace->arena, run->step_names, "input");
    for (gsize i = 0; i < G_N_ELEMENTS(PIPELINE); i++)
        if (has_step(run, i))
            SS_APPEND(trace->arena, run->step_names, PIPELINE[i].name);
    return check_pass_names(passes, error);
}

static void start_step(SsRun *run, const char *name)
{
    SsModule *module = run->module;
    module->step = run->trace->steps.length;
    module->ops_added = module->ops_removed = module->ops_changed = 0;
    SS_APPEND(run->trace->arena, run->trace->steps,
              ((SsStep){.name = name, .disabled = ss_run_is_disabled(run, name)}));
    run->changed_value = NULL;
    run->is_stopped = module->step == run->stop.step && run->stop.event == 0;
}

static void end_step(SsRun *run)
{
    const SsModule *module = run->module;
    SsStep *step = &run->trace->steps.items[module->step];
    step->ops_added = module->ops_added;
    step->ops_removed = module->ops_removed;
    step->ops_changed = module->ops_changed;
    run->changed_value = run->is_stopped ? run->changed_value : NULL;
    run->is_stopped |= module->step >= run->stop.step;
}

static void note_unknown_ops(SsRun *run)
{
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    SsIrOps ops = ss_op_descendants(run->module->arena, run->module->root);
    SS_EACH (op, ops)
        if ((*op)->is_unknown && g_hash_table_add(named, (void *)(*op)->spelling))
            ss_run_remark_with(
                run, ss_run_remark(run, &run->trace->remarks, "unknown-op", SS_REMARK_ANALYSIS, *op), "op",
                (*op)->spelling);
}

static gboolean read_input(SsRun *run, GError **error)
{
    const SsJob *job = run->job;
    if (job->syntax && !ss_syntax_add_table(run->module->syntax, job->syntax, job->syntax_path, error))
        return FALSE;
    SsDiagnostic diagnostic = {0};
    if (!ss_module_read(run->module, job->text, job->lines_before, &diagnostic)) {
        diagnostic.message = ss_run_keep(run, diagnostic.message);
        SS_APPEND(run->trace->arena, run->trace->errors, diagnostic);
        run->is_stopped = TRUE;
        return TRUE;
    }
    start_step(run, "input");
    note_unknown_ops(run);
    /* Inlining makes an access for each call, and so other numbers. */
    if (!ss_module_has_calls(run->module))
        ss_number_accesses(run->module);
    end_step(run);
    return choose_stage(run, error);
}

SsRun *ss_run(const SsJob *job, SsMoment stop, SsStepObserver on_step, void *data, GError **error)
{
    g_autoptr(SsRun) run = g_new(SsRun, 1);
    *run = (SsRun){.job = job, .module = ss_module_new(), .trace = ss_trace_new(), .stop = stop};
    if (on_step)
        on_step("input", data);
    if (!read_input(run, error))
        return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(PIPELINE) && !run->is_stopped; i++) {
        if (!has_step(run, i))
            continue;
        if (on_step)
            on_step(PIPELINE[i].name, data);
        start_step(run, PIPELINE[i].name);
        if (!run->is_stopped && !ss_run_is_disabled(run, PIPELINE[i].name) && !PIPELINE[i].run(run, error))
            return NULL;
        end_step(run);
    }
    return g_steal_pointer(&run);
}

void ss_run_free(SsRun *run)
{
    if (run->analysis)
        ss_analysis_free(run->analysis);
    ss_module_free(run->module);
    ss_trace_unref(run->trace);
    g_free(run);
}

gboolean ss_run_has_rewritten(const SsRun *run)
{
    return run->analysis && run->module->step > ss_run_step_index(run, "decide");
}
