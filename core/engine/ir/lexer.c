#include "engine/ir/lexer.h"

#include <glib/gi18n.h>

enum { MAX_QUOTED_CHARACTERS = 40 };

gboolean ss_fault(SsFault *fault, const SsToken *at, const char *format, ...)
{
    if (fault->diagnostic.message)
        return FALSE;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fault->diagnostic = (SsDiagnostic){at ? at->line : 0, at ? at->column : 0,
                                       ss_arena_adopt(fault->arena, g_utf8_make_valid(message, -1), g_free)};
    return FALSE;
}

gboolean ss_fault_expected(SsFault *fault, const SsToken *at, const char *wanted)
{
    if (at->kind == SS_TOKEN_END)
        return ss_fault(fault, at, _("expected %s, but the input ends here"), wanted);
    g_autofree char *found = g_strndup(at->text, MIN(at->length, MAX_QUOTED_CHARACTERS));
    return ss_fault(fault, at, _("expected %s, found '%s'"), wanted, found);
}

typedef struct {
    const char *at;
    const char *line_start;
    guint line;
} Cursor;

static void advance_to(Cursor *cursor, const char *end)
{
    for (; cursor->at < end; cursor->at++)
        if (*cursor->at == '\n') {
            cursor->line++;
            cursor->line_start = cursor->at + 1;
        }
}

/* One that is cut short runs to the end of the text. */
static const char *end_of_metadata(const char *start)
{
    const char *end = strstr(start, "#-}");
    return end ? end + strlen("#-}") : start + strlen(start);
}

static void skip_blanks(Cursor *cursor)
{
    for (;;) {
        const char *at = cursor->at;
        /* {-# ... #-} holds what a crash reproducer adds: the pipeline and its options. */
        gboolean starts_metadata = at[0] == '{' && at[1] == '-' && at[2] == '#';
        if (g_ascii_isspace(*at))
            advance_to(cursor, at + 1);
        else if (at[0] == '/' && at[1] == '/')
            cursor->at += strcspn(at, "\n");
        else if (starts_metadata)
            advance_to(cursor, end_of_metadata(at));
        else
            return;
    }
}

static const char *skip_name(const char *at, gboolean with_hyphens)
{
    while (g_ascii_isalnum(*at) || *at == '_' || *at == '.' || *at == '$' ||
           (with_hyphens && *at == '-' && at[1] != '>'))
        at++;
    return at;
}

/* NULL if the line ends first. */
static const char *skip_string(const char *at)
{
    for (at++; *at != '"'; at++) {
        if (*at == '\\' && at[1])
            at++;
        if (*at == '\0' || *at == '\n')
            return NULL;
    }
    return at + 1;
}

static const char *scan(SsToken *token)
{
    static const guint8 KINDS[256] = {
        ['%'] = SS_TOKEN_VALUE,  ['^'] = SS_TOKEN_BLOCK, ['#'] = SS_TOKEN_ATTRIBUTE, ['!'] = SS_TOKEN_TYPE,
        ['@'] = SS_TOKEN_SYMBOL, ['('] = SS_TOKEN_OPEN,  ['['] = SS_TOKEN_OPEN,      ['{'] = SS_TOKEN_OPEN,
        ['<'] = SS_TOKEN_OPEN,   [')'] = SS_TOKEN_CLOSE, [']'] = SS_TOKEN_CLOSE,     ['}'] = SS_TOKEN_CLOSE,
        ['>'] = SS_TOKEN_CLOSE};
    const char *at = token->text;
    if (g_ascii_isalnum(*at) || *at == '_') {
        token->kind = g_ascii_isdigit(*at) ? SS_TOKEN_NUMBER : SS_TOKEN_WORD;
        return skip_name(at, FALSE);
    }
    if (*at == '"') {
        token->kind = SS_TOKEN_STRING;
        return skip_string(at);
    }
    SsTokenKind kind = KINDS[(guchar)*at];
    if (kind && kind != SS_TOKEN_OPEN && kind != SS_TOKEN_CLOSE) {
        token->kind = kind;
        const char *end = *at == '@' && at[1] == '"' ? skip_string(at + 1) : skip_name(at + 1, TRUE);
        return *at == '%' && end[0] == '#' && g_ascii_isdigit(end[1]) ? skip_name(end + 1, FALSE) : end;
    }
    token->kind = SS_TOKEN_PUNCTUATION;
    gboolean is_comparison = (*at == '<' || *at == '>') && at[1] == '=' && token->after_space;
    if ((at[0] == '-' && at[1] == '>') || is_comparison)
        return at + 2;
    token->kind = kind ? kind : SS_TOKEN_PUNCTUATION;
    return g_utf8_find_next_char(at, NULL);
}

/* In ASCII, `]`, `}` and `>` each come two after their opener. */
static char partner_of(char opener)
{
    return (char)(opener == '(' ? ')' : opener + 2);
}

static gboolean pair_brackets(SsToken *tokens, SsFault *fault)
{
    SsToken *open[SS_MAX_NESTING];
    guint depth = 0;
    for (SsToken *token = tokens;; token++) {
        if (token->kind == SS_TOKEN_OPEN) {
            if (depth == SS_MAX_NESTING)
                return ss_fault(fault, token, _("brackets are nested deeper than the limit of %d"),
                                SS_MAX_NESTING);
            open[depth++] = token;
        } else if (token->kind == SS_TOKEN_CLOSE) {
            if (depth == 0)
                return ss_fault(fault, token, _("this '%c' closes nothing"), token->text[0]);
            SsToken *opener = open[--depth];
            if (token->text[0] != partner_of(opener->text[0]))
                /* On another line, the closer is usually sound and the opener has lost its own. */
                return token->line == opener->line || token->text[0] != '}'
                           ? ss_fault(fault, token, _("expected '%c' to close the '%c' at %u:%u, found '%c'"),
                                      partner_of(opener->text[0]), opener->text[0], opener->line,
                                      opener->column, token->text[0])
                           : ss_fault(fault, opener, _("this '%c' is never closed"), opener->text[0]);
            opener->span = token - opener;
        } else if (token->kind == SS_TOKEN_END) {
            return depth == 0 ||
                   ss_fault(fault, open[depth - 1], _("this '%c' is never closed; is the file cut short?"),
                            open[depth - 1]->text[0]);
        }
    }
}

const SsToken *ss_tokenize(SsArena *arena, const char *text, guint lines_before, SsFault *fault)
{
    GArray *tokens =
        ss_arena_adopt(arena, g_array_new(FALSE, FALSE, sizeof(SsToken)), (GDestroyNotify)g_array_unref);
    Cursor cursor = {text, text, lines_before + 1};
    SsToken token = {.text = "", .line = lines_before, .column = 1};
    for (;;) {
        g_array_append_val(tokens, token);
        Cursor previous_end = cursor;
        skip_blanks(&cursor);
        if (*cursor.at == '\0') {
            token = (SsToken){.text = "",
                              .line = previous_end.line,
                              .column = previous_end.at - previous_end.line_start + 1,
                              .starts_line = TRUE};
            g_array_append_val(tokens, token);
            break;
        }
        token = (SsToken){.text = cursor.at,
                          .line = cursor.line,
                          .column = cursor.at - cursor.line_start + 1,
                          .after_space = cursor.at > previous_end.at,
                          .starts_line = cursor.line > token.line};
        cursor.at = scan(&token);
        if (!cursor.at) {
            ss_fault(fault, &token, _("this string is never closed"));
            return NULL;
        }
        token.length = cursor.at - token.text;
    }
    SsToken *first = &g_array_index(tokens, SsToken, 1);
    return pair_brackets(first, fault) ? first : NULL;
}

char *ss_token_text(SsArena *arena, const SsToken *token)
{
    return ss_arena_strndup(arena, token->text, token->length);
}

char *ss_range_text(SsArena *arena, SsTokenRange range)
{
    const SsToken *last = range.end - 1;
    return ss_arena_strndup(arena, range.first->text, last->text + last->length - range.first->text);
}

char *ss_token_unquote(SsArena *arena, const SsToken *token)
{
    char *plain = ss_arena_alloc(arena, token->length);
    char *out = plain;
    for (const char *at = token->text + 1; at < token->text + token->length - 1; at++) {
        if (*at != '\\') {
            *out++ = *at;
        } else if (g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])) {
            *out++ = (char)(g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2]));
            at += 2;
        } else {
            at++;
            if (*at == 'n')
                *out++ = '\n';
            else
                *out++ = (char)(*at == 't' ? '\t' : *at);
        }
    }
    return g_utf8_validate(plain, -1, NULL) ? plain
                                            : ss_arena_adopt(arena, g_utf8_make_valid(plain, -1), g_free);
}
