/* A section's own text, apart from the other output and the other ranks' lines in its span. */
#pragma once

#include "input/document.h"
#include "input/lines.h"

/* With an empty line for each line of its gaps. It lives in `arena`. */
char *ss_section_text(const SsDocument *document, const SsSection *section, SsArena *arena);

typedef struct {
    SsLine line;
    guint number; /* of that line in the file */
    guint column; /* of its first character */
    /* Private: */
    const char *text;
    const SsSection *section;
    const char *next;
    guint gaps_passed;
} SsSectionLines;

/* Before the first line. */
SsSectionLines ss_section_lines(const SsDocument *document, const SsSection *section);
/* Goes to the next line that is not blank. Returns FALSE if there is none. */
gboolean ss_section_lines_next(SsSectionLines *lines);

/* These two overlook indents, which differ where the prefixes before two equal dumps differ in width. */
gboolean ss_sections_have_same_text(const SsDocument *document, const SsSection *a, const SsSection *b);
guint ss_section_hash(const SsDocument *document, const SsSection *section);
