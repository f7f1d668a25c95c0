/* The way from an access back to the op that is to blame for it. */
#pragma once

#include "graph/flow.h"

/* From a vertex that performs `access`, 1 + its index, to the cause. Empty if the cause is not among the
 * `most_searched` nearest vertices that feed the access. */
SsVertices ss_find_path(SsArena *arena, const SsFlow *flow, guint access, const SsRemark *blame,
                        guint most_searched);

/* For an access without such a path: itself, and what gives its address. Empty if it has no vertex. */
SsVertices ss_path_to_address(SsArena *arena, const SsFlow *flow, guint access);

/* Copies of the vertices, with is_shown set, each fed by the next alone. One of them stands for the middle of
 * a long path. */
SsVertices ss_isolate_path(SsArena *arena, SsVertices path);
