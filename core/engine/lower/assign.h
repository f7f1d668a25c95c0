/* Gives the vectors of a function their layouts. */
#pragma once

#include "engine/ir/query.h"
#include "engine/lower/layout.h"

/* The most subgroups that can share the work without passing values to each other. With one alone, `obstacle`
 * gets the op that kept a larger grid from working, or NULL. */
SsSubgroupGrid ss_choose_grid(const SsIrOp *function, const SsIrOp **obstacle);

/* Whether each op can be computed in the layouts that its users want. If not, `obstacle` gets one that
 * cannot. */
gboolean ss_grid_fits(const SsIrOp *function, SsSubgroupGrid grid, const SsIrOp **obstacle);
/* For a grid that fits. An op that is wanted in several layouts is repeated. */
void ss_assign_layouts(SsIrOp *function, SsSubgroupGrid grid);
