/* A gather from the kernel's own pointer arithmetic, for an access that is no tile. */
#include "engine/emit/gather.h"

#include "engine/algebra/algebra.h"
#include "engine/algebra/axis-info.h"
#include "engine/lower/vectors.h"

enum { MAX_DEPTH = 64, LONGEST_OWN_CHAIN = 8 };

/* A tensor of pointers as offsets. */
typedef struct {
    SsIrValue *root;
    SsIrValue *base;
    SsIrValue *offsets;
} Link;

typedef struct {
    SsBuilder at;
    SsModule *module;
    gint64 chunk;
    gboolean drops_axis; /* a chunk is a whole row */
    GHashTable *heads;   /* a value -> the first lane of each of its chunks */
    SsIrValue *base;
    GHashTable *chains; /* pointers -> Link, if offsets are built beside their pointers and shared */
} Builder;

static gboolean is_uniform(const SsIrValue *value)
{
    return ss_op_is(ss_value_definer(value), SS_TT_SPLAT) || !mlirAttributeIsNull(ss_value_constant(value));
}

static gboolean is_shape_op(const SsIrOp *op)
{
    return SS_OP_IS_ANY(op, SS_TT_BROADCAST, SS_TT_EXPAND_DIMS);
}

static gboolean varies_along_row(const SsIrValue *value)
{
    return value->type->is_shaped && value->type->shape[value->type->rank - 1] > 1;
}

/* Whether the first lanes of its chunks can be computed without the others. `seen` holds those that can. */
static gboolean has_heads(const SsIrValue *value, GHashTable *seen, guint depth)
{
    const SsIrOp *op = ss_value_definer(value);
    if (!varies_along_row(value) || is_uniform(value) || ss_op_is(op, SS_TT_MAKE_RANGE) ||
        g_hash_table_contains(seen, value))
        return TRUE;
    if (!op || depth == MAX_DEPTH || op->results.length != 1 || mlirOperationGetNumRegions(op->handle) ||
        ss_op_is(op, SS_ARITH_CONSTANT) || !(is_shape_op(op) || (op->traits & SS_TRAIT_ELEMENTWISE)))
        return FALSE;
    for (guint i = 0; i < ss_op_operand_count(op); i++)
        if (!has_heads(ss_op_operand(op, i), seen, depth + 1))
            return FALSE;
    return g_hash_table_add(seen, (void *)value);
}

static SsIrValue *spread(const Builder *self, SsIrValue *scalar, const SsType *type)
{
    return type->is_shaped ? ss_build_value(self->at, SS_TT_SPLAT, SS_VALUES(scalar), type, NULL) : scalar;
}

static SsIrValue *range_heads(const Builder *self, const SsIrOp *range, const SsType *type)
{
    SsIrValue *start = ss_build_integer(self->at, type, ss_op_integer(range, "start", 0));
    if (self->drops_axis)
        return start;
    SsIrOp *chunks = ss_build(self->at, SS_TT_MAKE_RANGE, SS_NO_VALUES, type, "chunk");
    ss_op_set_attribute(chunks, "start", "0 : i32");
    ss_op_set_attribute(chunks, "end", "%" G_GINT64_FORMAT " : i32", type->shape[0]);
    SsIrValue *moved = ss_build_binary(self->at, SS_ARITH_MULI, ss_op_result(chunks),
                                       ss_build_integer(self->at, type, self->chunk));
    return ss_op_integer(range, "start", 0) ? ss_build_binary(self->at, SS_ARITH_ADDI, moved, start) : moved;
}

static SsIrValue *heads_of(Builder *self, SsIrValue *value);

static SsIrValue *build_heads(Builder *self, SsIrValue *value, const SsType *type)
{
    const SsIrOp *op = ss_value_definer(value);
    MlirAttribute constant = ss_value_constant(value);
    if (ss_op_is(op, SS_TT_SPLAT))
        return spread(self, ss_op_operand(op, 0), type);
    if (!mlirAttributeIsNull(constant))
        return ss_build_uniform(self->at, type, constant);
    if (ss_op_is(op, SS_TT_MAKE_RANGE))
        return range_heads(self, op, type);
    if (ss_op_is(op, SS_TT_EXPAND_DIMS) && ss_op_integer(op, "axis", 0) + 1 == value->type->rank)
        return ss_op_operand(op, 0);
    gboolean is_elementwise = !value->is_argument && (op->traits & SS_TRAIT_ELEMENTWISE) &&
                              op->results.length == 1 && !ss_op_is(op, SS_ARITH_CONSTANT) &&
                              !mlirOperationGetNumRegions(op->handle);
    if (!is_elementwise && !is_shape_op(op))
        return ss_build_value(self->at, type->is_shaped ? SS_TT_RESHAPE : SS_TT_UNSPLAT, SS_VALUES(value),
                              type, NULL);
    SsIrValue *first = heads_of(self, ss_op_operand(value->op, 0));
    if (is_shape_op(op) && (first->type == type || !first->type->is_shaped))
        return first->type == type ? first : spread(self, first, type);
    SsIrValues operands = ss_op_operands(self->module->arena, value->op);
    SS_EACH (operand, operands)
        *operand = heads_of(self, *operand);
    return ss_build_like(self->at, op, operands, type);
}

static SsIrValue *heads_of(Builder *self, SsIrValue *value)
{
    if (self->chunk == 1 || !value->type->is_shaped || (!self->drops_axis && !varies_along_row(value)))
        return value;
    SsIrValue *heads = g_hash_table_lookup(self->heads, value);
    if (heads)
        return heads;
    gint64 shape[SS_MAX_RANK];
    memcpy(shape, value->type->shape, sizeof shape);
    shape[value->type->rank - 1] /= self->chunk;
    guint rank = value->type->rank - self->drops_axis;
    heads =
        build_heads(self, value,
                    rank ? ss_type_shaped(self->module->types, "tensor", rank, shape, value->type->element)
                         : value->type->element);
    g_hash_table_insert(self->heads, value, heads);
    return heads;
}

static gboolean moves_pointers(const SsIrOp *op)
{
    return ss_op_is(op, SS_TT_ADDPTR) || is_shape_op(op) ||
           SS_OP_IS_ANY(op, SS_TT_TRANS, SS_TT_RESHAPE, SS_TTG_CONVERT_LAYOUT);
}

/* What `pointers` are made from by adding offsets and changing shape. `chains` may be NULL. */
static SsIrValue *root_of(SsIrValue *pointers, GHashTable *chains)
{
    while (pointers->type->is_shaped && moves_pointers(ss_value_definer(pointers))) {
        const Link *link = chains ? g_hash_table_lookup(chains, pointers) : NULL;
        if (link)
            return link->root;
        pointers = ss_op_operand(pointers->op, 0);
    }
    return ss_op_is(ss_value_definer(pointers), SS_TT_SPLAT) ? ss_op_operand(pointers->op, 0) : pointers;
}

/* To build such a chain again for each of its accesses would cost the square of its length. */
static gboolean ends_long_chain(const SsIrValue *pointers)
{
    for (guint i = 0; i < LONGEST_OWN_CHAIN; i++) {
        if (!pointers->type->is_shaped || !moves_pointers(ss_value_definer(pointers)))
            return FALSE;
        pointers = ss_op_operand(pointers->op, 0);
    }
    return TRUE;
}

static const SsType *as_offsets(const Builder *self, const SsType *type)
{
    return ss_type_with_element(self->module->types, type, ss_integer_type(self->module, 64));
}

static SsIrValue *offsets_of(Builder *self, SsIrValue *pointers);

static SsIrValue *build_offsets(Builder *self, SsIrValue *pointers, SsBuilder at)
{
    const SsType *type = as_offsets(self, pointers->type);
    const SsIrOp *op = ss_value_definer(pointers);
    if (ss_op_is(op, SS_TT_SPLAT) || !type->is_shaped) {
        self->base =
            ss_build_value(at, SS_TT_PTR_TO_INT, SS_VALUES(root_of(pointers, NULL)), type->element, "base");
        return NULL;
    }
    if (!moves_pointers(op)) {
        self->base = ss_build_zero(at, type->element);
        int shift = __builtin_ctz(ss_type_element_bytes(pointers->type->pointee));
        return ss_build_binary(at, SS_ARITH_SHRUI,
                               ss_build_value(at, SS_TT_PTR_TO_INT, SS_VALUES(pointers), type, NULL),
                               ss_build_integer(at, type, shift));
    }
    SsIrValue *before = offsets_of(self, ss_op_operand(op, 0));
    if (!ss_op_is(op, SS_TT_ADDPTR))
        return before ? ss_build_like(at, op, SS_VALUES(before), type) : NULL;
    SsIrValue *added = ss_op_operand(op, 1);
    added = added->type == type ? added
                                : ss_build_value(at, SS_ARITH_EXTSI, SS_VALUES(added), type, added->label);
    return before ? ss_build_binary(at, SS_ARITH_ADDI, before, added) : added;
}

/* In elements after the base, which this sets; NULL for zero. A root with many pointers counts from 0. */
static SsIrValue *offsets_of(Builder *self, SsIrValue *pointers)
{
    if (!self->chains)
        return build_offsets(self, pointers, self->at);
    Link *link = g_hash_table_lookup(self->chains, pointers);
    if (!link) {
        SsIrValue *offsets = build_offsets(self, pointers, ss_builder_after(pointers));
        link = SS_NEW(self->module->arena, Link);
        *link = (Link){root_of(pointers, self->chains), self->base, offsets};
        g_hash_table_insert(self->chains, pointers, link);
    }
    self->base = link->base;
    return link->offsets;
}

static gint64 chunk_of(const SsTile *tile)
{
    const SsIrAccess *access = &tile->access;
    const SsType *data = access->data;
    const SsExpr *address = ss_fact(tile->analysis, access->pointer);
    const SsExpr *mask = access->mask ? ss_fact(tile->analysis, access->mask) : NULL;
    const SsExpr *stride = address && data->rank >= 2 ? ss_stride(address, data->rank - 1) : NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (!stride || !ss_equals(stride, tile->element_bytes) || data->encoding || data->rank == SS_MAX_RANK ||
        ss_type_element_count(data) == data->shape[data->rank - 1] || !has_heads(access->pointer, seen, 0) ||
        (access->mask && (!mask || !has_heads(access->mask, seen, 0))))
        return 1;
    gint64 row = data->shape[data->rank - 1];
    return mask ? ss_gcd(row, ss_axis_info(mask, access->mask->type, data->rank - 1).constancy) : row;
}

static gboolean has_whole_offsets(const SsEmitter *emitter, const SsTile *tile)
{
    const SsIrValue *root = root_of(tile->access.pointer, emitter->chains);
    const SsExpr *address = ss_fact(tile->analysis, root);
    /* The tile's own knowledge includes its guard, and a gather has none. */
    SsKnowledge knowledge = ss_knowledge_at(tile->analysis, tile->access.op);
    return !root->type->is_shaped || tile->element_bytes == 1 ||
           (address && ss_known_divisor(&knowledge, address) % tile->element_bytes == 0);
}

SsIrOp *ss_replace_by_gather(SsEmitter *emitter, const SsTile *planned)
{
    /* Operands are read anew, since one may have been the result of an access that is replaced by now. */
    SsTile *tile = ss_tile_copy(planned);
    SsIrAccess *access = &tile->access;
    SsIrOp *old = access->op;
    ss_op_as_access(old, access);
    if (!has_whole_offsets(emitter, tile))
        return NULL;
    g_autoptr(GHashTable) heads = g_hash_table_new(NULL, NULL);
    SsBuilder at = {old, old};
    Builder self = {at, old->module, chunk_of(tile), .heads = heads};
    self.drops_axis = self.chunk > 1 && self.chunk == access->data->shape[access->data->rank - 1];
    SsIrValue *pointers = heads_of(&self, access->pointer);
    self.chains = ends_long_chain(pointers) ? emitter->chains : NULL;
    SsIrValue *offsets = offsets_of(&self, pointers);
    const SsType *addresses = ss_lowered_type(self.module, pointers->type);
    const SsType *indices = ss_vector_like(self.module, addresses, ss_index_type(self.module));
    const SsType *flags = ss_vector_like(self.module, addresses, ss_integer_type(self.module, 1));
    SsGather gather = {.base = self.base, .chunk = self.chunk, .caching = planned->access.caching};
    gather.offsets =
        offsets ? ss_build_value(at, SS_ARITH_INDEX_CAST, SS_VALUES(ss_build_cast(at, offsets, addresses)),
                                 indices, "offsets")
                : ss_build_zero(at, indices);
    gather.mask = access->mask ? ss_build_cast(at, heads_of(&self, access->mask), flags)
                               : ss_build_integer(at, flags, 1);
    SsIrValue *loaded = NULL;
    SsIrOp *made = ss_build_gather(at, gather, access->data, access->stored, &loaded);
    made->access = old->access;
    if (loaded && access->mask && access->other && !ss_value_is_zero(access->other))
        loaded = ss_build_value(at, SS_ARITH_SELECT, SS_VALUES(access->mask, loaded, access->other),
                                access->data, NULL);
    if (loaded)
        ss_take_place(emitter, ss_op_result(old), loaded);
    ss_op_erase(old);
    return made;
}
