/* Cuts the lines of one rank into sections. Only for split.c and split-ranks.c. */
#pragma once

#include "input/split.h"

/* What a rank has written so far. */
typedef struct {
    guint number;
    SS_LIST(SsSection) sections;
    const char *next_line; /* after its last one; or NULL */
    guint next_lines_before;
} Rank;

/* A line of the file. */
typedef struct {
    const char *start;
    const char *end; /* where the next one starts */
    guint lines_before;
    SsLine text;
    SsLineKind kind;
    gssize indent; /* from its prefix, if it has one */
} Row;

/* Each rank has its own. */
typedef struct {
    SsDocument *document;
    gboolean has_touched_ir;
    Rank rank;
    SsSection section;
    gssize depth;
    gboolean has_text;
    gboolean has_op;
    gboolean is_printed; /* the op at hand is a dump's, and starts its line: it ends in the same column */
    gssize indent;       /* of the op at hand */
    SsLineKind op_kind;
    gboolean has_public_function;
    gboolean has_first_location;  /* #loc, which the printer defines once for each module */
    gboolean ended_module;        /* other output or trailing locations came after the last op */
    gboolean has_second_location; /* #loc again */
    gboolean has_other_output;    /* since the last line of IR */
    /* That output and the lines of other ranks: where they start, and the last line if it opens a brace. */
    const char *gap;
    guint gap_lines_before;
    Row opener;
} Splitter;

/* Takes `row`, and any lines after it that can end no section. Returns where the first that it leaves starts,
 * and counts `lines_before` on from the row's end to there. */
const char *ss_splitter_take(Splitter *splitter, const Row *row, guint *lines_before);
void ss_splitter_finish_section(Splitter *splitter);
