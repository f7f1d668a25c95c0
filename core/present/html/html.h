/* A kernel's review, or a comparison, as one HTML file that needs nothing else. */
#pragma once

#include "compare/comparison.h"
#include "graph/layout.h"
#include "present/report.h"

typedef struct {
    const SsDocument *document;
    const SsSection *section;
    const SsJob *job;
    SsTrace *trace; /* of the job; it must have steps */
    SsNotes notes;
    gboolean is_unabridged;    /* else a large kernel is cut down, and the page says what is left out */
    const char *index_link;    /* the address of the folder's index, or NULL */
    const char *accepted_path; /* in place of the nearest file of accepted misses; or NULL */
    SsLayouter *layouter;      /* to share one worker among many reviews; or NULL */
} SsHtmlRequest;

/* Makes a job ask for all that a review shows. */
void ss_html_prepare_job(SsJob *job);

/* Of the request's trace alone. It has the totals, and knows what is accepted. */
const SsReport *ss_html_report(SsArena *arena, const SsHtmlRequest *request);

/* Blocks. A graph or a step that cannot be made is replaced by the reason. Fails as ss_engine_snapshot()
 * does. The same request gives the same bytes. */
char *ss_html_review(const SsHtmlRequest *request, SsWorker *engine, GError **error);

char *ss_html_comparison(const SsComparison *comparison, gboolean is_unabridged);
