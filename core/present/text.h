/* Text for a terminal: colours, columns, and input that must not command it. */
#pragma once

#include "model/spelling.h"

typedef enum {
    SS_STYLE_PLAIN,
    SS_STYLE_BOLD,
    SS_STYLE_DIM,
    SS_STYLE_GOOD,
    SS_STYLE_WARNING,
    SS_STYLE_BAD,
    SS_STYLE_NOTE,
} SsTextStyle;

typedef struct {
    GString *out;
    gboolean coloured;
} SsText;

/* Control characters, newlines included, become spaces. */
void ss_text_add(SsText *text, SsTextStyle style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void ss_text_add_line(SsText *text, SsTextStyle style, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Adds `words` and spaces up to `width` columns, and at least one. */
void ss_text_add_padded(SsText *text, SsTextStyle style, const char *words, guint width);
void ss_text_end_line(SsText *text);
/* A field is an indented line: a label in `width` columns, then a value. */
void ss_text_start_field(SsText *text, SsTextStyle style, const char *label, guint width);
/* `value` may have several lines. If it is NULL or empty, nothing is added. */
void ss_text_add_field(SsText *text, const char *label, guint width, const char *value);
/* What ss_input_excerpt() gave, which may be NULL, beside the number of its line. */
void ss_text_add_excerpt(SsText *text, guint line, const char *excerpt);
/* A line that states them, if there are any. */
void ss_text_add_assumptions(SsText *text, SsStrings assumptions);
