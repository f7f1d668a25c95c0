/* Finds the op at which a value came to lack what a test needs: it lacks it, and none of its inputs does. */
#include "engine/compilers/intel-private.h"

typedef struct {
    const SsIntelModel *model;
    SsIntelLack lack;
    gint64 needed;
    gint64 unit; /* the bytes of an element, where `needed` is in bytes */
    GHashTable *seen;
} Search;

/* After this many steps, a search ends where a like one did that started at the same value. */
enum { LONG_SEARCH = 12 };

typedef struct {
    SsIntelLack lack;
    gint64 needed;
    gint64 unit;
    guint axis;
    const SsIrOp *culprit;
    const SsIrValue *last;
} Ending;

typedef SS_LIST(Ending) Endings;

static const Ending *known_ending(const Search *search, const SsIrValue *start, guint axis)
{
    const Endings *endings = g_hash_table_lookup(search->model->blamed, start);
    for (guint i = 0; endings && i < endings->length; i++) {
        const Ending *ending = &endings->items[i];
        if (ending->lack == search->lack && ending->needed == search->needed &&
            ending->unit == search->unit && ending->axis == axis)
            return ending;
    }
    return NULL;
}

static void remember(const Search *search, const SsIrValue *start, Ending ending)
{
    const SsIntelModel *model = search->model;
    if (!g_hash_table_contains(model->blamed, start))
        g_hash_table_insert(model->blamed, (void *)start, SS_NEW(model->arena, Endings));
    Endings *endings = g_hash_table_lookup(model->blamed, start);
    if (!known_ending(search, start, ending.axis))
        SS_APPEND(model->arena, *endings, ending);
}

static gboolean lacks(const Search *search, const SsIrValue *value, guint axis)
{
    const SsIntelModel *model = search->model;
    SsTritonAxis runs = ss_triton_axis(ss_triton_info(model->pointer_axes, value), axis);
    gint64 extent = ss_value_extent(value, axis);
    gint64 unit = value->type->kind == SS_TYPE_POINTER ? 1 : search->unit;
    switch (search->lack) {
    case SS_LACKS_CONTIGUITY:
        return runs.contiguity < extent && runs.constancy < extent;
    case SS_LACKS_ALIGNMENT:
        return runs.divisibility < search->needed / unit;
    case SS_LACKS_CONSTANCY:
        return ss_type_is_boolean(value->type) && runs.constancy < MIN(search->needed, extent);
    case SS_LACKS_GOOD_STRIDE:
        return ss_intel_stride(model, value, axis).elements > 1;
    default:
        return model->spellings[value->id].multiple < search->needed;
    }
}

/* Whether mending an input could mend `value`. */
static gboolean passes_lack_on(const Search *search, const SsIrValue *value)
{
    SsOpKind kind = ss_value_kind(value);
    if (search->lack == SS_LACKS_MULTIPLE)
        return kind == SS_ARITH_ADDI || kind == SS_ARITH_MULI || kind == SS_ARITH_EXTSI ||
               kind == SS_ARITH_TRUNCI;
    return kind != SS_TT_LOAD && kind != SS_TT_DESCRIPTOR_LOAD && kind != SS_ARITH_CMPI;
}

/* An argument of the kernel is taken first: of `row * stride` it is the stride that can be aligned. */
static const SsIrValue *lacking_input(const Search *search, const SsIrValue *value, guint axis)
{
    const SsIrValue *found = NULL;
    SsIrValues inputs = ss_value_node(search->model->graph, value)->inputs;
    for (guint i = 0; i < MIN(inputs.length, SS_INTEL_WALK_LIMIT); i++) {
        const SsIrValue *input = inputs.items[i];
        gboolean is_upper_bound = ss_value_is_loop_counter(value) && i == 1;
        if (is_upper_bound || g_hash_table_contains(search->seen, input) || !lacks(search, input, axis))
            continue;
        if (!found || ss_value_is_parameter(search->model->spellings[input->id].core))
            found = input;
    }
    return found;
}

/* The run-time scalar that an op applies to every lane, such as a stride, a modulus or a bound. */
static const SsIrValue *scalar_operand(const SsIntelModel *model, const SsIrValue *value)
{
    SS_EACH (input, ss_value_node(model->graph, value)->inputs) {
        const SsIrValue *core = model->spellings[(*input)->id].core;
        gint64 number;
        if (core->type->kind == SS_TYPE_INTEGER && !core->type->is_shaped &&
            !ss_intel_constant(model, core, &number))
            return core;
    }
    return NULL;
}

void ss_intel_blame(SsIntelAccess *access, SsIntelLack lack, const SsIrValue *value, guint axis,
                    gint64 needed)
{
    SsIntelPrediction *prediction = &access->prediction;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search search = {access->model, lack, needed, ss_pointee_bytes(value), seen};
    prediction->axis = axis;
    const SsIrValue *start = value;
    for (guint i = 0; i < SS_INTEL_WALK_LIMIT; i++) {
        const Ending *known = i >= LONG_SEARCH ? known_ending(&search, value, axis) : NULL;
        if (known) {
            prediction->culprit = known->culprit;
            value = known->last;
            break;
        }
        g_hash_table_add(seen, (gpointer)value);
        /* A parameter has no op of its own, so its user is blamed. */
        if (!ss_value_is_parameter(value))
            prediction->culprit = value->op;
        axis = MAX(ss_op_source_axis(value->op, axis), 0);
        const SsIrValue *input = passes_lack_on(&search, value) ? lacking_input(&search, value, axis) : NULL;
        if (!input)
            break;
        value = input;
    }
    if (value != start)
        remember(&search, start,
                 (Ending){lack, needed, search.unit, prediction->axis, prediction->culprit, value});
    gint64 number;
    if (value->type->is_shaped)
        prediction->scalar = scalar_operand(access->model, value);
    else if (!ss_intel_constant(access->model, value, &number))
        prediction->scalar = value;
}
