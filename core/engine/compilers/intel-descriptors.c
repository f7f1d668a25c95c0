/* Where each descriptor comes from, and the first gate's tests of it.
 * Sources: MaterializeBlockPointer.cpp and RewriteTensorDescriptorToPointer.cpp. */
#include "engine/compilers/intel-private.h"

static guint rank_of(const SsIrValue *descriptor)
{
    return descriptor->type->pointee->rank;
}

/* Its shape and then its strides follow the base, as operands, or follow an argument, as arguments. */
static const SsIrValue *field_of(const SsIrValue *source, guint index)
{
    if (!source->is_argument)
        return 1 + index < ss_op_operand_count(source->op) ? ss_op_operand(source->op, 1 + index) : NULL;
    guint place = ss_value_index(source) + 1 + index;
    if (place >= mlirBlockGetNumArguments(ss_value_block(source)))
        return NULL;
    const SsIrValue *argument = ss_block_argument(source->op->module, ss_value_block(source), place);
    guint bits = index < rank_of(source) ? 32 : 64;
    return argument->type->kind == SS_TYPE_INTEGER && argument->type->bits == bits ? argument : NULL;
}

static SsIntelSurface surface_of(const SsIrValue *source)
{
    guint rank = rank_of(source);
    if (rank < 2 || !field_of(source, rank - 1) || !field_of(source, 2 * rank - 2))
        return (SsIntelSurface){0};
    const SsIrValue *base = source->is_argument ? NULL : ss_op_operand(source->op, 0);
    return (SsIntelSurface){base, field_of(source, rank - 1), field_of(source, 2 * rank - 2)};
}

/* What is known to divide a base or a pitch. A run-time value of which nothing is known is trusted. */
static gint64 trusted_divisibility(const SsIntelModel *model, const SsIrValue *value)
{
    const SsTritonInfo *info = ss_triton_info(model->axes, value);
    gint64 divisibility = ss_triton_axis(info, 0).divisibility;
    return divisibility == 1 && !info->is_constant ? SS_INTEL_PITCH_BYTES : divisibility;
}

static gint64 base_divisibility(const SsIntelModel *model, const SsIrValue *source)
{
    SsIntelSurface surface = surface_of(source);
    return surface.base ? trusted_divisibility(model, surface.base) : SS_INTEL_PITCH_BYTES;
}

/* In bytes. */
static gint64 pitch_divisibility(const SsIntelModel *model, const SsIrValue *source)
{
    SsIntelSurface surface = surface_of(source);
    if (!surface.base)
        return SS_INTEL_PITCH_BYTES;
    gint64 elements = MIN(trusted_divisibility(model, surface.pitch), SS_INTEL_PITCH_BYTES);
    return elements * ss_type_element_bytes(source->type->pointee);
}

static gboolean is_aligned(const SsIntelModel *model, const SsIrValue *source)
{
    return base_divisibility(model, source) >= SS_INTEL_BASE_BYTES &&
           pitch_divisibility(model, source) >= SS_INTEL_PITCH_BYTES;
}

static gboolean are_same(const SsIrValue *a, const SsIrValue *b)
{
    gint64 first;
    gint64 second;
    return a == b || (ss_value_literal(a, &first) && ss_value_literal(b, &second) && first == second);
}

static gboolean is_integer_arithmetic(const SsIrValue *value)
{
    SsOpKind kind = ss_value_kind(value);
    return kind == SS_ARITH_MULI || kind == SS_ARITH_DIVSI || kind == SS_ARITH_MAXSI || kind == SS_ARITH_ADDI;
}

/* Two copies of `max(K / 2, 1) * 2` are one value once common subexpressions are gone. */
static gboolean are_equal(const SsIrValue *a, const SsIrValue *b)
{
    if (!a || !b)
        return FALSE;
    for (guint i = 0; i < SS_INTEL_WALK_LIMIT && !are_same(a, b); i++) {
        if (!is_integer_arithmetic(a) || ss_value_kind(a) != ss_value_kind(b) ||
            !are_same(ss_op_operand(a->op, 1), ss_op_operand(b->op, 1)))
            return FALSE;
        a = ss_op_operand(a->op, 0);
        b = ss_op_operand(b->op, 0);
    }
    return are_same(a, b);
}

static gboolean are_alike(const SsIrValue *a, const SsIrValue *b)
{
    for (guint axis = 0; axis < rank_of(a); axis++)
        if (!are_equal(field_of(a, axis), field_of(b, axis)))
            return FALSE;
    return ss_op_integer(a->op, "padding", 1) == ss_op_integer(b->op, "padding", 1);
}

/* Says whether the origin of `value` changed. */
static gboolean join_into(SsIntelModel *model, const SsIrValue *value, SsIntelOrigin other)
{
    SsIntelOrigin *origin = &model->origins[value->id];
    if (origin->obstacle || (!other.obstacle && (!other.source || other.source == origin->source)))
        return FALSE;
    gboolean is_first = other.obstacle || !origin->source;
    if (!is_first && !are_alike(origin->source, other.source))
        origin->obstacle = value->op;
    else if (is_first || (is_aligned(model, origin->source) && !is_aligned(model, other.source)))
        *origin = other;
    else
        return FALSE;
    return TRUE;
}

/* One gather, scatter or reduce turns a descriptor into pointers for all its accesses. */
static const SsIrOp *unsupported_user(const SsIrValue *source)
{
    SS_EACH_USE (use, source) {
        const SsIrOp *user = ss_use_owner(source->op->module, use);
        if (ss_op_is(user, SS_TT_DESCRIPTOR_GATHER) || ss_op_is(user, SS_TT_DESCRIPTOR_SCATTER) ||
            ss_op_is(user, SS_TT_DESCRIPTOR_REDUCE) || ss_op_is(user, SS_TT_CALL))
            return user;
    }
    return NULL;
}

static gboolean update(void *data, const SsIrValue *value)
{
    SsIntelModel *model = data;
    const SsValueNode *node = ss_value_node(model->graph, value);
    SsOpKind kind = ss_value_kind(value);
    if (value->type->kind != SS_TYPE_DESCRIPTOR || value->type->is_shaped || kind == SS_UB_POISON)
        return FALSE;
    if (kind == SS_TT_MAKE_TENSOR_DESCRIPTOR || (ss_value_is_parameter(value) && !node->is_merge))
        return join_into(model, value, (SsIntelOrigin){value, unsupported_user(value)});
    if (kind != SS_ARITH_SELECT && !ss_op_is_structured(value->op))
        return join_into(model, value, (SsIntelOrigin){NULL, value->op});

    gboolean is_changed = FALSE;
    SS_EACH (input, node->inputs)
        is_changed |= join_into(model, value, model->origins[(*input)->id]);
    return is_changed;
}

void ss_intel_find_origins(SsIntelModel *model)
{
    model->origins = SS_NEW_ARRAY(model->arena, SsIntelOrigin, model->graph->module->values.length);
    ss_value_graph_solve(model->graph, update, model);
}

static const SsIrValue *source_of(const SsIntelAccess *access)
{
    return access->model->origins[access->address->id].source;
}

gboolean ss_intel_descriptor_is_traced(SsIntelAccess *access)
{
    SsIntelOrigin origin = access->model->origins[access->address->id];
    access->prediction.culprit = origin.obstacle;
    if (origin.obstacle || !origin.source)
        return FALSE;
    access->surface = surface_of(origin.source);
    return access->surface.width != NULL;
}

gboolean ss_intel_descriptor_base_is_aligned(SsIntelAccess *access)
{
    gint64 found = base_divisibility(access->model, source_of(access));
    if (ss_intel_compare(access, found >= SS_INTEL_BASE_BYTES, found, SS_INTEL_BASE_BYTES))
        return TRUE;
    ss_intel_blame(access, SS_LACKS_ALIGNMENT, access->surface.base, 0, SS_INTEL_BASE_BYTES);
    return FALSE;
}

static gboolean divides(SsIntelAccess *access, const SsIrValue *value, gint64 found)
{
    gint64 needed = MAX(2, SS_INTEL_BASE_BYTES / access->bytes);
    if (ss_intel_compare(access, found >= needed, found, needed))
        return TRUE;
    ss_intel_blame(access, SS_LACKS_MULTIPLE, access->model->spellings[value->id].core, 0, needed);
    return FALSE;
}

static gint64 multiple_of(const SsIntelAccess *access, const SsIrValue *value)
{
    const SsIntelSpelling *spellings = access->model->spellings;
    return spellings[spellings[value->id].core->id].multiple;
}

/* Triton 3.8 states for each launch what divides the shape of a descriptor that is an argument. Older
 * text lacks that, and its width is taken to pass. */
static gint64 stated_width_multiple(SsIntelAccess *access, const SsIrValue *source)
{
    g_autofree char *name = g_strdup_printf("tt.shape.%u.divisibility", rank_of(source) - 1);
    gint64 stated;
    if (ss_attribute_integers(ss_argument_attribute(source, name), &stated, 1) == 1)
        return ss_power_of_two_in(stated);
    access->prediction.assumes_width = TRUE;
    return SS_INTEL_BASE_BYTES;
}

/* A `while` loop gets a copy for widths that are whole dwords. Source: DescriptorVersioning.cpp. */
static gint64 versioned_width_multiple(const SsIntelAccess *access, const SsIrValue *source)
{
    const SsIrOp *loop = ss_op_outermost(access->op, SS_SCF_WHILE);
    gint64 constant;
    if (!loop || !mlirBlockEqual(mlirOperationGetBlock(loop->handle), ss_value_block(source)))
        return 1;
    if (ss_intel_constant(access->model, access->surface.width, &constant))
        return 1;
    return MAX(SS_INTEL_BASE_BYTES / access->bytes, 1);
}

gboolean ss_intel_descriptor_width_divides(SsIntelAccess *access)
{
    const SsIrValue *source = source_of(access);
    const SsIrValue *width = access->surface.width;
    gint64 found = source->is_argument ? stated_width_multiple(access, source) : multiple_of(access, width);
    gint64 versioned = versioned_width_multiple(access, source);
    access->prediction.is_versioned = versioned > found;
    return divides(access, width, MAX(found, versioned));
}

gboolean ss_intel_descriptor_index_divides(SsIntelAccess *access)
{
    const SsIrValue *index = ss_op_operand(access->op, ss_op_operand_count(access->op) - 1);
    return divides(access, index, multiple_of(access, index));
}

gboolean ss_intel_descriptor_pitch_is_aligned(SsIntelAccess *access)
{
    gint64 found = pitch_divisibility(access->model, source_of(access));
    if (ss_intel_compare(access, found >= SS_INTEL_PITCH_BYTES, found, SS_INTEL_PITCH_BYTES))
        return TRUE;
    ss_intel_blame(access, SS_LACKS_ALIGNMENT, access->surface.pitch, 0,
                   SS_INTEL_PITCH_BYTES / access->bytes);
    return FALSE;
}
