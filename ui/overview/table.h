/* One of the overview's tables. Right and Left unfold and fold a row, and Tab leaves the table.
 *
 * Signals: "changed" when it needs to be filled again, "selected", "activated", and "left" (whether by Tab
 * rather than Shift+Tab). */
#pragma once

#include <adwaita.h>

#include "ui/overview/columns.h"

#define SS_TYPE_TABLE (ss_table_get_type())
G_DECLARE_FINAL_TYPE(SsTable, ss_table, SS, TABLE, AdwBin)

/* Once, before all else. */
void ss_table_set_columns(SsTable *self, const SsColumn *columns);
/* The selection stays with its row. If it is at the top, or with `from_top`, it takes the new first row. */
void ss_table_fill(SsTable *self, SsOverview *overview, SsOverviewRows rows, SsFilter filter,
                   const char *const *words, gboolean from_top);
/* By a column's index; with -1, worst first. */
void ss_table_sort(SsTable *self, int column);

/* NULL if the table is empty. */
SsRowItem *ss_table_selected(SsTable *self);
void ss_table_focus(SsTable *self);
