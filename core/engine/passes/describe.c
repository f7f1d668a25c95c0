#include "engine/passes/passes.h"

#include "engine/dataflow/format.h"

enum { MAX_USERS_SEARCHED = 16 };

static const char *identify(const SsRun *run, const char *function)
{
    const SsAccess *accesses = run->trace->accesses.items;
    guint last = run->trace->accesses.length - 1;
    gboolean continues = last && g_str_equal(accesses[last - 1].function, function);
    guint64 number = continues ? g_ascii_strtoull(strrchr(accesses[last - 1].id, '#') + 1, NULL, 10) + 1 : 0;
    return ss_arena_printf(run->trace->arena, "%s#%" G_GUINT64_FORMAT, function, number);
}

static gboolean is_dot(const SsIrOp *op)
{
    return g_str_has_prefix(op->name, "tt.dot") || g_str_has_suffix(op->name, "group_dot");
}

/* Through conversions, selects and changes of shape, but not into an accumulator. */
static gboolean feeds_dot(SsArena *arena, const SsIrOp *access)
{
    SsIrValues values = {0};
    SS_EACH (result, access->results)
        SS_APPEND(arena, values, *result);
    for (guint i = 0; i < values.length && values.length < MAX_USERS_SEARCHED; i++)
        SS_EACH_USE (use, values.items[i]) {
            const SsIrOp *user = ss_use_owner(access->module, use);
            if (is_dot(user) && mlirOpOperandGetOperandNumber(use) < 2)
                return TRUE;
            gboolean passes_on = (user->traits & SS_TRAIT_PURE) || g_str_has_prefix(user->name, "ttg.local_");
            if (passes_on && !is_dot(user) && user->results.length == 1 && !ss_op_is(user, SS_TT_REDUCE))
                SS_APPEND(arena, values, ss_op_result(user));
        }
    return FALSE;
}

static void describe_place(SsRun *run, const SsIrOp *op, SsAccess *access)
{
    access->function = ss_run_keep(run, ss_function_name(ss_op_function(op)));
    access->id = identify(run, access->function);
    access->place = ss_run_place(run, op);
    const SsCallSite *call = NULL;
    for (ss_location_user_source(&op->location, &call); call; call = call->caller)
        SS_APPEND(run->trace->arena, access->calls,
                  ((SsSource){ss_run_keep(run, call->source.file), call->source.line, call->source.column}));
    for (const SsIrOp *outer = ss_op_parent(op); outer; outer = ss_op_parent(outer))
        access->loop_depth += ss_op_is_loop(outer);
}

static SsMaskKind mask_kind(const SsTile *tile)
{
    if (tile->mask_obstacle.in_mask)
        return SS_MASK_OTHER;
    return ss_tile_masks_lanes(tile) ? SS_MASK_BOX : SS_MASK_NONE;
}

/* view.shape[axis] */
static const SsFormula *shape_of(SsArena *arena, const char *view, guint axis)
{
    const SsFormula nodes[] = {
        {.kind = SS_FORMULA_ELEMENT, .size = 6},
        {.kind = SS_FORMULA_FIELD, .size = 3},
        SS_NAME_NODE(view),
        SS_NAME_NODE("shape"),
        {.kind = SS_FORMULA_INDICES, .size = 2},
        SS_NUMBER_NODE(axis),
    };
    return ss_formula_copy(arena, nodes);
}

/* A null bound would say that there is none. */
static void name_unseen_bounds(SsRun *run, SsFormatter *formatter, const SsTile *tile, SsAccess *access)
{
    const char *view = ss_value_display_name(formatter->names, tile->access.pointer);
    for (guint i = 0; i < tile->rank; i++)
        if (ss_access_checks_axis(&tile->access, i)) {
            access->axes.items[i].lower_bound = &ss_formula_zero;
            access->axes.items[i].bound = shape_of(run->trace->arena, view, i);
            access->mask = SS_MASK_BOX;
        }
}

static void describe_axes(SsRun *run, SsFormatter *formatter, const SsTile *tile, SsAccess *access)
{
    for (guint i = 0; i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        gboolean has_offset = axis->stride || tile->access.form != SS_FORM_POINTERS;
        SS_APPEND(run->trace->arena, access->axes,
                  ((SsAxis){axis->size, ss_formula_of(run->trace->arena, formatter, axis->stride),
                            has_offset ? ss_formula_of(run->trace->arena, formatter, axis->offset) : NULL,
                            ss_formula_of(run->trace->arena, formatter, axis->lower),
                            ss_formula_of(run->trace->arena, formatter, axis->upper),
                            ss_formula_of(run->trace->arena, formatter, ss_tile_index(tile, i))}));
    }
}

void ss_record_tile(SsRun *run, const SsTile *tile, SsAccess *access)
{
    SsFormatter formatter = ss_formatter_at(tile->analysis, tile->access.op);
    access->axes = (SsAxes){0};
    describe_axes(run, &formatter, tile, access);
    access->mask = mask_kind(tile);
    access->base = tile->base
                       ? ss_formula_of_address(run->trace->arena, &formatter, tile->base, tile->element_bytes)
                       : NULL;
    access->active_if =
        ss_equals(tile->live, TRUE) ? NULL : ss_formula_of(run->trace->arena, &formatter, tile->live);
    if (!tile->base && ss_type_is_view(tile->access.pointer->type))
        name_unseen_bounds(run, &formatter, tile, access);
}

/* In bytes; NULL if a part is not known. */
static const SsExpr *address_from_axes(const SsTile *tile)
{
    const SsExpr *address = tile->base;
    for (guint i = 0; address && i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        if (!axis->stride || !axis->offset)
            return NULL;
        address = ss_tile_move(tile, address, ss_add(axis->offset, ss_index(address->pool, i, axis->size)),
                               axis->stride);
    }
    return address;
}

void ss_record_access(SsRun *run, const SsTile *tile, SsAccess *access)
{
    const SsIrAccess *found = &tile->access;
    describe_place(run, found->op, access);
    ss_read_compiler_choice(run, access, found);
    access->direction = found->direction;
    access->form = found->form;
    access->name = ss_run_keep(run, ss_tile_name(tile));
    access->element = ss_run_keep(run, found->data->element->text);
    access->bytes = ss_type_element_count(found->data) * tile->element_bytes;
    if (run->job->skims || run->job->is_trial) {
        for (guint i = 0; i < tile->rank; i++)
            SS_APPEND(run->trace->arena, access->axes, (SsAxis){.size = tile->axes[i].size});
        return;
    }
    SsFormatter formatter = ss_formatter_at(tile->analysis, found->op);
    ss_record_tile(run, tile, access);
    access->feeds_dot = feeds_dot(tile->analysis->arena, found->op);
    if (found->mask)
        access->predicate =
            ss_formula_of(run->trace->arena, &formatter, ss_fact(tile->analysis, found->mask));
    const SsExpr *address =
        ss_op_is_xegpu_block(found->op) ? address_from_axes(tile) : ss_access_address(tile->analysis, found);
    formatter.subject = ss_type_is_view(found->pointer->type) ? found->pointer : NULL;
    access->address = address
                          ? ss_formula_of_address(run->trace->arena, &formatter, address, tile->element_bytes)
                          : &ss_formula_unknown;
}

static const SsFormula *unless_always(SsRun *run, SsFormatter *formatter, const SsExpr *condition)
{
    return ss_equals(condition, TRUE) ? NULL : ss_formula_of(run->trace->arena, formatter, condition);
}

SsDescriptor ss_record_descriptor(SsRun *run, const SsDescriptorPlan *plan)
{
    const SsTile *tile = plan->tile;
    SsFormatter formatter = ss_formatter_at(tile->analysis, tile->access.op);
    SsDescriptor descriptor = {
        .base = ss_formula_of_address(run->trace->arena, &formatter, plan->surface.base, tile->element_bytes),
        .is_transposed = plan->is_transposed,
        .guard = unless_always(run, &formatter, tile->guard),
        .runs_if = unless_always(run, &formatter, plan->runs_if),
    };
    for (guint i = 0; i < plan->surface.rank; i++) {
        const SsSurfaceAxis *axis = &plan->surface.axes[i];
        SS_APPEND(run->trace->arena, descriptor.axes,
                  ((SsAxis){.size = axis->size,
                            .stride = ss_formula_of(run->trace->arena, &formatter, axis->stride),
                            .offset = ss_formula_of(run->trace->arena, &formatter, axis->offset),
                            .bound = ss_formula_of(run->trace->arena, &formatter, axis->shape)}));
    }
    return descriptor;
}
