/* The first page of a folder's review: its overview, with links to the pages of its kernels. */
#pragma once

#include "present/report.h"

typedef struct {
    const SsOverviewRow *row; /* of a module */
    const char *name;         /* of its file; that of a kernel's first page is the same in every run */
} SsHtmlPage;

typedef SS_LIST(SsHtmlPage) SsHtmlPages;

/* The worst specialisation of each kernel, and any other that it takes to show each cause; or all. */
SsHtmlPages ss_html_plan_pages(SsArena *arena, const SsReport *report, gboolean wants_all);

/* `pages` are in the folder of that name, beside the index. */
char *ss_html_index(const SsReport *report, const char *title, const char *folder, SsHtmlPages pages);
