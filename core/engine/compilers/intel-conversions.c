/* The layout that each access ends with. Layouts spread forward from loads and dots, and where a user needs
 * another, the values behind it are computed again in that one, back to any marked loads.
 * Source: Intel's RemoveLayoutConversions.cpp, whose three runs are taken as one. */
#include "engine/compilers/intel-private.h"

/* Each run of the pass gets only one conversion further back, so few are ever reached from one user. */
enum { MAX_FOLLOWED = 8 };

/* Where layouts meet the strongest wins, and of equals the last in the text. */
typedef enum {
    NO_ANCHOR,
    SMALL_LOAD,  /* it has fewer elements than there are lanes, and takes any layout */
    MARKED_LOAD, /* it gives way to a layout that costs no more messages */
    FIXED,       /* any other load, or a dot without DPAS */
    DPAS,
} Strength;

typedef struct {
    Strength strength; /* of an anchor itself */
    gboolean is_marked;
    const SsLinearLayout *layout;
    const SsIrValue *last_anchor; /* of those that are fixed, or dots, and that reach it */
    guint walk;                   /* the last that met it */
} State;

typedef struct {
    const SsIrValue *value;
    const SsLinearLayout *layout;
} Demand;

typedef SS_LIST(Demand) Demands;

typedef struct {
    SsIntelModel *model;
    SsArena *scratch;
    State *states; /* by value id */
    guint walk;
} Pass;

static State *state_of(const Pass *pass, const SsIrValue *value)
{
    return &pass->states[value->id];
}

static gboolean is_load(const SsIrValue *value)
{
    return ss_value_kind(value) == SS_TT_LOAD || ss_value_kind(value) == SS_TT_DESCRIPTOR_LOAD;
}

static void find_anchor(Pass *pass, const SsIrValue *value)
{
    SsIntelModel *model = pass->model;
    SsIntelOpLayouts *layouts = &model->layouts[value->op->id];
    State *state = state_of(pass, value);
    SsIntelAccess access;
    if (value->is_argument || !layouts->chosen)
        return;
    if (!ss_intel_access_init(&access, model, value->op)) {
        state->strength = model->has_dpas ? DPAS : FIXED;
        return;
    }
    state->is_marked = ss_intel_mark(&access);
    state->strength = state->is_marked ? MARKED_LOAD : FIXED;
    if (ss_type_element_count(value->type) < (gint64)model->threads.warps * model->threads.lanes) {
        state->strength = SMALL_LOAD;
        layouts->chosen = ss_intel_default_layout(model, value->op, value->type);
    }
    layouts->final = layouts->chosen;
}

/* The layout that `user` gets from an input that has `layout`, or NULL. */
static const SsLinearLayout *passed_to(const Pass *pass, const SsIrValue *user, const SsLinearLayout *layout)
{
    if (!user->type->rank || ss_value_is_parameter(user))
        return NULL;
    if (!ss_value_node(pass->model->graph, user)->is_merge)
        layout = ss_linear_layout_after(pass->model->arena, user->op, layout);
    return layout && layout->rank == user->type->rank ? layout : NULL;
}

/* Gives `layout` to `start` and to all that it reaches and that has none yet. */
static void spread(Pass *pass, const SsIrValue *start, const SsLinearLayout *layout)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    state_of(pass, start)->layout = layout;
    g_ptr_array_add(waiting, (gpointer)start);
    for (guint i = 0; i < waiting->len; i++) {
        const SsIrValue *value = waiting->pdata[i];
        SS_EACH (user, ss_value_node(pass->model->graph, value)->users) {
            State *state = state_of(pass, *user);
            if (state->layout || state->strength)
                continue;
            state->layout = passed_to(pass, *user, state_of(pass, value)->layout);
            if (state->layout)
                g_ptr_array_add(waiting, *user);
        }
    }
}

static void spread_last_anchor(Pass *pass, const SsIrValue *anchor)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    state_of(pass, anchor)->last_anchor = anchor;
    g_ptr_array_add(waiting, (gpointer)anchor);
    for (guint i = 0; i < waiting->len; i++) {
        const SsIrValue *value = waiting->pdata[i];
        SS_EACH (user, ss_value_node(pass->model->graph, value)->users) {
            State *state = state_of(pass, *user);
            if (state->last_anchor || state->strength || !passed_to(pass, *user, state_of(pass, value)->layout))
                continue;
            state->last_anchor = anchor;
            g_ptr_array_add(waiting, *user);
        }
    }
}

/* A fixed load of a vector whose one use is to get a second axis is loaded again in the layout of what it is
 * combined with, and fixes that layout from then on. Returns that load, if `op` adds the axis. */
static const SsIrValue *tied_vector(const Pass *pass, const SsIrOp *op)
{
    if (!ss_op_is(op, SS_TT_EXPAND_DIMS))
        return NULL;
    const SsIrValue *vector = ss_op_operand(op, 0);
    gboolean is_fixed_load = is_load(vector) && state_of(pass, vector)->strength == FIXED;
    return is_fixed_load && ss_value_only_user(vector) ? vector : NULL;
}

/* That happens before any dot has its layout only if the vector has one element for each lane. */
static gboolean is_tied_early(const Pass *pass, const SsIrOp *op)
{
    const SsIrValue *vector = tied_vector(pass, op);
    if (!vector)
        return FALSE;
    const SsLinearLayout *plain = ss_intel_default_layout(pass->model, op, vector->type);
    return ss_linear_layouts_agree(state_of(pass, vector)->layout, plain, vector->type->shape);
}

static void spread_layouts(Pass *pass)
{
    SsIntelModel *model = pass->model;
    SsIrValues values = model->graph->values;
    for (Strength strength = DPAS; strength > NO_ANCHOR; strength--)
        for (guint i = values.length; i-- > 0;)
            if (state_of(pass, values.items[i])->strength == strength)
                spread(pass, values.items[i], model->layouts[values.items[i]->op->id].chosen);

    /* A new axis stops a layout, but the walk back to a load must get through. */
    SS_EACH (value, values) {
        if (ss_value_kind(*value) != SS_TT_EXPAND_DIMS || state_of(pass, *value)->layout)
            continue;
        if (state_of(pass, ss_op_operand((*value)->op, 0))->layout)
            spread(pass, *value, ss_intel_default_layout(model, (*value)->op, (*value)->type));
    }
    for (guint i = values.length; i-- > 0;) {
        const SsIrValue *value = values.items[i];
        if (state_of(pass, value)->strength >= FIXED || is_tied_early(pass, value->op))
            spread_last_anchor(pass, value);
    }
}

/* The layout in which the op of `value` takes its inputs, if `value` has `layout`; or NULL. */
static const SsLinearLayout *needed_by(const Pass *pass, const SsIrValue *value, const SsLinearLayout *layout)
{
    if (ss_value_is_parameter(value))
        return NULL;
    if (ss_value_node(pass->model->graph, value)->is_merge)
        return layout;
    return ss_linear_layout_before(pass->model->arena, value->op, layout);
}

/* Whether a conversion stands between `input` and a user that takes it in `layout`. */
static gboolean is_converted(const Pass *pass, const SsIrValue *input, const SsLinearLayout *layout)
{
    const SsLinearLayout *own = state_of(pass, input)->layout;
    return !layout || layout->rank != own->rank || !ss_linear_layouts_agree(own, layout, input->type->shape);
}

static gboolean load_accepts(const Pass *pass, Demand demand)
{
    const State *state = state_of(pass, demand.value);
    if (state->strength == FIXED)
        return FALSE;
    /* A small load has moved before it is marked, unless it moves to a layout that only DPAS brings. */
    if (!state->is_marked || (state->strength == SMALL_LOAD && !ss_op_is(demand.layout->origin, SS_TT_DOT)))
        return TRUE;
    SsIntelAccess access;
    ss_intel_access_init(&access, pass->model, demand.value->op);
    ss_intel_mark(&access);
    SsIntelTileRequest now = ss_intel_tile_request(&access, pass->model->layouts[access.op->id].final);
    SsIntelTileRequest then = ss_intel_tile_request(&access, demand.layout);
    return ss_intel_load_cost(&then) <= ss_intel_load_cost(&now);
}

static gboolean can_be_recomputed(const SsIrValue *value)
{
    gboolean is_loop_result = !value->is_argument && ss_op_is_loop(value->op);
    return !is_loop_result && !ss_op_is(value->op, SS_SCF_WHILE);
}

/* Collects the values behind a conversion, and the conversions at which they end. FALSE if one cannot move. */
static gboolean find_slice(Pass *pass, Demands *slice, Demands *boundary)
{
    for (guint i = 0; i < slice->length; i++) {
        Demand demand = slice->items[i];
        if (is_load(demand.value))
            continue;
        const SsLinearLayout *old = needed_by(pass, demand.value, state_of(pass, demand.value)->layout);
        const SsLinearLayout *new = needed_by(pass, demand.value, demand.layout);
        if (!new || !can_be_recomputed(demand.value) || slice->length > SS_INTEL_WALK_LIMIT)
            return FALSE;
        SS_EACH (input, ss_value_node(pass->model->graph, demand.value)->inputs) {
            State *state = state_of(pass, *input);
            if (!state->layout || state->walk == pass->walk || new->rank != state->layout->rank)
                continue;
            state->walk = pass->walk;
            const SsIrValue *vector = tied_vector(pass, state->layout->origin);
            if (vector && new->kind == SS_DOT_OPERAND_LAYOUT) {
                SS_APPEND(pass->scratch, *slice, ((Demand){vector, new}));
                continue;
            }
            Demands *list = is_converted(pass, *input, old) ? boundary : slice;
            SS_APPEND(pass->scratch, *list, ((Demand){*input, new}));
        }
    }
    return TRUE;
}

/* The conversion to a dot's operand is also moved up to each load, if none has elements of another size. */
static gboolean moves_up_to_loads(Demands slice)
{
    if (slice.items[0].layout->kind != SS_DOT_OPERAND_LAYOUT)
        return FALSE;
    SS_EACH (demand, slice) {
        const SsIrValue *value = demand->value;
        if (value->is_argument || (is_load(value) && value->type->bits != slice.items[0].value->type->bits))
            return FALSE;
    }
    return TRUE;
}

/* Appends the conversions that are left further back to `boundary`. */
static void recompute(Pass *pass, Demand demand, gboolean is_first, Demands *boundary)
{
    Demands slice = {0};
    Demands ends = {0};
    state_of(pass, demand.value)->walk = ++pass->walk;
    SS_APPEND(pass->scratch, slice, demand);
    if (!find_slice(pass, &slice, &ends))
        return;

    gboolean all_accept = TRUE;
    gboolean has_fixed_load = FALSE;
    SS_EACH (member, slice) {
        all_accept &= !is_load(member->value) || load_accepts(pass, *member);
        has_fixed_load |= state_of(pass, member->value)->strength == FIXED;
    }
    gboolean moves_up = (!all_accept || !is_first) && moves_up_to_loads(slice);
    /* The layout of a fixed load spreads over the others again in the next run. */
    gboolean moves = all_accept || (moves_up && !has_fixed_load);
    SS_EACH (member, slice) {
        if (!is_load(member->value))
            continue;
        SsIntelOpLayouts *layouts = &pass->model->layouts[member->value->op->id];
        layouts->is_converted_at_once |= moves_up;
        if (moves && load_accepts(pass, *member))
            layouts->final = member->layout;
    }
    for (guint i = 0; moves && i < ends.length; i++)
        SS_APPEND(pass->scratch, *boundary, ends.items[i]);
}

static void convert(Pass *pass, const SsIrValue *value, const SsLinearLayout *layout)
{
    const SsLinearLayout *own = state_of(pass, value)->layout;
    if (!own || !layout || own->rank != layout->rank || !is_converted(pass, value, layout))
        return;
    g_autoptr(SsArena) scratch = ss_arena_new();
    pass->scratch = scratch;
    Demands waiting = {0};
    SS_APPEND(scratch, waiting, ((Demand){value, layout}));
    for (guint i = 0; i < MIN(waiting.length, MAX_FOLLOWED); i++)
        recompute(pass, waiting.items[i], i == 0, &waiting);
    pass->scratch = NULL;
}

/* A store takes the layout of a DPAS, but one through pointers only if no later load has reached its value. */
static const SsLinearLayout *layout_of_store(const Pass *pass, const SsIrOp *store)
{
    const State *stored = state_of(pass, ss_op_operand(store, 1));
    if (!stored->layout || stored->layout->kind != SS_DOT_RESULT_LAYOUT)
        return pass->model->layouts[store->id].chosen;
    gboolean dot_is_last = stored->last_anchor && state_of(pass, stored->last_anchor)->strength == DPAS;
    if (dot_is_last || ss_op_is(store, SS_TT_DESCRIPTOR_STORE))
        return stored->layout;
    return pass->model->layouts[store->id].chosen;
}

static void convert_operands(Pass *pass, const SsIrOp *op)
{
    SsIntelOpLayouts *layouts = &pass->model->layouts[op->id];
    if (layouts->chosen && ss_op_is(op, SS_TT_DOT)) {
        convert(pass, ss_op_operand(op, 2), layouts->chosen);
        convert(pass, ss_op_operand(op, 0), layouts->operands[0]);
        convert(pass, ss_op_operand(op, 1), layouts->operands[1]);
    } else if (layouts->chosen && !op->results.length) {
        layouts->final = layout_of_store(pass, op);
        convert(pass, ss_op_operand(op, 1), layouts->final);
    }
    SS_EACH (result, op->results) {
        const State *state = state_of(pass, *result);
        if (!state->layout || state->strength)
            continue;
        const SsLinearLayout *needed = needed_by(pass, *result, state->layout);
        SS_EACH (input, ss_value_node(pass->model->graph, *result)->inputs)
            convert(pass, *input, needed);
    }
}

void ss_intel_remove_conversions(SsIntelModel *model)
{
    g_autofree State *states = g_new0(State, model->graph->module->values.length);
    Pass pass = {.model = model, .states = states};
    SS_EACH (value, model->graph->values)
        find_anchor(&pass, *value);
    spread_layouts(&pass);
    SS_EACH (op, model->graph->ops)
        convert_operands(&pass, *op);
}
