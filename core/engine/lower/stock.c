/* The kernels that MLIR 22 distributes by itself. On others its passes crash, hang or leave work undone, and
 * no list of those would be complete, so this lists what works: blocks that are copied, computed on element
 * by element or multiplied, and rows that are moved in chunks. */
#include "engine/lower/distribute.h"

#include "engine/lower/descriptors.h"
#include "engine/lower/vectors.h"
#include "engine/targets/instruction.h"

/* Its distribution takes time with the square of the ops. */
enum { MOST_ELEMENTS_OF_A_SUBGROUP = 2048 };

static gboolean only_feeds(const SsIrValue *value, SsOpKind kind, guint operand)
{
    SS_EACH_USE (use, value)
        if (!ss_op_is(ss_use_owner(value->op->module, use), kind) ||
            mlirOpOperandGetOperandNumber(use) != operand)
            return FALSE;
    return TRUE;
}

static gboolean is_plain_tile(const SsType *type, gint64 subgroups)
{
    return type->rank == 2 && (type->bits == 16 || type->bits == 32) && type->shape[0] % SS_DPAS_ROWS == 0 &&
           type->shape[1] % SS_SUBGROUP_LANES == 0 &&
           ss_type_element_count(type) <= subgroups * MOST_ELEMENTS_OF_A_SUBGROUP;
}

static gboolean is_loaded(const SsIrValue *value)
{
    const SsIrOp *op = ss_value_definer(value);
    if (SS_OP_IS_ANY(op, SS_XEGPU_CONVERT_LAYOUT, SS_VECTOR_TRANSPOSE))
        op = ss_value_definer(ss_op_operand(op, 0));
    return ss_op_is(op, SS_XEGPU_LOAD_ND);
}

/* With single rows, folding turns tiles into flat vectors. */
static gboolean is_cut_into_tiles(const SsIrValue *value)
{
    static const char FIELD[] = "inst_data = [";
    g_autoptr(SsArena) arena = ss_arena_new();
    const char *layout = ss_value_layout_text(arena, value);
    const char *rows = layout ? strstr(layout, FIELD) : NULL;
    return rows && g_ascii_strtoll(rows + strlen(FIELD), NULL, 10) % SS_DPAS_ROWS == 0;
}

/* A select of vectors by a scalar crashes it. */
static gboolean is_elementwise(const SsIrOp *op)
{
    gboolean is = (op->traits & SS_TRAIT_ELEMENTWISE) && op->results.length == 1;
    for (guint i = 0; is && i < ss_op_operand_count(op); i++)
        is = ss_op_operand(op, i)->type->is_vector == ss_op_result(op)->type->is_vector;
    return is;
}

static gboolean suits_blocks(const SsIrOp *op, gint64 subgroups)
{
    SS_EACH (result, op->results)
        if ((*result)->type->is_vector &&
            !(is_plain_tile((*result)->type, subgroups) && is_cut_into_tiles(*result)))
            return FALSE;
    switch (op->kind) {
    case SS_XEGPU_DPAS:
        return is_loaded(ss_op_operand(op, 0)) && is_loaded(ss_op_operand(op, 1)) &&
               ss_op_operand(op, 0) != ss_op_operand(op, 1);
    case SS_VECTOR_TRANSPOSE:
        return ss_op_is(ss_value_definer(ss_op_operand(op, 0)), SS_XEGPU_LOAD_ND) &&
               only_feeds(ss_op_result(op), SS_XEGPU_DPAS, 1);
    case SS_VECTOR_BROADCAST:
    case SS_ARITH_CONSTANT:
        return !ss_op_result(op)->type->is_vector || ss_value_is_splat(ss_op_result(op));
    case SS_XEGPU_PREFETCH_ND:
    case SS_XEGPU_STORE_ND:
        return is_plain_tile(ss_block_type(op), subgroups);
    case SS_XEGPU_CONVERT_LAYOUT:
    case SS_XEGPU_CREATE_ND_TDESC:
    case SS_XEGPU_LOAD_ND:
    case SS_SCF_FOR:
    case SS_SCF_YIELD:
        return TRUE;
    default:
        return is_elementwise(op) || SS_OP_IS_ANY(op, SS_GPU_BLOCK_ID, SS_GPU_GRID_DIM, SS_GPU_RETURN);
    }
}

/* With a row for each lane of a subgroup. */
static gboolean suits_chunks(const SsIrOp *op, gint64 subgroups)
{
    SS_EACH (result, op->results) {
        const SsType *type = (*result)->type;
        gboolean is_chunked = ss_op_has_attribute(op, "chunk_size") && type->rank == 2 &&
                              ss_type_element_count(type) <= subgroups * MOST_ELEMENTS_OF_A_SUBGROUP;
        if (type->is_vector &&
            (type->shape[0] != subgroups * SS_SUBGROUP_LANES || (type->rank > 1 && !is_chunked)))
            return FALSE;
    }
    if (ss_op_is(op, SS_XEGPU_LOAD))
        return ss_op_result(op)->type->is_vector;
    if (ss_op_is(op, SS_XEGPU_STORE))
        return ss_op_has_attribute(op, "chunk_size");
    if (SS_OP_IS_ANY(op, SS_VECTOR_BROADCAST, SS_ARITH_CONSTANT))
        return !ss_op_result(op)->type->is_vector || ss_value_is_splat(ss_op_result(op));
    return is_elementwise(op) ||
           SS_OP_IS_ANY(op, SS_VECTOR_STEP, SS_GPU_BLOCK_ID, SS_GPU_GRID_DIM, SS_GPU_RETURN);
}

/* An access explains more than the arithmetic of its addresses. */
static const SsIrOp *find_unsuited(SsIrOps ops, gboolean (*suits)(const SsIrOp *op, gint64 subgroups),
                                   gint64 subgroups)
{
    const SsIrOp *first = NULL;
    SS_EACH (op, ops) {
        if (suits(*op, subgroups))
            continue;
        if ((*op)->access)
            return *op;
        first = first ? first : *op;
    }
    return first;
}

const SsIrOp *ss_find_beyond_stock(const SsModule *module)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps functions = ss_op_descendants(arena, module->root);
    SS_EACH (function, functions) {
        gint64 lanes = SS_SUBGROUP_LANES;
        if (!ss_op_is_function(*function))
            continue;
        if (!ss_op_is(*function, SS_GPU_FUNC))
            return *function;
        ss_attribute_integers(ss_op_attribute(*function, "known_block_size"), &lanes, 1);
        SsIrOps ops = ss_op_descendants(arena, *function);
        const SsIrOp *unsuited = find_unsuited(ops, suits_blocks, lanes / SS_SUBGROUP_LANES);
        if (unsuited && find_unsuited(ops, suits_chunks, lanes / SS_SUBGROUP_LANES))
            return unsuited;
    }
    return NULL;
}
