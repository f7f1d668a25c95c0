/* The overview's totals, each a button that leaves only the rows that count towards it.
 *
 * Signal: "changed". */
#pragma once

#include <adwaita.h>

#include "ui/overview/row-list.h"

#define SS_TYPE_FILTER_BAR (ss_filter_bar_get_type())
G_DECLARE_FINAL_TYPE(SsFilterBar, ss_filter_bar, SS, FILTER_BAR, AdwBin)

/* Returns the chosen filter. One that can leave no row is let go. No cause is green or unreadable. */
SsFilter ss_filter_bar_update(SsFilterBar *self, const SsCounts *totals, gboolean is_for_causes);
