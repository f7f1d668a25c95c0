/* The layouts of a dot's operands and result. On PVC one DPAS multiplies 8 rows by 16 columns, 8 dwords deep.
 * Sources: AccelerateMatmul.cpp, DPAS.tpp and Intel's LinearLayoutConversions.cpp. */
#include "engine/compilers/intel-private.h"

enum {
    DPAS_ROWS = 8,
    DPAS_COLUMNS = 16, /* and the lanes of a warp that uses it */
    DPAS_DEPTH = 8,
    PLAIN_LANES = 32,
    LOAD_ROWS = 32,
    PRECISION_TF32 = 0,
    PRECISION_IEEE = 2,
};

/* Through which operands dots of one block feed each other. */
typedef enum { CHAIN_LEFT = 1 << 0, CHAIN_RIGHT = 1 << 1, AFTER_DOT = 1 << 2 } Chain;

typedef struct {
    guint rank;
    gint64 batch, rows, columns; /* of the result */
    gint64 warps_batch, warps_rows, warps_columns;
    gint64 packed; /* elements in a dword */
} Dot;

static gboolean is_plain_dot(const SsIrOp *op)
{
    if (!ss_op_is(op, SS_TT_DOT))
        return FALSE;
    const SsType *result = ss_op_result(op)->type;
    return (result->rank == 2 || result->rank == 3) && ss_type_element_count(result) > 0;
}

static gboolean fits_dpas(const SsIrOp *dot)
{
    const SsType *operand = ss_op_operand(dot, 0)->type->element;
    const SsType *result = ss_op_result(dot)->type->element;
    if (operand != ss_op_operand(dot, 1)->type->element)
        return FALSE;
    if (result->kind == SS_TYPE_INTEGER)
        return result->bits == 32 && operand->bits == 8;
    if (result->bits != 32)
        return result->bits == 16 && operand == result;
    return operand->bits < 32 || ss_op_integer(dot, "inputPrecision", PRECISION_IEEE) == PRECISION_TF32;
}

/* One dot that does not fit keeps all from DPAS. Source: TritonAnnotateModule.cpp. */
void ss_intel_choose_threads(SsIntelModel *model)
{
    gboolean has_dot = FALSE;
    gboolean all_fit = TRUE;
    SS_EACH (op, model->graph->ops) {
        model->has_scaled_dot |= ss_op_is(*op, SS_TT_DOT_SCALED);
        if (!is_plain_dot(*op))
            continue;
        has_dot = TRUE;
        all_fit &= fits_dpas(*op);
    }
    model->has_dpas = has_dot && all_fit;
    model->threads.lanes = model->has_dpas ? DPAS_COLUMNS : PLAIN_LANES;
}

/* The op that makes an operand of `op` in the same block, or NULL. */
static const SsIrOp *neighbour(const SsIrOp *op, guint operand)
{
    const SsIrOp *maker = ss_value_definer(ss_op_operand(op, operand));
    if (!maker || !mlirBlockEqual(mlirOperationGetBlock(maker->handle), mlirOperationGetBlock(op->handle)))
        return NULL;
    return maker;
}

static Chain chain_through(const SsIrOp *op, guint operand)
{
    if (!ss_op_is(op, SS_TT_DOT) || operand > 1)
        return 0;
    return operand == 0 ? CHAIN_LEFT : CHAIN_RIGHT;
}

/* By op id. A dot has the chains that it feeds, and those of the dots that feed its operands. */
static Chain *find_chains(const SsIntelModel *model)
{
    SsIrOps ops = model->graph->ops;
    g_autofree Chain *feeds = g_new0(Chain, model->graph->module->ops.length);
    for (guint place = ops.length; place-- > 0;) {
        const SsIrOp *op = ops.items[place];
        for (guint i = 0; i < ss_op_operand_count(op); i++)
            if (neighbour(op, i))
                feeds[neighbour(op, i)->id] |= feeds[op->id] | chain_through(op, i);
    }

    Chain *chains = SS_NEW_ARRAY(model->arena, Chain, model->graph->module->ops.length);
    SS_EACH (op, ops) {
        gboolean is_dot = (*op)->kind == SS_TT_DOT;
        Chain *chain = &chains[(*op)->id];
        *chain = is_dot ? feeds[(*op)->id] | AFTER_DOT : 0;
        for (guint i = 0; i < ss_op_operand_count(*op); i++) {
            const SsIrOp *maker = neighbour(*op, i);
            if (maker && (chains[maker->id] & AFTER_DOT) && (!is_dot || chain_through(*op, i)))
                *chain |= chains[maker->id] | chain_through(*op, i);
        }
    }
    return chains;
}

/* Keeps each warp's share near to a square. */
static void share_evenly(Dot *dot, gint64 warps)
{
    dot->warps_batch = MIN(warps, dot->batch);
    while (dot->warps_batch * dot->warps_rows * dot->warps_columns < warps) {
        gboolean is_tall =
            dot->rows / DPAS_COLUMNS / dot->warps_rows >= dot->columns / DPAS_COLUMNS / dot->warps_columns;
        if (is_tall && dot->warps_rows < dot->rows / DPAS_ROWS)
            dot->warps_rows *= 2;
        else
            dot->warps_columns *= 2;
    }
}

/* A chain keeps whole rows, or whole columns, in one warp, so that a result is the next operand as it is. */
static void share_along_chain(Dot *dot, gint64 warps, Chain chain)
{
    gint64 most_rows = MAX(dot->rows / DPAS_ROWS, 1);
    gint64 most_columns = MAX(dot->columns / DPAS_COLUMNS, 1);
    gboolean is_left = chain == CHAIN_LEFT;
    gint64 *first = is_left ? &dot->warps_rows : &dot->warps_columns;
    gint64 *second = is_left ? &dot->warps_columns : &dot->warps_rows;
    gint64 most_first = is_left ? most_rows : most_columns;
    gint64 most_second = is_left ? most_columns : most_rows;
    *first = CLAMP(warps, 1, most_first);
    *second = CLAMP(warps / *first, 1, most_second);
    dot->warps_batch = CLAMP(warps / *first / *second, 1, dot->batch);
    *second = MAX(warps / *first / dot->warps_batch, 1);
}

static SsLinearLayout *start_layout(const SsIntelModel *model, const SsIrOp *op, const Dot *dot,
                                    SsLinearLayoutKind kind)
{
    SsLinearLayout *layout = ss_linear_layout_new(model->arena, op, dot->rank);
    layout->kind = kind;
    if (dot->rank == 3)
        ss_linear_layout_add_warps(layout, 0, dot->warps_batch);
    return layout;
}

static void lay_out_dpas(SsIntelModel *model, const SsIrOp *op, const Dot *dot)
{
    guint rows = dot->rank - 2;
    guint columns = dot->rank - 1;
    /* A row of tf32 fills only half of the lanes, and two i8 share one. */
    gint64 lane_rows = dot->packed == 1 ? 2 : 1;
    gint64 lane_elements = dot->packed == 4 ? 2 : 1;
    /* A warp takes as many DPAS side by side as one load can feed. */
    gint64 height = MAX(MIN(dot->rows, DPAS_ROWS), lane_rows);
    gint64 down = CLAMP(dot->rows / height / dot->warps_rows, 1, LOAD_ROWS / height);
    gint64 across = CLAMP(dot->columns / DPAS_COLUMNS / dot->warps_columns, 1, dot->packed);

    SsLinearLayout *left = start_layout(model, op, dot, SS_DOT_OPERAND_LAYOUT);
    ss_linear_layout_add_registers(left, columns, lane_elements);
    ss_linear_layout_add_lanes(left, columns, DPAS_COLUMNS / lane_rows);
    ss_linear_layout_add_lanes(left, rows, lane_rows);
    ss_linear_layout_add_registers(left, rows, height / lane_rows * down);
    ss_linear_layout_add_warps(left, rows, dot->warps_rows);

    SsLinearLayout *right = start_layout(model, op, dot, SS_DOT_OPERAND_LAYOUT);
    right->order[0] = rows;
    right->order[1] = columns;
    ss_linear_layout_add_registers(right, rows, DPAS_DEPTH * dot->packed);
    ss_linear_layout_add_lanes(right, columns, DPAS_COLUMNS);
    ss_linear_layout_add_registers(right, columns, across);
    ss_linear_layout_add_warps(right, columns, dot->warps_columns);

    SsLinearLayout *result = start_layout(model, op, dot, SS_DOT_RESULT_LAYOUT);
    ss_linear_layout_add_registers(result, rows, height);
    ss_linear_layout_add_lanes(result, columns, DPAS_COLUMNS);
    ss_linear_layout_add_registers(result, columns, across);
    ss_linear_layout_add_registers(result, rows, down);
    ss_linear_layout_add_warps(result, columns, dot->warps_columns);
    ss_linear_layout_add_warps(result, rows, dot->warps_rows);

    model->layouts[op->id] = (SsIntelOpLayouts){.chosen = result, .operands = {left, right}};
}

static Dot describe(const SsIntelModel *model, const SsIrOp *op, Chain chain)
{
    const SsType *result = ss_op_result(op)->type;
    const SsType *operand = ss_op_operand(op, 0)->type;
    Dot dot = {.rank = result->rank, .warps_batch = 1, .warps_rows = 1, .warps_columns = 1};
    dot.batch = dot.rank == 3 ? result->shape[0] : 1;
    dot.rows = result->shape[dot.rank - 2];
    dot.columns = result->shape[dot.rank - 1];
    /* PVC widens fp8 to f16. */
    dot.packed = 32 / CLAMP(operand->bits, operand->kind == SS_TYPE_FLOAT ? 16 : 8, 32);
    if (chain == CHAIN_LEFT || chain == CHAIN_RIGHT)
        share_along_chain(&dot, model->threads.warps, chain);
    else
        share_evenly(&dot, model->threads.warps);
    return dot;
}

/* Without DPAS a lane holds a square of the result. Source: TritonToTritonGPUPass.cpp. */
static void lay_out_multiply_adds(SsIntelModel *model, const SsIrOp *op)
{
    const SsType *result = ss_op_result(op)->type;
    gint64 share = ss_type_element_count(result) / ((gint64)model->threads.warps * model->threads.lanes);
    gint64 side = 1;
    while (side < 4 && share >= 4 * side * side)
        side *= 2;
    gint64 per_lane[] = {1, 1, 1};
    for (guint axis = result->rank - 2; axis < result->rank; axis++)
        per_lane[axis] = MIN(side, result->shape[axis]);
    SsLinearLayout *layout = ss_linear_layout_new(model->arena, op, result->rank);
    ss_linear_layout_block(layout, result->shape, per_lane, model->threads);
    model->layouts[op->id].chosen = layout;
}

/* Dots that meet in a loop load their right operands one matrix at a time, to save registers. */
static void limit_right_operands(SsIntelModel *model)
{
    const guint *sets = ss_intel_connect_ops(model, TRUE);
    g_autofree guint *dots = g_new0(guint, model->graph->module->ops.length);
    SS_EACH (op, model->graph->ops)
        dots[sets[(*op)->id]] += ss_op_is(*op, SS_TT_DOT);
    SS_EACH (op, model->graph->ops) {
        if (!is_plain_dot(*op) || dots[sets[(*op)->id]] < 2 || !ss_op_outermost(*op, SS_SCF_FOR))
            continue;
        const SsIrValue *right = ss_op_operand(*op, 1);
        if (ss_value_kind(right) == SS_TT_TRANS)
            right = ss_op_operand(right->op, 0);
        model->layouts[right->op->id].is_one_matrix = TRUE;
    }
}

void ss_intel_lay_out_dots(SsIntelModel *model)
{
    const Chain *chains = find_chains(model);
    SS_EACH (op, model->graph->ops) {
        if (is_plain_dot(*op) && model->has_dpas) {
            Dot dot = describe(model, *op, chains[(*op)->id] & ~AFTER_DOT);
            lay_out_dpas(model, *op, &dot);
        } else if (is_plain_dot(*op)) {
            lay_out_multiply_adds(model, *op);
        }
    }
    if (model->has_dpas)
        limit_right_operands(model);
}
