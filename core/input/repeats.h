/* Most passes leave a kernel as it was, so most dumps of a log need no trace of their own. */
#pragma once

#include "input/document.h"
#include "model/trace.h"

/* The trace that `repeat` would have, from that of `original`, which has the same text. */
SsTrace *ss_trace_of_repeat(SsTrace *trace, const SsDocument *document, const SsSection *original,
                            const SsSection *repeat);
