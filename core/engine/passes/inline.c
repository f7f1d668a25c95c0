/* Inlines calls, so that each call site is an access of its own. */
#include "engine/passes/passes.h"

#include "engine/ir/edit.h"

/* Past these a call is kept, so that recursion ends and a tree of calls cannot explode. */
enum { MAX_DEPTH = 32, MAX_ADDED_OPS = 500000 };

typedef struct {
    SsRun *run;
    GHashTable *kept;    /* functions that stay, and have been or will be searched */
    GHashTable *inlined; /* functions that have been copied into a caller */
    SsIrOps pending;
    const SsIrOp *stack[MAX_DEPTH];
} Inliner;

gboolean ss_module_has_calls(SsModule *module)
{
    SS_EACH (op, module->ops)
        if (ss_op_has_role(*op, SS_ROLE_CALL))
            return TRUE;
    return FALSE;
}

static void keep_function(Inliner *inliner, SsIrOp *function)
{
    if (g_hash_table_add(inliner->kept, function))
        SS_APPEND(inliner->run->module->arena, inliner->pending, function);
}

static gboolean fits_call(const SsIrOp *call, MlirBlock body)
{
    const SsIrOp *end = ss_block_last_op(call->module, body);
    /* Triton's front end leaves blocks that nothing reaches after a return. */
    gboolean fits = end && mlirOperationGetNumSuccessors(end->handle) == 0 &&
                    mlirBlockGetNumArguments(body) == ss_op_operand_count(call) &&
                    ss_op_operand_count(end) == call->results.length;
    for (guint i = 0; fits && i < ss_op_operand_count(call); i++)
        fits = ss_op_operand(call, i)->type == ss_block_argument(call->module, body, i)->type;
    for (guint i = 0; fits && i < call->results.length; i++)
        fits = call->results.items[i]->type == ss_op_operand(end, i)->type;
    return fits;
}

static gboolean can_inline(const Inliner *inliner, const SsIrOp *call, const SsIrOp *callee, guint depth)
{
    MlirBlock body = ss_op_entry_block(callee, 0);
    for (guint i = 0; i < depth; i++)
        if (inliner->stack[i] == callee)
            return FALSE;
    return depth < MAX_DEPTH && call->module->ops_added < MAX_ADDED_OPS &&
           !ss_op_integer(callee, "noinline", 0) && !mlirBlockIsNull(body) && fits_call(call, body);
}

/* Returns the copies, with all that is inside them. */
static SsIrOps copy_body(SsIrOp *call, const SsIrOp *callee)
{
    SsModule *module = call->module;
    MlirBlock body = ss_op_entry_block(callee, 0);
    const SsIrOp *end = ss_block_last_op(module, body);
    g_autoptr(GHashTable) mapping = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < ss_op_operand_count(call); i++)
        g_hash_table_insert(mapping, ss_block_argument(module, body, i), ss_op_operand(call, i));
    guint first = module->ops.length;
    SS_EACH_OP (op, module, body)
        if (op != end)
            ss_op_clone((SsBuilder){call, call}, op, mapping);
    for (guint i = 0; i < call->results.length; i++)
        ss_value_replace(call->results.items[i], g_hash_table_lookup(mapping, ss_op_operand(end, i)));
    SsIrOps copies = {0};
    for (guint id = first; id < module->ops.length; id++) {
        SsIrOp *copy = module->ops.items[id];
        copy->location = ss_location_called_from(module->arena, &copy->location, &call->location);
        SS_APPEND(module->arena, copies, copy);
    }
    return copies;
}

static void inline_calls(Inliner *inliner, SsIrOps ops, guint depth)
{
    SsRun *run = inliner->run;
    SS_EACH (each, ops) {
        SsIrOp *call = *each;
        SsIrOp *callee = run->is_stopped ? NULL : ss_op_callee(call);
        if (!callee)
            continue;
        if (!can_inline(inliner, call, callee, depth)) {
            keep_function(inliner, callee);
            ss_run_remark_with(run, ss_run_remark(run, &run->trace->remarks, SS_CODE_CALL_KEPT, call),
                               "callee", ss_function_name(callee));
            continue;
        }
        SsIrOps copies = copy_body(call, callee);
        ss_op_erase(call);
        g_hash_table_add(inliner->inlined, callee);
        ss_run_event(run, SS_EVENT_REWRITE, call->id, 0);
        inliner->stack[depth] = callee;
        inline_calls(inliner, copies, depth + 1);
    }
}

gboolean ss_pass_inline(SsRun *run, G_GNUC_UNUSED GError **error)
{
    SsModule *module = run->module;
    if (!ss_module_has_calls(module))
        return TRUE;
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) inlined = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);
    Inliner inliner = {.run = run, .kept = kept, .inlined = inlined};
    SsIrOps ops = ss_op_descendants(module->arena, module->root);
    SS_EACH (op, ops)
        g_hash_table_add(called, ss_op_callee(*op));
    SS_EACH (op, ops)
        if (ss_op_is_function(*op) && !(ss_function_is_private(*op) && g_hash_table_contains(called, *op)))
            keep_function(&inliner, *op);
    for (guint i = 0; i < inliner.pending.length; i++) {
        inliner.stack[0] = inliner.pending.items[i];
        inline_calls(&inliner, ss_op_descendants(module->arena, inliner.pending.items[i]), 1);
    }
    SS_EACH (op, ops)
        if (!run->is_stopped && g_hash_table_contains(inlined, *op) && !g_hash_table_contains(kept, *op))
            ss_op_erase(*op);
    return TRUE;
}
