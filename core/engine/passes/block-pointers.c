/* For a Triton that has no block pointers: turns the accesses that still use one into plain pointers. */
#include "engine/passes/passes.h"

#include "engine/emit/replace.h"

gboolean ss_run_lacks_block_pointers(const SsRun *run)
{
    return run->job->triton >= SS_TRITON_3_8;
}

void ss_lower_block_pointer(SsRun *run, SsEmitter *emitter, SsDecision *decision, SsAccess *access)
{
    const SsTile *tile = decision->tile;
    if (access->form != SS_FORM_BLOCK_POINTER || ss_op_is_erased(tile->access.op) || ss_tile_obstacle(tile) ||
        tile->access.is_lowered || tile->access.refusal || tile->access.pointer->type->has_address_space)
        return;
    SsIrOp *made = ss_replace_access(emitter, tile, ss_build_pointers_access, NULL);
    if (access->raise == SS_GUARDED)
        decision->fallback = made;
    else
        decision->op = made;
    ss_run_remark(run, &access->remarks, SS_CODE_LOWERED_TO_POINTERS, NULL);
}

static gboolean holds_block_pointer(SsIrValues values)
{
    SS_EACH (value, values)
        if ((*value)->type->kind == SS_TYPE_BLOCK_POINTER)
            return TRUE;
    return FALSE;
}

void ss_refuse_block_pointers(SsRun *run)
{
    if (!ss_run_lacks_block_pointers(run) || run->trace->stage >= SS_STAGE_XEGPU)
        return;
    SsArena *arena = run->module->arena;
    SsIrOps ops = ss_op_descendants(arena, run->module->root);
    SS_EACH (op, ops)
        if (holds_block_pointer((*op)->results) || holds_block_pointer(ss_op_arguments(arena, *op))) {
            ss_run_remark(run, &run->trace->remarks, SS_CODE_BLOCK_POINTER_LEFT, *op);
            return;
        }
}
