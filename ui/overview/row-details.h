/* What the overview says under its table about the selected row. */
#pragma once

#include "ui/overview/row-list.h"

/* Pango markup; each may be empty. */
typedef struct {
    const char *heading;
    const char *message;
    const char *statement;
    const char *advice; /* the hint, or the reason for which it is accepted */
} SsRowDetails;

SsRowDetails ss_row_details(SsArena *arena, const SsRowItem *item);

/* All those of a cause. Of a kernel, those with the cause and the line of its top case, accepted as that is.
 */
SsCases ss_row_cases_like_top(SsArena *arena, const SsOverviewRow *row);
