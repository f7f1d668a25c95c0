/* Marks eligible accesses as Intel's compiler marks its candidates. */
#include "engine/passes/passes.h"

#include "engine/ir/edit.h"

gboolean ss_pass_block_io(SsRun *run, G_GNUC_UNUSED GError **error)
{
    for (guint i = 0; i < run->trace->accesses.length && !run->is_stopped; i++) {
        const SsAccess *access = &run->trace->accesses.items[i];
        const SsDecision *decision = &run->decisions[i];
        if (access->verdict == SS_NOT_APPLICABLE || decision->tile->access.is_lowered)
            continue;
        gboolean is_marked = access->verdict == SS_ELIGIBLE && access->raise != SS_SKIPPED;
        /* A descriptor that we made has its contiguous axis last, whatever the tile's order. */
        gboolean is_our_descriptor =
            run->trace->route == SS_ROUTE_DESCRIPTORS && access->raise != SS_NOT_NEEDED;
        if (is_marked)
            ss_op_set_attribute(decision->op, "ttig.block_io", "\"%s\"",
                                ss_order_names[is_our_descriptor ? SS_ROW_MAJOR : access->order]);
        ss_run_event(run, is_marked ? SS_EVENT_REWRITE : SS_EVENT_REFUSAL, decision->op->id, 0);
    }
    return TRUE;
}
