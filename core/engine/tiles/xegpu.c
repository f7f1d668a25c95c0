/* The 2D block ops of an XeGPU input. Their descriptors have no facts, so each is traced to its maker. */
#include "engine/tiles/planner.h"

#include <mlir-c/BuiltinTypes.h>

enum { MAX_VALUES_TRACED = 64 };

gboolean ss_op_is_xegpu_block(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_XEGPU_LOAD_ND, SS_XEGPU_STORE_ND, SS_XEGPU_PREFETCH_ND);
}

/* The 64x32xf16 of a descriptor's type, as a vector. */
static const SsType *block_of(const SsModule *module, const SsType *descriptor)
{
    const char *body = strchr(descriptor->text, '<');
    if (!body)
        return NULL;
    return ss_type_format(module->types, "vector<%.*s>", (int)strcspn(body + 1, ",>"), body + 1);
}

gboolean ss_op_as_xegpu_block(SsIrOp *op, SsIrAccess *access)
{
    gboolean is_store = ss_op_is(op, SS_XEGPU_STORE_ND);
    if (!ss_op_is_xegpu_block(op) || ss_op_operand_count(op) <= (guint)is_store || !ss_op_function(op))
        return FALSE;
    SsIrValue *descriptor = ss_op_operand(op, is_store);
    const SsType *block = block_of(op->module, descriptor->type);
    *access = (SsIrAccess){.op = op,
                           .direction = is_store ? SS_STORE : SS_LOAD,
                           .form = SS_FORM_DESCRIPTOR,
                           .pointer = descriptor,
                           .data = block,
                           .is_lowered = TRUE};
    return block && block->kind != SS_TYPE_OTHER && block->rank;
}

/* The one op that makes the descriptor, through loops, branches and updates of its offsets; or NULL. */
static const SsIrOp *find_maker(const SsAnalysis *analysis, SsIrValue *descriptor, gboolean *is_moved)
{
    const SsIrOp *maker = NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    SsIrValues pending = {0};
    SS_APPEND(analysis->arena, pending, descriptor);
    while (pending.length) {
        SsIrValue *value = pending.items[--pending.length];
        const SsIrOp *op = ss_value_definer(value);
        if (!g_hash_table_add(seen, value))
            continue;
        if (ss_op_is(op, SS_XEGPU_CREATE_ND_TDESC) && !maker) {
            maker = op;
            continue;
        }
        gboolean is_update = op && g_str_equal(op->name, "xegpu.update_nd_offset");
        SsIrValues sources = ss_value_incoming(analysis->arena, analysis, value);
        if (is_update)
            SS_APPEND(analysis->arena, sources, ss_op_operand(op, 0));
        if (!sources.length || g_hash_table_size(seen) > MAX_VALUES_TRACED)
            return NULL;
        *is_moved |= is_update;
        SS_EACH (source, sources)
            SS_APPEND(analysis->arena, pending, *source);
    }
    return maker;
}

/* One for each axis of the parent; NULL where it is not known. */
typedef struct {
    guint count;
    const SsExpr *of[SS_MAX_RANK];
} Fields;

/* Each is in the attribute, or else is the next operand. */
static Fields read_fields(const SsAnalysis *analysis, const SsIrOp *op, const char *name, guint *next_operand)
{
    gint64 numbers[SS_MAX_RANK];
    Fields fields = {MIN(ss_attribute_integers(ss_op_attribute(op, name), numbers, SS_MAX_RANK), SS_MAX_RANK),
                     {0}};
    for (guint i = 0; i < fields.count; i++) {
        if (!mlirShapedTypeIsDynamicSize(numbers[i]))
            fields.of[i] = ss_constant(analysis->pool, numbers[i]);
        else if (*next_operand < ss_op_operand_count(op))
            fields.of[i] = ss_fact(analysis, ss_op_operand(op, (*next_operand)++));
    }
    return fields;
}

static const SsExpr *if_static(SsPool *pool, gint64 number)
{
    return mlirShapedTypeIsDynamicSize(number) ? NULL : ss_constant(pool, number);
}

static void read_memref(SsPool *pool, MlirType type, Fields *shape, Fields *strides)
{
    int64_t steps[SS_MAX_RANK];
    int64_t offset = 0;
    if (!mlirTypeIsAMemRef(type) || mlirShapedTypeGetRank(type) > SS_MAX_RANK ||
        mlirLogicalResultIsFailure(mlirMemRefTypeGetStridesAndOffset(type, steps, &offset)))
        return;
    shape->count = strides->count = mlirShapedTypeGetRank(type);
    for (guint i = 0; i < shape->count; i++) {
        shape->of[i] = if_static(pool, mlirShapedTypeGetDimSize(type, i));
        strides->of[i] = if_static(pool, steps[i]);
    }
}

/* A memref has no fact, and stands for its own address. */
static const SsExpr *base_of(const SsAnalysis *analysis, SsIrValue *source)
{
    if (ss_fact(analysis, source))
        return ss_fact(analysis, source);
    SsSymbol memref = {.kind = SS_SYMBOL_VALUE, .value = source, .range = SS_ANY_RANGE, .divisor = 1};
    return ss_scalar_symbol(analysis->pool, ss_symbol(analysis->pool, memref));
}

/* A block has the last axes of its parent. */
static const SsExpr *field_of(const SsTile *tile, const Fields *fields, guint axis, const SsExpr *if_absent)
{
    return fields->count < tile->rank ? if_absent : fields->of[fields->count - tile->rank + axis];
}

void ss_plan_xegpu_surface(SsTile *tile)
{
    const SsAnalysis *analysis = tile->analysis;
    gboolean is_moved = FALSE;
    const SsIrOp *maker = find_maker(analysis, tile->access.pointer, &is_moved);
    if (!maker) {
        tile->address_obstacle = (SsObstacle){SS_CODE_WINDOW_OPAQUE, NULL, FALSE};
        return;
    }
    guint next = 1;
    Fields starts = read_fields(analysis, maker, "const_offsets", &next);
    Fields shape = read_fields(analysis, maker, "const_shape", &next);
    Fields strides = read_fields(analysis, maker, "const_strides", &next);
    SsIrValue *source = ss_op_operand(maker, 0);
    if (!shape.count)
        read_memref(analysis->pool, source->type->handle, &shape, &strides);
    next = tile->access.direction == SS_STORE ? 2 : 1;
    Fields offsets = read_fields(analysis, tile->access.op, "const_offsets", &next);
    /* The offsets along further axes would be part of the base. */
    if (shape.count == tile->rank)
        tile->base = base_of(analysis, source);
    const SsExpr *zero = ss_constant(analysis->pool, 0);
    for (guint i = 0; i < tile->rank; i++) {
        SsTileAxis *axis = &tile->axes[i];
        const SsExpr *start = field_of(tile, &starts, i, zero);
        const SsExpr *offset = field_of(tile, &offsets, i, zero);
        axis->stride = field_of(tile, &strides, i, NULL);
        axis->offset = start && offset && !is_moved ? ss_add(start, offset) : NULL;
        /* A block of one axis is a plain run of elements, with no surface to bound it. */
        if (tile->rank > 1) {
            axis->lower = zero;
            axis->upper = field_of(tile, &shape, i, NULL);
        }
    }
}
