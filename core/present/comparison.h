/* A comparison in each format of `stridescope-cli compare`. */
#pragma once

#include "compare/comparison.h"

char *ss_comparison_text(const SsComparison *comparison, gboolean coloured);
char *ss_comparison_json(const SsComparison *comparison);
