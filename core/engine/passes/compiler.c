/* What Intel's compiler decided, where the input shows it, held against our verdicts. */
#include "engine/passes/passes.h"

#include "engine/ir/strings.h"

static gboolean is_intel_name(const char *name)
{
    return g_str_has_prefix(name, "ttig.") || g_str_has_prefix(name, "triton_intel_gpu.");
}

/* Intel's backend notes the device on the module before it gives tensors their layouts. */
static gboolean is_in_intel_module(SsArena *arena, const SsIrOp *op)
{
    for (op = ss_op_parent(op); op; op = ss_op_parent(op)) {
        for (intptr_t i = 0; i < mlirOperationGetNumAttributes(op->handle); i++)
            if (is_intel_name(
                    ss_ref_text(arena, mlirIdentifierStr(mlirOperationGetAttribute(op->handle, i).name))))
                return TRUE;
        const char *target = ss_op_string(op, "ttg.target");
        target = target ? target : ss_op_string(op, "triton_gpu.target");
        if (target && g_str_has_prefix(target, "xpu"))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_intel_layout(const SsType *data)
{
    return data->encoding &&
           (strstr(data->encoding, "#ttig.") || strstr(data->encoding, "#triton_intel_gpu."));
}

void ss_read_compiler_choice(SsRun *run, SsAccess *access, const SsIrAccess *found)
{
    const SsIrOp *op = found->op;
    const char *mark = ss_op_string(op, "ttig.block_io");
    access->block_mark = ss_run_keep(run, mark ? mark : ss_op_string(op, "triton_intel_gpu.block_io"));
    if (ss_op_is_intel_block_load(op)) {
        access->compiler_choice = SS_COMPILER_BLOCK_OP;
        access->block_mark =
            ss_order_names[ss_op_mentions(op, "column_major") ? SS_COLUMN_MAJOR : SS_ROW_MAJOR];
    } else if (access->block_mark) {
        access->compiler_choice = SS_COMPILER_CANDIDATE;
    } else if (has_intel_layout(found->data) ||
               (found->data->encoding && is_in_intel_module(run->analysis->arena, op))) {
        access->compiler_choice = SS_COMPILER_UNMARKED;
    }
}

/* NULL if none is violated. */
static const char *broken_rules(SsArena *arena, const SsJudgement *judgement)
{
    g_autoptr(GString) names = g_string_new(NULL);
    SS_EACH (finding, judgement->findings)
        if (finding->condition.state == SS_VIOLATED)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   ss_code_name(finding->condition.code));
    return names->len ? ss_arena_strdup(arena, names->str) : NULL;
}

static SsRemark *disagree(SsRun *run, SsAccess *access, SsRemarkCode code)
{
    access->compiler_disagrees = TRUE;
    return ss_run_remark(run, &access->remarks, code, NULL);
}

void ss_compare_compiler_choice(SsRun *run, SsAccess *access, const SsJudgement *judgement)
{
    gboolean is_chosen = access->compiler_choice >= SS_COMPILER_CANDIDATE;
    const char *broken = is_chosen ? broken_rules(run->analysis->arena, judgement) : NULL;
    if (access->compiler_choice == SS_COMPILER_UNMARKED && access->verdict == SS_ELIGIBLE)
        disagree(run, access, SS_CODE_COMPILER_MISSED);
    gboolean is_block_op = access->compiler_choice == SS_COMPILER_BLOCK_OP;
    SsRemarkCode code = is_block_op ? SS_CODE_COMPILER_BREAKS_RULE : SS_CODE_CANDIDATE_BREAKS_RULE;
    if (broken)
        ss_run_remark_with(run, disagree(run, access, code), "rules", broken);
    if (is_chosen && access->order && !g_str_equal(access->block_mark, ss_order_names[access->order])) {
        SsRemark *remark = ss_run_remark(run, &access->remarks, SS_CODE_COMPILER_ORDER, NULL);
        ss_run_remark_with(run, remark, "found", access->block_mark);
        ss_run_remark_with(run, remark, "needed", ss_order_names[access->order]);
    }
}

void ss_note_compiler_output(SsRun *run)
{
    const SsBlockCalls *calls = &run->job->block_calls;
    gboolean is_intel = calls->loads || calls->stores || calls->prefetches;
    SS_EACH (access, run->trace->accesses)
        is_intel |= access->compiler_choice != SS_COMPILER_UNSEEN;
    if (!calls->file || !(is_intel || calls->is_spir))
        return;
    SsRemark *remark = ss_run_remark(run, &run->trace->remarks, SS_CODE_BLOCK_CALLS_EMITTED, NULL);
    ss_run_remark_with(run, remark, "file", calls->file);
    ss_run_remark_with_number(run, remark, "total", calls->loads + calls->stores + calls->prefetches);
    ss_run_remark_with_number(run, remark, "loads", calls->loads);
    ss_run_remark_with_number(run, remark, "stores", calls->stores);
    ss_run_remark_with_number(run, remark, "prefetches", calls->prefetches);
}
