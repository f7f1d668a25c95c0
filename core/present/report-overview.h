/* The tables with which a folder's report ends or begins. */
#pragma once

#include "present/overview.h"
#include "present/text.h"

/* A table of text, which each format draws in its own way. The first `numbers` columns hold numbers. */
typedef struct {
    const char *title;
    guint numbers;
    SS_LIST(SsStrings) rows; /* the headings come first */
    const char *rest;        /* says what is left out, or NULL */
} SsTextTable;

/* Those with a finding or a problem. Both have no rows if there are none. */
SsTextTable ss_kernel_table(SsArena *arena, SsOverview *overview);
/* Those that most kernels share. */
SsTextTable ss_cause_table(SsArena *arena, SsOverview *overview);

void ss_text_add_table(SsText *text, const SsTextTable *table);
