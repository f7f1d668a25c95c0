/* The parts of ss_document_new(). */
#pragma once

#include "input/decoration.h"
#include "input/document.h"
#include "input/lines.h"

/* Fills in the document's kind and sections, all but their runs. There may be none. */
void ss_document_split(SsDocument *document, const SsDecoration *decoration);

/* Takes the pass from a line of kind SS_LINE_DUMP_HEADER. */
void ss_dump_header_read(SsLine header, SsSection *section, SsArena *arena);
/* Groups the sections into runs, and picks each run's result. */
void ss_document_find_runs(SsDocument *document);
/* Reads, for each run, the last of its dumps that shows what Intel's compiler decided. */
void ss_document_find_block_calls(SsDocument *document);
gboolean ss_section_is_from_intel_pass(const SsSection *section);

/* Sets `error` to what a file without Triton IR is, and how to get the IR. `cause` may be NULL. */
void ss_explain_foreign(const char *data, gsize size, const char *cause, GError **error);
