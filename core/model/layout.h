/* Which subgroup and which lane hold an element, read from the text of an XeGPU layout. */
#pragma once

#include "model/snapshot.h"

/* Of one axis of the value. A count of 0 means that the layout does not say. */
typedef struct {
    gint64 count; /* of the subgroups or lanes along it */
    gint64 size;  /* of the piece that each takes in turn */
    gint64 step;  /* between the numbers of neighbours */
} SsSharing;

typedef struct {
    gint64 size;
    gint64 instruction; /* 0 if the layout does not say */
    SsSharing subgroups;
    SsSharing lanes;
} SsLayoutAxis;

/* A flat value has one row. */
typedef struct {
    SsLayoutAxis rows;
    SsLayoutAxis columns;
    gint64 subgroup_count; /* 0 if the layout does not say */
    gint64 lane_count;
} SsLayout;

/* FALSE if it has no layout, more than two axes, or only one lane's part is left of it. */
gboolean ss_value_read_layout(const SsValue *value, SsLayout *layout);

/* The lowest that holds the element; -1 if the layout does not say. */
gint64 ss_layout_subgroup(const SsLayout *layout, gint64 row, gint64 column);
gint64 ss_layout_lane(const SsLayout *layout, gint64 row, gint64 column);
