/* What the rows of an overview are called, the same in the window and in each export. All is translated. */
#pragma once

#include "present/overview.h"

/* "162 kernels in 613 specialisations" */
const char *ss_overview_size(SsArena *arena, const SsOverview *overview);

/* The kernel's name, a specialisation's details, the cause's code, or "load a". */
const char *ss_row_title(const SsOverviewRow *row);
/* What follows it: "12 specialisations", or the one kernel that it is in. May be empty. */
const char *ss_row_subtitle(SsArena *arena, const SsOverviewRow *row);
/* "ops/rope.py", "HT2LRVYQ" or "ops/rope.py:66". */
const char *ss_row_place(SsOverview *overview, SsArena *arena, const SsOverviewRow *row);

/* Both take a case with a cause. The statement is its line of Python, and NULL if that is not at hand. */
const char *ss_case_place(SsOverview *overview, SsArena *arena, const SsCase *found);
const char *ss_case_statement(SsOverview *overview, const SsCase *found);

/* Of a cause's row or an access's: the one line of Python that it is about, or NULL; and what to show then.
 */
const char *ss_row_statement(SsOverview *overview, const SsOverviewRow *row);
const char *ss_row_explanation(const SsOverviewRow *row);

/* The colour of the gravest thing that it counts. */
SsLight ss_counts_light(const SsCounts *counts);
