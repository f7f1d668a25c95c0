#include "engine/tiles/planner.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/bounds.h"
#include "engine/algebra/operators.h"
#include "engine/dataflow/names.h"

gboolean ss_tile_require(SsTile *tile, const SsExpr *condition)
{
    const SsExpr *open = ss_unproved_part(&tile->knowledge, condition);
    const SsExpr *guard = ss_and(tile->guard, open);
    if (guard->is_lost || ss_equals(guard, FALSE) || (tile->refuses_guards && guard != tile->guard))
        return FALSE;
    tile->guard = guard;
    ss_knowledge_add(&tile->knowledge, open);
    return TRUE;
}

SsTile *ss_tile_copy(const SsTile *tile)
{
    SsTile *copy = ss_arena_copy(tile->analysis->arena, tile, sizeof *tile);
    copy->knowledge = ss_knowledge_copy(&tile->knowledge, tile->analysis->pool);
    return copy;
}

const SsObstacle *ss_tile_obstacle(const SsTile *tile)
{
    if (tile->address_obstacle.code)
        return &tile->address_obstacle;
    return tile->mask_obstacle.code ? &tile->mask_obstacle : NULL;
}

gboolean ss_tile_masks_lanes(const SsTile *tile)
{
    gboolean masks = !ss_equals(tile->live, TRUE);
    for (guint axis = 0; axis < tile->rank; axis++)
        masks |= ss_axis_is_bounded(&tile->axes[axis]);
    return masks;
}

const char *ss_tile_name(const SsTile *tile)
{
    const SsIrOp *op = tile->access.op;
    const SsAtom *pointer = tile->base ? ss_pointer_atom(tile->base) : NULL;
    if (op->results.length && ss_op_result(op)->label && ss_value_fills_variable(ss_op_result(op)))
        return ss_op_result(op)->label;
    return pointer && pointer->symbol ? pointer->symbol->value->label : tile->access.pointer->label;
}

/* Only the first obstacle is kept. */
static void obstruct(SsObstacle *held, SsObstacle found)
{
    if (!held->code)
        *held = found;
}

static const SsExpr *stride_in_elements(SsTile *tile, const SsExpr *bytes)
{
    const SsExpr *whole = ss_divide_content(bytes, tile->element_bytes);
    if (whole)
        return whole;
    if (ss_tile_require(tile, ss_multiple_of(bytes, tile->element_bytes)))
        return ss_div_by(bytes, tile->element_bytes);
    obstruct(&tile->address_obstacle, (SsObstacle){SS_CODE_STRIDE_NOT_WHOLE, bytes, FALSE});
    return NULL;
}

static void read_strides(SsPlanner *planner)
{
    SsTile *tile = planner->tile;
    const SsAtom *pointer = ss_pointer_atom(planner->address);
    if (!ss_is_affine(planner->address) || !pointer)
        obstruct(&tile->address_obstacle, ss_address_obstacle(tile, planner->address));
    for (guint axis = 0; axis < tile->rank; axis++) {
        const SsExpr *bytes = ss_stride(planner->address, axis);
        tile->axes[axis].stride = bytes ? stride_in_elements(tile, bytes) : NULL;
        planner->byte_strides[axis] = tile->axes[axis].stride ? bytes : NULL;
    }
    tile->base = pointer && !pointer->axes ? ss_uniform_part(planner->address) : NULL;
}

/* A lane that the mask turns off may have any address. */
static const SsExpr *address_under_mask(const SsPlanner *planner)
{
    if (ss_is_affine(planner->address))
        return planner->address;
    SsKnowledge knowledge = ss_knowledge_copy(&planner->tile->knowledge, planner->mask->pool);
    ss_knowledge_add(&knowledge, planner->mask);
    return ss_simplify_lanes(&knowledge, planner->address);
}

static void plan_lanes(SsPlanner *planner)
{
    SsTile *tile = planner->tile;
    const SsExpr *guard = tile->guard;
    planner->mask = ss_linearize(planner, planner->mask, TRUE);
    ss_solve_box(planner);
    tile->guard_shapes_mask = tile->guard != guard;
    planner->address = ss_linearize(planner, address_under_mask(planner), FALSE);
    read_strides(planner);
    ss_recover_parent(planner);
}

const SsExpr *ss_access_address(const SsAnalysis *analysis, const SsIrAccess *access)
{
    const SsExpr *pointer = ss_fact(analysis, access->pointer);
    if (!pointer || !access->offsets)
        return pointer;
    const SsExpr *offsets = ss_fact(analysis, access->offsets);
    guint bytes = ss_type_element_bytes(access->pointer->type->pointee);
    return offsets ? ss_recombine(ss_add(pointer, ss_times(offsets, bytes))) : NULL;
}

const SsExpr *ss_tile_index(const SsTile *tile, guint axis)
{
    if (tile->axes[axis].stride || tile->access.form != SS_FORM_POINTERS ||
        tile->rank != tile->access.data->rank)
        return NULL;
    const SsExpr *address = ss_access_address(tile->analysis, &tile->access);
    const SsAtom *pointer = address ? ss_pointer_atom(address) : NULL;
    if (!pointer || pointer->axes)
        return NULL;
    const SsExpr *bytes = ss_constant(address->pool, 0);
    SS_EACH (term, address->terms) {
        if (!(term->monomial->axes >> axis & 1))
            continue;
        if (term->monomial->axes != 1U << axis)
            return NULL;
        bytes = ss_add(bytes, ss_term_expr(address->pool, term));
    }
    return bytes->axes ? ss_divide_content(bytes, tile->element_bytes) : NULL;
}

static SsTile *plan_pointers(SsTile *tile)
{
    const SsAnalysis *analysis = tile->analysis;
    const SsIrAccess *access = &tile->access;
    SsPlanner flat = {.tile = tile, .address = ss_access_address(analysis, access)};
    flat.mask = access->mask ? ss_fact(analysis, access->mask) : ss_constant(analysis->pool, TRUE);
    flat.address = address_under_mask(&flat);
    SsPlanner split = flat;
    split.tile = ss_tile_copy(tile);
    if (ss_split_axes(&split)) {
        plan_lanes(&split);
        if (!ss_tile_obstacle(split.tile))
            return split.tile;
    }
    plan_lanes(&flat);
    return tile;
}

static void plan_padding(SsTile *tile, const SsExpr *of_descriptor)
{
    const SsIrAccess *access = &tile->access;
    if (access->form == SS_FORM_BLOCK_POINTER)
        tile->padding = ss_op_integer(access->op, "padding", 0) == SS_PAD_NAN ? SS_PAD_NAN : SS_PAD_ZERO;
    else if (ss_is_constant(of_descriptor))
        tile->padding = of_descriptor->constant == SS_PAD_NAN ? SS_PAD_NAN : SS_PAD_ZERO;
    else if (access->direction == SS_LOAD)
        tile->mask_obstacle = (SsObstacle){SS_CODE_PADDING_VARIES, NULL, FALSE};
}

static void plan_view(SsTile *tile)
{
    const SsIrAccess *access = &tile->access;
    const SsExpr *fact = ss_fact(tile->analysis, access->pointer);
    const SsAtom *view = ss_as(fact, SS_ATOM_VIEW);
    gboolean is_descriptor = access->form == SS_FORM_DESCRIPTOR;
    for (guint axis = 0; axis < access->indices.length && axis < tile->rank; axis++)
        tile->axes[axis].offset = ss_fact(tile->analysis, access->indices.items[axis]);
    if (is_descriptor && access->indices.length != tile->rank)
        tile->address_obstacle = (SsObstacle){SS_CODE_DESCRIPTOR_INDEXED, NULL, FALSE};
    if (!view) {
        const SsAtom *symbol = ss_as(fact, SS_ATOM_SYMBOL);
        const SsIrOp *holder = symbol ? symbol->symbol->value->op : NULL;
        gboolean is_host = is_descriptor && ss_op_is_function(holder) && !ss_function_is_private(holder);
        SsRemarkCode code = is_host ? SS_CODE_HOST_DESCRIPTOR : SS_CODE_WINDOW_OPAQUE;
        obstruct(&tile->address_obstacle, (SsObstacle){code, fact, FALSE});
        return;
    }
    const SsExpr *const *shapes = view->arguments.items + SS_VIEW_AXES;
    const SsExpr *const *strides = shapes + tile->rank;
    const SsExpr *const *offsets = strides + tile->rank;
    tile->base = view->arguments.items[SS_VIEW_BASE];
    for (guint i = 0; i < tile->rank; i++) {
        SsTileAxis *axis = &tile->axes[i];
        axis->stride = strides[i];
        if (!is_descriptor)
            axis->offset = offsets[i];
        if (ss_access_checks_axis(access, i)) {
            axis->lower = ss_constant(fact->pool, 0);
            axis->upper = shapes[i];
        } else {
            axis->stated_shape = shapes[i];
        }
    }
    plan_padding(tile, view->arguments.items[SS_VIEW_PADDING]);
}

/* The rewritten access must be able to compute `expr` from the kernel's scalars. */
static void check_reach(SsTile *tile, const SsExpr *expr, gboolean in_mask)
{
    SsObstacle *held = in_mask ? &tile->mask_obstacle : &tile->address_obstacle;
    const SsAtom *atom = expr ? ss_find_unreachable(expr) : NULL;
    if (atom)
        obstruct(held, ss_atom_obstacle(tile->analysis, atom, in_mask));
    else if (expr && expr->is_lost)
        obstruct(held, (SsObstacle){SS_CODE_TOO_COMPLEX, NULL, in_mask});
}

/* A surface may have its origin at a lower bound, or at the tile itself. */
static void check_origin_can_move(SsTile *tile)
{
    const SsExpr *bases[] = {tile->base, tile->base};
    for (guint i = 0; i < tile->rank && !ss_tile_obstacle(tile); i++) {
        const SsTileAxis *axis = &tile->axes[i];
        const SsExpr *origins[] = {axis->lower, axis->offset};
        for (gsize k = 0; k < G_N_ELEMENTS(origins); k++) {
            if (!bases[k] || !origins[k] || !axis->stride)
                continue;
            bases[k] = ss_tile_move(tile, bases[k], origins[k], axis->stride);
            if (bases[k]->is_lost)
                obstruct(&tile->address_obstacle, (SsObstacle){SS_CODE_TOO_COMPLEX, NULL, FALSE});
        }
    }
}

static void check_all_in_reach(SsTile *tile)
{
    check_reach(tile, tile->base, FALSE);
    check_reach(tile, tile->guard, FALSE);
    check_reach(tile, tile->live, TRUE);
    for (guint i = 0; i < tile->rank; i++) {
        check_reach(tile, tile->axes[i].stride, FALSE);
        check_reach(tile, tile->axes[i].offset, FALSE);
        check_reach(tile, tile->axes[i].lower, TRUE);
        check_reach(tile, tile->axes[i].upper, TRUE);
    }
}

static void add_slice(SsAnalysis *analysis, SsIrValues *values, SsIrValue *root)
{
    SsIrValues slice = ss_value_slice(analysis, root);
    SS_EACH (value, slice)
        SS_APPEND(analysis->arena, *values, *value);
}

static SsExprs narrow_values(const SsTile *tile, SsIrValues slice)
{
    SsExprs narrow = {0};
    SS_EACH (value, slice) {
        const SsType *type = (*value)->type;
        const SsExpr *fact = ss_fact(tile->analysis, *value);
        if (fact && type->kind == SS_TYPE_INTEGER && type->bits <= 32 && ss_is_affine(fact) &&
            !ss_is_constant(fact) && ss_value_dominates(*value, tile->access.op))
            SS_APPEND(tile->analysis->arena, narrow, ss_uniform_part(fact));
    }
    return narrow;
}

static gboolean is_carried_by_loop(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    return atom->symbol && atom->symbol->kind == SS_SYMBOL_CARRIED && atom->symbol->join->is_loop;
}

/* A loop may replace a pointer's start, and then the start is free to overflow. */
static SsIrValues sure_to_reach_address(const SsTile *tile)
{
    const SsExpr *address = ss_fact(tile->analysis, tile->access.pointer);
    return address && ss_find_atom(address, is_carried_by_loop, NULL) ? (SsIrValues){0} : tile->address_slice;
}

static gboolean is_division(const SsAtom *atom, G_GNUC_UNUSED const void *data)
{
    return atom->kind == SS_ATOM_DIV || atom->kind == SS_ATOM_REM;
}

/* `n / n` has the fact 1, which is false where n is 0. */
static gboolean hides_division(const SsAnalysis *analysis, const SsIrValue *value)
{
    if (value->is_argument ||
        !SS_OP_IS_ANY(value->op, SS_ARITH_DIVSI, SS_ARITH_DIVUI, SS_ARITH_REMSI, SS_ARITH_REMUI,
                      SS_ARITH_CEILDIVSI, SS_ARITH_CEILDIVUI, SS_ARITH_FLOORDIVSI))
        return FALSE;
    const SsExpr *divisor = ss_fact(analysis, ss_op_operand(value->op, 1));
    const SsExpr *fact = ss_fact(analysis, value);
    if (!divisor || !fact || ss_range(divisor).low > 0 || ss_range(divisor).high < 0)
        return FALSE;
    return !ss_find_atom(fact, is_division, NULL);
}

/* A mask may divide by zero in one term while another turns all lanes off, and that one must not be written
 * with the first one's values. */
static SsIrValues sure_in_mask(const SsTile *tile)
{
    SS_EACH (value, tile->mask_slice)
        if (hides_division(tile->analysis, *value))
            return (SsIrValues){0};
    return tile->mask_slice;
}

static void collect_slices(SsTile *tile)
{
    SsAnalysis *analysis = tile->analysis;
    const SsIrAccess *access = &tile->access;
    for (const SsIrOp *outer = ss_op_parent(access->op); outer; outer = ss_op_parent(outer))
        if (ss_op_is(outer, SS_SCF_FOR))
            SS_APPEND(analysis->arena, tile->mask_slice,
                      ss_block_argument(outer->module, ss_op_entry_block(outer, 0), 0));
    /* The fields of a view decide its mask as well as its addresses. */
    add_slice(analysis, ss_type_is_view(access->pointer->type) ? &tile->mask_slice : &tile->address_slice,
              access->pointer);
    if (access->offsets)
        add_slice(analysis, &tile->address_slice, access->offsets);
    SS_EACH (index, access->indices)
        add_slice(analysis, &tile->mask_slice, *index);
    if (access->mask)
        add_slice(analysis, &tile->mask_slice, access->mask);
    tile->exact_in_address = sure_to_reach_address(tile);
    tile->narrow_in_address = narrow_values(tile, tile->exact_in_address);
    tile->exact_in_mask = sure_in_mask(tile);
    tile->narrow_in_mask = narrow_values(tile, tile->exact_in_mask);
}

static SsTile new_tile(SsAnalysis *analysis, const SsType *shape)
{
    const SsExpr *always = ss_constant(analysis->pool, TRUE);
    SsTile tile = {
        .analysis = analysis, .rank = shape->rank, .live = always, .guard = always, .padding = SS_PAD_ZERO};
    for (guint axis = 0; axis < shape->rank; axis++)
        tile.axes[axis].size = shape->shape[axis];
    return tile;
}

static SsTile *plan(SsAnalysis *analysis, const SsIrAccess *access, gboolean refuses_guards)
{
    const SsType *pointer = access->pointer->type;
    gboolean is_view = ss_type_is_view(pointer);
    SsTile *tile = SS_NEW(analysis->arena, SsTile);
    gboolean is_surface = access->form == SS_FORM_DESCRIPTOR && !is_view;
    const SsType *lanes = is_surface ? access->data : ss_access_varying(access)->type;
    *tile = new_tile(analysis, is_view ? pointer->pointee : lanes);
    tile->access = *access;
    tile->refuses_guards = refuses_guards;
    tile->element_bytes = ss_type_element_bytes(pointer->pointee ? pointer->pointee : access->data);
    tile->knowledge = ss_knowledge_at(analysis, access->op);
    collect_slices(tile);
    if (access->direction == SS_UNKNOWN_DIRECTION)
        tile->address_obstacle = (SsObstacle){access->refusal, NULL, FALSE};
    else if (ss_op_is_xegpu_block(access->op))
        ss_plan_xegpu_surface(tile);
    else if (!ss_access_address(analysis, access) ||
             (access->mask && (is_view || !ss_fact(analysis, access->mask))))
        tile->address_obstacle = (SsObstacle){SS_CODE_WINDOW_OPAQUE, ss_lost(analysis->pool), FALSE};
    else if (is_surface)
        ss_plan_intel_surface(tile);
    else if (is_view)
        plan_view(tile);
    else
        tile = plan_pointers(tile);
    check_all_in_reach(tile);
    check_origin_can_move(tile);
    return tile;
}

SsTile *ss_plan_tile(SsAnalysis *analysis, const SsIrAccess *access)
{
    return plan(analysis, access, FALSE);
}

const SsTile *ss_tile_without_guard(const SsTile *tile)
{
    return ss_equals(tile->guard, TRUE) ? tile : plan(tile->analysis, &tile->access, TRUE);
}

gboolean ss_mask_as_box(SsAnalysis *analysis, const SsExpr *mask, const SsType *type, SsTileAxis *axes)
{
    SsTile tile = new_tile(analysis, type);
    tile.refuses_guards = TRUE;
    SsPlanner planner = {.tile = &tile, .mask = mask};
    ss_solve_box(&planner);
    ss_recover_parent(&planner);
    memcpy(axes, tile.axes, type->rank * sizeof *axes);
    return !tile.mask_obstacle.code;
}
