#include "engine/compilers/intel-flow.h"

static void find_anchor(SsIntelFlow *flow, const SsIrValue *value)
{
    SsIntelModel *model = flow->model;
    SsIntelOpLayouts *layouts = &model->layouts[value->op->id];
    SsIntelHolder *holder = ss_intel_holder(flow, value);
    SsIntelAccess access;
    if (value->is_argument || !layouts->chosen)
        return;
    if (!ss_intel_access_init(&access, model, value->op)) {
        holder->strength = model->has_dpas ? SS_DPAS_RESULT : SS_FIXED;
        return;
    }
    holder->is_marked = ss_intel_mark(&access);
    holder->strength = holder->is_marked ? SS_MARKED_LOAD : SS_FIXED;
    if (ss_type_element_count(value->type) < (gint64)model->threads.warps * model->threads.lanes) {
        holder->strength = SS_SMALL_LOAD;
        layouts->chosen = ss_intel_default_layout(model, value->op, value->type);
    }
    layouts->final = layouts->chosen;
}

/* The layout that `user` gets from an input that has `layout`, or NULL. */
static const SsLinearLayout *passed_to(const SsIntelFlow *flow, const SsIrValue *user,
                                       const SsLinearLayout *layout)
{
    if (!user->type->rank || ss_value_is_parameter(user))
        return NULL;
    if (!ss_value_node(flow->model->graph, user)->is_merge)
        layout = ss_linear_layout_after(flow->model->arena, user->op, layout);
    return layout && layout->rank == user->type->rank ? layout : NULL;
}

/* Gives `layout` to `start` and to all that it reaches and that has none yet. */
static void spread(SsIntelFlow *flow, const SsIrValue *start, const SsLinearLayout *layout)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    ss_intel_holder(flow, start)->layout = layout;
    g_ptr_array_add(waiting, (gpointer)start);
    for (guint i = 0; i < waiting->len; i++) {
        const SsIrValue *value = waiting->pdata[i];
        SS_EACH (user, ss_value_node(flow->model->graph, value)->users) {
            SsIntelHolder *holder = ss_intel_holder(flow, *user);
            if (holder->layout || holder->strength)
                continue;
            holder->layout = passed_to(flow, *user, ss_intel_holder(flow, value)->layout);
            if (holder->layout)
                g_ptr_array_add(waiting, *user);
        }
    }
}

static void spread_last_anchor(SsIntelFlow *flow, const SsIrValue *anchor)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    ss_intel_holder(flow, anchor)->last_anchor = anchor;
    g_ptr_array_add(waiting, (gpointer)anchor);
    for (guint i = 0; i < waiting->len; i++) {
        const SsIrValue *value = waiting->pdata[i];
        SS_EACH (user, ss_value_node(flow->model->graph, value)->users) {
            SsIntelHolder *holder = ss_intel_holder(flow, *user);
            if (holder->last_anchor || holder->strength ||
                !passed_to(flow, *user, ss_intel_holder(flow, value)->layout))
                continue;
            holder->last_anchor = anchor;
            g_ptr_array_add(waiting, *user);
        }
    }
}

const SsIrValue *ss_intel_tied_vector(const SsIntelFlow *flow, const SsIrOp *op)
{
    if (!ss_op_is(op, SS_TT_EXPAND_DIMS))
        return NULL;
    const SsIrValue *vector = ss_op_operand(op, 0);
    gboolean is_fixed_load =
        ss_value_is_loaded(vector) && ss_intel_holder(flow, vector)->strength == SS_FIXED;
    return is_fixed_load && ss_value_only_user(vector) ? vector : NULL;
}

/* A vector is tied before any dot has its layout only if it has one element for each lane. */
static gboolean is_tied_early(const SsIntelFlow *flow, const SsIrOp *op)
{
    const SsIrValue *vector = ss_intel_tied_vector(flow, op);
    if (!vector)
        return FALSE;
    const SsLinearLayout *plain = ss_intel_default_layout(flow->model, op, vector->type);
    return ss_linear_layouts_agree(ss_intel_holder(flow, vector)->layout, plain, vector->type->shape);
}

void ss_intel_spread_layouts(SsIntelFlow *flow)
{
    SsIntelModel *model = flow->model;
    SsIrValues values = model->graph->values;
    SS_EACH (value, values)
        find_anchor(flow, *value);
    for (SsIntelStrength strength = SS_DPAS_RESULT; strength > SS_NO_ANCHOR; strength--)
        for (guint i = values.length; i-- > 0;)
            if (ss_intel_holder(flow, values.items[i])->strength == strength)
                spread(flow, values.items[i], model->layouts[values.items[i]->op->id].chosen);

    /* A new axis stops a layout, but the walk back to a load must get through. */
    SS_EACH (value, values) {
        if (ss_value_kind(*value) != SS_TT_EXPAND_DIMS || ss_intel_holder(flow, *value)->layout)
            continue;
        if (ss_intel_holder(flow, ss_op_operand((*value)->op, 0))->layout)
            spread(flow, *value, ss_intel_default_layout(model, (*value)->op, (*value)->type));
    }
    for (guint i = values.length; i-- > 0;) {
        const SsIrValue *value = values.items[i];
        if (ss_intel_holder(flow, value)->strength >= SS_FIXED || is_tied_early(flow, value->op))
            spread_last_anchor(flow, value);
    }
}
