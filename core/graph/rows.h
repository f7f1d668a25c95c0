/* Labelled lines, wrapped into rows. A row that continues another has an empty label. */
#pragma once

#include "base/columns.h"
#include "graph/describe.h"

/* Both add `line` as rows of at most `columns`, and cut off what takes too many. */
void ss_wrap_formula(SsArena *arena, SsFactLines *rows, SsFactLine line, guint columns);
void ss_wrap_prose(SsArena *arena, SsFactLines *rows, SsFactLine line, guint columns);

/* The column at which the text of labelled rows starts. */
guint ss_label_indent(const SsFactLines *rows);
