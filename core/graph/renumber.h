/* Lets the changes between two dumps of a log be drawn like those between two moments. */
#pragma once

#include "model/snapshot.h"

/* A copy of `older` with the ids of `newer`, as though it were the moment before in the same run. */
SsSnapshot *ss_snapshot_renumber(SsSnapshot *older, const SsSnapshot *newer);
