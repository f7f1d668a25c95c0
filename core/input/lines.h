/* What one line of a file is, judged without a parser: enough to tell IR from the output around it. */
#pragma once

#include <glib.h>

/* Without its indent, line ending and trailing blanks. */
typedef struct {
    const char *start;
    const char *end;
} SsLine;

typedef enum {
    SS_LINE_BLANK,     /* or a comment */
    SS_LINE_SEPARATOR, /* // ----- */
    SS_LINE_DUMP_HEADER,
    SS_LINE_LOCATION_ALIAS,
    SS_LINE_ALIAS,
    SS_LINE_MODULE,
    SS_LINE_FUNCTION,
    SS_LINE_OP,
    SS_LINE_SEQUEL, /* IR only if it follows IR: `{`, `-> i32`, `tt.return` */
    SS_LINE_OTHER,
} SsLineKind;

/* Sets `line` to the line at `at`, and returns where the next starts. */
const char *ss_line_read(const char *at, SsLine *line);
SsLine ss_line_trim(SsLine line);
SsLineKind ss_line_kind(SsLine line);
/* Inside brackets, a line of kind SS_LINE_OTHER may still be IR: a block's label, or `gpu.barrier`. */
gboolean ss_line_may_be_inner_ir(SsLine line);

gboolean ss_line_starts_with(SsLine line, const char *prefix);
gboolean ss_line_ends_with(SsLine line, const char *suffix);
guint64 ss_line_hash(SsLine line);
/* NULL if it is not there. */
const char *ss_line_find(SsLine line, const char *text);
/* Where the line goes on after `text`; NULL if that is not there, or ends it. */
const char *ss_line_after(SsLine line, const char *text);
/* 0 if there is none. */
guint ss_line_number_after(SsLine line, const char *text);
/* How many more brackets it opens than it closes, outside strings and comments. */
gssize ss_line_depth_change(SsLine line);
/* The first @symbol, without quotes; empty if there is none. */
SsLine ss_line_symbol(SsLine line);
