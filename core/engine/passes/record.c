/* What passes write into the trace. */
#include "engine/passes/passes.h"

#include "engine/ir/printer.h"

void ss_run_event(SsRun *run, SsEventKind kind, guint op, guint value)
{
    SsStep *step = &run->trace->steps.items[run->module->step];
    SS_APPEND(run->trace->arena, step->events, ((SsEvent){kind, op, value}));
    run->is_stopped = run->module->step == run->stop.step && step->events.length == run->stop.event;
}

guint ss_run_step_index(const SsRun *run, const char *name)
{
    SS_EACH (step, run->plan)
        if (g_str_equal(step->name, name))
            return step - run->plan.items;
    return run->module->step;
}

const char *ss_run_keep(const SsRun *run, const char *text)
{
    return ss_arena_strdup(run->trace->arena, text);
}

SsPlace ss_run_place(const SsRun *run, const SsIrOp *op)
{
    SsPlace place = ss_op_place(op);
    place.name = ss_run_keep(run, place.name);
    place.source.file = ss_run_keep(run, place.source.file);
    return place;
}

SsRemark *ss_run_remark(SsRun *run, SsRemarks *list, SsRemarkCode code, const SsIrOp *cause)
{
    SsRemark *remark = SS_PUSH(run->trace->arena, *list);
    *remark = (SsRemark){.code = code, .kind = ss_codes[code].kind, .step = run->module->step};
    if (cause)
        remark->cause = ss_run_place(run, cause);
    return remark;
}

void ss_run_remark_with_phrase(SsRun *run, SsRemark *remark, const char *name, SsPhrase value)
{
    SsArena *arena = run->trace->arena;
    if (value.english)
        SS_APPEND(arena, remark->arguments, ((SsRemarkArgument){name, ss_phrase_copy(arena, value)}));
}

void ss_run_remark_with(SsRun *run, SsRemark *remark, const char *name, const char *value)
{
    ss_run_remark_with_phrase(run, remark, name, ss_verbatim(value));
}

void ss_run_remark_with_number(SsRun *run, SsRemark *remark, const char *name, gint64 number)
{
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, number);
    ss_run_remark_with(run, remark, name, text);
}

SsRemark *ss_run_fail(SsRun *run, SsRemarkCode code, const SsIrOp *cause)
{
    SsRemark *remark = ss_run_remark(run, &run->trace->remarks, code, cause);
    ss_run_remark_with(run, remark, "step", run->plan.items[run->module->step].name);
    run->has_failed = run->is_stopped = TRUE;
    return remark;
}

static gboolean is_block_handle(const SsType *type)
{
    return ss_type_is_view(type) || g_str_has_prefix(type->text, "!xegpu.");
}

static void append_code(GString *code, const SsIrOp *op, char **lines, const SsLineSpan *spans)
{
    for (guint i = 0; i < ss_op_operand_count(op); i++) {
        const SsIrValue *operand = ss_op_operand(op, i);
        if (is_block_handle(operand->type) && ss_value_definer(operand) &&
            operand->op->born_step == op->born_step)
            append_code(code, operand->op, lines, spans);
    }
    const char *line = lines[spans[op->id].first - 1];
    g_string_append_printf(code, "%s%s", code->len ? "\n" : "", line + strspn(line, " "));
}

void ss_run_keep_code(SsRun *run)
{
    ss_run_keep_code_since(run, run->module->step);
}

void ss_run_keep_code_since(SsRun *run, guint step)
{
    SsModule *module = run->module;
    if (!run->job->wants_code || run->job->is_for_snapshot)
        return;
    g_autofree SsLineSpan *spans = g_new0(SsLineSpan, module->ops.length);
    g_autofree char *text = ss_module_print(module, (SsPrintOptions){.triton = run->job->triton}, spans);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (guint i = 0; i < run->trace->accesses.length; i++) {
        const SsIrOp *op = run->decisions[i].op;
        if (ss_op_is_erased(op) || op->born_step < step)
            continue;
        g_autoptr(GString) code = g_string_new(NULL);
        append_code(code, op, lines, spans);
        SS_APPEND(run->trace->arena, run->trace->accesses.items[i].code,
                  ((SsGeneratedOps){module->step, ss_run_keep(run, code->str)}));
    }
}
