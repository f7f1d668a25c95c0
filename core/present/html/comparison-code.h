/* The code of one of two kernels that are compared, marked where it has accesses and departures. */
#pragma once

#include "present/html/page.h"

typedef struct SsSideCode SsSideCode;

/* `has_card` says for each pair whether the page has "#pair-N" to link to. */
SsSideCode *ss_side_code_new(SsArena *arena, const SsComparison *comparison, guint side,
                             const gboolean *has_card);

gboolean ss_side_code_has_python(const SsSideCode *self);

/* An op's line of Python, or else of IR. `op` may be NULL. */
void ss_page_add_side_line(SsPage *page, const SsSideCode *code, const SsOp *op);
void ss_page_add_side_python(SsPage *page, const SsSideCode *code);
void ss_page_add_side_ir(SsPage *page, const SsSideCode *code);
