#include "engine/emit/block-op.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"
#include "engine/emit/gather.h"
#include "engine/lower/vectors.h"
#include "engine/tiles/surface.h"

#define DYNAMIC G_MININT64 /* how MLIR marks a size that is an operand */

typedef struct {
    SsSites sites;
    const SsBlockOpPlan *plan;
    SsSurface surface;
    const SsType *plane_type;
} Generator;

/* Sizes or offsets, as XeGPU lists them: constants in an attribute and the others as operands. */
typedef struct {
    gint64 constants[2];
    guint operand_count;
} Pair;

static Pair add_pair(SsSite site, SsIrValues *operands, const SsExpr *rows, const SsExpr *columns)
{
    SsModule *module = site.at.before->module;
    Pair pair = {0};
    for (int i = 0; i < 2; i++) {
        const SsExpr *expr = i ? columns : rows;
        pair.constants[i] = ss_is_constant(expr) ? expr->constant : DYNAMIC;
        if (ss_is_constant(expr))
            continue;
        SsIrValue *index = ss_emit_op(site, SS_ARITH_INDEX_CAST, SS_VALUES(ss_emit_integer(site, expr, 64)),
                                      ss_type_parse(module->types, "index"), NULL);
        SS_APPEND(module->arena, *operands, index);
        pair.operand_count++;
    }
    return pair;
}

/* One plane of the tile, as the instruction's operands. */
typedef struct {
    const SsExpr *base, *width, *height, *x, *y;
} View;

/* A batch axis moves into the base, and its bounds check into the row offset. */
static View view_at(const Generator *self, const gint64 *position)
{
    const SsPlane *plane = &self->plan->plane;
    const SsTile *tile = plane->tile;
    const SsSurfaceAxis *column = &self->surface.axes[plane->column_axis];
    const SsSurfaceAxis *row = &self->surface.axes[plane->row_axis];
    const SsExpr *base = self->surface.base;
    const SsExpr *live = tile->live;
    for (guint i = 0; i < tile->rank; i++) {
        const SsSurfaceAxis *axis = &self->surface.axes[i];
        if (axis == column || axis == row)
            continue;
        const SsExpr *at = ss_plus(axis->offset, position[i]);
        base = ss_tile_move(tile, base, at, axis->stride);
        if (ss_axis_is_bounded(&tile->axes[i]))
            live = ss_and(live, ss_and(ss_nonnegative(at), ss_less(at, axis->shape)));
    }
    const SsExpr *width = tile->axes[plane->column_axis].upper
                              ? column->shape
                              : ss_unbounded_width(plane, self->plan->hardware, column->shape);
    const SsExpr *y =
        ss_select(ss_unproved_part(&tile->knowledge, live), row->offset, ss_constant(base->pool, -row->size));
    return (View){base, width, row->shape, column->offset, y};
}

/* The instruction needs a base that Triton does not promise, so the row starts that much earlier. */
static View compensate(const Generator *self, View view)
{
    const SsTile *tile = self->plan->plane.tile;
    gint64 alignment = self->plan->hardware->base_alignment;
    if (ss_known_divisor(&tile->knowledge, view.base) % alignment == 0)
        return view;
    const SsExpr *excess = ss_misalignment(view.base, alignment);
    const SsExpr *columns = ss_div_by(excess, tile->element_bytes);
    return (View){ss_sub(view.base, excess), ss_add(view.width, columns), view.height,
                  ss_add(view.x, columns), view.y};
}

static SsIrValue *build_descriptor(const Generator *self, View view)
{
    const SsTile *tile = self->plan->plane.tile;
    SsModule *module = tile->analysis->module;
    SsIrValues operands = {0};
    SS_APPEND(module->arena, operands, ss_emit_integer(self->sites.address, view.base, 64));
    Pair shape = add_pair(self->sites.mask, &operands, view.height, view.width);
    Pair strides =
        add_pair(self->sites.address, &operands, self->surface.axes[self->plan->plane.row_axis].stride,
                 ss_constant(view.base->pool, 1));
    const SsType *type =
        ss_type_format(module->types, "!xegpu.tensor_desc%s", self->plane_type->text + strlen("vector"));
    SsBuilder at = {ss_site_outermost(self->sites.mask, operands), self->sites.mask.at.origin};
    SsIrOp *op = ss_build(at, SS_XEGPU_CREATE_ND_TDESC, operands, type, ss_tile_stem(tile, "desc"));
    ss_op_set_integers(op, "const_shape", "i64", shape.constants, 2);
    ss_op_set_integers(op, "const_strides", "i64", strides.constants, 2);
    ss_op_set_integers(op, "operandSegmentSizes", "i32",
                       (gint64[]){1, 0, shape.operand_count, strides.operand_count}, 4);
    return ss_op_result(op);
}

static gboolean is_counter_of(const SsAtom *atom, const void *loop)
{
    return atom->symbol && atom->symbol->kind == SS_SYMBOL_COUNTER && atom->symbol->join->op == loop;
}

/* Where the next iteration of the loop around the access has its view. FALSE if that is the same place, or
 * is not known yet. */
static gboolean look_ahead(const Generator *self, const View *view, View *next, const SsExpr **runs_if)
{
    const SsTile *tile = self->plan->plane.tile;
    const SsIrOp *loop = ss_op_parent(tile->access.op);
    while (loop && !ss_op_is_loop(loop))
        loop = ss_op_parent(loop);
    enum { BASE, WIDTH, HEIGHT, X, Y, PITCH };
    const SsExpr *pitch = self->surface.axes[self->plan->plane.row_axis].stride;
    const SsExpr *now[] = {view->base, view->width, view->height, view->x, view->y, pitch};
    const SsAtom *counter = NULL;
    for (gsize i = 0; loop && !counter && i < G_N_ELEMENTS(now); i++)
        counter = ss_find_atom(now[i], is_counter_of, loop);
    const SsExpr *then[G_N_ELEMENTS(now)];
    for (gsize i = 0; counter && i < G_N_ELEMENTS(now); i++) {
        then[i] = ss_substitute(now[i], counter, ss_plus(counter->alone, 1));
        if (then[i]->is_lost ||
            !ss_is_invariant_in(ss_substitute(now[i], counter, ss_constant(now[i]->pool, 0)), loop))
            return FALSE;
    }
    if (!counter || then[PITCH] != pitch)
        return FALSE;
    *next = (View){then[BASE], then[WIDTH], then[HEIGHT], then[X], then[Y]};
    gint64 step_bytes =
        ss_known_divisor(&(SsKnowledge){0}, ss_times(ss_sub(next->x, view->x), tile->element_bytes));
    *runs_if = ss_constant(next->x->pool, TRUE);
    if (next->base == view->base && next->width == view->width && next->height == view->height &&
        step_bytes % self->plan->hardware->unit_bytes == 0)
        return TRUE;
    /* Another surface meets the rules only if the load is certain to use it. */
    const SsExpr *trips = ss_op_is(loop, SS_SCF_FOR) ? ss_trip_count(tile->analysis, loop) : NULL;
    if (!trips || ss_find_unreachable(trips) || ss_op_parent(tile->access.op) != loop ||
        !ss_equals(tile->guard, TRUE))
        return FALSE;
    *runs_if = ss_less(ss_plus(counter->alone, 1), trips);
    return TRUE;
}

static void build_prefetch(const Generator *self, const View *view, SsIrValue *descriptor)
{
    View next;
    const SsExpr *runs_if = NULL;
    if (!look_ahead(self, view, &next, &runs_if))
        return;
    Generator ahead = *self;
    ahead.sites = ss_sites_under(self->sites, runs_if);
    SsIrValues operands = {0};
    SS_APPEND(descriptor->op->module->arena, operands,
              ss_equals(runs_if, TRUE) ? descriptor : build_descriptor(&ahead, next));
    Pair offsets = add_pair(ahead.sites.mask, &operands, next.y, next.x);
    SsIrOp *op = ss_build(ahead.sites.mask.at, SS_XEGPU_PREFETCH_ND, operands, NULL, NULL);
    ss_op_set_integers(op, "const_offsets", "i64", offsets.constants, 2);
    ss_set_cache_hints(op, self->plan->plane.tile->access.op, FALSE);
    *self->plan->is_prefetched = TRUE;
}

/* A store if `stored` is given. */
static SsIrOp *build_plane(const Generator *self, const gint64 *position, SsIrValue *stored)
{
    const SsTile *tile = self->plan->plane.tile;
    SsArena *arena = tile->analysis->arena;
    View view = compensate(self, view_at(self, position));
    SsIrValues operands = {0};
    if (stored)
        SS_APPEND(arena, operands, stored);
    SS_APPEND(arena, operands, build_descriptor(self, view));
    if (!stored)
        build_prefetch(self, &view, operands.items[0]);
    Pair offsets = add_pair(self->sites.mask, &operands, view.y, view.x);
    SsIrOp *op = ss_build(self->sites.mask.at, stored ? SS_XEGPU_STORE_ND : SS_XEGPU_LOAD_ND, operands,
                          stored ? NULL : self->plane_type, ss_tile_stem(tile, "tile"));
    ss_op_set_integers(op, "const_offsets", "i64", offsets.constants, 2);
    ss_set_cache_hints(op, tile->access.op, stored != NULL);
    op->access = tile->access.op->access;
    return op;
}

static const SsType *vector_of(const SsTile *tile, guint rank, const gint64 *shape)
{
    const SsModule *module = tile->analysis->module;
    return ss_type_shaped(module->types, "vector", rank, shape,
                          ss_moved_element(module, tile->access.data->element));
}

/* The tile with its batch axes first, then rows, then columns. */
typedef struct {
    gint64 order[SS_MAX_RANK];
    gint64 inverse[SS_MAX_RANK];
    gint64 shape[SS_MAX_RANK];
    guint batch_rank;
    gint64 plane_count;
} Stack;

static Stack stack_of(const SsPlane *plane)
{
    const SsTile *tile = plane->tile;
    Stack stack = {.plane_count = 1};
    for (guint axis = 0; axis < tile->rank; axis++) {
        gboolean is_batch = axis != plane->row_axis && axis != plane->column_axis;
        guint place = is_batch ? stack.batch_rank++ : tile->rank - 1 - (axis == plane->row_axis);
        stack.order[place] = axis;
        stack.inverse[axis] = place;
        stack.shape[place] = tile->axes[axis].size;
        stack.plane_count *= is_batch ? tile->axes[axis].size : 1;
    }
    return stack;
}

static SsIrValue *at_position(SsBuilder at, SsOpKind kind, SsIrValues operands, const SsType *type,
                              const Stack *stack, const gint64 *place)
{
    SsIrOp *op = ss_build(at, kind, operands, type, NULL);
    ss_op_set_integers(op, "static_position", "i64", place, stack->batch_rank);
    return ss_op_result(op);
}

SsIrOp *ss_build_block_op(SsSites sites, const SsTile *tile, const void *plan, SsIrValue **loaded)
{
    Generator self = {sites, plan,
                      ss_surface_of(tile, ss_constant(tile->analysis->pool, TRUE), SS_SURFACE_CHECKS_ALL),
                      NULL};
    Stack stack = stack_of(&self.plan->plane);
    self.plane_type = vector_of(tile, 2, stack.shape + stack.batch_rank);
    const SsType *tensor = ss_tile_type(tile);
    SsBuilder at = sites.mask.at;
    gboolean is_load = tile->access.direction == SS_LOAD;
    SsIrValue *all = NULL;
    if (!is_load) {
        SsIrValue *stored = ss_build_reshaped(at, ss_op_named_operand(tile->access.op, "value"), tensor);
        stored = ss_build_cast(at, stored, vector_of(tile, tile->rank, tensor->shape));
        all = ss_build_transpose(at, stored, stack.order, ss_tile_stem(tile, "tile"));
    } else if (stack.batch_rank) {
        all = ss_build_zero(at, vector_of(tile, tile->rank, stack.shape));
    }
    SsIrOp *op = NULL;
    for (gint64 number = 0; number < stack.plane_count; number++) {
        gint64 place[SS_MAX_RANK];
        gint64 position[SS_MAX_RANK] = {0};
        for (gint64 rest = number, axis = stack.batch_rank; axis-- > 0; rest /= stack.shape[axis])
            position[stack.order[axis]] = place[axis] = rest % stack.shape[axis];
        SsIrValue *stored = is_load ? NULL : all;
        if (stored && stack.batch_rank)
            stored = at_position(at, SS_VECTOR_EXTRACT, SS_VALUES(all), self.plane_type, &stack, place);
        op = build_plane(&self, position, stored);
        if (is_load && stack.batch_rank)
            all =
                at_position(at, SS_VECTOR_INSERT, SS_VALUES(ss_op_result(op), all), all->type, &stack, place);
        else if (is_load)
            all = ss_op_result(op);
    }
    if (is_load) {
        all = ss_build_transpose(at, all, stack.inverse, ss_tile_stem(tile, "tile"));
        *loaded = ss_build_padded(sites, tile, ss_build_cast(at, all, tensor));
    }
    return op;
}
