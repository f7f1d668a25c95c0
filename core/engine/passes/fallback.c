#include "engine/passes/fallback.h"

#include "engine/ir/edit.h"

void ss_drop_raising_guard(SsRun *run, guint access)
{
    SsDecision *decision = &run->decisions[access];
    if (run->trace->accesses.items[access].raise != SS_GUARDED || decision->op == decision->fallback ||
        decision->op->is_upstream)
        return;
    SsIrOp *original = decision->fallback;
    SsIrOp *guard = ss_op_parent(original);
    SsIrOps branch = {0};
    SS_EACH_OP (op, guard->module, ss_op_entry_block(guard, 1))
        SS_APPEND(guard->module->arena, branch, op);
    /* All but the scf.yield. */
    for (guint i = 0; i + 1 < branch.length; i++)
        ss_op_move_before(branch.items[i], guard);
    if (guard->results.length) {
        ss_value_replace(ss_op_result(guard), ss_op_result(original));
        ss_value_take_name(ss_op_result(original), ss_op_result(guard));
    }
    ss_op_erase(guard);
    decision->op = original;
}

gboolean ss_read_raised_access(const SsRun *run, SsIrOp *op, SsIrAccess *access)
{
    if (!ss_op_as_access(op, access))
        return FALSE;
    access->caching = run->decisions[op->access - 1].tile->access.caching;
    return TRUE;
}

static gboolean name_the_same(const SsAssumptions *before, const SsAssumptions *now)
{
    if (!before || before->length != now->length)
        return FALSE;
    for (guint i = 0; i < now->length; i++) {
        SsIrValues was = before->items[i].named;
        SsIrValues is = now->items[i].named;
        if (was.length != is.length || !g_str_equal(before->items[i].text, now->items[i].text))
            return FALSE;
        for (guint k = 0; k < is.length; k++)
            if (was.items[k] != is.items[k])
                return FALSE;
    }
    return TRUE;
}

static gboolean assume_the_same(const SsAnalysis *before, const SsAnalysis *now)
{
    GHashTableIter functions;
    g_hash_table_iter_init(&functions, now->assumed);
    for (void *function = NULL, *stated = NULL; g_hash_table_iter_next(&functions, &function, &stated);)
        if (!name_the_same(g_hash_table_lookup(before->assumed, function), stated))
            return FALSE;
    return TRUE;
}

SsAnalysis *ss_analyze_raised(const SsRun *run, GError **error)
{
    if (run->job->assumptions.length > run->lasting_assumptions.length) {
        g_autoptr(SsAnalysis) with_all = ss_analyze(run->module, run->job->assumptions, NULL, NULL, NULL);
        if (with_all && assume_the_same(run->analysis, with_all))
            return g_steal_pointer(&with_all);
    }
    return ss_analyze(run->module, run->lasting_assumptions, NULL, NULL, error);
}
