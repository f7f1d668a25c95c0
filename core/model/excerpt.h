/* The lines of Python that a kernel's IR names, for those who do not have the files. */
#pragma once

#include "base/arena.h"

/* Lines that follow one another. */
typedef struct {
    const char *file; /* as the IR's locations spell it */
    guint first_line;
    SsStrings lines;
} SsExcerpt;

/* Those of one file are in the order of their lines, and do not overlap. */
typedef SS_LIST(SsExcerpt) SsExcerpts;

enum { SS_LAST_EXCERPT_LINE = 1 << 20 };

/* Adds the lines of `text` that are in the set `named`, with two more on either side. Nothing outside a
 * kernel is taken, whatever is named. */
void ss_excerpts_cut(SsArena *arena, SsExcerpts *excerpts, const char *file, const char *text,
                     GHashTable *named);

/* NULL if they do not have that line. */
const char *ss_excerpts_line(SsExcerpts excerpts, const char *file, guint line);

/* A text in which each of the file's lines has its own number, and a comment marks each gap. NULL if they
 * have nothing of that file. */
char *ss_excerpts_text(SsExcerpts excerpts, const char *file);
