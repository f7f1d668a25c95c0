/* The words for one access under one launch. All are translated. */
#pragma once

#include "model/launch.h"

/* "ragged: inside its buffer, ineligible (pitch-alignment), guard holds for 75% of tiles". */
const char *ss_describe_launch_result(SsArena *arena, const SsLaunchResult *result);

/* "grid (2, 2, 1), M=64, N=64". */
const char *ss_describe_launch(SsArena *arena, const SsRecordedLaunch *launch);

/* "at 2^31 elements (4 GiB), in the 32-bit offset m*N"; NULL if the access has no 32-bit offset that can. */
const char *ss_describe_wrapping_size(SsArena *arena, const SsAccess *access);
