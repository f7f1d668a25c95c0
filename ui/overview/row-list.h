/* The lines of a table of the overview: filtered, sorted, and with open rows unfolded.
 *
 * As a list model it holds only a token for each position, and changes only at its end. GTK makes the widgets
 * of every item that comes anew, which for a new order would take a third of a second. */
#pragma once

#include <gtk/gtk.h>

#include "present/overview.h"

typedef enum {
    SS_FILTER_ALL,
    SS_FILTER_FAULTS,
    SS_FILTER_RED,
    SS_FILTER_AMBER,
    SS_FILTER_GREEN,
    SS_FILTER_ACCEPTED,
    SS_FILTER_PROBLEMS,
    SS_FILTER_COUNT,
} SsFilter;

/* The number that must not be 0 for a row to pass. */
guint ss_filter_count(SsFilter filter, const SsCounts *counts);

G_DECLARE_FINAL_TYPE(SsRowItem, ss_row_item, SS, ROW_ITEM, GObject)

typedef enum { SS_FOLD_UNTOUCHED, SS_FOLD_OPENED, SS_FOLD_CLOSED } SsFold;

struct _SsRowItem {
    GObject parent_instance;
    SsOverview *overview; /* holds the rows */
    const SsOverviewRow *row;
    const SsOverviewRow
        *lead;   /* where opening it leads: the row itself, or the worst child that a search has left */
    guint stamp; /* no two items share it, and it changes whenever the row may have */
    gboolean is_child;
    gboolean can_open;
    gboolean is_open;
    SsFold fold; /* what the user has done */
};

#define SS_TYPE_ROW_LIST (ss_row_list_get_type())
G_DECLARE_FINAL_TYPE(SsRowList, ss_row_list, SS, ROW_LIST, GObject)

typedef struct {
    SsFilter filter;
    const char *const *words; /* in lower case, ended by NULL */
    GtkSorter *sorter;        /* of items; what it finds equal is put worst first */
} SsRowQuery;

/* `rows` are the overview's kernels or its causes. */
void ss_row_list_fill(SsRowList *self, SsOverview *overview, SsOverviewRows rows, const SsRowQuery *query);

/* NULL past the end. A row keeps its item from one filling to the next. */
SsRowItem *ss_row_list_item(SsRowList *self, guint position);
/* GTK_INVALID_LIST_POSITION if it is not on show. */
guint ss_row_list_position(SsRowList *self, const SsRowItem *item);
