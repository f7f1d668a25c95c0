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
