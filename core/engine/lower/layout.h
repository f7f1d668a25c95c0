/* How a vector is shared among subgroups and cut into instructions: an #xegpu.layout, or a slice of one. */
#pragma once

#include "engine/ir/types.h"

typedef struct {
    gint64 rows;
    gint64 columns;
    gboolean has_row_lanes; /* each lane holds a row, as chunked accesses want, and not a column */
} SsSubgroupGrid;

typedef struct {
    guint rank;
    gint64 subgroups[SS_MAX_RANK]; /* all 0 where one subgroup does everything */
    gint64 data[SS_MAX_RANK];      /* of one subgroup */
    gint64 instruction[SS_MAX_RANK];
    gint64 lane_pack; /* the elements that a lane holds as one; 0 leaves lanes to MLIR's propagation */
    gboolean is_transposed;
    gboolean is_slice; /* it describes a vector that lacks `sliced_axis` */
    guint sliced_axis;
    gboolean is_exact; /* in a request: another layout that shares alike will not do */
} SsVectorLayout;

/* Splits each axis evenly, where it can. */
SsVectorLayout ss_layout_plain(SsSubgroupGrid grid, const SsType *type);
/* Every subgroup has the whole of `axis`. */
SsVectorLayout ss_layout_unsplit(SsVectorLayout layout, const SsType *type, guint axis);
/* For `type`, which is broadcast to a vector with this layout. */
SsVectorLayout ss_layout_before_broadcast(SsVectorLayout layout, const SsType *type);
SsVectorLayout ss_layout_transposed(SsVectorLayout layout);
SsVectorLayout ss_layout_sliced(SsVectorLayout layout, guint axis);

/* Whether each subgroup holds the same elements of `type` under both. */
gboolean ss_layouts_share_alike(const SsVectorLayout *a, const SsVectorLayout *b, const SsType *type);
/* Whether no two subgroups hold the same element. */
gboolean ss_layout_is_partition(const SsVectorLayout *layout, const SsType *type);
const char *ss_layout_text(SsArena *arena, const SsVectorLayout *layout);
