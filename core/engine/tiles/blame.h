/* Finds the op to blame: going back from an access, the first that has what is in the way. */
#pragma once

#include "engine/tiles/tile.h"

/* The ops from the access back to the cause, which is the last. Never empty. */
SsIrOps ss_blame_obstacle(const SsTile *tile, const SsObstacle *obstacle);

/* The same for where `culprit`, a scalar or NULL, enters the address or the mask. */
SsIrOps ss_blame_scalar(const SsTile *tile, const SsExpr *culprit, gboolean in_mask);
/* The same for the comparison that bounds an axis. */
SsIrOps ss_blame_bound(const SsTile *tile, guint axis, gboolean is_upper);
