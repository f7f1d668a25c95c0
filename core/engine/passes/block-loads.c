/* The two optimisations of block loads: MLIR's, which transposes narrow elements as 32 bits, and ours, which
 * loads blocks side by side. */
#include "engine/passes/passes.h"

#include "engine/algebra/bounds.h"
#include "engine/lower/array-length.h"
#include "engine/lower/descriptors.h"
#include "engine/passes/to-xevm.h"
#include "engine/targets/instruction.h"
#include "engine/targets/witness.h"

/* The block ops of an XeGPU input are accesses too. */
static gboolean is_generated(const SsRun *run, const SsIrOp *op)
{
    return op->access && !run->decisions[op->access - 1].tile->access.is_lowered;
}

SsRemark *ss_remark_on_block_op(SsRun *run, const SsIrOp *op, SsRemarkCode code)
{
    gboolean is_ours = is_generated(run, op);
    SsRemarks *list = is_ours ? &run->trace->accesses.items[op->access - 1].remarks : &run->trace->remarks;
    SS_EACH (remark, *list)
        if (remark->code == code && (is_ours || remark->cause.line == op->line))
            return NULL;
    return ss_run_remark(run, list, code, is_ours ? NULL : op);
}

const char *ss_block_text(const SsRun *run, const SsType *block)
{
    const char *inner = block->text + strlen("vector<");
    return ss_arena_strndup(run->module->arena, inner, strlen(inner) - 1);
}

static gboolean is_transposed_narrow_load(const SsIrOp *op)
{
    return ss_op_is(op, SS_XEGPU_LOAD_ND) && ss_op_result(op)->type->bits < SS_CHANNEL_BITS &&
           strstr(ss_op_operand(op, 0)->type->text, "lane_layout = [16, 1]");
}

/* The pass divides it by `modulus` without looking. */
static SsConditionState judge_multiple(const SsAnalysis *analysis, const SsIrOp *load, SsMixedNumber number,
                                       gint64 modulus)
{
    const SsExpr *fact =
        number.value ? ss_fact(analysis, number.value) : ss_constant(analysis->pool, number.constant);
    if (!number.is_known || !fact)
        return SS_UNKNOWN;
    SsKnowledge knowledge = ss_knowledge_at(analysis, load);
    if (ss_known_divisor(&knowledge, fact) % modulus == 0)
        return SS_PROVED;
    if (ss_is_never_multiple(&knowledge, fact, &modulus))
        return SS_VIOLATED;
    /* A loop that steps by an odd amount is wrong in every other iteration. */
    SS_EACH (term, fact->terms) {
        const SsSymbol *symbol = ss_term_atom(term) ? ss_term_atom(term)->symbol : NULL;
        if (symbol && symbol->kind == SS_SYMBOL_COUNTER && term->coefficient % modulus &&
            ss_range(ss_term_atom(term)->alone).high)
            return SS_VIOLATED;
    }
    return SS_UNKNOWN;
}

/* FALSE if the pass would make the load read other memory. */
static gboolean check_load(SsRun *run, const SsAnalysis *analysis, SsTransposedLoad *load)
{
    static const char *const NAMES[] = {"width", "pitch", "x"};
    SsMixedNumber numbers[G_N_ELEMENTS(NAMES)];
    ss_block_load_numbers(load->op, &numbers[0], &numbers[1], &numbers[2]);
    gint64 modulus = SS_CHANNEL_BITS / load->block->bits;
    g_autoptr(GString) open = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        SsConditionState state = judge_multiple(analysis, load->op, numbers[i], modulus);
        if (state == SS_VIOLATED) {
            SsRemark *remark = ss_run_fail(run, SS_CODE_TRANSPOSED_LOAD_ODD, load->op);
            ss_run_remark_with(run, remark, "found", NAMES[i]);
            ss_run_remark_with_number(run, remark, "needed", modulus);
            return FALSE;
        }
        if (state == SS_UNKNOWN)
            g_string_append_printf(open, "%s%s", open->len ? ", " : "", NAMES[i]);
    }
    load->assumed = open->len ? ss_arena_strdup(run->module->arena, open->str) : NULL;
    return TRUE;
}

gboolean ss_check_transposed_loads(SsRun *run, SsTransposedLoads *loads, GError **error)
{
    SsModule *module = run->module;
    g_autoptr(SsAnalysis) analysis = NULL;
    SsIrOps ops = ss_op_descendants(module->arena, module->root);
    SS_EACH (op, ops) {
        const SsType *block =
            is_transposed_narrow_load(*op) ? ss_descriptor_block(module, ss_op_operand(*op, 0)->type) : NULL;
        if (!block || block->rank != 2 || !block->bits)
            continue;
        SsTransposedLoad *load = SS_PUSH(module->arena, *loads);
        *load = (SsTransposedLoad){*op, block, NULL};
        /* A load of ours is eligible, so its width, pitch and x are multiples of 4 bytes. */
        if (is_generated(run, *op))
            continue;
        analysis = analysis ? analysis : ss_analyze(module, run->lasting_assumptions, NULL, NULL, error);
        if (!analysis || !check_load(run, analysis, load))
            return FALSE;
    }
    return TRUE;
}

void ss_explain_transposed_loads(SsRun *run, SsTransposedLoads loads)
{
    SS_EACH (load, loads) {
        gboolean is_widened = ss_op_is_erased(load->op) || !is_transposed_narrow_load(load->op);
        SsRemarkCode widened = load->assumed ? SS_CODE_TRANSPOSED_LOAD_ASSUMED : SS_CODE_TRANSPOSED_LOAD;
        SsRemarkCode code = is_widened ? widened : SS_CODE_TRANSPOSED_LOAD_MISSED;
        SsRemark *remark = ss_remark_on_block_op(run, load->op, code);
        if (!remark)
            continue;
        ss_run_remark_with(run, remark, "block", ss_block_text(run, load->block));
        ss_run_remark_with(run, remark, "found", load->assumed);
        ss_run_remark_with_number(run, remark, "needed", SS_CHANNEL_BITS / load->block->bits);
    }
}

gboolean ss_pass_array_length(SsRun *run, G_GNUC_UNUSED GError **error)
{
    SsIrOps ops = ss_op_descendants(run->module->arena, run->module->root);
    for (guint i = 0; i < ops.length && !run->is_stopped; i++) {
        SsIrOp *op = ops.items[i];
        SsArrayPlan plan = ss_op_is_erased(op) ? (SsArrayPlan){0} : ss_plan_array(op);
        if (!plan.block)
            continue;
        SsRemarkCode code = plan.obstacle ? plan.obstacle : SS_CODE_ARRAY_LENGTH;
        SsRemark *remark = ss_op_is(op, SS_XEGPU_LOAD_ND) ? ss_remark_on_block_op(run, op, code) : NULL;
        if (remark) {
            ss_run_remark_with(run, remark, "block", ss_block_text(run, plan.block));
            ss_run_remark_with(run, remark, "part", ss_block_text(run, plan.part));
            ss_run_remark_with_number(run, remark, "count", plan.length);
        }
        if (!plan.obstacle)
            ss_make_array(op, &plan);
        ss_run_event(run, plan.obstacle ? SS_EVENT_REFUSAL : SS_EVENT_REWRITE, op->id, 0);
    }
    return TRUE;
}
