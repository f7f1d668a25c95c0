/* The columns of the overview's two tables: what each shows of a row, and how it sorts. */
#pragma once

#include "graph/palette.h"
#include "ui/overview/row-list.h"

typedef enum { SS_CELL_NAME, SS_CELL_TEXT, SS_CELL_NUMBER, SS_CELL_BAR } SsCellKind;

typedef struct SsColumn SsColumn;

struct SsColumn {
    const char *title; /* untranslated; NULL ends a list */
    SsCellKind kind;
    int width;
    gboolean expands;
    const char *(*markup)(SsArena *arena, const SsRowItem *item);   /* of a name or a text */
    int (*compare)(const SsOverviewRow *a, const SsOverviewRow *b); /* likewise, or NULL */
    gsize number;       /* the offset of a number in SsOverviewRow */
    SsInk ink;          /* and its colour */
    gboolean keeps_end; /* a long text loses its middle */
};

extern const SsColumn ss_kernel_columns[];
extern const SsColumn ss_cause_columns[];

const char *ss_column_markup(const SsColumn *column, SsArena *arena, const SsRowItem *item);
/* NULL if it does not sort. Numbers come greatest first. */
GtkSorter *ss_column_sorter_new(const SsColumn *column);
