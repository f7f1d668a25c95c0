/* The facts and verdicts of a pair of accesses in two columns, under where they part. */
#pragma once

#include "ui/compare/compare-load.h"
#include "ui/widgets/markup.h"

GtkWidget *ss_compare_table_new(const SsCompared *compared, const SsAccessPair *pair);

SsBadge ss_pair_badge(const SsAccessPair *pair);
