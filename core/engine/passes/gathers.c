/* Turns the accesses that are no 2D block ops into xegpu.load and xegpu.store. */
#include "engine/passes/passes.h"

#include "engine/emit/gather.h"
#include "engine/passes/fallback.h"

/* The code of a remark, or NULL. */
static SsRemarkCode refusal_of(const SsIrAccess *access)
{
    const SsType *element = access->data->element;
    if (access->refusal || access->is_lowered || access->pointer->type->has_address_space ||
        ss_op_integer(access->op, "isVolatile", 0))
        return SS_CODE_GATHER_UNSUPPORTED;
    gboolean is_number = element->kind == SS_TYPE_FLOAT || element->kind == SS_TYPE_INTEGER;
    gboolean has_size =
        element->bits == 8 || element->bits == 16 || element->bits == 32 || element->bits == 64;
    return element->kind == SS_TYPE_POINTER || (is_number && has_size) ? SS_NO_CODE
                                                                       : SS_CODE_GATHER_UNSUPPORTED;
}

typedef struct {
    SsIrOp *op;
    const SsTile *tile;
    SsRemarkCode refusal;
} Plan;

/* All are planned first: what replaces one access has no facts, and may be part of the next one's address. */
static Plan plan_gather(const SsRun *run, SsAnalysis *analysis, SsIrOp *op)
{
    SsIrAccess access;
    ss_read_raised_access(run, op, &access);
    Plan plan = {op, ss_plan_tile(analysis, &access), refusal_of(&access)};
    if (!plan.refusal && ss_type_is_view(access.pointer->type) && ss_tile_obstacle(plan.tile))
        plan.refusal = SS_CODE_GATHER_WINDOW;
    return plan;
}

static SsIrOp *build(SsEmitter *emitter, const SsTile *tile)
{
    if (ss_type_is_view(tile->access.pointer->type))
        return ss_replace_access(emitter, tile, ss_build_tile_gather, NULL);
    return ss_replace_by_gather(emitter, tile);
}

static void carry_out(SsRun *run, SsEmitter *emitter, const Plan *plan)
{
    guint number = plan->op->access - 1;
    SsAccess *access = &run->trace->accesses.items[number];
    SsIrOp *made = plan->refusal ? NULL : build(emitter, plan->tile);
    ss_run_event(run, made ? SS_EVENT_REWRITE : SS_EVENT_REFUSAL, plan->op->id, 0);
    if (!made) {
        ss_run_remark(run, &access->remarks, plan->refusal ? plan->refusal : SS_CODE_GATHER_UNALIGNED, NULL);
        return;
    }
    gint64 chunk = ss_op_integer(made, "chunk_size", 1);
    SsRemark *remark =
        ss_run_remark(run, &access->remarks, chunk > 1 ? SS_CODE_CHUNKED_GATHER : SS_CODE_GATHER, NULL);
    ss_run_remark_with(run, remark, "op", made->name);
    ss_run_remark_with_number(run, remark, "chunk", chunk);
    if (run->decisions[number].op == plan->op)
        run->decisions[number].op = made;
}

gboolean ss_pass_gathers(SsRun *run, GError **error)
{
    for (guint i = 0; i < run->trace->accesses.length; i++)
        ss_drop_raising_guard(run, i);
    g_autoptr(SsAnalysis) analysis = ss_analyze(run->module, run->lasting_assumptions, NULL, NULL, error);
    if (!analysis)
        return FALSE;
    SS_LIST(Plan) plans = {0};
    SsIrOps ops = ss_op_descendants(analysis->arena, run->module->root);
    SsIrAccess access;
    /* Loaded scalars go last: the facts of other accesses name them. */
    for (int is_scalar = FALSE; is_scalar <= TRUE; is_scalar++)
        SS_EACH (op, ops)
            if ((*op)->access && !(*op)->is_upstream && ss_op_as_access(*op, &access) &&
                (access.form == SS_FORM_SCALAR) == is_scalar)
                SS_APPEND(analysis->arena, plans, plan_gather(run, analysis, *op));
    SsEmitter *emitter = ss_emitter_new(analysis);
    for (guint i = 0; i < plans.length && !run->is_stopped; i++)
        carry_out(run, emitter, &plans.items[i]);
    ss_run_keep_code(run);
    return TRUE;
}
