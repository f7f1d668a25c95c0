/* Text for a terminal: colours, columns, and input that must not command it. */
#pragma once

#include "trace/trace.h"

typedef enum {
    SS_STYLE_PLAIN,
    SS_STYLE_BOLD,
    SS_STYLE_DIM,
    SS_STYLE_GOOD,
    SS_STYLE_WARNING,
    SS_STYLE_BAD,
    SS_STYLE_NOTE,
} SsStyle;

typedef struct {
    GString *out;
    gboolean coloured;
} SsText;

/* Control characters, newlines included, become spaces. */
void ss_text_add(SsText *text, SsStyle style, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Adds `words` and spaces up to `width` columns, and at least one. */
void ss_text_add_padded(SsText *text, SsStyle style, const char *words, guint width);
void ss_text_end_line(SsText *text);
/* A line that states them, if there are any. */
void ss_text_add_assumptions(SsText *text, SsStrings assumptions);

/* "[lda, 1]": one member of SsAxis, given by its offset, for each axis. `absent` stands for NULL. */
char *ss_format_axes(SsAxes axes, glong member, const char *absent);
/* "64x32xf16". */
char *ss_format_tile(const SsAccess *access);
/* "load a (64x32xf16)", translated. */
char *ss_format_access(const SsAccess *access);
