/* How many subgroups a kernel gets, and how they are arranged. */
#include "engine/lower/assign.h"

#include "engine/targets/instruction.h"

enum {
    DOT_TILE = 32,       /* of the accumulator that one subgroup holds, on each axis */
    MOST_FOR_A_DOT = 32, /* subgroups */
    MOST_OTHERWISE = 8,
    FEWEST_WANTED = 4,
};

static gboolean has_whole_row_chunks(const SsIrOp *op)
{
    return ss_op_has_attribute(op, "chunk_size") &&
           ss_op_operand(op, ss_op_operand_count(op) - 1)->type->rank == 1 &&
           ss_op_operand(op, ss_op_operand_count(op) - 1)->type->shape[0] % SS_SUBGROUP_LANES == 0;
}

/* Lanes can hold rows if every tile is only loaded in chunks, computed on lane by lane, and stored in chunks.
 */
static gboolean suits_row_lanes(SsIrOps ops)
{
    gboolean has_chunks = FALSE;
    SS_EACH (each, ops) {
        const SsIrOp *op = *each;
        guint operand_rank = 0;
        for (guint i = 0; i < ss_op_operand_count(op); i++)
            operand_rank = MAX(operand_rank, ss_op_operand(op, i)->type->rank);
        gboolean has_tile = operand_rank > 1 || (op->results.length && ss_op_result(op)->type->rank > 1);
        gboolean is_splat = ss_op_is(op, SS_VECTOR_BROADCAST) && !operand_rank;
        has_chunks |= has_whole_row_chunks(op);
        if (has_tile && !has_whole_row_chunks(op) && !is_splat && !(op->traits & SS_TRAIT_ELEMENTWISE))
            return FALSE;
    }
    return has_chunks;
}

static SsSubgroupGrid grid_for_dot(const SsType *accumulator)
{
    SsSubgroupGrid grid = {MAX(accumulator->shape[0] / DOT_TILE, 1), MAX(accumulator->shape[1] / DOT_TILE, 1),
                           FALSE};
    while (grid.rows * grid.columns > MOST_FOR_A_DOT)
        *(grid.columns >= grid.rows ? &grid.columns : &grid.rows) /= 2;
    if (grid.rows * grid.columns < FEWEST_WANTED && accumulator->shape[0] >= DOT_TILE)
        grid.rows *= 2;
    return grid;
}

SsSubgroupGrid ss_choose_grid(const SsIrOp *function, const SsIrOp **obstacle)
{
    g_autoptr(SsArena) arena = ss_arena_new();
    SsIrOps ops = ss_op_descendants(arena, function);
    gboolean has_row_lanes = suits_row_lanes(ops);
    SS_LIST(SsSubgroupGrid) candidates = {0};
    SS_EACH (op, ops)
        if (ss_op_is(*op, SS_XEGPU_DPAS) && !candidates.length)
            SS_APPEND(arena, candidates, grid_for_dot(ss_op_result(*op)->type));
    for (gint64 count = MOST_OTHERWISE; count > 1; count /= 2) {
        SS_APPEND(arena, candidates, ((SsSubgroupGrid){count, 1, has_row_lanes}));
        SS_APPEND(arena, candidates, ((SsSubgroupGrid){1, count, has_row_lanes}));
    }
    *obstacle = NULL;
    SS_EACH (grid, candidates) {
        const SsIrOp *misfit = NULL;
        if (ss_grid_fits(function, *grid, &misfit))
            return *grid;
        *obstacle = grid->columns == 1 ? misfit : *obstacle;
    }
    return (SsSubgroupGrid){1, 1, has_row_lanes};
}
