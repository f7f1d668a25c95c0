/* MLIR text as tokens, with brackets paired. */
#pragma once

#include "model/trace.h"

enum { SS_MAX_NESTING = 200 };

typedef enum {
    SS_TOKEN_END,
    SS_TOKEN_WORD,      /* tt.load, f32, to */
    SS_TOKEN_NUMBER,    /* anything that starts with a digit: 1, 64x32xf16 */
    SS_TOKEN_STRING,    /* with its quotes */
    SS_TOKEN_VALUE,     /* %name, %name#2 */
    SS_TOKEN_BLOCK,     /* ^bb0 */
    SS_TOKEN_ATTRIBUTE, /* #name */
    SS_TOKEN_TYPE,      /* !name */
    SS_TOKEN_SYMBOL,    /* @name, @"name" */
    SS_TOKEN_OPEN,
    SS_TOKEN_CLOSE,
    SS_TOKEN_PUNCTUATION,
} SsTokenKind;

typedef struct {
    const char *text; /* points into the input */
    guint length;
    guint line;
    guint column;
    guint span; /* for an opening bracket, how many tokens on its partner is */
    guint8 kind;
    guint8 after_space;
    guint8 starts_line;
} SsToken;

/* From `first` up to but not including `end`. */
typedef struct {
    const SsToken *first;
    const SsToken *end;
} SsTokenRange;

/* The first fault found in an input. Later ones tend to follow from it, and are dropped. */
typedef struct {
    SsArena *arena;
    SsDiagnostic diagnostic; /* no message if there is no fault */
} SsFault;

/* Returns FALSE, for the caller to pass on. `at` may be NULL. */
gboolean ss_fault(SsFault *fault, const SsToken *at, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean ss_fault_expected(SsFault *fault, const SsToken *at, const char *wanted);

/* The tokens, with an SS_TOKEN_END before the first and after the last. NULL after a fault. */
const SsToken *ss_tokenize(SsArena *arena, const char *text, guint lines_before, SsFault *fault);

static inline gboolean ss_token_is(const SsToken *token, const char *text)
{
    return token->text[0] == text[0] && strncmp(token->text, text, token->length) == 0 &&
           !text[token->length];
}

/* The token after this one, or after its partner if it opens a bracket. */
static inline const SsToken *ss_token_skip(const SsToken *token)
{
    return token + token->span + 1;
}

char *ss_token_text(SsArena *arena, const SsToken *token);
/* The input from the start of the range to its end, as written. */
char *ss_range_text(SsArena *arena, SsTokenRange range);
/* The contents of a string token, with MLIR's escapes undone. */
char *ss_token_unquote(SsArena *arena, const SsToken *token);
