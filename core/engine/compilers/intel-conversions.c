/* The layout that each access ends with. Where a user needs another layout than a value has, the values
 * behind it are computed again in that one, back to any marked loads.
 * The compiler does this three times, and the model once, so they can differ where two layouts meet.
 * Source: Intel's RemoveLayoutConversions.cpp. */
#include "engine/compilers/intel-flow.h"

/* Each run of the pass gets only one conversion further back, so few are ever reached from one user. */
enum { MAX_FOLLOWED = 8 };

typedef struct {
    const SsIrValue *value;
    const SsLinearLayout *layout;
} Demand;

typedef SS_LIST(Demand) Demands;

/* The values behind one conversion, each with the layout that it would get. */
typedef struct {
    SsArena *arena;
    Demands members;
    Demands ends; /* those beyond a further conversion */
} Slice;

/* The layout in which the op of `value` takes its inputs, if `value` has `layout`; or NULL. */
static const SsLinearLayout *needed_by(const SsIntelFlow *flow, const SsIrValue *value,
                                       const SsLinearLayout *layout)
{
    if (ss_value_is_parameter(value))
        return NULL;
    if (ss_value_node(flow->model->graph, value)->is_merge)
        return layout;
    return ss_linear_layout_before(flow->model->arena, value->op, layout);
}

/* Whether a conversion stands between `input` and a user that takes it in `layout`. */
static gboolean is_converted(const SsIntelFlow *flow, const SsIrValue *input, const SsLinearLayout *layout)
{
    const SsLinearLayout *own = ss_intel_holder(flow, input)->layout;
    return !layout || layout->rank != own->rank || !ss_linear_layouts_agree(own, layout, input->type->shape);
}

static gboolean load_accepts(const SsIntelFlow *flow, Demand demand)
{
    const SsIntelHolder *holder = ss_intel_holder(flow, demand.value);
    if (holder->strength == SS_FIXED)
        return FALSE;
    /* A small load has moved before it is marked, unless it moves to a layout that only DPAS brings. */
    if (!holder->is_marked ||
        (holder->strength == SS_SMALL_LOAD && !ss_op_is(demand.layout->origin, SS_TT_DOT)))
        return TRUE;
    SsIntelAccess access;
    ss_intel_access_init(&access, flow->model, demand.value->op);
    ss_intel_mark(&access);
    SsIntelTileRequest now = ss_intel_tile_request(&access, flow->model->layouts[access.op->id].final);
    SsIntelTileRequest then = ss_intel_tile_request(&access, demand.layout);
    return ss_intel_load_cost(&then) <= ss_intel_load_cost(&now);
}

static gboolean can_be_recomputed(const SsIrValue *value)
{
    gboolean is_loop_result = !value->is_argument && ss_op_is_loop(value->op);
    return !is_loop_result && !ss_op_is(value->op, SS_SCF_WHILE);
}

/* Only there is a conversion moved into the arms of a branch, so that one arm does not hold back the other.
 */
static gboolean is_branch_in_loop(const SsIrValue *value)
{
    return ss_value_kind(value) == SS_SCF_IF && ss_op_is(ss_op_parent(value->op), SS_SCF_FOR);
}

static void add_input(SsIntelFlow *flow, Slice *slice, Demand input, gboolean is_beyond_conversion)
{
    SsIntelHolder *holder = ss_intel_holder(flow, input.value);
    const SsIrValue *vector = ss_intel_tied_vector(flow, holder->layout->origin);
    holder->walk = flow->walk;
    if (vector && input.layout->kind == SS_DOT_OPERAND_LAYOUT)
        SS_APPEND(slice->arena, slice->members, ((Demand){vector, input.layout}));
    else if (is_beyond_conversion)
        SS_APPEND(slice->arena, slice->ends, input);
    else
        SS_APPEND(slice->arena, slice->members, input);
}

/* Grows a slice from its first member. FALSE if a member cannot be computed again. */
static gboolean find_slice(SsIntelFlow *flow, Slice *slice)
{
    for (guint i = 0; i < slice->members.length; i++) {
        const SsIrValue *value = slice->members.items[i].value;
        if (ss_value_is_loaded(value))
            continue;
        const SsLinearLayout *before = needed_by(flow, value, ss_intel_holder(flow, value)->layout);
        const SsLinearLayout *after = needed_by(flow, value, slice->members.items[i].layout);
        if (!after || !can_be_recomputed(value) || slice->members.length > SS_INTEL_WALK_LIMIT)
            return FALSE;
        SS_EACH (input, ss_value_node(flow->model->graph, value)->inputs) {
            const SsIntelHolder *holder = ss_intel_holder(flow, *input);
            if (!holder->layout || holder->walk == flow->walk || after->rank != holder->layout->rank)
                continue;
            gboolean ends_here = is_branch_in_loop(value) || is_converted(flow, *input, before);
            add_input(flow, slice, (Demand){*input, after}, ends_here);
        }
    }
    return TRUE;
}

/* A conversion to a dot's operand that is left is moved up to each load, if all have its size of element. */
static gboolean moves_up_to_loads(const Slice *slice)
{
    const Demand *first = &slice->members.items[0];
    if (first->layout->kind != SS_DOT_OPERAND_LAYOUT)
        return FALSE;
    SS_EACH (member, slice->members) {
        const SsIrValue *value = member->value;
        if (value->is_argument ||
            (ss_value_is_loaded(value) && value->type->bits != first->value->type->bits))
            return FALSE;
    }
    return TRUE;
}

/* Gives the loads of a slice their new layouts, and says whether the conversion is gone. */
static gboolean move_loads(SsIntelFlow *flow, const Slice *slice, gboolean is_first_run)
{
    gboolean all_accept = TRUE;
    gboolean has_fixed_load = FALSE;
    SS_EACH (member, slice->members) {
        all_accept &= !ss_value_is_loaded(member->value) || load_accepts(flow, *member);
        has_fixed_load |= ss_intel_holder(flow, member->value)->strength == SS_FIXED;
    }
    gboolean moves_up = (!all_accept || !is_first_run) && moves_up_to_loads(slice);
    /* The layout of a fixed load spreads over the others again in the next run. */
    gboolean is_gone = all_accept || (moves_up && !has_fixed_load);
    SS_EACH (member, slice->members) {
        if (!ss_value_is_loaded(member->value))
            continue;
        SsIntelOpLayouts *layouts = &flow->model->layouts[member->value->op->id];
        layouts->is_converted_at_once |= moves_up;
        if (is_gone && load_accepts(flow, *member))
            layouts->final = member->layout;
    }
    return is_gone;
}

static void convert(SsIntelFlow *flow, const SsIrValue *value, const SsLinearLayout *layout)
{
    const SsLinearLayout *own = ss_intel_holder(flow, value)->layout;
    if (!own || !layout || own->rank != layout->rank || !is_converted(flow, value, layout))
        return;
    g_autoptr(SsArena) arena = ss_arena_new();
    Demands waiting = {0};
    SS_APPEND(arena, waiting, ((Demand){value, layout}));
    for (guint i = 0; i < MIN(waiting.length, MAX_FOLLOWED); i++) {
        Slice slice = {.arena = arena};
        ss_intel_holder(flow, waiting.items[i].value)->walk = ++flow->walk;
        SS_APPEND(arena, slice.members, waiting.items[i]);
        if (!find_slice(flow, &slice) || !move_loads(flow, &slice, i == 0))
            continue;
        SS_EACH (member, slice.members)
            ss_intel_holder(flow, member->value)->is_recomputed = TRUE;
        SS_EACH (end, slice.ends)
            SS_APPEND(arena, waiting, *end);
    }
}

/* A store takes the layout of a DPAS, but one through pointers only if no later load has reached its value.
 */
static const SsLinearLayout *layout_of_store(const SsIntelFlow *flow, const SsIrOp *store)
{
    const SsIntelHolder *stored = ss_intel_holder(flow, ss_op_operand(store, 1));
    if (!stored->layout || stored->layout->kind != SS_DOT_RESULT_LAYOUT)
        return flow->model->layouts[store->id].chosen;
    gboolean dot_is_last =
        stored->last_anchor && ss_intel_holder(flow, stored->last_anchor)->strength == SS_DPAS_RESULT;
    if (dot_is_last || ss_op_is(store, SS_TT_DESCRIPTOR_STORE))
        return stored->layout;
    return flow->model->layouts[store->id].chosen;
}

static void convert_operands(SsIntelFlow *flow, const SsIrOp *op)
{
    SsIntelOpLayouts *layouts = &flow->model->layouts[op->id];
    if (layouts->chosen && ss_op_is(op, SS_TT_DOT)) {
        convert(flow, ss_op_operand(op, 2), layouts->chosen);
        convert(flow, ss_op_operand(op, 0), layouts->operands[0]);
        convert(flow, ss_op_operand(op, 1), layouts->operands[1]);
    } else if (layouts->chosen && !op->results.length) {
        layouts->final = layout_of_store(flow, op);
        convert(flow, ss_op_operand(op, 1), layouts->final);
    }
    SS_EACH (result, op->results) {
        const SsIntelHolder *holder = ss_intel_holder(flow, *result);
        if (!holder->layout || holder->strength)
            continue;
        const SsLinearLayout *needed = needed_by(flow, *result, holder->layout);
        SS_EACH (input, ss_value_node(flow->model->graph, *result)->inputs)
            convert(flow, *input, needed);
    }
}

void ss_intel_remove_conversions(SsIntelModel *model)
{
    g_autofree SsIntelHolder *holders = g_new0(SsIntelHolder, model->graph->module->values.length);
    SsIntelFlow flow = {.model = model, .holders = holders};
    ss_intel_spread_layouts(&flow);
    SS_EACH (op, model->graph->ops)
        if ((*op)->kind != SS_TT_EXPAND_DIMS)
            convert_operands(&flow, *op);
    /* A new axis only keeps the layout that it started with if no user has asked for another. */
    SS_EACH (op, model->graph->ops)
        if ((*op)->kind == SS_TT_EXPAND_DIMS && !ss_intel_holder(&flow, ss_op_result(*op))->is_recomputed)
            convert_operands(&flow, *op);
}
