#include "engine/emit/gather.h"

#include <math.h>

#include "engine/algebra/algebra.h"
#include "engine/algebra/operators.h"
#include "engine/lower/vectors.h"

SsIrOp *ss_build_gather(SsBuilder at, SsGather gather, const SsType *data, SsIrValue *stored,
                        SsIrValue **loaded)
{
    const SsType *whole =
        ss_vector_like(at.before->module, data, ss_moved_element(at.before->module, data->element));
    const SsType *lanes = gather.offsets->type;
    gint64 shape[SS_MAX_RANK + 1];
    memcpy(shape, lanes->shape, sizeof lanes->shape);
    shape[lanes->rank] = gather.chunk;
    const SsType *moved =
        ss_vector_type(at.before->module, lanes->rank + (gather.chunk > 1), shape, whole->element);
    SsIrOp *op = NULL;
    if (stored) {
        SsIrValue *value = ss_build_shape_cast(at, ss_build_cast(at, stored, whole), moved);
        op = ss_build(at, SS_XEGPU_STORE, SS_VALUES(value, gather.base, gather.offsets, gather.mask), NULL,
                      NULL);
    } else {
        op = ss_build(at, SS_XEGPU_LOAD, SS_VALUES(gather.base, gather.offsets, gather.mask), moved,
                      ss_op_result(at.origin)->label);
        *loaded = ss_build_cast(at, ss_build_shape_cast(at, ss_op_result(op), whole), data);
    }
    ss_set_cache_hints(op, gather.caching, stored != NULL);
    if (gather.chunk > 1)
        ss_op_set_attribute(op, "chunk_size", "%" G_GINT64_FORMAT " : i64", gather.chunk);
    return op;
}

/* The lanes of the gather: those of the tile, with the last axis counted in chunks. */
typedef struct {
    SsSites sites;
    const SsTile *tile;
    gint64 chunk;
    guint rank;
    gint64 shape[SS_MAX_RANK];
} Grid;

/* The most consecutive elements that the bounds keep or drop together. */
static gint64 chunk_of(const SsTile *tile)
{
    const SsTileAxis *last = &tile->axes[tile->rank - 1];
    if (tile->rank < 2 || tile->rank == SS_MAX_RANK || !ss_equals(last->stride, 1) ||
        ss_type_element_count(tile->access.data) == last->size)
        return 1;
    gint64 chunk = last->size;
    if (last->lower)
        chunk = ss_gcd(chunk, ss_known_divisor(&tile->knowledge, ss_sub(last->lower, last->offset)));
    if (last->upper)
        chunk = ss_gcd(chunk, ss_known_divisor(&tile->knowledge, ss_sub(last->upper, last->offset)));
    return chunk;
}

static SsIrValue *splat(SsSite site, const SsExpr *expr, const SsType *type)
{
    SsIrValue *scalar = ss_emit_op(site, SS_ARITH_INDEX_CAST, SS_VALUES(ss_emit_integer(site, expr, 64)),
                                   type->element, NULL);
    return ss_emit_op(site, SS_VECTOR_BROADCAST, SS_VALUES(scalar), type, NULL);
}

static SsIrValue *scaled(SsSite site, SsIrValue *indices, const SsExpr *factor)
{
    return ss_equals(factor, 1)
               ? indices
               : ss_emit_op(site, SS_ARITH_MULI, SS_VALUES(indices, splat(site, factor, indices->type)),
                            indices->type, NULL);
}

/* Where each lane of the grid stands along an axis of the tile. */
static SsIrValue *positions(const Grid *grid, guint axis)
{
    SsModule *module = grid->tile->analysis->module;
    const SsType *type = ss_vector_type(module, 1, &grid->shape[axis], ss_index_type(module));
    SsIrValue *steps = ss_emit_op(grid->sites.mask, SS_VECTOR_STEP, SS_NO_VALUES, type, NULL);
    return scaled(grid->sites.mask, steps,
                  ss_constant(grid->tile->analysis->pool, axis + 1 == grid->tile->rank ? grid->chunk : 1));
}

/* Joins `part`, which runs along one axis, into `all`, which may be NULL. */
static SsIrValue *join(const Grid *grid, SsOpKind kind, SsIrValue *all, SsIrValue *part, guint axis)
{
    SsModule *module = grid->tile->analysis->module;
    SsSite site = grid->sites.mask;
    gint64 line[SS_MAX_RANK];
    for (guint i = 0; i < grid->rank; i++)
        line[i] = i == axis ? grid->shape[i] : 1;
    const SsType *thin = ss_vector_type(module, grid->rank, line, part->type->element);
    const SsType *full = ss_vector_type(module, grid->rank, grid->shape, part->type->element);
    if (part->type->is_shaped && part->type != thin)
        part = ss_emit_op(site, SS_VECTOR_SHAPE_CAST, SS_VALUES(part), thin, NULL);
    if (part->type != full)
        part = ss_emit_op(site, SS_VECTOR_BROADCAST, SS_VALUES(part), full, NULL);
    return all ? ss_emit_op(site, kind, SS_VALUES(all, part), full, NULL) : part;
}

static SsIrValue *build_offsets(const Grid *grid)
{
    SsIrValue *offsets = NULL;
    for (guint axis = 0; axis < grid->rank; axis++) {
        const SsExpr *stride = grid->tile->axes[axis].stride;
        if (!ss_equals(stride, 0) && grid->shape[axis] > 1)
            offsets = join(grid, SS_ARITH_ADDI, offsets,
                           scaled(grid->sites.address, positions(grid, axis), stride), axis);
    }
    SsModule *module = grid->tile->analysis->module;
    return offsets ? offsets
                   : ss_build_zero(grid->sites.mask.at,
                                   ss_vector_type(module, grid->rank, grid->shape, ss_index_type(module)));
}

static SsIrValue *compare(const Grid *grid, guint axis, SsPredicate predicate, const SsExpr *bound)
{
    SsIrValue *at = positions(grid, axis);
    return ss_emit_comparison(grid->sites.mask, predicate, at, splat(grid->sites.mask, bound, at->type));
}

static SsIrValue *build_mask(const Grid *grid)
{
    const SsTile *tile = grid->tile;
    const SsExpr *live = tile->live;
    SsIrValue *mask = NULL;
    for (guint i = 0; i < tile->rank; i++) {
        const SsTileAxis *axis = &tile->axes[i];
        const SsExpr *first = axis->lower ? ss_sub(axis->lower, axis->offset) : NULL;
        const SsExpr *end = axis->upper ? ss_sub(axis->upper, axis->offset) : NULL;
        if (first && ss_prove_nonnegative(&tile->knowledge, ss_times(first, -1)))
            first = NULL;
        if (end && ss_prove_nonnegative(&tile->knowledge, ss_plus(end, -axis->size)))
            end = NULL;
        if (i == grid->rank) { /* one chunk is the whole row */
            live = first ? ss_and(live, ss_nonnegative(ss_times(first, -1))) : live;
            live = end ? ss_and(live, ss_nonnegative(ss_plus(end, -1))) : live;
            continue;
        }
        mask = first ? join(grid, SS_ARITH_ANDI, mask, compare(grid, i, SS_SGE, first), i) : mask;
        mask = end ? join(grid, SS_ARITH_ANDI, mask, compare(grid, i, SS_SLT, end), i) : mask;
    }
    return mask && ss_equals(live, TRUE)
               ? mask
               : join(grid, SS_ARITH_ANDI, mask, ss_emit_boolean(grid->sites.mask, live), 0);
}

SsIrValue *ss_build_padded(SsSites sites, const SsTile *tile, SsIrValue *loaded)
{
    if (tile->padding != SS_PAD_NAN)
        return loaded;
    SsBuilder at = sites.mask.at;
    const SsType *data = loaded->type;
    Grid elements = {sites, tile, 1, tile->rank, {0}};
    memcpy(elements.shape, data->shape, sizeof data->shape);
    SsIrValue *mask = build_mask(&elements);
    const SsType *flags = ss_type_with_element(at.before->module->types, data, mask->type->element);
    SsIrValue *is_inside = ss_build_cast(at, mask, flags);
    return ss_build_value(at, SS_ARITH_SELECT, SS_VALUES(is_inside, loaded, ss_build_float(at, data, NAN)),
                          data, NULL);
}

SsIrOp *ss_build_tile_gather(SsSites sites, const SsTile *tile, G_GNUC_UNUSED const void *unused,
                             SsIrValue **loaded)
{
    Grid grid = {sites, tile, chunk_of(tile), tile->rank, {0}};
    const SsExpr *base = tile->base;
    for (guint i = 0; i < tile->rank; i++) {
        grid.shape[i] = tile->axes[i].size;
        base = ss_tile_move(tile, base, tile->axes[i].offset, tile->axes[i].stride);
    }
    grid.shape[grid.rank - 1] /= grid.chunk;
    grid.rank -= grid.chunk > 1 && grid.shape[grid.rank - 1] == 1;
    SsGather gather = {.base = ss_emit_integer(sites.address, base, 64),
                       .chunk = grid.chunk,
                       .caching = tile->access.caching};
    gather.offsets = build_offsets(&grid);
    gather.mask = build_mask(&grid);
    SsBuilder at = sites.mask.at;
    SsIrValue *stored =
        tile->access.direction == SS_STORE ? ss_op_named_operand(tile->access.op, "value") : NULL;
    const SsType *data = tile->access.data;
    SsIrOp *op = ss_build_gather(at, gather, data, stored, loaded);
    if (!stored)
        *loaded = ss_build_padded(sites, tile, *loaded);
    return op;
}
