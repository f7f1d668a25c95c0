/* Carries out the decisions. Each access is rewritten from its facts; what it leaves dead goes in the
 * cleanup. */
#include "engine/passes/passes.h"

#include "engine/emit/replace.h"

gboolean ss_pass_raise(SsRun *run, G_GNUC_UNUSED GError **error)
{
    SsEmitter *emitter = ss_emitter_new(run->analysis);
    for (guint i = 0; i < run->trace->accesses.length && !run->is_stopped; i++) {
        SsRaise raise = run->trace->accesses.items[i].raise;
        SsDecision *decision = &run->decisions[i];
        guint original = decision->op->id;
        if (raise == SS_NOT_NEEDED)
            continue;
        if (raise != SS_SKIPPED && run->trace->route == SS_ROUTE_DESCRIPTORS)
            decision->op = ss_replace_by_descriptor(emitter, decision->descriptor);
        else if (raise != SS_SKIPPED)
            decision->op = ss_replace_access(emitter, ss_tile_without_repeats(decision->tile),
                                             ss_build_block_pointer_access, NULL);
        if (ss_run_lacks_block_pointers(run))
            ss_lower_block_pointer(run, emitter, decision, &run->trace->accesses.items[i]);
        ss_run_event(run, decision->op->id == original ? SS_EVENT_REFUSAL : SS_EVENT_REWRITE, original, 0);
    }
    ss_run_keep_code(run);
    return TRUE;
}
