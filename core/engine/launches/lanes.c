/* The address of each lane of an access, and whether it is active, whatever kind of pointer it takes. */
#include "engine/launches/binding.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"
#include "engine/tiles/tile.h"

typedef struct {
    const SsExpr *base;
    const SsExpr *shape[SS_MAX_RANK], *strides[SS_MAX_RANK], *offsets[SS_MAX_RANK];
} View;

static gboolean read_made_view(SsBinding *binding, const SsExpr *fact, guint rank, View *view)
{
    const SsAtom *made = ss_as(fact, SS_ATOM_VIEW);
    if (!made)
        return FALSE;
    const SsExpr *const *fields = made->arguments.items + SS_VIEW_AXES;
    view->base = made->arguments.items[SS_VIEW_BASE];
    for (guint axis = 0; axis < rank; axis++) {
        view->shape[axis] = ss_bind(binding, fields[axis]);
        view->strides[axis] = ss_bind(binding, fields[rank + axis]);
        view->offsets[axis] = ss_bind(binding, fields[2 * rank + axis]);
    }
    return TRUE;
}

static gboolean read_host_view(SsBinding *binding, const SsExpr *fact, guint rank, View *view)
{
    const SsAtom *symbol = ss_as(fact, SS_ATOM_SYMBOL);
    const SsLaunchArgument *argument = symbol ? ss_binding_argument(binding, symbol->symbol->value) : NULL;
    if (!argument)
        return FALSE;
    view->base = ss_constant(fact->pool, (gint64)ss_launch_pointer(binding->launch, argument));
    for (guint axis = 0; axis < rank; axis++) {
        view->shape[axis] = ss_constant(fact->pool, argument->shape[axis]);
        view->strides[axis] = ss_constant(fact->pool, argument->strides[axis]);
        view->offsets[axis] = ss_constant(fact->pool, 0);
    }
    return TRUE;
}

static const SsExpr *bind_base(SsBinding *binding, const SsExpr *address)
{
    if (ss_is_constant(address))
        return address;
    const SsAtom *pointer = ss_pointer_atom(address);
    return pointer ? ss_bind(binding, pointer->alone) : NULL;
}

static void bind_view(SsBinding *binding, const SsIrAccess *access, const SsExpr *fact, SsLanes *lanes)
{
    const SsType *block = access->pointer->type->pointee;
    gboolean is_descriptor = access->form == SS_FORM_DESCRIPTOR;
    View view;
    if (is_descriptor && access->indices.length != block->rank)
        return;
    if (!read_made_view(binding, fact, block->rank, &view) &&
        !read_host_view(binding, fact, block->rank, &view))
        return;
    lanes->base = bind_base(binding, view.base);
    lanes->address = ss_bind(binding, view.base);
    for (guint axis = 0; axis < block->rank; axis++) {
        const SsExpr *offset =
            is_descriptor ? ss_bind_value(binding, access->indices.items[axis]) : view.offsets[axis];
        const SsExpr *position = ss_add(offset, ss_index(fact->pool, axis, block->shape[axis]));
        SS_APPEND(binding->analysis->arena, lanes->positions, offset);
        lanes->address = ss_add(lanes->address, ss_times(ss_mul(position, view.strides[axis]), lanes->bytes));
        if (ss_access_checks_axis(access, axis))
            lanes->active =
                ss_both(lanes->active, ss_and(ss_nonnegative(position), ss_less(position, view.shape[axis])));
    }
}

SsLanes ss_bind_lanes(SsBinding *binding, const SsIrAccess *access)
{
    SsLanes lanes = {.active = ss_reach(binding, access->op)->condition,
                     .bytes = ss_type_element_bytes(access->pointer->type->pointee)};
    const SsExpr *fact = ss_access_address(binding->analysis, access);
    if (!fact || access->direction == SS_UNKNOWN_DIRECTION || ss_op_is_intel_block_load(access->op))
        return lanes;
    if (ss_type_is_view(access->pointer->type)) {
        bind_view(binding, access, fact, &lanes);
    } else if (access->form != SS_FORM_DESCRIPTOR) {
        lanes.base = bind_base(binding, fact);
        lanes.address = ss_bind(binding, fact);
    }
    if (access->mask)
        lanes.active = ss_both(lanes.active, ss_bind_value(binding, access->mask));
    return lanes;
}
