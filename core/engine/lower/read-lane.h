/* Passing a value from one lane to all. */
#pragma once

#include "engine/ir/edit.h"

/* What one lane of a row holds, as a scalar. */
SsIrValue *ss_read_lane(SsBuilder at, SsIrValue *row, gint64 lane);
