/* What the analysis knows about each integer, boolean and pointer value. */
#pragma once

#include "model/snapshot.h"

typedef struct {
    guint section;
    const SsSnapshot *snapshot;
} SsSectionFacts;

typedef SS_LIST(SsSectionFacts) SsFileFacts;

char *ss_facts_text(SsFileFacts facts, SsStrings assumptions, gboolean coloured);
char *ss_facts_json(SsFileFacts facts, SsStrings assumptions);

/* "[64]", or "[64] (Triton: [16])" if `triton` is not empty. */
char *ss_describe_runs(SsNumbers ours, SsNumbers triton);
