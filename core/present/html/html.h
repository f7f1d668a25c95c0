/* A kernel's review as one HTML file that needs nothing else. */
#pragma once

#include "client/client.h"
#include "input/document.h"

typedef struct {
    const SsDocument *document;
    const SsSection *section;
    const SsJob *job;
    SsTrace *trace; /* of the job; it must have steps */
    SsNotes notes;
    gboolean is_unabridged; /* else a large kernel is cut down, and the page says what is left out */
} SsHtmlRequest;

/* Blocks. A graph or a step that cannot be made is replaced by the reason. Fails as ss_engine_snapshot()
 * does. The same request gives the same bytes. */
char *ss_html_review(const SsHtmlRequest *request, SsWorker *engine, GError **error);
