/* The widgets of a table's cells. A list keeps hundreds of rows, so their text is never measured. */
#pragma once

#include "ui/overview/columns.h"

/* A click on the arrow of a name activates the action "table.fold" with the cell's position. */
void ss_cell_set_up(GtkListItem *cell, const SsColumn *column);
/* `item` may be NULL. Costs next to nothing if the cell shows its item already. */
void ss_cell_fill(GtkListItem *cell, const SsColumn *column, const SsRowItem *item);
