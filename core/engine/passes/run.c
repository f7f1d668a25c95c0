#include "engine/passes/passes.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "engine/ir/reader.h"
#include "engine/passes/outline.h"
#include "engine/passes/to-xevm.h"

static void start_step(SsRun *run, const SsPlannedStep *step)
{
    SsModule *module = run->module;
    module->step = run->trace->steps.length;
    module->ops_added = module->ops_removed = module->ops_changed = 0;
    SS_APPEND(run->trace->arena, run->trace->steps,
              ((SsStep){.name = step->name, .pipeline = step->pipeline, .disabled = step->is_disabled}));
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
            ss_run_remark_with(run, ss_run_remark(run, &run->trace->remarks, SS_CODE_UNKNOWN_OP, *op), "op",
                               (*op)->spelling);
}

/* Block pointers and descriptors show their own version, which may not be that of the locations. */
static gboolean has_locations_of_triton_3_8(const SsModule *module)
{
    SS_EACH (value, module->values)
        if (*value &&
            ((*value)->type->kind == SS_TYPE_BLOCK_POINTER || (*value)->type->kind == SS_TYPE_DESCRIPTOR))
            return FALSE;
    SS_EACH (op, module->ops)
        if (*op && (*op)->location.is_from_triton_3_8)
            return TRUE;
    return FALSE;
}

static gboolean read_input(SsRun *run, GError **error)
{
    const SsJob *job = run->job;
    if (job->syntax)
        run->module->syntax = ss_syntax_extended(run->module->arena, job->syntax, job->syntax_path, error);
    if (!run->module->syntax)
        return FALSE;
    SsDiagnostic diagnostic = {0};
    if (!ss_module_read(run->module, job->text, job->lines_before, &diagnostic)) {
        diagnostic.message = ss_run_keep(run, diagnostic.message);
        SS_APPEND(run->trace->arena, run->trace->errors, diagnostic);
        run->is_stopped = TRUE;
        return TRUE;
    }
    if (job->input_triton >= SS_TRITON_3_8 || has_locations_of_triton_3_8(run->module))
        run->module->has_short_descriptors = TRUE;
    if (!ss_run_plan(run, error))
        return FALSE;
    start_step(run, run->plan.items);
    note_unknown_ops(run);
    /* Inlining makes an access for each call, and so other numbers. */
    if (!ss_module_has_calls(run->module))
        ss_number_accesses(run->module);
    end_step(run);
    return TRUE;
}

static SsRun *run_outlined(const SsJob *job, SsMoment stop, SsStepObserver on_step, void *data,
                           GError **error)
{
    if (job->stage != SS_STAGE_XEVM || job->passes) {
        g_set_error_literal(error, SS_ERROR, SS_ERROR_USAGE,
                            _("--access needs --to=xevm, and takes no --passes"));
        return NULL;
    }
    SsRun *whole = ss_run_to_verdicts(job, error);
    if (!whole || whole->trace->errors.length)
        return whole;
    g_autoptr(SsArena) arena = ss_arena_new();
    ss_arena_adopt(arena, whole, (GDestroyNotify)ss_run_free);
    const SsOutline *outline = ss_outline_access(arena, whole, job->access, error);
    SsRun *run = outline ? ss_run(ss_outline_job(arena, job, outline), stop, on_step, data, error) : NULL;
    if (!run)
        return NULL;
    /* Their places are not in the input. */
    SS_EACH (remark, run->trace->remarks)
        remark->cause = (SsPlace){0};
    run->outline = outline;
    run->arena = g_steal_pointer(&arena);
    return run;
}

SsRun *ss_run(const SsJob *job, SsMoment stop, SsStepObserver on_step, void *data, GError **error)
{
    if (job->access)
        return run_outlined(job, stop, on_step, data, error);
    g_autoptr(SsRun) run = g_new(SsRun, 1);
    gboolean runs_mlir_passes = job->passes || job->stage == SS_STAGE_XEVM;
    SsModule *module = ss_module_new_in(ss_context_take(!runs_mlir_passes));
    *run = (SsRun){.job = job, .module = module, .trace = ss_trace_new(), .stop = stop};
    if (on_step)
        on_step("input", data);
    if (!read_input(run, error))
        return NULL;
    guint next = 1;
    for (; next < run->plan.length && !run->is_stopped; next++) {
        const SsPlannedStep *step = &run->plan.items[next];
        if (on_step)
            on_step(step->name, data);
        start_step(run, step);
        if (!run->is_stopped && !step->is_disabled && !step->run(run, error))
            return NULL;
        end_step(run);
        if (run->lacks_way_to_xevm && next + 1 == run->plan.length)
            ss_run_plan_way_to_xevm(run);
    }
    if (next == run->plan.length && !run->has_failed)
        ss_refuse_block_pointers(run);
    run->trace->steps.length -= run->has_failed;
    run->trace->next_pipeline = next < run->plan.length ? run->plan.items[next].pipeline : NULL;
    return g_steal_pointer(&run);
}

void ss_run_free(SsRun *run)
{
    if (run->analysis)
        ss_analysis_free(run->analysis);
    ss_module_free(run->module);
    ss_trace_unref(run->trace);
    g_clear_pointer(&run->arena, ss_arena_free);
    g_free(run);
}

gboolean ss_run_has_rewritten(const SsRun *run)
{
    return run->analysis && run->module->step > ss_run_step_index(run, "decide");
}
