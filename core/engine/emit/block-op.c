#include "engine/emit/block-op.h"

#include "engine/emit/gather.h"
#include "engine/lower/vectors.h"

#define DYNAMIC G_MININT64 /* how MLIR marks a size that is an operand */

typedef struct {
    SsSites sites;
    const SsBlockOpPlan *plan;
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

static SsIrValue *build_descriptor(const Generator *self, const SsBlockView *view)
{
    const SsTile *tile = self->plan->plane.tile;
    SsModule *module = tile->analysis->module;
    SsIrValues operands = {0};
    SS_APPEND(module->arena, operands, ss_emit_integer(self->sites.mask, view->base, 64));
    Pair shape = add_pair(self->sites.mask, &operands, view->height, view->width);
    Pair strides = add_pair(self->sites.mask, &operands, view->pitch, ss_constant(view->base->pool, 1));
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

static void build_prefetch(const Generator *self, const SsBlockPlane *plane, SsIrValue *descriptor)
{
    const SsBlockView *now = &plane->view;
    const SsBlockView *next = &plane->next;
    Generator ahead = *self;
    ahead.sites = ss_sites_under(self->sites, plane->prefetch_if);
    if (next->base != now->base || next->width != now->width || next->height != now->height)
        descriptor = build_descriptor(&ahead, next);
    SsIrValues operands = {0};
    SS_APPEND(descriptor->op->module->arena, operands, descriptor);
    Pair offsets = add_pair(ahead.sites.mask, &operands, next->y, next->x);
    SsIrOp *op = ss_build(ahead.sites.mask.at, SS_XEGPU_PREFETCH_ND, operands, NULL, NULL);
    ss_op_set_integers(op, "const_offsets", "i64", offsets.constants, 2);
    ss_set_cache_hints(op, self->plan->plane.tile->access.caching, FALSE);
}

/* A store if `stored` is given. */
static SsIrOp *build_plane(const Generator *self, const SsBlockPlane *plane, SsIrValue *stored)
{
    const SsTile *tile = self->plan->plane.tile;
    SsArena *arena = tile->analysis->arena;
    SsIrValues operands = {0};
    if (stored)
        SS_APPEND(arena, operands, stored);
    SS_APPEND(arena, operands, build_descriptor(self, &plane->view));
    if (plane->prefetch_if)
        build_prefetch(self, plane, operands.items[0]);
    Pair offsets = add_pair(self->sites.mask, &operands, plane->view.y, plane->view.x);
    SsIrOp *op = ss_build(self->sites.mask.at, stored ? SS_XEGPU_STORE_ND : SS_XEGPU_LOAD_ND, operands,
                          stored ? NULL : self->plane_type, ss_tile_stem(tile, "tile"));
    ss_op_set_integers(op, "const_offsets", "i64", offsets.constants, 2);
    ss_set_cache_hints(op, tile->access.caching, stored != NULL);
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
} Stack;

static Stack stack_of(const SsPlane *plane)
{
    const SsTile *tile = plane->tile;
    Stack stack = {0};
    for (guint axis = 0; axis < tile->rank; axis++) {
        gboolean is_batch = axis != plane->row_axis && axis != plane->column_axis;
        guint place = is_batch ? stack.batch_rank++ : tile->rank - 1 - (axis == plane->row_axis);
        stack.order[place] = axis;
        stack.inverse[axis] = place;
        stack.shape[place] = tile->axes[axis].size;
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
    Generator self = {sites, plan, NULL};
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
    SS_EACH (plane, self.plan->planes) {
        gint64 place[SS_MAX_RANK];
        for (guint axis = 0; axis < stack.batch_rank; axis++)
            place[axis] = plane->position[stack.order[axis]];
        SsIrValue *stored = is_load ? NULL : all;
        if (stored && stack.batch_rank)
            stored = at_position(at, SS_VECTOR_EXTRACT, SS_VALUES(all), self.plane_type, &stack, place);
        op = build_plane(&self, plane, stored);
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
