/* What a kernel's text suggests about good values for its arguments. Only the choice of launches rests on it.
 */
#pragma once

#include "engine/interpreter/machine.h"

typedef struct {
    gboolean is_size;       /* compared, divided by, or a shape */
    gboolean is_stride;     /* multiplied by, or a stride */
    gboolean is_unit;       /* seems to be the stride of the fastest axis */
    gboolean bounds_loop;   /* a large value would take long */
    gboolean has_preferred; /* something tests that it equals `preferred` */
    gint64 preferred;
} SsArgumentRole;

typedef struct {
    SsArgumentRole *roles; /* one for each argument */
    SsNumbers tile_sizes;  /* of the axes of accesses; never empty */
    gint64 largest_tile_size;
    SsNumbers constants; /* never empty */
    gboolean uses_axis[SS_GRID_AXES];
} SsHeuristics;

/* `after` may be NULL; otherwise it takes the same arguments. */
SsHeuristics ss_find_heuristics(SsArena *arena, const SsMachine *before, const SsMachine *after);

/* The indices of the arguments that `values` may be computed from. The number of arguments stands for the
 * program id. */
SsIds ss_arguments_behind(SsArena *arena, const SsMachine *machine, SsIrValues values);
