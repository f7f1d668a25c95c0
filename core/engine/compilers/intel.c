/* The tests of both gates, and the loop that runs them. */
#include "engine/compilers/intel-private.h"

enum { DEFAULT_WARPS = 4, MAX_WARPS = 1024 };

typedef enum { POINTERS = 1 << 0, DESCRIPTORS = 1 << 1, BOTH = POINTERS | DESCRIPTORS } Forms;

typedef struct {
    const char *name;
    Forms forms;
    gboolean (*passes)(SsIntelAccess *access);
    const char *source;
} Test;

static const char MARKING[] = "MaterializeBlockPointer.cpp";
static const char TILING[] = "BlockIOUtils.cpp";
static const char LOWERING[] = "LowerTo2DBlockLoad.cpp";
static const char STORING[] = "LoadStoreOpToLLVM.cpp";

static const Test TESTS[SS_INTEL_TEST_COUNT] = {
    [SS_INTEL_RANK] = {"rank", BOTH, ss_intel_has_two_axes, MARKING},
    [SS_INTEL_CONTIGUITY] = {"contiguity", POINTERS, ss_intel_rows_are_contiguous, MARKING},
    [SS_INTEL_ROW_STRIDE] = {"row-stride", POINTERS, ss_intel_rows_are_spaced, MARKING},
    [SS_INTEL_RUN_TIME_PITCH] = {"run-time-pitch", POINTERS, ss_intel_pitch_is_constant, MARKING},
    [SS_INTEL_PITCH_ALIGNMENT] = {"pitch-alignment", POINTERS, ss_intel_pitch_is_aligned, MARKING},
    [SS_INTEL_BASE_ALIGNMENT] = {"base-alignment", POINTERS, ss_intel_base_is_aligned, MARKING},
    [SS_INTEL_DESCRIPTOR_ORIGIN] = {"descriptor-origin", DESCRIPTORS, ss_intel_descriptor_is_traced, MARKING},
    [SS_INTEL_DESCRIPTOR_BASE] = {"descriptor-base", DESCRIPTORS, ss_intel_descriptor_base_is_aligned,
                                  MARKING},
    [SS_INTEL_DESCRIPTOR_WIDTH] = {"descriptor-width", DESCRIPTORS, ss_intel_descriptor_width_divides,
                                   MARKING},
    [SS_INTEL_DESCRIPTOR_INDEX] = {"descriptor-index", DESCRIPTORS, ss_intel_descriptor_index_divides,
                                   MARKING},
    [SS_INTEL_DESCRIPTOR_PITCH] = {"descriptor-pitch", DESCRIPTORS, ss_intel_descriptor_pitch_is_aligned,
                                   MARKING},
    [SS_INTEL_STORE_RANK] = {"store-rank", BOTH, ss_intel_store_has_two_axes, STORING},
    [SS_INTEL_LAYOUT] = {"layout", BOTH, ss_intel_layout_has_tile, TILING},
    [SS_INTEL_MASK] = {"mask", POINTERS, ss_intel_mask_allows_tile, TILING},
    [SS_INTEL_BATCH_AXIS] = {"batch-axis", DESCRIPTORS, ss_intel_tile_avoids_batch, LOWERING},
    [SS_INTEL_SURFACE_SIZE] = {"surface-size", DESCRIPTORS, ss_intel_surface_fits, LOWERING},
    [SS_INTEL_PITCH_VALUE] = {"pitch-value", POINTERS, ss_intel_pitch_has_value, LOWERING},
    [SS_INTEL_PITCH_RANGE] = {"pitch-range", POINTERS, ss_intel_pitch_is_in_range, LOWERING},
    [SS_INTEL_REPEATED_ROWS] = {"repeated-rows", POINTERS, ss_intel_rows_can_repeat, LOWERING},
    [SS_INTEL_MASK_CUTS] = {"mask-cuts", POINTERS, ss_intel_mask_keeps_tile, TILING},
    [SS_INTEL_FEW_ROWS] = {"few-rows", BOTH, ss_intel_tile_has_rows, TILING},
};

const char *ss_intel_test_name(SsIntelTest test)
{
    return TESTS[test].name;
}

const char *ss_intel_test_source(SsIntelTest test)
{
    return TESTS[test].source;
}

static gboolean passes(SsIntelAccess *access, SsIntelTest first, SsIntelTest last)
{
    Forms form = access->is_descriptor ? DESCRIPTORS : POINTERS;
    for (SsIntelTest test = first; test <= last; test++) {
        if (!(TESTS[test].forms & form) || TESTS[test].passes(access))
            continue;
        access->prediction.failed = test;
        if (!access->prediction.culprit)
            access->prediction.culprit = access->op;
        return FALSE;
    }
    return TRUE;
}

gboolean ss_intel_access_init(SsIntelAccess *access, const SsIntelModel *model, const SsIrOp *op)
{
    *access = (SsIntelAccess){.model = model, .op = op};
    access->is_store = ss_op_is(op, SS_TT_STORE) || ss_op_is(op, SS_TT_DESCRIPTOR_STORE);
    access->is_descriptor = ss_op_is(op, SS_TT_DESCRIPTOR_LOAD) || ss_op_is(op, SS_TT_DESCRIPTOR_STORE);
    if (!access->is_store && !access->is_descriptor && !ss_op_is(op, SS_TT_LOAD))
        return FALSE;

    access->address = ss_op_operand(op, 0);
    access->data = access->is_store ? ss_op_operand(op, 1) : ss_op_result(op);
    const SsType *type = access->data->type;
    SsTypeKind expected = access->is_descriptor ? SS_TYPE_DESCRIPTOR : SS_TYPE_POINTER;
    if (access->address->type->kind != expected || type->encoding || type->kind == SS_TYPE_OTHER)
        return FALSE;

    if (!access->is_descriptor && !ss_intel_mask_removal(model, op))
        access->mask = ss_op_named_operand(op, "mask");
    access->rank = type->rank;
    access->shape = type->shape;
    access->bytes = ss_type_element_bytes(type);
    return access->bytes <= sizeof(gint64);
}

static gboolean mark_as(SsIntelAccess *access, SsIntelMark mark)
{
    guint last = MAX(access->rank, 2) - 1;
    access->contiguous_axis = mark == SS_INTEL_ROW_MAJOR ? last : last - 1;
    access->row_axis = mark == SS_INTEL_ROW_MAJOR ? last - 1 : last;
    if (!access->flat_layout && !passes(access, SS_INTEL_RANK, SS_INTEL_DESCRIPTOR_PITCH))
        return FALSE;
    access->prediction.mark = mark;
    return TRUE;
}

gboolean ss_intel_mark(SsIntelAccess *access)
{
    if (access->is_descriptor || access->flat_layout || access->rank < 2)
        return mark_as(access, SS_INTEL_ROW_MAJOR);

    /* Column major wins where both orders pass. Where neither does, the longer run shows which was meant. */
    SsIntelAccess by_columns = *access;
    gboolean is_column_major = mark_as(&by_columns, SS_INTEL_COLUMN_MAJOR);
    if (!is_column_major && mark_as(access, SS_INTEL_ROW_MAJOR))
        return TRUE;
    const SsTritonInfo *info = ss_triton_info(access->model->pointer_axes, access->address);
    gint64 down_columns = ss_triton_axis(info, access->rank - 2).contiguity;
    gint64 along_rows = ss_triton_axis(info, access->rank - 1).contiguity;
    if (is_column_major || down_columns > along_rows)
        *access = by_columns;
    return is_column_major;
}

/* A transpose on the only way from a descriptor's load to a dot becomes part of the load.
 * Source: OptimizeDotOperands.cpp. */
static gboolean absorbs_transpose(const SsIntelAccess *access)
{
    if (!ss_op_is(access->op, SS_TT_DESCRIPTOR_LOAD) ||
        access->model->layouts[access->op->id].is_converted_at_once)
        return FALSE;
    const SsIrOp *user = ss_value_only_user(access->data);
    int last = (int)access->rank - 1;
    if (!ss_op_is(user, SS_TT_TRANS) || ss_op_source_axis(user, last) != last - 1 ||
        ss_op_source_axis(user, last - 1) != last)
        return FALSE;
    for (guint i = 0; i < SS_INTEL_WALK_LIMIT && user && user->results.length == 1; i++) {
        user = ss_value_only_user(ss_op_result(user));
        if (ss_op_is(user, SS_TT_DOT))
            return TRUE;
    }
    return FALSE;
}

static void lower(SsIntelAccess *access)
{
    SsIntelPrediction *prediction = &access->prediction;
    if (absorbs_transpose(access))
        prediction->mark = SS_INTEL_COLUMN_MAJOR;
    if (!passes(access, SS_INTEL_STORE_RANK, SS_INTEL_REPEATED_ROWS))
        return;
    SsIntelMaskForm removal = ss_intel_mask_removal(access->model, access->op);
    prediction->is_block = TRUE;
    prediction->is_versioned |= removal && !(removal & SS_MASK_ALWAYS_TRUE);
    prediction->instruction = access->tile.instruction;
    prediction->is_small = !passes(access, SS_INTEL_MASK_CUTS, SS_INTEL_FEW_ROWS);
}

static SsIntelPrediction run_gates(SsIntelAccess *access)
{
    if (ss_intel_mark(access)) {
        /* It is taken apart into ops whose layouts are not modelled. */
        if (access->model->has_scaled_dot)
            return (SsIntelPrediction){0};
        lower(access);
    }
    access->prediction.is_known = TRUE;
    return access->prediction;
}

SsIntelPrediction ss_intel_predict(const SsIntelModel *model, const SsIrOp *op)
{
    SsIntelAccess access;
    if (model->is_malformed || !ss_intel_access_init(&access, model, op) || ss_intel_is_dead(model, op))
        return (SsIntelPrediction){0};
    ss_intel_reshape_flat_load(&access);
    return run_gates(&access);
}

/* Of `index < modulus`, along the axis on which the index runs. */
static gint64 constancy_of_bound(const SsIntelModel *model, const SsIrOp *wrap)
{
    const SsTritonInfo *index = ss_triton_info(model->axes, ss_op_operand(wrap, 0));
    const SsTritonInfo *modulus = ss_triton_info(model->axes, ss_op_operand(wrap, 1));
    gint64 constancy = 1;
    for (guint axis = 0; axis < index->rank; axis++) {
        gint64 run = ss_gcd(index->axes[axis].contiguity, index->axes[axis].divisibility);
        constancy = MAX(constancy, ss_gcd(run, ss_triton_axis(modulus, axis).divisibility));
    }
    return constancy;
}

SsIntelPrediction ss_intel_predict_unwrapped(const SsIntelModel *model, const SsIrOp *op,
                                             const SsIntelPrediction *written)
{
    SsIntelAccess access;
    if (!ss_intel_access_init(&access, model, op))
        return (SsIntelPrediction){0};
    /* With a second term, the mask is no longer one that the compiler takes off. */
    access.mask = ss_op_named_operand(op, "mask");
    access.added_mask.axis = written->axis;
    access.added_mask.constancy = constancy_of_bound(model, written->culprit);
    return run_gates(&access);
}

/* The reader lets an op in generic form pass with fewer operands or results than the model reads. */
static gboolean has_malformed_op(const SsValueGraph *graph)
{
    static const struct {
        guint8 operands;
        gboolean has_result;
    } LEAST[SS_OP_KIND_COUNT] = {
        [SS_TT_ADDPTR] = {2, TRUE},
        [SS_TT_BROADCAST] = {1, TRUE},
        [SS_TT_DESCRIPTOR_LOAD] = {2, TRUE},
        [SS_TT_DESCRIPTOR_STORE] = {3, FALSE},
        [SS_TT_DOT] = {3, TRUE},
        [SS_TT_EXPAND_DIMS] = {1, TRUE},
        [SS_TT_LOAD] = {1, TRUE},
        [SS_TT_MAKE_TENSOR_DESCRIPTOR] = {1, TRUE},
        [SS_TT_RESHAPE] = {1, TRUE},
        [SS_TT_SPLAT] = {1, TRUE},
        [SS_TT_STORE] = {2, FALSE},
        [SS_TT_TRANS] = {1, TRUE},
    };
    SS_EACH (op, graph->ops) {
        if (ss_op_operand_count(*op) < LEAST[(*op)->kind].operands)
            return TRUE;
        if (LEAST[(*op)->kind].has_result && (*op)->results.length != 1)
            return TRUE;
    }
    return FALSE;
}

SsIntelModel *ss_intel_model_new(SsArena *arena, const SsModule *module, SsIntelOptions options)
{
    guint warps = options.num_warps ? MIN(options.num_warps, MAX_WARPS) : DEFAULT_WARPS;
    SsIntelModel *model = SS_NEW(arena, SsIntelModel);
    model->arena = arena;
    model->options = options;
    model->threads.warps = 1U << (g_bit_storage(warps) - 1);
    model->graph = ss_value_graph_new(arena, module);
    model->layouts = SS_NEW_ARRAY(arena, SsIntelOpLayouts, module->ops.length);
    model->blamed = ss_arena_table(arena, NULL, NULL);
    model->is_malformed = has_malformed_op(model->graph);
    if (model->is_malformed)
        return model;

    ss_intel_find_ranges(model);
    ss_intel_find_signs(model);
    ss_intel_find_axes(model);
    ss_intel_find_spellings(model);
    ss_intel_find_strides(model);
    ss_intel_find_origins(model);
    ss_intel_find_mask_forms(model);
    ss_intel_choose_threads(model);
    ss_intel_lay_out_dots(model);
    ss_intel_coalesce(model);
    ss_intel_remove_conversions(model);
    return model;
}
