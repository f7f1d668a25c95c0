/* Lays out and paints the lanes of an access twice: as the tile, and over the tensor that they address. */
#pragma once

#include "graph/lane-map.h"
#include "graph/painter.h"

typedef struct SsLaneChart SsLaneChart;

/* `probe` and `map` must last as long as `arena`. */
SsLaneChart *ss_lane_chart_new(SsArena *arena, const SsProbe *probe, const SsLaneMap *map,
                               const SsAccess *access);
/* Fits the chart into so many pixels. */
void ss_lane_chart_arrange(SsLaneChart *chart, SsPoint size);

/* A lane is an index into the probe's offsets, or -1 for none. */
void ss_lane_chart_paint(const SsLaneChart *chart, SsPainter *painter, int marked_lane);
int ss_lane_chart_lane_at(const SsLaneChart *chart, SsPoint point);
