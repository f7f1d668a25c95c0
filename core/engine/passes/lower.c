/* Lowers what is left of Triton, function by function, and lays the vectors out. */
#include "engine/passes/passes.h"

#include "engine/lower/assign.h"
#include "engine/lower/kernel.h"

static SsIrOps find_functions(SsArena *arena, const SsModule *module)
{
    SsIrOps functions = {0};
    SsIrOps ops = ss_op_descendants(arena, module->root);
    SS_EACH (op, ops)
        if (ss_op_is_function(*op))
            SS_APPEND(arena, functions, *op);
    return functions;
}

typedef struct {
    SsIrOp *function;
    const SsIrOp *obstacle;
    gboolean is_called;
    gboolean has_calls;
} Candidate;

static void explain_obstacle(SsRun *run, const Candidate *candidate)
{
    gboolean is_own = candidate->obstacle == candidate->function;
    SsRemark *remark =
        ss_run_remark(run, &run->trace->remarks,
                      is_own ? SS_CODE_SIGNATURE_NOT_LOWERED : SS_CODE_OP_NOT_LOWERED, candidate->obstacle);
    ss_run_remark_with(run, remark, "function", ss_function_name(candidate->function));
    ss_run_remark_with(run, remark, "op", candidate->obstacle->spelling);
}

gboolean ss_pass_lower(SsRun *run, G_GNUC_UNUSED GError **error)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps functions = find_functions(arena, run->module);
    GHashTable *callees = ss_arena_table(arena, NULL, NULL);
    SS_LIST(Candidate) candidates = {0};
    SS_EACH (function, functions) {
        if (ss_op_is(ss_op_parent(*function), SS_GPU_MODULE))
            continue;
        Candidate *candidate = SS_PUSH(arena, candidates);
        *candidate = (Candidate){*function, ss_find_unlowerable(*function), FALSE, FALSE};
        SsIrOps ops = ss_op_descendants(arena, *function);
        SS_EACH (op, ops)
            if (ss_op_callee(*op)) {
                candidate->has_calls = TRUE;
                g_hash_table_add(callees, ss_op_callee(*op));
            }
    }
    /* Callers and callees share signatures, so they go together or not at all. */
    const SsIrOp *call_obstacle = NULL;
    SS_EACH (candidate, candidates) {
        candidate->is_called = g_hash_table_contains(callees, candidate->function);
        if ((candidate->is_called || candidate->has_calls) && !call_obstacle)
            call_obstacle = candidate->obstacle;
    }
    for (guint i = 0; i < candidates.length && !run->is_stopped; i++) {
        const Candidate *candidate = &candidates.items[i];
        gboolean is_held =
            candidate->obstacle || (call_obstacle && (candidate->is_called || candidate->has_calls));
        if (candidate->obstacle)
            explain_obstacle(run, candidate);
        if (!is_held)
            ss_lower_function(candidate->function, candidate->is_called, ss_target_names[run->job->target]);
        /* Between the functions of a call, the module would not verify. */
        if (!g_hash_table_size(callees))
            ss_run_event(run, is_held ? SS_EVENT_REFUSAL : SS_EVENT_REWRITE, candidate->function->id, 0);
    }
    return TRUE;
}

/* Layouts that the input has are the user's. */
static gboolean has_only_our_xegpu_ops(SsArena *arena, const SsIrOp *function)
{
    gboolean has_some = ss_op_is(function, SS_GPU_FUNC) && function->changed_step;
    SsIrOps ops = ss_op_descendants(arena, function);
    SS_EACH (op, ops) {
        gboolean is_xegpu = g_str_has_prefix((*op)->name, "xegpu.");
        if (is_xegpu && !(*op)->born_step && !ss_op_is(*op, SS_XEGPU_DPAS))
            return FALSE;
        has_some |= is_xegpu;
    }
    return has_some;
}

gboolean ss_pass_layouts(SsRun *run, G_GNUC_UNUSED GError **error)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps functions = find_functions(arena, run->module);
    for (guint i = 0; i < functions.length && !run->is_stopped; i++) {
        SsIrOp *function = functions.items[i];
        if (!has_only_our_xegpu_ops(arena, function))
            continue;
        const SsIrOp *obstacle = NULL;
        SsSubgroupGrid grid = ss_choose_grid(function, &obstacle);
        gboolean is_held_back = grid.rows * grid.columns == 1 && obstacle;
        SsRemarkCode code = is_held_back ? SS_CODE_ONE_SUBGROUP : SS_CODE_SUBGROUP_GRID;
        SsRemark *remark = ss_run_remark(run, &run->trace->remarks, code, is_held_back ? obstacle : function);
        ss_run_remark_with(run, remark, "function", ss_function_name(function));
        ss_run_remark_with(run, remark, "op", remark->cause.name);
        ss_run_remark_with(
            run, remark, "grid",
            ss_arena_printf(arena, "%" G_GINT64_FORMAT "x%" G_GINT64_FORMAT, grid.rows, grid.columns));
        ss_assign_layouts(function, grid);
        ss_run_event(run, SS_EVENT_REWRITE, function->id, 0);
    }
    return TRUE;
}
